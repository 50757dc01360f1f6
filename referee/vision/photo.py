"""Every card in a photo with no table file. Rows of backs get a second, closer look."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from referee.table.geometry import (
    CARD_LENGTH_MM,
    Image,
    area,
    project,
    rectangle,
    shared_area,
    sides,
)
from referee.table.observations import FoundCard
from referee.table.plane import fit_plane
from referee.vision.backs.designs import Back, alike, cut_back, softened
from referee.vision.backs.enrolment import snapped
from referee.vision.backs.peeling import is_explained, is_sure_face, peel
from referee.vision.cards.any_photo import find_cards
from referee.vision.cards.finder import Box
from referee.vision.cards.mirror import flipped, is_mirrored
from referee.vision.cards.on_table import agreed_boxes, cards_of
from referee.vision.scene.overhead import Grid, Overhead

ROW_MARGIN_MM = 110  # the finder may have missed this much of a row
MOST_DECKS = 8
USUAL_CONFIDENCE = 0.97
WIDEST_MM = 4000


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
    whole = [card.corners for card in cards if card.top and card.confidence > 0.7]
    if not whole or all(card.top for card in cards if card.face_down):
        return cards
    overhead = Overhead(fit_plane(whole, (picture.shape[1], picture.shape[0])))
    outlines = project(overhead.to_table, np.vstack([card.corners for card in cards]))
    if np.ptp(outlines, axis=0).max() > WIDEST_MM:
        return cards
    faces = [card for card in cards if not card.face_down]
    return _with_backs(picture, overhead, outlines, faces)


def _with_backs(
    picture: Image, overhead: Overhead, outlines: Image, faces: Sequence[FoundCard]
) -> list[FoundCard]:
    """Any back that shows whole is enrolled, and the rows are explained by those."""
    grid = Grid.around(outlines, ROW_MARGIN_MM, 1.0)
    boxes = agreed_boxes(
        overhead, picture, project(grid.to_table, rectangle(40, 40, *np.subtract(grid.size, 40)))
    )
    found = [card for card in cards_of(overhead, picture, boxes) if card.face_down]
    backs = _enrolled(picture, overhead, found, boxes)
    to_picture = overhead.to_picture
    if not backs:
        return list(faces) + [
            FoundCard(project(to_picture, c.corners), True, None, c.top, c.confidence)
            for c in found
        ]
    to_flat = grid.from_table @ overhead.to_table
    peeled = peel(
        softened(overhead.flattened(picture, grid)),
        backs,
        [box.mapped(grid.from_table) for box in boxes],
        [project(to_flat, face.corners) for face in faces if is_sure_face(face)],
    )
    kept = [face for face in faces if not is_explained(project(to_flat, face.middle), peeled)]
    return kept + [
        FoundCard(
            project(to_picture @ grid.to_table, card.corners),
            face_down=True,
            card=None,
            top=sides(card.corners)[1] > 0.9 * CARD_LENGTH_MM
            and area(card.corners) > 0.55 * CARD_LENGTH_MM**2,
            confidence=0.6 if card.doubtful else 0.95,
        )
        for card in peeled
        if card.deck or card.is_among(found, grid.to_table)
    ]


def _enrolled(
    picture: Image, overhead: Overhead, found: Sequence[FoundCard], boxes: Sequence[Box]
) -> list[Back]:
    backs: list[Back] = []
    for card in sorted(found, key=lambda card: -card.confidence):
        # A few borderless strips in a row can pass for one card.
        strips = sum(b.score * shared_area(b.corners, card.corners) for b in boxes if not b.whole)
        if (
            card.top
            and card.confidence > 0.7
            and strips < 0.12 * area(card.corners)
            and len(backs) < MOST_DECKS
        ):
            outline = snapped(picture, project(overhead.to_picture, card.corners))
            back = cut_back(str(len(backs)), picture, outline)
            backs += [] if alike([*backs, back]) else [back]
    return backs
