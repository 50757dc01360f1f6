"""Where each card is, and which of its points other cards leave open.

A card's number is its deck's times 52, and its own place in the deck. Places are x + iy.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.game.cards import DECK
from referee.lab.simulation.people.figure import on_table
from referee.lab.simulation.play.timeline import Piece, Stroke, TableTop, Timeline
from referee.lab.unfilmed.bodies import SPEED_OVER_S
from referee.lab.unfilmed.vantage import Vantage
from referee.table.geometry import CARD_LENGTH_MM, INDEX_TO_MIDDLE_MM, USUAL_WIDTH_MM, Points

TO_INDEX = -complex(*INDEX_TO_MIDDLE_MM)
HALF_CARD = complex(USUAL_WIDTH_MM, CARD_LENGTH_MM) / 2
OUTLINE = np.array([-HALF_CARD, HALF_CARD.conjugate(), HALF_CARD, -HALF_CARD.conjugate()])
_FACE = [complex(x, y) for y in (-35, -18, 0, 18, 35) for x in (-20, 0, 20)]
_INDEX = [complex(x, y) for x in (-27, -20) for y in (-39, -31, -23)]
_BY_INDEX = [TO_INDEX + 22 * 1j**turn for turn in range(4)]
_AROUND = [*(OUTLINE * 1.8), 75, -75, 90j, -90j]
# The points of a card that are looked at, from its middle, and which of them are which.
POINTS = np.array(
    [*_FACE, *_INDEX, *np.negative(_INDEX), *_BY_INDEX, *np.negative(_BY_INDEX), *_AROUND]
)
ON_FACE, INDICES, BY_INDICES, AROUND = np.s_[:15], np.s_[15:27], np.s_[27:35], np.s_[35:]
ON_CARD = np.s_[:27]
NUMBERS = {card: number for number, card in enumerate(DECK)}
CARD_DIAGONAL_MM = 2 * abs(HALF_CARD)


def number_of(piece: Piece) -> int:
    return piece.deck * len(DECK) + NUMBERS[piece.card]


@dataclass(frozen=True, eq=False)
class Cards:
    """Those of which other cards leave something open, in the referee's millimetres."""

    numbers: Points
    places: Points
    turns: Points  # its x axis: 1 long on the table, and longer as it nears the lens
    face_up: Points
    held: Points
    speeds: Points  # mm a second
    since: Points  # when it was put there, or picked up
    open: Points  # by card, and by point of ON_CARD

    def __add__(self, other: "Cards") -> "Cards":
        return Cards(
            *map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True))
        )


def covered(points: Points, places: Points, turns: Points) -> Points:
    """Whether each point is under each card, whose axis is added last."""
    offsets = (points[..., None] - places) / turns
    return np.asarray((abs(offsets.real) < HALF_CARD.real) & (abs(offsets.imag) < HALF_CARD.imag))


class TrueCards:
    """Times must come in order."""

    def __init__(self, timeline: Timeline, vantage: Vantage) -> None:
        self._vantage, self.top = vantage, TableTop(timeline)
        count = len(DECK) * len(timeline.venue.seats)
        self.places, self.turns = np.zeros(count, complex), np.ones(count, complex)
        self.face_up, self.order = np.zeros(count, bool), np.zeros(0, int)  # from the bottom up
        self._since, self._open = np.zeros(count), np.zeros((count, len(POINTS[ON_CARD])), bool)
        self._known: dict[Piece, object] = {}
        self._picked_up: dict[Piece, float] = {}
        self._lying = self._showing()

    def lying(self, t: float) -> Cards:
        if changed := self.top.advance(t):
            for piece, card in self.top.cards.items():
                if self._known.get(piece) is not card:
                    n, pose = number_of(piece), card.pose
                    (viewed,) = self._viewed([(pose.x, pose.y, pose.angle, 0)])
                    self.places[n], self.turns[n] = viewed
                    self.face_up[n], self._since[n] = card.face_up, t
            self._known = dict(self.top.cards)
            self.order = np.array([*map(number_of, self.top.cards)], int)
            self._uncover(self._vantage.viewed([pose.point for pose in changed]) @ (1, 1j))
            self._lying = self._showing()
        return self._lying

    def _uncover(self, changed: Points) -> None:
        away = abs(self.places[self.order, None] - changed).min(1, initial=np.inf)
        near = np.flatnonzero(away < CARD_DIAGONAL_MM)
        around = np.flatnonzero(away < 2 * CARD_DIAGONAL_MM)
        ours, others = self.order[near], self.order[around]
        points = self.places[ours, None] + self.turns[ours, None] * POINTS[ON_CARD]
        under = covered(points, self.places[others], self.turns[others])
        self._open[ours] = ~(under & (around > near[:, None, None])).any(-1)

    def _showing(self) -> Cards:
        n = self.order[self._open[self.order].any(1)]
        still = np.zeros(len(n))
        return Cards(
            *(n, self.places[n], self.turns[n], self.face_up[n]),
            *(still > 0, still, self._since[n], self._open[n]),
        )

    def raised(self, strokes: Sequence[Stroke], t: float) -> tuple[Cards, list[int]]:
        """The cards that these carry, from the bottom up, and the index of each one's stroke."""
        cards = [
            (index, card)
            for index, stroke in enumerate(strokes)
            for card in stroke.cards(t)
            if card.piece not in self.top.cards  # a packet is drawn as one of its cards
        ]
        self._picked_up = {card.piece: self._picked_up.get(card.piece, t) for _, card in cards}
        poses = [(c.pose.x, c.pose.y, c.pose.angle, strokes[i].height_mm(t)) for i, c in cards]
        places, turns = self._viewed(poses).T
        return Cards(
            np.array([number_of(card.piece) for _, card in cards], int),
            *(places, turns, np.array([card.face_up for _, card in cards], bool)),
            np.ones(len(cards), bool),
            np.array([_speed(strokes[index], t) for index, _ in cards]),
            np.array([self._picked_up[card.piece] for _, card in cards]),
            np.ones((len(cards), self._open.shape[1]), bool),
        ), [index for index, _ in cards]

    def _viewed(self, poses: Sequence[tuple[float, float, float, float]]) -> Points:
        """From x, y, angle and height to a place and a turn."""
        x, y, angle, height = np.reshape(poses, (-1, 4)).T
        ends = np.array([(x, y, height), (x + np.cos(angle), y + np.sin(angle), height)])
        seen = self._vantage.viewed(on_table(ends.transpose(2, 0, 1), self._vantage.venue.lens))
        return np.asarray(seen @ (1, 1j) @ [[1, -1], [0, 1]])


def _speed(stroke: Stroke, t: float) -> float:
    if t - SPEED_OVER_S > stroke.end:
        return 0.0
    return math.dist(stroke.pose(t).point, stroke.pose(t - SPEED_OVER_S).point) / SPEED_OVER_S
