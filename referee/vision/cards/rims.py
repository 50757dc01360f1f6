"""What lies along a card's four edges. A pile shows the cards beneath it there, and a shadow."""

import numpy as np

from referee.table.geometry import Image, Points, homography, rectangle
from referee.vision.model_io import cut

PX_PER_MM = 2
CARD_PX = np.array([60, 88]) * PX_PER_MM
WITHIN_PX, BEYOND_PX = 2 * PX_PER_MM, 5 * PX_PER_MM  # the next card may lie just beyond that
ROUNDING_PX = 7 * PX_PER_MM
CLOTH_LEVELS = 15  # so that the noise of a dark cloth is no edge


def rim_of(picture: Image, outline: Points) -> Points:
    """By side, clockwise: each step of brightness across it. A cloth's grain averages out."""
    card = rectangle(BEYOND_PX, BEYOND_PX, *CARD_PX + BEYOND_PX) - 0.5
    width, length = (CARD_PX + 2 * BEYOND_PX).tolist()
    extra = round(float(np.ptp(outline, axis=0).max()) / length)
    crop = cut(picture, homography(card, outline), (width, length), extra)
    along = np.s_[BEYOND_PX + ROUNDING_PX : -BEYOND_PX - ROUNDING_PX]
    sides = [np.rot90(crop, turns)[: BEYOND_PX + WITHIN_PX, along].mean(1) for turns in range(4)]
    return np.diff(np.log(np.add(sides, CLOTH_LEVELS)), axis=1).reshape(4, -1)
