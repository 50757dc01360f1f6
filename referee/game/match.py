"""A match: hands added up, in order, until someone reaches the target or the hands run out."""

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
    hands: int | None = None  # in place of the target

    @classmethod
    def of(cls, rules: HouseRules) -> "Goal":
        return cls(rules.target, rules.level_at_target, rules.hands)

    def is_reached(self, best: int, hands: int) -> bool:
        if self.hands:
            return hands >= self.hands
        return self.target is None or best >= self.target


@dataclass(frozen=True)
class AdjustmentLine:
    """Points that were put on or taken off, as a score sheet shows them."""

    id: int
    hand: int  # the number of the hand that it counts with, or 0 at the start
    player: str
    points: int
    reason: str


@dataclass(frozen=True)
class Standings:
    """Everything is keyed by the name of a side."""

    totals: dict[str, int] = field(default_factory=dict)
    sides: dict[str, Side] = field(default_factory=dict)  # the last to have played come last
    hands: int = 0
    winners: tuple[str, ...] = ()  # empty while the match goes on
    level: tuple[str, ...] = ()  # leaders who are level at the target, and so play on
    goal: Goal | None = None  # of the last hand that counted
    playing: tuple[str, ...] = ()  # those who played that hand
    pending: tuple[str, ...] = ()  # they have won, unless a score that is in doubt says otherwise

    @property
    def over(self) -> bool:
        return bool(self.winners or self.pending)

    @property
    def leaders(self) -> tuple[str, ...]:
        """Someone who sat the last hand out keeps their total, but can't win by it."""
        totals = {name: self.totals[name] for name in self.playing if name in self.totals}
        return tuple(name for name, total in totals.items() if total == max(totals.values()))

    def place(self, name: str) -> int:
        """Winners come first, and those who are level share a place."""
        ranks = {side: (side in self.winners, total) for side, total in self.totals.items()}
        return 1 + sum(rank > ranks[name] for rank in ranks.values())

    def finished(self) -> "Standings":
        return self if self.winners else replace(self, winners=self.leaders, level=(), pending=())

    def adjusted(self, side: Side, points: int) -> "Standings":
        """Each of its people gets the points, whoever they played the last hand with."""
        if (name := side_name(side)) in self.totals:
            return replace(self, totals=self.totals | {name: self.totals[name] + points})
        totals: dict[Side, int] = {}
        playing: list[str] = []
        for name, old in self.sides.items():
            ours, rest = (tuple(p for p in old if (p in side) == among) for among in (True, False))
            parts = {part: more for part, more in ((ours, points), (rest, 0)) if part}
            totals |= {part: self.totals[name] + more for part, more in parts.items()}
            playing += map(side_name, parts) if name in self.playing else ()
        # A newcomer's 0 must not lift a partner who is below it.
        start = min(0, self.total_of(side))
        if newcomers := tuple(p for p in side if all(p not in old for old in totals)):
            totals[newcomers] = start + points
        return replace(self._with(totals), playing=tuple(playing))

    def total_of(self, side: Side) -> int:
        """Were they to play the next hand together."""
        return self.regrouped([side]).totals[side_name(side)]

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
        return self._with(totals)

    def _with(self, totals: Mapping[Side, int]) -> "Standings":
        return replace(
            self,
            totals={side_name(side): total for side, total in totals.items()},
            sides={side_name(side): side for side in totals},
        )

    def scored(self, points: Mapping[Side, int], goal: Goal) -> "Standings":
        """With one more hand, which has yet to be `judged`."""
        playing = {side_name(s): self.totals.get(side_name(s), 0) + n for s, n in points.items()}
        sat_out = {name: side for name, side in self.sides.items() if name not in playing}
        sides = sat_out | {side_name(side): side for side in points}
        return Standings(self.totals | playing, sides, self.hands + 1, (), (), goal, tuple(playing))

    def judged(self) -> "Standings":
        """Won, level or neither, by the goal of the last hand."""
        best = max((self.totals[name] for name in self.playing), default=0)
        if not (self.goal and self.goal.is_reached(best, self.hands)):
            return self
        play_on = len(self.leaders) > 1 and self.goal.level_at_target == LevelAtTarget.PLAY_ON
        return replace(self, level=self.leaders) if play_on else self.finished()


def standings(hands: Iterable[Sequence[Score]], rules: HouseRules) -> list[Standings]:
    """The standings after each hand. The hand after a win starts a new match."""
    history: list[Standings] = []
    for scores in hands:
        before = history[-1] if history and not history[-1].winners else Standings()
        points: dict[Side, int] = {(score.count.player,): score.points for score in scores}
        history.append(before.scored(points, Goal.of(rules)).judged())
    return history
