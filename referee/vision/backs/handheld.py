"""The backs in a photo taken from anywhere, each with its deck."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.errors import BadInputError
from referee.table.geometry import Image
from referee.table.observations import Row, RowCard, Trouble, runs_across
from referee.vision.backs.courses import trace_photo
from referee.vision.backs.decoding import LEAST_CARD_CHANCE
from referee.vision.backs.designs import Back
from referee.vision.backs.naming import named
from referee.vision.backs.photo_faults import fault_of
from referee.vision.backs.rows import LEAST_ROW, Lying, ReadRow, read_rows

SQUARED_SHARE = 0.1  # of single backs, those that are piles too neat to show a side


@dataclass(frozen=True, eq=False)
class HandheldPhoto:
    picture: Image
    read: list[ReadRow]  # from the top down, or from the left
    designs: list[Back]  # that are new

    @property
    def rows(self) -> list[Row]:
        """Places are from 0 to 1 across and down the picture."""

        def placed(card: RowCard) -> RowCard:
            x, y = np.divide(card.middle, self.picture.shape[1::-1]).clip(0, 1).tolist()
            return replace(card, middle=(x, y))

        return [tuple(placed(lying.card) for lying in row.cards) for row in self.read]


def look_at(picture: Image, backs: Sequence[Back], expected: int = 0) -> HandheldPhoto:
    """If any number of decks is `expected`, backs that fit none become new designs."""
    tracing = trace_photo(picture)
    rows, designs = named(picture, read_rows(picture, tracing, tracing.courses), backs, expected)
    rows = [_if_alone(row) if row.backs else _apart(row) for row in rows]
    rows = [row for row in rows if sum(lying.card.chance for lying in row.cards) > LEAST_ROW]
    if fault := fault_of(picture, tracing, rows):
        raise BadInputError(fault)
    axis = int(runs_across(HandheldPhoto(picture, rows, designs).rows))
    rows.sort(key=lambda row: np.mean([lying.card.middle[axis] for lying in row.cards]))
    return HandheldPhoto(picture, rows, designs)


def _if_alone(row: ReadRow) -> ReadRow:
    """With no zones to go by, a back that lies alone may be the top of someone's stock."""
    if sum(lying.card.counted for lying in row.cards) > 1:
        return row
    (back,) = row.backs
    pile = replace(back.card, chance=SQUARED_SHARE, trouble=Trouble.PILE)
    return replace(row, cards=[*row.cards, Lying(pile, back.corners)])


def _apart(row: ReadRow) -> ReadRow:
    """Faces that lie apart from all backs are no center cards, unless they are a finished pile."""

    def if_a_back(lying: Lying) -> Lying:
        card = lying.card
        if card.trouble == Trouble.PILE and card.chance > 0.5:
            return lying
        decks = {deck: chance / lying.back for deck, chance in card.decks.items()}
        chance = card.chance * lying.back
        return replace(
            lying, card=replace(card, face_down=True, decks=decks, chance=chance), back=1.0
        )

    cards = map(if_a_back, row.cards)
    return replace(row, cards=[lying for lying in cards if lying.card.chance > LEAST_CARD_CHANCE])
