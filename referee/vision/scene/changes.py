"""The table as last seen without arms, and the places where it has changed since."""

import cv2
import numpy as np

from referee.table.geometry import Image, Points
from referee.vision.model_io import ARM_MM

MOTION_LEVELS = 20  # of 255, between two frames; sensor noise averages to far less at this size
CHANGE_LEVELS = 30  # ink against paper, or paper against a table; a soft shadow is less
DETAIL_LEVELS = 20  # where 128 is the brightness all around
DARK_LEVELS = 10  # so that the noise of a dark cloth is no detail
LEAST_CHANGE_MM2 = 150  # a pip or an index
EXPOSURE_STEP = 0.02
FROZEN_S = 12.0  # nobody keeps so still for so long, with no hand: it is a thing on the table
ISLAND_S = 0.5  # nor does an arm end on every side within the zones: that is where cards were
LEAST_ARM_MM2 = 6000  # nor is one smaller than a hand: that is a shadow which was remembered
BUSY_MARGIN_MM = 10
NEAR_MARGIN_MM = 45  # half a card


def grown(mask: Image, margin_mm: float) -> Image:
    side = 2 * round(margin_mm / ARM_MM) + 1
    return cv2.dilate(mask, np.ones((side, side), np.uint8))


def differs(one: Image, other: Image, levels: int) -> Image:
    """1 where any color is further apart than `levels`."""
    _, beyond = cv2.threshold(cv2.absdiff(one, other), levels, 255, cv2.THRESH_BINARY)
    return cv2.threshold(cv2.cvtColor(beyond, cv2.COLOR_BGR2GRAY), 0, 1, cv2.THRESH_BINARY)[1]


def noticeable(mask: Image) -> bool:
    return cv2.countNonZero(mask) * ARM_MM**2 > LEAST_CHANGE_MM2


def detail_of(small: Image) -> Image:
    """Each pixel against those around it, which a passing shadow leaves as it was."""
    green = cv2.add(cv2.extractChannel(small, 1), (DARK_LEVELS,))  # red ink is dark in green
    return cv2.divide(green, cv2.blur(green, (5, 5)), scale=128)


def unlike(detail: Image) -> Image:
    return np.asarray(detail ^ 128)


class Background:
    """All masks are 0 or 1, at ARM_MM a pixel."""

    def __init__(self, first: Image, t: float, zones: Image) -> None:
        self._beyond_zones = zones == 0
        self.picture = first.copy()
        self._previous = first
        self._moved_at = np.full(first.shape[:2], t, np.float32)
        self.moving = np.zeros(first.shape[:2], np.uint8)
        self.people = self.moving.copy()
        self.busy = self.moving.copy()  # under an arm, or moving
        self.near = self.moving.copy()  # close enough to that for a card to be partly hidden

    def match_exposure(self, frame: Image) -> None:
        sample = np.s_[::12, ::12]
        now, before = (p[sample].reshape(-1, 3) + 4.0 for p in (frame, self.picture))
        in_view = (now != before).any(1)
        if in_view.mean() < 0.3:
            return
        gain = np.median(now[in_view] / before[in_view], axis=0)
        if np.abs(gain - 1).max() > EXPOSURE_STEP:
            self.picture = cv2.transform(self.picture, np.diag(gain))
            self._previous = cv2.transform(self._previous, np.diag(gain))

    def absorb(self, frame: Image, people: Image, wrists: Points, t: float) -> Image:
        """Remember whatever is at rest and in the open. Returns where that is new."""
        self.moving = differs(frame, self._previous, MOTION_LEVELS)
        self._previous = frame
        np.putmask(self._moved_at, grown(self.moving, 60).view(bool), t)
        self.people = self._living(people, wrists, t)
        self.busy = grown(self.moving | self.people, BUSY_MARGIN_MM)
        self.near = grown(self.busy, NEAR_MARGIN_MM - BUSY_MARGIN_MM)
        changed = differs(frame, self.picture, CHANGE_LEVELS) > self.busy
        cv2.copyTo(frame, 1 - self.busy, self.picture)
        return changed.view(np.uint8)

    def _living(self, arms: Image, wrists: Points, t: float) -> Image:
        resting = np.flatnonzero(arms.view(bool) & (self._moved_at <= t - ISLAND_S))
        if not len(resting):
            return arms
        count, parts = cv2.connectedComponents(grown(arms, BUSY_MARGIN_MM))
        rooted = np.zeros(count, bool)
        rooted[parts[self._beyond_zones & arms.view(bool)]] = True
        sizes = np.bincount(parts[arms.view(bool)], minlength=count)
        rooted &= sizes * ARM_MM**2 > LEAST_ARM_MM2
        with_hand = np.zeros(count, bool)
        with_hand[parts[wrists[:, 1], wrists[:, 0]].astype(int)] = True
        living, part = arms.copy(), np.asarray(parts, np.int32).take(resting)
        stirred = self._moved_at.take(resting) > t - FROZEN_S
        living.flat[resting] = rooted[part] & (stirred | with_hand[part])
        return living
