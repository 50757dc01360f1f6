"""A picture that sticks while frames keep coming, told from a table that is merely still.

A well compressed picture of a still table repeats as exactly as a frozen one. But people are never
so still, a camera does not lose its noise, and nothing gets somewhere else in an instant.
"""

import statistics
from collections import deque

import cv2
import numpy as np

from referee.table.geometry import Image
from referee.table.sight import GAP_S, Freeze
from referee.vision.model_io import ARM_MM
from referee.vision.scene.changes import (
    DETAIL_LEVELS,
    MOTION_LEVELS,
    detail_of,
    differs,
    noticeable,
)

STEP_S = 0.15  # within which the next picture comes, if anything moves
LEAST_JUMP_MM2 = 1000  # about the outline of a hand
JUMP = 2.0  # times as much as changes next. From rest, a motion can only grow at first
# The share of the picture that differs at all from the frame before. Compressing a frozen picture
# anew leaves a little, and a key frame much, so the middle one of several frames counts.
DEAD, NOISY, JUDGED_FRAMES = 0.005, 0.02, 5


class Freezing:
    def __init__(self, first: Image, t: float) -> None:
        self._picture, self._since = first, t  # the last in which something had moved
        self._previous, self._shimmers = first, deque[float](maxlen=JUDGED_FRAMES)
        self._noisy = False  # was the camera, at the end of the last pause
        self._pause: tuple[Freeze, Image] | None = None  # that has just ended, and how it looked

    def see(self, small: Image, t: float, people: Image) -> Freeze | None:
        moves = noticeable(differs(small, self._picture, MOTION_LEVELS))
        still_s, previous, self._previous = t - self._since, self._previous, small
        over = self._jumped(small) if moves or still_s > STEP_S else None
        if not moves:
            self._shimmers.append(float(np.mean(small != previous)))
        paused = still_s > GAP_S and len(self._shimmers) == JUDGED_FRAMES
        shimmer = statistics.median(self._shimmers) if paused else 1.0
        if moves:
            self._pause = (Freeze(self._since, t), self._picture) if paused else None
            self._noisy = shimmer > NOISY if paused else self._noisy
            self._picture, self._since = small, t
            self._shimmers.clear()
        elif shimmer < DEAD and (self._noisy or noticeable(people)):
            return Freeze(self._since)
        return over

    def _jumped(self, after: Image) -> Freeze | None:
        """The pause that has just ended, if it ended with a jump."""
        if self._pause is None:
            return None
        (pause, before), self._pause = self._pause, None
        jump_mm2, next_mm2 = (_unlike_mm2(self._picture, other) for other in (before, after))
        return pause if jump_mm2 > max(LEAST_JUMP_MM2, JUMP * next_mm2) else None


def _unlike_mm2(one: Image, other: Image) -> float:
    """A lamp that is switched changes no detail."""
    unlike = cv2.absdiff(detail_of(one), detail_of(other)) > DETAIL_LEVELS
    return float(unlike.sum() * ARM_MM**2)
