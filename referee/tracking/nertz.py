"""A seat's Nertz pile, counted down as its top card changes."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from referee.game.cards import Card
from referee.game.events import NertzCount, clock
from referee.game.rules import HouseRules
from referee.table.geometry import Point, depth_inside
from referee.table.observations import FoundCard, Patch
from referee.table.zones import Seat
from referee.tracking.piles import ON_PILE_MM, Pile, Reading, Top, top_of
from referee.tracking.visits import GLIMPSE, LIKELY, Visit

STRAY_MM = 40  # a pile may be dealt this far outside its zone
AT_PILE_MM = 62
DEALING_S = 2.0  # a spot that stays bare for less was not dealt afresh
MOST_UNCOUNTED = 3  # a pile that vanishes with more was put away, not played out
SURE_READING = 0.9
CERTAIN_READING = 0.985  # enough to tell two cards of one rank apart
SHOWS_WITHIN_S = 1.0  # of a hand leaving it, a pile has been read
FIRST_MOVE_S = 2.0
HALF_SEEN = 0.35  # an empty hand is seldom given more than 0.2
ROUND_TRIP_S = 0.8  # no hand puts a card away and comes back for the next any sooner


class NertzWatch:
    """Keeps a history for every spot near the zone; which is the Nertz pile is decided later."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._spots: list[Pile] = []
        self._visits: list[Visit] = []

    def see(self, t: float, patch: Patch) -> bool:
        cards = [
            c
            for c in patch.cards
            if depth_inside(self.seat.nertz, c.middle) > -STRAY_MM - ON_PILE_MM
        ]
        news, seen = False, []
        for card in cards:
            if not card.top:
                continue
            spot = min(self._spots, key=lambda s: math.dist(s.place, card.middle), default=None)
            if spot is None or math.dist(spot.place, card.middle) > ON_PILE_MM * 0.8:
                self._trace(card)
                if depth_inside(self.seat.nertz, card.middle) < -STRAY_MM:
                    continue
                self._spots.append(spot := Pile())
            seen.append(spot)
            news |= spot.note(t, top_of(card), card.middle, card.confidence)
        for spot in self._spots:
            bare = all(math.dist(card.middle, spot.place) > ON_PILE_MM * 0.8 for card in cards)
            if (
                bare
                and spot not in seen
                and depth_inside(patch.region, spot.place) > 15
                and patch.sees(spot.place)
            ):
                news |= spot.note(t, Top.GONE, spot.place, 1.0)
        return news

    def _trace(self, card: FoundCard) -> None:
        """A card that goes only as far as the next pile is hardly seen in the hand."""
        tops = [r for spot in self._spots for r in spot.readings[-2:] if r.top == card.card]
        for top, visit in itertools.product(tops, self._visits):
            if (
                (origin := visit.origin)
                and origin.arrived > top.last_seen - 0.1
                and math.dist(origin.place, top.place) < AT_PILE_MM
                and math.dist(visit.place, card.middle) < ON_PILE_MM / 2
            ):
                origin.carried_off = True

    def visited(self, visit: Visit) -> None:
        if depth_inside(self.seat.nertz, visit.place) > -STRAY_MM - AT_PILE_MM:
            self._visits.append(visit)

    def forget(self, before: float) -> None:
        self._visits = [visit for visit in self._visits if visit.left > before]
        for spot in self._spots:
            spot.readings = [r for r in spot.readings if r.last_seen >= before]
        self._spots = [spot for spot in self._spots if spot.readings]

    def dealt_between(self, swept: float, first_play: float) -> bool:
        history = self._history(swept, first_play)
        return bool(history) and swept < history[0].first_seen < first_play

    def countdown(
        self, rules: HouseRules, since: float, first_play: float, end: float, now: float
    ) -> list[NertzCount]:
        readings = [r for r in self._history(since, first_play) if r.first_seen < end]
        size = rules.pile_size(self.seat.name)
        if readings and self._taken_before_seen(readings[0], first_play):
            first = readings[0]
            start = first.first_seen - FIRST_MOVE_S
            readings.insert(0, Reading(Top.UNREADABLE, first.place, start, start, 0.0))
        counts = _count_down(self.seat.name, size, readings, self._visits)
        if counts and counts[-1].left and isinstance(readings[-1].top, Card) and now < end:
            counts += self._taken_unseen(counts[-1], readings[-1], now)
        return counts

    def _taken_before_seen(self, first: Reading, first_play: float) -> bool:
        """The pile was first read as play began, after a hand had taken a card from it."""
        start = first.first_seen - FIRST_MOVE_S
        near = _at_pile(self._visits, replace(first, first_seen=start, last_seen=start), first)
        return first.first_seen > first_play - FIRST_MOVE_S and bool(near) and near[-1].takes

    def _taken_unseen(self, count: NertzCount, last: Reading, now: float) -> list[NertzCount]:
        """The hand that took the top card may go on hiding the pile."""
        near = _at_pile(self._visits, last, replace(last, first_seen=now))
        if not (near and near[-1].takes and near[-1].left < now - SHOWS_WITHIN_S):
            return []
        reason = "the Nertz pile has been hidden since a card was taken"
        return [NertzCount(near[-1].arrived, count.player, count.left - 1, count.doubt or reason)]

    def _history(self, since: float, first_play: float) -> list[Reading]:
        """The readings of the pile that was dealt between `since` and the hand's first play."""
        dealt = []
        for spot in self._spots:
            readings = [reading for reading in spot.readings if reading.last_seen >= since]
            deals = [
                index
                for index, (bare, laid) in enumerate(itertools.pairwise(readings), 1)
                if bare.top == Top.GONE
                and bare.first_seen + DEALING_S < laid.first_seen < first_play + 1
            ]
            readings = readings[max(deals, default=0) :]
            if readings and readings[0].top != Top.GONE:
                dealt.append(readings)

        def likelihood(readings: list[Reading]) -> tuple[bool, bool, bool, float]:
            depth = depth_inside(self.seat.nertz, readings[0].place)
            gone = next((r.first_seen for r in readings if r.top == Top.GONE), math.inf)
            outlasts = readings[-1].top != Top.GONE or gone > first_play
            in_time = readings[0].first_seen < first_play + 1 and outlasts
            face_up = any(isinstance(reading.top, Card) for reading in readings[:2])  # not a stock
            return in_time, depth > 0, face_up, depth

        history = max(dealt, key=likelihood, default=[])
        return self._followed(history) if history else []

    def _followed(self, history: list[Reading]) -> list[Reading]:
        """A pile that vanishes as its top card turns up nearby has only been moved."""
        if len(history) < 2 or history[-1].top != Top.GONE or not isinstance(history[-2].top, Card):
            return history
        last = history[-2]
        for spot in self._spots:
            for index, reading in enumerate(spot.readings):
                moved = reading.top == last.top and reading.first_seen > last.last_seen
                if moved and depth_inside(self.seat.nertz, reading.place) > 0:
                    return self._followed(history[:-1] + spot.readings[index:])
        return history


def _count_down(
    player: str, size: int, readings: Sequence[Reading], visits: Sequence[Visit]
) -> list[NertzCount]:
    """A count for the deal and for each change. A card that comes back puts the count back."""
    states: dict[Card, tuple[int, str | None]] = {}  # `gone` and `doubt` as each top showed
    counts: list[NertzCount] = []
    gone, doubt = 0, None
    previous: Reading | None = None
    for reading in readings:
        near = _at_pile(visits, previous, reading)
        takes = _takes(near)
        top, t = reading.top, _when(near, reading)
        if top == Top.GONE:
            left = size - gone
            reason = f"the Nertz pile vanished with {left} cards by the count" if left > 1 else None
            counts.append(NertzCount(t, player, 0 if left <= MOST_UNCOUNTED else left, reason))
            continue
        if isinstance(top, Card) and top in states:
            gone, doubt = states[top]
            # What showed meanwhile may have been misread, and must not pass for a later top.
            states = {card: state for card, state in states.items() if state[0] <= gone}
        elif previous and previous.top != Top.BACK and top == Top.UNREADABLE and takes < 1:
            continue
        elif previous:
            unseen = previous.top == Top.BACK and _turned_and_taken(near)
            removed, sure = (1, takes == 1) if unseen else _removed(previous, reading, takes)
            gone += removed
            doubt = doubt if sure else f"the Nertz pile was hard to follow at {clock(t)}"
        if isinstance(top, Card):
            states[top] = gone, doubt
        overrun = "more cards left the Nertz pile than it had" if gone >= size else None
        count = NertzCount(t, player, max(size - gone, 1), overrun or doubt)
        if not counts or replace(counts[-1], t=t) != count:
            counts.append(count)
        previous = reading
    return counts


def _takes(near: Sequence[Visit]) -> int:
    """Less the cards that were put back. A hand that is seen double takes once."""
    first = next((index for index, visit in enumerate(near) if visit.takes), len(near))
    takers = [visit for visit in near[first:] if visit.takes or _may_take(visit)]
    again = sum(
        b.arrived - a.arrived > (ROUND_TRIP_S / 2 if a.carried_off else ROUND_TRIP_S)
        for a, b in itertools.pairwise(takers)
    )
    return bool(takers) + again - sum(visit.leaves for visit in near)


def _may_take(visit: Visit) -> bool:
    """A hand that was watched as it left seemed, for some of the way, to hold a card."""
    return len(visit.holding_out) >= GLIMPSE and visit.took > HALF_SEEN and visit.brought < LIKELY


def _turned_and_taken(near: Sequence[Visit]) -> bool:
    """A face-down top was turned up and taken unread, and a hand came again to turn the next."""
    return any(
        visit.takes and not near[0].takes and near[-1].arrived - visit.arrived > ROUND_TRIP_S
        for visit in near[1:-1]
    )


def _removed(before: Reading, after: Reading, takes: int) -> tuple[int, bool]:
    """How many cards left between two different tops, and whether that is sure."""
    if before.top == Top.BACK:  # the card was only turned over
        return 0, takes <= 1
    if takes >= 1:
        return takes, takes == 1
    if not isinstance(before.top, Card):  # the same card, legible at last
        return int(after.top == Top.BACK), after.top != Top.BACK
    if not isinstance(after.top, Card):
        return 1, True
    confidence = min(before.confidence, after.confidence)
    if before.top.rank != after.top.rank:
        return 1, confidence > SURE_READING
    return int(confidence > SURE_READING), confidence > CERTAIN_READING


def _at_pile(visits: Sequence[Visit], previous: Reading | None, reading: Reading) -> list[Visit]:
    if previous is None:
        return []
    place: Point = previous.place
    # One back looks like the next, so a card may have gone while a back seemed to stay.
    since = previous.first_seen if previous.top == Top.BACK else previous.last_seen
    return [
        visit
        for visit in visits
        if since - 0.1 < visit.arrived < reading.first_seen
        and math.dist(visit.place, place) < AT_PILE_MM
    ]


def _when(near: list[Visit], reading: Reading) -> float:
    return max((visit.arrived for visit in near), default=reading.first_seen)
