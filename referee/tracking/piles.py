"""The center's piles, each as a history of what showed on top and where."""

import itertools
import math
from dataclasses import dataclass, field
from enum import Enum, auto

from referee.game.cards import ACE, Card
from referee.table.geometry import Point, depth_inside
from referee.table.observations import FoundCard, Patch
from referee.table.zones import Table
from referee.tracking.letters import settled_by_play
from referee.tracking.visits import Visit

ON_PILE_MM = 52  # under a card's width, so that touching piles stay apart
TOSSED_MM = 85  # the next card of the suit still belongs to the pile from this far
OPENING_S = 5.0  # by then every part of the center has been out from under the arms
SLIDE_S = 4.0
COVERED_S = 10.0  # no arm hides the place that a pile has left for longer
SLIDE_MM = 300
CLOSED_S = 2.0
CLEAR_READING = 0.8


class Top(Enum):
    """What a pile can show besides a card."""

    BACK = auto()
    UNREADABLE = auto()
    GONE = auto()


@dataclass
class Reading:
    """A stretch of time in which every look showed the same."""

    top: Card | Top
    place: Point
    first_seen: float
    last_seen: float
    confidence: float


def top_of(card: FoundCard) -> Card | Top:
    return Top.BACK if card.face_down else card.card or Top.UNREADABLE


@dataclass(eq=False)
class Pile:
    readings: list[Reading] = field(default_factory=list)
    standing: bool = False  # already there when its place was first looked at

    @property
    def place(self) -> Point:
        return self.readings[-1].place

    @property
    def born(self) -> float:
        return self.readings[0].first_seen

    @property
    def first_card(self) -> Card | None:
        return next((r.top for r in self.readings if isinstance(r.top, Card)), None)

    @property
    def began_with_ace(self) -> bool:
        return bool(self.first_card and self.first_card.rank == ACE)

    @property
    def last_card(self) -> Card | None:
        return next((r.top for r in reversed(self.readings) if isinstance(r.top, Card)), None)

    @property
    def ended(self) -> float | None:
        """When it was found turned over or gone, unless it has shown a card since."""
        ended = None
        for reading in reversed(self.readings):
            if isinstance(reading.top, Card):
                break
            if reading.top != Top.UNREADABLE:
                ended = reading.first_seen
        return ended

    def distance_at(self, t: float, point: Point) -> float:
        """Between two readings, the pile may have been at either's place."""
        after = next((r for r in self.readings if r.last_seen >= t), self.readings[-1])
        before = next((r for r in reversed(self.readings) if r.first_seen <= t), after)
        slid = math.dist(before.place, after.place) > ON_PILE_MM
        return min(math.dist(point, r.place) for r in (after, before if slid else after))

    def goes_on_with(self, card: Card | None) -> bool:
        last = self.last_card
        return bool(card and last and card.suit == last.suit and 0 <= card.rank - last.rank <= 2)

    def note(self, t: float, top: Card | Top, place: Point, confidence: float) -> bool:
        """Returns whether this is news."""
        if (
            self.readings
            and self.readings[-1].top == top
            and math.dist(place, self.place) < ON_PILE_MM
        ):
            last = self.readings[-1]
            news = last.confidence < CLEAR_READING <= confidence
            last.last_seen, last.confidence = t, max(last.confidence, confidence)
            return news
        self.readings.append(Reading(top, place, t, t, confidence))
        return True


class CenterWatch:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.piles: list[Pile] = []
        self.swept = False
        self._opening: list[tuple[float, Patch]] = []
        self._visits: list[Visit] = []

    def visited(self, visit: Visit) -> None:
        self._visits = [v for v in self._visits if v.left > visit.arrived - COVERED_S] + [visit]

    def see(self, t: float, patch: Patch) -> bool:
        """Returns whether anything is news."""
        if opening := not self._opening or t < self._opening[0][0] + OPENING_S:
            self._opening.append((t, patch))
        cards = [card for card in patch.cards if self._table.in_center(card.middle)]
        tops = [card for card in cards if card.top]
        piles = self._in_play(t)
        pairs = sorted(
            (cost, i, j)
            for i, pile in enumerate(piles)
            for j, card in enumerate(tops)
            if (cost := _cost(pile, card)) < 1
        )
        owners: dict[int, Pile] = {}
        for _, i, j in pairs:
            if j not in owners and piles[i] not in owners.values():
                owners[j] = piles[i]
        news = False
        for pile in self.piles:
            bare = all(math.dist(card.middle, pile.place) > ON_PILE_MM for card in cards)
            ousted = any(math.dist(tops[j].middle, pile.place) < ON_PILE_MM / 2 for j in owners)
            in_view = depth_inside(patch.region, pile.place) > 15 and patch.sees(pile.place)
            unseen = pile.readings[-1].last_seen < t and pile not in owners.values()
            if (bare or ousted) and in_view and unseen:
                news |= pile.note(t, Top.GONE, pile.place, 1.0)
        for index, card in enumerate(tops):
            if index not in owners and not card.face_down:
                owners[index] = Pile(
                    standing=opening
                    and not any(old.sees(card.middle) for when, old in self._opening if when < t)
                )
                self.piles.append(owners[index])
            if index in owners:
                named = settled_by_play(card, owners[index].last_card)
                news |= owners[index].note(t, top_of(named), card.middle, named.confidence)
        if news:
            self._join_slid_piles(t)
            self._tell_from_new_aces()
        return news

    def _in_play(self, t: float) -> list[Pile]:
        """After the sweep, a card that resembles a vanished pile's top is not that pile again."""
        return [pile for pile in self.piles if not self.swept or t - (pile.ended or t) < CLOSED_S]

    def _join_slid_piles(self, t: float) -> None:
        """A pile that vanishes as its top card turns up elsewhere has only been moved."""
        for old in self._in_play(t):
            ended = old.ended if old.readings[-1].top == Top.GONE else None
            if ended and old.readings[-1].first_seen > ended + COVERED_S:
                continue  # it lay turned over all that while
            shown = [r for r in old.readings if r.first_seen < (ended or math.inf)]
            seen = max((r.last_seen for r in shown if isinstance(r.top, Card)), default=math.inf)
            for new in self.piles:
                later = seen < new.born and old.goes_on_with(new.first_card)
                if later and self._moved(old, new, ended):
                    old.readings = [r for r in shown if r.first_seen < new.born] + new.readings
                    self.piles.remove(new)
                    break

    def _tell_from_new_aces(self) -> None:
        """A pile's place may be given to a new ace before it is ever seen bare."""
        for old, new in itertools.permutations(self.piles, 2):
            if not (old.last_card and old.last_card.rank == ACE) or new.began_with_ace:
                continue
            cards = [r for r in old.readings if isinstance(r.top, Card) and r.top.rank > ACE]
            if (
                cards
                and cards[-1].top == new.first_card
                and cards[-1].last_seen < new.born
                and math.dist(old.place, new.readings[0].place) < SLIDE_MM
            ):
                cut = old.readings.index(cards[-1]) + 1
                old.readings, new.readings = old.readings[:cut] + new.readings, old.readings[cut:]

    def _moved(self, old: Pile, new: Pile, ended: float | None) -> bool:
        first, fetch = new.first_card, self._fetch(new)
        carried = fetch is not None and math.dist(fetch.place, old.place) < ON_PILE_MM
        if ended is None:  # an arm may hide the old place for a long time
            return carried and first == old.last_card and bool(fetch and fetch.takes)
        if first is None or new.born <= ended - COVERED_S:
            return False
        # An ace at another time, or far off, is simply a new pile.
        near = math.dist(old.place, new.place) < SLIDE_MM
        slid = near and -SLIDE_S / 2 < new.born - ended < SLIDE_S
        follows_on = near or first == old.last_card or first.follows(old.last_card)
        from_layout = fetch is not None and not self._table.in_center(fetch.place)
        return carried or (slid and not from_layout) or (first.rank != ACE and follows_on)

    def _fetch(self, pile: Pile) -> Visit | None:
        """The stop before, of the hand that began the pile."""
        first = pile.readings[0]
        there = [
            visit
            for visit in self._visits
            if visit.arrived < first.first_seen and math.dist(visit.place, first.place) < ON_PILE_MM
        ]
        return there[-1].origin if there and there[-1].leaves else None


def _cost(pile: Pile, card: FoundCard) -> float:
    distance = math.dist(pile.place, card.middle)
    if distance > TOSSED_MM:
        return math.inf
    if card.card and card.card.follows(pile.last_card) and pile.ended is None:
        return distance / TOSSED_MM
    if card.card and pile.ended is not None and not pile.goes_on_with(card.card):
        return math.inf
    return distance / ON_PILE_MM * (1 if pile.goes_on_with(card.card) else 1.1)
