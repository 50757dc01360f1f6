"""What a webcam's sensor does to the light: exposure that hunts, a lamp's flicker, and noise."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from referee.lab.simulation.art import ink
from referee.lab.simulation.art.ink import Rng, pick
from referee.table.geometry import Image

UNITY = 128  # the level of a gain picture that leaves the light as it is
READOUT_S = 0.015  # from the sensor's first row to its last
ADAPTING_S = 0.5
# H.264 as a camera's own chip makes it: simple, and with no look ahead. With one thread, it is the
# same on any number of cores.
ENCODING = {"preset": "ultrafast", "x264-params": "deblock=0,0:threads=1"}


@dataclass(frozen=True)
class WebcamKind:
    fps: int
    shutter_s: float
    noise: float  # in levels of 255
    flicker: float  # how far a lamp's light swings within a frame, as a share
    flicker_hz: float
    crf: int  # H.264's quality: higher is coarser

    @classmethod
    def random(cls, rng: Rng, fps: int) -> "WebcamKind":
        """A slow camera is one in dim light, so it blurs more."""
        return cls(
            fps=fps,
            shutter_s=rng.uniform(0.25, 0.7) / fps,
            noise=rng.uniform(1, 3),
            flicker=rng.uniform(0.03, 0.1) * (rng.random() < 0.25),
            flicker_hz=pick(rng, [100, 120]) + rng.normal(0, 0.5),
            crf=int(rng.integers(21, 28)),
        )


class Sensor:
    """Frames must be asked for in order of time."""

    def __init__(self, rng: Rng, webcam: WebcamKind, size: tuple[int, int]) -> None:
        self._rng, self._webcam = rng, webcam
        width, height = size
        coarse = width // 8, height // 8
        down, across = np.ogrid[-1 : 1 : coarse[1] * 1j, -1 : 1 : coarse[0] * 1j]
        vignette = 1 - rng.uniform(0.03, 0.14) * (down**2 + across**2)
        lamps = np.exp(ink.noise(rng, *coarse, width / 12) * 0.07)
        tint = np.exp(np.array([-1, 0, 0.7]) * rng.normal(0.03, 0.06))
        self._light = (vignette * lamps).astype(np.float32)
        self._white_balance = ink.filled(width, height, tuple((tint * UNITY).tolist()))
        self._alpha_bits = np.full((height // 2, width // 2, 4), (0, 0, 0, 255), np.uint8)
        self._exposure = self._first_exposure = rng.uniform(0.8, 1.05)
        self._first_level: float | None = None
        self._zeal = rng.uniform(0.5, 1)  # how much of a change in brightness it makes up for
        grain = np.abs(rng.standard_normal((height + 32, width), np.float32)) * webcam.noise * 1.6
        self._grain = cv2.cvtColor(grain.astype(np.uint8), cv2.COLOR_GRAY2BGR)

    def exposed(self, t: float, table: Image, veil: Image) -> Image:
        """The table through a veil of half its size. Both are painted over."""
        height, width = veil.shape[:2]
        cv2.bitwise_xor(veil, self._alpha_bits, veil)  # from how much it hides to how much shows
        cv2.multiply(veil, cv2.resize(self._gains(t), (width, height)), veil, 1 / UNITY)
        veil = cv2.pyrUp(veil)
        shows = cv2.cvtColor(cv2.extractChannel(veil, 3), cv2.COLOR_GRAY2BGR)
        cv2.multiply(table, shows, table, 1 / UNITY)
        cv2.add(table, cv2.cvtColor(veil, cv2.COLOR_BGRA2BGR), table)
        cv2.multiply(table, self._white_balance, table, 1 / UNITY)
        self._adapt(table)
        offset = int(self._rng.integers(32))
        return cv2.add(table, self._grain[offset : offset + len(table)], table)

    def _gains(self, t: float) -> Image:
        """Over UNITY. The fourth channel's is halved, to leave room for gains above 1."""
        rows = t + np.linspace(0, READOUT_S, len(self._light))
        bands = 1 + self._webcam.flicker * np.sin(2 * math.pi * self._webcam.flicker_hz * rows)
        gains = self._light * (bands * self._exposure * UNITY).astype(np.float32)[:, None]
        whole, halved = cv2.convertScaleAbs(gains), cv2.convertScaleAbs(gains, alpha=UNITY / 255)
        return np.asarray(cv2.merge([whole, whole, whole, halved]))

    def _adapt(self, picture: Image) -> None:
        level = (1 + float(picture[::24, ::24].mean())) / self._exposure
        self._first_level = self._first_level or level
        wanted = self._first_exposure * (self._first_level / level) ** self._zeal
        self._exposure += (wanted - self._exposure) / (1 + ADAPTING_S * self._webcam.fps)
