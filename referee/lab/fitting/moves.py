"""The odds of each move that make the true counts likeliest, found one move at a time."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from referee.game.calling import SETTLING_S
from referee.game.events import Call, NertzCount, Play, still_lying
from referee.game.questions import UNFORESEEN
from referee.lab.fitting.lessons import Lesson
from referee.tracking import center
from referee.tracking.countdown import Countdown
from referee.tracking.search import Search
from referee.tracking.weights import Weights

# Rare moves are seldom in the lessons, so each starts from a guess, and leaves it only for cause.
CENTER_GUESSES = {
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
NERTZ_GUESSES = {
    "turned_up": 2.5,
    "went_nowhere": -3.0,
    "at_once": -6.0,
    "put_back": 0.0,
    "picked_up": -10.0,
    "shed_hidden": -4.0,
    "shed_unread": -9.0,
    "seen_before": -4.0,
}
GUESS_ERROR, STEP = 2.0, 1.0

Forecast: TypeAlias = Callable[[Lesson, Weights], list[float]]  # one for each true count


def with_moves_fitted(lessons: Sequence[Lesson], weights: Weights) -> Weights:
    weights = replace(weights, moves=CENTER_GUESSES | NERTZ_GUESSES)
    whole = [lesson for lesson in lessons if lesson.whole_center]
    weights = _climbed(whole, weights, CENTER_GUESSES, _center_chances)
    return _climbed(lessons, weights, NERTZ_GUESSES, _nertz_chances)


def _climbed(
    lessons: Sequence[Lesson], weights: Weights, guesses: Mapping[str, float], chances: Forecast
) -> Weights:
    def merit(tried: Weights) -> float:
        strayed = sum(((tried.moves[m] - guess) / GUESS_ERROR) ** 2 for m, guess in guesses.items())
        right = (chance for lesson in lessons for chance in chances(lesson, tried))
        return sum(math.log(chance + UNFORESEEN) for chance in right) - strayed / 2

    best = merit(weights)
    for move, guess in guesses.items():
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


def _nertz_chances(lesson: Lesson, weights: Weights) -> list[float]:
    evidence, truth = lesson.evidence, lesson.truth
    true = {count.player: count.left for count in truth.events(NertzCount)}
    over = min((call.t for call in truth.events(Call)), default=math.inf) + SETTLING_S
    chances = []
    for seat in (seat for seat in evidence.table.seats if seat.name in true):
        countdown = Countdown(evidence, weights, seat, truth.rules.pile_size(seat.name))
        countdown.follow(min((play.t for play in truth.events(Play)), default=evidence.now), over)
        for count in countdown.counts(over)[-1:]:
            odds = {count.left: 1 - sum(p for _, p in count.odds), **dict(count.odds)}
            chances.append(odds.get(true[seat.name], 0.0))
    return chances
