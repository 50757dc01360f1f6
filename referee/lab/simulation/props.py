"""The decks that a simulated table plays with."""

from dataclasses import dataclass, field

import numpy as np

from referee.lab.simulation.art import ink
from referee.lab.simulation.art.backs import draw_back
from referee.lab.simulation.art.faces import Cut, GeneratedDeck
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.art.library import Faces, Library
from referee.lab.simulation.play.timeline import Lying
from referee.lab.simulation.sprites import Sprite, card_sprite
from referee.table.geometry import CARD_LENGTH_MM, Image


@dataclass(frozen=True, eq=False)
class Deck:
    faces: Faces
    back: Image
    width_mm: float
    _sprites: dict[object, Sprite] = field(default_factory=dict)

    def sprite(self, lying: Lying) -> Sprite:
        key = lying.face_up and lying.piece.card
        if key not in self._sprites:
            picture = self.faces[lying.piece.card] if lying.face_up else self.back
            self._sprites[key] = card_sprite(picture, self.width_mm, rim=0.35)
        return self._sprites[key]

    def enrolment_picture(self) -> Image:
        return ink.resized(self.back, 2 * self.width_mm, 2 * CARD_LENGTH_MM)


def draw_decks(rng: Rng, count: int, faces: Faces | None = None) -> list[Deck]:
    """Decks in a font that the readers never saw. Some share a design, and some a color."""
    designs = rng.integers(2**32, size=count).tolist()
    hues = rng.permutation(np.arange(8) / 8)
    decks = []
    for index in range(count):
        twin = index % 2 == 1 and rng.random()
        design = designs[index - (0 < twin < 0.4)]
        hue = hues[index - (twin > 0.85)]
        color = ink.hsv(hue, 0.8, 0.75 if round(hue * 8) % 2 == 0 else 0.45)
        cut = pick(rng, [Cut.STANDARD, Cut.STANDARD, Cut.JUMBO])
        decks.append(
            Deck(
                faces or GeneratedDeck(rng, Library(), cut),
                draw_back(design, color, Library()),
                pick(rng, [63.0, 63.0, 57.0]),
            )
        )
    return decks
