"""Processor time by stage, which `referee bench` reports."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

spent_s: defaultdict[str, float] = defaultdict(float)


@contextmanager
def timed(stage: str) -> Iterator[None]:
    began = time.thread_time()
    try:
        yield
    finally:
        spent_s[stage] += time.thread_time() - began
