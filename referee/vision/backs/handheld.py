"""The backs in a photo taken from anywhere, each with its deck."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.errors import BadInputError
from referee.table.geometry import Image, Point, project, rectangle
from referee.table.observations import FoundCard, FoundRows, SpreadCard
from referee.vision.backs.designs import Back, alike
from referee.vision.backs.discovery import Design
from referee.vision.backs.face_up import FaceUp, overlooked_faces
from referee.vision.backs.levelling import Levelled, by_whole_cards, levellings
from referee.vision.backs.photo_faults import NO_BACKS, fault_of
from referee.vision.backs.rows import find_rows
from referee.vision.backs.sorting import Sorted, sorted_out
from referee.vision.backs.stacking import LyingBack
from referee.vision.cards.any_photo import find_cards
from referee.vision.cards.on_table import boxes_in
from referee.vision.scene.overhead import Overhead

CLEARLY_OUT = 0.25


@dataclass(frozen=True, eq=False)
class HandheldPhoto:
    picture: Image
    overhead: Overhead
    found: FoundRows
    designs: list[Design]  # that are new

    def spot(self, card: SpreadCard) -> Point:
        """From 0 to 1 across and down the picture."""
        x, y = project(self.overhead.to_picture, card.middle) / self.picture.shape[1::-1]
        return float(np.clip(x, 0, 1)), float(np.clip(y, 0, 1))


def best_sorted(
    picture: Image, levels: Iterable[Levelled], backs: Sequence[Back], expected: int
) -> tuple[Overhead, Sorted] | None:
    """By the first plane on which the cards come out clearly, or else by the best."""
    tried = []
    for level in levels:
        overhead, region = level.overhead, rectangle(*level.region.min(0), *level.region.max(0))
        boxes = boxes_in(overhead, picture, region)
        rows = find_rows(picture, overhead, [region], boxes)
        tried.append((overhead, sorted_out(picture, overhead, rows, backs, expected)))
        if tried[-1][1].muddle < CLEARLY_OUT:
            break
    return min(tried, key=lambda pair: pair[1].muddle, default=None)


def planes_of_backs(picture: Image, cards: Sequence[FoundCard] | None = None) -> Iterator[Levelled]:
    """By the rows, and else by single backs among the `cards` that are found in any photo."""
    yield from levellings(picture)
    backs = [card for card in (find_cards(picture) if cards is None else cards) if card.face_down]
    yield from by_whole_cards(picture, [card for card in backs if card.top], backs)


def look_at(picture: Image, backs: Sequence[Back], expected: int = 0) -> HandheldPhoto:
    """With more decks `expected` than there are `backs`, new designs are looked for."""
    if (tried := best_sorted(picture, planes_of_backs(picture), backs, expected)) is None:
        raise BadInputError(NO_BACKS)
    overhead, decks = tried
    if fault := fault_of(picture, overhead, rows := decks.rows):
        raise BadInputError(fault)
    cards = decks.cards
    if decks.askew:
        cards = {back: replace(card, doubtful=True) for back, card in cards.items()}

    def from_the_top(row: Sequence[LyingBack]) -> float:
        return float(np.mean([project(overhead.to_picture, back.middle)[1] for back in row]))

    ordered = []
    faces = [*map(FaceUp.of, rows.faces), *overlooked_faces(picture, overhead, rows)]
    for row in sorted(rows.in_order(), key=from_the_top):
        own = [face for face in faces if face.touches(row)]
        faces = [face for face in faces if face not in own]  # one may touch two rows
        ordered.append((*(cards[back] for back in row), *(face.card for face in own)))
    found = FoundRows(tuple(ordered), decks.faint, tuple(alike(backs)))
    return HandheldPhoto(picture, overhead, found, decks.designs)
