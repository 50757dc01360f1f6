"""Small learned networks, which turn the signs of something into the odds of it."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

Numbers: TypeAlias = NDArray[np.float64]
SignColumns: TypeAlias = Mapping[str, ArrayLike]  # how strongly each sign showed, in each case

BRIEF_S = 0.1
LEAST_DOUBT = 1e-4


@dataclass(frozen=True)
class Net:
    """A weighted sum, with hidden units for signs that tell only together."""

    weights: Mapping[str, list[float]]  # of each sign: in the sum, and then in each unit
    units: list[float]

    @cached_property
    def _matrix(self) -> Numbers:
        return np.array([*self.weights.values()])

    def odds(self, signs: SignColumns) -> Numbers:
        """Their logarithms."""
        sums = columns(signs, [*self.weights]) @ self._matrix
        return np.asarray(sums[:, 0] + np.tanh(sums[:, 1:]) @ self.units)

    def chances(self, signs: SignColumns) -> Numbers:
        return np.asarray(expit(self.odds(signs)))


def columns(signs: SignColumns, names: list[str]) -> Numbers:
    """A sign that is not given did not show, but `base` always does."""
    found = np.zeros((max(map(np.size, signs.values()), default=0), len(names)))
    for number, name in enumerate(names):
        found[:, number] = signs.get(name, name == "base")
    return found


def by_sign(cases: Sequence[Mapping[str, float]]) -> SignColumns:
    return {name: [case.get(name, 0.0) for case in cases] for name in {*itertools.chain(*cases)}}


def lasting(seconds: ArrayLike) -> Numbers:
    """A time as a sign: 1 for about two seconds."""
    return np.asarray(np.log1p(np.maximum(seconds, 0) / BRIEF_S) / 3)


def sureness(chance: ArrayLike) -> Numbers:
    """A chance as a sign: 1 for 0.99, and 2 at most."""
    return np.asarray(-np.log10(np.maximum(1 - np.asarray(chance), LEAST_DOUBT)) / 2)
