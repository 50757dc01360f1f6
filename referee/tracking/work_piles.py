"""The cards on a seat's work piles, which are told from the Nertz pile and the waste."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from referee.table.faces import LEAST_CONFIDENCE
from referee.table.geometry import Point, Pose, depth_inside
from referee.table.layouts import FEWEST_PILES, MOST_PILES
from referee.table.zones import Seat, Table
from referee.tracking.stays import BLINK_S, Stay, Stays

STRAY_MM = 40.0  # a layout spills this far out of its zone
IN_ROW_MM = 30.0
IN_COLUMN_MM = 32.0  # half a card's width
LONGEST_STEP_MM = 66.0  # down a cascade, with two cards between that were not read
ON_NERTZ_MM = 25.0


class WorkPiles:
    """Work piles begin where they were dealt. Any other card at the seat is of the waste."""

    def __init__(self, table: Table, seat: Seat) -> None:
        self._table, self.seat = table, seat
        self._columns: list[Pose] = []  # where each work pile begins; down is toward the player
        self._nertz_at: Point | None = None
        self._is_here: dict[Stay, bool] = {}
        self._dealing = True

    def among(self, stays: Stays) -> list[list[Stay]]:
        """Each with its top card last. Ask every second or so, to follow them as they creep."""
        still = [stay for stay in stays.present if _is_card(stay)]
        self._is_here = {
            s: self._is_here[s] if s in self._is_here else self._at_seat(s) for s in still
        }
        here = [stay for stay in still if self._is_here[stay]]
        nertz = self._nertz_pile(here)
        rest = [stay for stay in here if stay not in nertz and stay.face]
        if self._dealing:  # until a card lies on a work pile, the row may still be growing
            lying = [stay for stay in rest if stay.lying]
            self._columns = max(self._columns, self._dealt(lying), key=len)
        work = [_cascade(column, rest) for column in self._columns]
        self._dealing &= not any(pile[1:] for pile in work)
        return work

    def _at_seat(self, stay: Stay) -> bool:
        if depth_inside(self.seat.nertz, stay.place) > 0:
            return True
        near = depth_inside(self.seat.area, stay.place) > -STRAY_MM * (1 if stay.lying else 3)
        ours = near and self._table.nearest_seat(stay.place).name == self.seat.name
        return ours and not self._table.in_center(stay.place)

    def _nertz_pile(self, here: Sequence[Stay]) -> list[Stay]:
        if self._nertz_at is None:
            depths = {s: depth_inside(self.seat.nertz, s.place) for s in here if s.lying and s.face}
            dealt = max(depths, key=lambda stay: depths[stay], default=None)
            if dealt is None or depths[dealt] < -STRAY_MM / 2:
                return []
            self._nertz_at = dealt.place
        pile = [stay for stay in here if math.dist(stay.place, self._nertz_at) < ON_NERTZ_MM]
        if not pile:  # it may have been pushed aside
            pile = [
                s for s in here if s.lying and math.dist(s.place, self._nertz_at) < 2 * ON_NERTZ_MM
            ]
        if (top := _top(pile)) and top.lying:
            self._nertz_at = top.place
        return pile

    def _dealt(self, cards: Sequence[Stay]) -> list[Pose]:
        """The row that is nearest the center, from the Nertz pile outward."""
        if len(cards) < FEWEST_PILES - 1 or (nertz := self._nertz_at) is None:
            return []
        angle = float(np.angle(sum(np.exp(2j * card.pose.angle) for card in cards))) / 2
        frame = Pose(*nertz, angle)
        frame = frame.moved(0, 0, math.pi * (_offset(frame, self._table.center.mean(0))[1] > 0))
        front = min(_offset(frame, card.place)[1] for card in cards)
        row: list[Point] = []
        for card in sorted(cards, key=lambda card: _offset(frame, card.place)[1]):
            alone = all(math.dist(card.place, other) > 1.5 * IN_COLUMN_MM for other in row)
            if alone and _offset(frame, card.place)[1] < front + IN_ROW_MM:
                row.append(card.place)
        row.sort(key=lambda place: math.dist(place, nertz))
        row = row[: MOST_PILES - 1] if len(row) >= FEWEST_PILES - 1 else []
        return [Pose(*place, frame.angle) for place in row]


def _offset(frame: Pose, point: Iterable[float]) -> Point:
    """Across and down."""
    x, y = point
    cos, sin = math.cos(frame.angle), math.sin(frame.angle)
    return (x - frame.x) * cos + (y - frame.y) * sin, (y - frame.y) * cos - (x - frame.x) * sin


def _cascade(column: Pose, cards: Sequence[Stay]) -> list[Stay]:
    pile, (x, y) = [], (0.0, 0.0)
    for card in sorted(cards, key=lambda card: _offset(column, card.place)[1]):
        across, down = _offset(column, card.place)
        square = card.lying or abs(math.sin(card.pose.angle - column.angle)) < 0.3
        if square and abs(across - x) < IN_COLUMN_MM and -IN_ROW_MM < down - y < LONGEST_STEP_MM:
            pile.append(card)
            x, y = (x + across) / 2, down
    return pile


def _is_card(stay: Stay) -> bool:
    """A print on a back, or a knuckle, can pass for an index that is hard to read."""
    return stay.whole or (
        stay.frames > 1 and bool(stay.face and stay.face.clarity > LEAST_CONFIDENCE)
    )


def _top(pile: Sequence[Stay]) -> Stay | None:
    """Of those with nothing on them, the last to come of the last to be seen."""
    open_cards = [stay for stay in pile if stay.under < 0.5] or pile
    latest = max((stay.last_seen for stay in open_cards), default=0)
    recent = [stay for stay in open_cards if stay.last_seen > latest - BLINK_S / 2]
    return max(recent, key=lambda stay: stay.since, default=None)
