"""The chance of each number of cards, and how a count may be off."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Chances: TypeAlias = NDArray[np.float64]

NEARLY_NEVER = 1e-15
FURTHER, FAR = 0.25, 0.6  # that a wrong count is off by one more: after a slip, or after a blunder
MISSED = 0.8  # of the errors that nothing foresees, those in which a card went unseen
MISCOUNTS = 0.02  # by people, as when two cards stick
WORTH_OFFERING = 0.002


@lru_cache(maxsize=256)
def slips(most: int, wrong: float, further: float = FURTHER, more: float = 0.5) -> Chances:
    """For each number up to `most`, the chance of each number that it may become.

    If it is `wrong`, `more` is the chance that it becomes a greater one.
    """
    off = np.arange(most + 1) - np.arange(most + 1)[:, None]
    others = np.where(off > 0, more, 1 - more) * (1 - further) * further ** (abs(off) - 1.0)
    chances = np.where(off == 0, 1 - wrong, wrong * others) + NEARLY_NEVER
    return np.asarray(chances / chances.sum(1, keepdims=True))


def counted_as(cards: int, most: int) -> Chances:
    """For each true number, the chance that people would give this one."""
    return slips(most, MISCOUNTS, MISCOUNTS)[:, np.clip(cards, 0, most)]


def offered(chances: Iterable[float]) -> tuple[tuple[int, float], ...]:
    """The likeliest first, and never fewer than two."""
    ranked = sorted(enumerate(map(float, chances)), key=lambda pair: -pair[1])
    return tuple(pair for place, pair in enumerate(ranked) if place < 2 or pair[1] > WORTH_OFFERING)
