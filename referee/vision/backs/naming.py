"""Whose each back is, by the strip of it that shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.table.geometry import (
    CARD_LENGTH_MM,
    Image,
    Point,
    Points,
    Pose,
    depth_inside,
    project,
    rectangle,
)
from referee.table.observations import SpreadCard
from referee.vision.backs.designs import Back, softened
from referee.vision.backs.edges import CLEAR, OpenEdge
from referee.vision.backs.placements import BAND_MM, EdgeMatcher, Placement
from referee.vision.backs.stacking import LyingBack
from referee.vision.scene.overhead import Grid, Overhead

GOOD_MISFIT = 0.2
FAIR_MISFIT = 0.5
UNKNOWN_MISFIT = 0.75  # worse, and the back is none of the enrolled ones
SURE_CARD = 0.8
RIVAL_MARGIN = 0.1
WORTH_A_CLOSER_LOOK = 0.3  # of misfit, behind the deck that fits best at first sight
DEEPEST_MM = 20  # a back that was learned from a strip is known no further in
TELLING_CARDS, OTHER_SIZES = 10, (0.94, 1.06)
RELIGHT_FROM = 0.12  # a cast this strong between enrolment and now is worth a second pass


@dataclass(frozen=True, eq=False)
class NamedBack:
    card: LyingBack
    misfits: dict[str, float]  # of the decks that come into question
    light: Points  # the picture's colors over those of the deck that fits best

    @property
    def misfit(self) -> float:
        return min(self.misfits.values(), default=np.inf)

    @property
    def deck(self) -> str | None:
        known = self.misfit < UNKNOWN_MISFIT
        return min(self.misfits, key=self.misfits.__getitem__) if known else None

    @property
    def rival(self) -> str | None:
        close = (deck for deck, fit in self.misfits.items() if fit < self.misfit + RIVAL_MARGIN)
        return min(set(close) - {self.deck}, default=None) if self.deck else None

    def observed(self, doubted: bool = False) -> SpreadCard:
        doubtful = doubted or self.card.chance < SURE_CARD or self.misfit > FAIR_MISFIT
        return SpreadCard(self.card.middle, True, self.deck, doubtful, self.rival)


class Strips:
    """The part of a picture in which some backs lie."""

    def __init__(self, picture: Image, overhead: Overhead, cards: Sequence[LyingBack]) -> None:
        self.picture, self.overhead = picture, overhead
        self.grid = Grid.around(np.vstack([card.outline for card in cards]), CARD_LENGTH_MM, 1.0)
        self.flat = softened(overhead.flattened(picture, self.grid))

    def shows(self, point: Point) -> bool:
        return (
            depth_inside(rectangle(0, 0, *self.grid.size), project(self.grid.from_table, point)) > 0
        )


class Matching:
    """Some decks' backs, laid over the strips of one picture."""

    def __init__(self, strips: Strips, backs: Sequence[Back]) -> None:
        self.strips, self.backs = strips, backs
        self._matcher = EdgeMatcher(strips.flat, backs)
        self._placed: dict[tuple[Pose, bool], list[Placement]] = {}

    def first_sight(self, edge: OpenEdge) -> tuple[float, Pose]:
        """How well any deck's rim fits near an edge, and where."""
        misfit, placement = self._matches(edge)[0]
        grid, at = self.strips.grid, placement.edge
        return misfit, replace(at, x=at.x + grid.left, y=at.y + grid.top)

    def placed(self, edge: OpenEdge) -> list[Placement]:
        """The decks that come into question, each at its best place. The best comes first."""
        if (key := (edge.pose, edge.sideways)) not in self._placed:
            matches = self._matches(edge)[:3]
            close = [p for fit, p in matches if fit <= matches[0][0] + WORTH_A_CLOSER_LOOK]
            for placement in close:
                placement.align(placement.showing(BAND_MM, ()))
            self._placed[key] = sorted(close, key=lambda placement: placement.band_misfit)
        return self._placed[key]

    def snapped(self, edge: OpenEdge) -> OpenEdge:
        """Moved to where a back fits well. The edger may have taken its frame for its edge."""
        placed, grid = self.placed(edge), self.strips.grid
        if placed[0].band_misfit > GOOD_MISFIT:
            return edge
        at = placed[0].edge
        pose = replace(at, x=at.x + grid.left, y=at.y + grid.top)
        self._placed[pose, edge.sideways] = placed
        return replace(edge, pose=pose)

    def named(self, card: LyingBack) -> NamedBack:
        """By the edge that it is counted by, or else by another: one of them may lie askew."""
        named = self._named_by(card.edge, card)
        if named.misfit < FAIR_MISFIT:
            return named
        others = (self._named_by(edge, card) for edge in card.edges if edge.chance > CLEAR)
        return min([named, *others], key=lambda back: back.misfit)

    def _named_by(self, edge: OpenEdge, card: LyingBack) -> NamedBack:
        under = [project(self.strips.grid.from_table, outline) for outline in card.under]
        fits = []
        for placement in self.placed(edge):
            showing = placement.showing(DEEPEST_MM, under)
            fit = placement.misfit(showing) if showing.any() else placement.band_misfit
            fits.append((fit, placement.pattern.deck, placement.light(showing)))
        light = min(fits, key=lambda fit: fit[0])[2]
        return NamedBack(card, {deck: fit for fit, deck, _ in fits}, light)

    def shows_at(self, card: LyingBack, outline: Points) -> bool:
        """Whether what lies within an outline is this card's own picture."""
        placement, there = self.placed(card.edge)[0], project(self.strips.grid.from_table, outline)
        return placement.band_misfit < GOOD_MISFIT and placement.misfit_at(there) < FAIR_MISFIT

    def resized(self, cards: Sequence[LyingBack]) -> "Matching":
        """With the backs at the size that fits. A plane may have taken bridge cards for poker."""

        def misfit(matching: Matching) -> float:
            some = cards[:: len(cards) // TELLING_CARDS + 1]
            return float(np.median([matching.placed(c.edge)[0].band_misfit for c in some] or [0]))

        if misfit(self) < GOOD_MISFIT / 3:
            return self
        others = (
            [replace(b, picture=cv2.resize(b.picture, None, fx=zoom, fy=zoom)) for b in self.backs]
            for zoom in OTHER_SIZES
        )
        return min([self, *(Matching(self.strips, backs) for backs in others)], key=misfit)

    def relit(self, cards: Sequence[LyingBack]) -> "Matching":
        """With the backs as they look in this light, if that is not how they were enrolled."""
        named = [self.named(card) for card in cards]
        everyone = [card.light for card in named if card.deck]
        if not everyone or not any(card.misfit > GOOD_MISFIT or card.rival for card in named):
            return self
        lights = [[card.light for card in named if card.deck == back.deck] for back in self.backs]
        gains = np.array([np.median(own if len(own) > 2 else everyone, 0) for own in lights])
        if np.abs(gains - 1).max() < RELIGHT_FROM:
            return self
        relit = zip(self.backs, gains.astype(np.float32), strict=True)
        return Matching(self.strips, [replace(b, picture=b.picture * gain) for b, gain in relit])

    def _matches(self, edge: OpenEdge) -> list[tuple[float, Placement]]:
        grid, at = self.strips.grid, edge.pose
        return self._matcher.match(
            replace(at, x=at.x - grid.left, y=at.y - grid.top), edge.sideways
        )
