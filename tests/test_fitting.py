"""The tracker's weights are learned from simulated hands."""

import math

import numpy as np
import pytest

from referee.game.rules import HouseRules
from referee.lab.evaluation.sources import noise_file
from referee.lab.fitting.choices import likeliest_weights, whether
from referee.lab.fitting.fit import fitted
from referee.lab.fitting.lessons import Lesson
from referee.lab.fitting.nets import Cases, fitted_net
from referee.lab.fitting.whole_hands import hands_of
from referee.lab.simulation.production import Production, Script
from referee.lab.simulation.trials import Trial
from referee.lab.unfilmed.eyes import watch_unfilmed
from referee.lab.unfilmed.noise import Noise
from referee.tracking.nets import Net
from referee.tracking.weights import shipped_weights


def test_a_weight_is_the_logarithm_of_the_odds_that_its_sign_gave():
    choices = [whether(True, {"seen": 1})] * 900 + [whether(False, {"seen": 1})] * 100
    assert likeliest_weights(choices, ())["seen"] == pytest.approx(math.log(9), abs=0.02)


def test_a_sign_that_never_failed_is_no_proof_and_one_that_misleads_is_dropped():
    choices = [whether(True, {"seen": 1}), whether(True, {"kept": 1})] * 20
    weights = likeliest_weights(choices, against=["kept"])
    assert 3 < weights["seen"] < 8 and weights["kept"] == 0


def test_a_net_learns_signs_that_tell_only_together_and_is_as_sure_as_it_is_right():
    rng = np.random.default_rng(0)

    def hand():
        one, other, slip = rng.random((3, 50)) < [[0.5], [0.5], [0.1]]
        return [Cases({"one": one, "other": other}, one ^ other ^ slip)]

    net = fitted_net([hand() for _ in range(40)], units=4)
    chances = net.chances({"one": [0, 0, 1, 1], "other": [0, 1, 0, 1]})
    assert chances == pytest.approx([0.1, 0.9, 0.9, 0.1], abs=0.04)


@pytest.mark.slow
def test_fitting_gives_every_weight_that_the_tracker_needs():
    trial = Trial(Production.of(Script(3, 3, False, 0, 30, HouseRules(nertz_size=3))))
    watched, shipped = watch_unfilmed(trial, Noise.read(noise_file())), shipped_weights()
    whole = [*hands_of(trial, watched, shipped)]
    found = fitted([Lesson.of(trial, watched)], whole, shipped, print)
    for name, group in vars(found).items():
        known = getattr(shipped, name)
        if isinstance(group, Net):  # it has only the signs that this one hand showed
            assert set() < {*group.weights} <= {*known.weights}, name
        else:
            assert {*group} == {*known}, name
    assert found.sighting.weights["sure"][0] > 0 > found.racing["base"]


def test_the_noise_is_not_fitted_to_itself(referee):
    referee("fit", "--noise", "--unfilmed").assert_refused("films")
