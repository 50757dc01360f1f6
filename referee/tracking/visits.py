"""Hands followed from frame to frame, and the places where they stop."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.table.geometry import Point
from referee.table.observations import FoundArm
from referee.tracking.arrivals import arrival
from referee.tracking.tints import SeatTints, usual_tint
from referee.tracking.trails import HIDDEN_AFTER_S, Sample, Trail

LOST_AFTER_S = 0.9
COASTING_S = 0.05
STOP_MM = 14.0  # a hand that stays within this...
STOP_S = 0.06  # ...for this long has stopped
SAME_STOP_MM = 32.0
JOSTLED_MM, JOSTLED_S = 50.0, 0.2  # a hand that stops again within these never left
PAUSE_S, GOES_ON_MM = 0.05, 90.0  # so short a pause, this near a stop, was part of the braking
CLEAR_OF_STOP_MM = 60.0  # nearer, a card lying on the table looks like one in the hand
LEAST_REACH_MM = 120.0
LIKELY = 0.6
APPROACH_S = 0.5
GLIMPSE = 5  # frames; a hand that showed in fewer and was gone again may be an elbow
CARD_AHEAD_MM = 10.0  # a held card's middle is about this far beyond the fingertips


@dataclass(eq=False)
class Visit:
    """One stop of one hand. It fills in as the hand stays and leaves."""

    track: int
    arrived: float
    uncertainty_s: float
    left: float
    place: Point
    origin: "Visit | None"  # the same hand's stop before this one
    hidden: bool = False  # it went out of sight here, and may or may not have stopped
    came_by: Point | None = None  # the far end of its way here, as far as that was seen
    went_by: Point | None = None
    votes: Counter[str] = field(default_factory=Counter)
    strangeness: dict[str, float] = field(default_factory=dict)  # of its color, to each seat
    holding_in: list[float] = field(default_factory=list)
    holding_out: list[float] = field(default_factory=list)
    carried_off: bool = False  # the card that lay here has turned up at the hand's next stop

    @property
    def player(self) -> str | None:
        """By the arm alone."""
        return max(self.votes, key=self.votes.__getitem__, default=None)

    @property
    def last_stop(self) -> "Visit | None":
        """The latest before this one at which the hand was seen at rest."""
        return self.origin.last_stop if self.origin and self.origin.hidden else self.origin

    @property
    def turned_back(self) -> bool:
        """Whether it was seen to go back the way it had come."""
        if not (self.came_by and self.went_by):
            return False
        ways = math.dist(self.came_by, self.place), math.dist(self.went_by, self.place)
        return min(ways) > LEAST_REACH_MM and math.dist(self.came_by, self.went_by) < max(ways)

    @property
    def brought(self) -> float:
        """The chance that the hand came with a card; a half if that could not be seen."""
        return _mean_chance(self.holding_in)

    @property
    def took(self) -> float:
        return _mean_chance(self.holding_out)

    @property
    def takes(self) -> bool:
        return self.carried_off or self.took > LIKELY > self.brought

    @property
    def leaves(self) -> bool:
        return self.brought > LIKELY > self.took


def _mean_chance(chances: list[float]) -> float:
    return (sum(chances) + 0.25) / (len(chances) + 0.5)


class _Track:
    def __init__(self, number: int) -> None:
        self.number = number
        self.trail = Trail()
        self.visit: Visit | None = None
        self._stopped_at: Point = (math.inf, math.inf)
        self._staying = False

    @property
    def samples(self) -> list[Sample]:
        return self.trail.samples

    def cost(self, t: float, hand: FoundArm) -> float:
        return self.trail.cost(
            t, hand, self.visit.place if self.visit and self.visit.hidden else None
        )

    def add(self, sample: Sample) -> Visit | None:
        """Returns a visit if one begins with this sample."""
        self.trail.add(sample)
        away = math.dist(sample.hand.tip, self._stopped_at)
        if self.visit and self.visit.hidden and self.samples[-2:][0].t < self.visit.arrived:
            self.visit.left = max(sample.t, self.visit.arrived)
            self._stopped_at = self._stopped_at if away > SAME_STOP_MM else (math.inf, math.inf)
            away = max(away, SAME_STOP_MM)
        if (
            self.visit
            and (self._staying or sample.t - self.visit.left < 0.25)
            and away < SAME_STOP_MM
        ):
            self._staying = True
            if away < STOP_MM:
                self.visit.left = sample.t
            _vote(self.visit, [sample])
            return None
        self._staying = False
        if self.visit and sample.t - self.visit.left < APPROACH_S:
            _vote(self.visit, [sample])
            self.visit.went_by = sample.hand.tip
            if away > CLEAR_OF_STOP_MM and self._moving():
                self.visit.holding_out.append(sample.hand.holding)
        still = 1
        while (
            still < len(self.samples)
            and math.dist(self.samples[-still - 1].hand.tip, sample.hand.tip) < STOP_MM
        ):
            still += 1
        return self._stop(still) if sample.t - self.samples[-still].t >= STOP_S else self._turn()

    def _under_way(self) -> list[Sample]:
        since = max(
            self.visit.left if self.visit else -math.inf, self.samples[-1].t - 2 * APPROACH_S
        )
        return [sample for sample in self.samples if sample.t > since]

    def _turn(self) -> Visit | None:
        """A visit for a hand that went out with a card and is coming back, with no stop seen."""
        if len(way := self._under_way()) < 5:
            return None
        out = [math.dist(way[0].hand.tip, sample.hand.tip) for sample in way]
        index = out.index(max(out))
        if out[index] < LEAST_REACH_MM or out[index] - out[-1] < CLEAR_OF_STOP_MM:
            return None
        furthest = way[index]
        visit = self._unseen_stop(way[: index + 1], furthest.t, furthest.hand.tip)
        if visit.brought < LIKELY:
            return None
        self.visit, self._stopped_at, visit.left = visit, visit.place, way[-2].t
        return visit

    def _unseen_stop(self, approach: list[Sample], t: float, place: Point) -> Visit:
        visit = Visit(self.number, t, 2 * COASTING_S, t, place, self.visit, hidden=True)
        visit.came_by = approach[0].hand.tip
        visit.holding_in = [sample.hand.holding for sample in approach]
        _vote(visit, approach)
        return visit

    def vanish(self, t: float) -> Visit | None:
        """A visit for a hand that has just gone out of sight on its way out with a card."""
        last = self.samples[-1]
        since = self.visit.left if self.visit else -math.inf
        approach = [s for s in self.samples if s.t > max(since, last.t - APPROACH_S)]
        if t - last.t < HIDDEN_AFTER_S or self._staying or len(approach) < 3:
            return None
        before = approach[-3]
        x, y = (
            b + (b - a) * COASTING_S / (last.t - before.t)
            for a, b in zip(before.hand.tip, last.hand.tip, strict=True)
        )
        reaching = (x - last.hand.tip[0]) * last.hand.heading[0] + (
            y - last.hand.tip[1]
        ) * last.hand.heading[1]
        if reaching < 5:
            return None
        visit = self._unseen_stop(approach, last.t + 2 * COASTING_S, (x, y))
        self.visit, self._stopped_at = visit, (x, y)
        return visit

    def _moving(self) -> bool:
        return (
            len(self.samples) > 1 and math.dist(*(s.hand.tip for s in self.samples[-2:])) > STOP_MM
        )

    def _resurface(self, visit: Visit, place: Point, tip: Point) -> None:
        """The hand is found at rest where it was lost or jostled: that stop goes on."""
        visit.hidden, visit.place, visit.left = False, place, self.samples[-1].t
        visit.holding_out.clear()
        self._stopped_at, self._staying = tip, True

    def _stop(self, still: int) -> Visit | None:
        last, first = self.samples[-1], self.samples[-still]
        since = max(first.t - APPROACH_S, self.visit.left if self.visit else -math.inf)
        approach = [s for s in self.samples[:-still] if s.t >= since]
        x, y = (statistics.fmean(s.hand.tip[axis] for s in self.samples[-2:]) for axis in (0, 1))
        arrived, uncertainty_s = arrival(approach, first, (x, y))
        place = x + CARD_AHEAD_MM * last.hand.heading[0], y + CARD_AHEAD_MM * last.hand.heading[1]
        if (
            self.visit
            and self.visit.hidden
            and first.t - self.visit.left < 0.15
            and math.dist(place, self.visit.place) < 110
        ):
            self._resurface(self.visit, place, (x, y))
            return None
        if (
            self.visit
            and first.t - self.visit.left < JOSTLED_S
            and math.dist(place, self.visit.place) < JOSTLED_MM
        ):
            self._resurface(self.visit, self.visit.place, (x, y))
            return None
        if (
            self.visit
            and self.visit.left - self.visit.arrived < PAUSE_S
            and first.t - self.visit.left < 2 * PAUSE_S
            and math.dist(place, self.visit.place) < GOES_ON_MM
        ):
            self.visit.uncertainty_s += first.t - self.visit.arrived
            self._resurface(self.visit, place, (x, y))
            return None
        visit = Visit(self.number, arrived, uncertainty_s, last.t, place, self.visit)
        visit.came_by = approach[0].hand.tip if approach else None
        visit.holding_in = [
            s.hand.holding
            for s in approach
            if min(math.dist(s.hand.tip, end) for end in ((x, y), self._stopped_at))
            > CLEAR_OF_STOP_MM
        ]
        _vote(visit, [*approach, *self.samples[-still:]])
        self.visit, self._stopped_at, self._staying = visit, (x, y), True
        return visit


def _vote(visit: Visit, samples: Sequence[Sample]) -> None:
    visit.votes.update(s.hand.player for s in samples if s.hand.player)


class HandTracker:
    def __init__(self) -> None:
        self._tracks: list[_Track] = []
        self._started = 0
        self._tints = SeatTints()

    def follow(self, t: float, hands: Sequence[FoundArm]) -> list[Visit]:
        """Returns the visits that begin in this frame."""
        self._tracks = [track for track in self._tracks if t - track.samples[-1].t < LOST_AFTER_S]
        pairs = sorted(
            (track.cost(t, hand), i, j)
            for i, track in enumerate(self._tracks)
            for j, hand in enumerate(hands)
        )
        owners: dict[int, _Track] = {}
        for cost, i, j in pairs:
            track = self._tracks[i]
            free = cost < 1 and j not in owners and track not in owners.values()
            if free and not track.trail.disowns(hands[j], (other.trail for other in self._tracks)):
                owners[j] = track
        visits = []
        for index, hand in enumerate(hands):
            if index not in owners:
                self._started += 1
                owners[index] = _Track(self._started)
                self._tracks.append(owners[index])
            if visit := owners[index].add(Sample(t, hand)):
                visits.append(self._tinted(visit, owners[index]))
        unseen = (track for track in self._tracks if track not in owners.values())
        return visits + [self._tinted(v, track) for track in unseen if (v := track.vanish(t))]

    def _tinted(self, visit: Visit, track: _Track) -> Visit:
        if tint := usual_tint(s.hand for s in track.samples if s.t > visit.arrived - APPROACH_S):
            visit.strangeness = self._tints.strangeness(tint)
            if len(visit.votes) == 1 and visit.came_by and not visit.hidden:
                self._tints.learn(next(iter(visit.votes)), tint)
        return visit
