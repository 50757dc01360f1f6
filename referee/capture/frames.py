"""Timed frames, upright and in 8-bit color, converted only as far as someone asks."""

import threading
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Protocol

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange, VideoReformatter

from referee.capture import hdr
from referee.capture.display import AS_STORED, Display
from referee.table.geometry import Image, shrunk

PLANAR = ("yuv420p", "yuvj420p", "yuv422p", "yuvj422p", "yuv444p", "yuvj444p")
BT_601 = (0.299, 0.114)  # the shares of red and blue in luma
LUMA_WEIGHTS = {1: (0.2126, 0.0722), 9: (0.2627, 0.0593)}  # BT.709 and BT.2020, by H.273 number

_per_thread = threading.local()  # a scaler is costly to set up, and can't be shared


class Frame(Protocol):
    @property
    def t(self) -> float: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def picture(self) -> Image: ...
    def shrunk(self, size: tuple[int, int]) -> Image: ...


@dataclass(frozen=True, eq=False)
class Still:
    """A frame that is already a picture."""

    t: float
    picture: Image

    @property
    def size(self) -> tuple[int, int]:
        return self.picture.shape[1], self.picture.shape[0]

    def shrunk(self, size: tuple[int, int]) -> Image:
        return shrunk(self.picture, size)


class Flipped:
    """A frame with left and right exchanged, to put a mirrored camera right."""

    def __init__(self, frame: Frame) -> None:
        self._frame, self.t, self.size = frame, frame.t, frame.size

    @cached_property
    def picture(self) -> Image:
        return cv2.flip(self._frame.picture, 1)

    def shrunk(self, size: tuple[int, int]) -> Image:
        return cv2.flip(self._frame.shrunk(size), 1)


class Decoded:
    """Converts to full-size color only on demand, which most frames never need."""

    def __init__(self, t: float, frame: av.VideoFrame, display: Display = AS_STORED) -> None:
        self.t, self._frame, self._display = t, frame, display
        self.size = display.turned(display.stretched((frame.width, frame.height)))

    @property
    def unstretched_size(self) -> tuple[int, int]:
        return self._display.turned((self._frame.width, self._frame.height))

    @property
    def as_decoded(self) -> av.VideoFrame | None:
        """The decoder's own frame, if it needs no reshaping and no tone mapping."""
        plain = self._display == AS_STORED and not hdr.is_hdr(self._frame.color_trc)
        return self._frame if plain else None

    @property
    def picture(self) -> Image:
        return self._converted("full", "BILINEAR", self._display.turned(self.size))

    def shrunk(self, size: tuple[int, int]) -> Image:
        """Shrinking each plane before converting is three times as fast as the other way round."""
        source, (width, height) = self._frame, self._display.turned(size)
        if source.format.name not in PLANAR:
            return self._converted("shrunk", "AREA", (width, height))
        planes = [
            np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[
                : plane.height, : plane.width
            ]
            for plane in source.planes
        ]
        small = cv2.merge([shrunk(plane, (width, height)) for plane in planes])
        full_range = "j" in source.format.name or source.color_range == ColorRange.JPEG
        return self._finished(cv2.transform(small, _to_bgr(source.colorspace, full_range)))

    def _converted(self, use: str, method: str, size: tuple[int, int]) -> Image:
        if not hasattr(_per_thread, use):
            setattr(_per_thread, use, VideoReformatter())
        scaler: VideoReformatter = getattr(_per_thread, use)
        frame = scaler.reformat(self._frame, *size, "bgr24", interpolation=method, threads=1)
        return self._finished(frame.to_ndarray())

    def _finished(self, picture: Image) -> Image:
        return self._display.upright(hdr.as_sdr(picture, self._frame.color_trc))


@cache
def _to_bgr(colorspace: int, full_range: bool) -> Image:
    red, blue = LUMA_WEIGHTS.get(colorspace, BT_601)
    green = 1 - red - blue
    from_u, from_v = 2 * (1 - blue), 2 * (1 - red)
    matrix = np.array(
        [[1, from_u, 0], [1, -from_u * blue / green, -from_v * red / green], [1, 0, from_v]]
    )
    matrix *= 1 if full_range else (255 / 219, 255 / 224, 255 / 224)
    return np.column_stack([matrix, matrix @ (0 if full_range else -16, -128, -128)])


def fitted(size: tuple[int, int], longest: int) -> tuple[int, int]:
    """`size` with no side over `longest`, in the even numbers that encoders want."""
    zoom = min(1.0, longest / max(size))
    return max(2, int(size[0] * zoom) // 2 * 2), max(2, int(size[1] * zoom) // 2 * 2)
