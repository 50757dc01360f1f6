"""Pictures flattened onto the table's plane, and the cards found in them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.table.geometry import (
    CARD_LENGTH_MM,
    Image,
    Matrix,
    Points,
    area,
    depth_inside,
    overlap,
    project,
    rectangle,
    scaling,
    sides,
)
from referee.table.sightings import CardSighting
from referee.vision.cards import settle_cards
from referee.vision.finder import LEAST_SCORE, Box, find_boxes
from referee.vision.model_io import FINDER_CARD_PX, PAD_GRAY

SIZE_TOLERANCE = 0.22  # a whole card on the plane is within this share of its true length
SECOND_LOOK_ZOOM = 1.2


@dataclass(frozen=True)
class Grid:
    """A raster laid over part of the table."""

    left: float
    top: float
    size: tuple[int, int]
    px_per_mm: float

    @classmethod
    def around(
        cls, points: Points, margin_mm: float, px_per_mm: float, multiple: int = 1
    ) -> "Grid":
        low, high = points.min(0) - margin_mm, points.max(0) + margin_mm
        width, height = (math.ceil(mm * px_per_mm / multiple) * multiple for mm in high - low)
        return cls(low[0], low[1], (width, height), px_per_mm)

    @property
    def to_table(self) -> Matrix:
        return scaling(1 / self.px_per_mm, self.left, self.top)

    @property
    def from_table(self) -> Matrix:
        return scaling(self.px_per_mm, -self.left * self.px_per_mm, -self.top * self.px_per_mm)

    def mask(self, *polygons: Points) -> Image:
        mask = np.zeros(self.size[::-1], np.uint8)
        for polygon in polygons:
            cv2.fillPoly(mask, [project(self.from_table, polygon).round().astype(np.int32)], (1,))
        return mask

    def outlines(self, mask: Image) -> list[Points]:
        contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return [project(self.to_table, c[:, 0]) for c in contours if len(c) > 2]


@dataclass(frozen=True, eq=False)
class Overhead:
    to_table: Matrix  # from the picture's pixels

    @property
    def to_picture(self) -> Matrix:
        return np.linalg.inv(self.to_table)

    def px_per_mm(self, point: Points) -> float:
        return math.sqrt(area(project(self.to_picture, point + rectangle(-5, -5, 5, 5)))) / 10

    def flattened(self, picture: Image, grid: Grid) -> Image:
        middle = project(grid.to_table, np.array(grid.size) / 2)
        extra = max(1, round(self.px_per_mm(middle) / grid.px_per_mm))  # averaged, not skipped
        half = (1 - extra) / (2 * extra)
        flat = cv2.warpPerspective(
            picture,
            self.to_picture @ grid.to_table @ scaling(1 / extra, half, half),
            (grid.size[0] * extra, grid.size[1] * extra),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderValue=PAD_GRAY,
        )
        return flat if extra == 1 else cv2.resize(flat, grid.size, interpolation=cv2.INTER_AREA)

    def boxes(
        self,
        picture: Image,
        region: Points,
        zoom: float = 1.0,
        turned: bool = False,
        least_score: float = LEAST_SCORE,
    ) -> list[Box]:
        """Boxes in millimetres whose middles lie in `region`."""
        grid = Grid.around(region, 0.6 * CARD_LENGTH_MM, zoom * FINDER_CARD_PX / CARD_LENGTH_MM, 16)
        flat, to_table = self.flattened(picture, grid), grid.to_table
        if turned:
            flat = cv2.rotate(flat, cv2.ROTATE_90_CLOCKWISE)
            to_table = to_table @ np.array([[0, 1, 0], [-1, 0, grid.size[1] - 1], [0, 0, 1]])
        boxes = (box.mapped(to_table) for box in find_boxes(flat, least_score))
        return [box for box in boxes if depth_inside(region, box.corners.mean(0)) >= 0]

    def agreed_boxes(self, picture: Image, region: Points) -> list[Box]:
        """From two looks, the second turned and closer, so that their mistakes differ."""
        return _agreed(
            self.boxes(picture, region), self.boxes(picture, region, SECOND_LOOK_ZOOM, turned=True)
        )

    def cards(self, picture: Image, boxes: Sequence[Box]) -> list[CardSighting]:
        if not boxes:
            return []
        card_px = CARD_LENGTH_MM * self.px_per_mm(boxes[0].corners.mean(0))
        found = settle_cards(picture, [box.mapped(self.to_picture) for box in boxes], card_px)
        cards = (replace(card, corners=project(self.to_table, card.corners)) for card in found)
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
