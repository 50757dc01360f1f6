"""The ribbon reader's samples, cut afresh from the scenes at every step."""

import math
from dataclasses import dataclass

import numpy as np

from referee.capture.photos import picture_of
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.training.row_scenes import NO_DECK, SPOILT_CELL, RowScene, relit
from referee.table.geometry import Image, Points
from referee.vision import model_io
from referee.vision.backs.ribbons import Course, Ribbon, onward
from referee.vision.model_io import RIBBON_CELL, RIBBON_PX_A_WIDTH, ROW_PX, SHAPE_PX, Beneath, Shown

LENGTH_PX = 352
RIBBONS_A_SCENE = 2
DECOY_SHARE, CROSSWISE_SHARE, SINGLE_CROSSWISE_SHARE = 0.1, 0.06, 0.3
IGNORED = -100  # to torch, a class that doesn't count
NEAR_EDGE_CELLS = 4  # from an edge, within which cells learn where it lies


@dataclass(frozen=True)
class RibbonSample:
    picture: Image
    cells: Image  # the reader's answer, with NaN where it doesn't count
    classes: Image  # each cell's Shown and Beneath


def cut_ribbons(rng: Rng, scene: RowScene) -> list[RibbonSample]:
    picture, spoilt = scene.picture(), picture_of(scene.spoilt)
    room = np.array(picture.shape[1::-1]) / 2
    margin = rng.uniform(0, 0.3) + 0.2 * (rng.random() < 0.8)
    in_view = [(abs(c.middles - room) < room * (1 - margin)).all(1) for c in scene.courses]
    backs = {card.row for card in scene.cards if card.deck != NO_DECK}
    # Short rows and single cards are fewer for their length, and no easier.
    weights = np.sqrt([seen.sum() * (1 if n in backs else 0.3) for n, seen in enumerate(in_view)])
    samples = []
    for _ in range(RIBBONS_A_SCENE):
        crosswise = None
        if weights.any() and not (scene.decoys and rng.random() < DECOY_SHARE):
            row = int(rng.choice(len(weights), p=weights / weights.sum()))
            course = scene.courses[row]
            along = pick(rng, course.along[in_view[row]].tolist())
            if _is_single(scene, row) and course.along[-1] < 1.7:
                if rng.random() < SINGLE_CROSSWISE_SHARE:
                    course, along, crosswise = _crosswise(course), 0.4, row
            elif course.along[-1] < 1.2 and rng.random() < CROSSWISE_SHARE:
                course, along, crosswise = _crosswise(course), 0.5, row
        else:
            course, along = pick(rng, scene.decoys), rng.random()
        ribbon = Ribbon.cut(picture, _strayed(rng, course, along))
        cells, classes = labels_along(scene, ribbon.columns, spoilt, crosswise)
        samples.append(RibbonSample(relit(rng, ribbon.picture), cells, classes))
    return samples


def _is_single(scene: RowScene, row: int) -> bool:
    return sum(card.counted and card.row == row for card in scene.cards) == 1


def _crosswise(course: Course) -> Course:
    """The tracer may take a short row the wrong way. Several cards are then a pile."""
    middle, rung = course.middles.mean(0), course.rungs.mean(0)
    half = (course.middles[-1] - course.middles[0]) / 2
    return Course(np.array([middle + rung, middle - rung]), np.array([half, half]))


def _strayed(rng: Rng, course: Course, along: float) -> Course:
    """The columns of a ribbon, about as far off the row as the tracer's course may be."""
    most = pick(rng, [0.5, 1, 1, 2])

    def wander(spread: float) -> Points:
        knots = most * spread * (rng.normal(0, 0.7) + rng.normal(0, 0.7, 5))
        return np.interp(np.linspace(0, 4, LENGTH_PX), range(5), knots)

    half = LENGTH_PX / RIBBON_PX_A_WIDTH / 2 * math.exp(rng.normal(0, 0.06))
    # Little is learned from the bare table beyond a row's ends.
    spare = max(0.0, course.along[-1] / 2 + 0.7 - half)
    along = np.clip(along, course.along[-1] / 2 - spare - 0.2, course.along[-1] / 2 + spare + 0.2)
    columns = course.at(along + np.linspace(-half, half, LENGTH_PX) + rng.uniform(-0.1, 0.1))
    rungs = columns.rungs * np.exp(wander(0.04))[:, None]
    rungs += onward(rungs) * wander(0.03)[:, None]
    columns = Course(columns.middles + rungs * wander(0.05)[:, None], rungs)
    return columns.reversed() if rng.random() < 0.5 else columns


def labels_along(
    scene: RowScene, columns: Course, spoilt: Image, crosswise: int | None = None
) -> tuple[Image, Image]:
    count = len(columns.middles) // RIBBON_CELL
    cards = [card for card in scene.cards if card.counted]
    quads = np.reshape([card.corners for card in cards], (-1, 4, 2))
    top = _uppermost(quads, columns.middles)
    hidden, glare = _spoilt_shares(columns, spoilt)
    cells = np.full((count, model_io.RIBBON_OUTPUTS), np.nan, np.float32)
    cells[:, model_io.EDGE], cells[:, model_io.GLARE] = 0, glare > 0.3
    nearest = np.full(count, float(NEAR_EDGE_CELLS))
    for x in np.flatnonzero(np.diff(top)):
        offsets = (x + 1) / RIBBON_CELL - 0.5 - np.arange(count)
        mine = np.abs(offsets) < nearest
        nearest[mine] = np.abs(offsets[mine])
        cells[mine, model_io.EDGE] = (2 - nearest[mine]).clip(0, 1)
        cells[mine, model_io.EDGE_OFFSET] = offsets[mine]
        cells[mine, model_io.EDGE_OPENS] = top[x + 1] > top[x]
        cells[mine, model_io.EDGE_SHAPE] = _shape(quads[max(top[x : x + 2])], columns, int(x))
    cells[hidden > 0.9, : model_io.EDGE_SHAPE.stop] = np.nan
    cells[hidden > 0.9, model_io.EDGE] = 0
    top = top[::RIBBON_CELL]
    piled = None if crosswise is None or _is_single(scene, crosswise) else crosswise
    beneath = [Beneath.PILE if card.row == piled else card.beneath for card in cards]
    shown = [Shown.FACE if card.deck == NO_DECK else Shown.BACK for card in cards]
    classes = np.c_[np.array([*shown, Shown.TABLE])[top], np.array([*beneath, IGNORED])[top]]
    sideways = (np.nan if c.row == piled else c.sideways != (c.row == crosswise) for c in cards)
    cells[:, model_io.SIDEWAYS] = np.array([*sideways, np.nan])[top]
    classes[hidden > 0.35] = IGNORED
    classes[hidden > 0.6, 0] = Shown.COVER
    return cells, classes


def _uppermost(quads: Points, points: Points) -> Points:
    """The number of the card that shows at each point, or -1."""
    x, y = np.moveaxis(np.roll(quads, -1, 1) - quads, 2, 0)
    lines = np.stack([-y, x, y * quads[..., 0] - x * quads[..., 1]], 2)
    inside = (lines @ np.c_[points, np.ones(len(points))].T > 0).all(1)
    return np.asarray((inside * np.arange(1, len(quads) + 1)[:, None]).max(0, initial=0) - 1)


def _spoilt_shares(columns: Course, spoilt: Image) -> tuple[Points, Points]:
    """Of the row's width at each cell: what is covered or out of the picture, and under glare."""
    across = np.linspace(-0.9, 0.9, 10)[:, None, None]
    points = (columns.middles + across * columns.rungs)[:, ::RIBBON_CELL] // SPOILT_CELL
    inside = points.clip(0, np.subtract(spoilt.shape[1::-1], 1))
    x, y = np.moveaxis(inside.astype(int), 2, 0)
    hidden = (spoilt[y, x, 0] > 127) | (inside != points).any(2)
    return hidden.mean(0), (spoilt[y, x, 1] > 127).mean(0)


def _shape(quad: Points, columns: Course, x: int) -> Points:
    """Of the card's edge that crosses this column. One that runs along the ribbon has none."""
    axes = np.c_[columns.middles[x + 1] - columns.middles[x], columns.rungs[x] / (ROW_PX / 2)]
    corners = np.linalg.solve(axes, (quad - columns.middles[x]).T).T
    edges = np.stack([corners, np.roll(corners, -1, 0)], 1)
    ends = edges[np.linalg.norm(edges.mean(1), axis=1).argmin()]
    (left, upper), (right, lower) = ends[ends[:, 1].argsort()]
    shape = np.array([(right - left) / 2, upper + ROW_PX / 2, lower - ROW_PX / 2]) / SHAPE_PX
    return np.asarray(shape if np.abs(shape).max() < 3 else shape * np.nan)
