"""The ways in which people leave cards lying. Poses are listed from the bottom card up."""

import math

import numpy as np

from referee.lab.simulation.art.ink import Rng
from referee.table.geometry import Pose


def anywhere(rng: Rng, reach_mm: float) -> Pose:
    x, y = rng.uniform(-reach_mm, reach_mm, 2)
    return Pose(x, y, rng.uniform(0, 2 * math.pi))


def near(rng: Rng, at: Pose, slip_mm: float, twist: float) -> Pose:
    return at.moved(*rng.normal(0, (slip_mm, slip_mm, twist)).tolist())


def heap(rng: Rng, at: Pose, count: int, slip_mm: float, twist: float) -> list[Pose]:
    return [near(rng, at, slip_mm, twist) for _ in range(count)]


def row(
    rng: Rng, at: Pose, count: int, steps_mm: tuple[float, float], sideways: bool, mess: float
) -> list[Pose]:
    """Cards slid out along `at`'s x axis, showing their long edges if `sideways`, else their ends.

    `mess` runs from 0, ruler straight, to 1, dropped in a hurry.
    """
    poses, along = [], 0.0
    for _ in range(count):
        turn = rng.normal(0, 0.07 * mess) + (0 if sideways else math.pi / 2)
        poses.append(at.moved(along, rng.normal(0, 3.5 * mess), turn))
        along += rng.uniform(*steps_mm)
    return poses


def ribbon(
    rng: Rng,
    at: Pose,
    count: int,
    steps_mm: tuple[float, float],
    sideways: bool,
    mess: float,
    bends: float,
) -> list[Pose]:
    """A row that one sweep of the hand has spread: it bends, and each card drags the next."""
    poses, bend = [], rng.normal(0, bends)
    slip, carried = np.zeros(2), rng.uniform(0, 0.7)
    for _ in range(count):
        slip = carried * slip + rng.normal(0, (2.5 * mess, 0.045 * mess))
        poses.append(at.moved(0, slip[0], slip[1] + (0 if sideways else math.pi / 2)))
        step = rng.uniform(*steps_mm)
        at = at.moved(step, 0, bend * step)
    return poses


def fan(
    rng: Rng, at: Pose, count: int, steps_mm: tuple[float, float], radius_mm: float
) -> list[Pose]:
    """Cards swung about a point `radius_mm` below their middles, where the steps are measured."""
    poses, pivot = [], at.moved(0, radius_mm)
    for _ in range(count):
        poses.append(pivot.moved(0, -radius_mm))
        pivot = pivot.moved(0, 0, rng.uniform(*steps_mm) / radius_mm)
    return poses
