"""The cards that a face may be at this table, where a V is a Dutch queen or a French jack."""

from collections import Counter

import numpy as np

from referee.game.cards import DECK, Card
from referee.table.faces import Face, Lettering
from referee.table.observations import Observation

TELLING_READINGS = 8  # of one letter; fewer may be blurs that were misread


class Letters:
    """Learns from the other court cards that show, anywhere on the table."""

    def __init__(self, lettering: Lettering) -> None:
        self._given = self.lettering = lettering
        self._read: Counter[str] = Counter()

    def see(self, observation: Observation) -> None:
        faces = [corner.face for corner in observation.corners if corner.t == observation.t]
        faces += [card.face for patch in observation.patches for card in patch.cards if card.face]
        self._read.update(face.mark for face in faces if face.mark)
        told = self._given.knowing({m: n >= TELLING_READINGS for m, n in self._read.items()})
        self.lettering = self.lettering if told == self.lettering else told

    def cards(self, face: Face, least_chance: float) -> dict[Card, float]:
        chances = self.lettering.chances(face)
        return {DECK[i]: float(chances[i]) for i in np.flatnonzero(chances >= least_chance)}
