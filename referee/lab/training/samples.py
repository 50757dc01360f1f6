"""Finder tiles and reader crops, cut afresh from the scenes at every step."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from referee.lab.simulation import optics
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.labels import A_BACK, NOT_A_CARD, Index, Label, Scene
from referee.table import geometry
from referee.table.geometry import Image, Matrix, Points, Pose, project, rectangle, scaling
from referee.vision import model_io
from referee.vision.model_io import CARD_IN_CROP, TOP_MOST_COVERED, Kind, Shape

FINDER_TILE_PX = 192
MOST_HIDDEN = 0.6  # with more under a hand, a card is not asked for


@dataclass(frozen=True)
class Tile:
    picture: Image
    boxes: list[tuple[Shape, float, float, float, float, float]]  # x, y, width, height, angle


@dataclass(frozen=True)
class Crop:
    picture: Image
    kind: Kind
    index: Index | None = None  # where the face can be told
    covered: float = 0.0
    hidden: float = 0.0
    corners: Points = field(default_factory=lambda: np.full((4, 2), np.nan))


def cut_tile(rng: Rng, scene: Scene) -> Tile:
    spread = 0.13 if rng.random() < 0.75 else 0.45
    card_px = np.clip(model_io.FINDER_CARD_PX * math.exp(rng.normal(0, spread)), 28, 150)
    picture = scene.picture()
    tile, matrix = turned_tile(rng, scene, picture, float(card_px), FINDER_TILE_PX)
    boxes = []
    for label in scene.labels:
        if label.showing is None or label.hidden > MOST_HIDDEN:
            continue
        quad = project(matrix, label.showing) + 0.5
        pose = geometry.pose_of(quad)
        middle = label.showing.mean(0)
        in_scene = (middle > 0).all() and (middle < picture.shape[1::-1]).all()
        if in_scene and min(pose.point) > 0 and max(pose.point) < FINDER_TILE_PX:
            shape = Shape(2 * (label.what == A_BACK) + (label.covered > TOP_MOST_COVERED))
            boxes.append((shape, pose.x, pose.y, *geometry.sides(quad), pose.angle % math.pi))
    return Tile(tile, boxes)


def turned_tile(
    rng: Rng, scene: Scene, picture: Image, card_px: float, side_px: int
) -> tuple[Image, Matrix]:
    """A square of the scene's picture with cards of this length, and the map to its pixels."""
    zoom = card_px / scene.card_px
    # Cards mostly lie square to the picture, so that must not be the model's weak angle.
    showing = [label.showing for label in scene.labels if label.showing is not None]
    turn = rng.uniform(0, 2 * math.pi)
    if showing and rng.random() < 0.3:
        lean = geometry.pose_of(pick(rng, showing)).angle
        turn = int(rng.integers(4)) * math.pi / 2 - lean + rng.normal(0, 0.05)
    size = np.array(picture.shape[1::-1])
    x, y = size / 2 + rng.uniform(-1, 1, 2) * np.maximum(size / 2 - 0.42 * side_px / zoom, 20)
    matrix = Pose(side_px / 2, side_px / 2, turn).matrix @ scaling(zoom, -x * zoom, -y * zoom)
    if zoom < 0.75 and rng.random() < 0.6:  # else as crisp as a photo shrunk many times over
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 / zoom)
    tile = cv2.warpAffine(picture, matrix[:2], (side_px, side_px), borderValue=model_io.PAD_GRAY)
    return regraded(rng, tile), matrix


def cut_crops(rng: Rng, scene: Scene) -> Iterator[Crop]:
    picture = scene.picture()
    frame = rectangle(0, 0, *picture.shape[1::-1])
    for label in scene.labels:
        inside = geometry.shared_area(label.corners, frame) / geometry.area(label.corners)
        if inside < 0.7 or label.hidden > MOST_HIDDEN or rng.random() > _share_wanted(label):
            continue
        if label.what == NOT_A_CARD:
            yield from _negative(rng, picture, scene, _as_found(rng, label.corners))
        else:
            yield from _card(rng, picture, scene, label)
    if scene.complete and rng.random() < 0.7:
        length = scene.card_px * math.exp(rng.normal(0, 0.6))
        x, y = rng.uniform(0.15, 0.85, 2) * frame[2]
        quad = Pose(x, y, rng.uniform(0, 7)).corners(length * rng.uniform(0.55, 0.9), length)
        yield from _negative(rng, picture, scene, quad)
    if scene.complete and rng.random() < 0.05:  # a photo's own edges are not a card's
        yield from _negative(rng, picture, scene, _as_found(rng, frame))


def _share_wanted(label: Label) -> float:
    if label.what == NOT_A_CARD:
        return 0.5
    if label.covered > 0.75:
        return 0
    if label.what == A_BACK:
        return 0.3 if label.covered < TOP_MOST_COVERED else 0.02
    return 1 if label.covered < TOP_MOST_COVERED else 0.6 if label.covered < 0.5 else 0.2


def _as_found(rng: Rng, quad: Points) -> Points:
    """A rectangle that is off by about as much as the finder's boxes are."""
    error = 1.0 if rng.random() < 0.8 else 2.0
    width, length = np.array(geometry.sides(quad)) * np.exp(rng.normal(0, 0.04 * error, 2))
    slip = rng.normal(0, (0.02 * length, 0.02 * length, 0.05)) * error
    return geometry.pose_of(quad).moved(*slip.tolist()).corners(width, length)


def _card(rng: Rng, picture: Image, scene: Scene, label: Label) -> Iterator[Crop]:
    if label.showing is not None and TOP_MOST_COVERED < label.covered < 0.5 and rng.random() < 0.6:
        quad = _as_found(rng, label.showing)
    elif rng.random() < 0.6:
        quad = _as_found(rng, label.corners)
    else:
        quad = label.corners + rng.normal(0, 0.015 * geometry.sides(label.corners)[1], (4, 2))
    if label.covered > TOP_MOST_COVERED and any(
        other.covered < label.covered and geometry.overlap(quad, other.corners) > 0.55
        for other in scene.labels
        if other.what != NOT_A_CARD
    ):
        return  # the crop is as much that other card's
    if rng.random() < 0.03:
        yield Crop(_crop(rng, picture, np.roll(quad, pick(rng, [1, 3]), 0))[0], Kind.SIDEWAYS)
        return
    half_turn = pick(rng, [0, 2])
    crop, to_picture = _crop(rng, picture, np.roll(quad, half_turn, 0))
    corners = project(np.linalg.inv(to_picture), np.roll(label.corners, half_turn, 0))
    offsets = (corners - CARD_IN_CROP) / model_io.CORNER_UNIT_PX
    legible = label.covered + label.hidden < 0.7
    yield Crop(
        crop,
        Kind.BACK if label.what == A_BACK else Kind.FACE,
        label.index if legible else None,
        label.covered,
        label.hidden,
        offsets if label.covered < TOP_MOST_COVERED and scene.exact else offsets * np.nan,
    )


def _negative(rng: Rng, picture: Image, scene: Scene, quad: Points) -> Iterator[Crop]:
    cards = (label for label in scene.labels if label.what != NOT_A_CARD)
    if all(geometry.overlap(quad, card.corners) < 0.33 for card in cards):
        yield Crop(_crop(rng, picture, geometry.upright(quad))[0], Kind.NOT_A_CARD)


def _crop(rng: Rng, picture: Image, quad: Points) -> tuple[Image, Points]:
    crop, to_picture = model_io.cut_crop(picture, quad)
    return regraded(rng, coarsened(rng, crop)), to_picture


def coarsened(rng: Rng, crop: Image) -> Image:
    """Now and then, as if the card were only 50 to 85 pixels tall."""
    if rng.random() > 0.45:
        return crop
    zoom = rng.uniform(0.57, 0.97)
    small = cv2.resize(crop, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.5:
        small = optics.compressed(small, int(rng.uniform(45, 90)))
    return cv2.resize(small, crop.shape[1::-1])


def regraded(rng: Rng, picture: Image) -> Image:
    """Another camera's idea of saturation, white balance and contrast."""
    saturation = rng.uniform(0.6, 1.35)
    mixing = saturation * np.eye(3) + (1 - saturation) / 3
    picture = cv2.transform(picture, mixing * np.exp(rng.normal(0.05, 0.05, (3, 1))))
    curve = np.linspace(0, 1, 256) ** math.exp(rng.normal(0, 0.22)) * 255
    return cv2.LUT(picture, curve.astype(np.uint8))
