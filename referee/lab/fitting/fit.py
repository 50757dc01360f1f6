"""Each group of weights in turn, since the later ones weigh what the earlier ones find."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from referee.game.events import Play, Race
from referee.lab.evaluation.compare import EVENT_WINDOW_S, paired
from referee.lab.fitting.choices import Choice, likeliest_weights, whether
from referee.lab.fitting.lessons import Lesson
from referee.lab.fitting.moves import with_moves_fitted
from referee.tracking.arrivals import Arrival
from referee.tracking.dealt_piles import DealtPiles
from referee.tracking.judge import Judge, Judgement
from referee.tracking.likelihood import lying_signs
from referee.tracking.nertz import AT_PILE_MM
from referee.tracking.races import rivals
from referee.tracking.weights import Weights
from referee.tracking.witnesses import arm_signs

# These can only tell against. All other signs can only tell for, so that no chance of the
# simulator's is learned in place of a cause.
AGAINST_LYING = ("base", "covered", "carried_on")
AGAINST_DEALT = ("mid_row", "set_back", "no_face", "built_on", "refilled", "covered")
AGAINST_PLAYING = ("kept", "kept_clearly", "put_back", "showing", "carried_off")
AGAINST_RACING = ("base", "late")
PLAYS_APART = 20


def fitted(lessons: Sequence[Lesson], weights: Weights, tell: Callable[[str], None]) -> Weights:
    """A sign that shows in none of the lessons keeps the weight that it had."""
    tell("Fitting the signs of a card that lies")
    lying = [choice for lesson in lessons for choice in _lying(lesson)]
    weights = replace(weights, lying={**weights.lying, **likeliest_weights(lying, AGAINST_LYING)})
    tell("Fitting the signs of a Nertz pile")
    dealt = [choice for lesson in lessons for choice in _dealt(lesson)]
    weights = replace(weights, dealt={**weights.dealt, **likeliest_weights(dealt, AGAINST_DEALT)})
    tell("Fitting the odds of the moves")
    weights = with_moves_fitted(lessons, weights)
    tell("Fitting the signs of who played")
    playing = [choice for lesson in lessons for choice in _playing(lesson, weights)]
    weights = replace(
        weights,
        playing={**weights.playing, **likeliest_weights(playing, AGAINST_PLAYING)},
        laying=likeliest_weights([[*map(arm_signs, choice)] for choice in playing], ()),
    )
    tell("Fitting the signs of a race")
    racing = [choice for lesson in lessons for choice in _racing(lesson, weights)]
    return replace(weights, racing={**weights.racing, **likeliest_weights(racing, AGAINST_RACING)})


def _judged(lesson: Lesson, weights: Weights) -> Judgement:
    return Judge(lesson.evidence, lesson.truth.rules, weights).judge(None, final=True)


def _lying(lesson: Lesson) -> Iterator[Choice]:
    for readings in (lesson.evidence.center, *lesson.evidence.seats.values()):
        for reading in readings:
            if reading.stay and not reading.stay.whole:
                yield whether(lesson.lay(reading.stay), lying_signs(reading))


def _dealt(lesson: Lesson) -> Iterator[Choice]:
    """All through the hand. Zones are seldom wrong, so play must also tell without them."""
    evidence, plays = lesson.evidence, [play.t for play in lesson.truth.events(Play)]
    evidence.file_cards()
    for seat in (seat for seat in evidence.table.seats if seat.name in lesson.nertz_places):
        piles, place = DealtPiles(evidence, seat), lesson.nertz_places[seat.name]
        for over in plays[::PLAYS_APART]:
            signs = piles.signs(min(plays), over)
            ranked = sorted(signs, key=lambda pile: math.dist(pile.first.place, place))
            if ranked and math.dist(ranked[0].first.place, place) < AT_PILE_MM:
                yield [signs[pile] for pile in ranked]
                yield [{**signs[pile], "in_zone": 0, "by_zone": 0} for pile in ranked]


def _found(lesson: Lesson, arrivals: dict[Play, Arrival]) -> Iterator[tuple[Play, Play]]:
    true, said = lesson.truth.events(Play), list(arrivals)
    pairs = paired(true, said, EVENT_WINDOW_S, lambda a, b: a.card == b.card)
    return ((true[i], said[j]) for i, j in pairs.items())


def _playing(lesson: Lesson, weights: Weights) -> Iterator[Choice]:
    """Whoever played another copy of the card is no option, since the decks rule them out."""
    arrivals = _judged(lesson, weights).arrivals
    for true, said in _found(lesson, arrivals):
        signs = arrivals[said].signs
        spent = {play.player for play in lesson.truth.events(Play) if play.card == true.card}
        if true.player and true.player in signs:
            yield [signs[true.player], *(signs[name] for name in signs if name not in spent)]


def _racing(lesson: Lesson, weights: Weights) -> Iterator[Choice]:
    arrivals = _judged(lesson, weights).arrivals
    racers = {(race.pile, race.card): race.players for race in lesson.truth.events(Race)}
    for true, said in _found(lesson, arrivals):
        for rival in rivals(said, arrivals[said], [*arrivals]):
            yield whether(rival.player in racers.get((true.pile, true.card), ()), rival.signs)
