"""What a webcam's sensor does to the light: exposure that hunts, a lamp's flicker, and noise."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import av
import cv2
import numpy as np

from referee.lab.simulation.art import ink
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.film.veil import NO_COLOR
from referee.table.geometry import Image

UNITY = 128  # the level of a gain picture that leaves the light as it is
READOUT_S = 0.015  # from the sensor's first row to its last
ADAPTING_S = 0.5
LUMA_BLACK, LUMA_RANGE = 16, 219
# From blue, green and red, by BT.601.
TO_YUV = (
    np.array([[24.966, 128.553, 65.481], [112, -74.203, -37.797], [-18.214, -93.786, 112]]) / 255
)


@dataclass(frozen=True)
class WebcamKind:
    fps: int
    shutter_s: float
    noise: float  # in levels of 255
    flicker: float  # how far a lamp's light swings within a frame, as a share
    flicker_hz: float
    quantizer: int  # H.264's: higher is coarser

    @property
    def encoding(self) -> dict[str, str]:
        """As a camera's own chip does it: simply, and with no look ahead.

        With one thread, it is the same on any number of cores.
        """
        return {"preset": "ultrafast", "x264-params": f"deblock=0,0:threads=1:qp={self.quantizer}"}

    @classmethod
    def random(cls, rng: Rng, fps: int) -> "WebcamKind":
        """A slow camera is one in dim light, so it blurs more."""
        return cls(
            fps=fps,
            shutter_s=rng.uniform(0.25, 0.7) / fps,
            noise=rng.uniform(1, 3),
            flicker=rng.uniform(0.03, 0.1) * (rng.random() < 0.25),
            flicker_hz=pick(rng, [100, 120]) + rng.normal(0, 0.5),
            quantizer=int(rng.integers(23, 30)),
        )


class Sensor:
    """It works in a video's own planes: Y at full size, and U and V at half.

    Frames must be asked for in order of time.
    """

    def __init__(self, rng: Rng, webcam: WebcamKind, size: tuple[int, int]) -> None:
        self._rng, self._webcam = rng, webcam
        width, height = size
        coarse = width // 8, height // 8
        down, across = np.ogrid[-1 : 1 : coarse[1] * 1j, -1 : 1 : coarse[0] * 1j]
        vignette = 1 - rng.uniform(0.03, 0.14) * (down**2 + across**2)
        lamps = np.exp(ink.noise(rng, *coarse, width / 12) * 0.07)
        self._light = (vignette * lamps).astype(np.float32)
        self._steady = self._spread(self._light)
        self._veil = [np.empty((height // 2, width // 2), np.uint8) for _ in range(4)]
        tint = np.exp(np.array([-1, 0, 0.7]) * rng.normal(0.03, 0.06))
        self._to_planes = np.eye(4)
        self._to_planes[:3] = np.c_[TO_YUV * tint, np.array([0, 1, 1]) * NO_COLOR / 255]
        self._exposure = self._first_exposure = rng.uniform(0.8, 1.05)
        self._first_level: float | None = None
        self._zeal = rng.uniform(0.5, 1)  # how much of a change in brightness it makes up for
        grain = np.abs(rng.standard_normal((height + 32, width), np.float32)) * webcam.noise * 1.6
        self._grain = (grain * LUMA_RANGE / 255 + LUMA_BLACK).astype(np.uint8)

    def colored(self, picture: Image) -> Image:
        """A sprite, or a picture with no alpha, as Y, U and V in this camera's white balance."""
        if picture.shape[2] == 4:
            return cv2.transform(picture, self._to_planes)
        return cv2.transform(picture, self._to_planes[:3] * (1, 1, 1, 255))

    def exposed(self, t: float, table: Sequence[Image], veil: Image) -> av.VideoFrame:
        """The table's three planes, through a veil of half its size. They are painted over."""
        height, width = table[0].shape
        planes = np.empty((height * 3 // 2, width), np.uint8)
        luma, colors = planes[:height], planes[height:].reshape(2, height // 2, width // 2)
        over, *tints, alpha = cv2.split(veil, self._veil)
        shows, (gains, half_gains) = cv2.bitwise_not(alpha), self._gains(t)
        gain = self._exposure / UNITY
        cv2.multiply(table[0], cv2.pyrUp(shows, luma), luma, 1 / 255)
        cv2.add(luma, cv2.pyrUp(over, table[0]), luma)
        cv2.multiply(luma, gains, luma, gain)
        for color, under, tint in zip(colors, table[1:], tints, strict=True):
            mixed = cv2.add(cv2.multiply(under, shows, under, 1 / 255), tint, under)
            # Only the way from gray is amplified.
            lit = np.subtract(mixed, NO_COLOR, dtype=np.int16) * half_gains
            cv2.convertScaleAbs(lit, color, gain, NO_COLOR)
        self._adapt(luma)
        offset = int(self._rng.integers(32))
        cv2.add(luma, self._grain[offset : offset + height], luma)
        return av.VideoFrame.from_numpy_buffer(planes, "yuv420p")

    def _gains(self, t: float) -> tuple[Image, Image]:
        if not self._webcam.flicker:
            return self._steady
        rows = t + np.linspace(0, READOUT_S, len(self._light))
        bands = 1 + self._webcam.flicker * np.sin(2 * math.pi * self._webcam.flicker_hz * rows)
        return self._spread(self._light * bands.astype(np.float32)[:, None])

    def _spread(self, light: Image) -> tuple[Image, Image]:
        """Over UNITY, at full size and at half."""
        height, width = light.shape
        half = cv2.resize(cv2.convertScaleAbs(light, alpha=UNITY), (4 * width, 4 * height))
        return cv2.resize(half, None, fx=2, fy=2), half

    def _adapt(self, luma: Image) -> None:
        level = (1 + float(luma[::24, ::24].mean())) / self._exposure
        self._first_level = self._first_level or level
        wanted = self._first_exposure * (self._first_level / level) ** self._zeal
        self._exposure += (wanted - self._exposure) / (1 + ADAPTING_S * self._webcam.fps)
