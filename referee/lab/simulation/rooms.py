"""Tables of a home's size, each under a real camera's lens."""

import math

import numpy as np

from referee.game.rules import WORK_PILES
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.optics import camera_view
from referee.lab.simulation.venue import SEAT_MM, Places, Venue, around_oblong, lens_place
from referee.table.geometry import CARD_LENGTH_MM, Points, Pose, project, rectangle, scaling

EDGE_MM = SEAT_MM[1] + 10  # from the front of a seat to the table's edge
CAMERA_SIZES = ((1920, 1080), (2560, 1440), (3840, 2160))
ENOUGH_CARD_PX = 72  # with less, the manual asks for a finer camera
WORK_PILES_BY_SEATS = {2: (4, 5, 6), 5: (3, 4, 4), 6: (3, 4)}
PARTNERS_BY_SEATS = {2: 0.5, 3: 0.2}


def furnish(rng: Rng, players: int, round_table: bool, tilt: float) -> Venue:
    """The camera is aimed as a user would: every layout is in the picture, and little else."""
    places = _customs(rng, players)
    widest_mm = max(at.width_mm for at in places)
    seats, center, edge = (_round if round_table else _oblong)(rng, players, widest_mm)
    bearing = rng.normal(0, 0.2) + (math.pi / 2 if rng.random() < 0.3 else 0)
    distance_mm = rng.uniform(1200, 1750)
    view = Pose(0, 0, rng.normal(0, 0.025)).matrix @ camera_view(
        (0, 0), 1, tilt, bearing, distance_mm
    )
    areas = [project(seat.matrix, at.area) for seat, at in zip(seats, places, strict=True)]
    shown = project(view, np.vstack([center, *areas]))
    spans = np.ptp(shown, axis=0) * rng.uniform(1.0, 1.06)
    for size in CAMERA_SIZES:
        zoom = float(min(size / spans))
        if zoom * CARD_LENGTH_MM >= ENOUGH_CARD_PX:
            break
    x, y = np.array(size) / 2 - zoom * (shown.min(0) + shown.max(0)) / 2
    return Venue(
        *(seats, center, edge, scaling(zoom, x, y) @ view, size),
        lens=lens_place(tilt, bearing, distance_mm),
        places=places,
        distortion=rng.uniform(-0.07, -0.005),
    )


def _customs(rng: Rng, players: int) -> tuple[Places, ...]:
    """A table agrees on its work piles, and on playing in pairs. The rest is each seat's own."""
    work_piles = pick(rng, WORK_PILES_BY_SEATS.get(players, (WORK_PILES,)))
    partners = rng.random() < PARTNERS_BY_SEATS.get(players, 0)
    return tuple(_places(rng, work_piles, partners) for _ in range(players))


def _places(rng: Rng, work_piles: int, partners: bool) -> Places:
    before_partner, in_line = partners and rng.random() < 0.6, rng.random() < 0.2
    first = rng.uniform(190, 250) if before_partner else rng.uniform(82, 120)
    work = first + np.cumsum([0, *rng.normal(rng.uniform(72, 80), 2, work_piles - 1)])
    waste = float(work[-1]) + (rng.uniform(85, 105) if in_line else 78)
    return Places(
        nertz=(-waste / 2, 58),
        work=tuple((x - waste / 2, 62) for x in work.tolist()),
        waste=(waste / 2, 62 if in_line else 190),
        width_mm=waste + 110,
        way=-1 if rng.random() < 0.15 else 1,
        partners=partners,
    )


def _round(rng: Rng, players: int, seat_mm: float) -> tuple[tuple[Pose, ...], Points, Points]:
    radius = max(rng.uniform(240, 275), seat_mm / 2 / math.tan(math.pi / max(players, 3)))
    turns = 2 * math.pi * np.arange(players) / players + rng.normal(0, 0.02, players)
    seats = tuple(Pose(0, 0, turn).moved(0, radius) for turn in turns.tolist())
    rim = np.linspace(0, 2 * math.pi, 48, endpoint=False)
    circle = np.c_[np.cos(rim), np.sin(rim)]
    edge = circle * math.hypot(radius + EDGE_MM, seat_mm / 2 - 30)
    return seats, circle[::3] * (radius - 5), edge


def _oblong(rng: Rng, players: int, seat_mm: float) -> tuple[tuple[Pose, ...], Points, Points]:
    ends = 2 - players % 2 if players > 4 or (players > 2 and rng.random() < 0.5) else 0
    longer_side = (players - ends + 1) // 2
    half_x = max(rng.uniform(380, 480), longer_side * (seat_mm / 2 + rng.uniform(15, 40)))
    half_y = rng.uniform(175, 225) + 6 * players
    seats, center = around_oblong(players, ends, half_x, half_y)
    askew = (seat.moved(*rng.normal(0, (10, 5, 0.025)).tolist()) for seat in seats)
    left, right = (half_x + (EDGE_MM if ends > end else 90) for end in range(2))
    return tuple(askew), center, rectangle(-left, -half_y - EDGE_MM, right, half_y + EDGE_MM)
