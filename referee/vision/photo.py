"""Every card in a photo with no table file. Rows of backs get a second, closer look."""

from collections.abc import Iterator
from dataclasses import replace

import cv2

from referee.table.geometry import Image, depth_inside, project, upright
from referee.table.observations import FoundCard
from referee.vision.backs.handheld import best_sorted, planes_of_backs
from referee.vision.backs.levelling import Levelled, by_whole_cards
from referee.vision.backs.rows import SURE_FACE, Rows
from referee.vision.cards.any_photo import find_cards
from referee.vision.cards.mirror import flipped, is_mirrored
from referee.vision.scene.overhead import Overhead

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
    if cards and all(card.top for card in cards if card.face_down):
        return cards
    if (tried := best_sorted(picture, _planes(picture, cards), [], expected=1)) is None:
        return cards
    overhead, rows = tried[0], tried[1].rows
    faces = [
        card
        for card in cards
        if not card.face_down
        and (card.confidence > SURE_FACE or not _is_on_backs(card, overhead, rows))
    ]
    return faces + [
        FoundCard(
            project(overhead.to_picture, upright(back.showing)),
            face_down=True,
            card=None,
            top=not back.under,
            confidence=back.chance,
        )
        for back in rows.backs
    ]


def _planes(picture: Image, cards: list[FoundCard]) -> Iterator[Levelled]:
    """Whole faces give the plane best. A few strips in a row can pass for a whole back."""
    faces = [c for c in cards if c.top and not c.face_down and c.confidence > SURE_FACE]
    backs = [card for card in cards if card.face_down]
    return by_whole_cards(picture, faces, backs) if faces else planes_of_backs(picture, cards)


def _is_on_backs(face: FoundCard, overhead: Overhead, rows: Rows) -> bool:
    middle = project(overhead.to_table, face.middle)
    return any(depth_inside(back.showing, middle) > 0 for back in rows.backs)
