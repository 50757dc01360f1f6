"""The camera's view of one table: pictures flattened onto the table's plane."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.errors import BadInputError
from referee.table.geometry import (
    CARD_LENGTH_MM,
    Image,
    Matrix,
    Points,
    area,
    depth_inside,
    project,
    rectangle,
    scaling,
    sides,
)
from referee.table.plane import fit_plane
from referee.table.sightings import CardSighting
from referee.table.table_file import TableFile
from referee.table.zones import Table
from referee.vision.any_photo import find_cards
from referee.vision.cards import settle_cards
from referee.vision.finder import Box, find_boxes
from referee.vision.model_io import FINDER_CARD_PX, PAD_GRAY

WIDEST_TABLE_MM = 6000
SIZE_TOLERANCE = 0.22  # a whole card on the plane is within this share of its true length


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


@dataclass(frozen=True, eq=False)
class View:
    table: Table
    to_table: Matrix  # from the picture's pixels
    size: tuple[int, int]

    @classmethod
    def fitted(cls, file: TableFile, size: tuple[int, int], cards: Sequence[Points]) -> "View":
        """`cards` are outlines in pixels, used if the file holds no plane."""
        to_picture = file.to_picture(size)
        plane = (
            fit_plane(cards, size) if file.plane is None else file.plane @ np.linalg.inv(to_picture)
        )
        table = Table.laid_out(file, plane @ to_picture)
        if not 2 * CARD_LENGTH_MM < np.ptp(table.outline, axis=0).max() < WIDEST_TABLE_MM:
            raise BadInputError(f"{file.path}: its zones don't fit a table with cards of this size")
        return cls(table, plane, size)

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
        self, picture: Image, region: Points, zoom: float = 1.0, turned: bool = False
    ) -> list[Box]:
        """Boxes in millimetres whose middles lie in `region`."""
        grid = Grid.around(region, 0.6 * CARD_LENGTH_MM, zoom * FINDER_CARD_PX / CARD_LENGTH_MM, 16)
        flat, to_table = self.flattened(picture, grid), grid.to_table
        if turned:
            flat = cv2.rotate(flat, cv2.ROTATE_90_CLOCKWISE)
            to_table = to_table @ np.array([[0, 1, 0], [-1, 0, grid.size[1] - 1], [0, 0, 1]])
        boxes = (box.mapped(to_table) for box in find_boxes(flat))
        return [box for box in boxes if depth_inside(region, box.corners.mean(0)) >= 0]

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


def card_outlines(picture: Image) -> list[Points]:
    """The outlines, in pixels, of cards that show whole: what a plane is fitted to."""
    cards = find_cards(picture, thorough=True)
    return [card.corners for card in cards if card.top and card.confidence > 0.8]
