"""Frames of one table as sightings. The card models run only where the picture changed."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from referee.capture.video import Frame
from referee.table.geometry import Image, Points, project, rectangle
from referee.table.sightings import CardSighting, HandSighting, Look, Sighting, Survey
from referee.vision.arms import find_arms
from referee.vision.backs import Back
from referee.vision.changes import Background, grown
from referee.vision.model_io import ARM_MM, ARM_STRIDE, PAD_GRAY
from referee.vision.overhead import Grid
from referee.vision.spread import survey
from referee.vision.view import View

ARM_MARGIN_MM = 90  # beyond the zones, to see which way an arm leaves
ZONE_MARGIN_MM = 45
LEAST_CHANGE_MM2 = 150  # a pip or an index
LOOK_MARGIN_MM = 42  # from a changed spot to the middle of the card that it is on
LOOK_EVERY_S = 0.06
TOUCH_MM = 58  # fingertips this near a card's middle may still be holding it
MOST_BUSY = 0.3  # of a card, for it to be read
PAUSE_MM = 20  # between frames, for a hand that may be putting a card down
STILL_FOR_SURVEY_S = 0.6


class Observer:
    def __init__(self, view: View, backs: Sequence[Back]) -> None:
        self._view, self._backs, table = view, backs, view.table
        self._grid = grid = Grid.around(table.outline, ARM_MARGIN_MM, 1 / ARM_MM, ARM_STRIDE)
        zoom = min(1.0, 1.25 / ARM_MM / view.px_per_mm(table.center.mean(0)))
        self._shrunk = round(view.size[0] * zoom / 2) * 2, round(view.size[1] * zoom / 2) * 2
        x, y = np.array(self._shrunk) / view.size
        shrink = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
        self._to_shrunk = shrink @ view.to_picture @ grid.to_table
        self._center = grid.mask(table.center)
        self._zones = grid.mask(table.center, *(seat.nertz for seat in table.seats))
        self._watched = grown(self._zones, ZONE_MARGIN_MM)
        # A change earns two looks: as soon as it shows, and again once arms are well clear.
        self._first_look, self._last_look = self._watched.copy(), self._watched.copy()
        self._background: Background | None = None
        self._hands: tuple[HandSighting, ...] = ()
        self._looked_at = self._disturbed_at = -math.inf
        self._strips_seen = self._survey_due = False

    def _small(self, frame: Frame) -> Image:
        return cv2.warpPerspective(
            frame.shrunk(self._shrunk),
            self._to_shrunk,
            self._grid.size,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderValue=PAD_GRAY,
        )

    def survey_photo(self, photo: Frame) -> Survey:
        """With no earlier frame to compare with, arms are known by their looks alone."""
        small = self._small(photo)
        arms, hands = find_arms(small, small, self._grid, self._view.table)
        _, parts = cv2.connectedComponents(arms)
        rooted = np.isin(parts, parts[arms > self._watched]) & bool(hands)
        return survey(photo.picture, self._view, self._backs, self._outlines(arms & rooted))

    def see(self, frame: Frame) -> Sighting:
        small = self._small(frame)
        background = self._background = self._background or Background(
            small, frame.t, self._watched
        )
        background.match_exposure(small)
        arms, hands = find_arms(small, background.picture, self._grid, self._view.table)
        changed = background.absorb(small, arms, frame.t)
        self._survey_due |= int(np.count_nonzero(changed & self._zones)) > 4
        self._mark(changed, hands)
        self._hands = hands
        looks = self._looks(frame, background)
        in_the_way = (arms & background.busy & self._center) | (background.moving & self._zones)
        if cv2.countNonZero(in_the_way) * ARM_MM**2 > LEAST_CHANGE_MM2:
            self._disturbed_at = frame.t
        still = frame.t - self._disturbed_at > STILL_FOR_SURVEY_S
        return Sighting(frame.t, hands, looks, self._survey(frame) if still else None)

    def last_survey(self, frame: Frame) -> Survey | None:
        """At the end of a video a spread need not have lain still for long."""
        return self._survey(frame) if self._disturbed_at < frame.t else None

    def _survey(self, frame: Frame) -> Survey | None:
        if not (self._strips_seen and self._survey_due and self._background):
            return None
        found = survey(
            frame.picture, self._view, self._backs, self._outlines(self._background.busy)
        )
        self._survey_due = False
        self._strips_seen = sum(card.face_down for card in found.cards) > len(
            self._view.table.seats
        )
        return found

    def _mark(self, changed: Image, hands: Sequence[HandSighting]) -> None:
        """A card laid squarely on its like changes few pixels, so a hand's pause counts too."""
        marks = changed.copy()
        for hand in hands:
            if any(math.dist(hand.tip, before.tip) < PAUSE_MM for before in self._hands):
                x, y = project(self._grid.from_table, hand.tip).round().astype(int).tolist()
                cv2.circle(marks, (x, y), round(20 / ARM_MM), (1,), -1)
        marks &= self._watched
        self._first_look |= marks
        self._last_look |= marks

    def _looks(self, frame: Frame, background: Background) -> tuple[Look, ...]:
        if frame.t - self._looked_at < LOOK_EVERY_S:
            return ()
        due = ((self._first_look > background.busy) | (self._last_look > background.near)).view(
            np.uint8
        )
        if cv2.countNonZero(due) * ARM_MM**2 < LEAST_CHANGE_MM2:
            return ()
        _, _, stats, _ = cv2.connectedComponentsWithStats(grown(due, LOOK_MARGIN_MM))
        looks = []
        for x, y, width, height, _ in stats[1:].tolist():
            window = np.s_[y : y + height, x : x + width]
            if cv2.countNonZero(due[window]) * ARM_MM**2 < LEAST_CHANGE_MM2:
                continue
            self._first_look[window] &= background.busy[window] | (1 - due[window])
            self._last_look[window] &= background.near[window] | (1 - due[window])
            region = project(self._grid.to_table, rectangle(x, y, x + width - 1, y + height - 1))
            looks.append(self._look(frame, region, background))
            self._looked_at = frame.t
        return tuple(looks)

    def _look(self, frame: Frame, region: Points, background: Background) -> Look:
        boxes, hidden = [], self._outlines(background.near)
        for box in self._view.boxes(frame.picture, region):
            under = self._grid.mask(box.corners)
            middle = box.corners.mean(0)
            touched = any(math.dist(hand.tip, middle) < TOUCH_MM for hand in self._hands)
            if touched or cv2.mean(background.busy, under)[0] > MOST_BUSY:
                self._last_look |= under & background.near & self._watched
                hidden.append(box.corners)
            else:
                boxes.append(box)
        self._strips_seen |= any(b.face_down and not b.whole and b.score > 0.6 for b in boxes)
        cards: list[CardSighting] = self._view.cards(frame.picture, boxes)
        return Look(region, tuple(cards), tuple(hidden))

    def _outlines(self, mask: Image) -> list[Points]:
        contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return [project(self._grid.to_table, c[:, 0]) for c in contours if len(c) > 2]
