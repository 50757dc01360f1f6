"""Many trials, run side by side and added up."""

import multiprocessing
import statistics
from collections.abc import Callable, Iterable
from typing import TypeVar

import cv2

from referee.lab.evaluation.compare import Tallies

T = TypeVar("T")


def run_suite(
    judge: Callable[[T], Tallies], trials: Iterable[T], jobs: int, tell: Callable[[str], None]
) -> dict[str, int]:
    total = Tallies()
    with multiprocessing.get_context("spawn").Pool(jobs, cv2.setNumThreads, (1,)) as pool:
        for tallies in pool.imap(judge, trials):
            total.add(tallies)
            for miss in tallies.misses:
                tell(miss)
    medians = {
        "median_time_error_ms": total.time_errors,
        "median_margin_error_ms": total.margin_errors,
    }
    figures = {name: round(statistics.median(errors)) for name, errors in medians.items() if errors}
    return dict(sorted((dict(total.counts) | figures).items()))
