"""Arms in the people model's answer: where their hands are, and where they lead."""

import itertools
import math

import cv2
import numpy as np

from referee.table.geometry import Image, Points, depth_inside
from referee.table.observations import FoundArm, Tint
from referee.table.zones import Table
from referee.vision import model_io
from referee.vision.model_io import ARM_CELL, ARM_MM
from referee.vision.scene.overhead import Grid

CELL_MM = ARM_MM * ARM_CELL
LEAST_PALM_CHANCE = 0.2
SAME_LINE = math.cos(2 * math.radians(30))
KNUCKLES_CELLS = 4.5  # from the fingertips
FOREARM_CELLS = 11
WRIST_BENDS = np.radians(np.arange(-48, 49, 6))
ELBOW_BENDS = np.radians(np.arange(-90, 91, 7.5))
LOOK_AHEAD_CELLS = 10  # further than another arm can cover
SAME_END_CELLS = 8
BEND_COST, STIFF_BEND_COST = 1.2, 12.0  # in cells of run, for each square radian
LEAST_RUN_CELLS = 3.5
STEP_CELLS = 4
MOST_STEPS = 12
CLEARLY_NEARER_MM = 30
SHOULDER_BEYOND_MM = 300  # shoulders are at least this far outside the center


def find_arms(
    answer: Image, on_arm: Image, frame: Image, grid: Grid, table: Table
) -> tuple[FoundArm, ...]:
    flow = answer[model_io.FLOW]
    lines = (flow[0] + 1j * flow[1]) * (on_arm / np.maximum(np.hypot(*flow), 0.3))
    palms = answer[model_io.PALM]
    least = math.log(LEAST_PALM_CHANCE / (1 - LEAST_PALM_CHANCE))
    peaks = np.argwhere((palms > least) & (palms >= cv2.dilate(palms, np.ones((3, 3)))))
    origin = np.array([grid.left, grid.top]) + (ARM_CELL - 1) / 2 * ARM_MM
    cells = [answer[:, row, column].astype(float) for row, column in peaks.tolist()]
    places = [complex(column, row) for row, column in peaks.tolist()]
    headings = np.exp(1j * np.angle([complex(*cell[model_io.HEADING]) for cell in cells]))
    forearms = [_forearm(lines, at, -way) for at, way in zip(places, headings, strict=True)]
    hands = []
    for cell, place, forearm, (end, way) in zip(
        cells, places, forearms, _traced_apart(lines, places, forearms), strict=True
    ):
        tip, heading = np.array([place.real, place.imag]) + cell[model_io.TIP_OFFSET], -forearm
        root = _toward_shoulder(origin + CELL_MM * np.array([end.real, end.imag]), way, table)
        x, y = (origin + tip * CELL_MM).tolist()
        holding = 1 / (1 + math.exp(-cell[model_io.HOLDING]))
        seat = _seat_of(root, table)
        tint = _tint(frame, complex(*tip) - KNUCKLES_CELLS * heading)
        way_of_hand, chance = (heading.real, heading.imag), 1 / (1 + math.exp(-cell[model_io.PALM]))
        hands.append(FoundArm((x, y), way_of_hand, seat, holding, tint, (root[0], root[1]), chance))
    return tuple(hands)


def _seat_of(root: Points, table: Table) -> str | None:
    """An arm that leads between two seats names neither."""
    depths = sorted(((depth_inside(s.area, root), s.name) for s in table.seats), reverse=True)
    unclear = not depths or (depths[1:] and depths[0][0] - depths[1][0] < CLEARLY_NEARER_MM)
    return None if unclear else depths[0][1]


def _tint(frame: Image, cell: complex) -> Tint:
    middle = (cell.real + 0.5) * ARM_CELL - 0.5, (cell.imag + 0.5) * ARM_CELL - 0.5
    pixels = cv2.getRectSubPix(frame, (5, 5), middle).reshape(-1, 3)
    blue, green, red = np.sort(pixels, 0)[len(pixels) // 2].tolist()
    return blue, green, red


def _run(lines: Image, start: complex, ways: Image, cells: int) -> Image:
    """For each direction, how many cells of a straight run lie on an arm that goes the same way.

    Cells and directions are x + iy. An arm that only crosses the run counts for a little.
    """
    places = start + ways[:, None] * np.arange(1, cells + 1)
    rows, columns = places.imag.round().astype(int), places.real.round().astype(int)
    in_view = (rows >= 0) & (rows < lines.shape[0]) & (columns >= 0) & (columns < lines.shape[1])
    met = lines[rows * in_view, columns * in_view] * in_view
    along = ((met * ways.conjugate()[:, None] ** 2).real - SAME_LINE).clip(0) / (1 - SAME_LINE)
    return np.asarray((0.7 * along + 0.3 * np.abs(met)).sum(1))


def _forearm(lines: Image, palm: complex, way: complex) -> complex:
    """Taken as one straight run, it is not led astray by another arm that crosses at the wrist."""
    ways = way * np.exp(1j * WRIST_BENDS)
    return complex(ways[(_run(lines, palm, ways, FOREARM_CELLS + 3) - 3 * WRIST_BENDS**2).argmax()])


def _traced_apart(
    lines: Image, palms: list[complex], forearms: list[complex]
) -> list[tuple[complex, complex]]:
    """Where each arm ends, and its way there. A crossing of two arms can pass for an elbow."""
    starts = [(at + FOREARM_CELLS * way, way) for at, way in zip(palms, forearms, strict=True)]
    ends = [_trace(lines, *start, BEND_COST) for start in starts]
    bends = [abs(end[1] - start[1]) for start, end in zip(starts, ends, strict=True)]
    for one, other in itertools.permutations(range(len(ends)), 2):
        (at, way), (other_at, other_way) = ends[one], ends[other]
        joined = abs(at - other_at) < SAME_END_CELLS and abs(way - other_way) < 0.5
        if joined and bends[one] > bends[other] + 0.5:
            ends[one] = _trace(lines, *starts[one], STIFF_BEND_COST)
    return ends


def _trace(lines: Image, at: complex, way: complex, bend_cost: float) -> tuple[complex, complex]:
    """Follow an arm on from `at`, round its elbow, as far as it shows."""
    for _ in range(MOST_STEPS):
        ways = way * np.exp(1j * ELBOW_BENDS)
        runs = _run(lines, at, ways, LOOK_AHEAD_CELLS)
        best = (runs - bend_cost * ELBOW_BENDS**2).argmax()
        if runs[best] < LEAST_RUN_CELLS:
            break
        way = complex(ways[best])
        at += STEP_CELLS * way
    return at, way


def _toward_shoulder(point: Points, way: complex, table: Table) -> Points:
    for _ in range(20):
        if depth_inside(table.center, point) < -SHOULDER_BEYOND_MM:
            break
        point = point + 60 * np.array([way.real, way.imag])
    return point
