"""Rates with their 95% intervals, and the paired difference between two runs.

The scores of one seed go wrong together, so the seeds are what is taken to be independent.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from referee.lab.evaluation.results import HandResult

TAIL = 0.025
# Each is one count over another.
SHARES = {
    "hands_exact": ("at_call_exact", "hands"),
    "scores_exact": ("at_call_scores_exact", "at_call_scores"),
    "scores_sure": ("at_call_given_from_0.99", "at_call_scores"),
    "sure_scores_right": ("at_call_right_from_0.99", "at_call_given_from_0.99"),
    "center_counts_right": ("centers_right", "at_call_scores"),
    "nertz_counts_right": ("nertz_piles_right", "at_call_scores"),
    "hands_exact_once_answered": ("answered_exact", "hands"),
    "sure_scores_right_once_answered": ("answered_right_from_0.99", "answered_given_from_0.99"),
    "hands_exact_after_rows": ("spread_hands_exact", "spread_hands"),
    "scores_exact_after_rows": ("rows_scores_exact", "rows_scores"),
    "scores_sure_after_rows": ("rows_given_from_0.99", "rows_scores"),
    "seats_found": ("seats_found", "at_call_scores"),
    "plays_found": ("plays_found", "plays"),
    "plays_for_the_right_player": ("right_player", "plays_found"),
    "races_found": ("races_found", "races"),
    "clear_races_called_right": ("clear_races_right", "clear_races"),
    "verdicts_not_wrong": ("verdicts_not_wrong", "races_found"),
    "margins_within_their_uncertainty": ("margins_within", "races_timed"),
    "calls_right": ("call_right", "hands"),
}
RATIOS = {
    "false_plays_a_hand": ("plays_false", "hands"),
    "false_races_a_true_one": ("races_false", "races"),
    "questions_a_hand": ("questions", "hands"),
    "requests_a_hand": ("requests", "hands"),
}


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Difference:
    before: float
    after: float
    change: Estimate


def rates(results: Sequence[HandResult]) -> dict[str, Estimate]:
    found = {}
    for name, (counts, totals) in _by_seed(results):
        rate, error = counts.sum() / totals.sum(), _error(_pulls(counts, totals))
        if name in SHARES:
            worth = min(
                totals.sum(), rate * (1 - rate) / error**2 if error else len(totals.nonzero()[0])
            )
            found[name] = Estimate(rate, *share_interval(rate, worth))
        else:
            reach = _reach(error, len(totals))
            found[name] = Estimate(rate, max(0.0, rate - reach), rate + reach)
    return found


def share_interval(share: float, cases: float) -> tuple[float, float]:
    """Wilson's, for so many independent cases."""
    spread = stats.norm.isf(TAIL) ** 2 / cases
    middle, reach = share + spread / 2, math.sqrt(spread * (share * (1 - share) + spread / 4))
    return max(0.0, (middle - reach) / (1 + spread)), min(1.0, (middle + reach) / (1 + spread))


def differences(before: Sequence[HandResult], after: Sequence[HandResult]) -> dict[str, Difference]:
    """Both hold the same hands."""
    found, later = {}, dict(_by_seed(after))
    for name, old in _by_seed(before):
        if (new := later.get(name)) is not None:
            one, other = (counts.sum() / totals.sum() for counts, totals in (old, new))
            # One more case that differs, since seeing none does not prove that there are none.
            error = math.hypot(_error(_pulls(*new) - _pulls(*old)), 1 / new[1].sum())
            change, reach = other - one, _reach(error, new.shape[1])
            found[name] = Difference(one, other, Estimate(change, change - reach, change + reach))
    return found


def _by_seed(results: Sequence[HandResult]) -> Iterator[tuple[str, NDArray[np.float64]]]:
    """Each rate that has any cases, with its two counts for each seed."""
    _, seeds = np.unique([result.seed for result in results], return_inverse=True)
    for name, pair in (SHARES | RATIOS).items():
        sums = np.array([np.bincount(seeds, [r.counts.get(n, 0) for r in results]) for n in pair])
        if sums[1].any():
            yield name, sums.astype(float)


def _pulls(counts: NDArray[np.float64], totals: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far each seed moves the rate."""
    return np.asarray((counts - totals * counts.sum() / totals.sum()) / totals.sum())


def _error(pulls: NDArray[np.float64]) -> float:
    return math.sqrt(pulls @ pulls * len(pulls) / max(1, len(pulls) - 1))


def _reach(error: float, seeds: int) -> float:
    return float(stats.t.isf(TAIL, max(1, seeds - 1)) * error)
