"""The table's zones in millimetres."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from referee.table.geometry import Matrix, Points, depth_inside, project
from referee.table.table_file import TableFile


@dataclass(frozen=True, eq=False)
class Seat:
    name: str
    area: Points
    nertz: Points
    partners: bool = False


@dataclass(frozen=True, eq=False)
class Table:
    center: Points
    seats: tuple[Seat, ...]

    @classmethod
    def laid_out(cls, file: TableFile, to_table: Matrix) -> "Table":
        """`to_table` maps the file's own pixels to millimetres."""
        seats = tuple(
            Seat(s.name, project(to_table, s.area), project(to_table, s.nertz), s.partners)
            for s in file.seats
        )
        return cls(project(to_table, file.center), seats)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def outline(self) -> Points:
        """Every corner of every zone."""
        return np.vstack([self.center, *(p for s in self.seats for p in (s.area, s.nertz))])

    @property
    def bounds(self) -> Points:
        """One convex shape around all the zones."""
        return np.asarray(cv2.convexHull(self.outline.astype(np.float32))[:, 0], float)

    def nearest_seat(self, point: ArrayLike) -> Seat:
        return max(self.seats, key=lambda seat: depth_inside(seat.area, point))

    def in_center(self, point: ArrayLike) -> bool:
        """Whether a card here is nearer to being in the center than in anyone's layout."""
        depth = depth_inside(self.center, point)
        if depth < -CENTER_SLACK_MM:
            return False
        rivals = (depth_inside(zone, point) for s in self.seats for zone in (s.area, s.nertz))
        return depth > max(rivals, default=-math.inf)


CENTER_SLACK_MM = 40  # nobody sees the line: a pile half over it is still in the center
