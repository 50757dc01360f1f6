"""A match: hands added up, in order, until someone reaches the target."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from referee.game.rules import HouseRules, LevelAtTarget
from referee.game.scoring import Score

Side: TypeAlias = tuple[str, ...]  # the one person, or the two partners, who play a deck


def side_name(side: Side) -> str:
    return " & ".join(side)


@dataclass(frozen=True)
class Goal:
    """The rules that say when a match is over."""

    target: int | None
    level_at_target: LevelAtTarget

    @classmethod
    def of(cls, rules: HouseRules) -> "Goal":
        return cls(rules.target, rules.level_at_target)


@dataclass(frozen=True)
class Standings:
    """Everything is keyed by the name of a side."""

    totals: dict[str, int] = field(default_factory=dict)
    sides: dict[str, Side] = field(default_factory=dict)  # the last to have played come last
    hands: int = 0
    winners: tuple[str, ...] = ()  # empty while the match goes on
    level: tuple[str, ...] = ()  # leaders who are level at the target, and so play on
    goal: Goal | None = None  # of the last hand that counted

    def regrouped(self, sides: Iterable[Side]) -> "Standings":
        """Points stay with people: a new side starts from the best total that one of it has."""
        new = [side for side in sides if side_name(side) not in self.totals]
        held = {person: self.totals[name] for name, side in self.sides.items() for person in side}
        totals: dict[Side, int] = {}
        for name, side in self.sides.items():
            rest = tuple(person for person in side if all(person not in s for s in new))
            if rest == side or (rest and side_name(rest) not in self.totals):
                totals[rest] = self.totals[name]
        for side in new:
            totals[side] = max((held[person] for person in side if person in held), default=0)
        return replace(
            self,
            totals={side_name(side): total for side, total in totals.items()},
            sides={side_name(side): side for side in totals},
        )

    def after(self, points: Mapping[Side, int], goal: Goal) -> "Standings":
        """Someone who sat this hand out keeps their total, but can't win by it."""
        playing = {side_name(s): self.totals.get(side_name(s), 0) + n for s, n in points.items()}
        best = max(playing.values(), default=0)
        leaders = tuple(name for name, total in playing.items() if total == best)
        there = leaders if goal.target is None or best >= goal.target else ()
        play_on = len(there) > 1 and goal.level_at_target == LevelAtTarget.PLAY_ON
        sat_out = {name: side for name, side in self.sides.items() if name not in playing}
        return Standings(
            self.totals | playing,
            sat_out | {side_name(side): side for side in points},
            self.hands + 1,
            winners=() if play_on else there,
            level=there if play_on else (),
            goal=goal,
        )


def standings(hands: Iterable[Sequence[Score]], rules: HouseRules) -> list[Standings]:
    """The standings after each hand. The hand after a win starts a new match."""
    history: list[Standings] = []
    for scores in hands:
        before = history[-1] if history and not history[-1].winners else Standings()
        history.append(before.after({(s.count.player,): s.points for s in scores}, Goal.of(rules)))
    return history
