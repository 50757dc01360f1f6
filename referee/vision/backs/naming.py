"""Whose each back is: by its likeness to the decks' pictures, and to the other backs in sight."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import logsumexp, softmax

from referee.table.geometry import Image, Points
from referee.vision.backs.designs import Back
from referee.vision.backs.discovery import design_of, grouped
from referee.vision.backs.likeness import looks_of, same_odds
from referee.vision.backs.rows import Lying, ReadRow
from referee.vision.model_io import TELLING_AXES

STRANGER_SHARE = 0.002  # of the backs, those of no deck at the table
CLEARLY_NAMED = 0.9
ROUNDS = 4
TAILS = 12  # Student's degrees of freedom: now and then a strip is spoilt
PRIOR_CARDS = 2  # as many as USUAL_SCATTER counts for
# The network learned on harsher scenes than most, so strips scatter by less than it says.
USUAL_SCATTER, LEAST_SCATTER = 0.4, 0.25
AS_GOOD = 1.0  # log odds. A second group that fits a back this nearly as well is that deck's too
SPARE_ODDS = 0.1  # that a deck's second design is really a deck that seems absent
MOST_FIT = 5.0  # log odds. The network never saw a face, so it can't quite rule one out


def named(
    picture: Image, rows: Sequence[ReadRow], backs: Sequence[Back], expected: int = 0
) -> tuple[list[ReadRow], list[Back]]:
    """If any number of decks is `expected`, backs that fit none become new designs."""
    likeliest = sorted((c for row in rows for c in row.cards), key=lambda c: c.card.chance)
    cards = {id(c.strip): c for c in likeliest if c.strip is not None}  # a faint cut shares one
    looks = looks_of([c.strip for c in cards.values() if c.strip is not None])
    clear = np.array([c.card.chance * c.back > CLEARLY_NAMED for c in cards.values()], bool)
    lying = [card for card, is_clear in zip(cards.values(), clear, strict=True) if is_clear]
    decks = first_decks(looks[clear], [back.looks for back in backs], expected)
    designs = [
        design_of(f"new {new + 1}", picture, [lying[n] for n in members], looks[clear][members])
        for new in range(decks.max(initial=-1) + 1 - len(backs))
        for members in [np.flatnonzero(decks == len(backs) + new)]
    ]
    backs = [*backs, *designs]
    likenesses = deck_odds(looks, clear, decks, [back.looks for back in backs])
    likenesses[clear] = with_absent_decks(likenesses[clear], looks[clear])
    odds = dict(zip(cards, likenesses, strict=True))

    def with_deck(lying: Lying) -> Lying:
        if lying.strip is None or not backs:
            return lying
        own = odds[id(lying.strip)]
        fit = np.exp(np.clip(logsumexp(own, b=1 / len(backs)), -MOST_FIT / 2, MOST_FIT))
        back = float(lying.back * fit / (lying.back * fit + 1 - lying.back))
        chances = back * _chances(own[None])[0, :-1]
        decks = {b.deck: float(c) for b, c in zip(backs, chances, strict=True) if c > 1e-6}
        card = replace(lying.card, face_down=back > 0.5, decks=decks)
        return replace(lying, card=card, back=back)

    return [replace(row, cards=list(map(with_deck, row.cards))) for row in rows], designs


def first_decks(looks: Points, backs: Sequence[Points], expected: int) -> Points:
    """A first guess at each card's deck, or -1. New designs are numbered after the `backs`."""
    enrolled = np.zeros((len(looks), len(backs)))
    for deck, back in enumerate(backs):
        enrolled[:, deck] = logsumexp(same_odds(looks, back), 1, 1 / len(back))
    decks = _likeliest(enrolled)
    if not (expected and len(looks)):
        return decks
    # While some deck has no back yet, two groups that resemble one back may be two decks.
    loose = np.flatnonzero((decks < 0) | (expected > len(backs)))
    groups = grouped(looks[loose], expected if expected > len(backs) else 1)
    fits = np.reshape(
        [enrolled[loose[group]].mean(0) for group in groups], (len(groups), len(backs))
    )
    matched = dict(zip(*linear_sum_assignment(fits.clip(0), maximize=True), strict=True))
    new = len(backs)
    bars = {deck: max(fits[number, deck] - AS_GOOD, 0) for number, deck in matched.items()}
    for number, group in enumerate(groups):
        fitting = [deck for deck, bar in bars.items() if fits[number, deck] > bar]
        own = [deck for deck in fitting if deck == matched.get(number)]
        decks[loose[group]] = max(own or fitting, key=fits[number].__getitem__, default=new)
        new += not fitting
    return decks


def deck_odds(looks: Points, clear: Points, decks: Points, backs: Sequence[Points]) -> Points:
    """The log odds of each strip being each deck's, and not a stranger's.

    A deck looks like the mean of its other `clear` strips, which are in the same light. How far
    they scatter in this picture tells how much a difference means.
    """
    if not (backs and len(looks)):
        return np.zeros((len(looks), len(backs)))
    points, variances = looks[:, :-1], np.exp(looks[:, -1:])
    enrolled = np.array([np.exp(-back[:, -1]).mean() for back in backs])
    anchors = np.array([back[:, :-1].mean(0) for back in backs]) * enrolled[:, None]
    for _ in range(ROUNDS):
        weights = np.zeros((len(looks), len(backs)))
        weights[clear] = (decks[:, None] == np.arange(len(backs))) / variances[clear]
        totals = enrolled + weights.sum(0) - weights
        sums = anchors + weights.T @ points - weights[..., None] * points[:, None]
        apart = ((points[:, None] - sums / totals[..., None]) ** 2).sum(2)
        variance = variances + 1 / totals
        own = (apart / variance)[weights > 0] / TELLING_AXES
        usual = max(np.median(own) if len(own) else 1, LEAST_SCATTER)
        # A deck that shows nowhere else is known only by its picture, which is in another light.
        others = np.count_nonzero(weights, 0) - (weights > 0)
        scatter = USUAL_SCATTER * (usual / USUAL_SCATTER) ** (len(own) / (len(own) + PRIOR_CARDS))
        variance = np.where(others > 0, scatter, max(scatter, USUAL_SCATTER)) * variance
        odds = -(TAILS + TELLING_AXES) * np.log1p(apart / variance / TAILS) / 2
        odds -= TELLING_AXES * np.log(variance) / 2
        decks = _likeliest(odds[clear])
    return np.asarray(odds)


def with_absent_decks(odds: Points, looks: Points) -> Points:
    """A deck may not look like its picture. If it shows nowhere, a spare design may be its own."""
    decks, odds = _likeliest(odds), odds.copy()
    if not (absent := sorted(set(range(odds.shape[1])) - set(decks))):
        return odds
    groups = grouped(looks, odds.shape[1])
    fits = np.reshape([odds[group].mean(0) for group in groups], (len(groups), odds.shape[1]))
    for number, deck in zip(*linear_sum_assignment(fits, maximize=True), strict=True):
        if deck in absent:
            spare = groups[number][decks[groups[number]] >= 0]
            least = odds[spare].max(1) + np.log(SPARE_ODDS)
            odds[spare, deck] = np.maximum(odds[spare, deck], least)
    return odds


def _chances(odds: Points) -> Points:
    """Of each deck, and last, of none."""
    stranger = np.log(STRANGER_SHARE * max(odds.shape[1], 1))
    return np.asarray(softmax(np.c_[odds, np.full(len(odds), stranger)], 1))


def _likeliest(odds: Points) -> Points:
    best = _chances(odds).argmax(1)
    return np.where(best < odds.shape[1], best, -1)
