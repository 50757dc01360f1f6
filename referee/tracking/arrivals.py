"""The moment at which a hand came to rest, finer than a frame, and how well that is known."""

import math
from collections.abc import Sequence

from referee.table.geometry import Point
from referee.tracking.trails import Sample

TIMING_S = 0.025  # how well a stop is timed when no frame of the approach is missing
UNSEEN_APPROACH_S = 0.3
THERE_MM = 23
WOBBLE_MM = 60  # fingertips at rest seem to jump this far as another hand comes over them
BRAKING_MM = 5  # a frame; a hand that gains less has arrived


def arrival(approach: Sequence[Sample], first_still: Sample, stop: Point) -> tuple[float, float]:
    """The time and its uncertainty."""
    samples = [*approach, first_still]
    away = [math.dist(sample.hand.tip, stop) for sample in samples]
    there = next(
        (
            index
            for index in range(2, len(approach))
            if away[index] < min(THERE_MM, away[index + 1] + BRAKING_MM)
            and max(away[index:]) < WOBBLE_MM
        ),
        len(approach),
    )
    t, uncertainty_s = _braked(samples[:there], samples[there], stop)
    return t, max(uncertainty_s, (first_still.t - samples[there].t) / 2)


def _braked(approach: Sequence[Sample], first_still: Sample, stop: Point) -> tuple[float, float]:
    """A hand brakes evenly, so the root of its distance from the stop falls in a straight line."""
    if len(approach) < 2:
        return first_still.t, UNSEEN_APPROACH_S
    far, near = approach[-2:]
    far_root, near_root = (math.sqrt(math.dist(s.hand.tip, stop)) for s in (far, near))
    frame_s = min(near.t - far.t, first_still.t - near.t)
    unseen_s = first_still.t - near.t - frame_s
    guess = near.t + (near.t - far.t) * near_root / max(far_root - near_root, 1e-3)
    arrived = min(guess, first_still.t + 0.05)
    return arrived, max(TIMING_S, 0.75 * frame_s) + unseen_s / 2
