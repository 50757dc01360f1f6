"""Cards in a picture whose plane is known, in millimetres on the table."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from referee.table.geometry import (
    CARD_LENGTH_MM,
    Image,
    Points,
    depth_inside,
    overlap,
    project,
    sides,
)
from referee.table.observations import FoundCard
from referee.vision.cards.finder import LEAST_SCORE, Box, find_boxes
from referee.vision.cards.settling import settle_cards
from referee.vision.model_io import FINDER_CARD_PX
from referee.vision.scene.overhead import Grid, Overhead

SIZE_TOLERANCE = 0.22  # a whole card on the plane is within this share of its true length
SECOND_LOOK_ZOOM = 1.2


def boxes_in(
    overhead: Overhead,
    picture: Image,
    region: Points,
    zoom: float = 1.0,
    turned: bool = False,
    least_score: float = LEAST_SCORE,
) -> list[Box]:
    """Boxes in millimetres whose middles lie in `region`."""
    grid = Grid.around(region, 0.6 * CARD_LENGTH_MM, zoom * FINDER_CARD_PX / CARD_LENGTH_MM, 16)
    flat, to_table = overhead.flattened(picture, grid), grid.to_table
    if turned:
        flat = cv2.rotate(flat, cv2.ROTATE_90_CLOCKWISE)
        to_table = to_table @ np.array([[0, 1, 0], [-1, 0, grid.size[1] - 1], [0, 0, 1]])
    boxes = (box.mapped(to_table) for box in find_boxes(flat, least_score))
    return [box for box in boxes if depth_inside(region, box.corners.mean(0)) >= 0]


def agreed_boxes(overhead: Overhead, picture: Image, region: Points) -> list[Box]:
    """From two looks, the second turned and closer, so that their mistakes differ."""
    return _agreed(
        boxes_in(overhead, picture, region),
        boxes_in(overhead, picture, region, SECOND_LOOK_ZOOM, turned=True),
    )


def cards_of(overhead: Overhead, picture: Image, boxes: Sequence[Box]) -> list[FoundCard]:
    if not boxes:
        return []
    card_px = CARD_LENGTH_MM * overhead.px_per_mm(boxes[0].corners.mean(0))
    found = settle_cards(picture, [box.mapped(overhead.to_picture) for box in boxes], card_px)
    cards = (replace(card, corners=project(overhead.to_table, card.corners)) for card in found)
    return [
        card
        for card in cards
        if not card.top or abs(sides(card.corners)[1] / CARD_LENGTH_MM - 1) < SIZE_TOLERANCE
    ]


def _agreed(first: list[Box], second: list[Box]) -> list[Box]:
    """Two looks as one list, in which a box that only one look found keeps half its score."""
    boxes, unpaired = [], list(second)
    for box in first:
        middle = box.corners.mean(0)
        near = [other for other in unpaired if np.hypot(*(other.corners.mean(0) - middle)) < 20]
        twin = max(near, key=lambda other: overlap(box.corners, other.corners), default=None)
        if twin and overlap(box.corners, twin.corners) > 0.5:
            unpaired.remove(twin)
            boxes.append(
                replace(max(box, twin, key=lambda b: b.score), score=(box.score + twin.score) / 2)
            )
        else:
            boxes.append(replace(box, score=box.score / 2))
    return boxes + [replace(box, score=box.score / 2) for box in unpaired]
