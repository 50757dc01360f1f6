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
READER_OUTPUTS = 39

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


# The tracer takes BGR in 0..1, each side a multiple of TRACE_STRIDE, and finds the course of each
# row of cards. A single card is a row too. It answers for each square of TRACE_CELL pixels.
TRACE_CARD_PX = 64  # the card length at which it sees best; it copes with half or nearly double
TRACE_CELL = 8
TRACE_STRIDE = 16
ON_COURSE = 0  # the logit that a row's course runs within a quarter of that row's width
COURSE_TRIM = 0.3  # a course stops this many widths short of each end of its row
COURSE_OFFSET = slice(1, 3)  # from the cell's middle to the course, in cells
COURSE_RUNG = slice(3, 5)  # the line of the cards' edges, at twice its angle
COURSE_WIDTH = 5  # the logarithm of the row's width, in TRACE_CARD_PX
COURSE_CARD = 6  # the same of a card's length
COURSE_SLANT = 7  # the logarithm of how much the table is foreshortened
BACKS = 8  # the logit that a back shows here
TRACER_OUTPUTS = 9

# The ribbon reader takes BGR in 0..1: a straightened row that runs from left to right or back,
# and whose length is a multiple of RIBBON_STRIDE. It answers for every RIBBON_CELL columns.
RIBBON_PX, ROW_PX = 80, 60  # the height of the picture, and of the row in it
RIBBON_PX_A_WIDTH = 128  # finer along the row than across it, since an edge may be a hairline
RIBBON_CELL = 2
RIBBON_STRIDE = 4
EDGE = 0  # the logit that one card gives way to another, or to the table, within a cell of here
EDGE_CELLS = 3  # that say so of one edge
EDGE_OFFSET = 1  # to the nearest such edge, in cells
EDGE_OPENS = 2  # the logit that it belongs to the card on its right
EDGE_SHAPE = slice(3, 6)  # how far right it leans, and how far down its two ends lie, in SHAPE_PX
SHAPE_PX = 8
SHOWN = slice(6, 10)  # logits, by Shown
BENEATH = slice(10, 13)  # logits, by Beneath
SIDEWAYS = 13  # the logit that the row is as wide as a card is long
GLARE = 14  # the logit that glare washes this place out
RIBBON_OUTPUTS = 15


class Shown(IntEnum):
    """What shows along the middle of a ribbon."""

    TABLE = 0
    BACK = 1
    FACE = 2
    COVER = 3  # an arm or a thing that lies over cards, or the end of the picture


class Beneath(IntEnum):
    """What lies under a card, with too little showing to be counted."""

    NOTHING = 0
    CARD = 1
    PILE = 2


# The likeness model takes strips of backs: the card's edge at the top, in BGR in 0..1, and a
# fourth channel that is 0 where another card lies on it. Its answer is a point and its variance.
STRIP_PX = (64, 20)
STRIP_DEPTH = 0.28  # in lengths of the edge
LIKENESS_AXES = 24
TELLING_AXES = 8  # about as many of them as differ between two views of one back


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


# The finish model takes clips of one pile, as (clip, moment, channel, ring, spoke). The rings lie
# closest at the pile, where cards stop, and reach out to the elbows. The channels are BGR in 0..1,
# and a mark on the spokes that lead to seats. It answers for each moment and every other spoke.
FINISH_FPS = 30
RINGS_MM = 45 * np.sinh(np.linspace(0.06, 3.1, 32))
SPOKES = 48
BROUGHT_WITHIN_S = 0.1
LAID, BEATEN = 0, 1  # logits that a card came that near this moment, and stayed or was taken back
ARRIVING = 2  # the logit that it was at just this moment, against the others nearby
FINISH_OUTPUTS = 3


def finish_input(times: Points, pictures: Image, moments: Points, bearings: Points) -> Image:
    """One clip, from pictures of rings and spokes. `bearings` are the seats', in radians."""
    places = np.interp(moments, times, np.arange(len(times)))
    before, share = places.astype(int), (places % 1).astype(np.float32)[:, None, None, None]
    planes = as_input(pictures)
    clip = np.empty((len(moments), 4, len(RINGS_MM), SPOKES), np.float32)
    clip[:, :3] = planes[before] * (1 - share) + planes.take(before + 1, 0, mode="clip") * share
    clip[:, 3] = toward(bearings, SPOKES).sum(0)
    return clip


def toward(bearings: Points, spokes: int) -> Image:
    """For each bearing, the share of each spoke in it: the two beside it have it all."""
    apart = (bearings[:, None] * spokes / math.tau - np.arange(spokes) + spokes / 2) % spokes
    return np.asarray(np.maximum(0, 1 - abs(apart - spokes / 2)), np.float32)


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
