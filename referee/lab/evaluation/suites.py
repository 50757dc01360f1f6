"""Many trials, run side by side and added up."""

import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import cv2

from referee.lab.evaluation.compare import Tallies

T = TypeVar("T")
R = TypeVar("R")


def side_by_side(work: Callable[[T], R], trials: Sequence[T], jobs: int) -> Iterator[R]:
    jobs = min(jobs, len(trials))
    with multiprocessing.get_context("spawn").Pool(jobs, cv2.setNumThreads, (1,)) as pool:
        yield from pool.imap(work, trials)


def run_suite(
    judge: Callable[[T], Tallies], trials: Sequence[T], jobs: int, tell: Callable[[str], None]
) -> Tallies:
    total = Tallies()
    for tallies in side_by_side(judge, trials, jobs):
        total.add(tallies)
        for miss in tallies.misses:
            tell(miss)
    return total
