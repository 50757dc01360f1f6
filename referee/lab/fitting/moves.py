"""The odds of each move that make the true counts likeliest, found one move at a time."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from referee.game.events import still_lying
from referee.lab.fitting.lessons import Lesson
from referee.ledger.center import UNFORESEEN
from referee.tracking import center
from referee.tracking.search import Search
from referee.tracking.weights import Weights

# Rare moves are seldom in the lessons, so each starts from a guess, and leaves it only for cause.
GUESSES = {
    "play": -2.0,
    "unseen": -4.0,
    "misplay": -10.0,
    "take_back": -9.0,
    "slide": -4.0,
    "vanish": -7.0,
    "from_layout": 2.0,
    "from_nowhere": -2.0,
    "unconfirmed": -6.0,
}
GUESS_ERROR, STEP = 2.0, 1.0


def with_moves_fitted(lessons: Sequence[Lesson], weights: Weights) -> Weights:
    weights, whole = replace(weights, moves=GUESSES), [one for one in lessons if one.whole_center]

    def merit(tried: Weights) -> float:
        strayed = sum(((tried.moves[m] - guess) / GUESS_ERROR) ** 2 for m, guess in GUESSES.items())
        right = (chance for lesson in whole for chance in _center_chances(lesson, tried))
        return sum(math.log(chance + UNFORESEEN) for chance in right) - strayed / 2

    best = merit(weights)
    for move, guess in GUESSES.items():
        for step in (-STEP, STEP):
            while (weights.moves[move] - guess) * step >= 0:
                tried = replace(weights, moves={**weights.moves, move: weights.moves[move] + step})
                if (found := merit(tried)) <= best:
                    break
                weights, best = tried, found
    return weights


def _center_chances(lesson: Lesson, weights: Weights) -> list[float]:
    evidence = lesson.evidence
    evidence.file_cards()
    beam = center.likeliest(Search((), center.gist), evidence, weights)
    true = Counter(play.card for play in still_lying(lesson.truth.in_force.values()))
    said = [(p, Counter(c.card for pile in piles for c in pile.layers)) for p, piles in beam]
    cards = {*true, *(card for _, counts in said for card in counts)}
    return [sum(p for p, counts in said if counts[card] == true[card]) for card in cards]
