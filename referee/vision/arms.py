"""Arms in a small flattened view: what they cover, where their hands are, and whose they are."""

import math

import cv2
import numpy as np

from referee.table.geometry import Image, Points, depth_inside
from referee.table.sightings import HandSighting
from referee.table.zones import Table
from referee.vision import model_io, networks
from referee.vision.model_io import ARM_CELL, ARM_MM
from referee.vision.view import Grid

CELL_MM = ARM_MM * ARM_CELL
LEAST_PALM_CHANCE = 0.2
SAME_ARM = math.cos(math.radians(35))  # a limb that turns more sharply is an elbow, or another arm
CROSSING_CELLS = 9  # the longest stretch that another arm can cover
FOREARM_CELLS = 11
WRIST_BENDS = np.radians(np.arange(-48, 49, 6))
LONGEST_ARM_CELLS = 45
SHOULDER_BEYOND_MM = 300  # shoulders are at least this far outside the center


def find_arms(
    frame: Image, background: Image, grid: Grid, table: Table
) -> tuple[Image, tuple[HandSighting, ...]]:
    """A mask of 0 and 1 as large as `frame`, and the hands."""
    answer = networks.run("arms", model_io.arm_input(frame[None], background[None]))[0]
    rows, columns = answer.shape[1:]
    quarters = answer[model_io.ARM_MASK].reshape(2, 2, rows, columns)
    logits = quarters.transpose(2, 0, 3, 1).reshape(2 * rows, 2 * columns)
    mask = (cv2.resize(logits, grid.size) > 0).astype(np.uint8)
    on_arm = quarters.mean((0, 1)) > -1
    flow = answer[model_io.FLOW]
    back = (flow[0] + 1j * flow[1]) * (on_arm / -np.maximum(np.hypot(*flow), 0.3))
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
        forearm = _forearm(back, complex(column, row), -heading)
        heading = -forearm
        end, way = _trace(back, complex(column, row) + FOREARM_CELLS * forearm, forearm)
        root = _toward_shoulder(origin + CELL_MM * np.array([end.real, end.imag]), way, table)
        x, y = (origin + tip * CELL_MM).tolist()
        holding = 1 / (1 + math.exp(-cell[model_io.HOLDING]))
        seat = table.nearest_seat(root).name
        hands.append(HandSighting((x, y), (heading.real, heading.imag), seat, holding))
    return mask, tuple(hands)


def _forearm(back: Image, palm: complex, way: complex) -> complex:
    """The straight line from a palm that runs longest along an arm lying the same way.

    Taken whole, it is not led astray by another arm that crosses at the wrist.
    """
    ways = way * np.exp(1j * WRIST_BENDS)
    places = palm + ways[:, None] * np.arange(1, FOREARM_CELLS + 4)
    rows, columns = places.imag.round().astype(int), places.real.round().astype(int)
    in_view = (rows >= 0) & (rows < back.shape[0]) & (columns >= 0) & (columns < back.shape[1])
    flows = back[rows * in_view, columns * in_view] * in_view
    along = ((flows * ways.conjugate()[:, None]).real - SAME_ARM).clip(0) / (1 - SAME_ARM)
    scores = (along + 0.5 * np.abs(flows)).sum(1) - 4 * WRIST_BENDS**2
    return complex(ways[scores.argmax()])


def _trace(back: Image, at: complex, way: complex) -> tuple[complex, complex]:
    """Follow an arm on from `at` as far as it shows. Cells and directions are x + iy."""
    rows, columns = back.shape

    def flow(place: complex) -> complex:
        row, column = round(place.imag), round(place.real)
        return complex(back.item(row, column)) if 0 <= row < rows and 0 <= column < columns else 0j

    def agrees(place: complex) -> bool:
        return (flow(place) * way.conjugate()).real > SAME_ARM

    for _ in range(LONGEST_ARM_CELLS):
        ahead = at + way
        if lanes := [side for side in (-1.5, 0, 1.5) if agrees(ahead + 1j * way * side)]:
            at = ahead + 0.5j * way * sum(lanes) / len(lanes)
            way += 0.5 * sum(flow(ahead + 1j * way * side) for side in lanes) / len(lanes)
        elif gap := next((n for n in range(2, CROSSING_CELLS) if agrees(at + n * way)), 0):
            at += gap * way
        elif abs(flow(ahead)) > 0.5 and (flow(ahead) * way.conjugate()).real > -0.1:
            at, way = ahead, flow(ahead)
        else:
            break
        way /= abs(way)
    return at, way


def _toward_shoulder(point: Points, way: complex, table: Table) -> Points:
    for _ in range(20):
        if depth_inside(table.center, point) < -SHOULDER_BEYOND_MM:
            break
        point = point + 60 * np.array([way.real, way.imag])
    return point
