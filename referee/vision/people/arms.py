"""Arms in a small flattened view: what they cover, where their hands are, and whose they are."""

import math
from typing import TypeAlias

import cv2
import numpy as np

from referee.table.geometry import Image, Points, depth_inside
from referee.table.observations import FoundArm, Tint
from referee.table.zones import Table
from referee.vision import model_io, networks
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
LEAST_RUN_CELLS = 3.5
STEP_CELLS = 4
MOST_STEPS = 12
SHOULDER_BEYOND_MM = 300  # shoulders are at least this far outside the center

Arms: TypeAlias = tuple[Image, tuple[FoundArm, ...]]  # a mask of 0 and 1, and the hands


def find_arms(frame: Image, background: Image, grid: Grid, table: Table) -> Arms:
    answer = networks.run("arms", model_io.arm_input(frame[None], background[None]))[0]
    rows, columns = answer.shape[1:]
    quarters = answer[model_io.ARM_MASK].reshape(2, 2, rows, columns)
    logits = quarters.transpose(2, 0, 3, 1).reshape(2 * rows, 2 * columns)
    mask = (cv2.resize(logits, grid.size) > 0).astype(np.uint8)
    on_arm = quarters.mean((0, 1)) > -1
    flow = answer[model_io.FLOW]
    lines = (flow[0] + 1j * flow[1]) * (on_arm / np.maximum(np.hypot(*flow), 0.3))
    palms = answer[model_io.PALM]
    least = math.log(LEAST_PALM_CHANCE / (1 - LEAST_PALM_CHANCE))
    peaks = np.argwhere((palms > least) & (palms >= cv2.dilate(palms, np.ones((3, 3)))))
    origin = np.array([grid.left, grid.top]) + (ARM_CELL - 1) / 2 * ARM_MM
    hands = []
    for row, column in peaks.tolist():
        cell = answer[:, row, column].astype(float)
        tip = np.array([column, row]) + cell[model_io.TIP_OFFSET]
        heading = complex(*cell[model_io.HEADING])
        heading /= max(abs(heading), 1e-6)
        forearm = _forearm(lines, complex(column, row), -heading)
        heading = -forearm
        end, way = _trace(lines, complex(column, row) + FOREARM_CELLS * forearm, forearm)
        root = _toward_shoulder(origin + CELL_MM * np.array([end.real, end.imag]), way, table)
        x, y = (origin + tip * CELL_MM).tolist()
        holding = 1 / (1 + math.exp(-cell[model_io.HOLDING]))
        seat = table.nearest_seat(root).name
        tint = _tint(frame, complex(*tip) - KNUCKLES_CELLS * heading)
        hands.append(FoundArm((x, y), (heading.real, heading.imag), seat, holding, tint))
    return mask, tuple(hands)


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


def _trace(lines: Image, at: complex, way: complex) -> tuple[complex, complex]:
    """Follow an arm on from `at`, round its elbow, as far as it shows."""
    for _ in range(MOST_STEPS):
        ways = way * np.exp(1j * ELBOW_BENDS)
        runs = _run(lines, at, ways, LOOK_AHEAD_CELLS)
        best = (runs - 1.2 * ELBOW_BENDS**2).argmax()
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
