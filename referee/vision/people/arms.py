"""Arms in the people model's answer: where their hands are, and where they lead."""

import math

import cv2
import numpy as np

from referee.table.geometry import Image, Point, depth_inside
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
    palms = answer[model_io.PALM]
    least = math.log(LEAST_PALM_CHANCE / (1 - LEAST_PALM_CHANCE))
    rows, columns = np.nonzero((palms > least) & (palms >= cv2.dilate(palms, np.ones((3, 3)))))
    if not len(rows):
        return ()
    flow = answer[model_io.FLOW]
    lines = np.zeros(np.add(palms.shape, 2), np.complex64)  # a bare rim stands for all beyond
    lines[1:-1, 1:-1] = (flow[0] + 1j * flow[1]) * (on_arm / np.maximum(cv2.magnitude(*flow), 0.3))
    origin = complex(grid.left, grid.top) + (ARM_CELL - 1) / 2 * ARM_MM * (1 + 1j)
    cells, places = answer[:, rows, columns], columns + 1j * rows
    right, down = cells[model_io.HEADING]
    forearms = _forearms(lines, places, -np.exp(1j * np.arctan2(down, right)))
    ends, ways = _traced_apart(lines, places, forearms)
    hands = []
    for cell, place, forearm, end, way in zip(
        *(values.tolist() for values in (cells.T, places, forearms, ends, ways)), strict=True
    ):
        tip, heading = place + complex(*cell[model_io.TIP_OFFSET]), -forearm
        root = _toward_shoulder(origin + CELL_MM * end, way, table)
        holding, chance = (1 / (1 + math.exp(-cell[c])) for c in (model_io.HOLDING, model_io.PALM))
        tint, seat = _tint(frame, tip - KNUCKLES_CELLS * heading), _seat_of(root, table)
        at = _point(origin + tip * CELL_MM)
        hands.append(FoundArm(at, _point(heading), seat, holding, tint, root, chance))
    return tuple(hands)


def _point(point: complex) -> Point:
    return point.real, point.imag


def _seat_of(root: Point, table: Table) -> str | None:
    """An arm that leads between two seats names neither."""
    depths = sorted(((depth_inside(s.area, root), s.name) for s in table.seats), reverse=True)
    unclear = not depths or (depths[1:] and depths[0][0] - depths[1][0] < CLEARLY_NEARER_MM)
    return None if unclear else depths[0][1]


def _tint(frame: Image, cell: complex) -> Tint:
    middle = (cell.real + 0.5) * ARM_CELL - 0.5, (cell.imag + 0.5) * ARM_CELL - 0.5
    pixels = cv2.getRectSubPix(frame, (5, 5), middle).reshape(-1, 3)
    blue, green, red = np.sort(pixels, 0)[len(pixels) // 2].tolist()
    return blue, green, red


def _runs(lines: Image, starts: Image, ways: Image, cells: int) -> Image:
    """By start and direction: how many cells of a straight run lie on an arm that goes that way.

    Cells and directions are x + iy. An arm that only crosses the run counts for a little.
    """
    places = (starts + (1.5 + 1.5j))[:, None, None] + ways[..., None] * np.arange(1, cells + 1)
    rows, columns = places.imag.astype(int), places.real.astype(int)
    met = lines.take(np.ravel_multi_index((rows, columns), lines.shape, mode="clip"))
    along = np.maximum((met * ways.conjugate()[..., None] ** 2).real - SAME_LINE, 0)
    return np.asarray((0.7 / (1 - SAME_LINE) * along + 0.3 * np.abs(met)).sum(2))


def _forearms(lines: Image, palms: Image, ways: Image) -> Image:
    """Taken as one straight run, it is not led astray by another arm that crosses at the wrist."""
    turns = np.exp(1j * WRIST_BENDS)
    runs = _runs(lines, palms, np.outer(ways, turns), FOREARM_CELLS + 3)
    return np.asarray(ways * turns[(runs - 3 * WRIST_BENDS**2).argmax(1)])


def _traced_apart(lines: Image, palms: Image, forearms: Image) -> tuple[Image, Image]:
    """Where each arm ends, and its way there. A crossing of two arms can pass for an elbow."""
    starts = palms + FOREARM_CELLS * forearms
    ends, ways = _traced(lines, starts, forearms, BEND_COST)
    bends = np.abs(ways - forearms)
    joined = (abs(ends - ends[:, None]) < SAME_END_CELLS) & (abs(ways - ways[:, None]) < 0.5)
    if (astray := (joined & (bends[:, None] > bends + 0.5)).any(1)).any():
        again = _traced(lines, starts[astray], forearms[astray], STIFF_BEND_COST)
        ends[astray], ways[astray] = again
    return ends, ways


def _traced(lines: Image, starts: Image, ways: Image, bend_cost: float) -> tuple[Image, Image]:
    """Follow each arm on from its start, round its elbow, as far as it shows."""
    ends, ways, going = starts.copy(), ways.copy(), np.arange(len(starts))
    turns, costs = np.exp(1j * ELBOW_BENDS), bend_cost * ELBOW_BENDS**2
    for _ in range(MOST_STEPS):
        runs = _runs(lines, ends[going], np.outer(ways[going], turns), LOOK_AHEAD_CELLS)
        best = (runs - costs).argmax(1)
        shows = runs[np.arange(len(best)), best] >= LEAST_RUN_CELLS
        if not len(going := going[shows]):
            break
        ways[going] *= turns[best[shows]]
        ends[going] += STEP_CELLS * ways[going]
    return ends, ways


def _toward_shoulder(point: complex, way: complex, table: Table) -> Point:
    for _ in range(20):
        if depth_inside(table.center, _point(point)) < -SHOULDER_BEYOND_MM:
            break
        point += 60 * way
    return _point(point)
