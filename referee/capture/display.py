"""How a video's stored pictures are meant to be shown: stretched, turned and mirrored."""

import math
import struct
from dataclasses import dataclass
from fractions import Fraction

import av
import cv2

from referee.table.geometry import Image

WIDEST_PIXEL = 4  # camcorders go to 2; a tag beyond this is nonsense
Turn = tuple[float, float, float, float]  # the upper left of a display matrix


@dataclass(frozen=True)
class Display:
    """The steps from the stored picture to the shown one, in the order of the fields."""

    pixel_shape: Fraction = Fraction(1)  # width over height
    transposed: bool = False
    mirrored: bool = False
    inverted: bool = False  # top and bottom are exchanged

    @classmethod
    def of(cls, turn: Turn, pixel_shape: Fraction | None) -> "Display":
        if not (pixel_shape and 1 / WIDEST_PIXEL <= pixel_shape <= WIDEST_PIXEL):
            pixel_shape = Fraction(1)
        x_to_x, x_to_y, y_to_x, y_to_y = turn
        if abs(x_to_y) > abs(x_to_x):
            return cls(pixel_shape, True, y_to_x < 0, x_to_y < 0)
        return cls(pixel_shape, False, x_to_x < 0, y_to_y < 0)

    def stretched(self, size: tuple[int, int]) -> tuple[int, int]:
        """With square pixels. A side only ever grows, so that no detail is lost."""
        if self.pixel_shape > 1:
            return round(size[0] * self.pixel_shape), size[1]
        return size[0], round(size[1] / self.pixel_shape)

    def turned(self, size: tuple[int, int]) -> tuple[int, int]:
        return (size[1], size[0]) if self.transposed else size

    def upright(self, picture: Image) -> Image:
        picture = cv2.transpose(picture) if self.transposed else picture
        if self.mirrored and self.inverted:
            return cv2.flip(picture, -1)
        return cv2.flip(picture, int(self.mirrored)) if self.mirrored or self.inverted else picture


AS_STORED = Display()


class Displays:
    """The display of each frame of one stream."""

    def __init__(self, stream: av.VideoStream) -> None:
        self._stream, self._display = stream, AS_STORED
        self._first_size: tuple[int, int] | None = None
        self._known_for: tuple[object, ...] = ()
        self._turn: Turn = (1, 0, 0, 1)

    def of(self, frame: av.VideoFrame) -> Display:
        """Asks only after a change: a frame whose side data was read waits for the collector."""
        size = frame.width, frame.height
        self._first_size = self._first_size or size
        if self._known_for != (size, frame.rotation):
            # The container's word outranks the codec's, but it speaks only of the start.
            tagged = self._stream if size == self._first_size else self._stream.codec_context
            self._known_for = size, frame.rotation
            self._turn = _turn_of(frame) or self._turn  # H.264 tells it only now and then
            ratio = tagged.sample_aspect_ratio
            shape = Fraction(ratio.numerator, ratio.denominator) if ratio else None
            self._display = Display.of(self._turn, shape)
        return self._display


def _turn_of(frame: av.VideoFrame) -> Turn | None:
    """The frame's `rotation` alone won't do: it gives a mirror as a half turn, or as none."""
    try:
        matrix = frame.side_data.get("DISPLAYMATRIX")
    except ValueError:  # PyAV 17 can't list the side data of a frame that has EXIF
        cos, sin = (f(math.radians(frame.rotation)) for f in (math.cos, math.sin))
        return cos, -sin, sin, cos
    return None if matrix is None else struct.unpack_from("=2i4x2i", matrix)
