"""Each group of weights in turn, since the later ones weigh what the earlier ones find."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from referee.game.events import Play
from referee.lab.evaluation.compare import EVENT_WINDOW_S, paired
from referee.lab.fitting.choices import Choice, likeliest_weights, whether
from referee.lab.fitting.ledger import with_ledger_fitted
from referee.lab.fitting.lessons import Lesson
from referee.lab.fitting.moves import with_moves_fitted
from referee.lab.fitting.races import with_races_fitted
from referee.lab.fitting.whole_hands import WholeHand
from referee.tracking.judge import Judge
from referee.tracking.likelihood import lying_signs
from referee.tracking.weights import Weights
from referee.tracking.witnesses import arm_signs

# These can only tell against. All other signs can only tell for, so that no chance of the
# simulator's is learned in place of a cause.
AGAINST_LYING = ("base", "covered", "carried_on")


def fitted(
    lessons: Sequence[Lesson],
    hands: Sequence[WholeHand],
    weights: Weights,
    tell: Callable[[str], None],
) -> Weights:
    """A sign that shows in none of the lessons keeps the weight that it had."""
    tell("Fitting the signs of a card that lies")
    lying = [choice for lesson in lessons for choice in _lying(lesson)]
    weights = replace(weights, lying={**weights.lying, **likeliest_weights(lying, AGAINST_LYING)})
    tell("Fitting the odds of the moves")
    weights = with_moves_fitted(lessons, weights)
    weights = with_ledger_fitted(hands, weights, tell)
    tell("Fitting the signs of whose arm laid a card")
    laying = [choice for lesson in lessons for choice in _laying(lesson, weights)]
    weights = replace(weights, laying=likeliest_weights(laying, ()))
    tell("Fitting the signs of a race")
    return with_races_fitted([case for lesson in lessons for case in lesson.rivals], weights)


def _lying(lesson: Lesson) -> Iterator[Choice]:
    for readings in (lesson.evidence.center, *lesson.evidence.seats.values()):
        for reading in readings:
            if reading.stay and not reading.stay.whole:
                yield whether(lesson.lay(reading.stay), lying_signs(reading))


def _laying(lesson: Lesson, weights: Weights) -> Iterator[Choice]:
    """Whoever played another copy of the card is no option, since the decks rule them out."""
    arrivals = Judge(lesson.evidence, lesson.truth.rules, weights).judge(None, final=True).arrivals
    plays, said = lesson.truth.events(Play), list(arrivals)
    for i, j in paired(plays, said, EVENT_WINDOW_S).items():
        true, signs = plays[i], arrivals[said[j]].signs
        spent = {play.player for play in plays if play.card == true.card}
        if true.player and true.player in signs:
            yield [arm_signs(signs[n]) for n in (true.player, *signs.keys() - spent)]
