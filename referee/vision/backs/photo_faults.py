"""Why a photo of rows of backs can't be counted, and what to do about it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from referee.table.geometry import CARD_LENGTH_MM, USUAL_WIDTH_MM, Image, homography, rectangle
from referee.table.observations import Trouble
from referee.vision.backs.courses import Tracing
from referee.vision.backs.rows import Lying, ReadRow
from referee.vision.model_io import cut

NO_BACKS = (
    "no face-down cards can be made out. Slide them into rows, come close enough that the rows "
    "fill the photo, and hold still"
)
TOO_FAR = "the cards are too far away to count. Come closer, and take several photos if need be"
TOO_SLANTED = "the photo is taken from too low. Hold the camera more nearly above the cards"
BLURRED = "the photo is blurred. Add light, hold still, and tap the cards to focus"
CUT_OFF = "a row is cut off at the {} of the photo. Step back until the whole of it shows"

LEAST_CARD_PX = 60
MOST_SLANT = math.radians(55)
MOST_BLUR_MM = 1.5
REBLUR_MM = 1.0
PROFILE_PX, PROFILE_PX_PER_MM = (48, 33), 2.0  # across the middle of an edge
LONG_ROW = 3  # cards. Fewer at the photo's edge may be some other pile, and only leave a doubt


def fault_of(picture: Image, tracing: Tracing, rows: Sequence[ReadRow]) -> str | None:
    if not (backs := [back for row in rows for back in row.backs]):
        return NO_BACKS
    if np.median([back.card_px for back in backs]) < LEAST_CARD_PX:
        return TOO_FAR
    for row in (row for row in rows if len(row.backs) >= LONG_ROW):
        for card in (lying.card for lying in row.cards):
            if card.trouble == Trouble.CUT_OFF and card.face_down and card.chance > 0.5:
                room = np.r_[card.middle, np.subtract(picture.shape[1::-1], card.middle)]
                return CUT_OFF.format(("left", "top", "right", "bottom")[room.argmin()])
    if tracing.slant > MOST_SLANT:
        return TOO_SLANTED
    if blur_mm(picture, backs) > MOST_BLUR_MM:
        return BLURRED
    return None


def blur_mm(picture: Image, backs: Sequence[Lying]) -> float:
    """The sharper an edge is, the more of its slope it loses when it is blurred again."""
    losses = []
    for back in backs:
        one, other = back.corners[:2]
        along = (other - one) / (CARD_LENGTH_MM if back.sideways else USUAL_WIDTH_MM)
        x, y = np.divide(PROFILE_PX, 2 * PROFILE_PX_PER_MM)
        window = (one + other) / 2 + rectangle(-x, -y, x, y) @ [along, along[::-1] * (-1, 1)]
        to_picture = homography(rectangle(0, 0, *PROFILE_PX), window)
        finer = round(float(np.linalg.norm(along)) / PROFILE_PX_PER_MM)
        profile = cut(picture, to_picture, PROFILE_PX, finer).mean(1, dtype=np.float32)
        softer = cv2.GaussianBlur(profile, (1, 0), 0, sigmaY=REBLUR_MM * PROFILE_PX_PER_MM)
        sharp, soft = (np.abs(np.diff(p, axis=0)).sum(1).max() + 1e-3 for p in (profile, softer))
        losses.append(sharp / soft)
    return REBLUR_MM / math.sqrt(max(float(np.median(losses)) ** 2 - 1, 1e-3))
