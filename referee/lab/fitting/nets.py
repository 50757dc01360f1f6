"""The net that makes observed cases likeliest, calibrated on hands that it has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit

from referee.tracking.nets import Net, Numbers, SignColumns, columns

FOLDS = 4
MOST_ITERATIONS = 250
# Of the priors, so that a sign which never failed is no proof.
DIRECT_SPREAD, HIDDEN_SPREAD = 2.0, 0.8


@dataclass(frozen=True)
class Cases:
    """If they are a `choice`, just one of them happened."""

    signs: SignColumns
    happened: ArrayLike
    choice: bool = False


@dataclass(frozen=True)
class _Rows:
    signs: Numbers
    happened: NDArray[np.bool_]
    starts: NDArray[np.intp] | None  # of each choice

    @classmethod
    def of(cls, cases: Sequence[Cases], names: list[str]) -> "_Rows":
        happened = [np.asarray(case.happened, bool) for case in cases]
        starts = np.cumsum([0, *map(len, happened)])[:-1] if cases[0].choice else None
        signs = np.concatenate([columns(case.signs, names) for case in cases])
        return cls(signs, np.concatenate(happened), starts)

    def cost(self, odds: Numbers) -> tuple[float, Numbers]:
        """The negative logarithm of the likelihood, and its slope."""
        if self.starts is None:
            totals, chances = np.logaddexp(0, odds), expit(odds)
        else:
            totals = np.logaddexp.reduceat(odds, self.starts)
            chances = np.exp(odds - np.repeat(totals, np.diff(self.starts, append=len(odds))))
        return totals.sum() - odds[self.happened].sum(), chances - self.happened


def fitted_net(hands: Sequence[Sequence[Cases]], units: int) -> Net:
    """The mean of several nets, each of which leaves some hands out.

    It is made as bold as they could have been on the hands that they left out.
    """
    hands = [found for hand in hands if (found := [c for c in hand if np.size(c.happened)])]
    names = sorted({"base", *(name for hand in hands for case in hand for name in case.signs)})
    folds = [[case for hand in hands[n::FOLDS] for case in hand] for n in range(FOLDS)]
    nets, trials = [], []
    for number, fold in enumerate(filter(None, folds)):
        others = [case for other in folds if other is not fold for case in other]
        matrix, out = _likeliest(_Rows.of(others or fold, names), units, number)
        nets.append((matrix, out))
        trials.append((rows := _Rows.of(fold, names), _odds(rows, matrix, out)[0]))
    boldness = minimize_scalar(
        lambda by: sum(rows.cost(by * odds)[0] for rows, odds in trials), bounds=(0.5, 1.5)
    ).x
    share = boldness / len(nets)
    direct = share * sum(matrix[:, :1] for matrix, _ in nets)
    matrix = np.hstack([direct, *(matrix[:, 1:] for matrix, _ in nets)])
    out = share * np.concatenate([out for _, out in nets])
    return Net(dict(zip(names, matrix.round(3).tolist(), strict=True)), out.round(3).tolist())


def _odds(rows: _Rows, matrix: Numbers, out: Numbers) -> tuple[Numbers, Numbers]:
    sums = rows.signs @ matrix
    hidden = np.tanh(sums[:, 1:])
    return sums[:, 0] + hidden @ out, hidden


def _likeliest(rows: _Rows, units: int, seed: int) -> tuple[Numbers, Numbers]:
    shape = rows.signs.shape[1], units + 1
    spreads = np.full((shape[0] + 1, shape[1]), HIDDEN_SPREAD)
    spreads[:, 0] = DIRECT_SPREAD

    def parts(flat: Numbers) -> tuple[Numbers, Numbers]:
        weights = flat.reshape(spreads.shape)
        return weights[:-1], weights[-1, 1:]

    def cost(flat: Numbers) -> tuple[float, Numbers]:
        matrix, out = parts(flat)
        odds, hidden = _odds(rows, matrix, out)
        misfit, slope = rows.cost(odds)
        inner = np.column_stack([slope, slope[:, None] * (1 - hidden**2) * out])
        slopes = np.vstack([rows.signs.T @ inner, np.append(0, slope @ hidden)])
        pull = flat / spreads.ravel() ** 2
        return misfit + flat @ pull / 2, slopes.ravel() + pull

    start = np.random.default_rng(seed).normal(0, 0.2, spreads.size)
    best = minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": MOST_ITERATIONS})
    return parts(best.x)
