"""The weights that make a list of observed choices likeliest: a conditional logit."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp

from referee.tracking.weights import Signs

SPREAD = 5.0  # of the prior on each weight, so that a sign which never failed is still no proof

Choice: TypeAlias = Sequence[Signs]  # the signs of each option, the true one first


def likeliest_weights(choices: Sequence[Choice], against: Collection[str]) -> dict[str, float]:
    names = sorted({name for choice in choices for signs in choice for name in signs})
    signs = np.zeros((len(choices), max(map(len, choices)), len(names)))
    absent = np.full(signs.shape[:2], -np.inf)
    for row, choice in enumerate(choices):
        signs[row, : len(choice)] = [[option.get(name, 0) for name in names] for option in choice]
        absent[row, : len(choice)] = 0

    def cost(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logs = signs @ weights + absent
        logs -= logsumexp(logs, axis=1, keepdims=True)
        slope = np.einsum("co,cos->s", np.exp(logs), signs) - signs[:, 0].sum(0)
        return weights @ weights / SPREAD**2 / 2 - logs[:, 0].sum(), slope + weights / SPREAD**2

    bounds = [(None, 0) if name in against else (0, None) for name in names]
    best = minimize(cost, np.zeros(len(names)), jac=True, bounds=bounds).x
    return {name: round(float(weight), 2) for name, weight in zip(names, best, strict=True)}


def whether(happened: bool, signs: Signs) -> Choice:
    return [signs, {}] if happened else [{}, signs]
