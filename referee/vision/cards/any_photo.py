"""Cards in a picture of which nothing is known, not even how large a card is."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from referee.table.geometry import Image, area, overlap, scaling, shared_area, shrunk, sides
from referee.table.observations import FoundCard
from referee.vision.cards.finder import Box, find_boxes
from referee.vision.cards.reader import read_boxes
from referee.vision.cards.settling import is_back, settle_cards
from referee.vision.model_io import FINDER_CARD_PX, PAD_GRAY, Kind

SMALLEST_CARD_PX = 60
MOST_CARDS_A_SIDE = 60  # five metres; a phone's largest photos show no more table than its others
SCALE_STEP = 1.9  # the finder copes with cards this many times apart in size
ONE_LOOK_RANGE = 1.6
MOST_CARDS_ACROSS = 7  # in a wider view, cards are not expected to be smaller than those found
LEAST_CONTRAST = 16  # of 255; ink on paper has more, even in a dark photo
MARGIN_PX = 16  # so that a card that fills the picture has edges


def find_cards(picture: Image, thorough: bool = False) -> list[FoundCard]:
    """Corners are in the picture's pixels."""
    halved = _halved(picture)
    sizes = _card_sizes(picture, halved)
    cards: list[FoundCard] = []
    for card_px in sizes:
        for card in settle_cards(
            picture, boxes_at_size(picture, card_px, halved), card_px, thorough
        ):
            nearest = min(sizes, key=lambda size: abs(math.log(sides(card.corners)[1] / size)))
            wanted = card.top or nearest == card_px or card_px == sizes[0]
            if wanted and all(overlap(card.corners, other.corners) < 0.4 for other in cards):
                cards.append(card)
    return [card for card in cards if not any(_is_detail(card, other) for other in cards)]


def _is_detail(part: FoundCard, whole: FoundCard) -> bool:
    """In a close-up, an index with some of the picture beside it can pass for a small card."""
    own = area(part.corners)
    larger = whole.top and whole.card and area(whole.corners) > ONE_LOOK_RANGE**2 * own
    return bool(larger and shared_area(part.corners, whole.corners) > 0.9 * own)


def find_at_size(picture: Image, card_px: float, thorough: bool = False) -> list[FoundCard]:
    return settle_cards(picture, boxes_at_size(picture, card_px), card_px, thorough)


def boxes_at_size(picture: Image, card_px: float, halved: Sequence[Image] = ()) -> list[Box]:
    """`halved` are ever smaller copies of the picture, which save shrinking it from the start."""
    zoom = FINDER_CARD_PX / card_px
    width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    larger = [copy for copy in halved if copy.shape[1] >= width and copy.shape[0] >= height]
    small = shrunk(larger[-1] if larger else picture, (width, height))
    if np.ptp(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)) < LEAST_CONTRAST:
        return []
    framed = cv2.copyMakeBorder(
        small, MARGIN_PX, MARGIN_PX, MARGIN_PX, MARGIN_PX, cv2.BORDER_CONSTANT, value=PAD_GRAY
    )
    shift = (0.5 - MARGIN_PX) / zoom - 0.5
    return [box.mapped(scaling(1 / zoom, shift, shift)) for box in find_boxes(framed)]


def search_sizes(picture: Image) -> Iterator[float]:
    """The lengths in pixels that a card might have in it, from large to small."""
    card_px = max(picture.shape[:2]) / 1.25
    smallest_px = max(SMALLEST_CARD_PX, math.sqrt(math.prod(picture.shape[:2])) / MOST_CARDS_A_SIDE)
    while card_px > smallest_px / math.sqrt(SCALE_STEP) * 1.2:
        yield card_px
        card_px /= SCALE_STEP


def _halved(picture: Image) -> list[Image]:
    copies = []
    while min(picture.shape[:2]) > 4 * FINDER_CARD_PX:
        half = picture.shape[1] // 2, picture.shape[0] // 2
        copies.append(picture := cv2.resize(picture, half))
    return copies


def _card_sizes(picture: Image, halved: Sequence[Image]) -> list[float]:
    """The lengths in pixels at which to look for cards, the commonest first.

    Searches from large to small, and stops once the smallest cards found are not too small to see.
    """
    faces: list[float] = []
    backs: list[float] = []
    lengths: list[float] = []
    for card_px in search_sizes(picture):
        found = boxes_at_size(picture, card_px, halved)
        in_rows = sum(b.face_down and not b.whole and b.score > 0.7 for b in found) >= 2
        boxes = [box for box in found if box.whole and box.score > (0.2 if in_rows else 0.3)][:12]
        for box, reading in zip(
            boxes, read_boxes(picture, [b.corners for b in boxes]), strict=True
        ):
            if reading.kind == Kind.FACE and reading.confidence > 0.5:
                faces.append(sides(reading.corners)[1])
            elif is_back(box, reading) or (in_rows and reading.kind == Kind.BACK):
                backs.append(sides(reading.corners)[1])
        lengths = faces or backs  # a book or a mat can pass for a back, but not for a face
        costly = min(picture.shape[:2]) > MOST_CARDS_ACROSS * card_px
        if len(lengths) >= 3 and min(lengths) > (0.7 if costly else 1.1) * card_px:
            break
    sizes = []
    while lengths:
        middle = float(np.quantile(lengths, 0.5, method="nearest"))
        sizes.append(middle)
        lengths = [n for n in lengths if abs(math.log(n / middle)) > math.log(ONE_LOOK_RANGE) * 0.7]
    return sizes[:3]
