"""Spotter tiles and corner crops, cut afresh from the scenes at every step."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.labels import A_BACK, Index, Label, Scene
from referee.lab.training.samples import coarsened, regraded, turned_tile
from referee.table import geometry
from referee.table.geometry import CARD_LENGTH_MM, INDEX_TO_MIDDLE_MM, Image, Pose, project
from referee.vision import model_io
from referee.vision.model_io import SPOT_CELL

SPOT_TILE_PX = 128
SPOT_CELLS = SPOT_TILE_PX // SPOT_CELL
# Between these shares of an index in sight, it is neither asked for nor wrong.
SURELY_HIDDEN, SURELY_SHOWN = 0.25, 0.7
# A cell is asked for an index up to the first, and may name one up to the second.
ASKED_CELLS, ALLOWED_CELLS = 0.72, 1.1
PLAIN_CARD = Pose(0, 0).corners(geometry.USUAL_WIDTH_MM, CARD_LENGTH_MM)
NO_FIX = (math.nan,) * 4


@dataclass(frozen=True)
class SpotTile:
    picture: Image
    # For each cell: whether an index is near, whether that counts, the offset to it, and its turn.
    cells: Image


@dataclass(frozen=True)
class CornerCrop:
    picture: Image
    mark: int = -1  # a column of the model's answer, or -1 where there is no index
    suit: int = -1
    covered: float = 0.0
    fix: tuple[float, ...] = NO_FIX


@dataclass(frozen=True)
class _Corner:
    pose: Pose  # of the place for an index, in pixels
    px_per_mm: float
    shown: float  # the share of an index that is in sight there
    covered: float
    index: Index | None


def cut_spot_tiles(rng: Rng, scene: Scene, count: int) -> list[SpotTile]:
    picture = scene.picture()
    corners = [c for c in _corners(scene, picture) if c.shown > SURELY_HIDDEN]
    return [_spot_tile(rng, scene, picture, corners) for _ in range(count)]


def _spot_tile(rng: Rng, scene: Scene, picture: Image, corners: list[_Corner]) -> SpotTile:
    card_px = CARD_LENGTH_MM * model_io.SPOT_PX_PER_MM * math.exp(rng.normal(0, 0.1))
    tile, matrix = turned_tile(rng, scene, picture, card_px, SPOT_TILE_PX)
    cells = np.zeros((6, SPOT_CELLS, SPOT_CELLS), np.float32)
    cells[1] = 1
    if corners:
        spots = (project(matrix, [c.pose.point for c in corners]) + 0.5) / SPOT_CELL - 0.5
        offsets = spots[..., None, None] - np.mgrid[:SPOT_CELLS, :SPOT_CELLS][::-1]
        distances = np.linalg.norm(offsets, axis=1)
        nearest, distance = distances.argmin(0), distances.min(0)
        turns = np.array([c.pose.angle for c in corners]) + math.atan2(matrix[1, 0], matrix[0, 0])
        inside = ((spots > 0) & (spots < SPOT_CELLS - 1)).all(1)
        asked = inside & np.array([c.shown > SURELY_SHOWN for c in corners])
        cells[0] = asked[nearest] & (distance < ALLOWED_CELLS)
        cells[1] = (cells[0] * (distance < ASKED_CELLS) > 0) | (distance >= ALLOWED_CELLS)
        cells[2:4] = np.take_along_axis(offsets, nearest[None, None], 0)[0]
        cells[4:] = np.cos(turns)[nearest], np.sin(turns)[nearest]
    return SpotTile(tile, cells)


def cut_corners(rng: Rng, scene: Scene) -> Iterator[CornerCrop]:
    picture = scene.picture()
    corners = _corners(scene, picture)
    for corner in corners:
        if corner.index and corner.shown > 0.55 and rng.random() < 0.6:
            yield _index_crop(rng, picture, corner, corner.index, scene.exact)
    for _ in range(2 if scene.labels else 0):
        pose = _mistaken(rng, pick(rng, scene.labels))
        if _inside(pose, picture) and not any(_names(pose, corner) for corner in corners):
            yield CornerCrop(_crop(rng, picture, pose, scene.card_px / CARD_LENGTH_MM))


def _corners(scene: Scene, picture: Image) -> list[_Corner]:
    corners = []
    for label in scene.labels:
        for end in range(2 if label.what < A_BACK else 0):
            if label.indices_shown[end] > SURELY_HIDDEN:
                pose, px_per_mm = _index_pose(np.roll(label.corners, 2 * end, 0))
                shown = label.indices_shown[end] * _inside(pose, picture)
                covered = label.corners_covered[end]
                corners.append(_Corner(pose, px_per_mm, shown, covered, label.index))
    return corners


def _index_pose(quad: Image) -> tuple[Pose, float]:
    x, y = project(geometry.homography(PLAIN_CARD, quad), np.negative(INDEX_TO_MIDDLE_MM))
    # A tilted card is shorter one way, and it is the other way that tells how near it is.
    size = max(np.divide(geometry.sides(quad), geometry.sides(PLAIN_CARD)))
    return Pose(x, y, geometry.pose_of(quad).angle), float(size)


def _inside(pose: Pose, picture: Image) -> bool:
    return 6 < pose.x < picture.shape[1] - 6 and 6 < pose.y < picture.shape[0] - 6


def _index_crop(rng: Rng, picture: Image, corner: _Corner, index: Index, exact: bool) -> CornerCrop:
    """Off by about as much as the spotter is."""
    error = 1.0 if rng.random() < 0.85 else 1.8
    x, y, turn, size = (rng.normal(0, (1.1, 1.1, 0.09, 0.08)) * error).tolist()
    px_per_mm = corner.px_per_mm / math.exp(size)
    pose = corner.pose.moved(0, 0, -turn).moved(-x * px_per_mm, -y * px_per_mm)
    fix = tuple(np.divide((x, y, turn, size), model_io.FIX_UNITS)) if exact else NO_FIX
    return CornerCrop(_crop(rng, picture, pose, px_per_mm), *index.columns, corner.covered, fix)


def _mistaken(rng: Rng, label: Label) -> Pose:
    """What a spotter might take for an index: any corner of anything, or a spot on it."""
    quad = np.roll(label.corners, int(rng.integers(4)), 0)
    px_per_mm = min(1.3, geometry.sides(label.corners)[1] / CARD_LENGTH_MM)
    corner = Pose(quad[0, 0], quad[0, 1], geometry.pose_of(quad).angle)
    if rng.random() < 0.5:
        return corner.moved(*rng.normal((7 * px_per_mm, 12 * px_per_mm, 0), (2, 2, 0.12)))
    x, y = rng.dirichlet(np.ones(4)) @ quad
    turn = pick(rng, [rng.normal(0, 0.1), rng.uniform(0, math.tau)])
    return Pose(x, y, corner.angle + turn)


def _names(pose: Pose, corner: _Corner) -> bool:
    near = math.dist(pose.point, corner.pose.point) < 7 * corner.px_per_mm
    return near and math.cos(pose.angle - corner.pose.angle) > 0.6


def _crop(rng: Rng, picture: Image, pose: Pose, px_per_mm: float) -> Image:
    crop = model_io.cut_corner(picture, project(pose.matrix, model_io.CORNER_MM * px_per_mm))
    return regraded(rng, coarsened(rng, crop))
