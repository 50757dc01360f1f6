"""What a reader makes of a card's face, and the cards that this stands for in a deck's language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from referee.game.cards import DECK, KING, SUITS, Card
from referee.game.indices import MARKS, Language, marks_of

Chances: TypeAlias = NDArray[np.floating]

LEAST_CONFIDENCE = 0.6  # below this a face is reported as unreadable, not guessed
LEAST_CHANCE = 1e-4  # of anything, so that one confident misreading can be outvoted
CLEAR_CHANCE = 0.9
FAIR_CHANCE = 0.3  # for a letter to say anything about its deck
STRAY_LETTER = 0.02  # the odds of a letter that is not of the language that a user named
STRANGE_DECK = 0.04  # the odds of unknown suits, as the readers learned them
# V is a Dutch queen and a French jack. These letters tell which, the kings' the more surely.
TELLING_LETTERS = {Language.DUTCH: {"H": 3, "B": 1}, Language.FRENCH: {"R": 3, "D": 1}}


@dataclass(frozen=True, eq=False)
class Face:
    """Each array sums to 1. Its last entry stands for anything that the reader doesn't know."""

    marks: Chances  # by MARKS
    suits: Chances  # by SUITS

    @classmethod
    def from_logits(cls, marks: Chances, suits: Chances) -> "Face":
        return cls(softmax(marks), softmax(suits))

    @classmethod
    def of(cls, card: Card, sure: float = 0.999, language: Language = Language.ENGLISH) -> "Face":
        def peaked(length: int, at: int) -> Chances:
            return np.where(np.arange(length) == at, sure, (1 - sure) / (length - 1))

        mark = MARKS.index(marks_of(language)[card.rank - 1])
        return cls(peaked(len(MARKS) + 1, mark), peaked(len(SUITS) + 1, SUITS.index(card.suit)))

    @cached_property
    def clarity(self) -> float:
        """The chance of the likeliest mark and suit that the reader knows."""
        return float(self.marks[:-1].max() * self.suits[:-1].max())

    @property
    def mark(self) -> str | None:
        """The number or the letter, if that is beyond doubt."""
        best = int(self.marks[:-1].argmax())
        return MARKS[best] if self.marks[best] > CLEAR_CHANCE else None

    def among(self, others: Iterable["Face"]) -> "Face":
        """An unknown suit is rare in general, but not beside other cards that have one."""
        strange = [other.suits[-1] > CLEAR_CHANCE for other in others if other.mark]
        suits = self.suits.copy()
        suits[-1] *= max(1, sum(strange) / (1 + strange.count(False)) / STRANGE_DECK)
        return Face(self.marks, suits / suits.sum())

    def agreement(self, other: "Face") -> float:
        """The odds that two readings are of one card, against their being of any two."""
        return len(DECK) * float(self.marks @ other.marks) * float(self.suits @ other.suits)


@dataclass(frozen=True)
class Lettering:
    """The languages that the cards in question may be in."""

    languages: frozenset[Language] = frozenset(Language)

    @classmethod
    def named(cls, languages: Iterable[Language | None]) -> "Lettering":
        """Of several decks. None stands for one whose language nobody gave."""
        named = {*languages}
        return cls() if None in named or not named else cls(frozenset(filter(None, named)))

    def told_by(self, faces: Iterable[Face]) -> "Lettering":
        """With V settled by the other letters that have been read, if they settle it."""
        chances = np.max([np.zeros(len(MARKS) + 1), *(face.marks for face in faces)], 0)
        return self.knowing(dict(zip(MARKS, chances.tolist(), strict=False)))

    def knowing(self, read: Mapping[str, float]) -> "Lettering":
        """`read` has the chance that each letter shows. An R often looks half like a K."""
        fair = {letter: chance for letter, chance in read.items() if chance > FAIR_CHANCE}
        weights = {
            language: max(weight * fair.get(letter, 0) for letter, weight in letters.items())
            for language, letters in TELLING_LETTERS.items()
        }
        if max(weights.values()) <= 2 * min(weights.values()) or not {*weights} <= self.languages:
            return self
        return Lettering(self.languages - {min(weights, key=lambda language: weights[language])})

    @cached_property
    def _ranks(self) -> Chances:
        """For each mark, the weight that it gives each rank."""
        weights = np.zeros((len(MARKS) + 1, KING))
        for language in Language:
            spots = [MARKS.index(mark) for mark in marks_of(language)], np.arange(KING)
            weight = 1 if language in self.languages else STRAY_LETTER
            weights[spots] = np.maximum(weights[spots], weight)
        return np.asarray(weights / np.maximum(1, weights.sum(1, keepdims=True)))

    def chances(self, face: Face) -> Chances:
        """Of each card in DECK. What is missing from 1 is the chance that it is none of them."""
        ranks = face.marks @ self._ranks
        ranks /= ranks.sum() + face.marks[-1] + 1e-12
        return np.outer(face.suits[:-1], ranks).ravel()

    def best(self, face: Face) -> tuple[Card, float]:
        chances = self.chances(face)
        return DECK[int(chances.argmax())], float(chances.max())


ANY_LETTERING = Lettering()


def softmax(logits: Chances) -> Chances:
    odds = np.exp(logits - logits.max())
    return np.asarray(odds / odds.sum())
