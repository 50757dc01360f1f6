"""The places where a ribbon might be cut into cards, each with the evidence for an edge there."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit, log_softmax

from referee.table.geometry import Image, Points
from referee.vision import model_io
from referee.vision.backs.ribbons import Ribbon, edges_at
from referee.vision.model_io import EDGE_CELLS, RIBBON_CELL

LEAST_EDGE = 0.003
SAME_EDGE_CELLS = 2.6


@dataclass(frozen=True, eq=False)
class Cuts:
    """Places are in cells. The first and the last are the ribbon's ends."""

    ribbon: Ribbon
    cells: Points  # the reader's answer
    places: Points
    votes: Points  # for each, about the chance of an edge, however unsure its exact place is

    @classmethod
    def of(cls, ribbon: Ribbon, picture: Image) -> "Cuts":
        cells = ribbon.read_closely(picture)
        chances, numbers = expit(cells[:, model_io.EDGE]), np.arange(len(cells))
        edges = numbers + cells[:, model_io.EDGE_OFFSET].clip(-4, 4)
        strongest = np.argsort(-chances)[: np.count_nonzero(chances > LEAST_EDGE)]
        changes = np.flatnonzero(np.diff(cells[:, model_io.SHOWN].argmax(1))) + 0.5
        found = [-0.5, len(cells) - 0.5]
        for place in (*edges[strongest], *changes):
            inside = 0 < place < len(cells) - 1
            if inside and np.abs(np.subtract(found, place)).min() > SAME_EDGE_CELLS:
                found.append(float(place))
        places = np.sort(found)
        apart = np.abs(edges[:, None] - places)
        weights = chances * (apart.min(1) < SAME_EDGE_CELLS) / EDGE_CELLS
        return cls(ribbon, cells, places, np.bincount(apart.argmin(1), weights, len(places)))

    def at(self, places: Points) -> Points:
        return np.asarray(self.cells[places.round().astype(int).clip(0, len(self.cells) - 1)])

    @cached_property
    def answers(self) -> Points:
        return self.at(self.places)

    @cached_property
    def rightward(self) -> Points:
        """Whether each is the edge of the card on its right."""
        return np.asarray(self.answers[:, model_io.EDGE_OPENS] > 0)

    @cached_property
    def strips(self) -> tuple[Points, Points]:
        """Where each strip between two clear edges begins, and how wide it is."""
        clear = self.votes > 0.5
        places, rightward = self.places[clear], self.rightward[clear]
        strips = np.flatnonzero(rightward[1:] == rightward[:-1])
        return places[strips], np.diff(places)[strips]

    @cached_property
    def behind(self) -> Points:
        """The logarithm of the chance of each kind of thing, on the side of its own card."""
        answers = self.at(self.places + np.where(self.rightward, 3, -3))
        return np.asarray(log_softmax(answers[:, model_io.SHOWN], 1))

    @cached_property
    def edges(self) -> Points:
        """The upper and the lower end of each, in the ribbon's pixels."""
        return edges_at(self.places * RIBBON_CELL + 0.5, self.answers[:, model_io.EDGE_SHAPE])
