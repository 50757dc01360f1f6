"""A floor under the accuracy with lifelike people: filmed, watched and judged with no help."""

import pytest

from referee.game.rules import HouseRules
from referee.lab.evaluation.compare import Tallies
from referee.lab.evaluation.hands import judge_watched
from referee.lab.evaluation.trials import Trial
from referee.lab.evaluation.watching import watch_film
from referee.lab.simulation.production import Production, Script

# Seeds of no other set. Short Nertz piles and slow cameras keep the filming short.
HANDS = [(301, 3, 15), (302, 4, 20), (303, 4, 15)]


@pytest.mark.slow
def test_short_lifelike_hands_are_scored_right_and_never_surely_wrong(tmp_path):
    total, rules = Tallies(), HouseRules(nertz_size=5)
    for seed, players, fps in HANDS:
        script = Script(seed, players, False, 0.1, fps, rules, called_within_s=25)
        trial = Trial(Production.of(script), with_spread=False)
        trial.film(film := tmp_path / f"{seed}.mp4")
        total.add(judge_watched(trial, watch_film(trial, film)))
    counts, misses = total.counts, total.misses
    assert counts["plays"] > 30
    assert counts["right_player"] >= 0.95 * counts["plays"], misses
    assert counts["plays_false"] + counts["fouls_false"] <= 2, misses
    # One play for the wrong player costs two scores, and the film differs with the libraries.
    assert counts["at_call_scores_exact"] >= counts["at_call_scores"] - 3, misses
    assert counts["answered_exact"] >= len(HANDS) - 1, misses
    assert (counts["wrong_but_sure"], counts["call_right"]) == (0, len(HANDS)), misses
