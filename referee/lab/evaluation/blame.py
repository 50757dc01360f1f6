"""Each wrong score of a lifelike hand, traced to the deeds that the referee got wrong."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from referee.game.events import Call, NertzCount, Phase, PhaseChange, Play, still_lying
from referee.game.hand import Hand
from referee.game.report import report
from referee.lab.evaluation.circumstances import Circumstance, circumstances
from referee.lab.evaluation.compare import CALL_WINDOW_S, paired
from referee.lab.evaluation.costs import NO_CAUSE, Fault, Occasion
from referee.lab.evaluation.watching import as_viewed
from referee.lab.simulation.play.truth import Act, Deed
from referee.lab.simulation.production import Production
from referee.table.geometry import Point
from referee.vision.scene.view import View

LATE_S = 4.0  # a card that is noticed this late, or this early, still gives the right score
NEAR_MM = 110  # what a hand does this near to a pile may be taken for a move on it


@dataclass(frozen=True)
class _Slip:
    """One card too many or too few, in one player's count."""

    fault: Fault
    deed: Deed | None  # None if nothing happened there and then
    player: str | None
    center: int = 0
    nertz_left: int = 0


def blame(
    production: Production, view: View | None, seen: Hand, began_s: float = 0.0
) -> list[Occasion]:
    """An occasion for every deed, with its share of the wrong scores.

    Until `began_s`, the referee was following what it took for an earlier hand.
    """
    truth = production.evening.hands[0]
    unseated = Occasion.alone(
        Circumstance.NO_SEAT, {Fault.NO_SEAT: len({*truth.players} - {*seen.players})}
    )
    if view is None:
        return [unseated]
    slips = [*_play_slips(production, view, seen), *_nertz_slips(production, seen)]
    costs = _shared_out(slips, truth, seen)
    occasions, over_s = [unseated, Occasion.alone(NO_CAUSE, costs[None])], _over_at(seen)
    spoiled = {slip.deed for slip in slips}
    for deed in production.evening.deeds:
        causes = circumstances(deed, production, view)
        if not began_s <= deed.t <= over_s:
            causes.add(Circumstance.TAKEN_FOR_OVER)
        if deed.player not in seen.players:
            causes.add(Circumstance.NO_SEAT)
        occasions.append(Occasion(deed.act, frozenset(causes), deed in spoiled, costs[deed]))
    return occasions


def _shared_out(
    slips: Sequence[_Slip], truth: Hand, seen: Hand
) -> dict[Deed | None, dict[Fault, float]]:
    """Each wrong score goes, in equal parts, to the slips that pull it the way that it is off."""
    costs: dict[Deed | None, dict[Fault, float]] = defaultdict(lambda: defaultdict(float))
    counts = {score.count.player: score.count for score in report(seen).scores}
    for true in (score.count for score in report(truth).scores):
        count = counts.get(true.player, true)
        center, nertz_left = count.center - true.center, count.nertz_left - true.nertz_left
        guilty = [
            slip
            for slip in slips
            if slip.player == true.player
            and (slip.center * center > 0 or slip.nertz_left * nertz_left > 0)
        ]
        for slip in guilty:
            costs[slip.deed][slip.fault] += 1 / len(guilty)
        if (center or nertz_left) and not guilty:
            costs[None][Fault.UNTRACED] += 1
    return costs


def _over_at(seen: Hand) -> float:
    swept = [change.t for change in seen.events(PhaseChange) if change.phase is Phase.COUNTING]
    return min([*swept, *(call.t + CALL_WINDOW_S for call in seen.events(Call))], default=math.inf)


def _play_slips(production: Production, view: View, seen: Hand) -> Iterator[_Slip]:
    evening, venue = production.evening, production.evening.timeline.venue
    deeds = {(deed.t, deed.player): deed for deed in evening.deeds if deed.act is Act.PLAY}
    true, said = (still_lying(list(hand.in_force.values())) for hand in (evening.hands[0], seen))
    pairs = paired(true, said, LATE_S, lambda a, b: a.card == b.card)
    for index, play in enumerate(true):
        deed = deeds[play.t, play.player or ""]
        if index not in pairs:
            yield _Slip(Fault.PLAY_MISSED, deed, play.player, center=-1)
        elif (credited := said[pairs[index]].owner) != play.player:
            yield _Slip(Fault.WRONG_PLAYER, deed, play.player, center=-1)
            yield _Slip(Fault.WRONG_PLAYER, deed, credited, center=1)
    places = [as_viewed(deed.place, venue, view) for deed in evening.deeds]

    def near(play: Play) -> list[Deed]:
        pairs = zip(evening.deeds, places, strict=True)
        return [deed for deed, place in pairs if math.dist(place, play.place) < NEAR_MM]

    for index, play in enumerate(said):
        if index not in pairs.values():
            yield _Slip(Fault.FALSE_PLAY, _nearest(near(play), play.t), play.owner, center=1)


def _nertz_slips(production: Production, seen: Hand) -> Iterator[_Slip]:
    from scipy.optimize import linear_sum_assignment

    evening = production.evening
    for player in {*seen.players} & {*evening.hands[0].players}:
        true = [deed for deed in evening.deeds if (deed.act, deed.player) == (Act.SHED, player)]
        said: list[float] = []  # when each card is said to have left
        for count in (count for count in seen.events(NertzCount) if count.player == player):
            gone = seen.rules.pile_size(player) - count.left
            said = said[:gone] + [count.t] * (gone - len(said))
        apart_s = np.abs(np.subtract.outer([deed.t for deed in true], said)).clip(0, LATE_S)
        best = zip(*linear_sum_assignment(apart_s), strict=True)
        pairs = {i: j for i, j in best if apart_s[i, j] < LATE_S}
        for index, deed in enumerate(true):
            if index not in pairs:
                yield _Slip(Fault.NERTZ_CARD_MISSED, deed, player, nertz_left=1)
        near = _near(evening.deeds, true[0].place) if true else []
        for index, t in enumerate(said):
            if index not in pairs.values():
                yield _Slip(Fault.FALSE_NERTZ_CARD, _nearest(near, t), player, nertz_left=-1)


def _near(deeds: Sequence[Deed], place: Point) -> list[Deed]:
    return [deed for deed in deeds if math.dist(deed.place, place) < NEAR_MM]


def _nearest(deeds: Sequence[Deed], t: float) -> Deed | None:
    recent = [deed for deed in deeds if abs(deed.t - t) < LATE_S]
    return min(recent, key=lambda deed: abs(deed.t - t), default=None)
