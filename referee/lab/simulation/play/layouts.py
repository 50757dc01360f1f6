"""The truth of each player's layout, at every moment."""

from dataclasses import dataclass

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
