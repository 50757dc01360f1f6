"""When each place on the table could be seen, and when it could not."""

import bisect
import itertools
import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.table.geometry import Point
from referee.table.observations import Cover

LOOKED_WITHIN_S, SHOWN_FRAMES = 1.0, 15
AROUND_MM = np.array([(-40, 0), (40, 0), (0, -40), (0, 40)])
FRAMES_AT_ONCE = 64  # frames that are looked through at a time, where the first few may settle it


class Hiding:
    def __init__(self) -> None:
        self.times: list[float] = []
        self._covers: list[Cover] = []

    def see(self, t: float, cover: Cover) -> None:
        self.times.append(t)
        self._covers.append(cover)

    def forget(self, before: float) -> None:
        old = bisect.bisect(self.times, before)
        del self.times[:old], self._covers[:old]

    def last_shown(self, points: ArrayLike, t: float) -> float:
        """When, before `t`, any of the points last showed. It is -inf if none ever has."""
        for last in range(bisect.bisect_left(self.times, t), 0, -FRAMES_AT_ONCE):
            first = max(0, last - FRAMES_AT_ONCE)
            if shown := np.flatnonzero(~self._hidden(points, first, last).all(1)).tolist():
                return self.times[first + int(shown[-1])]
        return -math.inf

    def uncovered(self, point: Point, t: float) -> float:
        """When it came out from under someone, if a look at `t` may be the first since. Or `t`."""
        first, last = (bisect.bisect_left(self.times, at) for at in (t - LOOKED_WITHIN_S, t))
        hidden = np.flatnonzero(self._hidden([point], first, last))
        return self.times[first + int(hidden[-1])] if len(hidden) else t

    def hidden_s(self, point: Point, start: float, end: float, beyond_s: float) -> float:
        """For how long it could not be seen, less `beyond_s` of each spell. A gap is one too."""
        first, last = (bisect.bisect(self.times, t) for t in (start, end))
        shown = np.array(self.times[first:last])[~self._hidden([point], first, last)[:, 0]]
        return float(np.maximum(np.diff([start, *shown, end]) - beyond_s, 0).sum())

    def looked_at(self, point: Point, since: float) -> bool:
        """Whether a card there has since been clear for long enough to be seen whole."""
        frames = 0
        for first in range(bisect.bisect(self.times, since), len(self.times), FRAMES_AT_ONCE):
            clear = np.flatnonzero(
                ~self._hidden(point + AROUND_MM, first, first + FRAMES_AT_ONCE).any(1)
            )
            frames += len(clear)
            latest = self.times[first + clear[-1]] if len(clear) else since
            if frames > SHOWN_FRAMES and latest > since + LOOKED_WITHIN_S:
                return True
        return False

    def _hidden(self, points: ArrayLike, first: int, last: int) -> NDArray[np.bool_]:
        """By frame and point."""
        runs = itertools.groupby(self._covers[first:last], lambda c: (c.origin, c.shape))
        hidden = [Cover.each_hides([*run], points) for _, run in runs]
        return np.concatenate([np.zeros((0, len(np.asarray(points))), bool), *hidden])
