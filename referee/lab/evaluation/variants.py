"""Small changes to a film, or to the referee's idea of its table. None should change a score."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import cached_property

import cv2
import numpy as np

from referee.capture.frames import Frame
from referee.lab.simulation.art.ink import Rng
from referee.table.geometry import Image, Matrix, Points, Pose, project, scaling
from referee.table.zones import Table
from referee.vision.scene.view import View

DARKER_GAIN = 0.55
ZONE_SLIP_MM = 10.0
PLANE_ERROR = 0.02  # in the scale, and in how it changes over a metre


class Variant(StrEnum):
    PLAIN = "plain"
    TURNED = "turned"  # by a quarter
    DARKER = "darker"
    SLOWER = "slower"  # every third frame is lost
    ZONES = "zones"
    PLANE = "plane"

    def frames(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        for number, frame in enumerate(frames):
            if self is Variant.TURNED:
                yield _Altered(frame, lambda p: cv2.rotate(p, cv2.ROTATE_90_CLOCKWISE), turns=True)
            elif self is Variant.DARKER:
                yield _Altered(frame, lambda p: cv2.convertScaleAbs(p, alpha=DARKER_GAIN))
            elif self is not Variant.SLOWER or number % 3 < 2:
                yield frame

    def from_film(self, size: tuple[int, int]) -> Matrix:
        """From the film's pixels to those of its frames here."""
        turn = [[0, -1, size[1] - 1], [1, 0, 0], [0, 0, 1]]
        return np.array(turn, float) if self is Variant.TURNED else np.eye(3)

    def view(self, view: View, rng: Rng) -> View:
        if self is Variant.ZONES:
            slips = (
                Pose(0, 0, turn).moved(ZONE_SLIP_MM, 0).point for turn in rng.uniform(0, 7, 99)
            )
            return replace(view, table=_moved(view.table, lambda zone: zone + next(slips)))
        if self is Variant.PLANE:
            zoom, *lean = PLANE_ERROR * rng.choice((-1, 1), 3)
            error = scaling(1 + zoom)
            error[2, :2] = np.array(lean) / 1000
            table = _moved(view.table, lambda zone: project(error, zone))
            return replace(view, to_table=error @ view.to_table, table=table)
        return view


class _Altered:
    def __init__(self, frame: Frame, alter: Callable[[Image], Image], turns: bool = False) -> None:
        self._frame, self._alter, self._turns = frame, alter, turns
        self.t, self.size = frame.t, self._turned(frame.size)

    def _turned(self, size: tuple[int, int]) -> tuple[int, int]:
        return (size[1], size[0]) if self._turns else size

    @cached_property
    def picture(self) -> Image:
        return self._alter(self._frame.picture)

    def shrunk(self, size: tuple[int, int]) -> Image:
        return self._alter(self._frame.shrunk(self._turned(size)))


def _moved(table: Table, move: Callable[[Points], Points]) -> Table:
    seats = (replace(seat, area=move(seat.area), nertz=move(seat.nertz)) for seat in table.seats)
    return Table(move(table.center), tuple(seats))
