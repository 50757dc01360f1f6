"""Lifelike simulated hands, refereed from their film with no help, and set against the truth."""

import copy
import pickle
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from referee.game.hand import Hand
from referee.game.report import report
from referee.game.rules import HouseRules
from referee.lab.evaluation.answering import once_answered
from referee.lab.evaluation.blame import blame
from referee.lab.evaluation.cache import Cache
from referee.lab.evaluation.compare import Tallies, compare, wrong_counts
from referee.lab.evaluation.trials import Trial
from referee.lab.evaluation.watching import Watched, watch_film
from referee.table.observations import Observation
from referee.table.zones import Table
from referee.tracking.tracker import UNWATCHED_REJUDGE_S, Tracker


@dataclass(frozen=True)
class Followed:
    """The last hand that `referee watch` would print: if stopped after the call, and if not."""

    at_call: Hand
    final: Hand
    began_s: float = 0.0  # when `at_call` took over, if the referee saw two hands in the one


def judge_hand(cache: Cache, seed: int) -> Tallies:
    trial = Trial.of(seed)
    return judge_watched(trial, kept_watch(cache, trial))


def kept_watch(cache: Cache, trial: Trial) -> Watched | None:
    seed = trial.production.seed

    def watch(path: Path) -> None:
        path.write_bytes(pickle.dumps(watch_film(trial, cache.film(seed, trial.film))))

    watched: Watched | None = pickle.loads(cache.observations(seed, watch).read_bytes())
    return watched


def judge_watched(trial: Trial, watched: Watched | None) -> Tallies:
    truth = trial.production.evening.hands[0]
    view, seen = None, Followed(Hand((), truth.rules), Hand((), truth.rules))
    if watched:
        view = watched.view
        seen = followed(view.table, truth.rules, watched.observations, trial.scored_at_s)
    tallies = compare(report(truth), report(seen.at_call), report(seen.final))
    answered, tallies.counts["questions"] = once_answered(seen.at_call, report(truth))
    wrong = wrong_counts(report(truth).scores, answered.scores)
    tallies.check("answered_exact", not wrong, f"once answered: {wrong}")
    tallies.counts["seats_found"] = len({*truth.players} & {*seen.final.players})
    tallies.counts["hands_split"] = seen.began_s > 0
    tallies.counts["spread_hands"] = trial.with_spread
    tallies.counts["spread_hands_exact"] = trial.with_spread * tallies.counts["after_spread_exact"]
    tallies.occasions = blame(trial.production, view, seen.at_call, seen.began_s)
    tallies.misses = [f"hand {trial.production.seed}: {miss}" for miss in tallies.misses]
    return tallies


def followed(
    table: Table, rules: HouseRules, observations: Iterable[Observation], scored_at_s: float
) -> Followed:
    tracker, at_call, began_s = Tracker(table, rules, every_s=UNWATCHED_REJUDGE_S), None, 0.0
    for observation in observations:
        if at_call is None and observation.t > scored_at_s:
            at_call = copy.deepcopy(tracker).finish()
        if tracker.see(observation) and at_call is None:
            began_s = observation.t
    final = tracker.finish()
    return Followed(at_call or final, final, began_s)
