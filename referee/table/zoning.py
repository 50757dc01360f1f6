"""Seats, Nertz zones and the center, drawn around the layouts."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from referee.table.geometry import Points, Pose, depth_inside, project, rectangle
from referee.table.layouts import FRONT_MM, Dealt, Layout, layouts_among, seen_from
from referee.table.zones import Seat, Table

SEAT_DEPTH_MM = 250
ROOM_MM = (50, 300)  # that a seat takes beyond each end of its row
NEIGHBOURS_ROOM_MM = 175  # for a waste pile
OPEN_SIDE_MM = 250  # piles are started this far beyond the last layout, where nobody sits
SLIDING_MM = 55  # half the width of the lane in which a Nertz pile is slid out
FACING = math.cos(math.radians(70))  # a seat at the end of a long side looks past the middle
TO_WORK_PILE_MM = 38  # half the way


def propose(cards: Sequence[Dealt], in_view: Points) -> Table | None:
    """`in_view` are the picture's corners. Seats go clockwise."""
    if not (layouts := layouts_among(cards, in_view.mean(0))):
        return None
    seats = (_seat(f"Seat {n}", layout, layouts, in_view) for n, layout in enumerate(layouts, 1))
    return Table(_center(layouts, in_view), tuple(seats))


def following(table: Table, cards: Sequence[Dealt]) -> Table:
    """The same table, unless everyone has dealt, and someone has done so outside their zone."""
    layouts = layouts_among(cards, middle := table.center.mean(0))
    if not layouts or len(layouts) != len(table.seats):
        return table
    away = [[math.dist(s.area.mean(0), o.frame.point) for o in layouts] for s in table.seats]
    layouts = [layouts[index] for index in linear_sum_assignment(np.square(away))[1]]
    pairs = list(zip(table.seats, layouts, strict=True))
    if not all(_faces_as(seat, layout, middle) for seat, layout in pairs) or all(
        not table.in_center(pile) and depth_inside(seat.area, pile) > 0
        for seat, layout in pairs
        for pile in layout.placed(layout.cards)
    ):
        return table
    known = np.vstack([table.outline, *(layout.piles for layout in layouts)], dtype=np.float32)
    bounds = cv2.convexHull(known)[:, 0]
    seats = (
        replace(_seat(seat.name, _as_before(seat, layout), layouts, bounds), partners=seat.partners)
        for seat, layout in pairs
    )
    return Table(_center(layouts, bounds), tuple(seats))


def around_pile(seat: Seat, pile: Pose, center: Points) -> Seat:
    """The seat, with a Nertz zone that holds this pile."""
    if depth_inside(seat.nertz, pile.point) > 0:
        return seat
    frame = pile.moved(0, 0, math.pi * (seen_from(pile, center.mean(0))[1] > 0))
    side = math.copysign(1, -seen_from(frame, seat.area.mean(0))[0])
    ends = side * seen_from(frame, seat.area)[:, 0]
    return replace(
        seat,
        nertz=project(frame.matrix, _lanes(-side * TO_WORK_PILE_MM, 0, side * ends.max(), side)),
    )


def _faces_as(seat: Seat, layout: Layout, middle: Points) -> bool:
    """Piles in the center may lie in a row by chance."""
    right, down = seen_from(layout.frame, seat.area.mean(0)) - seen_from(layout.frame, middle)
    return bool(down > FACING * math.hypot(right, down))


def _as_before(seat: Seat, layout: Layout) -> Layout:
    """People keep their Nertz pile on the same side."""
    if not (layout.cards == layout.nertz).all(1).any():
        return layout
    pile, middle = (seen_from(layout.frame, zone.mean(0))[0] for zone in (seat.nertz, seat.area))
    return replace(layout, nertz=layout.cards[0 if pile < middle else -1])


def _room(layout: Layout, side: int, layouts: list[Layout], bounds: Points, halfway: bool) -> float:
    """How far a zone may reach beyond one end of the layout, as x in its frame."""
    others = [pile for other in layouts if other.frame != layout.frame for pile in other.piles]
    end = side * float(max(*side * layout.cards[:, 0], side * layout.nertz[0]))
    for room in range(*ROOM_MM, 10):
        point, apart = layout.placed(np.array([end + side * room, 0])), NEIGHBOURS_ROOM_MM
        crowded = any(math.dist(point, other) < (room if halfway else apart) for other in others)
        if crowded or depth_inside(bounds, point) < 0:
            break
    return end + side * room


def _seat(name: str, layout: Layout, layouts: list[Layout], bounds: Points) -> Seat:
    left, right = (_room(layout, way, layouts, bounds, halfway=True) for way in (-1, 1))
    area, (pile, down) = rectangle(left, -FRONT_MM, right, SEAT_DEPTH_MM), layout.nertz
    if abs(down) > FRONT_MM:
        nertz = layout.nertz + rectangle(-SLIDING_MM, -FRONT_MM, SLIDING_MM, FRONT_MM)
        return Seat(name, layout.placed(area), layout.placed(nertz))
    side, (works, _) = 1 if pile > 0 else -1, layout.cards[layout.cards[:, 0] != pile].T
    inner = pile - side * min(abs(works - pile).min() / 2, 2 * SLIDING_MM)
    outer = _room(layout, side, layouts, bounds, halfway=False)
    return Seat(name, layout.placed(area), layout.placed(_lanes(inner, pile, outer, side)))


def _lanes(inner: float, pile: float, outer: float, side: float) -> Points:
    """An L, since the pile may be slid out sideways or toward its player."""
    lane = pile + side * SLIDING_MM
    corners = [(inner, -FRONT_MM), (outer, -FRONT_MM), (outer, FRONT_MM), (lane, FRONT_MM)]
    if abs(outer - pile) < 2 * SLIDING_MM:
        corners = [(inner, -FRONT_MM), (lane, -FRONT_MM)]
    return np.array([*corners, (lane, SEAT_DEPTH_MM), (inner, SEAT_DEPTH_MM)])


def _center(layouts: list[Layout], bounds: Points) -> Points:
    """What lies in front of every row, in view, and within reach."""
    first = layouts[0]
    cards = seen_from(first.frame, np.vstack([layout.piles for layout in layouts]))
    (left, top), (right, _) = cards.min(0), cards.max(0)
    far = min(top - OPEN_SIDE_MM, -3 * OPEN_SIDE_MM)
    center = first.placed(rectangle(left - OPEN_SIDE_MM, far, right + OPEN_SIDE_MM, 0))
    fronts = [layout.placed(rectangle(-9999, -9999, 9999, -FRONT_MM)) for layout in layouts]
    for limit in (bounds, *fronts):
        size, shared = cv2.intersectConvexConvex(
            center.astype(np.float32), limit.astype(np.float32)
        )
        if size > 200**2:
            center = shared.reshape(-1, 2).astype(float)
    return np.asarray(cv2.approxPolyDP(center.astype(np.float32), 15, True).reshape(-1, 2), float)
