"""The last half-minute of the table, kept so that a landing can be looked at again."""

import bisect
import math
from collections.abc import Iterator

import cv2
import numpy as np
from scipy.ndimage import maximum_filter1d
from scipy.special import softmax

from referee.capture.photos import jpeg_of, picture_of
from referee.table.geometry import Image, Point, Points
from referee.table.observations import Bringing
from referee.table.zones import Table
from referee.vision import model_io, networks
from referee.vision.lookout import grid_over
from referee.vision.model_io import FINISH_FPS, PAD_GRAY, RINGS_MM, SPOKES

KEPT_S = 30.0  # a card may lie under a resting arm for long before it is read
QUALITY = 90
SPOKE_SAMPLES = 3  # across each spoke, since the outer rings pass over many pixels between two
APART_MOMENTS = round(2 * model_io.BROUGHT_WITHIN_S * FINISH_FPS)  # between one arm's cards
LEAST_BROUGHT_ODDS = -5.0
LEAST_ERROR_S = 0.3 / FINISH_FPS  # of a time that is known only to its moment


def packed(overhead: Image) -> bytes:
    """A frame that lies on the lookout's grid, as a reel keeps it."""
    return jpeg_of(overhead, QUALITY)


class Reel:
    def __init__(self, table: Table, kept_s: float = KEPT_S) -> None:
        self.grid, self._kept_s = grid_over(table), kept_s
        self._times: list[float] = []
        self._jpegs: list[bytes] = []

    def add(self, t: float, jpeg: bytes) -> None:
        old = bisect.bisect(self._times, t - self._kept_s)
        del self._times[:old], self._jpegs[:old]
        self._times.append(t)
        self._jpegs.append(jpeg)

    def around(self, place: Point, start: float, end: float) -> tuple[Points, Image]:
        """The times of the frames that span this stretch, and each as rings and spokes."""
        first, last = (bisect.bisect(self._times, t) for t in (start, end))
        span = slice(max(0, first - 1), last)
        samples = SPOKES * SPOKE_SAMPLES
        turns = (np.arange(samples) - SPOKE_SAMPLES // 2) * math.tau / samples
        middle = complex(*place) - complex(self.grid.left, self.grid.top)
        points = (middle + np.outer(RINGS_MM, np.exp(1j * turns))) * self.grid.px_per_mm
        x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
        pictures = [
            cv2.resize(
                cv2.remap(picture_of(jpeg), x, y, cv2.INTER_LINEAR, borderValue=PAD_GRAY),
                (SPOKES, len(RINGS_MM)),
                interpolation=cv2.INTER_AREA,
            )
            for jpeg in self._jpegs[span]
        ]
        return np.array(self._times[span]), np.array(pictures)

    def bringings(
        self, table: Table, place: Point, start: float, end: float
    ) -> list[Bringing] | None:
        """Who brought cards to this place, in order. None if that stretch is no longer kept."""
        times, pictures = self.around(place, start, end)
        if not len(times):
            return None
        moments = np.arange(max(start, times[0]), end, 1 / FINISH_FPS)
        bearings = bearings_of(np.array([seat.area.mean(0) for seat in table.seats]), place)
        clip = model_io.finish_input(times, pictures, moments, bearings)
        answer = networks.run("finish", clip[None])[0]
        by_seat = np.einsum("cma,sa->scm", answer, model_io.toward(bearings, answer.shape[-1]))
        found = (
            bringing
            for player, said in zip(table.players, by_seat, strict=True)
            for bringing in _peaks(player, moments, said)
        )
        return sorted(found, key=lambda bringing: bringing.t)


def bearings_of(seats: Points, place: Point) -> Points:
    x, y = (seats - place).T
    return np.asarray(np.arctan2(y, x))


def _peaks(player: str, moments: Points, said: Image) -> Iterator[Bringing]:
    laid, beaten = said[model_io.LAID], said[model_io.BEATEN]
    either = np.logaddexp(laid, beaten)
    highest = either == maximum_filter1d(either, 2 * APART_MOMENTS + 1)
    for peak in np.flatnonzero(highest & (either > LEAST_BROUGHT_ODDS)).tolist():
        near = slice(max(0, peak - APART_MOMENTS), peak + APART_MOMENTS + 1)
        shares = softmax(said[model_io.ARRIVING, near].astype(float))
        t = float(shares @ moments[near])
        error_s = max(math.sqrt(shares @ (moments[near] - t) ** 2), LEAST_ERROR_S)
        yield Bringing(player, t, error_s, float(laid[peak]), float(beaten[peak]))
