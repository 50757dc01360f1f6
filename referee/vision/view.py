"""The camera's view of one table: its plane and its zones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.errors import BadInputError
from referee.table.geometry import (
    CARD_LENGTH_MM,
    Image,
    Points,
)
from referee.table.plane import fit_plane
from referee.table.table_file import TableFile
from referee.table.zones import Table
from referee.vision.any_photo import find_cards
from referee.vision.overhead import Overhead

WIDEST_TABLE_MM = 6000


@dataclass(frozen=True, eq=False)
class View(Overhead):
    table: Table
    size: tuple[int, int]

    @classmethod
    def fitted(cls, file: TableFile, size: tuple[int, int], cards: Sequence[Points]) -> "View":
        """`cards` are outlines in pixels, used if the file holds no plane."""
        to_picture = file.to_picture(size)
        plane = (
            fit_plane(cards, size) if file.plane is None else file.plane @ np.linalg.inv(to_picture)
        )
        table = Table.laid_out(file, plane @ to_picture)
        if not 2 * CARD_LENGTH_MM < np.ptp(table.outline, axis=0).max() < WIDEST_TABLE_MM:
            raise BadInputError(f"{file.path}: its zones don't fit a table with cards of this size")
        return cls(plane, table, size)


def card_outlines(picture: Image) -> list[Points]:
    """The outlines, in pixels, of cards that show whole: what a plane is fitted to."""
    cards = find_cards(picture, thorough=True)
    return [card.corners for card in cards if card.top and card.confidence > 0.8]
