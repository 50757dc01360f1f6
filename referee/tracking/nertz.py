"""How many cards a seat's Nertz pile has left, from the chance that each card has gone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from scipy.special import gammaln, softmax

from referee.game.cards import DECK
from referee.game.events import SURE, NertzCount, NertzTop
from referee.game.review import MISSED_S
from referee.table.zones import Seat
from referee.table.zoning import around_pile
from referee.tracking.dealt_piles import DealtPile, crept, dealt_piles, dealt_signs
from referee.tracking.hindsight import Hindsight
from referee.tracking.nets import LEAST_DOUBT, Numbers, SignColumns
from referee.tracking.plays import rounded
from referee.tracking.sheds import Played, Sheds
from referee.tracking.weights import Weights

WORTH_IT = 0.001  # the chance that a pile is the Nertz pile, for it to be counted
MOST_MISSED = 2.5  # cards that leave a pile unseen


@dataclass(frozen=True)
class NertzPile:
    seat: Seat  # with its Nertz zone where the pile proves to be
    counts: tuple[NertzCount, ...] = ()  # none if it was never seen. The last has the odds
    tops: tuple[NertzTop, ...] = ()


class Shedding:
    """The chance that each card on one pile has gone, and how many others went unseen."""

    def __init__(self, sheds: Sheds, weights: Weights) -> None:
        self.sheds, self.gone = sheds, sheds.gone(weights.shed)
        self.unseen = np.logaddexp(0, weights.gap.odds(sheds.gap_signs(self.gone)))
        self._gaps = sheds.gaps(self.gone)
        self.doubt: str | None = None

    def count_signs(self, size: int) -> SignColumns:
        """A case for each number of cards that may be left, from none up."""
        numbers, unseen = np.arange(size + 1), self.unseen.sum() + LEAST_DOUBT
        poisson = np.exp(numbers * np.log(unseen) - unseen - gammaln(numbers + 1))
        shed = reduce(np.convolve, ([1 - gone, gone] for gone in self.gone), poisson)
        off = abs(size - numbers[:, None] - np.arange(len(shed)))
        return {
            "counted": np.log(shed[size::-1] + LEAST_DOUBT),
            "off": np.sqrt(off) @ shed,
            **{sign: (numbers == 0) * by for sign, by in self.sheds.emptiness(self.gone).items()},
        }

    def times(self, shed: int) -> list[float]:
        """When each of so many cards most likely left."""
        sheds = self.sheds
        cases = [*zip(self.gone, sheds.left[sheds.cards], strict=True)]
        for expected, (start, end) in zip(self.unseen, self._gaps, strict=True):
            cases += [(expected / (n + 1), min(start + n + 1, end)) for n in range(shed)]
        return sorted(float(t) for _, t in sorted(cases, reverse=True)[:shed])


def nertz_pile(
    hand: Hindsight, number: int, size: int, played: Played, weights: Weights
) -> NertzPile:
    """Each pile that may be the one is counted."""
    seat, piles = hand.table.seats[number], dealt_piles(hand, number)
    if not piles:
        return NertzPile(seat)
    chances = softmax(weights.dealt.odds(dealt_signs(piles, hand, number, size)))
    likely = [n for n in np.argsort(-chances) if chances[n] > WORTH_IT]
    sheddings = [_followed(hand, number, piles[n], size, played, weights) for n in likely]
    counts = [softmax(weights.count.odds(shedding.count_signs(size))) for shedding in sheddings]
    odds = chances[likely] @ counts / chances[likely].sum()
    return NertzPile(
        around_pile(seat, piles[likely[0]].pose, hand.table.center),
        tuple(_counts(seat.name, odds, sheddings[0], float(hand.dealt[number]))),
        tuple(_clear_tops(seat.name, sheddings[0].sheds)),
    )


def _followed(
    hand: Hindsight, seat: int, pile: DealtPile, size: int, played: Played, weights: Weights
) -> Shedding:
    """A pile that vanishes with many cards left went with its top card, wherever that did."""
    shedding = Shedding(Sheds(hand, seat, pile, played), weights)
    top = shedding.sheds.carried_off(shedding.gone)
    if top is None or shedding.gone.sum() + shedding.unseen.sum() > size - MOST_MISSED:
        return shedding
    if (place := shedding.sheds.put_down_at(top)) is None:
        shedding.gone[top] = played.chance[shedding.sheds.cards[top]]
    else:
        pile = replace(pile, places=np.append(pile.places, crept(hand, seat, place)))
        shedding = Shedding(Sheds(hand, seat, pile, played), weights)
    shedding.doubt = "the Nertz pile was moved"
    return shedding


def _counts(player: str, odds: Numbers, shedding: Shedding, dealt: float) -> Iterator[NertzCount]:
    size, (left, *others) = len(odds) - 1, np.argsort(-odds).tolist()
    times = [dealt, *shedding.times(size - left)]
    times += times[-1:] * (size - left + 1 - len(times))
    unlikelier = tuple((n, chance) for n in others if (chance := rounded(float(odds[n]))))
    t = -np.inf
    for count, at in zip(range(size, left - 1, -1), times, strict=True):
        t = round(max(at, t + 0.001), 3)
        seen = NertzCount(t, player, count)
        yield replace(seen, doubt=shedding.doubt, odds=unlikelier) if count == left else seen


def _clear_tops(player: str, sheds: Sheds) -> Iterator[NertzTop]:
    """The cards that lay on the pile for long, and were read beyond doubt."""
    for card in sheds.cards:
        since, until = (round(float(t[card]), 3) for t in (sheds.came, sheds.left))
        if sheds.whole[card] > SURE and until - since >= MISSED_S:
            yield NertzTop(since, player, DECK[card], until)
