"""Which side of an edge its card lies on. With no border, that may show only from the whole row."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse.csgraph import breadth_first_order, connected_components

from referee.table.geometry import CARD_LENGTH_MM, USUAL_WIDTH_MM, Points, depth_inside, project
from referee.vision.backs.edges import LIKELY, Edges, OpenEdge

NEXT_IN_ROW_MM = (20, 55)  # along an edge, and across it
IN_LINE = math.cos(math.radians(25))
TOP_CARD_MM = 12  # a top card may seem this much narrower than it is, and a strip is narrower still


@dataclass(frozen=True)
class Run:
    """The edges of one row that lie on other cards. They all face one way."""

    edges: list[OpenEdge]
    settled: bool  # that way is known from how the row ends

    def turned(self) -> "Run":
        return replace(self, edges=[turned(edge) for edge in self.edges])


def directed(found: Edges, faces: Sequence[Points] = ()) -> tuple[list[OpenEdge], list[Run]]:
    """The edges with bare table on one side, and the runs of edges that lie on other cards."""
    outer, inner = [], []
    for edge in found.edges:
        before, behind = found.sides_of(edge)
        if before and behind:
            inner.append(replace(edge, inner=True))
        elif before or behind:
            outer.append(edge if before else turned(edge))
    return outer, [_all_one_way(row, found, faces) for row in _rows(inner)]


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


def _all_one_way(row: list[OpenEdge], found: Edges, faces: Sequence[Points]) -> Run:
    """A row runs toward the card on top, which shows whole."""
    surest = [edge for edge in row if edge.chance > LIKELY] or row
    ahead, back = (
        _ends_in_top_card(edges, found, faces) for edges in (surest, [turned(e) for e in surest])
    )
    run = Run(row, settled=ahead != back)
    onward = ahead if run.settled else sum(edge.chance * edge.leaning for edge in row) >= 0
    return run if onward else run.turned()


def last_of(row: list[OpenEdge]) -> OpenEdge:
    heading = sum(edge.pose.matrix[:2, 1] for edge in row)
    return max(row, key=lambda edge: float(np.dot(edge.pose.point, heading)))


def _ends_in_top_card(row: list[OpenEdge], found: Edges, faces: Sequence[Points]) -> bool:
    last = last_of(row)
    depth = (USUAL_WIDTH_MM if last.sideways else CARD_LENGTH_MM) - TOP_CARD_MM
    way = [last.pose.moved(0, mm).point for mm in np.linspace(TOP_CARD_MM, depth, 6)]
    on_face = [any(depth_inside(face, point) > -3 for face in faces) for point in way]
    return all(face or back for face, back in zip(on_face, found.backs_at(way), strict=True))
