"""Pictures flattened onto the table's plane."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from referee.table.geometry import (
    Image,
    Matrix,
    Points,
    project,
    scaling,
)
from referee.vision.model_io import PAD_GRAY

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
        low, high = points.min(0) - margin_mm, points.max(0) + margin_mm
        width, height = (math.ceil(mm * px_per_mm / multiple) * multiple for mm in high - low)
        return cls(low[0], low[1], (width, height), px_per_mm)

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

    def px_per_mm(self, point: Points) -> float:
        (x, y), (a, b, c) = point, self.to_picture[2].tolist()
        return math.sqrt(abs(self._determinant / (a * x + b * y + c) ** 3))

    def flattened(self, picture: Image, grid: Grid) -> Image:
        middle = project(grid.to_table, np.array(grid.size) / 2)
        finer = min(self.px_per_mm(middle) / grid.px_per_mm, MOST_AVERAGED)
        extra = max(1, round(finer))  # averaged, not skipped
        half = (1 - extra) / (2 * extra)
        flat = cv2.warpPerspective(
            picture,
            self.to_picture @ grid.to_table @ scaling(1 / extra, half, half),
            (grid.size[0] * extra, grid.size[1] * extra),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderValue=PAD_GRAY,
        )
        return flat if extra == 1 else cv2.resize(flat, grid.size, interpolation=cv2.INTER_AREA)
