"""The table's plane in a photo of rows of backs, found from the backs alone."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from referee.table.geometry import (
    CARD_LENGTH_MM,
    USUAL_WIDTH_MM,
    Image,
    Points,
    project,
    rectangle,
    scaling,
)
from referee.table.observations import FoundCard
from referee.table.plane import fit_plane
from referee.vision.backs.directions import Footprint, Run, directed, last_of, turned
from referee.vision.backs.edges import LIKELY, Edges, find_edges
from referee.vision.backs.rows import around
from referee.vision.backs.stacking import stacked
from referee.vision.scene.overhead import Overhead

SPANS_MM = (650, 350, 1200, 2200)  # what the longer side of the photo may show, likeliest first
ENOUGH_EDGES = 3
SMALLEST_PX_PER_MM = 0.4
REACH_MM = 700  # from the rows found so far. Beyond that may lie the horizon
SAME_KIND = 1.2  # edges that differ less than this in length are all ends, or all sides
LONGEST_TOP_MM = 160
TOP_MM = (42, 110)  # outside this, a card was missed or the row is cut off
SQUARE = 1.05  # a top card measures 0.7 of its row's width if it lies sideways, and else 1.4
TOP_CARD_WEIGHT = 6  # in edges
LONG_MM = (CARD_LENGTH_MM + USUAL_WIDTH_MM) / 2


@dataclass(frozen=True, eq=False)
class Levelled:
    overhead: Overhead
    region: Points  # that holds all the backs


class _Look:
    """The edges in a photo, by one guess at its plane."""

    def __init__(self, picture: Image, overhead: Overhead, region: Points) -> None:
        self.picture, self.overhead = picture, overhead
        found = find_edges(picture, overhead, [region])
        outer, runs = directed(found, Footprint(found))
        edges = [*outer, *(edge for run in runs for edge in run.edges)]
        self.edges = [edge for edge in edges if edge.chance > LIKELY]
        ends = [ends for edge in self.edges if (ends := found.ends_of(edge)) is not None]
        self.ends = np.reshape(ends, (-1, 2, 2))
        self.lengths_mm = np.linalg.norm(self.ends[:, 0] - self.ends[:, 1], axis=1)
        self.tops = [top for run in runs if (top := _across_top_card(run, found)) is not None]

    @property
    def merit(self) -> float:
        return sum(edge.chance**4 for edge in self.edges)

    def plane(self, usual_edge_is_long: bool | None = None) -> Overhead:
        """With no word of what the usual edge is, the guess is taken to be about right."""
        ends, long = self.ends, self.lengths_mm > LONG_MM
        whole = [card.outline for card in stacked(self.edges) if card.whole and card.edges[3:]]
        tops = [
            (top, math.dist(*top) > LONG_MM)
            for top in self.tops
            if TOP_MM[0] < math.dist(*top) < TOP_MM[1]
        ]
        if usual_edge_is_long is not None:
            usual = np.quantile(self.lengths_mm, 0.5 if self.tops else 0.8, method="nearest")
            ends = ends[np.abs(np.log(self.lengths_mm / usual)) < math.log(SAME_KIND)]
            whole, tops, long = [], [], np.full(len(ends), usual_edge_is_long)
        to_picture, (height, width) = self.overhead.to_picture, self.picture.shape[:2]
        spans = [*zip(ends, long.tolist(), strict=True), *tops * TOP_CARD_WEIGHT]
        edges = [(project(to_picture, span), is_long) for span, is_long in spans]
        return Overhead(fit_plane([project(to_picture, c) for c in whole], (width, height), edges))

    def region_by(self, overhead: Overhead) -> Points:
        there = overhead.to_table @ self.overhead.to_picture
        corners = project(there, rectangle(*around(self.edges).ravel()))
        middle = project(there, np.median([edge.pose.point for edge in self.edges], 0))
        return np.asarray(corners.clip(middle - REACH_MM, middle + REACH_MM))


def _across_top_card(run: Run, found: Edges) -> Points | None:
    """From the last edge of a row to its end. Only this tells how far the row is foreshortened."""
    if not (edges := [edge for edge in run.edges if edge.chance > LIKELY])[1:]:
        return None
    spans = []
    for way in (edges, [turned(edge) for edge in edges]):
        last = last_of(way).pose
        if reach := found.reach_mm(last, LONGEST_TOP_MM):
            spans.append(np.array([last.point, last.moved(0, reach).point]))
    return max(spans, key=lambda span: math.dist(*span), default=None)


def levellings(picture: Image) -> Iterator[Levelled]:
    """The likelier first. A row of ends looks like a row of sides from further off."""
    if (look := _first_look(picture)) is None:
        return
    plane = look.plane(usual_edge_is_long=False)
    if len((as_ends := _Look(picture, plane, look.region_by(plane))).ends):
        look = as_ends
    shapes = [math.dist(*top) / np.median(look.lengths_mm) for top in look.tops]
    sideways = not shapes or bool(np.median(shapes) < SQUARE)
    middle = project(look.overhead.to_picture, np.median(look.ends.mean(1), 0))
    for usual_edge_is_long in (sideways, not sideways):
        guess = look.plane(usual_edge_is_long)
        if len((closer := _Look(picture, guess, _in_view(picture, guess, middle))).ends):
            yield Levelled(plane := closer.plane(), closer.region_by(plane))


def by_whole_cards(
    picture: Image, whole: Sequence[FoundCard], backs: Sequence[FoundCard]
) -> Iterator[Levelled]:
    """The plane of the `whole` cards, if there are any, around the `backs` that were found."""
    if whole and backs:
        size = picture.shape[1], picture.shape[0]
        overhead = Overhead(fit_plane([card.corners for card in whole], size))
        corners = project(overhead.to_table, np.vstack([card.corners for card in backs]))
        middle = np.median(corners, 0)
        low, high = corners.min(0) - CARD_LENGTH_MM, corners.max(0) + CARD_LENGTH_MM
        yield Levelled(overhead, np.clip([low, high], middle - REACH_MM, middle + REACH_MM))


def _first_look(picture: Image) -> _Look | None:
    frame, looks = rectangle(0, 0, *picture.shape[1::-1]), list[_Look]()
    for span_mm in SPANS_MM:
        if looks and frame.max() / span_mm < SMALLEST_PX_PER_MM:
            break
        overhead = Overhead(scaling(span_mm / frame.max()))
        looks.append(_Look(picture, overhead, project(overhead.to_table, frame)))
        if len(looks[-1].ends) >= ENOUGH_EDGES and looks[-1].merit > len(looks[-1].edges) / 3:
            break
    return max((look for look in looks if len(look.ends)), key=lambda x: x.merit, default=None)


def _in_view(picture: Image, overhead: Overhead, middle: Points) -> Points:
    """The corners of the picture on the table, or of as much as is in reach of `middle`."""
    rim = np.linspace(middle, rectangle(0, 0, *picture.shape[1::-1]), 20).reshape(-1, 2)
    depths = np.c_[rim, np.ones(len(rim))] @ overhead.to_table[2]
    there = project(overhead.to_table, middle)
    seen = project(overhead.to_table, rim[depths * depths[0] > 0])
    return np.asarray(seen.clip(there - REACH_MM, there + REACH_MM))
