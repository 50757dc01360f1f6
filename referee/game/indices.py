"""What decks print in their corners, and the rank that it stands for in each language."""

from enum import StrEnum

from referee.game.cards import RANK_NAMES


class Language(StrEnum):
    ENGLISH = "en"
    DUTCH = "nl"
    FRENCH = "fr"
    GERMAN = "de"
    SWEDISH = "sv"


COURT_LETTERS = {
    Language.ENGLISH: ("J", "Q", "K"),
    Language.DUTCH: ("B", "V", "H"),
    Language.FRENCH: ("V", "D", "R"),
    Language.GERMAN: ("B", "D", "K"),
    Language.SWEDISH: ("Kn", "D", "K"),
}
# An ace may be printed as A, 1 or E. None of those means anything else, so all are the mark A.
MARKS = (*RANK_NAMES, "B", "V", "H", "D", "R", "Kn")


def marks_of(language: Language) -> tuple[str, ...]:
    """From the ace to the king."""
    return (*RANK_NAMES[:10], *COURT_LETTERS[language])
