"""The edges of backs that lie open, which is one for each card in a row."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial import KDTree
from scipy.special import expit

from referee.table.geometry import Image, Point, Points, Pose, depth_inside, pose_of, project, sides
from referee.vision import model_io, networks
from referee.vision.model_io import EDGE_CELL, EDGE_PX_PER_MM, EDGE_REACH, EDGE_STRIDE
from referee.vision.scene.overhead import Grid, Overhead

LEAST_VOTE = 0.03
MOST_EDGES = 1000  # eight decks have fewer
RIM_CELLS = 17
CONTEXT_MM = 30
BAND_PIXELS = 600_000  # the network takes about 80 bytes of memory for each
SIGHT_PX = 7 * EDGE_STRIDE  # as far as it sees from a cell
BESIDE_MM = (5, 9)  # from an edge, where backs or bare table are looked for
# Of an edge's chance: below the first it is ignored, and above the last it is beyond doubt.
FAINT, LIKELY, CLEAR = 0.1, 0.45, 0.7
FULL_VOTE = 2 * EDGE_REACH[0] * (2 * EDGE_REACH[1] - 0.5)  # the cells that a plain edge gets
SAME_EDGE_MM = (30.0, 4.0)  # along it, and across it: a strip is at least twice as wide
LONGEST_HALF_MM, INSIDE_MM = 90, 5
SLIP_MM = 0.7  # a row is wider than its cards by this on each side
SAME_LINE = math.cos(2 * math.radians(20))


@dataclass(frozen=True, eq=False)
class OpenEdge:
    pose: Pose  # at its middle, with the y axis pointing into the card
    sideways: bool  # it is a long edge
    chance: float  # that it is a card's edge at all
    leaning: float  # up to 1: how clearly the card is on this side of it. Below 0, it seems not
    inner: bool = False  # it lies on another back


def edges_of(outline: Points, chance: float) -> list[OpenEdge]:
    """The four of a card, clockwise from a short one."""
    pose, (width, length) = pose_of(outline), sides(outline)
    return [
        OpenEdge(pose.moved(0, 0, n * math.pi / 2).moved(0, -depth / 2), n % 2 > 0, chance, 1)
        for n, depth in enumerate((length, width) * 2)
    ]


@dataclass(frozen=True, eq=False)
class Edges:
    edges: list[OpenEdge]
    backs: Image  # the chance that a back shows, on `grid`
    grid: Grid

    def backs_at(self, points: Sequence[Point]) -> list[bool]:
        cells = project(self.grid.from_table, points).tolist()
        return [bool(cv2.getRectSubPix(self.backs, (1, 1), cell)[0, 0] > 0.5) for cell in cells]

    def sides_of(self, edge: OpenEdge) -> tuple[bool, bool]:
        """Whether a back shows in front of it, and whether one shows behind."""
        points = [edge.pose.moved(0, way * mm).point for way in (1, -1) for mm in BESIDE_MM]
        shown = self.backs_at(points)
        return all(shown[:2]), all(shown[2:])

    def ends_of(self, edge: OpenEdge) -> Points | None:
        """Where the backs give way to the table at both its ends, if they do."""
        ends = []
        for way in (-1, 1):
            reach = self.reach_mm(
                edge.pose.moved(0, INSIDE_MM, -way * math.pi / 2), LONGEST_HALF_MM
            )
            if reach is None:
                return None
            ends.append((way * (reach - SLIP_MM), 0))
        return project(edge.pose.matrix, ends)

    def reach_mm(self, start: Pose, most_mm: int) -> float | None:
        """How far the backs go on along a pose's y axis, if they begin there and end in reach."""
        line = project(start.matrix, np.c_[np.zeros(most_mm), np.arange(most_mm)])
        cells = project(self.grid.from_table, line[None]).astype(np.float32)
        bare = cv2.remap(self.backs, cells[..., 0], cells[..., 1], cv2.INTER_LINEAR)[0] < 0.5
        return float(bare.argmax() - 0.5) if bare.any() and not bare[0] else None

    def share_of_backs(self, outline: Points) -> float:
        return float(cv2.mean(self.backs, self.grid.mask(outline))[0])


def find_edges(
    picture: Image, overhead: Overhead, regions: Sequence[Points], looks: int = 1
) -> Edges:
    """Rows with an unclear edge get further `looks`, each turned so that its mistakes differ."""
    poll = _Poll(picture, overhead, Grid.around(np.vstack(regions), 0, EDGE_PX_PER_MM, EDGE_STRIDE))
    for region in regions:
        poll.look(region, turns=0)
    found = poll.result()
    unclear = list(_unclear_rows(found)) if looks > 1 else []
    for region, turns in itertools.product(unclear, (2, 1, 3)[: looks - 1]):
        poll.look(region, turns)
    return poll.result() if unclear else found


def _unclear_rows(found: Edges) -> Iterator[Points]:
    unclear = [e.pose.point for e in found.edges if e.chance < CLEAR and all(found.sides_of(e))]
    reach = np.ones((round(CONTEXT_MM * found.grid.px_per_mm) * 2 + 1,) * 2, np.uint8)
    for outline in found.grid.outlines(cv2.dilate((found.backs > 0.5).astype(np.uint8), reach)):
        if any(depth_inside(outline, point) > 0 for point in unclear):
            yield outline


class _Poll:
    """What each cell of the table says, on average over the looks that took it in."""

    def __init__(self, picture: Image, overhead: Overhead, grid: Grid) -> None:
        self._picture, self._overhead, self._grid = picture, overhead, grid
        middle, (width, height) = (EDGE_CELL - 1) / 2 / grid.px_per_mm, grid.size
        size = width // EDGE_CELL, height // EDGE_CELL
        self._cells = Grid(grid.left + middle, grid.top + middle, size, grid.px_per_mm / EDGE_CELL)
        self._looks, self._backs = np.zeros((2, *size[::-1]), np.float32)
        self._votes: list[tuple[Points, Points]] = []

    def look(self, region: Points, turns: int) -> None:
        corners = project(self._grid.from_table, region).clip(0, self._grid.size) / EDGE_STRIDE
        low, high = (EDGE_STRIDE * c.astype(int) for c in (corners.min(0), np.ceil(corners.max(0))))
        left, top = project(self._grid.to_table, low).tolist()
        window = Grid(left, top, tuple((high - low).tolist()), self._grid.px_per_mm)
        cells, votes, backs = _look(self._overhead.flattened(self._picture, window), turns)
        (x, y), (height, width) = low // EDGE_CELL, backs.shape
        # At the rim of a window, the edger sees too little of a card to say much.
        say = cv2.blur(np.ones_like(backs), (RIM_CELLS,) * 2, borderType=cv2.BORDER_CONSTANT) ** 8
        self._looks[y : y + height, x : x + width] += say
        self._backs[y : y + height, x : x + width] += say * backs
        votes[:, model_io.EDGE] *= say[cells[:, 1], cells[:, 0]]
        self._votes.append((cells + np.array([x, y]), votes))

    def result(self) -> Edges:
        cells, votes = map(np.vstack, zip(*self._votes, strict=True))
        looks = self._looks[cells[:, 1], cells[:, 0]]
        offsets = votes[:, model_io.EDGE_OFFSET]
        votes[:, model_io.EDGE_OFFSET] = project(self._cells.to_table, cells + offsets)
        votes[:, model_io.EDGE] /= looks
        return Edges(_elected(votes), self._backs / self._looks.clip(1e-9), self._cells)


def _look(flat: Image, turns: int) -> tuple[Points, Points, Image]:
    """The cells that see an edge, their answers, and the chance of a back in every cell."""
    turned = np.ascontiguousarray(cv2.rotate(flat, 3 - turns) if turns else flat)
    answer = np.rot90(_answer(turned), -turns, (1, 2))
    rows, columns = np.nonzero(answer[model_io.EDGE] > math.log(LEAST_VOTE))
    votes = answer[:, rows, columns].T.astype(float)
    for pair, times in (
        (model_io.EDGE_OFFSET, turns),
        (model_io.EDGE_INWARD, turns),
        (model_io.EDGE_LINE, 2 * turns),
    ):
        votes[:, pair] = project(Pose(0, 0, times * math.pi / 2).matrix, votes[:, pair])
    votes[:, model_io.EDGE] = expit(votes[:, model_io.EDGE])
    return np.c_[columns, rows], votes, expit(answer[model_io.BACKS])


def _answer(flat: Image) -> Image:
    """The edger's, from a band across the longer side at a time. It is the same as in one go."""
    axis, length = int(flat.shape[1] > flat.shape[0]), max(flat.shape[:2])
    bands = math.ceil(math.prod(flat.shape[:2]) / BAND_PIXELS)
    step, answers = math.ceil(length / bands / EDGE_STRIDE) * EDGE_STRIDE, []
    for start in range(0, length, step):
        first = max(0, start - SIGHT_PX)
        band = flat.take(range(first, min(start + step + SIGHT_PX, length)), axis)
        answer = networks.run("edger", model_io.as_input(band[None]))[0]
        own = np.arange(start, min(start + step, length), EDGE_CELL) - first
        answers.append(answer.take(own // EDGE_CELL, axis + 1))
    return np.concatenate(answers, axis + 1)


def _elected(votes: Points) -> list[OpenEdge]:
    """Each strong vote that is left gathers those that agree with it."""
    edges, weights = list[OpenEdge](), votes[:, model_io.EDGE]
    lines = votes[:, model_io.EDGE_LINE]
    lines /= np.linalg.norm(lines, axis=1, keepdims=True) + 1e-9
    places, free = KDTree(votes[:, model_io.EDGE_OFFSET]), np.ones(len(votes), bool)
    for first in np.argsort(-weights):
        if weights[first] < LEAST_VOTE or len(edges) == MOST_EDGES:
            break
        if not free[first]:
            continue
        near = np.array(places.query_ball_point(places.data[first], max(SAME_EDGE_MM)))
        near, mean = near[free[near]], votes[first]
        for _ in range(2):
            same = near[_agreeing(votes[near], mean) | (near == first)]
            mean = weights[same] ** 2 @ votes[same] / (weights[same] ** 2).sum()
        if (chance := float(weights[same].sum()) / FULL_VOTE) > FAINT:
            edges.append(_edge(mean, min(chance, 1.0)))
        free[same] = False
    return edges


def _normal(vote: Points) -> Points:
    cos, sin = vote[model_io.EDGE_LINE]
    angle = math.atan2(sin, cos) / 2
    return np.array([math.cos(angle), math.sin(angle)])


def _agreeing(votes: Points, vote: Points) -> Points:
    x, y = _normal(vote)
    apart = (votes[:, model_io.EDGE_OFFSET] - vote[model_io.EDGE_OFFSET]) @ [[y, x], [-x, y]]
    parallel = votes[:, model_io.EDGE_LINE] @ vote[model_io.EDGE_LINE] > SAME_LINE
    return np.asarray((np.abs(apart) < SAME_EDGE_MM).all(1) & parallel)


def _edge(vote: Points, chance: float) -> OpenEdge:
    normal = _normal(vote)
    leaning = float(normal @ vote[model_io.EDGE_INWARD])
    x, y = normal * math.copysign(1, leaning)
    left, top = vote[model_io.EDGE_OFFSET].tolist()
    return OpenEdge(
        Pose(left, top, math.atan2(-x, y)),
        bool(vote[model_io.EDGE_LONG] > 0),
        chance,
        min(abs(leaning), 1.0),
    )
