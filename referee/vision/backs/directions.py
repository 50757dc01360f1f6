"""Which side of an edge its card lies on. With no border, that may show only from the whole row."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.sparse.csgraph import breadth_first_order, connected_components

from referee.table.geometry import CARD_LENGTH_MM, USUAL_WIDTH_MM, Image, Points, project
from referee.vision.backs.edges import LIKELY, Edges, OpenEdge

NEXT_IN_ROW_MM = (20, 55)  # along an edge, and across it
IN_LINE = math.cos(math.radians(25))
LEANING_WEIGHT = 0.3  # of what one edge shows of its way, against one card that would overhang
MAYBE_BACKS = 0.15  # the edger is unsure of pale backs, but sure of most tables
SPARE_MM = 7  # a card may seem this much shorter than it is
BARE_MM = 6  # of table that shows across a card's width, where that card would have to lie


@dataclass(frozen=True)
class Run:
    """The edges of one row that lie on other cards. They all face one way."""

    edges: list[OpenEdge]
    settled: bool  # that way is known from how the row ends

    def turned(self) -> "Run":
        return replace(self, edges=[turned(edge) for edge in self.edges])


class Footprint:
    """Where cards of any kind lie. No card can reach out from there onto the bare table."""

    def __init__(self, found: Edges, boxes: Sequence[Points] = ()) -> None:
        self._grid = found.grid
        self._covered: Image = (found.backs > MAYBE_BACKS).view(np.uint8) | found.grid.mask(*boxes)

    def overhung_by(self, edge: OpenEdge) -> bool:
        depth = (USUAL_WIDTH_MM if edge.sideways else CARD_LENGTH_MM) - SPARE_MM
        inside = np.dstack(np.meshgrid((-15, 0, 15), np.arange(SPARE_MM, depth)))
        cells = project(self._grid.from_table @ edge.pose.matrix, inside).astype(np.float32)
        covered = cv2.remap(self._covered, cells[..., 0], cells[..., 1], cv2.INTER_NEAREST)
        return bool((~covered.any(1)).sum() >= BARE_MM)


def directed(found: Edges, footprint: Footprint) -> tuple[list[OpenEdge], list[Run]]:
    """The edges with bare table on one side, and the runs of edges that lie on other cards."""
    outer, inner = [], []
    for edge in found.edges:
        before, behind = found.sides_of(edge)
        if before and behind:
            inner.append(replace(edge, inner=True))
        elif before or behind:
            outer.append(edge if before else turned(edge))
    return outer, [_all_one_way(row, footprint) for row in _rows(inner)]


def turned(edge: OpenEdge) -> OpenEdge:
    return replace(edge, pose=edge.pose.moved(0, 0, math.pi), leaning=-edge.leaning)


def _facing(one: OpenEdge, other: OpenEdge) -> float:
    return math.cos(one.pose.angle - other.pose.angle)


def _rows(edges: list[OpenEdge]) -> list[list[OpenEdge]]:
    """The edges of each are turned the way of its first."""
    if not edges:
        return []
    middles = np.array([edge.pose.point for edge in edges])
    angles = np.array([edge.pose.angle for edge in edges])
    near = np.array(
        [
            (np.abs(project(np.linalg.inv(edge.pose.matrix), middles)) < NEXT_IN_ROW_MM).all(1)
            & (np.abs(np.cos(angles - edge.pose.angle)) > IN_LINE)
            for edge in edges
        ]
    )
    _, labels = connected_components(near, directed=False)
    rows = []
    for first in np.unique(labels, return_index=True)[1]:
        order, parents = breadth_first_order(near, first, directed=False)
        row = {first: edges[first]}
        for index in order[1:]:
            edge = edges[index]
            along = _facing(edge, row[parents[index]]) > 0
            row[index] = edge if along else turned(edge)
        rows.append(list(row.values()))
    return rows


def _all_one_way(row: list[OpenEdge], footprint: Footprint) -> Run:
    """Taken the wrong way, the cards at the bottom of a row would reach out beyond its end."""
    weights = np.array([edge.chance for edge in row]) ** 3
    weights /= weights.max()
    against = weights @ [footprint.overhung_by(e) - footprint.overhung_by(turned(e)) for e in row]
    leaning = weights @ [edge.leaning for edge in row]
    run = Run(row, settled=bool(abs(against) > LIKELY and against * leaning < LIKELY))
    return run if LEANING_WEIGHT * leaning >= against else run.turned()


def last_of(row: list[OpenEdge]) -> OpenEdge:
    heading = sum(edge.pose.matrix[:2, 1] for edge in row)
    return max(row, key=lambda edge: float(np.dot(edge.pose.point, heading)))
