"""A reading of a face as a few numbers, which say how it stands to the true card."""

import math
from collections.abc import Sequence

import numpy as np

from referee.game.cards import DECK, KING, SUITS
from referee.game.indices import MARKS
from referee.lab.unfilmed.noise import Choice, Dice, Record
from referee.table.faces import Face
from referee.table.geometry import Points

FACE_COLUMNS = 7
# By whether there is no index there at all, and by the true mark or suit.
RIVAL_MARK = Choice("rival mark", (2, KING), len(MARKS))
RIVAL_SUIT = Choice("rival suit", (2, len(SUITS)), len(SUITS))
WORTH_NAMING = 0.05  # a rival's chance
LEAST = 1e-7
_MARKS = np.array([card.rank - 1 for card in DECK])
_SUITS = np.array([SUITS.index(card.suit) for card in DECK])


def chance_of(faces: Sequence[Face | None], numbers: Points) -> Points:
    """By face and by card: how sure that reading is that it is that card."""
    marks, suits = _MARKS[numbers % len(DECK)], _SUITS[numbers % len(DECK)]
    chances = [f.marks[marks] * f.suits[suits] if f else np.zeros(len(numbers)) for f in faces]
    return np.reshape(chances, (len(faces), len(numbers)))


def described(record: Record, face: Face | None, number: int, stray: bool = False) -> list[float]:
    """As logarithms. First come the odds of the true card.

    Then, for the mark and for the suit: the chance of the true one, of its best rival, and of none
    that the reader knows.
    """
    if face is None:
        return [0.0] * FACE_COLUMNS
    row = []
    for choice, chances, true in (
        (RIVAL_MARK, face.marks, _MARKS[number % len(DECK)]),
        (RIVAL_SUIT, face.suits, _SUITS[number % len(DECK)]),
    ):
        rival = int(np.where(np.arange(choice.outcomes) == true, -1, chances[:-1]).argmax())
        row += [chances[true], chances[rival], chances[-1]]
        if chances[rival] > WORTH_NAMING:
            record.chose(choice, [stray, true], rival)
    right = float(row[0]) * float(row[3])
    return [math.log(chance + LEAST) for chance in (right / (1 + LEAST - min(1, right)), *row)]


class Misreadings:
    """A card that is taken for another is taken for the same one each time."""

    def __init__(self, dice: Dice, decks: int) -> None:
        self._dice, self._true = dice, np.tile([_MARKS, _SUITS], decks)
        self._rivals = self._drawn(self._true, stray=False)

    def _drawn(self, true: Points, stray: bool) -> Points:
        pairs = zip((RIVAL_MARK, RIVAL_SUIT), true, strict=True)
        return np.array([self._dice.choose(choice, [stray, ours]) for choice, ours in pairs])

    def faces(self, numbers: Points, columns: Points, stray: bool = False) -> list[Face]:
        true = self._true[:, numbers]
        rivals = self._drawn(true, stray) if stray else self._rivals[:, numbers]
        marks = _spread(len(MARKS), true[0], rivals[0], columns[1:4])
        return list(map(Face, marks, _spread(len(SUITS), true[1], rivals[1], columns[4:7])))


def _spread(known: int, true: Points, rivals: Points, logs: Points) -> Points:
    """What the three chances leave is shared out evenly."""
    (right, rival, unknown), cases = np.exp(logs), np.arange(len(true))
    rest = np.minimum(rival, np.maximum(1 - right - rival - unknown, LEAST) / (known - 2))
    chances = np.repeat(rest[:, None], known + 1, 1)
    chances[cases, rivals], chances[:, -1] = rival, unknown
    chances[cases, true] = right
    return np.asarray(chances / chances.sum(1, keepdims=True), np.float32)
