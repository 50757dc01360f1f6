"""What a frame costs the tracker, early and late in a long simulated hand."""

import statistics
import time

import numpy as np

from referee.game.rules import HouseRules
from referee.lab.benchmarks.measuring import Figures
from referee.lab.simulation import ideal
from referee.lab.simulation.play.evening import play_evening
from referee.lab.simulation.play.truth import Manners
from referee.lab.simulation.venue import Venue
from referee.tracking.tracker import Tracker

SEED, SEATED, LONG_HAND_S = 1, 4, 240
RULES = HouseRules(nertz_size=26)  # so that it lasts
EARLY_FROM_S, COMPARED_S = 5, 30


def long_hand() -> Figures:
    venue = Venue.random(np.random.default_rng(SEED), SEATED, False, 0, 90)
    evening = play_evening(SEED, venue, RULES, Manners(longest_s=LONG_HAND_S, spread=(False,)))
    tracker, end = Tracker(venue.table, RULES), evening.endings[0].stopped_s
    spent: dict[float, float] = {}
    for observation in ideal.observations(evening.timeline):
        began = time.perf_counter()
        tracker.see(observation)
        spent[observation.t] = 1000 * (time.perf_counter() - began)
    early, late = (
        statistics.fmean(ms for t, ms in spent.items() if start < t < start + COMPARED_S)
        for start in (EARLY_FROM_S, end - COMPARED_S)
    )
    return {"long_hand_s": end, "judging_early_ms": early, "judging_late_ms": late}
