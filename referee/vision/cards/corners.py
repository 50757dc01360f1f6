"""Cards read from one corner each: in the air, under fingers, or in a cascade."""

import math
import operator
from collections.abc import Sequence

import cv2
import numpy as np

from referee.table.faces import LEAST_CHANCE, Face, softmax
from referee.table.geometry import (
    CARD_LENGTH_MM,
    INDEX_TO_MIDDLE_MM,
    USUAL_WIDTH_MM,
    Image,
    Matrix,
    Points,
    Pose,
    homography,
    project,
    scaling,
    sides,
)
from referee.table.observations import FoundCorner
from referee.vision import model_io, networks
from referee.vision.model_io import SPOT_CELL, SPOT_PX_PER_MM
from referee.vision.scene.overhead import Grid, Overhead

CONTEXT_MM = 25  # around a region, for the spotter to see the card that an index is on
LEAST_SPOT_LOGIT = -1.5
LEAST_INDEX_CHANCE = 0.3
SAME_INDEX_MM = 8  # two cards in a cascade are about twice as far apart
SETTLED_FIX = 1.3  # in FIX_UNITS; a crop that was further off is read again
CROP_TO_MM = homography(model_io.CORNER_EDGES, model_io.CORNER_MM)
CROP_LENGTH_MM = sides(model_io.CORNER_MM)[1]
WHOLE_CROP = scaling(1)


def spot_indices(overhead: Overhead, picture: Image, region: Points) -> list[Pose]:
    """Where indices seem to be, in and close around a rectangle; the likeliest first."""
    grid = Grid.around(region, CONTEXT_MM, SPOT_PX_PER_MM, SPOT_CELL)
    flat = overhead.flattened(picture, grid)
    answer = networks.run("spotter", model_io.as_input(flat[None]))[0]
    logits = answer[model_io.SPOT]
    if logits.max() <= LEAST_SPOT_LOGIT:
        return []
    peaks = (logits > LEAST_SPOT_LOGIT) & (logits >= cv2.dilate(logits, np.ones((3, 3))) - 2)
    cells = zip(answer[:, peaks].T.tolist(), np.argwhere(peaks).tolist(), strict=True)
    spots = []
    for cell, (row, column) in sorted(cells, key=lambda pair: -pair[0][model_io.SPOT]):
        (right, down), (cos, sin) = cell[model_io.SPOT_OFFSET], cell[model_io.SPOT_TURN]
        x = grid.left + ((column + right + 0.5) * SPOT_CELL - 0.5) / SPOT_PX_PER_MM
        y = grid.top + ((row + down + 0.5) * SPOT_CELL - 0.5) / SPOT_PX_PER_MM
        spots.append(Pose(x, y, math.atan2(sin, cos)))
    return spots


def distinct(indices: Sequence[Pose], known: Sequence[Pose] = ()) -> list[int]:
    """The numbers of those that are neither an earlier one over again, nor one of the `known`."""
    if not indices:
        return []
    x, y, angle = np.reshape([(p.x, p.y, p.angle) for p in (*indices, *known)], (-1, 3)).T
    new = np.s_[: len(indices), None]
    same = (np.hypot(x[new] - x, y[new] - y) < SAME_INDEX_MM) & (np.cos(angle[new] - angle) > 0.7)
    repeated, numbers = same[:, len(indices) :].any(1), []
    for number in np.flatnonzero(~repeated).tolist():
        if not repeated[number]:
            numbers.append(number)
            repeated |= same[:, number]
    return numbers


def corner_crop(
    overhead: Overhead,
    picture: Image,
    index: Pose,
    size: float = 1.0,
    part: Matrix = WHOLE_CROP,
    part_px: tuple[int, int] = model_io.CORNER_PX,
) -> Image:
    """The corner reader's crop, or the part of it into which `part` maps."""
    to_picture = overhead.to_picture @ index.matrix @ scaling(size) @ CROP_TO_MM @ part
    extra = model_io.corner_averaging(CROP_LENGTH_MM * size * overhead.px_per_mm(index.point))
    return model_io.cut(picture, to_picture, part_px, extra)


def with_both_ends(picture: Image, quad: Points, whole: Face) -> Face:
    """A second opinion on the mark of the card at `quad`, which shows larger in a corner's crop."""
    to_picture = homography(Pose(0, 0).corners(USUAL_WIDTH_MM, CARD_LENGTH_MM), quad)
    crop_mm = model_io.CORNER_MM - INDEX_TO_MIDDLE_MM
    crops = [model_io.cut_corner(picture, project(to_picture, end * crop_mm)) for end in (1, -1)]
    marks, weight = np.log(whole.marks + LEAST_CHANCE), 1.0
    for answer in networks.run("corner", model_io.as_input(np.stack(crops))):
        chance = (1 + math.tanh(answer[model_io.IS_INDEX] / 2)) / 2
        marks += chance * np.log(softmax(answer[model_io.CORNER_MARK]) + LEAST_CHANCE)
        weight += chance
    shared = (1 + weight) / 2  # the three readings share much of their error
    return Face(softmax(marks / shared), whole.suits)


def read_corners(
    overhead: Overhead, picture: Image, t: float, spots: Sequence[Pose]
) -> list[FoundCorner]:
    first = _read(overhead, picture, t, [(spot, 1.0) for spot in spots])
    again = [(corner.index, corner.size) for corner, settled in first if not settled]
    read = [corner for corner, settled in first if settled]
    read += [corner for corner, _ in _read(overhead, picture, t, again)]
    return sorted(read, key=lambda corner: -corner.chance)


def _read(
    overhead: Overhead, picture: Image, t: float, spots: Sequence[tuple[Pose, float]]
) -> list[tuple[FoundCorner, bool]]:
    """Each with whether its crop was well aimed."""
    if not spots:
        return []
    crops = np.stack([corner_crop(overhead, picture, *spot) for spot in spots])
    answers = networks.run("corner", model_io.as_input(crops))
    chances = (1 + np.tanh(answers[:, [model_io.IS_INDEX, model_io.CORNER_COVERED]] / 2)) / 2
    read = []
    for (pose, size), answer, (chance, covered) in zip(
        spots, answers, chances.tolist(), strict=True
    ):
        if chance >= LEAST_INDEX_CHANCE:
            fix = answer[model_io.CORNER_FIX].tolist()
            x, y, turn, growth = map(operator.mul, fix, model_io.FIX_UNITS)
            size *= math.exp(growth)
            face = Face.from_logits(answer[model_io.CORNER_MARK], answer[model_io.CORNER_SUIT])
            index = pose.moved(x * size, y * size, turn)
            settled = max(map(abs, fix)) < SETTLED_FIX
            read.append((FoundCorner(t, index, size, face, chance, covered), settled))
    return read
