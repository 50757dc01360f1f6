"""Pictures flattened onto the table's plane."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from referee.table.geometry import (
    Image,
    Matrix,
    Point,
    Points,
    project,
    scaling,
)
from referee.vision.model_io import cut

MOST_AVERAGED = 6  # pixels each way. Near the horizon of a bad plane, there is no end to them


@dataclass(frozen=True)
class Grid:
    """A raster laid over part of the table."""

    left: float
    top: float
    size: tuple[int, int]
    px_per_mm: float

    @classmethod
    def around(
        cls, points: Points, margin_mm: float, px_per_mm: float, multiple: int = 1
    ) -> "Grid":
        axes = [(min(axis) - margin_mm, max(axis) + margin_mm) for axis in points.T.tolist()]
        width, height = (math.ceil((to - at) * px_per_mm / multiple) * multiple for at, to in axes)
        return cls(axes[0][0], axes[1][0], (width, height), px_per_mm)

    @property
    def to_table(self) -> Matrix:
        return scaling(1 / self.px_per_mm, self.left, self.top)

    @property
    def from_table(self) -> Matrix:
        return scaling(self.px_per_mm, -self.left * self.px_per_mm, -self.top * self.px_per_mm)

    def mask(self, *polygons: Points) -> Image:
        mask = np.zeros(self.size[::-1], np.uint8)
        for polygon in polygons:
            cv2.fillPoly(mask, [project(self.from_table, polygon).round().astype(np.int32)], (1,))
        return mask

    def cell(self, point: Point) -> tuple[int, int]:
        """The nearest column and row, which may lie off the grid."""
        x, y = point
        return round((x - self.left) * self.px_per_mm), round((y - self.top) * self.px_per_mm)

    def cells(self, points: Image) -> Image:
        """The numbers, row by row, of the cells nearest to points that are given as x + iy."""
        cells = (points - complex(self.left, self.top)) * self.px_per_mm + (0.5 + 0.5j)
        rows, columns = cells.imag.astype(int), cells.real.astype(int)
        return np.asarray(np.ravel_multi_index((rows, columns), self.size[::-1], mode="clip"))

    def outlines(self, mask: Image) -> list[Points]:
        contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return [project(self.to_table, c[:, 0]) for c in contours if len(c) > 2]


@dataclass(frozen=True, eq=False)
class Overhead:
    to_table: Matrix  # from the picture's pixels

    @cached_property
    def to_picture(self) -> Matrix:
        return np.linalg.inv(self.to_table)

    @cached_property
    def _determinant(self) -> float:
        return float(np.linalg.det(self.to_picture))

    def px_per_mm(self, point: Point | Points) -> float:
        (x, y), (a, b, c) = point, self.to_picture[2].tolist()
        return math.sqrt(abs(self._determinant / (a * x + b * y + c) ** 3))

    def flattened(self, picture: Image, grid: Grid) -> Image:
        right, down = (side / 2 / grid.px_per_mm for side in grid.size)
        finer = self.px_per_mm((grid.left + right, grid.top + down)) / grid.px_per_mm
        extra = round(min(finer, MOST_AVERAGED))
        return cut(picture, self.to_picture @ grid.to_table, grid.size, extra)
