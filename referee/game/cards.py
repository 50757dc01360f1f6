"""The 52 cards, and which may lie on which."""

from dataclasses import dataclass
from enum import StrEnum

RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE = 1
JACK = 11
KING = 13


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


@dataclass(frozen=True, order=True)
class Card:
    rank: int
    suit: Suit

    def __post_init__(self) -> None:
        if not ACE <= self.rank <= KING:
            raise ValueError(f"no card has rank {self.rank}")

    def __str__(self) -> str:
        return RANK_NAMES[self.rank - 1] + self.suit

    @property
    def spoken(self) -> str:
        """As people write it, such as 7♥."""
        return RANK_NAMES[self.rank - 1] + "♣♦♥♠"[SUITS.index(self.suit)]

    @classmethod
    def parse(cls, text: str) -> "Card":
        name = text.strip().upper()
        if name[:-1] not in RANK_NAMES or name[-1] not in "CDHS":
            raise ValueError(f"{text!r} is not a card such as AS or 10H")
        return cls(RANK_NAMES.index(name[:-1]) + 1, Suit(name[-1]))

    def follows(self, top: "Card | None") -> bool:
        """Whether it may go on a center pile that shows `top`; None is the bare table."""
        if top is None:
            return self.rank == ACE
        return self.suit == top.suit and self.rank == top.rank + 1

    def builds_on(self, top: "Card") -> bool:
        """Whether it may go on a work pile that shows `top`."""
        return self.rank == top.rank - 1 and self.suit.red != top.suit.red


SUITS = tuple(Suit)
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
