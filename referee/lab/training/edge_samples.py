"""The edger's tiles, cut afresh from the scenes at every step."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.labels import BACK, NOT_A_CARD, Scene
from referee.lab.training.samples import regraded
from referee.table.geometry import (
    CARD_LENGTH_MM,
    USUAL_WIDTH_MM,
    Image,
    Points,
    Pose,
    project,
    scaling,
)
from referee.vision.model_io import EDGE_CELL, EDGE_PX_PER_MM, EDGE_REACH, PAD_GRAY

TILE_PX = 320
CELLS = TILE_PX // EDGE_CELL
CARD_PX = CARD_LENGTH_MM * EDGE_PX_PER_MM
# An edge is open if this share of it shows to this depth. Less is the rim of a squared pile.
OPEN_SHARE, OPEN_DEPTH_MM = 0.6, 6.0
# An edge that is short of that, but shows this much, may be called either way.
AJAR_SHARE, AJAR_DEPTH_MM = 0.45, 3.5
MOST_HIDDEN = 0.25  # under hands and clutter


@dataclass(frozen=True)
class EdgeTile:
    picture: Image
    cells: Image  # the channels of the edger's answer, and then whether its EDGE counts


def cut_edge_tile(rng: Rng, scene: Scene) -> EdgeTile:
    picture = scene.picture()
    # Most pictures are flattened first, but the first look at a photo comes before that.
    zoom = CARD_PX / scene.card_px * math.exp(rng.normal(0, 0.04 if rng.random() < 0.7 else 0.2))
    cards = [label for label in scene.labels if label.what != NOT_A_CARD]
    size = np.array(picture.shape[1::-1])
    x, y = size / 2 + rng.uniform(-1, 1, 2) * np.maximum(size / 2 - 0.55 * TILE_PX / zoom, 12)
    turn = rng.uniform(0, 2 * math.pi)
    matrix = Pose(TILE_PX / 2, TILE_PX / 2, turn).matrix @ scaling(zoom, -x * zoom, -y * zoom)
    tile = cv2.warpAffine(picture, matrix[:2], (TILE_PX, TILE_PX), borderValue=PAD_GRAY)
    framed = cv2.warpAffine(np.ones(size[::-1], np.uint8), matrix[:2], (TILE_PX, TILE_PX))
    quads = [project(matrix, label.corners) for label in cards]
    showing: Image = np.zeros((TILE_PX, TILE_PX), np.uint8)  # the uppermost card's number
    for number, quad in enumerate(quads, 1):
        cv2.fillConvexPoly(showing, (quad * 16).round().astype(np.int32), (number,), shift=4)
    showing[framed == 0] = 0
    cells = np.zeros((12, CELLS, CELLS), np.float32)
    is_back = np.array([False, *(label.what == BACK for label in cards)])
    seams = cv2.morphologyEx(showing, cv2.MORPH_GRADIENT, np.ones((4, 4), np.uint8)) > 0
    for channel, mask in ((9, is_back[showing]), (10, seams)):
        cells[channel] = cv2.resize(
            np.float32(1) * mask, (CELLS, CELLS), None, 0, 0, cv2.INTER_AREA
        )
    cells[11] = 1
    if is_back.any():
        sides = np.array(quads)[:, (np.arange(4)[:, None] + np.arange(4)) % 4]
        share, inside = _shown(sides, OPEN_DEPTH_MM, showing, framed)
        clear = np.array([[label.hidden < MOST_HIDDEN] for label in cards])
        wanted = (share >= OPEN_SHARE) & (inside > 0.8) & clear
        ajar = _shown(sides, AJAR_DEPTH_MM, showing, framed)[0] > AJAR_SHARE
        for card, side in np.argwhere((wanted | ajar) & is_back[1:, None]):
            _mark(cells, sides[card, side], side, wanted[card, side])
    return EdgeTile(regraded(rng, tile), cells)


def _shown(sides: Points, depth_mm: float, showing: Image, framed: Image) -> tuple[Points, Points]:
    """For a line inside each edge: how much shows where it is in the tile, and how much is.

    `sides` holds each card's corners four times, beginning at each of its edges in turn.
    """
    depths = depth_mm / np.array([CARD_LENGTH_MM, USUAL_WIDTH_MM] * 2)[:, None]
    inward = (sides[:, :, 3] - sides[:, :, 0]) * depths
    points = np.linspace(sides[:, :, 0], sides[:, :, 1], 22)[1:-1] + inward
    x, y = np.moveaxis(points.round().astype(int).clip(0, TILE_PX - 1), -1, 0)
    inside = framed[y, x].astype(bool) & ((points >= 0) & (points < TILE_PX)).all(-1)
    own = showing[y, x] == np.arange(1, len(sides) + 1)[:, None]
    return (own & inside).sum(0) / inside.sum(0).clip(1), inside.mean(0)


def _mark(cells: Image, corners: Points, side: int, wanted: bool) -> None:
    """Marks the first edge as one to find, or as one that doesn't count."""
    middle, along = (corners[:2].mean(0) + 0.5) / EDGE_CELL - 0.5, corners[1] - corners[0]
    length = float(np.hypot(*along))
    cos, sin = along / length
    low, high = (np.clip(middle + reach, 0, CELLS).astype(int) for reach in (-14, 15))
    window = cells[:, low[1] : high[1], low[0] : high[0]]
    dy, dx = (middle - low)[::-1, None, None] - np.indices(window.shape[1:])
    lengthwise, across = np.abs(dx * cos + dy * sin), np.abs(dy * cos - dx * sin)
    if not wanted:
        window[11, (across < 2) & (window[0] == 0)] = 0
        return
    near = (
        (EDGE_REACH[0] + 1 - lengthwise).clip(0, 2) / 2 * (2 * (EDGE_REACH[1] - across)).clip(0, 1)
    )
    mine = near > window[0]
    facts = -sin, cos, sin**2 - cos**2, -2 * sin * cos, side % 2, math.log(length / CARD_PX)
    window[:3, mine] = near[mine], dx[mine], dy[mine]
    window[3:9, mine] = np.array(facts)[:, None]
    window[11, mine] = 1
