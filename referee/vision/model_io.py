"""What the models take and give. Training and inference both follow this file."""

import math
from enum import IntEnum

import cv2
import numpy as np

from referee.table.geometry import Image, Matrix, Points, homography, rectangle, scaling, sides

PAD_GRAY = (114, 114, 114)

# The finder takes BGR in 0..1, each side a multiple of FINDER_STRIDE.
FINDER_STRIDE = 16
FINDER_CARD_PX = 68  # the card length at which it sees best; it copes with a third more or less


class Shape(IntEnum):
    """The finder's classes. A strip is the part of a card that other cards leave showing."""

    FACE = 0
    FACE_STRIP = 1
    BACK = 2
    BACK_STRIP = 3


# The reader takes BGR crops in 0..1, with the card upright at CARD_IN_CROP.
CROP_PX = (80, 112)
CARD_IN_CROP = rectangle(8.5, 11.5, 70.5, 99.5)
CORNER_UNIT_PX = 4.0
TOP_MOST_COVERED = 0.1


class Kind(IntEnum):
    """What the reader takes a crop to be."""

    FACE = 0
    BACK = 1
    NOT_A_CARD = 2
    SIDEWAYS = 3


# The columns of the reader's answer: logits, but for the corners' offsets from CARD_IN_CROP.
RANK = slice(0, 13)
SUIT = slice(13, 17)
KIND = slice(17, 21)
COVERED = 21  # more than TOP_MOST_COVERED lies under other cards
HIDDEN = 22  # the share under hands or clutter
CORNERS = slice(23, 31)
READER_OUTPUTS = 31


# The arm model takes six channels at ARM_MM a pixel: the frame, and the frame less the empty
# table. It answers for each square of ARM_CELL pixels, in these channels.
ARM_MM = 5.0
ARM_CELL = 4
ARM_STRIDE = 8
ARM_MASK = slice(0, 4)  # logits for the cell's quarters: arm, head or carried card
PALM = 4  # the logit that a palm is here; in a race the fingertips meet, but the palms don't
PALM_CELLS = 4  # from the fingertips
TIP_OFFSET = slice(5, 7)  # from the cell's middle to the fingertips, in cells
HOLDING = 7  # the logit that this hand carries a card
HEADING = slice(8, 10)  # where this hand points
# The line of the uppermost arm here, at twice its angle: a sleeve looks the same either way.
FLOW = slice(10, 12)
ARM_OUTPUTS = 12


def arm_input(frames: Image, backgrounds: Image) -> Image:
    pairs = np.empty((len(frames), 6, *frames.shape[1:3]), np.float32)
    for pair, frame, background in zip(pairs, frames, backgrounds, strict=True):
        for color, (now, bare) in enumerate(
            zip(cv2.split(frame), cv2.split(background), strict=True)
        ):
            cv2.addWeighted(now, 1 / 255, now, 0, -0.5, pair[color], cv2.CV_32F)
            cv2.addWeighted(now, 2 / 255, bare, -2 / 255, 0, pair[3 + color], cv2.CV_32F)
    return pairs


def cut_crop(picture: Image, quad: Points) -> tuple[Image, Matrix]:
    """The reader's crop around `quad`, and the map from its pixels back to the picture."""
    to_picture = homography(CARD_IN_CROP, quad)
    # Warping only samples, so a large card is cut at a multiple of the size and then averaged.
    extra = max(1, math.ceil(sides(quad)[1] / 125))
    middle = (1 - extra) / (2 * extra)
    crop = cv2.warpPerspective(
        picture,
        to_picture @ scaling(1 / extra, middle, middle),
        (CROP_PX[0] * extra, CROP_PX[1] * extra),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderValue=PAD_GRAY,
    )
    return cv2.resize(crop, CROP_PX, interpolation=cv2.INTER_AREA), to_picture


def as_input(pictures: Image) -> Image:
    """(n, height, width, 3) bytes as (n, 3, height, width) floats."""
    return pictures.transpose(0, 3, 1, 2) * np.float32(1 / 255)
