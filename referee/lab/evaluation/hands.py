"""Lifelike simulated hands, refereed with no help, and set against the truth."""

import copy
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from referee.game.decisions import Recount
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.lab.evaluation.answering import Players, once_answered
from referee.lab.evaluation.compare import Tallies, compare, wrong_counts
from referee.lab.evaluation.losses import losses
from referee.lab.evaluation.results import HandResult
from referee.lab.evaluation.sources import Source
from referee.lab.evaluation.variants import Variant
from referee.lab.simulation.trials import Trial
from referee.lab.unfilmed.vantage import Watched
from referee.ledger.report import report
from referee.table.observations import Observation
from referee.table.zones import Table
from referee.tracking.tracker import UNWATCHED_REJUDGE_S, Tracker
from referee.vision.reel import Reel


@dataclass(frozen=True)
class Followed:
    """What the referee made of one true hand."""

    at_call: Hand  # the last that `referee watch` would print, if it were stopped then
    final: Hand  # as it was closed
    split: bool = False  # another hand was seen to begin in the middle of it


def judge_hands(source: Source, seed: int, variant: Variant = Variant.PLAIN) -> Tallies:
    trial = Trial.of(seed)
    usual = [] if variant is Variant.PLAIN else _followed_trial(trial, source.watched(trial))
    judged, total = judge_watched(trial, source.watched(trial, variant), usual), Tallies()

    for number, tallies in enumerate(judged, 1):
        total.add(tallies)
        result = HandResult(seed=seed, hand=number, variant=variant, counts=tallies.counts)
        total.hands.append(result)
    return total


def judge_watched(
    trial: Trial, watched: Watched | None, usual: Sequence[Followed] = ()
) -> list[Tallies]:
    """If it is a variant that was watched, `usual` is what came of the film itself."""
    production, seen, judged = trial.production, _followed_trial(trial, watched), []
    for number, (truth, hand) in enumerate(zip(production.evening.hands, seen, strict=True)):
        true, final = report(truth), report(hand.final)
        tallies = compare(true, report(hand.at_call), final)
        players = Players(true, np.random.default_rng([production.seed, 10, number]))
        answered = once_answered(hand.at_call, players)
        tallies.check_scores("answered", true.scores, answered.report.scores)
        tallies.counts.update(
            questions=sum(not isinstance(said, Recount) for said in answered.said),
            requests=len(answered.said),
            answered_miscounted=len(players.miscounted(answered.said)),
            seats_found=len({*truth.players} & {*hand.final.players}),
            hands_split=int(hand.split),
            spread_hands=0,
            spread_hands_exact=0,
            **losses(truth, hand.at_call),
        )
        if production.evening.endings[number].shown_s:
            tallies.check_scores("rows", true.scores, final.scores)
            tallies.counts.update(
                spread_hands=1, spread_hands_exact=tallies.counts.pop("rows_exact")
            )
        if usual:
            scores = report(usual[number].at_call).scores, report(hand.at_call).scores
            changed = wrong_counts(*scores) | wrong_counts(*scores[::-1])
            tallies.counts["scores_changed"] = len(changed)
        tallies.misses = [f"hand {production.seed}.{number + 1}: {miss}" for miss in tallies.misses]
        judged.append(tallies)
    return judged


def _followed_trial(trial: Trial, watched: Watched | None) -> list[Followed]:
    rules = trial.production.evening.hands[0].rules
    if watched is None:
        return [Followed(Hand((), rules), Hand((), rules))] * len(trial.scored_at_s)
    table = watched.vantage.view.table
    return followed(table, rules, watched.observations, trial.scored_at_s, watched.reel)


def followed(
    table: Table,
    rules: HouseRules,
    observations: Iterable[Observation],
    scored_at_s: Sequence[float],
    pictures: Sequence[bytes | None] = (),
) -> list[Followed]:
    """One for each time. A hand that the referee never closes stays as it was at the next call."""
    reel = Reel(table)
    tracker = Tracker(table, rules, every_s=UNWATCHED_REJUDGE_S, look=reel.bringings)
    at_calls: list[Hand] = []
    finals: dict[int, Hand] = {}
    splits: set[int] = set()
    unchanging: dict[int, object] = {}  # and so not worth copying
    for observation, picture in itertools.zip_longest(observations, pictures):
        if len(at_calls) < len(scored_at_s) and observation.t > scored_at_s[len(at_calls)]:
            at_calls.append(copy.deepcopy(tracker, dict(unchanging)).finish())
        if picture:
            reel.add(observation.t, picture)
        seen = observation.cover, *observation.arms, *observation.corners
        unchanging.update(zip(map(id, seen), seen, strict=True))
        if closed := tracker.see(observation):
            if at_calls and len(at_calls) - 1 not in finals:
                finals[len(at_calls) - 1] = closed
            else:
                splits.add(len(at_calls))
    last = tracker.finish()
    at_calls += [last] * (len(scored_at_s) - len(at_calls))
    afterwards = [*at_calls[1:], last]
    return [
        Followed(hand, finals.get(number, afterwards[number]), number in splits)
        for number, hand in enumerate(at_calls)
    ]
