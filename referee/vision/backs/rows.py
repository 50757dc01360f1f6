"""The cards at rest in part of a table: the backs, with their order, and the faces on them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from scipy.sparse.csgraph import connected_components

from referee.table.geometry import (
    CARD_LENGTH_MM,
    USUAL_WIDTH_MM,
    Image,
    Points,
    area,
    depth_inside,
    sides,
    upright,
)
from referee.table.observations import FoundCard
from referee.vision.backs.directions import Footprint, Run, directed
from referee.vision.backs.edges import LIKELY, Edges, OpenEdge, edges_of, find_edges
from referee.vision.backs.stacking import LyingBack, stacked
from referee.vision.cards.finder import Box
from referee.vision.cards.on_table import cards_of
from referee.vision.scene.overhead import Overhead

LOOKS = 2
ROW_MARGIN_MM = 45  # a first look may have missed the last card of a row
STRIP_CHANCE = 0.3
LEAST_STRIP_MM = 9  # of a back that no edge accounts for
ON_BACKS, PLAINLY_BACKS = 0.5, 0.9
SURE_FACE = 0.8


@dataclass(frozen=True, eq=False)
class Rows:
    edges: Edges
    faces: list[FoundCard]
    found_backs: list[Points]  # where the finder saw one too
    footprint: Footprint
    outer: list[OpenEdge]
    runs: list[Run]

    def with_edges(self, edges: list[OpenEdge]) -> "Rows":
        return replace(self, outer=edges, runs=[])

    @cached_property
    def _cards(self) -> list[LyingBack]:
        tops = _tops(self.faces)
        edges = [*self.outer, *(edge for run in self.runs for edge in run.edges)]
        covering = [face.corners for face in self.faces if face.top or face.confidence > SURE_FACE]
        return stacked([edge for edge in edges if not _is_on(edge, tops)], covering)

    @property
    def backs(self) -> list[LyingBack]:
        return [card for card in self._cards if card.chance > LIKELY]

    @property
    def faint(self) -> list[LyingBack]:
        """Those that are less likely there than not."""
        return [card for card in self._cards if card.chance <= LIKELY]

    def is_seconded(self, card: LyingBack) -> bool:
        """A tray or a book has straight edges too, but the finder knows more kinds of clutter."""
        return any(depth_inside(card.outline, point) > 0 for point in self.found_backs)

    @cached_property
    def unexplained(self) -> list[Points]:
        """The outlines of backs that show beside the cards, with no edge of their own."""
        grid = self.edges.grid
        claimed = grid.mask(*(back.outline for back in self.backs))
        left = (
            (self.edges.backs > PLAINLY_BACKS) > cv2.dilate(claimed, np.ones((3, 3), np.uint8))
        ).astype(np.uint8)
        strip = np.ones((round(LEAST_STRIP_MM * grid.px_per_mm) + 1,) * 2, np.uint8)
        return [
            outline
            for outline in grid.outlines(cv2.morphologyEx(left, cv2.MORPH_OPEN, strip))
            if area(outline) > LEAST_STRIP_MM * CARD_LENGTH_MM / 2
            and (cv2.dilate(grid.mask(outline), strip) & claimed).any()
        ]

    def in_order(self) -> Iterator[list[LyingBack]]:
        """Each run of backs that lie on one another, from the bottom up."""
        under = [{outline.tobytes() for outline in back.under} for back in self.backs]
        covers = [[top.outline.tobytes() in tops for top in self.backs] for tops in under]
        count, labels = connected_components(np.reshape(covers, (len(covers),) * 2), False)
        for label in range(count):
            row = [back for back, its in zip(self.backs, labels, strict=True) if its == label]
            onward = sum(b.edge.pose.matrix[:2, 1] for b in row if b.under or len(row) == 1)
            yield sorted(row, key=lambda back: float(np.sum(back.pose.point * onward)))


def around(edges: Sequence[OpenEdge]) -> Points:
    """The corners of a region that holds all the cards of these edges."""
    points = np.vstack([LyingBack((edge,)).outline for edge in edges])
    return np.array([points.min(0) - ROW_MARGIN_MM, points.max(0) + ROW_MARGIN_MM])


def find_rows(
    picture: Image, overhead: Overhead, regions: Sequence[Points], boxes: Sequence[Box]
) -> Rows:
    """`boxes` are what the finder saw on the same table."""
    edges, found = find_edges(picture, overhead, regions, LOOKS), cards_of(overhead, picture, boxes)
    faces = [
        card
        for card in found
        if not card.face_down and edges.share_of_backs(card.corners) < ON_BACKS
    ]
    backs = [card for card in found if card.face_down]
    seen = [box.corners.mean(0) for box in boxes if box.face_down]
    footprint = Footprint(edges, [card.corners for card in found])
    rows = Rows(edges, faces, seen, footprint, *directed(edges, footprint))
    taken = [*(card.outline for card in rows.backs), *_tops(faces)]
    missed = [
        back
        for back in backs
        if all(depth_inside(outline, back.middle) < 0 for outline in taken)
        or (back.top and edges.share_of_backs(back.corners) < ON_BACKS)  # it took that for a face
    ]
    known = [edge.pose.point for card in rows.backs for edge in card.edges]
    proposed = [
        edge
        for back in missed
        for edge in _proposed(back)
        if all(math.dist(edge.pose.point, point) > LEAST_STRIP_MM for point in known)
    ]
    return replace(rows, outer=[*rows.outer, *proposed])


def _proposed(back: FoundCard) -> list[OpenEdge]:
    """For a back that only the finder saw. Either long side of a strip may be its card's edge."""
    if back.top:
        return edges_of(back.corners, back.confidence)
    sideways = max(sides(back.corners)) > (CARD_LENGTH_MM + USUAL_WIDTH_MM) / 2
    long_sides = edges_of(upright(back.corners), STRIP_CHANCE * back.confidence)[1::2]
    return [replace(edge, sideways=sideways, inner=True) for edge in long_sides]


def _tops(faces: Sequence[FoundCard]) -> list[Points]:
    return [face.corners for face in faces if face.top]


def _is_on(edge: OpenEdge, faces: Sequence[Points]) -> bool:
    """Or is a face's own edge, where it lies on a back."""
    points = (edge.pose.moved(0, 4).point, edge.pose.point)
    return any(depth_inside(face, point) > -2 for face in faces for point in points)
