"""Every index in sight, kept up to date by looking only where the picture has changed."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from referee.stopwatch import timed
from referee.table.geometry import Image, Points, project, rectangle
from referee.table.observations import FoundCorner
from referee.vision.cards.corners import corner_crop, distinct, read_corners, spot_indices
from referee.vision.lookout import Activity
from referee.vision.model_io import ARM_CELL
from referee.vision.scene.overhead import Overhead

CHANGE_LEVELS = 20  # where 128 is the brightness all around
DARK_LEVELS = 10  # so that the noise of a dark cloth is no change
CHANGED_SHARE = 0.1  # of a cell; less is an edge that shimmers
# A corner that looks this much as it did, as a correlation, has neither moved nor been covered.
SAME_LOOK = 0.95
# A card is first read as it stops, when the shadow of a hand and the compression still blur it.
CLEAR, SETTLING_S = 0.97, 0.3
LAYOUTS_EVERY_S = 0.09  # only in the center are cards covered again within a few frames
HURRIED_EVERY_S = 0.19
INDEX_IN_CROP = np.s_[8:36, 5:24]
TO_INDEX_PX = 3  # of the small picture, from an index's middle to its ends


@dataclass(frozen=True, eq=False)
class _Known:
    corner: FoundCorner
    look: Image
    window: tuple[slice, slice]  # of the small picture
    again_at: float


class Scanner:
    """Frames must come in order. A corner that is unchanged stays the same object."""

    def __init__(self) -> None:
        self._known: list[_Known] = []
        self._layouts_at = -math.inf
        self._scanned: Image | None = None  # each place, as it was when it was last looked at

    @timed("corners")
    def corners(self, activity: Activity, picture: Image) -> tuple[FoundCorner, ...]:
        view, t = activity.view, activity.frame.t
        if activity.hurried and t - self._layouts_at < HURRIED_EVERY_S:
            return tuple(known.corner for known in self._known)
        detail = _detail(activity.small)
        if self._scanned is None:
            self._scanned = _unlike(detail)
        changed = (cv2.absdiff(detail, self._scanned) > CHANGE_LEVELS).view(np.uint8)
        if t - self._layouts_at < LAYOUTS_EVERY_S:
            changed &= activity.center
        else:
            self._layouts_at = t
        kept = []
        for known in self._known:
            window = known.window
            if not changed[window].any():
                kept.append(known if t < known.again_at else _read_again(activity, picture, known))
            elif _alike(known.look, _look(view, picture, known.corner)):
                kept.append(known)
                changed[window], self._scanned[window] = 0, detail[window]
            else:
                changed[window], self._scanned[window] = 1, _unlike(detail[window])
        due: Image = _by_cell(changed) & activity.faces
        spots = [
            s for region in _regions(activity, due) for s in spot_indices(view, picture, region)
        ]
        old = [known.corner.index for known in kept]
        read = read_corners(view, picture, t, [spots[i] for i in distinct(spots, old)])
        for corner in (read[i] for i in distinct([corner.index for corner in read], old)):
            again_at = t + SETTLING_S if corner.face.clarity < CLEAR else math.inf
            look, window = _look(view, picture, corner), _window(activity, corner)
            kept.append(_Known(corner, look, window, again_at))
        looked = cv2.resize(due, detail.shape[::-1], interpolation=cv2.INTER_NEAREST)
        cv2.copyTo(detail, looked, self._scanned)
        self._known = kept
        return tuple(known.corner for known in kept)


def _detail(small: Image) -> Image:
    """Each pixel against those around it, which a passing shadow leaves as it was."""
    green = cv2.add(cv2.extractChannel(small, 1), (DARK_LEVELS,))  # red ink is dark in green
    return cv2.divide(green, cv2.blur(green, (5, 5)), scale=128)


def _read_again(activity: Activity, picture: Image, known: _Known) -> _Known:
    read = read_corners(activity.view, picture, activity.frame.t, [known.corner.index])
    corner = read[0] if read else known.corner
    return _Known(corner, _look(activity.view, picture, corner), known.window, math.inf)


def _unlike(picture: Image) -> Image:
    return np.asarray(picture ^ 128)


def _by_cell(mask: Image) -> Image:
    size = mask.shape[1] // ARM_CELL, mask.shape[0] // ARM_CELL
    shares = cv2.resize(mask.view(np.uint8) * np.uint8(255), size, interpolation=cv2.INTER_AREA)
    return np.asarray(shares > 255 * CHANGED_SHARE).view(np.uint8)


def _regions(activity: Activity, due: Image) -> list[Points]:
    outlines, _ = cv2.findContours(due, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = (rectangle(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, outlines))
    return [project(activity.grid.to_table, box * ARM_CELL - 0.5) for box in boxes]


def _window(activity: Activity, corner: FoundCorner) -> tuple[slice, slice]:
    x, y = project(activity.grid.from_table, corner.index.point).round().astype(int).tolist()
    return (
        slice(max(0, y - TO_INDEX_PX), max(0, y + TO_INDEX_PX + 1)),
        slice(max(0, x - TO_INDEX_PX), max(0, x + TO_INDEX_PX + 1)),
    )


def _look(view: Overhead, picture: Image, corner: FoundCorner) -> Image:
    crop = corner_crop(view, picture, corner.index, corner.size)
    return cv2.blur(cv2.cvtColor(crop[INDEX_IN_CROP], cv2.COLOR_BGR2GRAY), (2, 2))


def _alike(one: Image, other: Image) -> bool:
    return bool(cv2.matchTemplate(one, other, cv2.TM_CCOEFF_NORMED)[0, 0] > SAME_LOOK)
