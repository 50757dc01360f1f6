"""A beam search that settles the past, so that its cost does not grow with the hand."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeAlias, TypeVar

from referee.tracking.readings import Reading

SETTLED_S = 3.0  # by then it is known whether a card was laid down, or only held
MOST_KEPT = 16
LEAST_KEPT_ODDS = math.log(1e-6)  # against the best

State = TypeVar("State")
Beam: TypeAlias = list[tuple[float, State]]  # the best first
# What a reading could mean in each state: the log of its likelihood, and the state after it.
Moves: TypeAlias = Callable[[State], Iterable[tuple[float, State]]]


class Search(Generic[State]):
    """States with the same `gist` have the same future, so the best stands for them all."""

    def __init__(self, start: State, gist: Callable[[State], Hashable]) -> None:
        self._gist = gist
        self._settled: Beam[State] = [(0.0, start)]
        self._taken = 0

    def likeliest(
        self,
        readings: Sequence[Reading],
        now: float,
        moves: Callable[[Reading], Moves[State] | None],
        at_last: Moves[State] = lambda state: [(0.0, state)],
    ) -> Beam[State]:
        """With their probabilities. Between two calls, `readings` may only grow.

        `at_last` gives what may have happened since, with no reading to show it.
        """
        beam = self._settled
        for reading in readings[self._taken :]:
            beam = self._step(beam, possible) if (possible := moves(reading)) else beam
            if reading.t < now - SETTLED_S:
                self._settled, self._taken = beam, self._taken + 1
        beam = self._step(beam, at_last)
        total = sum(math.exp(odds) for odds, _ in beam)
        return [(math.exp(odds) / total, state) for odds, state in beam]

    def _step(self, beam: Beam[State], moves: Moves[State]) -> Beam[State]:
        following = [(odds + more, new) for odds, state in beam for more, new in moves(state)]
        following.sort(key=lambda pair: -pair[0])
        merged: dict[Hashable, tuple[float, State]] = {}
        for odds, state in following:
            if odds < following[0][0] + LEAST_KEPT_ODDS:
                break
            so_far, best = merged.get(gist := self._gist(state), (0.0, state))
            merged[gist] = so_far + math.exp(odds - following[0][0]), best
        kept = sorted(merged.values(), key=lambda pair: -pair[0])[:MOST_KEPT]
        return [(math.log(share / kept[0][0]), state) for share, state in kept]
