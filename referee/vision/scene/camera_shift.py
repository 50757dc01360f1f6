"""The table found again, in the picture of a camera that is bumped or reframes itself."""

from enum import Enum, auto

import cv2
import numpy as np

from referee.table.geometry import Image, Matrix, Points, project
from referee.vision.model_io import ARM_MM

LANDMARKS_EVERY_S = 1.0
MOST_MARKS, FEW_MARKS, LEAST_MARKS = 150, 40, 12
CHANGED_LEVELS = 14
# On a plain cloth the only landmarks are cards, which arms cover and gather up. But only a bump
# changes nearly all of them, and most from one frame to the next.
SHAKEN_SHARE, JOLTED_SHARE = 0.75, 0.5
OTHER_VIEW_SHARE = 0.25  # of the picture
AGREEING_SHARE, GLIDING_SHARE = 0.4, 0.6
MOST_STRETCH = 0.15
LEAST_SHIFT_PX, LEAST_GLIDE_PX = 2.0 / ARM_MM, 0.75 / ARM_MM
ADRIFT_AFTER_S = 3.0
MATCH_EVERY_S = 0.3


class Footing(Enum):
    STEADY = auto()
    SHAKEN = auto()  # nothing in this frame can be placed on the table
    ADRIFT = auto()  # the table can't be found again


class Landmarks:
    """Corners in the small flattened view, which all move together only if the camera does."""

    def __init__(self) -> None:
        self._reference: Image | None = None
        self._marks: Points = np.empty((0, 2), np.float32)
        self._previous: Image | None = None
        self._taken_at = self._searched_at = self._jolted_at = -np.inf
        self._shaken_at: float | None = None

    def remember(self, small: Image, usable: Image, t: float) -> None:
        """`usable` masks the part that is in view and clear of arms."""
        if t - self._taken_at < LANDMARKS_EVERY_S:
            return
        self._reference, self._taken_at = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), t
        marks = cv2.goodFeaturesToTrack(self._reference, MOST_MARKS, 0.01, 10, mask=usable)
        self._marks = np.empty((0, 2), np.float32) if marks is None else marks.reshape(-1, 2)

    def check(self, small: Image, in_view: Image, t: float) -> Footing | Matrix:
        """A matrix maps `small` onto the view as it was before the camera moved."""
        gray = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        previous, self._previous = self._previous, gray
        x, y = self._marks.astype(int).T
        self._marks = self._marks[in_view[y, x] > 0]
        if self._reference is None or previous is None or len(self._marks) < LEAST_MARKS:
            return Footing.STEADY
        if self._changed(gray, previous) > JOLTED_SHARE:
            self._jolted_at = t
        jolted = self._shaken_at is not None or t - self._jolted_at < LANDMARKS_EVERY_S
        shaken = self._changed(gray, self._reference) >= SHAKEN_SHARE
        if not (jolted and shaken):
            self._shaken_at = None
            due = shaken or t - self._taken_at >= LANDMARKS_EVERY_S
            return self._glide(self._reference, gray) if due else Footing.STEADY
        before, after = _evened(self._reference), _evened(gray)
        matrix = self._followed(before, after, np.eye(3))
        if matrix is None and t - self._searched_at > MATCH_EVERY_S:
            self._searched_at, rough = t, _searched(before, after)
            matrix = None if rough is None else self._followed(before, after, rough)
        if matrix is not None:
            self._shaken_at = None
            if self._shift_px(matrix) > LEAST_SHIFT_PX:
                return matrix
            self._taken_at = -np.inf  # only the light has changed
            return Footing.STEADY
        if len(self._marks) < FEW_MARKS and (
            (cv2.absdiff(gray, self._reference) > CHANGED_LEVELS).mean() < OTHER_VIEW_SHARE
        ):  # the cards have gone, and the cloth is the same
            self._shaken_at, self._taken_at = None, -np.inf
            return Footing.STEADY
        self._shaken_at = t if self._shaken_at is None else self._shaken_at
        if t - self._shaken_at < ADRIFT_AFTER_S:
            return Footing.SHAKEN
        self._shaken_at, self._taken_at = None, -np.inf
        return Footing.ADRIFT

    def _glide(self, reference: Image, gray: Image) -> Footing | Matrix:
        """A camera that reframes itself gives no jolt. Most marks must bear it out."""
        matrix = self._followed(_evened(reference), _evened(gray), np.eye(3), GLIDING_SHARE)
        glided = matrix is not None and self._shift_px(matrix) > LEAST_GLIDE_PX
        return matrix if matrix is not None and glided else Footing.STEADY

    def _shift_px(self, matrix: Matrix) -> float:
        return float(np.median(np.linalg.norm(project(matrix, self._marks) - self._marks, axis=1)))

    def _changed(self, one: Image, other: Image) -> float:
        x, y = self._marks.astype(int).T
        change = cv2.dilate(cv2.absdiff(one, other), np.ones((3, 3), np.uint8))[y, x]
        return float((change > CHANGED_LEVELS).mean())

    def _followed(
        self, before: Image, after: Image, rough: Matrix, share: float = AGREEING_SHARE
    ) -> Matrix | None:
        aligned = cv2.warpPerspective(after, rough, after.shape[::-1])
        moved, kept, _ = cv2.calcOpticalFlowPyrLK(before, aligned, self._marks, self._marks.copy())
        found = kept.ravel().astype(bool)
        least = max(LEAST_MARKS * 2 / 3, share * len(found))
        if found.sum() < least:
            return None
        matrix, agree = cv2.findHomography(moved[found], self._marks[found], cv2.RANSAC, 0.7)
        if matrix is None or agree.sum() < least:
            return None
        stretches = np.linalg.svd((matrix @ rough)[:2, :2], compute_uv=False)
        return np.asarray(matrix @ rough) if np.abs(stretches - 1).max() < MOST_STRETCH else None


def _evened(gray: Image) -> Image:
    """Each pixel against its surroundings, so that another lamp gives the same picture."""
    return cv2.divide(gray, cv2.blur(gray, (21, 21)), scale=128)


def _searched(before: Image, after: Image) -> Matrix | None:
    """For a jolt too large to follow."""
    orb = cv2.ORB.create(800, nlevels=2, edgeThreshold=15, fastThreshold=8)
    everywhere = np.ones_like(before)
    (old, old_codes), (new, new_codes) = (
        orb.detectAndCompute(picture, everywhere) for picture in (before, after)
    )
    if min(len(old), len(new)) < LEAST_MARKS:
        return None
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(new_codes, old_codes)
    if len(matches) < LEAST_MARKS:
        return None
    matrix, _ = cv2.estimateAffinePartial2D(
        np.array([new[match.queryIdx].pt for match in matches]),
        np.array([old[match.trainIdx].pt for match in matches]),
    )
    return None if matrix is None else np.vstack([matrix, [0, 0, 1]])
