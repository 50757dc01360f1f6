"""Each player's count, how likely it is to be right, and why it may not be."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from referee.game.events import EVEN, SURE, Call, Doubt, clock
from referee.game.hand import Hand
from referee.game.questions import AS_DOUBTS, Topic
from referee.game.rulings import Entered
from referee.game.scoring import CALLER_UNKNOWN, Count, Swings
from referee.ledger.center import Center, Centers
from referee.ledger.chances import Chances, offered
from referee.ledger.piles import Pile

WHOSE_KINGS = "who played the kings?"


@dataclass(frozen=True, eq=False)
class Part:
    """One of the two numbers of a score."""

    value: int
    chances: Chances
    doubts: tuple[str, ...] = ()  # that have no measure. They stand until it is sure
    notes: tuple[str, ...] = ()

    @classmethod
    def typed(cls, value: int) -> "Part":
        return cls(value, np.equal(np.arange(value + 1), value).astype(float))

    @property
    def chance(self) -> float:
        chance = float(self.chances[self.value])
        return min(chance, EVEN) if self.doubts and chance < SURE else chance


class Parts(NamedTuple):
    center: Part
    nertz: Part

    @property
    def chance(self) -> float:
        return min(1.0, self.center.chance * self.nertz.chance)

    @property
    def by_topic(self) -> dict[Topic, Part]:
        return {Topic.CENTER: self.center, Topic.NERTZ: self.nertz}

    @property
    def doubts(self) -> list[str]:
        """A score needs both, so they may be unsure only together."""
        weaker = min(part.chance for part in self)
        return [
            doubt
            for topic, part in self.by_topic.items()
            if self.chance < SURE and (part.chance < SURE or part.chance == weaker)
            for doubt in part.doubts or [AS_DOUBTS[topic]]
        ]

    def swings(self, penalty: int) -> Swings:
        swings: dict[int, float] = defaultdict(float)
        for cards, likely in offered(self.center.chances):
            for left, also in offered(self.nertz.chances):
                more = cards - self.center.value - penalty * (left - self.nertz.value)
                swings[more] += likely * also
        return tuple((points, round(chance, 4)) for points, chance in swings.items())


@dataclass(frozen=True, eq=False)
class Counting:
    hand: Hand
    center: Center
    piles: Mapping[str, Pile]
    call: Call | None
    named: bool  # people have said who called, or that nobody did
    start: float  # of the hand's own clock

    def parts(self, entered: Mapping[str, Entered], centers: Centers) -> dict[str, Parts]:
        parts = {}
        for seat, (player, ours) in enumerate(entered.items()):
            center = self._center(seat, centers) if ours.center is None else Part.typed(ours.center)
            nertz = self._nertz(player) if ours.nertz_left is None else Part.typed(ours.nertz_left)
            parts[player] = Parts(center, nertz)
        return parts

    def _center(self, seat: int, centers: Centers) -> Part:
        player, value, spread = self.hand.players[seat], centers.counts[seat], self.center.spread
        doubts = [
            doubt.reason + f", at {clock(doubt.t - self.start)}" * doubt.timed
            for doubt in self.hand.events(Doubt)
            if player in doubt.players
        ]
        notes, seen = [], int(self.center.stories.counts[0, seat])
        for tally in (t for t in spread.tallies if t.player == player) if spread else ():
            if tally.center != seen and not self.center.unclaimed:
                notes.append(
                    f"{tally.center} backs were counted in the center, and {seen} plays were seen"
                )
            if centers.chances[seat, value] < SURE and tally.center_doubt:
                notes.append(tally.center_doubt)
        return Part(value, centers.chances[seat], tuple(doubts), tuple(notes))

    def _nertz(self, player: str) -> Part:
        pile, notes = self.piles[player], []
        if (fan := pile.fan) and fan.nertz_left != pile.seen and pile.left:
            notes.append(
                f"the Nertz pile shows {fan.nertz_left} cards, and went down to {pile.seen}"
            )
        return Part(pile.left, pile.chances, pile.doubts, tuple(notes))

    def rivals(self, parts: Mapping[str, Parts]) -> list[str]:
        """Anyone whose Nertz pile is empty could have called. The camera can't hear who."""
        empty = [player for player, ours in parts.items() if not ours.nertz.value]
        return empty if empty[1:] and self._caller_is_a_guess else []

    @property
    def _caller_is_a_guess(self) -> bool:
        contested = any(pile.contested for pile in self.piles.values())
        guessed = self.call and (self.call.inferred or contested) and not self.named
        return bool(guessed and self.hand.rules.bonus)

    def _bonus_risk(self, player: str, parts: Mapping[str, Parts]) -> tuple[float, str]:
        """The chance that the bonus is wrongly theirs or wrongly not, and why."""
        caller = self.call.by if self.call else None
        if player in self.rivals(parts):
            return EVEN, AS_DOUBTS[Topic.CALLER]
        if self.hand.rules.bonus and not (parts[player].nertz.value or self.named or caller):
            return EVEN, CALLER_UNKNOWN
        others = [ours.nertz.chances[0] for name, ours in parts.items() if name != player]
        risk = EVEN * max(others, default=0) * (player == caller and self._caller_is_a_guess)
        return float(risk), AS_DOUBTS[Topic.CALLER]

    def counts(self, entered: Mapping[str, Entered], centers: Centers) -> list[Count]:
        rules, parts, counts = self.hand.rules, self.parts(entered, centers), []
        for seat, (player, ours) in enumerate(entered.items()):
            (center, nertz), chance = parts[player], parts[player].chance
            doubts, swings = parts[player].doubts, parts[player].swings(rules.penalty)
            kings = centers.kings[seat] if ours.kings is None else ours.kings
            if rules.king_bonus and ours.kings is None and centers.kings_right[seat] < SURE:
                chance, doubts = min(chance, centers.kings_right[seat]), doubts or [WHOSE_KINGS]
                swings = _or(
                    swings, 1 - centers.kings_right[seat], rules.king_bonus, -rules.king_bonus
                )
            risk, why = self._bonus_risk(player, parts)
            if risk > 1 - SURE:
                chance, doubts = min(chance, 1 - risk), [*doubts, why]
                swings = _or(
                    swings, risk, rules.bonus * (-1 if self.call and self.call.by == player else 1)
                )
            if self.center.unclaimed and not self.center.spread and ours.center is None:
                swings = _or(swings, EVEN, self.center.unclaimed)
            cards = max(0, center.value + ours.points), nertz.value, max(0, kings + ours.crowns)
            remarks = tuple(doubts), center.notes + nertz.notes
            counts.append(Count(player, *cards, *remarks, chance=float(chance), swings=swings))
        return counts


def _or(swings: Swings, chance: float, *points: int) -> Swings:
    """With so much chance of one of these as well."""
    options = [(0, 1 - float(chance)), *((more, float(chance) / len(points)) for more in points)]
    return tuple((by + more, likely * also) for by, likely in swings for more, also in options)
