"""Every index in sight, kept up to date by looking only where the picture has changed."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from referee.stopwatch import timed
from referee.table.geometry import Image, Points, project, rectangle, scaling, shrunk
from referee.table.observations import FoundCorner
from referee.vision.cards.corners import corner_crop, distinct, read_corners, spot_indices
from referee.vision.lookout import Activity
from referee.vision.model_io import ARM_CELL
from referee.vision.pace import Pace
from referee.vision.scene.changes import DETAIL_LEVELS, unlike
from referee.vision.scene.overhead import Overhead

CHANGED_SHARE = 0.1  # of a cell; less is an edge that shimmers
# A corner that looks this much as it did, as a correlation, has neither moved nor been covered.
SAME_LOOK = 0.95
# A card is first read as it stops, when the shadow of a hand and the compression still blur it.
CLEAR_INDEX, READ_AGAIN_S = 0.97, 0.3
INDEX_IN_CROP, INDEX_PX = scaling(1, 5, 8), (19, 28)
TO_INDEX_PX = 3  # of the small picture, from an index's middle to its ends
INDEX_WINDOW = np.ones((2 * TO_INDEX_PX + 1,) * 2, np.uint8)


@dataclass(frozen=True, eq=False)
class _Known:
    corner: FoundCorner
    look: Image
    cell: tuple[int, int]  # its row and column in the small picture
    again_at: float

    @cached_property
    def window(self) -> tuple[slice, ...]:
        return tuple(slice(max(0, at - TO_INDEX_PX), at + TO_INDEX_PX + 1) for at in self.cell)

    def shows(self, view: Overhead, picture: Image) -> bool:
        now = _look(view, picture, self.corner)
        return bool(cv2.matchTemplate(self.look, now, cv2.TM_CCOEFF_NORMED)[0, 0] > SAME_LOOK)


class Scanner:
    """Frames must come in order. A corner that is unchanged stays the same object."""

    def __init__(self) -> None:
        self._known: list[_Known] = []
        self._layouts_at = -math.inf
        self._scanned: Image | None = None  # each place, as it was when it was last looked at

    @timed("corners")
    def corners(self, activity: Activity, pace: Pace) -> tuple[FoundCorner, ...]:
        view, t = activity.view, activity.frame.t
        if t - self._layouts_at < pace.center_every_s:
            return tuple(known.corner for known in self._known)
        detail, picture = activity.detail, activity.picture
        if self._scanned is None:
            self._scanned = unlike(detail)
        if activity.blurred:
            return self._untouched(activity, self._scanned)
        changed = (cv2.absdiff(detail, self._scanned) > DETAIL_LEVELS).view(np.uint8)
        if t - self._layouts_at >= pace.layouts_every_s:
            self._layouts_at = t
        else:
            changed &= activity.center
        kept = self._still_showing(activity, changed, self._scanned)
        due: Image = _by_cell(changed) & activity.faces
        spots = [
            s for region in _regions(activity, due) for s in spot_indices(view, picture, region)
        ]
        old = [known.corner.index for known in kept]
        read = read_corners(view, picture, t, [spots[i] for i in distinct(spots, old)])
        for corner in (read[i] for i in distinct([corner.index for corner in read], old)):
            again_at = t + READ_AGAIN_S if corner.face.clarity < CLEAR_INDEX else math.inf
            look, cell = _look(view, picture, corner), _cell(activity, corner)
            kept.append(_Known(corner, look, cell, again_at))
        looked = cv2.resize(due, detail.shape[::-1], interpolation=cv2.INTER_NEAREST)
        cv2.copyTo(detail, looked, self._scanned)
        self._known = kept
        return tuple(known.corner for known in kept)

    def _untouched(self, activity: Activity, scanned: Image) -> tuple[FoundCorner, ...]:
        """Nothing can be read in a blur, but a card that nobody has come near lies as it lay."""
        for known in (known for known in self._known if activity.hidden[known.cell]):
            scanned[known.window] = unlike(activity.detail[known.window])
        self._known = [known for known in self._known if not activity.hidden[known.cell]]
        return tuple(known.corner for known in self._known)

    def _still_showing(self, activity: Activity, changed: Image, scanned: Image) -> list[_Known]:
        """The places of the others are marked as changed, and stay so until they are scanned."""
        t, detail, stirred = activity.frame.t, activity.detail, cv2.dilate(changed, INDEX_WINDOW)
        kept = []
        for known in self._known:
            if not stirred[known.cell]:
                kept.append(known if t < known.again_at else _read_again(activity, known))
            elif known.shows(activity.view, activity.picture):
                kept.append(known)
                changed[known.window], scanned[known.window] = 0, detail[known.window]
            else:
                changed[known.window], scanned[known.window] = 1, unlike(detail[known.window])
        return kept


def _read_again(activity: Activity, known: _Known) -> _Known:
    read = read_corners(activity.view, activity.picture, activity.frame.t, [known.corner.index])
    corner = read[0] if read else known.corner
    return _Known(corner, _look(activity.view, activity.picture, corner), known.cell, math.inf)


def _by_cell(mask: Image) -> Image:
    size = mask.shape[1] // ARM_CELL, mask.shape[0] // ARM_CELL
    shares = shrunk(mask * np.uint8(255), size)
    return np.asarray(shares > 255 * CHANGED_SHARE).view(np.uint8)


def _regions(activity: Activity, due: Image) -> list[Points]:
    outlines, _ = cv2.findContours(due, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = [rectangle(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, outlines)]
    return list(project(activity.grid.to_table, np.reshape(boxes, (-1, 4, 2)) * ARM_CELL - 0.5))


def _cell(activity: Activity, corner: FoundCorner) -> tuple[int, int]:
    (column, row), (width, height) = activity.grid.cell(corner.index.point), activity.grid.size
    return min(max(row, 0), height - 1), min(max(column, 0), width - 1)


def _look(view: Overhead, picture: Image, corner: FoundCorner) -> Image:
    crop = corner_crop(view, picture, corner.index, corner.size, INDEX_IN_CROP, INDEX_PX)
    return cv2.blur(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), (2, 2))
