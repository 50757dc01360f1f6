"""One player's cards, and the moves that the rules allow with them."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from referee.game.cards import Card
from referee.game.rules import WORK_PILES
from referee.lab.simulation.play.timeline import Piece
from referee.table.geometry import Pose

PILES_TOUCH_MM = 100  # between the middles of two untidy piles


@dataclass(eq=False)
class CenterPile:
    number: int
    pose: Pose
    pieces: list[Piece] = field(default_factory=list)
    coming: list[Card] = field(default_factory=list)  # on their way here
    laid_at: float = 0.0  # its top card
    retired: bool = False
    _handlers: int = 0

    @property
    def open(self) -> bool:
        return not self.retired and not self._handlers

    @property
    def top(self) -> Card | None:
        return self.pieces[-1].card if self.pieces else None

    def touches(self, other: "CenterPile") -> bool:
        near = math.dist(self.pose.point, other.pose.point) < PILES_TOUCH_MM
        return near and other is not self and bool(other.pieces)

    @contextmanager
    def handled(self) -> Iterator[None]:
        """Nobody plays on it meanwhile."""
        self._handlers += 1
        yield
        self._handlers -= 1


@dataclass(frozen=True, eq=False)
class Move:
    source: list[Piece]
    count: int
    work: int | None = None  # the work pile that it goes to, or None for the center
    pile: CenterPile | None = None  # None for an ace


@dataclass
class Solitaire:
    """The top card of each list is its last."""

    nertz: list[Piece]
    work: list[list[Piece]]
    stock: list[Piece]
    waste: list[Piece] = field(default_factory=list)

    @classmethod
    def dealt(cls, deck: Sequence[Piece], nertz_size: int, piles: int = WORK_PILES) -> "Solitaire":
        rest = deck[nertz_size:]
        return cls(list(deck[:nertz_size]), [[p] for p in rest[:piles]], list(rest[piles:]))

    def center_moves(self, piles: Sequence[CenterPile]) -> Iterator[Move]:
        for source in (self.nertz, *self.work, self.waste):
            if source and source[-1].card.follows(None):
                yield Move(source, 1)
            for pile in piles if source else ():
                if pile.open and pile.pieces and source[-1].card.follows(pile.pieces[-1].card):
                    yield Move(source, 1, pile=pile)

    def tops_that(self, wanted: Callable[[Card], bool]) -> Iterator[Move]:
        sources = (self.nertz, *self.work, self.waste)
        return (Move(source, 1) for source in sources if source and wanted(source[-1].card))

    def waiting_moves(self, piles: Sequence[CenterPile]) -> Iterator[Move]:
        """The cards that could go to the center after one more has."""
        for move in self.tops_that(lambda _: True):
            card = move.source[-1].card
            for pile in piles:
                if pile.top and (pile.top.suit, pile.top.rank + 2) == (card.suit, card.rank):
                    yield Move(move.source, 1, pile=pile)

    def work_moves(self) -> Iterator[Move]:
        """Best first: whatever shrinks the Nertz pile, then whatever frees a work pile."""
        for index, pile in enumerate(self.work):
            if self.nertz and (not pile or self.nertz[-1].card.builds_on(pile[-1].card)):
                yield Move(self.nertz, 1, index)
        for index, pile in enumerate(self.work):
            for other in self.work:
                if pile and other and other[0].card.builds_on(pile[-1].card):
                    yield Move(other, len(other), index)
        for index, pile in enumerate(self.work):
            if self.waste and 0 < len(pile) < 7 and self.waste[-1].card.builds_on(pile[-1].card):
                yield Move(self.waste, 1, index)

    def turn_stock(self, stuck: bool) -> None:
        if not self.stock:
            self.stock, self.waste[:] = self.waste[::-1], []
            if stuck and self.stock:
                self.stock.insert(0, self.stock.pop())
        for _ in range(min(3, len(self.stock))):
            self.waste.append(self.stock.pop())
