"""Rows of backs explained from the top card down.

The finder proposes strips. Each becomes a few guesses at a whole card of some deck. The guess
that best matches the picture where no card has yet been claimed is the next card down, and
claims its whole outline. When no guess matches well, the edges of the cards so far are searched
for what the finder missed. Everything here is at a pixel a millimetre.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.table import geometry
from referee.table.geometry import Image, Matrix, Points, Pose
from referee.table.observations import FoundCard
from referee.vision.backs.designs import Back
from referee.vision.backs.guesses import (
    FAIR_MISFIT,
    GOOD_MISFIT,
    Guess,
    edges,
    from_box,
    from_search,
)
from referee.vision.backs.placements import LEAST_SEAM, EdgeMatcher, Placement
from referee.vision.cards.finder import Box

UNKNOWN_MISFIT = 0.75  # worse, and the back is none of the enrolled ones
RIVAL_MARGIN = 0.1
LEAST_BOX_SCORE = 0.5  # for a box to count as a card though no back fits it
THINNEST_MM = 8
TWO_STRIPS_MM = 34
WIDER_THAN_BOX_MM = 10  # room for another card's strip
UNPROPOSED_COST = 0.1  # what a guess pays for having no box
SEAM_COST = 0.3  # and for a card's edge running across it
SURE_FACE = 0.8  # a less certain one may be a back with a suit in its design
CLAIM_MARGIN_MM = 2.0  # blur and shadow spill this far from a card's edge


@dataclass(frozen=True, eq=False)
class Peeled:
    corners: Points  # of the part that shows
    deck: str | None
    misfit: float
    doubtful: bool
    rival: str | None = None
    light: Points | None = None  # the picture's colors over the enrolled back's
    placement: Placement | None = None

    @property
    def middle(self) -> Points:
        return np.asarray(self.corners.mean(0))

    def is_among(self, found: Sequence[FoundCard], to_table: Matrix) -> bool:
        """What matches no deck is a card only if the reader saw one, or a row leads to one."""
        middle = geometry.project(to_table, self.middle)
        return any(card.face_down and math.dist(card.middle, middle) < 15 for card in found)


def peel(
    flat: Image, backs: Sequence[Back], boxes: Sequence[Box], faces: Sequence[Points]
) -> list[Peeled]:
    """`faces` are the outlines of face-up cards, which lie on top."""
    return _Peeler(flat, EdgeMatcher(flat, backs), boxes, faces).cards


def is_sure_face(card: FoundCard) -> bool:
    return card.card is not None and card.confidence > SURE_FACE


def is_explained(middle: Points, peeled: Sequence[Peeled]) -> bool:
    """Whether what seemed a face at this point has turned out to be an enrolled back."""
    return any(c.placement and geometry.depth_inside(c.corners, middle) > 0 for c in peeled)


def _beyond(edge: Pose, depth_mm: float) -> Points:
    return edge.moved(0, -3 - depth_mm / 2).corners(40, depth_mm)


class _Peeler:
    def __init__(
        self, flat: Image, matcher: EdgeMatcher, boxes: Sequence[Box], faces: Sequence[Points]
    ) -> None:
        self._flat, self._matcher, self._boxes = flat, matcher, boxes
        self._free = np.ones(flat.shape[:2], np.uint8)
        self._unsearched: list[tuple[Pose, float]] = []  # edges from under which a card may show
        self._searched: list[Pose] = []
        self.cards: list[Peeled] = []
        for face in faces:
            self._fill(face)
            self._unsearched += self._edges_beside_boxes(face)
        boxes = [box for box in boxes if self._unclaimed(box.corners) > 0.4]
        self._open = [guess for box in boxes for guess in from_box(matcher, box)]
        self._judge(self._open)
        boxes = [box for box in boxes if box.face_down and box.score >= LEAST_BOX_SCORE]
        while True:
            best = min(self._open, key=lambda guess: guess.cost, default=None)
            if best and best.cost < GOOD_MISFIT:
                self._take(best)
            elif self._unsearched:
                self._search_under(*self._unsearched.pop())
            elif covered := [guess for guess in self._open if self._seems_covered(guess)]:
                self._search_over(min(covered, key=lambda guess: guess.cost))
            elif best and best.cost < FAIR_MISFIT:
                self._take(best)
            elif boxes := [box for box in boxes if self._unexplained(box)]:
                self._take_box(boxes)
            else:
                break

    def _unexplained(self, box: Box) -> bool:
        """A thin strip may be half claimed by a neighbour that was placed a little off."""
        unclaimed = self._unclaimed(box.corners)
        taken = (geometry.depth_inside(box.corners, card.middle) > 0 for card in self.cards)
        return unclaimed > 0.6 or (unclaimed > 0.3 and not box.whole and not any(taken))

    def _edges_beside_boxes(self, outline: Points) -> list[tuple[Pose, float]]:
        middle = outline.mean(0)
        near = [box for box in self._boxes if math.dist(box.corners.mean(0), middle) < 110]
        return [
            (edge, along)
            for edge, along in edges(outline)
            if any(geometry.shared_area(_beyond(edge, 25), box.corners) > 60 for box in near)
        ]

    def _search_under(self, edge: Pose, along: float) -> None:
        strip = edge.moved(0, -9, math.pi / 2)
        if self._unclaimed(_beyond(edge, 8)) > 0.6 and not self._is_table(strip, along):
            self._search(edge, -1, along > 75)

    def _seems_covered(self, guess: Guess) -> bool:
        overlaid = guess.excess > WIDER_THAN_BOX_MM or guess.crossed
        return overlaid and guess.own_misfit < 0.3 and not guess.searched

    def _search_over(self, guess: Guess) -> None:
        guess.searched = True
        self._search(guess.placement.edge, 1, guess.placement.pattern.sideways)

    def _search(self, edge: Pose, way: int, sideways: bool) -> None:
        for depth in range(14, 55, 8):
            at = edge.moved(0, way * depth)
            if self._unclaimed(at.moved(0, 5).corners(40, 6)) < 0.5 or any(
                math.dist(at.point, old.point) < 3.5 and math.cos(at.angle - old.angle) > 0.99
                for old in self._searched
            ):
                continue
            self._searched.append(at)
            if guess := from_search(self._matcher, at, sideways):
                self._open.append(guess)
                self._judge([guess])

    def _showing(self, placement: Placement) -> Image:
        return np.asarray(placement.sample(self._free, cv2.INTER_NEAREST) & placement.inside())

    def _unclaimed(self, polygon: Points) -> float:
        width, length = geometry.sides(polygon)
        matrix = geometry.pose_of(polygon).matrix @ geometry.scaling(1, -width / 2, -length / 2)
        size = max(1, round(width)), max(1, round(length))
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return float(cv2.warpAffine(self._free, matrix[:2], size, flags=flags).mean())

    def _judge(self, guesses: Sequence[Guess]) -> None:
        for guess in list(guesses):
            placement = guess.placement
            showing = self._showing(placement)
            if (count := cv2.countNonZero(showing)) == guess.showing:
                continue
            guess.showing = count
            if showing[2 : 2 + THINNEST_MM].mean() < 0.5:
                self._open.remove(guess)
                continue
            fit = placement.misfit(showing)
            guess.crossed = fit < FAIR_MISFIT and placement.stray_seam(showing) > LEAST_SEAM * 0.6
            guess.cost = fit + SEAM_COST * guess.crossed
            if guess.box:
                beyond = count - int(
                    np.count_nonzero(showing & placement.inside(guess.box.corners))
                )
                guess.excess = beyond / placement.length
                guess.cost += (0.003 + 0.04 * fit) * guess.excess + 0.15 * (0.7 - guess.box.score)
            else:
                guess.cost += UNPROPOSED_COST * (3 if placement.pattern.repeats else 1)

    def _take(self, guess: Guess) -> None:
        options = enumerate((guess.placement, *guess.rivals))
        fits = sorted((p.misfit(self._showing(p)), index, p) for index, p in options)
        fit, _, placement = fits[0]
        deck, showing = placement.pattern.deck, self._showing(placement)
        rivals = {p.pattern.deck for other, _, p in fits if other < fit + RIVAL_MARGIN} - {deck}
        boxed = guess.box.score if guess.box and guess.excess <= WIDER_THAN_BOX_MM else 0.0
        depth = min(placement.depth, int(np.count_nonzero(showing.mean(1) > 0.4)) + 4)
        room_for_two = TWO_STRIPS_MM < depth < placement.depth - THINNEST_MM
        pattern = placement.pattern
        unproven = (pattern.repeats and boxed < 0.5) or (pattern.seamless and room_for_two)
        doubtful = guess.crossed or unproven or fit > 0.15 + 0.4 * boxed
        if showing.mean() > 0.7:  # the top of a row, which may run off from any side
            self._unsearched += self._edges_beside_boxes(placement.outline())
        self._unsearched.append((placement.edge, placement.length))
        corners = geometry.upright(placement.outline(depth))
        rival, light = min(rivals, default=None), placement.light(showing)
        self.cards.append(Peeled(corners, deck, fit, doubtful, rival, light, placement))
        self._open.remove(guess)
        self._claim(placement.outline(grow_mm=CLAIM_MARGIN_MM))

    def _take_box(self, boxes: list[Box]) -> None:
        """No back fits anywhere, so take the finder's word for the uppermost box that is left."""

        def own(box: Box) -> list[Guess]:
            return [guess for guess in self._open if guess.box is box]

        box = min(boxes, key=lambda b: (not b.whole, min((g.excess for g in own(b)), default=20.0)))
        boxes.remove(box)
        best = min(own(box), key=lambda guess: guess.own_misfit, default=None)
        fit = best.own_misfit if best else math.inf
        deck = best.placement.pattern.deck if best and fit < UNKNOWN_MISFIT else None
        pose, length = geometry.pose_of(box.corners), geometry.sides(box.corners)[1]
        if box.whole or fit < FAIR_MISFIT or not self._is_table(pose, length):
            self.cards.append(Peeled(box.corners, deck, fit, doubtful=True))
            self._unsearched += self._edges_beside_boxes(box.corners)
            self._claim(box.corners)

    def _is_table(self, strip: Pose, length: float) -> bool:
        """Bare table between or beside rows is strip-shaped, but runs on past the strip's ends."""
        middle, *ends = (
            cv2.getRectSubPix(self._flat, (7, 7), strip.moved(0, along).point)
            for along in (0, -length / 2 - 9, length / 2 + 9)
        )
        level = np.linalg.norm(middle.mean((0, 1)))
        return any(
            np.linalg.norm(middle.mean((0, 1)) - end.mean((0, 1))) < 0.2 * level
            and middle.std((0, 1)).sum() < end.std((0, 1)).sum() + 15
            for end in ends
        )

    def _fill(self, outline: Points) -> None:
        cv2.fillConvexPoly(self._free, (outline * 16).round().astype(np.int32), (0,), shift=4)

    def _claim(self, outline: Points) -> None:
        self._fill(outline)
        middle = tuple(outline.mean(0))
        self._judge([g for g in self._open if math.dist(g.placement.edge.point, middle) < 135])
