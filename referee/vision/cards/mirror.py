"""A mirrored picture, known by its cards reading better the other way round."""

import math
from collections.abc import Sequence

import cv2

from referee.table.geometry import Image, Points
from referee.vision.cards.reader import read_boxes

MOST_CARDS = 12
MIRRORED_ODDS = 5.0  # summed logs; one card gives about 1, and a symmetric one none
MOST_ODDS_A_CARD = 2.5


def is_mirrored(picture: Image, faces: Sequence[Points]) -> bool:
    faces = faces[:MOST_CARDS]
    other_way = read_boxes(cv2.flip(picture, 1), [flipped(q, picture.shape[1]) for q in faces])
    readings = zip(read_boxes(picture, faces), other_way, strict=True)
    odds = (math.log((1.001 - a.confidence) / (1.001 - b.confidence)) for a, b in readings)
    return sum(max(-MOST_ODDS_A_CARD, min(MOST_ODDS_A_CARD, one)) for one in odds) > MIRRORED_ODDS


def flipped(quad: Points, width: int) -> Points:
    """The same card in the mirror image, with its corners still clockwise."""
    return (quad * (-1, 1) + (width - 1, 0))[[1, 0, 3, 2]]
