"""The finder's boxes and the reader's opinion of them, settled into cards."""

from collections.abc import Sequence
from dataclasses import replace

from referee.table import geometry
from referee.table.faces import ANY_LETTERING
from referee.table.geometry import Image, area
from referee.table.observations import FoundCard
from referee.vision.cards.finder import Box
from referee.vision.cards.reader import ReadBox, read_boxes
from referee.vision.model_io import Kind

LEAST_STRIP_SCORE = 0.4
READABLE_SHARE = 0.5  # of a card; the reader is not shown thinner strips
LEAST_SHOWING = 0.87  # a top card shows nine tenths, less the error of its corners


def settle_cards(
    picture: Image, boxes: Sequence[Box], card_px: float, thorough: bool = False
) -> list[FoundCard]:
    """`boxes` are in the pixels of `picture`, where a card is about `card_px` long."""
    wide = READABLE_SHARE * 0.7 * card_px**2
    to_read = [b for b in boxes if b.whole or (not b.face_down and area(b.corners) > wide)]
    readings = read_boxes(picture, [box.corners for box in to_read], thorough)
    strips = [box for box in boxes if box not in to_read]
    cards: list[FoundCard] = []
    for box, reading in sorted(zip(to_read, readings, strict=True), key=_clearest_first):
        in_row = reading.kind == Kind.BACK and _ends_a_row(box, strips, card_px)
        if reading.kind == Kind.SIDEWAYS and not box.whole:
            strips.append(box)
        elif (card := _card(box, reading, cards, in_row)) and (
            not card.face_down or _sized(card, card_px)
        ):
            cards.append(card)
    return cards + _attached_strips(strips, cards, card_px)


def is_back(box: Box, reading: ReadBox) -> bool:
    """A back can be any picture at all, so it takes both models to believe in one."""
    return reading.kind == Kind.BACK and box.face_down and box.score * reading.kind_chance > 0.45


def _ends_a_row(box: Box, strips: Sequence[Box], card_px: float) -> bool:
    """A row of backs vouches for the card on top of it, which the finder may take for a face."""
    reach = geometry.grown(box.corners, 0.5 * card_px)
    backs = (strip for strip in strips if strip.face_down and strip.score > 0.7)
    return box.whole and sum(bool(geometry.shared_area(reach, b.corners)) for b in backs) > 1


def _sized(card: FoundCard, card_px: float) -> bool:
    width, length = geometry.sides(card.corners)
    return 0.68 < length / card_px < 1.45 and 0.5 < width / length < 0.92


def _clearest_first(pair: tuple[Box, ReadBox]) -> float:
    box, reading = pair
    return reading.covered - 0.3 * box.score - 0.3 * box.whole - 0.3 * reading.kind_chance


def _card(box: Box, reading: ReadBox, clearer: list[FoundCard], in_row: bool) -> FoundCard | None:
    face_down = reading.kind == Kind.BACK
    if reading.kind not in (Kind.FACE, Kind.BACK):
        return None
    if face_down and not (is_back(box, reading) or in_row):
        return None
    if not face_down and box.score < 0.4 and reading.confidence < 0.9:
        return None
    if any(geometry.overlap(reading.corners, other.corners) > 0.6 for other in clearer):
        return None
    top = reading.covered < (0.7 if box.whole else 0.3) and not _lies_under(
        reading.corners, clearer
    )
    if face_down:
        return FoundCard(reading.corners, True, None, top, box.score * reading.kind_chance)
    card = FoundCard(reading.corners, False, None, top, 0, reading.face).lettered(ANY_LETTERING)
    return replace(card, confidence=reading.confidence)  # a V may be clear, and yet have no name


def _lies_under(corners: geometry.Points, clearer: list[FoundCard]) -> bool:
    """Judged by how much shows, since a covered card's outline stops short of its true edge."""
    own = area(corners)
    shares = [(geometry.shared_area(corners, card.corners), area(card.corners)) for card in clearer]
    touching = [(shared, whole) for shared, whole in shares if shared > 0.015 * own]
    if not touching:
        return False
    whole_card = max(own, 0.95 * max(whole for _, whole in touching))
    return own - sum(shared for shared, _ in touching) < LEAST_SHOWING * whole_card


def _attached_strips(strips: list[Box], cards: list[FoundCard], card_px: float) -> list[FoundCard]:
    """A strip shows from under another card, so a true one leads, edge to edge, to a whole card."""
    waiting = [
        box
        for box in strips
        if box.score >= LEAST_STRIP_SCORE and geometry.sides(box.corners)[1] > 0.45 * card_px
    ]
    kept: list[FoundCard] = []
    frontier = list(cards)
    while frontier:
        reach = geometry.grown(frontier.pop().corners, 0.12 * card_px)
        for box in [box for box in waiting if geometry.shared_area(reach, box.corners)]:
            waiting.remove(box)
            taken = sum(geometry.shared_area(box.corners, c.corners) for c in (*cards, *kept))
            if taken < 0.7 * area(box.corners):
                score = box.score if box.face_down else 0.0
                kept.append(FoundCard(box.corners, box.face_down, None, False, score))
                frontier.append(kept[-1])
    return kept
