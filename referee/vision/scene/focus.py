"""How sharp the picture is, against how sharp the same cards looked a moment ago."""

import math

import cv2
import numpy as np

from referee.table.geometry import Image

SPOTS_EVERY_S = 0.5
IN_FOCUS = 0.97  # the compression varies it by this much
READABLE = 0.85  # about a millimetre of blur, which is the stroke of an index
HUNTING_S = 4.0  # a lens that has stayed so for longer won't get better
MOST_SPOTS, LEAST_SPOTS, LEAST_LEVELS = 400, 30, 4.0


class Focus:
    def __init__(self) -> None:
        self._spots, self._crispness = np.empty(0, int), np.empty(0)
        self._taken_at = -math.inf

    def sharpness(self, small: Image, usable: Image, t: float) -> float:
        """1 if it is as sharp as it was. `usable` masks what is in view and clear of people."""
        green = cv2.extractChannel(small, 1)
        soft, softer = cv2.blur(green, (3, 3)), cv2.blur(green, (7, 7))
        fine, coarse = (
            cv2.boxFilter(cv2.absdiff(one, other), cv2.CV_32F, (5, 5))
            for one, other in ((green, soft), (soft, softer))
        )

        def crispness(spots: Image) -> Image:
            """Fine detail against coarse, which the light leaves as it was."""
            return np.asarray((fine.take(spots) + 0.1) / (coarse.take(spots) + 0.1))

        kept = (usable.take(self._spots) > 0) & (coarse.take(self._spots) > LEAST_LEVELS / 2)
        shares = (crispness(self._spots) / self._crispness)[kept]
        sharpness = float(np.median(shares)) if len(shares) >= LEAST_SPOTS else 1.0
        if t - self._taken_at > (SPOTS_EVERY_S if sharpness > IN_FOCUS else HUNTING_S):
            spots = np.flatnonzero((np.minimum(fine, coarse) > LEAST_LEVELS) & (usable > 0))
            self._spots, self._taken_at = spots[:: len(spots) // MOST_SPOTS + 1], t
            self._crispness = crispness(self._spots)
        return min(1.0, sharpness)
