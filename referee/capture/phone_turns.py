"""A phone that looks straight down can't tell which way is up, and may turn its picture."""

from functools import cached_property

import numpy as np

from referee.capture.frames import Frame
from referee.table.geometry import Image
from referee.table.table_file import same_shape

COMPARED_PX = 48
LEAST_LIKENESS = 0.6  # arms have moved meanwhile
CLEAR_LEAD = 0.1  # a dealt table looks much the same upside down


class Turned:
    def __init__(self, frame: Frame, quarters: int) -> None:
        self._frame, self._quarters, self.t = frame, quarters, frame.t
        self.size = self._crosswise(frame.size)

    @cached_property
    def picture(self) -> Image:
        return np.ascontiguousarray(np.rot90(self._frame.picture, self._quarters))

    def shrunk(self, size: tuple[int, int]) -> Image:
        small = self._frame.shrunk(self._crosswise(size))
        return np.ascontiguousarray(np.rot90(small, self._quarters))

    def _crosswise(self, size: tuple[int, int]) -> tuple[int, int]:
        return (size[1], size[0]) if self._quarters % 2 else size


class Turning:
    """Turns the picture back, if it is clearly the same view as before its shape changed."""

    def __init__(self) -> None:
        self._size: tuple[int, int] | None = None
        self._quarters = 0

    def undone(self, frame: Frame, last: Frame | None) -> Frame:
        """`last` is the frame that this returned before, if the view must stay as it was."""
        if frame.size != self._size:
            self._size, self._quarters = frame.size, _way_back(frame, last) if last else 0
        return Turned(frame, self._quarters) if self._quarters else frame


def _way_back(frame: Frame, last: Frame) -> int:
    ways = [way for way in range(4) if same_shape(Turned(frame, way).size, last.size)]
    ranked = sorted(((_likeness(Turned(frame, way), last), way) for way in ways), reverse=True)
    if ranked and ranked[0][0] > max(LEAST_LIKENESS, ranked[1][0] + CLEAR_LEAD):
        return ranked[0][1]
    return 0


def _likeness(one: Frame, other: Frame) -> float:
    a, b = (f.shrunk((COMPARED_PX, COMPARED_PX)).mean(2).ravel() for f in (one, other))
    a, b = a - a.mean(), b - b.mean()
    return float(a @ b / max(np.linalg.norm(a) * np.linalg.norm(b), 1.0))
