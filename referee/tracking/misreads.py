"""Readings of a pile that the cards before and after them show to be misread."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from referee.game.cards import ACE, Card, Suit
from referee.tracking.piles import Pile, Reading

BEYOND_DOUBT = 0.95  # below this, a misreading is likelier than a foul that play carries on from
AT_A_GLANCE_S = 0.25  # no card is laid between two readings that are this close


def with_misreads_settled(readings: Sequence[Reading]) -> list[Reading]:
    """An unclear card between two clear ones, such as a 9 that passed for a queen on an 8.

    It is mended only if it resembles the card that fits there: the same suit, or rank and color.
    """
    faces = [(reading, reading.top) for reading in readings if isinstance(reading.top, Card)]
    runs = [
        (card, [reading for reading, _ in run])
        for card, run in itertools.groupby(faces, key=lambda face: face[1])
    ]
    mended: dict[int, Card] = {}
    under: Card | None = None
    for (card, run), (over, later) in itertools.pairwise(runs):
        at_once = later[0].first_seen - run[0].first_seen < AT_A_GLANCE_S
        if at_once and over.follows(under) and _confidence(run) < BEYOND_DOUBT:
            mended |= {id(reading): over for reading in run}
            continue
        if over.rank > ACE and _confidence(run) < min(BEYOND_DOUBT, _confidence(later)):
            fitting = Card(over.rank - 1, over.suit)
            twin = card.rank == fitting.rank and card.suit.red == fitting.suit.red
            resembles = twin or card.suit == fitting.suit
            if resembles and fitting.follows(under):
                mended |= {id(reading): fitting for reading in run}
                card = fitting
        under = card
    return [replace(r, top=mended[id(r)]) if id(r) in mended else r for r in readings]


def with_other_ace(pile: Pile) -> Pile:
    """The pile, with its ace taken for the other one of that color."""
    readings = [
        replace(r, top=Card(ACE, _twin(r.top.suit)))
        if isinstance(r.top, Card) and r.top == pile.first_card
        else r
        for r in pile.readings
    ]
    return replace(pile, readings=readings)


def trust_in_ace(pile: Pile) -> float:
    """As it was read, unless a later card bears it out or belies it. 1 if there is no ace."""
    ace = pile.first_card
    if ace is None or ace.rank != ACE:
        return 1.0
    tops = (reading.top for reading in pile.readings if isinstance(reading.top, Card))
    if over := next((card for card in tops if card != ace), None):
        return float(over.suit != _twin(ace.suit))
    return _confidence([reading for reading in pile.readings if reading.top == ace])


def _twin(suit: Suit) -> Suit:
    return next(other for other in Suit if other != suit and other.red == suit.red)


def _confidence(run: Sequence[Reading]) -> float:
    return max(reading.confidence for reading in run)
