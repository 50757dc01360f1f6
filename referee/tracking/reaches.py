"""The arms that came near a place, and the moment at which each arrived, finer than a frame."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from referee.table.geometry import Point
from referee.tracking.arms import TIP_ERROR_MM, Arms, ArmTrack

NEAR_MM = 260.0  # a card is tossed from no further
TOSS_MM = 150.0
FLIGHT_S = 0.25
ARM_LAG_S = 0.1  # an arm may seem to arrive this long after its card
THERE_MM = 1.5 * TIP_ERROR_MM
DRAWN_BACK_MM = 2 * THERE_MM
REACH_S = 0.45  # the usual time from the layout to the center
TIMING_S = 0.025  # how well an arrival is timed when no frame of the approach is missing


@dataclass(frozen=True, eq=False)
class Reach:
    seats: dict[str, float]  # whose arm it was
    nearest_mm: float
    arrived: float
    uncertainty_s: float
    left: float
    set_off: float
    origin: Point  # the furthest that it was seen on its way
    sides: dict[str, float] = field(default_factory=dict)  # whose layouts lie that way

    def in_time(self, earliest: float, latest: float) -> float:
        """From 0 to 1: whether it was there for a landing between these times."""
        return bell(self.arrived - latest, ARM_LAG_S) * bell(earliest - self.left, FLIGHT_S)

    def fit(self, earliest: float, latest: float) -> float:
        return self.in_time(earliest, latest) * bell(self.nearest_mm, TOSS_MM)


def bell(way: float, scale: float) -> float:
    """1 up to no way at all, and 0.6 at `scale`."""
    return math.exp(-((max(0.0, way) / scale) ** 2) / 2)


def reaches(arms: Arms, place: Point, start: float, end: float) -> Iterator[Reach]:
    """One for each time that an arm came near `place` between `start` and `end`."""
    for track in arms.during(start, end):
        frames = track.between(start - 2 * REACH_S, end + REACH_S)
        away = {i: math.dist(track.arms[i].tip, place) for i in frames}
        for nearest in _turns([(away[i], i) for i in track.between(start, end)]):
            if away[nearest] < NEAR_MM:
                yield _reach(track, away, nearest)


def _turns(ways: Sequence[tuple[float, int]]) -> Iterator[int]:
    """The frames in which it was nearest, before each time that it drew back."""
    nearest, furthest = min(ways[:1], default=None), 0.0
    for way in ways:
        if nearest is None:
            furthest = max(furthest, way[0])
            nearest = way if way[0] < furthest - DRAWN_BACK_MM else None
        elif way[0] > nearest[0] + DRAWN_BACK_MM:
            yield nearest[1]
            nearest, furthest = None, way[0]
        else:
            nearest = min(nearest, way)
    if nearest:
        yield nearest[1]


def _reach(track: ArmTrack, away: dict[int, float], nearest: int) -> Reach:
    def run(step: int) -> int:
        frame = nearest
        while away.get(frame + step, math.inf) < away[nearest] + THERE_MM:
            frame += step
        return frame

    first = start = run(-1)
    while away.get(start - 1, 0) > away[start] + TIP_ERROR_MM / 4:
        start -= 1
    approach = [(track.times[i], away[i] - away[nearest]) for i in range(start, first + 1)]
    arrived, uncertainty_s = _braked(approach)
    seats, left = track.seats(track.times[nearest]), track.times[run(1)]
    set_off = approach[0][0] if len(approach) > 2 else arrived - REACH_S
    return Reach(
        seats,
        away[nearest],
        arrived,
        uncertainty_s,
        max(left, arrived),
        set_off,
        track.arms[start].tip,
    )


def _braked(approach: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """An arm brakes evenly, so the root of the way still to go falls in a straight line."""
    there = approach[-1][0]
    if len(approach) < 3:
        return there, REACH_S
    (far_t, far_mm), (near_t, near_mm) = approach[-3:-1]
    frame_s = min(near_t - far_t, there - near_t)
    falling = (math.sqrt(far_mm) - math.sqrt(near_mm)) / (near_t - far_t)
    arrived = min(near_t + math.sqrt(near_mm) / falling, there + 3 * TIMING_S)
    return arrived, max(TIMING_S, 0.75 * frame_s) + (there - near_t - frame_s) / 2
