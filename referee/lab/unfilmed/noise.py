"""The faults of the referee's eyes, as tables by situation: recorded from films, and drawn from.

A situation is a few small numbers, the most telling first. One that was seldom met leans on the
situations that share its first numbers. Some tables and cameras are much harder than others, so
each film's choices are kept apart, and an unfilmed table takes after one of them.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri
from scipy.stats import rankdata

from referee.lab.simulation.art.ink import Rng
from referee.table.geometry import Points

Situations: TypeAlias = Sequence[ArrayLike] | Points

LEANING = 3.0  # a broader situation counts for so many cases
ALL_FILMS = 10.0  # and all the films for so many, beside the one that a table takes after
ENOUGH_ROWS = 40
KEPT_ROWS, FURTHEST = 127, 3.7  # spaced evenly over so many standard deviations, to keep rare ones
GROUPS = 1 << 15


@dataclass(frozen=True)
class Choice:
    """Which of a few things happens."""

    name: str
    situations: tuple[int, ...]
    outcomes: int


@dataclass(frozen=True)
class Error:
    """Rows of numbers, ranked by the first.

    Cases belong to groups within groups, such as one card of one deck. Those of one group tend to
    rank alike, as far as they did in the films.
    """

    name: str
    situations: tuple[int, ...]


@dataclass
class Record:
    """What happened in some films."""

    counts: dict[Choice, Points] = field(default_factory=dict)
    rows: dict[Error, list[Points]] = field(default_factory=lambda: defaultdict(list))

    def chose(self, choice: Choice, situations: Situations, outcomes: ArrayLike) -> None:
        if choice not in self.counts:
            self.counts[choice] = np.zeros((*choice.situations, choice.outcomes))
        np.add.at(
            self.counts[choice], tuple(np.asarray(s, int) for s in (*situations, outcomes)), 1
        )

    def erred(
        self, error: Error, situations: Situations, groups: Situations, *row: ArrayLike
    ) -> None:
        case = np.ravel_multi_index(_whole(situations), error.situations)
        self.rows[error].append(np.column_stack(np.broadcast_arrays(case, *groups, *row)))


@dataclass(frozen=True, eq=False)
class Noise:
    tables: dict[str, Points]

    @classmethod
    def read(cls, path: Path) -> "Noise":
        with np.load(path) as tables:
            return cls({name: tables[name].astype(float) for name in tables})

    def write(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, **self.tables)  # type: ignore[arg-type]

    @classmethod
    def fitted(cls, records: Sequence[Record]) -> "Noise":
        tables = {}
        for choice in {choice for record in records for choice in record.counts}:
            none = np.zeros((*choice.situations, choice.outcomes))
            tables[choice.name] = np.array([r.counts.get(choice, none) for r in records], np.int32)
        for error in {error for record in records for error in record.rows}:
            films = [np.vstack(r.rows[error]) for r in records if r.rows[error]]
            for number, rows in enumerate(films):  # no group goes on from one film to the next
                rows[:, 1:3] += number * GROUPS
            tables[error.name], tables[f"{error.name} shared"] = _ranked(np.vstack(films), error)
        return cls(dict(sorted(tables.items())))


class Dice:
    """Draws for one film's worth of hands."""

    def __init__(self, noise: Noise, rng: Rng) -> None:
        self._tables, self.rng = noise.tables, rng
        self._steps: dict[Choice, Points] = {}
        self._leanings: dict[Error, Points] = {}
        self._takes_after = rng.random()

    def choose(self, choice: Choice, situations: Situations) -> Points:
        if choice not in self._steps:
            films = self._tables[choice.name]
            counts = films[int(self._takes_after * len(films))] + ALL_FILMS * _chances(films.sum(0))
            self._steps[choice] = (counts.cumsum(-1) / counts.sum(-1, keepdims=True))[..., :-1]
        steps = self._steps[choice][_whole(situations)]
        return np.asarray((self.rng.random(steps.shape[:-1])[..., None] > steps).sum(-1))

    def err(self, error: Error, situations: Situations, groups: Situations) -> Points:
        """By column, and then by case."""
        rows, shared = self._tables[error.name], self._tables[f"{error.name} shared"]
        if error not in self._leanings:
            self._leanings[error] = self.rng.normal(0, np.sqrt(shared)[:, None], (2, GROUPS))
        (outer, inner), leanings = _whole(groups), self._leanings[error]
        rank = leanings[0, outer % GROUPS] + leanings[1, inner % GROUPS]
        rank = self.rng.normal(rank, np.sqrt(1 - shared.sum()))
        kept = np.rint((np.clip(rank / FURTHEST, -1, 1) + 1) * (KEPT_ROWS - 1) / 2).astype(int)
        return np.asarray(rows[(*_whole(situations), kept)].T)


def _whole(numbers: Iterable[ArrayLike]) -> tuple[Points, ...]:
    return tuple(np.asarray(number, int) for number in numbers)


def _chances(counts: Points) -> Points:
    broader = _chances(counts.sum(-2))[..., None, :] if counts.ndim > 1 else np.zeros(1)
    leaning = counts + LEANING * broader + 1e-9
    return np.asarray(leaning / leaning.sum(-1, keepdims=True))


def _ranked(cases: Points, error: Error) -> tuple[Points, Points]:
    """Each situation's rows at KEPT_ROWS ranks, and how much of a rank its groups explain."""
    cases = cases[np.argsort(cases[:, 3], stable=True)]
    situations = np.transpose(np.unravel_index(cases[:, 0].astype(int), error.situations))
    shares, ranks = ndtr(np.linspace(-FURTHEST, FURTHEST, KEPT_ROWS)), np.zeros(len(cases))
    table = np.zeros((*error.situations, KEPT_ROWS, cases.shape[1] - 3), np.float16)
    for situation in np.ndindex(error.situations):
        alike = np.logical_and.accumulate(situations == situation, 1)
        enough = [column for column in alike.T if column.sum() >= ENOUGH_ROWS]
        rows = cases[enough[-1]] if enough else cases
        table[situation] = rows[(shares * len(rows)).astype(int), 3:]
        ours = alike[:, -1]
        ranks[ours] = ndtri((rankdata(cases[ours, 3]) - 0.5) / max(1, ours.sum()))
    outer, inner = (_agreement(ranks, cases[:, column]) for column in (1, 2))
    return table, np.array([outer, max(0, inner - outer)])


def _agreement(ranks: Points, groups: Points) -> float:
    """The correlation of two ranks from one group. Each group counts once, however large."""
    _, groups = np.unique(groups, return_inverse=True)
    sizes, sums, squares = (np.bincount(groups, weights) for weights in (None, ranks, ranks**2))
    pairs = sizes > 1
    if not (pairs.any() and squares[pairs].any()):
        return 0.0
    products = (sums**2 - squares)[pairs] / (sizes * (sizes - 1))[pairs]
    return float(np.clip(products.mean() / (squares / sizes)[pairs].mean(), 0, 0.99))
