"""How long each of many things has been as it is."""

import numpy as np
from numpy.typing import ArrayLike

from referee.table.geometry import Points

AGES_S = (0.02, 0.12, 0.26, 0.45, 1.5)
AGES = len(AGES_S) + 1


class Spells:
    def __init__(self, count: int) -> None:
        self._states, self._since = np.full(count, np.nan), np.zeros(count)

    def ages(self, which: Points, states: ArrayLike, t: float) -> Points:
        """Each as one of AGES steps. A spell begins whenever its state is another number."""
        self._since[which[self._states[which] != states]] = t
        self._states[which] = states
        return np.searchsorted(AGES_S, t - self._since[which])
