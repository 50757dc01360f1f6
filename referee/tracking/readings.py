"""What showed on the piles, in order of time: the evidence that a search has to explain."""

import math
from dataclasses import dataclass

from referee.table.geometry import Point, depth_inside
from referee.table.observations import Patch
from referee.tracking.stays import Stay

ON_PILE_MM = 52.0  # under a card's width, so that touching piles stay apart
LOOKED_AT_MM = 15.0  # this far inside a look, a card would not have been cut off by its edge


@dataclass(frozen=True, eq=False)
class Reading:
    t: float
    place: Point
    stay: Stay | None  # None if the table was bare where a pile had been
    whole: bool = False  # seen at rest with nothing on it, and not only by a corner
    off_mm: float = 0.0  # of a corner's card, from the nearest pile

    @property
    def came(self) -> float:
        """When what it shows came into sight there, as far as is known."""
        return min(self.stay.since, self.t) if self.stay and self.stay.face else self.t


class Readings(list[Reading]):
    """A look that only repeats the one before it at that place is left out."""

    def __init__(self) -> None:
        super().__init__()
        self._tops: dict[Stay, bool] = {}  # each place's latest, and whether it has been disturbed

    def corner(self, stay: Stay) -> None:
        off_mm = min((math.dist(top.place, stay.place) for top in self._tops), default=math.inf)
        self.append(Reading(stay.first_seen, stay.place, stay, off_mm=off_mm))
        for top in self._tops:
            self._tops[top] |= math.dist(top.place, stay.place) < 2 * ON_PILE_MM

    def whole(self, t: float, stay: Stay) -> None:
        if self._tops.get(stay, True):
            self.append(Reading(t, stay.place, stay, whole=True))
            others = (s for s in self._tops if math.dist(s.place, stay.place) > ON_PILE_MM)
            self._tops = {s: self._tops[s] for s in others} | {stay: False}

    def look(self, t: float, patch: Patch) -> None:
        for top in list(self._tops):
            place = top.place
            in_view = depth_inside(patch.region, place) > LOOKED_AT_MM and patch.sees(place)
            if in_view and all(math.dist(card.middle, place) > ON_PILE_MM for card in patch.cards):
                self.append(Reading(t, place, None))
                del self._tops[top]

    def forget(self, before: float) -> None:
        """The top cards that lie there still are read again."""
        self[:] = [reading for reading in self if reading.t >= before]
        self._tops = dict.fromkeys(self._tops, True)
