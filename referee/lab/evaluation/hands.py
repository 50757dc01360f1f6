"""Lifelike simulated hands, refereed from their film with no help, and set against the truth."""

import copy
import pickle
from collections.abc import Iterable
from pathlib import Path

from referee.game.hand import Hand
from referee.game.report import report
from referee.game.rules import HouseRules
from referee.lab.evaluation.blame import blame
from referee.lab.evaluation.cache import Cache
from referee.lab.evaluation.compare import Tallies, compare
from referee.lab.evaluation.trials import Trial
from referee.lab.evaluation.watching import Watched, watch_film
from referee.table.sightings import Sighting
from referee.table.zones import Table
from referee.tracking.tracker import Tracker


def judge_hand(cache: Cache, seed: int) -> Tallies:
    trial = Trial.of(seed)

    def watch(path: Path) -> None:
        path.write_bytes(pickle.dumps(watch_film(trial, cache.film(seed, trial.film))))

    return judge_watched(trial, pickle.loads(cache.sightings(seed, watch).read_bytes()))


def judge_watched(trial: Trial, watched: Watched | None) -> Tallies:
    truth = trial.production.evening.hands[0]
    at_call = final = Hand((), truth.rules)
    if watched:
        at_call, final = followed(
            watched.view.table, truth.rules, watched.sightings, trial.scored_at_s
        )
    tallies = compare(report(truth), report(at_call), report(final))
    tallies.counts["seats_found"] = len({*truth.players} & {*final.players})
    tallies.counts["spread_hands"] = trial.with_spread
    tallies.counts["spread_hands_exact"] = trial.with_spread * tallies.counts["after_spread_exact"]
    tallies.occasions = blame(trial.production, watched.view if watched else None, at_call)
    tallies.misses = [f"hand {trial.production.seed}: {miss}" for miss in tallies.misses]
    return tallies


def followed(
    table: Table, rules: HouseRules, sightings: Iterable[Sighting], scored_at_s: float
) -> tuple[Hand, Hand]:
    """The last hand that `referee watch` would print: if stopped at `scored_at_s`, and if not."""
    tracker, at_call = Tracker(table, rules), None
    for sighting in sightings:
        if at_call is None and sighting.t > scored_at_s:
            at_call = copy.deepcopy(tracker).finish()
        tracker.see(sighting)
    final = tracker.finish()
    return at_call or final, final
