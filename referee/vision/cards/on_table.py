"""Cards in a picture whose plane is known, in millimetres on the table."""

from collections.abc import Sequence
from dataclasses import replace

from referee.table.geometry import (
    CARD_LENGTH_MM,
    Image,
    Points,
    depth_inside,
    project,
    sides,
)
from referee.table.observations import FoundCard
from referee.vision.cards.finder import LEAST_SCORE, Box, find_boxes
from referee.vision.cards.settling import settle_cards
from referee.vision.model_io import FINDER_CARD_PX
from referee.vision.scene.overhead import Grid, Overhead

SIZE_TOLERANCE = 0.22  # a whole card on the plane is within this share of its true length


def boxes_in(
    overhead: Overhead,
    picture: Image,
    region: Points,
    least_score: float = LEAST_SCORE,
) -> list[Box]:
    """Boxes in millimetres whose middles lie in `region`."""
    grid = Grid.around(region, 0.6 * CARD_LENGTH_MM, FINDER_CARD_PX / CARD_LENGTH_MM, 16)
    flat = overhead.flattened(picture, grid)
    boxes = (box.mapped(grid.to_table) for box in find_boxes(flat, least_score))
    return [box for box in boxes if depth_inside(region, box.corners.mean(0)) >= 0]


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
