"""One lifelike hand, filmed, watched and judged with no help. The floors are in test_floors.py."""

import pytest

from referee.game.rules import HouseRules
from referee.lab.evaluation.hands import judge_watched
from referee.lab.evaluation.watching import watch_film
from referee.lab.simulation.production import Production, Script
from referee.lab.simulation.trials import Trial


@pytest.mark.slow
def test_a_whole_filmed_hand_is_followed_and_never_surely_wrong(tmp_path):
    # A seed of no other set, whose Nertz piles stand well apart, since the referee tells them by
    # that alone. A slow camera keeps the filming short.
    trial = Trial(Production.of(Script(302, 4, False, 0.1, 15, HouseRules(), spread=(False,))))
    trial.film(film := tmp_path / "hand.mp4")
    (tallies,) = judge_watched(trial, watch_film(trial, film))
    counts, misses = tallies.counts, tallies.misses
    assert counts["plays"] > 70
    assert counts["right_player"] >= 0.95 * counts["plays"], misses
    assert counts["plays_false"] + counts["fouls_false"] <= 2, misses
    # One play for the wrong player costs two scores, and the film differs with the libraries.
    assert counts["at_call_scores_exact"] >= 2, misses
    assert counts["answered_exact"] == 1, misses
    assert counts["at_call_wrong_but_sure"] == counts["after_spread_wrong_but_sure"] == 0, misses
    assert counts["call_right"] == 1, misses
