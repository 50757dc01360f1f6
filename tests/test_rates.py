"""Intervals hold the truth as often as they say, and `compare` pairs two runs hand by hand."""

import numpy as np
import pytest

from referee.lab.evaluation.rates import differences, rates
from referee.lab.evaluation.results import HandResult, write_results


def results(exact, first=0):
    """So many of each hand's four scores are exact."""
    return [
        HandResult(
            seed=seed,
            hand=1,
            variant="plain",
            counts={"hands": 1, "at_call_scores": 4, "at_call_scores_exact": int(scores)},
        )
        for seed, scores in enumerate(exact, first)
    ]


def test_an_interval_allows_for_scores_that_go_wrong_together():
    rng = np.random.default_rng(0)
    found = [rates(results(4 * (rng.random(40) < 0.8)))["scores_exact"] for _ in range(200)]
    assert 0.91 < np.mean([rate.low < 0.8 < rate.high for rate in found]) < 0.99


def test_two_hundred_hands_tell_95_from_90_and_twenty_do_not():
    for hands, told in ((200, True), (20, False)):
        before, after = (np.arange(hands) % every for every in (5, 10))
        pair = (results(np.where(run, 4, 2)) for run in (before, after))
        found = differences(*pair)["scores_exact"]
        assert (found.before, found.after) == pytest.approx((0.9, 0.95))
        assert (found.change.low > 0) == told


def test_no_miss_and_no_difference_are_no_proof():
    flawless = results([4] * 10)
    assert rates(flawless)["scores_exact"].low < 0.9
    change = differences(flawless, flawless)["scores_exact"].change
    assert change.low < -0.02 and change.high > 0.02


def test_compare_pairs_the_hands_that_both_files_have(referee, tmp_path):
    write_results(old := tmp_path / "old.jsonl", results([0, 2, 2]))
    write_results(new := tmp_path / "new.jsonl", results([3, 4, 0], first=1)[::-1])
    new.write_text(new.read_text().replace("\n", "\r\n\r\n"), "utf-8-sig")
    result = referee("compare", old, new, "--json")
    rate = result.json["rates"]["scores_exact"]
    assert (result.json["hands"], rate["before"], rate["after"]) == (2, 4 / 8, 7 / 8)
    assert "left out: 2" in result.err
    assert "+0.375" in referee("compare", old, new).out


def test_compare_refuses_what_it_cannot_pair(referee, tmp_path):
    write_results(old := tmp_path / "old.jsonl", results([1]))
    write_results(new := tmp_path / "new.jsonl", results([1], first=5))
    referee("compare", old, new).assert_refused("no hand in common")
    new.write_text('{"set": "hands"}')
    referee("compare", old, new).assert_refused(new, "line 1", "--out")
    referee("compare", old, tmp_path / "lost.jsonl").assert_refused("no such file")
