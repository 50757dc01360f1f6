"""Many trials, run side by side and added up."""

import multiprocessing
from collections.abc import Callable, Iterable
from typing import TypeVar

import cv2

from referee.lab.evaluation.compare import Tallies

T = TypeVar("T")


def run_suite(
    judge: Callable[[T], Tallies], trials: Iterable[T], jobs: int, tell: Callable[[str], None]
) -> Tallies:
    total = Tallies()
    with multiprocessing.get_context("spawn").Pool(jobs, cv2.setNumThreads, (1,)) as pool:
        for tallies in pool.imap(judge, trials):
            total.add(tallies)
            for miss in tallies.misses:
                tell(miss)
    return total
