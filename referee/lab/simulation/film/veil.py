"""All that lies between the lens and the table, as one see-through picture: people and shadows."""

import cv2
import numpy as np

from referee.lab.simulation.sprites import smeared
from referee.table.geometry import Image, Points

Window = tuple[slice, slice]
# An octagon inside four corners, as weights of those corners.
OCTAGON = np.array([np.roll([w, 1 - w, 0, 0], turn) for turn in range(4) for w in (0.72, 0.28)])
SHADOW_SHRINK = 4


def moving(
    size: tuple[int, int], pixels: Image, opened: Points, closed: Points
) -> tuple[Window, Image] | None:
    """A sprite whose corners go from `opened` to `closed` while the shutter is open.

    None if it is out of a picture of `size`.
    """
    x, y = (closed - opened).sum(0) / 4
    corners = closed - (x / 2, y / 2)
    xs, ys = corners.T.tolist()
    left, right = max(0, int(min(xs) - abs(x) / 2)), min(size[0], int(max(xs) + abs(x) / 2) + 2)
    top, bottom = max(0, int(min(ys) - abs(y) / 2)), min(size[1], int(max(ys) + abs(y) / 2) + 2)
    if right <= left or bottom <= top:
        return None
    height, width = pixels.shape[:2]
    own = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - 0.5
    matrix = cv2.getPerspectiveTransform(own, (corners - (left, top)).astype(np.float32))
    patch = cv2.warpPerspective(pixels, matrix, (right - left, bottom - top))
    return (slice(top, bottom), slice(left, right)), smeared(patch, (x, y))


def clearness(patch: Image, channels: int) -> Image:
    return cv2.merge([cv2.bitwise_not(cv2.extractChannel(patch, 3))] * channels)


class Veil:
    """Four channels, as a sprite's. It is painted from the table upward."""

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
        black = np.zeros_like(dark)
        self.pixels: Image = cv2.merge([black, black, black, dark])

    def cut(self, window: Window, patch: Image) -> None:
        """Let the table show where `patch` is solid."""
        region = self.pixels[window]
        cv2.multiply(region, clearness(patch, 4), region, 1 / 255)

    def cover(self, window: Window, patch: Image) -> None:
        self.cut(window, patch)
        region = self.pixels[window]
        cv2.add(region, patch, region)
