"""The truth of what the camera can see at each moment, past people and past other cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from referee.lab.simulation.production import Production
from referee.lab.unfilmed import cards as points
from referee.lab.unfilmed.bodies import Bodies, Posed, Reaches
from referee.lab.unfilmed.cards import Cards, TrueCards
from referee.lab.unfilmed.vantage import Vantage
from referee.table.geometry import Image, Points, project
from referee.vision.lookout import ARM_MARGIN_MM, ZONE_MARGIN_MM
from referee.vision.model_io import ARM_MM, ARM_STRIDE
from referee.vision.scene.changes import grown
from referee.vision.scene.overhead import Grid

OUT_OF_SIGHT = 255
SUBPIXELS = 3  # bits


@dataclass(frozen=True, eq=False)
class Moment:
    t: float
    grid: Grid
    layers: Image  # 0 where the table shows, and otherwise the rank of what is highest there
    ranks: Points  # of each body part, and then of each raised card. 0 if it doesn't show
    reaches: Reaches
    cards: Cards
    hidden: Points  # by card and by point: under something raised, or out of the picture

    def above(self, places: Points) -> Points:
        return np.asarray(self.layers.take(self.grid.cells(places)))

    @cached_property
    def indices_show(self) -> Points:
        """By card and end: whether the whole of its index does."""
        clear = self.cards.open[:, points.INDICES] > self.hidden[:, points.INDICES]
        return np.asarray(clear.reshape(-1, 2, 6).all(2) & self.cards.face_up[:, None])


class Scene:
    """On the grid that the referee's own eyes use. Times must come in order."""

    def __init__(self, production: Production, vantage: Vantage) -> None:
        self.production, self.vantage, self.table = production, vantage, vantage.view.table
        self.bodies, self._timeline = Bodies(production.cast, vantage), production.evening.timeline
        self.cards = TrueCards(self._timeline, vantage)
        self.grid = grid = Grid.around(self.table.outline, ARM_MARGIN_MM, 1 / ARM_MM, ARM_STRIDE)
        self.center = grid.mask(self.table.center)
        self.zones = grid.mask(self.table.center, *(seat.nertz for seat in self.table.seats))
        self.watched = grown(self.zones, ZONE_MARGIN_MM)
        cells = np.stack(np.meshgrid(*map(np.arange, grid.size)), -1)
        pixels = project(np.linalg.inv(vantage.to_table) @ grid.to_table, cells)
        beyond = ((pixels < 0) | (pixels >= vantage.venue.size)).any(-1)
        self._unseen = np.where(beyond, OUT_OF_SIGHT, 0).astype(np.uint8)

    def moment(self, posed: Posed) -> Moment:
        t, bodies = posed.t, self.bodies
        strokes = [arm.stroke(t) for arm in bodies.arms]
        levels = posed.heights[bodies.hand_parts] + [0.25 if s.palm else -0.25 for s in strokes]
        flights = self._timeline.flying(t)
        levels = np.append(levels, [flight.height_mm(t) for flight in flights])
        lying = self.cards.lying(t)
        raised, carriers = self.cards.raised([*strokes, *flights], t)
        outlines = raised.places[:, None] + raised.turns[:, None] * points.OUTLINE
        layers, ranks = self._painted(
            [posed.rims, np.stack([outlines.real, outlines.imag], -1)],
            np.append(posed.heights, levels[carriers]),
        )
        cards = lying + raised
        spots = self.grid.cells(cards.places[:, None] + cards.turns[:, None] * points.POINTS)
        own = np.append(np.zeros(len(lying.numbers), int), ranks[len(posed.heights) :])
        return Moment(
            t, self.grid, layers, ranks, posed.reaches, cards, layers.take(spots) > own[:, None]
        )

    def moments(self, times: Points) -> Iterator[Moment]:
        return map(self.moment, self.bodies.at(times))

    def _painted(self, outlines: list[Points], heights: Points) -> tuple[Image, Points]:
        origin, scale = (self.grid.left, self.grid.top), self.grid.px_per_mm * 2**SUBPIXELS
        shapes = [
            shape for group in outlines for shape in ((group - origin) * scale).astype(np.int32)
        ]
        layers, ranks = np.zeros_like(self._unseen), np.zeros(len(heights), int)
        upward = np.argsort(heights, stable=True)[: np.count_nonzero(~np.isnan(heights))]
        ranks[upward] = np.arange(1, len(upward) + 1)
        for rank, index in enumerate(upward.tolist(), 1):
            cv2.fillPoly(layers, [shapes[index]], (rank,), cv2.LINE_8, SUBPIXELS)
        return cv2.max(layers, self._unseen, layers), ranks
