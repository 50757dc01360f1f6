"""How the backs at each seat have looked lately: a stock in a hand, or the top of a Nertz pile."""

import math
from collections import Counter, deque
from collections.abc import Sequence

from referee.stopwatch import timed
from referee.table.geometry import Points, depth_inside, project, rectangle
from referee.table.layouts import FEWEST_PILES
from referee.table.observations import FoundCorner
from referee.vision.backs.designs import CROP_PX_PER_MM, cropped
from referee.vision.backs.likeness import looks_of, strips_of
from referee.vision.cards.on_table import cards_of
from referee.vision.detectors import Detectors
from referee.vision.lookout import Activity

ROUND_S = 4.0  # in which every seat is looked at once
KEPT = 9  # so that a deck that was passed on is known before a short hand is over
HELD_BEYOND_MM = 70  # a stock is held near the body
SURE_BOX = 0.5


class BacksAtSeats:
    def __init__(self, detectors: Detectors, seats: Sequence[str]) -> None:
        self._detectors, self._waiting = detectors, deque(seats)
        self._looks = {seat: deque[Points](maxlen=KEPT) for seat in seats}
        self._due, self._begun = -math.inf, False

    @property
    def looks(self) -> dict[str, list[Points]]:
        return {seat: list(looks) for seat, looks in self._looks.items() if looks}

    @timed("backs")
    def see(self, activity: Activity, corners: Sequence[FoundCorner]) -> None:
        """Only in the deal and in play. Afterwards, people hold each other's cards."""
        table, t = activity.view.table, activity.frame.t
        if t < self._due or activity.blurred or not self._waiting:
            return
        self._due = t + ROUND_S / len(self._waiting)
        self._waiting.rotate()
        seat = next(seat for seat in table.seats if seat.name == self._waiting[0])

        def whose(point: Points | tuple[float, float]) -> str | None:
            return None if table.in_center(point) else table.nearest_seat(point).name

        faces = Counter(whose(corner.pose.point) for corner in corners if corner.t < t)
        self._begun |= faces[None] > 0
        if faces[seat.name] < FEWEST_PILES or (self._begun and not faces[None]):
            return
        region = rectangle(*seat.area.min(0) - HELD_BEYOND_MM, *seat.area.max(0) + HELD_BEYOND_MM)
        boxes = [
            box
            for box in self._detectors.boxes(activity.view, activity.picture, region, SURE_BOX)
            for middle in [box.corners.mean(0)]
            if box.face_down and whose(middle) == seat.name
            if depth_inside(seat.area, middle) > -HELD_BEYOND_MM
        ]
        for card in cards_of(activity.view, activity.picture, boxes[:2]):
            if card.face_down and card.top:
                outline = project(activity.view.to_picture, card.corners)
                crop = cropped(activity.picture, outline, CROP_PX_PER_MM)
                self._looks[seat.name].append(looks_of(strips_of(crop)))
                return
