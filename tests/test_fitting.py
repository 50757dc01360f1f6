"""The tracker's weights are learned from simulated hands."""

import math

import pytest

from referee.game.rules import HouseRules
from referee.lab.evaluation.sources import noise_file
from referee.lab.fitting.choices import likeliest_weights, whether
from referee.lab.fitting.fit import fitted
from referee.lab.fitting.lessons import Lesson
from referee.lab.simulation.production import Production, Script
from referee.lab.simulation.trials import Trial
from referee.lab.unfilmed.eyes import watch_unfilmed
from referee.lab.unfilmed.noise import Noise
from referee.tracking.weights import shipped_weights


def test_a_weight_is_the_logarithm_of_the_odds_that_its_sign_gave():
    choices = [whether(True, {"seen": 1})] * 900 + [whether(False, {"seen": 1})] * 100
    assert likeliest_weights(choices, ())["seen"] == pytest.approx(math.log(9), abs=0.02)


def test_a_sign_that_never_failed_is_no_proof_and_one_that_misleads_is_dropped():
    choices = [whether(True, {"seen": 1}), whether(True, {"kept": 1})] * 20
    weights = likeliest_weights(choices, against=["kept"])
    assert 3 < weights["seen"] < 8 and weights["kept"] == 0


@pytest.mark.slow
def test_fitting_gives_every_weight_that_the_tracker_needs():
    trial = Trial(Production.of(Script(3, 3, False, 0, 30, HouseRules(nertz_size=3))))
    lesson = Lesson.of(trial, watch_unfilmed(trial, Noise.read(noise_file())))
    found, shipped = vars(fitted([lesson], shipped_weights(), print)), vars(shipped_weights())
    assert {name: set(group) for name, group in found.items()} == {
        name: set(group) for name, group in shipped.items()
    }
    assert found["playing"]["touched"] > 0 > found["racing"]["base"]


def test_the_noise_is_not_fitted_to_itself(referee):
    referee("fit", "--noise", "--unfilmed").assert_refused("films")
