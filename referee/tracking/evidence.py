"""Everything gathered from the observations of one hand, before any of it is explained."""

import math
from collections import defaultdict
from collections.abc import Mapping

from referee.game.cards import Card
from referee.table.faces import ANY_LETTERING
from referee.table.geometry import Point
from referee.table.observations import FoundSpread, Observation
from referee.table.zones import Table
from referee.tracking.arm_motion import ArmMotion
from referee.tracking.arms import Arms
from referee.tracking.blind_spots import BlindSpots
from referee.tracking.builds import Builds
from referee.tracking.hiding import Hiding
from referee.tracking.letters import Letters
from referee.tracking.readings import Readings
from referee.tracking.stays import Stay, Stays

ARMS_KEPT_S = 120.0  # of arms, and of what they hid. The plays of that time are long settled
FORGET_EVERY_S = 5.0
LIKELY_CARD = 0.3
DEAL_S = 6.0  # nobody shuffles and deals faster


class Evidence:
    def __init__(self, table: Table, remembered_s: float = ARMS_KEPT_S) -> None:
        self.table, self._remembered_s = table, remembered_s
        self.arms, self.motion, self.letters = Arms(), ArmMotion(), Letters(ANY_LETTERING)
        self.hiding, self.center = Hiding(), Readings()
        self.unreadable: list[tuple[float, Point]] = []  # faces in the center: when, and where
        self.seats = {seat.name: Readings() for seat in table.seats}
        self.builds = Builds(table)
        self.surveys: list[FoundSpread] = []
        self.blind_spots, self.began = BlindSpots(), math.inf
        self.since = self.now = -math.inf  # `since` is when the hand before this one was swept up
        self._stays = Stays()
        self._shown: dict[Card, dict[Stay, float]] = defaultdict(dict)
        self._unfiled: dict[Stay, None] = {}
        self.filed: dict[Stay, dict[Card, float]] = {}  # the cards that each may be
        self._seats: dict[Stay, str | None] = {}

    def add(self, observation: Observation) -> None:
        t = observation.t
        if observation.spread:
            self.surveys.append(observation.spread)
        if observation.cover is None:
            return
        self.began, self.now = min(self.began, t), t
        self.blind_spots.see(t, observation.sight, observation.cover.outside, self._stays.present)
        self.hiding.see(t, observation.cover)
        if self.hiding.times[0] < t - self._remembered_s - FORGET_EVERY_S:
            self.hiding.forget(t - self._remembered_s)
            self.arms.forget(t - self._remembered_s)
        self.arms.see(t, observation.arms)
        self.motion.see(t, observation.arms)
        self.letters.see(observation)
        self._read(observation)
        self.builds.see(self._stays, self.letters)

    def _read(self, observation: Observation) -> None:
        for stay in self._stays.see(observation):
            self._unfiled[stay] = None
            if stay.indices:
                self._readings_of(stay).corner(stay)
        for stay in self._stays.present if observation.patches else ():
            if stay.top_at == self.now:
                self._readings_of(stay).whole(self.now, stay)
        for patch in observation.patches:
            for readings in (self.center, *self.seats.values()):
                readings.look(self.now, patch)
            blanks = (c.middle for c in patch.cards if c.top and not (c.face or c.face_down))
            self.unreadable += [(self.now, p) for p in blanks if self.table.in_center(p)]

    def _readings_of(self, stay: Stay) -> Readings:
        return self.seats[seat] if (seat := self.seat_at(stay)) else self.center

    @property
    def tops(self) -> list[Stay]:
        """The faces that lie on the table now, with nothing on them."""
        return [s for s in self._stays.present if s.whole and s.face and s.under < 0.5]

    def lay_out(self, table: Table) -> None:
        """Other zones, for a hand that has hardly begun."""
        self.table, self._seats, self.builds = table, {}, Builds(table)
        self.center, self.seats = Readings(), {seat.name: Readings() for seat in table.seats}
        for stay in sorted(self.tops, key=lambda stay: stay.since):
            self._readings_of(stay).whole(stay.since, stay)

    def file_cards(self) -> None:
        """Brings `shown` up to date."""
        for stay in {**self._unfiled, **self._stays.present}:
            cards = self.letters.cards(stay.face, LIKELY_CARD) if stay.face else {}
            for card in self.filed.get(stay, {}).keys() - cards.keys():
                self._shown[card].pop(stay, None)
            for card, chance in cards.items():
                self._shown[card][stay] = chance
            self.filed[stay] = cards
        self._unfiled = {}

    def shown(self, card: Card) -> Mapping[Stay, float]:
        """Wherever on the table such a card may have been seen, with the chance that it was."""
        return self._shown[card]

    def seat_at(self, stay: Stay) -> str | None:
        """None in the center."""
        if stay not in self._seats:
            in_center = self.table.in_center(stay.place)
            self._seats[stay] = None if in_center else self.table.nearest_seat(stay.place).name
        return self._seats[stay]

    def went_home(self, stay: Stay) -> bool:
        """Whether its card was followed all the way into a layout."""
        return self.seat_at(stay.track.stays[-1]) is not None

    def start_over(self, swept: float, begun: float) -> None:
        """Keeps only what bears on the next hand, whose first card showed at `begun`."""
        self.since = swept
        self.surveys, self.unreadable = [], []
        self.blind_spots.start_over()
        self.builds = Builds(self.table)
        self.center.forget(begun)
        self.motion.forget(swept)
        for readings in self.seats.values():
            readings.forget(swept)
        self._unfiled |= {stay: None for stay in self.filed if stay.last_seen > swept}
        self._shown, self.filed, self._seats = defaultdict(dict), {}, {}
