"""How well a reading fits a card that lies at a place, against its being no such thing."""

import math

import numpy as np

from referee.game.cards import DECK, Card
from referee.tracking.evidence import Evidence
from referee.tracking.reaches import bell
from referee.tracking.readings import ON_PILE_MM, Reading
from referee.tracking.stays import LONG_FREE_S, LYING_S
from referee.tracking.weights import Signs, Weights, weighed

WHOLE_ODDS = 15.0  # a whole card that is seen at rest is all but never in a hand
WORTH_WEIGHING = -1.5
CARD_MISREAD = 5e-6  # the least chance of any card, however clear the reading
PLAUSIBLE = 0.002


def lying_signs(reading: Reading) -> Signs:
    """Of a card that was never seen whole, as it would have been had it lain open for long."""
    stay = reading.stay
    assert stay and stay.face
    clarity = stay.face.clarity
    return {
        "base": 1.0,
        "clear": clarity,
        "sharp": min(1.0, -math.log10(1.001 - clarity) / 3),
        "still": min(1.0, stay.still_s / (3 * LYING_S)),
        "on_pile": bell(reading.off_mm, ON_PILE_MM / 3),
        "covered": stay.covered,
        "long_open": min(1.0, stay.free_s / LONG_FREE_S) * (1 - stay.covered),
        "carried_on": stay.moved_on and not stay.lying,
    }


class Likelihood:
    """Of one reading of a face. A corner adds nothing to a look at the whole card."""

    def __init__(self, reading: Reading, evidence: Evidence, weights: Weights) -> None:
        stay = reading.stay
        assert stay and stay.face
        self.odds = WHOLE_ODDS
        if not reading.whole:
            # The weights give the odds that a card came, so its coming must not be charged twice.
            came = -math.inf if stay.whole else weighed(lying_signs(reading), weights.lying)
            self.odds = came - weights.moves["play"]
        chances = evidence.letters.lettering.chances(stay.face) if self.matters else np.ones(1)
        self._chances = dict(zip(DECK, (chances / chances.max()).tolist(), strict=False))
        likeliest = sorted(self._chances.items(), key=lambda pair: -pair[1])[:3]
        self.cards = [card for card, chance in likeliest if chance > PLAUSIBLE]
        self._place = stay.place

    @property
    def matters(self) -> bool:
        return self.odds > WORTH_WEIGHING

    def of(self, card: Card) -> float:
        return self.odds + math.log(self._chances[card] + CARD_MISREAD)

    def at(self, place: tuple[float, float], scatter_mm: float) -> float:
        """Most cards lie within `scatter_mm` of their pile's middle, but a few lie far off."""
        return -2 * math.log1p((math.dist(place, self._place) / scatter_mm) ** 2 / 4)
