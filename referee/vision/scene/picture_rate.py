"""How many new pictures a second a source gives, whatever number of frames it claims."""

import statistics
from collections import deque

import cv2

from referee.table.geometry import Image
from referee.vision.model_io import ARM_MM

LEAST_RATE = 20  # pictures a second, for a race to be timed
BRISK_MM2 = 2000  # changed between two pictures: an arm in flight, which can't stop dead
STILL_MM2 = 150
LONGEST_INTERVAL_S = 1.2
STEPS = 20


class PictureRate:
    """Only motion tells a new picture from a repeated one, so it times the steps of moving arms."""

    def __init__(self) -> None:
        self._steps: deque[float] = deque(maxlen=STEPS)
        self._brisk_at: float | None = None

    def see(self, t: float, moving: Image) -> None:
        """`moving` marks what differs from the frame before."""
        moved_mm2 = cv2.countNonZero(moving) * ARM_MM**2
        if moved_mm2 > BRISK_MM2:
            if self._brisk_at is not None and t - self._brisk_at < LONGEST_INTERVAL_S:
                self._steps.append(t - self._brisk_at)
            self._brisk_at = t
        elif moved_mm2 > STILL_MM2:
            self._brisk_at = None

    @property
    def rate(self) -> float | None:
        """Lately. None until enough has moved."""
        if len(self._steps) < STEPS / 2:
            return None
        # Steps of one and two frames alternate where 24 pictures fill 30; longer ones are pauses.
        longest = 2.1 * statistics.median(self._steps)
        return 1 / statistics.fmean(step for step in self._steps if step < longest)


def slowness(rate: float | None) -> str | None:
    if rate is None or round(rate) >= LEAST_RATE:
        return None
    return (
        f"the picture changes only {rate:.0f} times a second, so races and quick plays may be "
        "missed. They need about 30; more light often helps"
    )
