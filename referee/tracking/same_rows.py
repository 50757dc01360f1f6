"""The chance that two photos show the same row, by lining up its cards in both.

A row that is seen again has the same decks in the same order. Unless it has been spread again,
each card also lies against the last as it did before.
"""

import itertools
import math
from collections import Counter

import numpy as np
from scipy.special import expit

from referee.table.geometry import Points
from referee.table.observations import Row

SAME_ROW = 0.1  # of the pairs of rows from two photos of one hand
SPREAD_AGAIN = 0.02  # of those
SLIP = 0.01  # the chance that one photo misses a card, or misnames it
MOST_SLIPS = 4
# Two photos' measures of one step, lean and shift differ by this much, and now and then by more.
MEASURING = np.array([0.07, 0.012, 0.014])
STRAYING = 0.05


def same_chance(one: Row, other: Row, decks: int) -> float:
    one, other = (tuple(card for card in row if card.counted) for row in (one, other))
    if not (one and other) or abs(len(one) - len(other)) > MOST_SLIPS:
        return 0.0
    equal = np.array([[a.deck == b.deck for b in other] for a in one])
    by_deck = np.where(equal, _surprises(one, decks)[:, None], math.log(SLIP))
    untouched = _lined_up(by_deck + _by_lie(one, other))
    either = np.logaddexp(untouched, _lined_up(by_deck) + math.log(SPREAD_AGAIN))
    # The longer a row is, the more lengths another might have had.
    return float(expit(either + math.log(len(one) + 1) + math.log(SAME_ROW)))


def _surprises(row: Row, decks: int) -> Points:
    """How unlikely each card's deck is in some other row. In a sorted one, it is no surprise."""
    seen, chances = Counter[bool](), [1 / decks]
    for last, card in itertools.pairwise(row):
        repeats = (seen[True] + 1 / decks + 0.5) / (seen.total() + 2)
        seen[same := card.deck == last.deck] += 1
        chances.append(max(repeats, 1 / decks) if same else (1 - repeats) / max(decks - 1, 1))
    return np.asarray(-np.log(chances))


def _by_lie(one: Row, other: Row) -> Points:
    """The log odds of each pair of cards, by how each differs from the card before it."""
    ours, theirs = (
        np.diff([(math.log(c.span[1] - c.span[0]), c.lean, c.shift) for c in row], axis=0)
        for row in (one, other)
    )
    odds = np.zeros((len(one), len(other)))
    if len(ours) and len(theirs):
        usual = 1.5 * np.median(np.abs([*ours[:-1], *theirs[:-1], 2 * MEASURING]), 0)
        by_chance, apart = np.hypot(MEASURING, math.sqrt(2) * usual), ours[:, None] - theirs
        ratios = (
            by_chance
            / MEASURING
            * np.exp(((apart / by_chance) ** 2 - (apart / MEASURING) ** 2) / 2)
        )
        odds[1:, 1:] = np.log((1 - STRAYING) * ratios + STRAYING).sum(2)
    return odds


def _lined_up(odds: Points) -> float:
    """The log odds of the best alignment."""
    slips = math.log(SLIP) * np.arange(odds.shape[1] + 1)
    best = slips
    for card in odds:
        best = np.maximum(best + math.log(SLIP), np.r_[-np.inf, best[:-1] + card])
        best = np.maximum.accumulate(best - slips) + slips
    return float(best[-1])
