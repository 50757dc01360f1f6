"""Readings of a pile that the cards before and after them show to be misread."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from referee.game.cards import ACE, Card
from referee.tracking.piles import Reading

BEYOND_DOUBT = 0.95  # below this, a misreading is likelier than a foul that play carries on from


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
        if over.rank > ACE and _confidence(run) < min(BEYOND_DOUBT, _confidence(later)):
            fitting = Card(over.rank - 1, over.suit)
            twin = card.rank == fitting.rank and card.suit.red == fitting.suit.red
            resembles = twin or card.suit == fitting.suit
            if resembles and fitting.follows(under):
                mended |= {id(reading): fitting for reading in run}
                card = fitting
        under = card
    return [replace(r, top=mended[id(r)]) if id(r) in mended else r for r in readings]


def _confidence(run: Sequence[Reading]) -> float:
    return max(reading.confidence for reading in run)
