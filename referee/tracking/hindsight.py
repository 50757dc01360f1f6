"""A whole hand as it was seen, from the deal to its end: all that the score is worked out from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from referee.game.cards import DECK, KING
from referee.game.events import SURE
from referee.table.zones import Table
from referee.tracking.evidence import DEAL_S
from referee.tracking.nets import Numbers
from referee.tracking.sightings import BACK, SQUARELY_MM, Sightings

ROUGHLY_MM = 4.0  # places are no surer
WASTE = math.log(KING)  # a turnover that no other pile has
PUT_BACK_S = 1.5  # for a card that was in the air at the call


@dataclass(frozen=True, eq=False)
class Hindsight:
    table: Table
    everything: Sightings
    first_play: float
    end: float  # what shows later is the putting away

    @cached_property
    def dealt(self) -> Numbers:
        """For each seat, when two of the cards had come that still lay there at the first play."""
        seen, before = self.everything, self.first_play - DEAL_S / 2
        # A card may come to lie just where it lay in the hand before. It was not there in between.
        until = np.where(seen.last < seen.since, seen.last, seen.until)
        lay = seen[seen.lying & (seen.trust > SURE) & (seen.card < BACK) & (until > before)]
        lay, dealt = lay[np.argsort(lay.first)], np.full(len(self.table.seats) + 1, before)
        for seat in range(len(self.table.seats)):
            ours = lay[lay.seat == seat]
            dealt[seat] = ours.first[ours.card != ours.card[:1]].min(initial=before)
        return dealt

    @cached_property
    def _seen(self) -> Sightings:
        seen = self.everything
        seen = seen[(seen.last > self.dealt[seen.seat] - DEAL_S) & (seen.first < self.end)]
        seen.missed &= seen.until < self.end
        seen.last, seen.until = np.minimum((seen.last, seen.until), self.end)
        return seen[np.argsort(seen.card, kind="stable")]

    @cached_property
    def faces(self) -> Sightings:
        return self._seen[self._seen.card < BACK]

    @cached_property
    def blanks(self) -> Sightings:
        """Backs, and the bare table."""
        return self._seen[self._seen.card >= BACK]

    @cached_property
    def seats(self) -> Sequence[Sightings]:
        return [self.faces[self.faces.seat == seat] for seat in range(len(self.table.seats))]

    def of(self, card: int) -> Sightings:
        return self.faces[slice(*np.searchsorted(self.faces.card, (card, card + 1)))]

    def turnover(self, places: Numbers) -> Numbers:
        """How many cards have shown at each place, as a logarithm. The waste shows most."""
        (cards, tops), (places, which) = self._tops, np.unique(roughly(places), return_inverse=True)
        shown = np.zeros((len(places), len(DECK)), bool)
        place, top = np.nonzero(abs(places[:, None] - tops) < SQUARELY_MM / 2)
        shown[place, cards[top]] = True
        return np.asarray(np.log1p(shown.sum(1))[which])

    @cached_property
    def laid(self) -> Sightings:
        """Each card as it was put down."""
        return self.faces[self.faces.lying & (self.faces.trust > 0.5) & (self.faces.spell == 0)]

    @cached_property
    def _tops(self) -> tuple[NDArray[np.intp], Numbers]:
        places, where = np.unique(roughly(self.laid.place), return_inverse=True)
        spots, cards = np.divmod(np.unique(where * len(DECK) + self.laid.card), len(DECK))
        return cards, places[spots]


def roughly(places: Numbers) -> Numbers:
    return np.asarray(np.round(places / ROUGHLY_MM) * ROUGHLY_MM)


def last_of_all(seen: Sightings, trust: Numbers) -> Numbers:
    """For each, the chance that it is true and that no later one of that card and seat is."""
    copies = seen.seat * len(DECK) + seen.card
    order = np.lexsort((-seen.last, copies))
    steps = 2.0 * copies[order]  # so that each copy's running maximum starts afresh
    so_far = np.maximum.accumulate(steps + trust[order])
    found = np.empty(len(seen))
    found[order] = so_far - np.maximum(steps, np.append(-math.inf, so_far)[:-1])
    return found
