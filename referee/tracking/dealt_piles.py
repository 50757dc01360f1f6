"""Which of a seat's piles is its Nertz pile, by where it was dealt and by what is done with it."""

import math
from collections import Counter
from collections.abc import Sequence

from referee.game.cards import Card
from referee.table.geometry import Point, depth_inside
from referee.table.layouts import seen_from
from referee.table.zones import Seat
from referee.tracking.builds import STEP_MM, may_follow
from referee.tracking.evidence import Evidence
from referee.tracking.nertz import AT_PILE_MM
from referee.tracking.readings import Reading
from referee.tracking.search import SETTLED_S
from referee.tracking.stays import Stay
from referee.tracking.weights import Signs
from referee.tracking.witnesses import FETCHED_S, trust

DEALING_S = 2.0  # a place that is bare for less was not dealt afresh
SQUARELY_MM = 14.0  # less than the step of a cascade
IN_ROW_MM = (130, 45)  # across and down, to the next pile
WELL_READ = 0.75
ENOUGH = 4  # times that a sign has shown. A card that is misread is misread again


class DealtPile:
    def __init__(self, first: Reading, evidence: Evidence, seat: Seat) -> None:
        assert first.stay
        self.first, self._evidence, self._seat = first, evidence, seat
        pose = first.stay.pose
        self.pose = pose.moved(
            0, 0, math.pi * (seen_from(pose, evidence.table.center.mean(0))[1] > 0)
        )
        self._top, self._done = first.stay, Counter[str]()
        self._had: set[Card | None] = {self._card(first.stay)}

    def signs(self, others: Sequence["DealtPile"]) -> Signs:
        offsets = [seen_from(self.pose, o.first.place) for o in others if o is not self]
        sides = {x > 0 for x, y in offsets if abs(x) < IN_ROW_MM[0] and abs(y) < IN_ROW_MM[1]}
        depth_mm = depth_inside(self._seat.nertz, self.first.place)
        front = min((y for _, y in offsets), default=0)
        return {
            "in_zone": depth_mm > 0,
            "by_zone": math.exp(min(0, depth_mm) / AT_PILE_MM),
            "mid_row": len(sides) == 2,
            "set_back": front < -IN_ROW_MM[1],
            "no_face": self._had == {None},
            **{sign: min(ENOUGH, times) for sign, times in self._done.items()},
        }

    def see(self, reading: Reading) -> None:
        """One that is settled, from the first play on."""
        stay, (across, down) = reading.stay, seen_from(self.pose, reading.place)
        if abs(across) > SQUARELY_MM or stay is self._top:
            return
        top, card = self._card(self._top), self._card(stay) if stay else None
        if stay and card and top and STEP_MM[0] < down < STEP_MM[1] and may_follow(card, top):
            self._done["built_on"] += stay.lying and card not in self._had
            self._had |= {card} if stay.lying else set()
        elif stay and reading.whole and abs(down) < SQUARELY_MM and (card != top or not stay.face):
            if stay.face is None:
                self._done["turned"] += top is not None
            elif card and card not in self._had:
                self._done["refilled" if self._came_from_elsewhere(stay, card) else "fresh"] += 1
            if top and (card or not stay.face):
                self._done["shed" if self._turned_up(self._top, top) else "covered"] += 1
            self._top, self._had = stay, self._had | {card}

    def _card(self, stay: Stay) -> Card | None:
        return (
            next(iter(self._evidence.letters.cards(stay.face, WELL_READ)), None)
            if stay.face
            else None
        )

    def _elsewhere(self, card: Card) -> list[Stay]:
        return [
            stay
            for stay, chance in self._evidence.shown(card).items()
            if stay.lying and trust(stay, chance) > WELL_READ
            if math.dist(stay.place, self.first.place) > AT_PILE_MM
            if self._evidence.seat_at(stay) in (None, self._seat.name)
        ]

    def _came_from_elsewhere(self, stay: Stay, card: Card) -> bool:
        before = (s for s in self._elsewhere(card) if s.first_seen < stay.first_seen)
        return any(self._evidence.seat_at(s) for s in before)

    def _turned_up(self, stay: Stay, card: Card) -> bool:
        return any(-1 < s.first_seen - stay.last_seen < FETCHED_S for s in self._elsewhere(card))


class DealtPiles:
    def __init__(self, evidence: Evidence, seat: Seat) -> None:
        self._evidence, self._seat = evidence, seat
        self._piles: dict[Reading, DealtPile] = {}
        self._dealt_by, self._taken = math.nan, 0

    def signs(self, first_play: float, over: float) -> dict[DealtPile, Signs]:
        """What is done with the piles once the hand is `over` says nothing."""
        evidence, readings = self._evidence, self._evidence.seats[self._seat.name]
        settled = evidence.now - SETTLED_S
        if not (self._piles and abs(self._dealt_by - first_play) < 1):
            firsts = _firsts(readings, first_play)
            self._piles = {first: DealtPile(first, evidence, self._seat) for first in firsts}
            self._dealt_by, self._taken = first_play if first_play < settled else math.nan, 0
        piles = list(self._piles.values())
        for reading in readings[self._taken :]:
            if reading.t > min(settled, over):
                break
            self._taken += 1
            for pile in piles:
                if (
                    reading.t > pile.first.t
                    and math.dist(reading.place, pile.first.place) < AT_PILE_MM
                ):
                    pile.see(reading)
        return {pile: pile.signs(piles) for pile in piles}


def _firsts(readings: Sequence[Reading], first_play: float) -> list[Reading]:
    """The first sight of each pile that lay there when play began. Failing those, of any pile."""
    places: list[Point] = []
    firsts = {}
    looks = [r for r in readings if r.whole or r.stay is None]
    for place in (reading.place for reading in looks if reading.whole):
        if all(math.dist(place, other) > AT_PILE_MM for other in places):
            places.append(place)
            here = [r for r in looks if math.dist(r.place, place) <= AT_PILE_MM]
            for index in reversed(range(1, len(here))):
                bare, laid = here[index - 1 : index + 1]
                if bare.stay is None and bare.t + DEALING_S < laid.t < first_play + 1:
                    here = here[index:]
                    break
            if first := next((r for r in here if r.stay), None):
                gone = here[-1].stay is None and here[-1].t < first_play
                firsts[first] = first.t < first_play + 1 and not gone
    return [first for first, in_time in firsts.items() if in_time] or [*firsts]
