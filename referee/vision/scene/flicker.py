"""A lamp's flicker, which a rolling shutter turns into moving bands, measured and taken out."""

import math
from collections import deque
from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np

from referee.capture.frames import Frame
from referee.table.geometry import Image

LINES, SAMPLES = 144, 48  # across the bands, and along each line
BLACK_LEVELS = 4  # added to every pixel, so that noise in the black is no large ratio
WINDOW_S = 1.0
FORGET_S = 2.0  # a slower change is the room's own light, which the background follows
LEAST_SWAY = 0.1  # brightness gained and lost again in a window; noise gives under a third of it
KEEP_ON_S = 10.0
LEAST_RIPPLE_SHARE = 0.8  # of all the change along the rows, for it to be bands
LEVELS = np.log(np.arange(256, dtype=np.float32) + BLACK_LEVELS)


def _levels(gray: Image) -> Image:
    return cv2.LUT(cv2.resize(gray, (SAMPLES, LINES)), LEVELS)


def _step(before: Image, after: Image) -> Image:
    """How each row changed. A lamp changes a whole row alike; arms change only a part of it."""
    middle = np.s_[SAMPLES * 2 // 5 : SAMPLES * 3 // 5 + 1]
    step: Image = np.sort(after - before, axis=1)[:, middle].mean(1)
    return step


class _Bands:
    """The brightness of each row, as a logarithm, against what it has lately been."""

    def __init__(self) -> None:
        self.gains: Image = np.zeros(LINES, np.float32)
        self.sway = 0.0
        self._last: tuple[float, Image] | None = None
        self._steps: deque[tuple[float, Image]] = deque()
        self._travel, self._drift = np.zeros((2, LINES))  # the steps summed, unsigned and signed

    def see(self, t: float, gray: Image) -> None:
        levels = _levels(gray)
        last, self._last = self._last, (t, levels)
        if last is None:
            return
        step = _step(last[1], levels)
        self.gains = (self.gains + step) * math.exp((last[0] - t) / FORGET_S)
        self._steps.append((t, step))
        self._travel, self._drift = self._travel + np.abs(step), self._drift + step
        while self._steps[0][0] < t - WINDOW_S:
            _, old = self._steps.popleft()
            self._travel, self._drift = self._travel - np.abs(old), self._drift - old
        self.sway = float(np.sort(self._travel - np.abs(self._drift))[LINES // 2])


class Flicker:
    """The bands lie along the sensor's rows, which are a turned picture's columns."""

    def __init__(self) -> None:
        self._rows, self._columns = _Bands(), _Bands()
        self._seen_at = -math.inf

    def shading(self, t: float, small: Image) -> Image | None:
        """One column or row of factors that undo this frame's bands. None if the lamp is steady."""
        gray = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        self._rows.see(t, gray)
        self._columns.see(t, cv2.transpose(gray))
        bands = max(self._rows, self._columns, key=lambda bands: bands.sway)
        if bands.sway > LEAST_SWAY:
            self._seen_at = t
        if t - self._seen_at > KEEP_ON_S:
            return None
        factors: Image = np.exp(-bands.gains)
        return factors[:, None] if bands is self._rows else factors[None]


def evened(picture: Image, shading: Image) -> Image:
    height, width = picture.shape[:2]
    along = (1, height) if shading.shape[1] == 1 else (width, 1)
    # In 128ths, since OpenCV is fast only at multiplying like by like.
    factors = cv2.merge([cv2.convertScaleAbs(cv2.resize(shading, along), alpha=128)] * 3)
    everywhere = cv2.repeat(factors, height // along[1], width // along[0])
    return cv2.multiply(picture, everywhere, scale=1 / 128)


class Evened:
    """A frame with its bands taken out."""

    def __init__(self, frame: Frame, shading: Image) -> None:
        self._frame, self._shading, self.t, self.size = frame, shading, frame.t, frame.size

    @cached_property
    def picture(self) -> Image:
        return evened(self._frame.picture, self._shading)

    def shrunk(self, size: tuple[int, int]) -> Image:
        return evened(self._frame.shrunk(size), self._shading)


def flicker_depth(frames: Iterable[Frame]) -> float:
    """The share by which a usual row's brightness swings over `frames`."""
    flicker = Flicker()
    smalls = [(frame.t, frame.shrunk((2 * LINES, 2 * LINES))) for frame in frames]
    shadings = [flicker.shading(t, small) for t, small in smalls]
    if swings := [shading.ravel() for shading in shadings if shading is not None]:
        return float(np.median(np.ptp(swings, axis=0)))
    if not smalls:
        return 0.0
    # Bands that only creep, as 60 Hz does at 29.97 frames a second, show from first to last.
    first, last = (cv2.cvtColor(smalls[end][1], cv2.COLOR_BGR2GRAY) for end in (0, -1))
    return max(_ripple(first, last), _ripple(cv2.transpose(first), cv2.transpose(last)))


def _ripple(before: Image, after: Image) -> float:
    """The depth of evenly spaced bands in the change from one gray picture to another."""
    step, window = _step(_levels(before), _levels(after)), np.hanning(LINES)
    power = np.abs(np.fft.rfft((step - np.average(step, weights=window)) * window)) ** 2
    peak = 2 + int(power[2:].argmax())  # a single band could be anything
    if power[peak - 1 : peak + 2].sum() <= LEAST_RIPPLE_SHARE * power.sum():
        return 0.0
    return 8 * math.sqrt(power[peak]) / LINES
