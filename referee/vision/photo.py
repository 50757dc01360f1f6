"""Every card in a photo with no table file. Rows of backs get a second, closer look."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from referee.table.geometry import Image, depth_inside, sides, upright
from referee.table.observations import FoundCard
from referee.vision.backs.courses import trace_photo
from referee.vision.backs.rows import Lying, read_rows
from referee.vision.cards.any_photo import find_cards
from referee.vision.cards.mirror import flipped, is_mirrored

SURE_FACE, SURE_CARD = 0.8, 0.97
MAYBE_BACKS = 0.1  # by the tracer. Rows that are plainly faces aren't worth reading again
SAME_SIZE = 1.35  # perspective makes cards on one table differ by this much
USUAL_CONFIDENCE = 0.97


def cards_in_photo(picture: Image) -> list[FoundCard]:
    """Corners are in the picture's pixels."""
    cards = find_cards(picture)
    # Only a mirrored picture has many faces that read worse than a deck usually does.
    faces = [card for card in cards if card.top and not card.face_down]
    hesitant = sum(card.confidence < USUAL_CONFIDENCE for card in faces) > len(faces) / 3
    if not (hesitant and is_mirrored(picture, [card.corners for card in faces])):
        return _completed(picture, cards)
    righted = cv2.flip(picture, 1)
    return [
        replace(card, corners=flipped(card.corners, picture.shape[1]))
        for card in _completed(righted, find_cards(righted))
    ]


def _completed(picture: Image, cards: list[FoundCard]) -> list[FoundCard]:
    """Backs come from the row reader, since the finder overlooks pale ones and thin strips."""
    read = [card for card in cards if not card.face_down and card.confidence > SURE_FACE]
    lengths = [sides(card.corners)[1] for card in read if card.top]
    tracing = trace_photo(picture)
    courses = [c for c in tracing.courses if tracing.backs_at(c.middles).max() > MAYBE_BACKS]
    backs = [
        FoundCard(upright(back.corners), True, None, back.whole, back.card.chance * back.back)
        for row in read_rows(picture, tracing, courses)
        if row.backs and _is_cards(row.backs, lengths)
        for back in row.backs
        if not any(depth_inside(face.corners, back.card.middle) > 0 for face in read)
    ]
    return backs + [
        card
        for card in cards
        if not card.face_down
        if card in read or not any(depth_inside(back.corners, card.middle) > 0 for back in backs)
    ]


def _is_cards(backs: Sequence[Lying], lengths: Sequence[float]) -> bool:
    """With no decks to go by, clutter is told by this: cards are clear, and all of one size."""
    size = np.median([back.card_px for back in backs])
    fits = not lengths or min(lengths) / SAME_SIZE < size < max(lengths) * SAME_SIZE
    return bool(fits and np.median([back.card.chance * back.back for back in backs]) > SURE_CARD)
