"""Cards that may lie in the center, though its piles as they were read have no slot for them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from referee.game.cards import ACE, DECK, KING, Card
from referee.game.events import SURE, Glimpse, Play
from referee.table.geometry import Point
from referee.tracking.center import Pile
from referee.tracking.hindsight import WASTE, Hindsight, last_of_all
from referee.tracking.nets import Net, Numbers, SignColumns, lasting, sureness
from referee.tracking.plays import rounded
from referee.tracking.reaches import REACH_S
from referee.tracking.readings import ON_PILE_MM
from referee.tracking.sheds import Played
from referee.tracking.sightings import CARD_NUMBERS, CENTER, Sightings, strongest
from referee.tracking.slots import Slot
from referee.tracking.witnesses import FETCHED_S

WORTH_NOTING = 1e-4
IS_ACE = np.array([card.rank == ACE for card in DECK])


class Strays:
    """An ace, or a card that a pile would take. It left a layout for good, or it was glimpsed."""

    def __init__(
        self,
        hand: Hindsight,
        piles: Sequence[Pile],
        slots: Sequence[Slot],
        searched: Mapping[Card, float],
    ) -> None:
        """`searched` has the cards that the search of the center nearly found."""
        self._hand, self._piles = hand, piles
        self._searched = np.array([searched.get(card, 0.0) for card in DECK])
        center = hand.faces[hand.faces.seat == CENTER]
        placed = np.zeros(len(center), bool)
        # For each card, since when a pile that would take it has not shown, and which that is.
        self._open = np.full((2, len(DECK)), math.inf)
        self._onto: dict[int, tuple[int, Point]] = {}
        for arrival in (slot.arrival for slot in slots if not slot.arrival.taken):
            layer = arrival.layer
            places = [piles[arrival.pile - 1].place, arrival.window.place]
            places += [stay.place for stay in layer.stays]
            near = abs(center.place[:, None] - np.array(places) @ (1, 1j)) < ON_PILE_MM
            placed |= (center.card == CARD_NUMBERS[layer.card]) & near.any(1)
        for number, pile in enumerate(piles, 1):
            top, shown = pile.top, pile.last_seen
            for step, rank in enumerate(range(top.card.rank + 1, KING + 1)[:2]):
                card = CARD_NUMBERS[Card(rank, top.card.suit)]
                if shown < self._open[step, card]:
                    self._open[step, card], self._onto[card] = shown, (number, pile.place)
        self._loose = center[~placed]
        self.cards = np.flatnonzero(IS_ACE | np.isfinite(self._open).any(0) | (self._searched > 0))

    def signs(self, seat: int, played: Played) -> SignColumns:
        hand, seen, loose = self._hand, self._hand.seats[seat], self._loose
        went, lay = last_of_all(seen, seen.trust), last_of_all(seen, seen.trust * seen.lying)
        gone = (seen.last < hand.end - 2 * REACH_S) * (1 - played.chance[seen.card])
        room, later_room = self._open[:, seen.card] < seen.last + FETCHED_S / 2
        lately = seen.last > self._open[0, seen.card] - FETCHED_S
        from_pile = lay * gone / (1 + np.exp(2 * (hand.turnover(seen.place) - WASTE)))
        left = self._left(seat)[loose.card]
        brought = (left - REACH_S < loose.first) & (loose.first < left + FETCHED_S / 2)

        def total(among: Sightings, strengths: Numbers) -> Numbers:
            return np.asarray(np.bincount(among.card, strengths, len(DECK)), float)

        def best(strengths: ArrayLike) -> Numbers:
            return strongest(loose.card, np.multiply(loose.trust, strengths), len(DECK))

        by_card = {
            "ace": IS_ACE,
            "played": played.chance,
            "searched": sureness(1 - WORTH_NOTING / (self._searched + WORTH_NOTING)),
            "unwatched": lasting(np.minimum(hand.end - self._open[0], FETCHED_S)),
            "kept": total(seen, went * (seen.last >= hand.end - 2 * REACH_S)),
            "ace_went": IS_ACE * total(seen, went * gone),
            "ace_left_a_pile": IS_ACE * total(seen, from_pile),
            "next_went": total(seen, went * gone * room * lately),
            "next_left_a_pile": total(seen, from_pile * room),
            "later_left_a_pile": total(seen, from_pile * later_room),
            "glimpsed_lying": best(loose.lying),
            "glimpsed_long": lasting(total(loose, loose.trust * (loose.last - loose.first))),
            "brought": best(brought) * total(seen, went * gone),
        }
        return {name: column[self.cards] for name, column in by_card.items()}

    def _left(self, seat: int, lying: bool = False) -> Numbers:
        """When each card was last seen at the seat."""
        seen = self._hand.seats[seat]
        seen = seen[(seen.trust > 0.5) & (seen.lying >= lying)]
        return strongest(seen.card, seen.last, len(DECK), -math.inf)

    def glimpses(self, seat: int, played: Played, net: Net, over: float) -> Iterator[Glimpse]:
        player, left = self._hand.table.players[seat], self._left(seat)
        lay, chances = self._left(seat, lying=True), net.chances(self.signs(seat, played)).tolist()
        for card, chance in zip(self.cards.tolist(), chances, strict=True):
            loose = self._loose[self._loose.card == card]
            if (loose.whole & loose.missed & (loose.trust > SURE) & (loose.last > lay[card])).any():
                chance = min(chance, self._searched[card])  # the search saw it come, and go
            if chance > WORTH_NOTING:
                pile, (x, y), shown = self._whereabouts(card)
                t = left[card] + REACH_S if math.isfinite(left[card]) else shown
                play = Play(round(float(min(t, over)), 3), pile, DECK[card], player, inferred=True)
                odds, place = ((player, 1.0),), (round(x), round(y))
                yield Glimpse(play.t, replace(play, place=place, odds=odds, chance=rounded(chance)))

    def _whereabouts(self, card: int) -> tuple[int, Point, float]:
        """The pile that it would lie on, where that is, and when it would have come."""
        if card in self._onto:
            return *self._onto[card], self._open[:, card].min()
        loose, pile = self._loose[self._loose.card == card], len(self._piles) + 1 + card // KING
        if not len(loose):
            return pile, tuple(self._hand.table.center.mean(0)), math.inf
        best = np.argmax(loose.trust * (loose.last - loose.first))
        return pile, (loose.place[best].real, loose.place[best].imag), loose.first[best]
