"""The furniture of a simulated game: the table, where each seat's cards lie, and the camera."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from referee.game.rules import WORK_PILES
from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.optics import camera_view
from referee.table.geometry import (
    CARD_LENGTH_MM,
    Matrix,
    Point,
    Points,
    Pose,
    homography,
    project,
    rectangle,
    scaling,
)
from referee.table.table_file import SeatEntry, TableFile
from referee.table.zones import Seat, Table

PLAYERS = ("Fox", "Owl", "Hare", "Lynx", "Wren", "Seal", "Elk", "Moth")

# A seat's own frame has its origin at the middle of its edge toward the center, x to the
# player's right and y toward the player.
SEAT_MM = (520, 310)
SHOULDER = (185, 430)


@dataclass(frozen=True)
class Places:
    """Where one seat's piles lie, in its own frame, with the Nertz pile on the left."""

    nertz: Point = (-198, 58)
    work: tuple[Point, ...] = tuple((-92 + 76 * index, 62) for index in range(WORK_PILES))
    waste: Point = (214, 190)
    width_mm: float = SEAT_MM[0]
    way: int = 1  # -1 if it all runs the other way
    partners: bool = False

    @property
    def area(self) -> Points:
        return rectangle(-self.width_mm / 2, 0, self.width_mm / 2, SEAT_MM[1])

    @property
    def nertz_zone(self) -> Points:
        return rectangle(self.nertz[0] - 60, 2, self.nertz[0] + 58, 308) * (self.way, 1)


@dataclass(frozen=True, eq=False)
class Venue:
    seats: tuple[Pose, ...]
    center: Points
    edge: Points
    view: Matrix
    size: tuple[int, int]
    lens: Points  # the camera's x, y and height
    places: tuple[Places, ...]  # by seat
    distortion: float = 0.0  # how far the lens moves the picture's corners out, as a share

    @classmethod
    def random(
        cls, rng: Rng, players: int, round_table: bool, tilt: float, card_px: float
    ) -> "Venue":
        """`tilt` is in radians: near 0 for a camera overhead, 0.4 for a stand beside the table."""
        seats, center, edge = _round(players) if round_table else _long(players)
        distance, bearing = rng.uniform(1600, 2200), rng.normal(0, 0.15)
        view = camera_view((0, 0), card_px / CARD_LENGTH_MM, tilt, bearing, distance)
        outline = project(view, edge)
        low, high = outline.min(0) - 12, outline.max(0) + 12
        width, height = (int(side) // 2 * 2 for side in high - low)
        lens = lens_place(tilt, bearing, distance)
        view = scaling(1, *-low) @ view
        return cls(seats, center, edge, view, (width, height), lens, (Places(),) * players)

    @property
    def players(self) -> tuple[str, ...]:
        return PLAYERS[: len(self.seats)]

    @property
    def table(self) -> Table:
        seats = (
            Seat(
                name,
                project(pose.matrix, at.area),
                project(pose.matrix, at.nertz_zone),
                at.partners,
            )
            for name, pose, at in zip(self.players, self.seats, self.places, strict=True)
        )
        return Table(self.center, tuple(seats))

    def table_file(self) -> TableFile:
        """As a user would draw it: in pixels, and with no plane."""

        def pixels(polygon: Points) -> list[tuple[float, float]]:
            return [(round(x), round(y)) for x, y in self.pixels(polygon).clip(0, self.size)]

        seats = [
            SeatEntry(
                name=s.name,
                back=f"{s.name.lower()}.png",
                area=pixels(s.area),
                nertz=pixels(s.nertz),
                partners=s.partners,
            )
            for s in self.table.seats
        ]
        return TableFile(format=1, image_size=self.size, center=pixels(self.center), seats=seats)

    def pixels(self, points: ArrayLike) -> Points:
        """Where points on the table show in the picture."""
        straight = project(self.view, points)
        if not self.distortion:
            return straight
        middle = np.array(self.size) / 2
        return np.asarray(middle + (straight - middle) * self._swelling(straight - middle))

    def straightened(self, pixels: Points) -> Points:
        """Where these pixels would be through a perfect lens."""
        middle = np.array(self.size) / 2
        offsets = pixels - middle
        for _ in range(12):  # each round leaves under a third of the error
            offsets = (pixels - middle) / self._swelling(offsets)
        return np.asarray(middle + offsets)

    def _swelling(self, offsets: Points) -> Points:
        reach = (offsets**2).sum(-1, keepdims=True) / (math.hypot(*self.size) / 2) ** 2
        # Far outside the picture, the lens's formula would fold things back into it.
        return np.asarray(1 + self.distortion * np.minimum(reach, 2))

    def view_near(self, pose: Pose) -> Matrix:
        """The view as the lens bends it, for something the size of a card."""
        if not self.distortion:
            return self.view
        corners = pose.corners(CARD_LENGTH_MM, CARD_LENGTH_MM)
        return homography(corners, self.pixels(corners))

    def as_seen(self, point: Points, height_mm: float) -> Points:
        """Where on the table something above it appears to be."""
        return np.asarray(point + (point - self.lens[:2]) * height_mm / (self.lens[2] - height_mm))


def lens_place(tilt: float, bearing: float, distance_mm: float) -> Points:
    foot = Pose(0, 0, -bearing).moved(0, distance_mm * math.sin(tilt))
    return np.array([*foot.point, distance_mm * math.cos(tilt)])


def around_oblong(
    players: int, ends: int, half_x: float, half_y: float
) -> tuple[list[Pose], Points]:
    """The seats, of which `ends` are at the table's ends, and the center between them."""
    seats = [
        Pose(0, 0, math.pi * side).moved((2 * (place + 0.5) / count - 1) * half_x, half_y)
        for side, count in enumerate([(players - ends + 1) // 2, (players - ends) // 2])
        for place in range(count)
    ]
    seats += [Pose(0, 0, math.pi * (end + 0.5)).moved(0, half_x) for end in range(ends)]
    return seats, rectangle(5 - half_x, 5 - half_y, half_x - 5, half_y - 5)


def _round(players: int) -> tuple[tuple[Pose, ...], Points, Points]:
    radius = max(300 + 18 * players, SEAT_MM[0] / 2 / math.tan(math.pi / max(players, 3)))
    seats = [Pose(0, 0, 2 * math.pi * i / players + 0.3).moved(0, radius) for i in range(players)]
    turn = np.linspace(0, 2 * math.pi, 16, endpoint=False)
    circle = np.c_[np.cos(turn), np.sin(turn)]
    return tuple(seats), circle * (radius - 5), circle * (math.hypot(radius + SEAT_MM[1], 260) + 15)


def _long(players: int) -> tuple[tuple[Pose, ...], Points, Points]:
    ends = 0 if players <= 4 else 2 - players % 2
    half_x = max(400.0, (players - ends + 1) // 2 * 290.0)
    seats, center = around_oblong(players, ends, half_x, 200.0 + 18 * players)
    far = SEAT_MM[1] + 20
    x, y, width, height = cv2.boundingRect(
        np.array([*(seat.moved(0, far).point for seat in seats), *center * 1.08], np.int32)
    )
    return tuple(seats), center, rectangle(x, y, x + width, y + height)
