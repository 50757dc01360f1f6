"""Whole cards at rest, read where something has changed. The finder is slow, and comes last."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.stopwatch import timed
from referee.table.geometry import (
    CARD_LENGTH_MM,
    USUAL_WIDTH_MM,
    Image,
    Points,
    Pose,
    pose_of,
    project,
    rectangle,
    shared_area,
)
from referee.table.observations import FoundCard, FoundCorner, Patch
from referee.vision.cards.finder import LEAST_SCORE, Box
from referee.vision.cards.on_table import cards_of
from referee.vision.detectors import Detectors
from referee.vision.lookout import Activity
from referee.vision.model_io import Shape
from referee.vision.pace import Pace
from referee.vision.scene.changes import DETAIL_LEVELS, grown, noticeable, unlike

TOUCH_MM = 58  # fingertips this near a card's middle may still be holding it
MOST_BUSY = 0.3  # of a card, for it to be read
SAME_CARD_MM = 9
SQUARELY_MM = 25
SAME_PILE_MM = 45
CLEARLY_READ = 0.9
PILE_MARGIN_MM = 25  # a change this near a card is its shadow, or the cards under it
LOOK_MARGIN_MM = 42  # from a changed spot to the middle of the card that it is on
FAINT_SCORE = 0.03
ALONE_MM = 55
ON_CARD_MM = np.array([complex(x, y) for x in range(-25, 26, 10) for y in range(-40, 41, 10)])


@dataclass(frozen=True, eq=False)
class Looks:
    patches: tuple[Patch, ...] = ()
    strips: bool = False  # some backs overlap in the center, as in a spread


NO_LOOKS = Looks()


class CloseLooks:
    """Frames must come in order. All masks lie on their grid."""

    def __init__(self, detectors: Detectors, zones: Image, table: Image) -> None:
        self._detectors, self._zones, self._table = detectors, zones, table
        self._watched = table  # in the look that is being taken
        # The reader looks as soon as a card is let go, and the finder once arms are well clear.
        self._for_reader, self._for_finder = np.zeros_like(table), table.copy()
        self._detail: Image | None = None  # each place, as it was when it was last looked at
        self._tops: dict[Pose, FoundCard] = {}
        self._considered: set[FoundCorner] = set()
        self._looked_at = self._all_looked_at = -math.inf

    @timed("cards")
    def looks(self, activity: Activity, corners: Sequence[FoundCorner], pace: Pace) -> Looks:
        self._for_reader |= activity.marks
        self._for_finder |= activity.marks
        t = activity.frame.t
        if activity.blurred or t - self._looked_at < pace.look_every_s:
            return NO_LOOKS
        self._looked_at, self._watched = t, self._zones
        if t - self._all_looked_at >= pace.elsewhere_every_s:
            self._all_looked_at, self._watched = t, self._table
        if self._detail is None:
            self._detail, self._considered = unlike(activity.detail), {*corners}
        poses = self._worth_reading(activity, corners)
        self._for_reader &= 1 - activity.grid.mask(*map(_outline, poses))
        others = [*(corner.pose for corner in corners if corner.covered < 0.5), *self._tops]
        read = self._read(activity, [p for p in poses if not _is_grazed(p, others)], self._detail)
        found = self._find(activity, [p for p in poses if not _on_a_pile(p, read)], self._detail)
        tops = [card for patch in found.patches for card in patch.cards if card.top]
        read = [card for card in read if not _on_a_pile(pose_of(card.corners), tops)]
        self._tops = {
            pose: card
            for pose, card in self._tops.items()
            if not (_on_a_pile(pose, read) or any(p.sees(pose.point) for p in found.patches))
        } | {pose_of(card.corners): card for card in (*read, *tops)}
        patches = *(Patch(card.corners, (card,)) for card in read), *found.patches
        return Looks(patches, found.strips)

    def _worth_reading(self, activity: Activity, corners: Sequence[FoundCorner]) -> list[Pose]:
        """Where a corner or an earlier look says that a face lies, and it may be a new one."""
        still = [c for c in corners if c.t < activity.frame.t and c.covered < 0.5]
        poses = [*(corner.pose for corner in still), *self._tops]
        if not poses:
            return []
        x, y, angle = np.array([(pose.x, pose.y, pose.angle) for pose in poses]).T[..., None]
        cells = activity.grid.cells(x + 1j * y + np.exp(1j * angle) * ON_CARD_MM)
        tips = np.array([complex(*hand.tip) for hand in activity.hands])
        free = (abs(x + 1j * y - tips) >= TOUCH_MM).all(1)
        free &= activity.busy.take(cells).mean(1) <= MOST_BUSY
        free &= self._watched.take(cells).mean(1) > 0.5
        due = self._for_reader.take(cells).sum(1) > 1
        # A card that is laid squarely on its like changes few pixels, but its corner is news.
        self._considered &= {*corners}
        for index in np.flatnonzero(free[: len(still)]):
            if (corner := still[index]) not in self._considered:
                self._considered.add(corner)
                due[index] |= self._covers_a_top(corner)
        chosen: list[Pose] = []
        for pose in (poses[index] for index in np.flatnonzero(free & due)):
            apart_mm = SAME_PILE_MM if pose in self._tops else SAME_CARD_MM
            same = [other for other in chosen if math.dist(pose.point, other.point) < apart_mm]
            if not same:
                chosen.append(pose)
        return chosen

    def _covers_a_top(self, corner: FoundCorner) -> bool:
        return any(
            math.dist(pose.point, corner.pose.point) < SQUARELY_MM
            and not (card.face and card.face.agreement(corner.face) > 1)
            for pose, card in self._tops.items()
        )

    def _read(self, activity: Activity, poses: Sequence[Pose], detail: Image) -> list[FoundCard]:
        """The top cards of which the reader is sure by itself."""
        if not poses:
            return []
        boxes = [Box(_outline(pose), Shape.FACE_STRIP, 1.0) for pose in poses]
        cards = cards_of(activity.view, activity.picture, boxes)
        read = [c for c in cards if c.top and c.face and c.face.clarity > CLEARLY_READ]
        if read:
            settled = grown(activity.grid.mask(*(card.corners for card in read)), PILE_MARGIN_MM)
            self._for_finder &= 1 - settled
            cv2.copyTo(activity.detail, (settled > activity.busy).view(np.uint8), detail)
        return read

    def _find(self, activity: Activity, unread: Sequence[Pose], detail: Image) -> Looks:
        """What the reader left `unread` may be turned, taken or covered. It can't wait."""
        grid = activity.grid
        due = (self._for_finder > activity.near).view(np.uint8) & self._watched
        self._for_finder &= 1 - due
        due &= cv2.absdiff(activity.detail, detail) > DETAIL_LEVELS
        urgent = grid.mask(*map(_outline, unread))
        due |= urgent
        if not noticeable(due):
            return NO_LOOKS
        outlines, _ = cv2.findContours(
            grown(due, LOOK_MARGIN_MM), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        patches, strips, arms = [], False, grid.outlines(activity.near)
        again: Image = urgent & activity.near
        for x, y, width, height in map(cv2.boundingRect, outlines):
            window = np.s_[y : y + height, x : x + width]
            if not noticeable(due[window]):
                continue
            region = project(grid.to_table, rectangle(x, y, x + width - 1, y + height - 1))
            np.copyto(detail[window], activity.detail[window], where=due[window].view(bool))
            boxes, held = self._boxes(activity, region)
            for outline in held:
                under = grid.mask(outline) & self._watched
                # With no arm near, the hand was a phantom, and is gone by the next look.
                again |= under & activity.near if noticeable(under & activity.near) else under
            strips |= any(_is_in_a_row(box, activity) for box in boxes)
            cards = cards_of(activity.view, activity.picture, boxes)
            patches.append(Patch(region, tuple(cards), (*arms, *held)))
        self._for_finder |= again
        cv2.copyTo(unlike(activity.detail), again, detail)
        return Looks(tuple(patches), strips)

    def _boxes(self, activity: Activity, region: Points) -> tuple[list[Box], list[Points]]:
        """Those that can be read, and the outlines of those that are too near a hand."""
        boxes, held = [], []
        for box in _likely(
            self._detectors.boxes(activity.view, activity.picture, region, FAINT_SCORE)
        ):
            under, middle = activity.grid.mask(box.corners), box.corners.mean(0)
            touched = any(math.dist(hand.tip, middle) < TOUCH_MM for hand in activity.hands)
            busy = np.count_nonzero(activity.busy & under) > MOST_BUSY * np.count_nonzero(under)
            if not (touched or busy):
                boxes.append(box)
            elif box.score >= LEAST_SCORE:
                held.append(box.corners)
        return boxes, held


def _outline(pose: Pose) -> Points:
    return pose.corners(USUAL_WIDTH_MM, CARD_LENGTH_MM)


def _is_in_a_row(box: Box, activity: Activity) -> bool:
    x, y = box.corners.mean(0)
    strip = box.face_down and not box.whole and box.score > 0.6
    return strip and activity.view.table.in_center((x, y))


def _is_grazed(pose: Pose, others: Sequence[Pose]) -> bool:
    """The reader sees one card alone, and may not notice another that just overlaps it."""
    return any(
        SQUARELY_MM < math.dist(pose.point, other.point) < CARD_LENGTH_MM
        and shared_area(_outline(pose), _outline(other))
        for other in others
    )


def _on_a_pile(pose: Pose, tops: Sequence[FoundCard]) -> bool:
    return any(math.dist(pose.point, card.middle) < SAME_PILE_MM for card in tops)


def _likely(boxes: list[Box]) -> list[Box]:
    """A faint face that lies alone is left to the reader: the finder doubts some ornate aces."""
    kept = [box for box in boxes if box.score >= LEAST_SCORE]
    for box in boxes[len(kept) :]:
        middle = box.corners.mean(0)
        alone = all(math.dist(middle, other.corners.mean(0)) > ALONE_MM for other in kept)
        if box.shape == Shape.FACE and alone:
            kept.append(box)
    return kept
