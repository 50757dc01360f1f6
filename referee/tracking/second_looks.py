"""Each landing looked at again in the pictures, once, when the arms have had time to leave."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from scipy.special import softmax

from referee.game.cards import Card
from referee.game.decisions import Anchor
from referee.game.events import Play
from referee.table.geometry import Point
from referee.table.observations import Bringing
from referee.table.zones import Table
from referee.tracking.evidence import Evidence

# Who brought cards to a place between two times. None if those pictures are not kept.
Look: TypeAlias = Callable[[Table, Point, float, float], Sequence[Bringing] | None]

LOOK_AFTER_S = 2.0  # by then the slowest rival has come, and is taking the card back
LOOK_BACK_S = 1.3  # a reach, and as far as the stream may have mistimed its end
MISTIMED_S = 0.15  # each this far from the stream's time, a card is e times less likely the play
SURELY_LAID = 3.0  # of two cards that have these odds, the time alone tells which is the play
NO_TRACE = -6.0  # the odds of a card that was not seen at all
# It learned from simulated arms, and misreads real ones far more often. So it proves nothing.
ARMS_MISREAD = 0.1


@dataclass(frozen=True)
class SecondLook:
    brought: Sequence[Bringing]

    def of(self, player: str | None) -> list[Bringing]:
        return [one for one in self.brought if one.player == player]

    def landings(self, plays: Sequence[Play]) -> dict[Play, Bringing]:
        """Of one pile's plays, from the bottom up. The stream may time a quick run as one card."""
        # The best fit so far and its landings, by the time of the last of those.
        best: dict[float, tuple[float, dict[Play, Bringing]]] = {-math.inf: (0.0, {})}
        for play in plays:
            before = dict(best)
            for one in self.of(play.player):
                earlier = (way for t, way in before.items() if t < one.t)
                total, landed = max(earlier, key=lambda way: way[0])
                total += _fit(one.odds, one.t, play) - NO_TRACE
                if total >= best.get(one.t, (-math.inf,))[0]:  # of two alike, the upper was seen
                    best[one.t] = total, {**landed, play: one}
        return max(best.values(), key=lambda way: way[0])[1]

    def likelihoods(self, play: Play, players: Sequence[str]) -> dict[str, float]:
        """Of what it saw, if each of them laid the card. It may have seen none of them do it."""
        fits = (max([NO_TRACE, *(_fit(b.laid, b.t, play) for b in self.of(p))]) for p in players)
        *shares, _ = softmax([*fits, 0]).tolist()
        return {player: share + ARMS_MISREAD for player, share in zip(players, shares, strict=True)}


def _fit(odds: float, t: float, play: Play) -> float:
    return min(odds, SURELY_LAID) - abs(t - play.t) / MISTIMED_S


class SecondLooks:
    def __init__(self, evidence: Evidence, look: Look | None) -> None:
        self._evidence, self._look = evidence, look
        self._taken: dict[Card, dict[Play, Sequence[Bringing] | None]] = defaultdict(dict)
        self.final = False  # no more will be seen, so there is nothing to wait for

    def is_due(self, play: Play) -> bool:
        return self.final or self._evidence.now >= play.t + LOOK_AFTER_S

    def at(self, play: Play) -> SecondLook | None:
        """None until it is due, and where there are no pictures."""
        evidence, taken = self._evidence, self._taken[play.card]
        earlier = Anchor.of(play).among(taken)
        if not earlier and self._look and self.is_due(play):
            stretch = play.t - LOOK_BACK_S, min(evidence.now, play.t + LOOK_AFTER_S)
            taken[play] = self._look(evidence.table, play.place, *stretch)
        brought = taken.get(earlier or play)
        return None if brought is None else SecondLook(brought)
