"""All that lies between the lens and the table, as one see-through picture: people and shadows."""

from functools import cache

import cv2
import numpy as np

from referee.lab.simulation.sprites import smeared
from referee.table.geometry import Image, Points

Window = tuple[slice, slice]
# An octagon inside four corners, as weights of those corners.
OCTAGON = np.array([np.roll([w, 1 - w, 0, 0], turn) for turn in range(4) for w in (0.72, 0.28)])
SHADOW_SHRINK = 4
NO_COLOR = 128  # in U and V


def moving(
    size: tuple[int, int], pixels: Image, opened: Points, closed: Points
) -> tuple[Window, Image] | None:
    """A sprite whose corners go from `opened` to `closed` while the shutter is open.

    None if it is out of a picture of `size`.
    """
    x, y = (sum(axis) / 4 for axis in (closed - opened).T.tolist())
    xs, ys = closed.T.tolist()
    xs, ys = [at - x / 2 for at in xs], [at - y / 2 for at in ys]
    left, right = max(0, int(min(xs) - abs(x) / 2)), min(size[0], int(max(xs) + abs(x) / 2) + 2)
    top, bottom = max(0, int(min(ys) - abs(y) / 2)), min(size[1], int(max(ys) + abs(y) / 2) + 2)
    if right <= left or bottom <= top:
        return None
    corners = np.array([(x - left, y - top) for x, y in zip(xs, ys, strict=True)], np.float32)
    matrix = cv2.getPerspectiveTransform(_corners_of(*pixels.shape[:2]), corners)
    patch = cv2.warpPerspective(pixels, matrix, (right - left, bottom - top))
    return (slice(top, bottom), slice(left, right)), smeared(patch, (x, y))


@cache
def _corners_of(height: int, width: int) -> Points:
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - 0.5


def clearness(patch: Image, channels: int) -> Image:
    return cv2.merge([cv2.bitwise_not(cv2.extractChannel(patch, 3))] * channels)


class Veil:
    """Y, U, V and alpha, the first three multiplied by the last. It is painted upward."""

    def __init__(self, size: tuple[int, int], shadows: list[tuple[Points, float]]) -> None:
        """Each lamp gives the four corners of each thing's shadow, and their darkness."""
        self.size = size
        light: Image = np.full((size[1] // SHADOW_SHRINK, size[0] // SHADOW_SHRINK), 255, np.uint8)
        for corners, darkness in shadows:
            shade = np.full_like(light, 255)
            for shape in (OCTAGON @ corners * (16 / SHADOW_SHRINK)).astype(np.int32):
                cv2.fillConvexPoly(shade, shape, (255 * (1 - darkness),), cv2.LINE_8, 4)
            cv2.multiply(light, shade, light, 1 / 255)
        dark = cv2.resize(cv2.bitwise_not(cv2.GaussianBlur(light, (0, 0), 2)), size)
        gray = cv2.convertScaleAbs(dark, alpha=NO_COLOR / 255)
        self.pixels: Image = cv2.merge([np.zeros_like(dark), gray, gray, dark])

    def cut(self, window: Window, patch: Image) -> None:
        """Let the table show where `patch` is solid."""
        region = self.pixels[window]
        cv2.multiply(region, clearness(patch, 4), region, 1 / 255)

    def cover(self, window: Window, patch: Image) -> None:
        self.cut(window, patch)
        region = self.pixels[window]
        cv2.add(region, patch, region)
