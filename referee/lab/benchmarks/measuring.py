"""What the benchmarks share."""

import multiprocessing
import statistics
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import TypeAlias

import psutil

from referee.process import prepare_process

Figures: TypeAlias = dict[str, float]
REPEATS = 3


def apart(benchmark: Callable[..., Figures], *arguments: object) -> Figures:
    """So that its memory and its threads are its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), prepare_process) as pool:
        return pool.submit(benchmark, *arguments).result()


def seconds(action: Callable[[], object]) -> float:
    """The median of a few runs, after one to warm up."""
    times = []
    for _ in range(REPEATS + 1):
        began = time.perf_counter()
        action()
        times.append(time.perf_counter() - began)
    return statistics.median(times[1:])


class Memory:
    def __init__(self) -> None:
        self.peak_mb = 0.0
        threading.Thread(target=self._follow, daemon=True).start()

    def _follow(self) -> None:
        process = psutil.Process()
        while True:
            self.peak_mb = max(self.peak_mb, process.memory_info().rss / 1e6)
            time.sleep(0.02)
