"""Many trials, run side by side and added up."""

import multiprocessing
import statistics
from collections.abc import Callable, Iterable

import cv2

from referee.evaluation.compare import Tallies
from referee.evaluation.faces import judge_faces
from referee.evaluation.hands import judge_hand
from referee.evaluation.spreads import judge_spread

SUITES: dict[str, Callable[[int], Tallies]] = {
    "faces": judge_faces,
    "spreads": judge_spread,
    "hands": judge_hand,
}


def run_suite(
    name: str, seeds: Iterable[int], jobs: int, tell: Callable[[str], None]
) -> dict[str, int]:
    total = Tallies()
    with multiprocessing.get_context("spawn").Pool(jobs, cv2.setNumThreads, (1,)) as pool:
        for tallies in pool.imap(SUITES[name], seeds):
            total.add(tallies)
            for miss in tallies.misses:
                tell(miss)
    medians = {
        "median_time_error_ms": total.time_errors,
        "median_margin_error_ms": total.margin_errors,
    }
    figures = {name: round(statistics.median(errors)) for name, errors in medians.items() if errors}
    return dict(sorted((dict(total.counts) | figures).items()))
