"""Where a hand is at many moments at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from referee.lab.simulation.play.timeline import Arm, Stroke
from referee.table.geometry import Points


@dataclass(frozen=True, eq=False)
class Grip:
    """The arrays have the shape of the times that were asked for."""

    card: Points  # x, y and height of the card that it holds, or would hold
    holding: Points
    palm: Points  # the card lies in the hand
    curl: Points  # from 0, flat on the table, to 1, pinching a card


class Motion:
    """Of an arm whose strokes are all known."""

    def __init__(self, arm: Arm) -> None:
        self.arm = arm
        strokes = [Stroke(0, 0, arm.rest, arm.rest), *arm.strokes]
        self._times = np.array([(stroke.start, stroke.end) for stroke in strokes])
        self._sources = np.array([(*s.source.point, s.heights[0]) for s in strokes])
        self._targets = np.array([(*s.target.point, s.heights[2]) for s in strokes])
        self._arcs = np.array([(0, 0, stroke.heights[1]) for stroke in strokes])
        self._holding = np.array([stroke.piece is not None for stroke in strokes])
        self._palm = self._holding & [stroke.palm for stroke in strokes]

    def at(self, t: ArrayLike) -> Grip:
        t = np.asarray(t)
        index = np.searchsorted(self._times[1:, 0], t, "right")
        start, end = self._times[index, 0], self._times[index, 1]
        share = np.clip((t - start) / np.maximum(end - start, 1e-6), 0, 1)[..., None]
        share = share * share * (3 - 2 * share)
        source, target = self._sources[index], self._targets[index]
        card = source + (target - source) * share + 4 * self._arcs[index] * share * (1 - share)
        holding, palm, raised = self._holding[index], self._palm[index], target[..., 2] > 0
        curl = np.select([palm, holding, raised, t > end + 0.4], [0.7, 1.0, 0.3, 0.0], 0.55)
        return Grip(card, holding, palm, curl)
