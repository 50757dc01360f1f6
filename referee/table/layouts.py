"""Seats, Nertz zones and the center, proposed from where the dealt cards lie."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.game.rules import MOST_SEATS, WORK_PILES
from referee.table.geometry import Points, Pose, depth_inside, project, rectangle
from referee.table.zones import Seat, Table

NEIGHBOUR_MM = (50, 165)  # between the middles of two cards of one row
OUT_OF_LINE_MM = 45
OUT_OF_TRUE = math.radians(25)
SET_APART_MM = 8  # a Nertz pile stands at least this much further off than the work piles do
BESIDE_ROW_MM = 230
FRONT_MM = 60  # from a row's line to the center
SEAT_DEPTH_MM = 250
ROOM_MM = (50, 300)  # that a seat takes beyond each end of its row
NEIGHBOURS_ROOM_MM = 175  # for a waste pile
SLIDING_MM = 55  # half the width of the lane in which a Nertz pile is slid out


@dataclass(frozen=True, eq=False)
class _Layout:
    frame: Pose  # at the row's middle; x is the player's right, and y is toward the player
    cards: Points  # their middles in that frame, from left to right
    beside: Points | None  # a Nertz pile that stands out of the row

    def placed(self, points: Points) -> Points:
        return project(self.frame.matrix, points)

    @property
    def nertz_side(self) -> int:
        """-1 for left, 1 for right, 0 if the gaps don't tell."""
        gaps = np.diff(self.cards[:, 0])
        wider = gaps[-1] - gaps[0]
        return int(np.sign(wider)) if abs(wider) > SET_APART_MM and len(gaps) >= WORK_PILES else 0


def propose(faces: Sequence[Pose], in_view: Points) -> Table | None:
    """`faces` are the face-up cards, and `in_view` the picture's corners. Seats go clockwise."""
    rows = [row for group in _groups(faces) for row in _rows(group)]
    rows = sorted(rows, key=len, reverse=True)[:MOST_SEATS]
    if not rows:
        return None
    loose = [face for face in faces if not any(face in row for row in rows)]
    middle = np.mean([np.mean([card.point for card in row], 0) for row in rows], 0)
    layouts = [_layout(row, loose, middle, in_view.mean(0)) for row in rows]
    layouts.sort(key=lambda layout: _bearing(layout.frame.point - middle))
    usual = 1 if sum(layout.nertz_side for layout in layouts) > 0 else -1
    seats = tuple(
        _seat(f"Seat {number}", layout, layout.nertz_side or usual, layouts, in_view)
        for number, layout in enumerate(layouts, 1)
    )
    return Table(_center(layouts, in_view), seats)


def _bearing(offset: Points) -> float:
    """Clockwise, from just short of the bottom of the picture."""
    return (math.atan2(-offset[0], offset[1]) + 0.2) % math.tau


def _seen_from(frame: Pose, point: tuple[float, float]) -> Points:
    return project(np.linalg.inv(frame.matrix), point)


def _groups(faces: Sequence[Pose]) -> list[list[Pose]]:
    """Cards that lie side by side, each group in order along its line."""
    groups, waiting = [], list(faces)
    while waiting:
        group = [waiting.pop()]
        for card in group:
            for other in list(waiting):
                across, down = np.abs(_seen_from(card, other.point))
                parallel = abs(math.sin(card.angle - other.angle)) < math.sin(OUT_OF_TRUE)
                if (
                    parallel
                    and NEIGHBOUR_MM[0] < across < NEIGHBOUR_MM[1]
                    and down < OUT_OF_LINE_MM
                ):
                    waiting.remove(other)
                    group.append(other)
        order = np.argsort([_seen_from(group[0], card.point)[0] for card in group])
        groups.append([group[index] for index in order])
    return groups


def _rows(group: list[Pose]) -> list[list[Pose]]:
    """Neighbours who sit close together make one long group, which is cut at its widest gap."""
    if len(group) < 2 * WORK_PILES:
        return [group] if len(group) >= WORK_PILES else []
    cut = max(
        range(WORK_PILES, len(group) - WORK_PILES + 1),
        key=lambda i: (i % (WORK_PILES + 1) == 0, math.dist(group[i - 1].point, group[i].point)),
    )
    return _rows(group[:cut]) + _rows(group[cut:])


def _layout(row: list[Pose], loose: list[Pose], middle: Points, fallback: Points) -> _Layout:
    points = np.array([card.point for card in row])
    (x, y), (run, rise) = points.mean(0), points[-1] - points[0]
    frame = Pose(x, y, math.atan2(rise, run))
    toward = _seen_from(frame, (middle[0], middle[1]))[1]
    if abs(toward) < 2 * FRONT_MM:  # everyone sits on one side
        toward = _seen_from(frame, (fallback[0], fallback[1]))[1]
    frame = frame.moved(0, 0, math.pi * (toward > 0))
    cards = np.array(sorted(_seen_from(frame, card.point).tolist() for card in row))
    near = [card for card in loose if np.hypot(*(points - card.point).T).min() < BESIDE_ROW_MM]
    pile = min(near, key=lambda card: math.dist(card.point, frame.point), default=None)
    beside = _seen_from(frame, pile.point) if pile and len(row) == WORK_PILES else None
    return _Layout(frame, cards, beside)


def _room(
    layout: _Layout, side: int, layouts: list[_Layout], in_view: Points, halfway: bool
) -> float:
    """How far a zone may reach beyond one end of the row, as x in its frame."""
    others = [point for o in layouts if o is not layout for point in o.placed(o.cards)]
    end = float(layout.cards[0 if side < 0 else -1, 0])
    for room in range(*ROOM_MM, 10):
        point, apart = layout.placed(np.array([end + side * room, 0])), NEIGHBOURS_ROOM_MM
        crowded = any(math.dist(point, other) < (room if halfway else apart) for other in others)
        if crowded or depth_inside(in_view, point) < 0:
            break
    return end + side * room


def _seat(name: str, layout: _Layout, side: int, layouts: list[_Layout], in_view: Points) -> Seat:
    left, right = (_room(layout, way, layouts, in_view, halfway=True) for way in (-1, 1))
    area = rectangle(left, -FRONT_MM, right, SEAT_DEPTH_MM)
    if layout.beside is not None:
        nertz = layout.beside + rectangle(-SLIDING_MM, -FRONT_MM, SLIDING_MM, FRONT_MM)
        return Seat(name, layout.placed(area), layout.placed(nertz))
    pile, work = layout.cards[:2, 0] if side < 0 else layout.cards[:-3:-1, 0]
    inner, lane = (pile + work) / 2, pile + side * SLIDING_MM
    outer = _room(layout, side, layouts, in_view, halfway=False)
    # An L, since the pile may be slid out sideways or toward its player.
    corners = [(inner, -FRONT_MM), (outer, -FRONT_MM), (outer, FRONT_MM), (lane, FRONT_MM)]
    if abs(outer - pile) < 2 * SLIDING_MM:
        corners = [(inner, -FRONT_MM), (lane, -FRONT_MM)]
    nertz = np.array([*corners, (lane, SEAT_DEPTH_MM), (inner, SEAT_DEPTH_MM)])
    return Seat(name, layout.placed(area), layout.placed(nertz))


def _center(layouts: list[_Layout], in_view: Points) -> Points:
    """What lies in front of every row, in view, and within reach."""
    first = layouts[0]
    cards = np.vstack(
        [_seen_from(first.frame, (x, y)) for o in layouts for x, y in o.placed(o.cards)]
    )
    (left, top), (right, _) = cards.min(0), cards.max(0)
    reach = max(60, (900 - (right - left)) / 2)
    center = first.placed(rectangle(left - reach, min(top, -600), right + reach, 0))
    fronts = [layout.placed(rectangle(-9999, -9999, 9999, -FRONT_MM)) for layout in layouts]
    for limit in (in_view, *fronts):
        size, shared = cv2.intersectConvexConvex(
            center.astype(np.float32), limit.astype(np.float32)
        )
        if size > 200**2:
            center = shared.reshape(-1, 2).astype(float)
    return np.asarray(cv2.approxPolyDP(center.astype(np.float32), 15, True).reshape(-1, 2), float)
