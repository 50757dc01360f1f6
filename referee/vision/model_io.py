"""What the models take and give. Training and inference both follow this file."""

import math
from enum import IntEnum

import cv2
import numpy as np

from referee.game.cards import SUITS
from referee.game.indices import MARKS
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
# The last mark and the last suit stand for any that it doesn't know.
MARK = [*range(13), *range(31, 38)]
SUIT = [*range(13, 17), 38]
KIND = slice(17, 21)
COVERED = 21  # more than TOP_MOST_COVERED lies under other cards
HIDDEN = 22  # the share under hands or clutter
CORNERS = slice(23, 31)
READER_OUTPUTS = 39  # a reader that a user trained for English letters alone gives the first 31

# The spotter takes BGR in 0..1, and finds the indices at the top left and bottom right of faces.
# It answers for each square of SPOT_CELL pixels, in these channels.
SPOT_PX_PER_MM = 0.8
SPOT_CELL = 8
SPOT = 0  # the logit that an index is within a cell's width
SPOT_OFFSET = slice(1, 3)  # from the cell's middle to that index, in cells
SPOT_TURN = slice(3, 5)  # the cosine and sine of its clockwise turn from upright
SPOTTER_OUTPUTS = 5

# The corner reader takes BGR crops in 0..1. Each is this part of an upright card, in millimetres
# from its index: with the pips of one end, since they outlast the index in a blur.
CORNER_PX = (48, 64)
CORNER_EDGES = rectangle(0, 0, *CORNER_PX) - 0.5
CORNER_MM = rectangle(-12, -17, 30, 39)
# The columns of its answer.
CORNER_MARK = slice(0, len(MARKS) + 1)
CORNER_SUIT = slice(CORNER_MARK.stop, CORNER_MARK.stop + len(SUITS) + 1)
IS_INDEX = CORNER_SUIT.stop
CORNER_COVERED = IS_INDEX + 1  # other cards lie on this end of it
CORNER_FIX = slice(IS_INDEX + 2, IS_INDEX + 6)  # the true index's x, y, turn and log of size
FIX_UNITS = (2.0, 2.0, 0.1, 0.1)
CORNER_OUTPUTS = CORNER_FIX.stop


# The edger takes BGR in 0..1, each side a multiple of EDGE_STRIDE, and finds the edges of backs
# that lie open: one for each card in a row, and four for the card on top. It answers for each
# square of EDGE_CELL pixels, in these channels.
EDGE_PX_PER_MM = 1.4
EDGE_CELL = 4
EDGE_STRIDE = 16
EDGE = 0  # the logit that an open edge runs by, with its middle within EDGE_REACH
EDGE_REACH = (5.0, 1.2)  # in cells, along the edge and across it
EDGE_OFFSET = slice(1, 3)  # from the cell's middle to the edge's, in cells
EDGE_INWARD = slice(3, 5)  # the way into its card
EDGE_LINE = slice(5, 7)  # the same at twice the angle, which is known even where the way is not
EDGE_LONG = 7  # the logit that it is a side, and not an end
EDGE_SIZE = 8  # the logarithm of its length, in lengths of a card. Too rough to be used
BACKS = 9  # the logit that a back shows here
SEAM = 10  # the logit that any card's edge shows here. It only helps the network to learn
EDGER_OUTPUTS = 11


# The people model takes six channels at ARM_MM a pixel: the frame, and how it differs from the
# table as remembered. It answers for each square of ARM_CELL pixels, in these channels.
ARM_MM = 5.0
ARM_CELL = 4
ARM_STRIDE = 8
COVER = slice(0, 4)  # logits for the cell's quarters: any part of a person, or a carried card
PALM = 4  # the logit that a palm is here; in a race the fingertips meet, but the palms don't
PALM_CELLS = 4  # from the fingertips
TIP_OFFSET = slice(5, 7)  # from the cell's middle to the fingertips, in cells
HOLDING = 7  # the logit that this hand carries a card
HEADING = slice(8, 10)  # where this hand points
# The line of the uppermost arm here, at twice its angle: a sleeve looks the same either way.
FLOW = slice(10, 12)
BODY = 12  # the logit that this is a head, shoulders or a trunk, and no arm
FACES = 13  # the logit that some of a card's face shows here
PEOPLE_OUTPUTS = 14
# Brightness counts by its logarithm, so that a black sleeve shows on a dark cloth.
LOG_LEVELS = np.log((np.arange(256, dtype=np.float32) + 24) / 120)


def people_input(frames: Image, backgrounds: Image) -> Image:
    pairs = np.empty((len(frames), 6, *frames.shape[1:3]), np.float32)
    for pair, frame, background in zip(pairs, frames, backgrounds, strict=True):
        for color, (now, bare) in enumerate(
            zip(cv2.split(frame), cv2.split(background), strict=True)
        ):
            cv2.LUT(now, LOG_LEVELS, pair[color])
            cv2.addWeighted(pair[color], 2, cv2.LUT(bare, LOG_LEVELS), -2, 0, pair[3 + color])
    return pairs


def cut_crop(picture: Image, quad: Points) -> tuple[Image, Matrix]:
    """The reader's crop around `quad`, and the map from its pixels back to the picture."""
    to_picture = homography(CARD_IN_CROP, quad)
    return cut(picture, to_picture, CROP_PX, math.ceil(sides(quad)[1] / 125)), to_picture


def cut_corner(picture: Image, quad: Points) -> Image:
    """The corner reader's crop, where `quad` is CORNER_MM in the picture's pixels."""
    to_picture = homography(CORNER_EDGES, quad)
    return cut(picture, to_picture, CORNER_PX, corner_averaging(math.dist(quad[0], quad[3])))


def corner_averaging(length_px: float) -> int:
    """`cut`'s `extra`, for a corner's crop that is this long in the picture."""
    return math.ceil(length_px / 90)


def cut(picture: Image, to_picture: Matrix, size: tuple[int, int], extra: int) -> Image:
    """Warping only samples, so a large card is cut at `extra` times the size and then averaged."""
    if extra > 1:
        middle = (1 - extra) / (2 * extra)
        large = cut(
            picture,
            to_picture @ scaling(1 / extra, middle, middle),
            (size[0] * extra, size[1] * extra),
            1,
        )
        return cv2.resize(large, size, interpolation=cv2.INTER_AREA)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, to_picture, size, flags=flags, borderValue=PAD_GRAY)


def as_input(pictures: Image) -> Image:
    """(n, height, width, 3) bytes as (n, 3, height, width) floats."""
    planes: Image = pictures.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    planes *= np.float32(1 / 255)
    return planes
