"""How large the cards are at each place, and where the table glares."""

import cv2
import numpy as np

from referee.table.geometry import CARD_LENGTH_MM, Image, project
from referee.table.sight import Places
from referee.vision.model_io import ARM_CELL, ARM_MM
from referee.vision.scene.overhead import Grid
from referee.vision.scene.view import View

BURNT_LEVEL = 253
BLANK = np.ones((round(40 / ARM_MM),) * 2, np.uint8)  # more than the white between a card's pips


def places_in(table: Image, view: View, grid: Grid) -> Places:
    """`table` is its picture on `grid`, without people."""
    size, cell_mm = (grid.size[0] // ARM_CELL, grid.size[1] // ARM_CELL), ARM_CELL * ARM_MM
    burnt = cv2.morphologyEx(
        cv2.inRange(table, (BURNT_LEVEL,) * 3, (255,) * 3), cv2.MORPH_OPEN, BLANK
    )
    glare = cv2.resize(burnt, size, interpolation=cv2.INTER_AREA) / np.float16(255)
    origin = grid.left + (cell_mm - ARM_MM) / 2, grid.top + (cell_mm - ARM_MM) / 2
    middles = np.add(origin, cell_mm * np.stack(np.meshgrid(*map(np.arange, size)), -1))
    pixels, right, down = (
        project(view.to_picture, middles + step) for step in ((0, 0), (1, 0), (0, 1))
    )
    px_per_mm = np.sqrt(abs(np.linalg.det(np.stack([right - pixels, down - pixels], -1))))
    shows = ((pixels >= 0) & (pixels < view.size)).all(-1)
    return Places(origin, cell_mm, (CARD_LENGTH_MM * px_per_mm * shows).astype(np.uint16), glare)
