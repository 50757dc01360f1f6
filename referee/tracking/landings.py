"""Each card once, when it comes to rest: for trying a camera and a deck with no table file."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from referee.table.geometry import Point, sides
from referee.table.observations import FoundCard

REST_S = 0.25
STILL_SHARE = 0.06  # of a card's length, between two looks
SAME_SPOT_SHARE = 0.5
LEAST_BACK_CONFIDENCE = 0.8


@dataclass(frozen=True)
class Landing:
    t: float
    card: str
    confidence: float


@dataclass
class _Resting:
    name: str
    middle: Point
    since: float


class LandingWatch:
    def __init__(self) -> None:
        self.landings: list[Landing] = []
        self._candidates: list[_Resting] = []
        self._landed: list[_Resting] = []

    @property
    def waiting(self) -> bool:
        """Whether some card has been seen, but not yet for long enough."""
        return bool(self._candidates)

    def see(self, t: float, cards: Sequence[FoundCard]) -> None:
        """`cards` is everything in one picture, in pixels."""
        clear = [
            (c.name, c)
            for c in cards
            if c.top and c.name and (c.card or c.confidence >= LEAST_BACK_CONFIDENCE)
        ]
        candidates = []
        for name, card in clear:
            length = sides(card.corners)[1]
            if _find(self._landed, name, card.middle, SAME_SPOT_SHARE * length):
                continue
            resting = _find(self._candidates, name, card.middle, STILL_SHARE * length)
            if resting is None or t - resting.since < REST_S:
                candidates.append(resting or _Resting(name, card.middle, t))
            elif moved := self._moved(name, cards, length):
                moved.middle = card.middle
            else:
                self._landed.append(resting)
                self.landings.append(Landing(resting.since, name, card.confidence))
        self._candidates = candidates

    def _moved(self, name: str, cards: Sequence[FoundCard], length: float) -> _Resting | None:
        """The same card landed before, if it has left its old place and is not just covered."""
        for old in self._landed:
            near = [c for c in cards if math.dist(c.middle, old.middle) < SAME_SPOT_SHARE * length]
            if old.name == name and not near:
                return old
        return None


def _find(among: list[_Resting], name: str, middle: Point, within: float) -> _Resting | None:
    return next((r for r in among if r.name == name and math.dist(r.middle, middle) < within), None)
