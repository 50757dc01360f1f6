"""Each player's layout among the dealt cards, and which of its piles looks like the Nertz pile."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.game.rules import MOST_SEATS
from referee.table.geometry import Points, Pose, project

NEIGHBOUR_MM = (50, 165)  # between the middles of two cards of one row
OUT_OF_LINE_MM = 45
OUT_OF_TRUE = math.radians(25)
FEWEST_PILES, MOST_PILES = 4, 7  # the Nertz pile, and three to six work piles
BESIDE_ROW_MM = 450  # a Nertz pile may lie in front of the partner
FRONT_MM = 60  # from a row's line to the center
SET_APART_MM = 8  # a Nertz pile often stands this much further off than the work piles do
# The logarithms of the odds that a pile is the Nertz pile: for each doubling of how busy its
# rim is and how unlike the others, for each millimetre that it is larger, if it is set apart, and
# if it is on the left.
RIM_ODDS, SIZE_ODDS, APART_ODDS, LEFT_ODDS = 3.0, 1.0, 1.5, 0.8
LARGER_MM, ALIKE_RIMS = 3.0, 0.002


@dataclass(frozen=True, eq=False)
class Dealt:
    """A face-up card. Its size and its rim, if they are known, tell how thick its pile is."""

    pose: Pose
    size_mm: float = 0.0  # its width and length together
    rim: Points | None = None  # by side, clockwise from its top


@dataclass(frozen=True, eq=False)
class Layout:
    frame: Pose  # at the row's middle; x is the player's right, and y is toward the player
    cards: Points  # the middles of the row's cards in that frame, from left to right
    nertz: Points  # one of those, or a card that stands out of the row

    def placed(self, points: Points) -> Points:
        return project(self.frame.matrix, points)

    @property
    def piles(self) -> Points:
        """On the table."""
        return self.placed(np.vstack([self.cards, self.nertz]))


def layouts_among(cards: Sequence[Dealt], middle_of_view: Points) -> list[Layout]:
    """Clockwise, from just short of the bottom of the picture."""
    rows = [row for group in _groups(cards) for row in _rows(group)]
    loose: list[list[Dealt]] = [[] for _ in rows]
    for card in (card for card in cards if not any(card in row for row in rows)):
        away = [min(math.dist(card.pose.point, c.pose.point) for c in row) for row in rows]
        if min(away, default=math.inf) < BESIDE_ROW_MM:
            loose[int(np.argmin(away))].append(card)
    found = sorted(zip(rows, loose, strict=True), key=lambda pair: -len(pair[0]))
    found = [(row, [card for card in beside if _parallel(card, row[0])]) for row, beside in found]
    found = [(row, beside) for row, beside in found if len(row + beside) >= FEWEST_PILES]
    if not (found := found[:MOST_SEATS]):
        return []
    middle = np.mean([np.mean([card.pose.point for card in row], 0) for row, _ in found], 0)
    layouts = [_layout(row, beside, middle, middle_of_view) for row, beside in found]
    return sorted(layouts, key=lambda layout: _bearing(layout.frame.point - middle))


def seen_from(frame: Pose, points: Points | tuple[float, float]) -> Points:
    return project(np.linalg.inv(frame.matrix), points)


def _bearing(offset: Points) -> float:
    return (math.atan2(-offset[0], offset[1]) + 0.2) % math.tau


def _parallel(one: Dealt, other: Dealt) -> bool:
    return abs(math.sin(one.pose.angle - other.pose.angle)) < math.sin(OUT_OF_TRUE)


def _groups(cards: Sequence[Dealt]) -> list[list[Dealt]]:
    """Cards that lie side by side, each group in order along its line."""
    groups, waiting = [], list(cards)
    while waiting:
        group = [waiting.pop()]
        for card in group:
            for other in list(waiting):
                across, down = np.abs(seen_from(card.pose, other.pose.point))
                beside = NEIGHBOUR_MM[0] < across < NEIGHBOUR_MM[1] and down < OUT_OF_LINE_MM
                if beside and _parallel(card, other):
                    waiting.remove(other)
                    group.append(other)
        order = np.argsort([seen_from(group[0].pose, card.pose.point)[0] for card in group])
        groups.append([group[index] for index in order])
    return groups


def _rows(group: list[Dealt]) -> list[list[Dealt]]:
    """Neighbours who sit close together make one long group. They have as many piles each."""
    if len(group) <= MOST_PILES:
        return [group] if len(group) >= FEWEST_PILES - 1 else []
    cut = max(
        range(FEWEST_PILES, len(group) - FEWEST_PILES + 1),
        key=lambda i: (
            i <= MOST_PILES and len(group) % i == 0,
            math.dist(group[i - 1].pose.point, group[i].pose.point),
        ),
    )
    return _rows(group[:cut]) + _rows(group[cut:])


def _layout(row: list[Dealt], beside: list[Dealt], middle: Points, fallback: Points) -> Layout:
    points = np.array([card.pose.point for card in row])
    (x, y), (run, rise) = points.mean(0), points[-1] - points[0]
    frame = Pose(x, y, math.atan2(rise, run))
    toward = seen_from(frame, middle)[1]
    if abs(toward) < 2 * FRONT_MM:  # everyone sits on one side
        toward = seen_from(frame, fallback)[1]
    if toward > 0:
        frame, row = frame.moved(0, 0, math.pi), row[::-1]
    beside = [card for card in beside if seen_from(frame, card.pose.point)[1] > -2 * FRONT_MM]
    places = seen_from(frame, np.array([card.pose.point for card in row + beside]))
    gaps = np.diff(places[: len(row), 0])
    odds = _thickness(row + beside, frame) + LEFT_ODDS * (places[:, 0] < 0)
    odds[[0, len(row) - 1]] += APART_ODDS * (gaps[[0, -1]] > gaps.min() + SET_APART_MM)
    odds[len(row) :] += APART_ODDS * (2 if len(row) <= FEWEST_PILES else -1)
    odds[1 : len(row) - 1] = -math.inf
    return Layout(frame, places[: len(row)], places[odds.argmax()])


def _thickness(cards: Sequence[Dealt], frame: Pose) -> Points:
    """Single cards of one deck, in one light, are alike in their sizes and their rims."""
    sizes = np.array([card.size_mm for card in cards])
    odds = SIZE_ODDS * np.clip(sizes - np.median(sizes), -LARGER_MM, LARGER_MM)
    rims = [
        np.roll(card.rim, 2 * (math.cos(card.pose.angle - frame.angle) < 0), 0)
        for card in cards
        if card.rim is not None
    ]
    if len(rims) < len(cards):
        return np.asarray(odds)
    unlike = np.abs(rims - np.median(rims, 0)).mean((1, 2)) + ALIKE_RIMS
    return np.asarray(odds + RIM_ODDS * np.log2(unlike * (np.abs(rims).mean((1, 2)) + ALIKE_RIMS)))
