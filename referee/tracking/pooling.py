"""Many readings of one card, pooled into one."""

import numpy as np

from referee.table.faces import LEAST_CHANCE, Chances, Face

# Frames of one card share its print, its light and its glare, and so most of their errors.
SHARED_ERROR = 0.6
LEAST_WEIGHT = 0.02
WHOLE_WEIGHT = 4.0  # of a card at rest with all its pips, against one corner


class Pool:
    """A clear reading counts for more than a blur, and a hundred for little more than three."""

    def __init__(self, first: Face) -> None:
        self._weight = _weight(first)
        self._marks, self._suits = (self._weight * _logs(p) for p in (first.marks, first.suits))
        self._face: Face | None = first

    def add(self, face: Face, whole: bool = False) -> None:
        weight = _weight(face) * (WHOLE_WEIGHT if whole else 1)
        self._weight, self._face = self._weight + weight, None
        self._marks += weight * _logs(face.marks)
        self._suits += weight * _logs(face.suits)

    @property
    def face(self) -> Face:
        if self._face is None:
            clear = max(1.0, self._weight)
            power = clear / (1 + (clear - 1) * SHARED_ERROR) / self._weight
            self._face = Face.from_logits(power * self._marks, power * self._suits)
        return self._face


def _weight(face: Face) -> float:
    return float(face.marks.max() * face.suits.max()) ** 2 + LEAST_WEIGHT


def _logs(chances: Chances) -> Chances:
    return np.asarray(np.log(chances.astype(float) + LEAST_CHANCE))
