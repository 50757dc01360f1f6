"""Boxes around cards, and around the strips of cards that show from under others."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.table.geometry import Image, Matrix, Points, Pose, project, upright
from referee.vision import networks
from referee.vision.model_io import FINDER_STRIDE, PAD_GRAY, Shape, as_input

LEAST_SCORE = 0.2
SAME_BOX_OVERLAP = 0.45  # neighbouring strips overlap less than this, even in a fan
MOST_CELLS = 4000
BAND_PIXELS = 560_000  # the network takes about 90 bytes of memory for each
CONTEXT_PX = 4 * FINDER_STRIDE


@dataclass(frozen=True, eq=False)
class Box:
    corners: Points  # clockwise from a short edge
    shape: Shape
    score: float

    @property
    def face_down(self) -> bool:
        return self.shape in (Shape.BACK, Shape.BACK_STRIP)

    @property
    def whole(self) -> bool:
        return self.shape in (Shape.FACE, Shape.BACK)

    def mapped(self, matrix: Matrix) -> "Box":
        return replace(self, corners=project(matrix, self.corners))


def find_boxes(picture: Image, least_score: float = LEAST_SCORE) -> list[Box]:
    """Cards in `picture` should be about FINDER_CARD_PX long. The best boxes come first."""
    down, right = (-side % FINDER_STRIDE for side in picture.shape[:2])
    padded = cv2.copyMakeBorder(picture, 0, down, 0, right, cv2.BORDER_CONSTANT, value=PAD_GRAY)
    cells = _cells(padded)
    # A card on the line between two classes splits its score between them.
    scores = cells[:, 4:8].sum(1).clip(0, 1)
    order = np.argsort(-scores, kind="stable")[: min(MOST_CELLS, (scores > least_score).sum())]
    cells, scores = cells[order], scores[order]
    rects = [((x, y), (w, h), np.degrees(a)) for x, y, w, h, *_, a in cells.tolist()]
    free = np.ones(len(cells), bool)
    boxes = []
    for best, cell in enumerate(cells):
        if not free[best]:
            continue
        near = np.flatnonzero(free & (np.hypot(*(cells[:, :2] - cell[:2]).T) < cell[2:4].max() / 2))
        same = [i for i in near if i == best or _overlap(rects[best], rects[i]) > SAME_BOX_OVERLAP]
        free[same] = False
        shape = Shape(int(cells[same, 4:8].sum(0).argmax()))
        boxes.append(Box(_mean_corners(cells[same], scores[same]), shape, float(scores[best])))
    return boxes


def _cells(picture: Image) -> Image:
    """The network's answer for each of its cells, from a band of the picture at a time."""
    height, width = picture.shape[:2]
    bands = math.ceil(height * width / BAND_PIXELS)
    step = math.ceil(height / bands / FINDER_STRIDE) * FINDER_STRIDE
    found = []
    for top in range(0, height, step):
        start, stop = max(0, top - CONTEXT_PX), top + step
        cells = networks.run("finder", as_input(picture[None, start : stop + CONTEXT_PX]))[0].T
        cells[:, 1] += start
        own = ((cells[:, 1] >= top) | (top == 0)) & ((cells[:, 1] < stop) | (stop >= height))
        found.append(cells[own])
    return np.vstack(found)


def _overlap(one: cv2.typing.RotatedRect, other: cv2.typing.RotatedRect) -> float:
    _, points = cv2.rotatedRectangleIntersection(one, other)
    shared = 0.0 if points is None else cv2.contourArea(cv2.convexHull(points))
    return shared / max(one[1][0] * one[1][1] + other[1][0] * other[1][1] - shared, 1e-6)


def _mean_corners(cells: Image, scores: Image) -> Points:
    """The weighted mean of boxes that may each name another side as their width."""
    rows, first = [], float(cells[0, 8])
    for x, y, width, height, *_, angle in cells.tolist():
        turns = round((angle - first) / (np.pi / 2))
        size = (height, width) if turns % 2 else (width, height)
        rows.append((x - 0.5, y - 0.5, *size, angle - turns * np.pi / 2))
    weights = scores**3
    x, y, width, height, angle = (weights @ np.array(rows) / weights.sum()).tolist()
    return upright(Pose(x, y, angle).corners(width, height))
