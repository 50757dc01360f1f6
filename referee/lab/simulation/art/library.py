"""The raw material from which decks and tables are drawn."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from referee.game.cards import Card
from referee.game.indices import Language
from referee.lab.simulation.art.ink import Font
from referee.table.geometry import Image

Faces: TypeAlias = Mapping[Card, Image]

# Every card picture has this size, about two pixels a millimetre, whatever the card's width.
CARD_ART_PX = (128, 180)


@dataclass(frozen=True)
class Library:
    """The default holds only Pillow's own font, which no model that reads faces has trained on."""

    fonts: tuple[Font, ...] = (None,)
    pip_fonts: tuple[Font, ...] = ()
    printed_decks: tuple[Faces, ...] = ()
    foreign_decks: tuple[tuple[Faces, Language], ...] = ()  # printed too, with other letters
    figures: tuple[Faces, ...] = ()  # decks whose courts are large figures, with no use as faces
    photographed_decks: tuple[Faces, ...] = ()
    backs: tuple[Image, ...] = ()
    jokers: tuple[Image, ...] = ()
    pictures: tuple[Image, ...] = ()
    surfaces: tuple[Image, ...] = ()
    objects: tuple[Image, ...] = ()  # with alpha
    hands: tuple[Image, ...] = ()  # with alpha, wrist at the bottom
