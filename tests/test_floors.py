"""Floors under the judging, on seeded unfilmed hands of the whole game."""

import pytest

from referee.lab.evaluation.compare import Tallies
from referee.lab.evaluation.hands import judge_watched
from referee.lab.evaluation.sources import noise_file
from referee.lab.simulation.trials import Trial, seeds_for
from referee.lab.unfilmed.eyes import watch_unfilmed
from referee.lab.unfilmed.noise import Noise

SEEDS = seeds_for(20, 300)  # of no other set


@pytest.mark.slow
def test_scores_are_right_and_sure_as_often_as_they_were_with_no_more_questions():
    """Other libraries may draw other faults, so each floor leaves room for that."""
    total, noise = Tallies(), Noise.read(noise_file())
    for trial in map(Trial.of, SEEDS):
        for tallies in judge_watched(trial, watch_unfilmed(trial, noise)):
            total.add(tallies)
    counts, figures = total.counts, total.figures()
    assert (counts["hands"], counts["at_call_scores"]) == (20, 79)
    assert counts["at_call_exact"] >= 8, figures
    assert counts["at_call_scores_exact"] >= 56, figures
    assert counts["at_call_right_from_0.99"] >= 4, figures
    assert counts["at_call_wrong_but_sure"] <= 1, figures
    assert counts["questions"] <= 100, figures
    assert counts["answered_exact"] >= 16, figures
