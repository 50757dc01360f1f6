"""Each card once, when it is put down: for trying a camera and a deck with no table file."""

import bisect
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.table.faces import LEAST_CONFIDENCE, Lettering
from referee.table.geometry import BRIDGE_WIDTH_MM
from referee.table.observations import Observation
from referee.tracking.arms import Arms
from referee.tracking.reaches import reaches
from referee.tracking.stays import BLINK_S, Stay, Stays

ONE_PLACE_MM = 40.0
FIRST_FRAMES_S = 0.3
AT_REST_S = 1.0  # a fan of cards may keep quite still for a moment, but not for so long
PAUSE_S = 0.05  # a card that is laid keeps its place for at least this long under the fingers
CLEAR_BY_CORNERS = 0.9  # for a card that was never read whole
UNDER_HAND_S = 1.5  # a hand may lie on the card that it has laid for this long
CARRYING_S = 0.4
REACH_MM = 85.0


@dataclass(frozen=True)
class Landing:
    t: float
    card: str
    confidence: float
    side: str | None  # whose arm brought it


class LandingWatch:
    """A card has landed if it lies alone for a while, or stops on a pile and doesn't leave."""

    def __init__(self, lettering: Lettering) -> None:
        self._lettering = lettering
        self._stays, self._arms = Stays(), Arms()
        self._seen: list[Stay] = []
        self._frames: list[Observation] = []

    def see(self, observation: Observation) -> None:
        self._seen += self._stays.see(observation)
        self._arms.see(observation.t, observation.arms)
        self._frames.append(replace(observation, corners=(), patches=()))

    def landings(self) -> list[Landing]:
        tops = [stay for stay in self._seen if self._came_on_top(stay)]
        lettering = self._lettering.told_by(s.face for s in tops if s.face and s.lying)
        names = {s: lettering.best(s.face) if s.face else ("back", s.sureness) for s in tops}
        tops = [
            s for s in tops if names[s][1] >= (LEAST_CONFIDENCE if s.whole else CLEAR_BY_CORNERS)
        ]
        piles = [stay for stay in tops if self._is_at_rest(stay)]
        landed: list[tuple[Stay, Landing]] = []
        for stay in (stay for stay in tops if stay in piles or _stopped_on(piles, stay, tops)):
            card, chance = str(names[stay][0]), names[stay][1]
            same = [i for i, (_, landing) in enumerate(landed) if landing.card == card]
            others = [other for other, landing in landed if landing.card != card]
            if moved := [i for i in same if _is_same_card(landed[i][0], stay, others)]:
                landed[moved[-1]] = stay, landed[moved[-1]][1]
            else:
                t = self._arrival(stay, others)
                landed.append((stay, Landing(t, card, chance, self._side(stay, t))))
        return sorted((landing for _, landing in landed), key=lambda landing: landing.t)

    def _came_on_top(self, stay: Stay) -> bool:
        return (
            stay.whole
            if stay.first_seen < self._frames[0].t + FIRST_FRAMES_S
            else stay.covered < 0.5
        )

    def _is_at_rest(self, stay: Stay) -> bool:
        to_the_end = stay in self._stays.present
        if not stay.indices:  # with no corner to follow, it is looked at only after a change
            return to_the_end or (stay.missed_at or 0) - stay.first_seen >= AT_REST_S
        if stay.still_s >= 2 * AT_REST_S:  # beside a resting arm
            return True
        just_laid = to_the_end and self._stays.now - stay.first_seen < AT_REST_S + UNDER_HAND_S
        needed_s = BLINK_S if just_laid else AT_REST_S
        # The hand that holds a card may be out of sight, but it sways between its short pauses.
        return stay.free_s >= needed_s and stay.still_s >= needed_s / 2

    def _arrival(self, stay: Stay, earlier: Sequence[Stay]) -> float:
        """A card that was not seen to stop came with the hand that stopped there."""
        seen, indices = stay.first_seen, list(stay.indices.values()) or [stay.place]
        frames = self._between(seen - UNDER_HAND_S, seen)
        since = max(
            [seen - UNDER_HAND_S]
            + [s.first_seen for s in earlier if _together(s, stay)]
            + [s.last_seen for s in stay.track.stays if s.last_seen < seen]
            + [f.t for f in frames if f.cover and not all(map(f.cover.hides, indices))]
        )
        stops = [
            max(since, reach.arrived)
            for reach in reaches(self._arms, stay.place, since, seen)
            if reach.arrived < seen and reach.nearest_mm < REACH_MM
        ]
        return min(stops, default=seen)

    def _between(self, start: float, end: float) -> list[Observation]:
        first, last = (bisect.bisect_left(self._frames, t, key=lambda f: f.t) for t in (start, end))
        return self._frames[first:last]

    def _side(self, stay: Stay, t: float) -> str | None:
        """Of the hand that kept nearest to the card, and pointed the way that it came."""
        votes: Counter[str] = Counter()
        start = min(stay.track.stays, key=lambda s: abs(s.last_seen - (t - CARRYING_S)))
        way = (complex(*stay.place) - complex(*start.place)) / REACH_MM
        way /= max(1.0, abs(way))
        for frame in self._between(t - CARRYING_S, t + CARRYING_S / 2):
            ways = stay.track.stays if frame.t < t else [stay]
            card = min(ways, key=lambda s: max(s.first_seen - frame.t, frame.t - s.last_seen))
            for arm in frame.arms:
                nearness = math.exp(-((math.dist(arm.tip, card.place) / REACH_MM) ** 2))
                along = 1 + (way / complex(*arm.heading)).real
                votes[arm.player or ""] += round(100 * nearness * arm.chance * along)
        return next((side for side, _ in (+votes).most_common() if side), None)


def _together(one: Stay, other: Stay) -> bool:
    return math.dist(one.place, other.place) < ONE_PLACE_MM


def _stopped_on(piles: Sequence[Stay], stay: Stay, tops: Sequence[Stay]) -> bool:
    """One sighting elsewhere may be a misreading, but two are the card going away."""
    later = [s for s in stay.track.stays if s.first_seen > stay.first_seen]
    left = sum(not _together(s, stay) for s in later) > 1 and stay.free_s < AT_REST_S / 2
    paused = stay.face is not None and (stay.shown_s >= PAUSE_S or stay.whole)
    if left or not paused or not any(_together(pile, stay) for pile in piles):
        return False
    under = (s for s in tops if s.since < stay.first_seen and _together(s, stay))
    return stay.whole or all(s.top_at < stay.first_seen for s in under)


def _is_same_card(old: Stay, new: Stay, others: Sequence[Stay]) -> bool:
    """Of two with one name: it was nudged, or has left a place that nothing covers."""
    if math.dist(old.place, new.place) < BRIDGE_WIDTH_MM:
        return True
    covered = any(_together(old, other) and other.first_seen > old.first_seen for other in others)
    gone = old.missed_at is not None and old.last_seen < new.first_seen
    return old.track is new.track or (gone and not covered)
