"""The truth of each player's layout, at every moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.game.cards import Card


@dataclass(frozen=True)
class LayoutState:
    """From `t` until the player's next state. Each pile's top card is its last.

    A card that is being carried, or is in the center, is in none of the piles.
    """

    t: float
    player: str
    nertz: tuple[Card, ...]
    nertz_face_up: bool
    work: tuple[tuple[Card, ...], ...]
    waste: tuple[Card, ...]
    waste_in_hand: bool  # its top card is held with the stock, and is not on the table
    stock: tuple[Card, ...]

    def document(self) -> dict[str, Any]:
        def names(cards: Sequence[Card]) -> list[str]:
            return [str(card) for card in cards]

        return {
            "t": round(self.t, 3),
            "player": self.player,
            "nertz": names(self.nertz),
            "nertz_face_up": self.nertz_face_up,
            "work": [names(pile) for pile in self.work],
            "waste": names(self.waste),
            "waste_in_hand": self.waste_in_hand,
            "stock": names(self.stock),
        }
