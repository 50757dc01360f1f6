"""Open edges put together into cards, and which cards lie on which."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from referee.table.geometry import (
    CARD_LENGTH_MM,
    USUAL_WIDTH_MM,
    Point,
    Points,
    Pose,
    depth_inside,
    project,
    rectangle,
)
from referee.vision.backs.edges import LIKELY, OpenEdge

SAME_CARD_MM = 10.0
SAME_TURN = math.radians(12)
SIZE_MM = (USUAL_WIDTH_MM, CARD_LENGTH_MM)
UNDER_MM = 3.0  # an edge this far inside another card's outline lies on that card


@dataclass(frozen=True, eq=False)
class LyingBack:
    edges: tuple[OpenEdge, ...]  # the surest first
    under: tuple[Points, ...] = ()  # the outlines of the cards that lie on it

    @property
    def edge(self) -> OpenEdge:
        """The one that it would be counted by in a row."""
        return next((e for e in self.edges if e.inner and e.chance > LIKELY), self.edges[0])

    @property
    def chance(self) -> float:
        return self.edges[0].chance

    @property
    def whole(self) -> bool:
        return not self.under and sum(edge.chance > LIKELY for edge in self.edges) > 2

    @cached_property
    def pose(self) -> Pose:
        """Upright, or half a turn from that."""
        return _card_of(self.edge)

    @cached_property
    def outline(self) -> Points:
        """Clockwise from a short edge. Each side lies on its open edge, if it has one."""
        lines = []
        for quarter, reach in enumerate((CARD_LENGTH_MM / 2, USUAL_WIDTH_MM / 2) * 2):
            guess = self.pose.moved(0, 0, quarter * math.pi / 2).moved(0, -reach)
            at = next((e.pose for e in self.edges if _facing(e.pose, guess) > 0.7), guess)
            lines.append(np.linalg.inv(at.matrix)[1])
        corners = np.cross(np.roll(lines, 1, 0), lines)
        return np.asarray(corners[:, :2] / corners[:, 2:])

    @property
    def full_depth_mm(self) -> float:
        return USUAL_WIDTH_MM if self.edge.sideways else CARD_LENGTH_MM

    @cached_property
    def depth_mm(self) -> float:
        """How far in from its edge it shows."""
        length, depth = (CARD_LENGTH_MM, USUAL_WIDTH_MM)[:: 1 if self.edge.sideways else -1]
        free = np.ones((round(depth), round(length)), np.uint8)
        to_mask = np.linalg.inv(self.edge.pose.moved(-length / 2, 0).matrix)
        for outline in self.under:
            cv2.fillConvexPoly(free, project(to_mask, outline).round().astype(np.int32), (0,))
        return float(np.count_nonzero(free.mean(1) > 0.4))

    @property
    def middle(self) -> Point:
        x, y = self.showing.mean(0)
        return float(x), float(y)

    @cached_property
    def showing(self) -> Points:
        half = (CARD_LENGTH_MM if self.edge.sideways else USUAL_WIDTH_MM) / 2
        strip = project(self.edge.pose.matrix, rectangle(-half, 0, half, max(self.depth_mm, 4)))
        return self.outline if self.whole else strip


def stacked(edges: Sequence[OpenEdge], faces: Sequence[Points] = ()) -> list[LyingBack]:
    """`faces` are the outlines of face-up cards, which lie on top. Unlikely cards cover nothing."""
    edges = sorted(edges, key=lambda edge: -edge.chance)
    likely = [edge for edge in edges if edge.chance > LIKELY]
    cards: list[LyingBack] = []
    for edge in edges:
        middle = _card_of(edge).point
        near = [card for card in cards if math.dist(card.pose.point, middle) < SAME_CARD_MM]
        own = [card for card in near if _is_side_of(edge, card, likely)]
        if card := min(own, key=lambda card: math.dist(card.pose.point, middle), default=None):
            cards[cards.index(card)] = LyingBack((*card.edges, edge))
        else:
            cards.append(LyingBack((edge,)))
    cards = _covered([card for card in cards if not _is_flank(card, cards)], faces)
    slivers = [card for card in cards if not card.edge.inner and card.depth_mm < 2 * UNDER_MM]
    return _covered([card for card in cards if card not in slivers], faces) if slivers else cards


def _is_flank(card: LyingBack, cards: Sequence[LyingBack]) -> bool:
    """The side of a row can pass for a card's edge, but the row's own cards lie there."""
    if card.edge.inner:
        return False
    others = [
        other
        for other in cards
        if other.chance > LIKELY and math.dist(other.pose.point, card.pose.point) < CARD_LENGTH_MM
        if (other.edge.inner, len(other.edges), other.chance)
        > (False, len(card.edges), card.chance)
    ]
    return all(
        any(
            depth_inside(other.outline, edge.pose.moved(0, 2 * UNDER_MM).point) > 0
            for other in others
            if _facing(other.edge.pose, edge.pose) < 0.7
        )
        for edge in card.edges
    )


def _covered(cards: Sequence[LyingBack], faces: Sequence[Points]) -> list[LyingBack]:
    tops = [(card, edge) for card in cards for edge in card.edges if edge.chance > LIKELY]
    middles = np.array([edge.pose.point for _, edge in tops]).reshape(-1, 2)
    rims = np.reshape([(face + np.roll(face, 1, 0)) / 2 for face in faces], (-1, 2))

    def under(card: LyingBack) -> tuple[Points, ...]:
        inside = _within(card.pose, middles, *SIZE_MM)
        backs = {tops[index][0]: None for index in np.flatnonzero(inside)}
        return (
            *(other.outline for other in backs if other is not card),
            *itertools.compress(faces, _within(card.pose, rims, *SIZE_MM).reshape(-1, 4).max(1)),
        )

    return [replace(card, under=under(card)) for card in cards]


def _within(card: Pose, points: Points, width: float, length: float) -> Points:
    local = np.abs(project(np.linalg.inv(card.matrix), points))
    return np.asarray((local < (width / 2 - UNDER_MM, length / 2 - UNDER_MM)).all(1))


def _card_of(edge: OpenEdge) -> Pose:
    if edge.sideways:
        return edge.pose.moved(0, USUAL_WIDTH_MM / 2, math.pi / 2)
    return edge.pose.moved(0, CARD_LENGTH_MM / 2)


def _facing(one: Pose, other: Pose) -> float:
    return math.cos(one.angle - other.angle)


def _is_side_of(edge: OpenEdge, card: LyingBack, likely: Sequence[OpenEdge]) -> bool:
    if abs(_facing(_card_of(edge), card.pose)) < math.cos(SAME_TURN):
        return False
    twins = [own for own in card.edges if _facing(edge.pose, own.pose) > 0.7]
    if edge.chance < LIKELY or twins:  # a frame that is printed just inside an edge is its twin
        return all(math.dist(edge.pose.point, own.pose.point) < SAME_CARD_MM - 1 for own in twins)
    if all(_facing(edge.pose, own.pose) > -0.7 for own in card.edges):
        return True
    # Two edges that face each other are one card's, unless another card's lies between them.
    between = [other.pose.point for other in likely if abs(_facing(other.pose, edge.pose)) > 0.9]
    inner = USUAL_WIDTH_MM - SAME_CARD_MM, CARD_LENGTH_MM - SAME_CARD_MM
    return not _within(card.pose, np.reshape(between, (-1, 2)), *inner).any()
