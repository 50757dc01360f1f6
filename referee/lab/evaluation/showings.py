"""The truth of when a card's corner shows to the camera, past people and other cards."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from referee.lab.simulation.people.figure import BodyPart, Part, on_table, outlines
from referee.lab.simulation.people.looks import Looks
from referee.lab.simulation.play.timeline import Lying, Piece, TableTop
from referee.lab.simulation.production import Production
from referee.table import geometry
from referee.table.geometry import CARD_LENGTH_MM, POKER_WIDTH_MM, Image, Points, project

# The rank and the suit under it, from the card's middle; and the same at its other end.
INDEX_MM = np.array([(x, y) for x in (-27, -20) for y in (-39, -31, -23)])
INDICES_MM = np.array([INDEX_MM, -INDEX_MM])
WHOLE = geometry.rectangle(0, 0, 1, 1)


@dataclass(frozen=True, eq=False)
class _Screen:
    """Anything that can hide a card."""

    level: float
    corners: Points
    solid: Image | None = None  # where it is, within its corners, if it doesn't fill them

    def hides(self, points: Points) -> Points:
        if (points.max((0, 1)) < self.corners.min(0)).any():
            return np.zeros(points.shape[:2], bool)
        spots = project(geometry.homography(self.corners, WHOLE), points)
        inside: Points = np.asarray(((spots >= 0) & (spots < 1)).all(-1))
        if self.solid is not None:
            columns, rows = (spots[inside] * self.solid.shape[::-1]).astype(int).T
            inside[inside] = self.solid[rows, columns] > 127
        return np.asarray(inside)


class Showings:
    """Times must come in order."""

    def __init__(self, production: Production) -> None:
        self._cast, self._timeline = production.cast, production.evening.timeline
        self._looks = [Looks(person, (0, 0, 0)) for person in self._cast.people]
        self._top = TableTop(self._timeline)
        self._above: tuple[float, list[_Screen], dict[Piece, _Screen]] | None = None

    def shows(self, piece: Piece, t: float) -> bool:
        """Whether a whole index is in sight, as it lies on the table or in a palm."""
        self._top.advance(t)
        if self._above is None or self._above[0] != t:
            palmed: dict[Piece, _Screen] = {}
            self._above = t, list(self._raised(t, palmed)), palmed
        _, screens, palmed = self._above
        if (lying := self._top.cards.get(piece)) and lying.face_up:
            cards = list(self._top.cards.values())
            screens = screens + [
                _Screen(1, _outline(card))
                for card in cards[cards.index(lying) + 1 :]
                if np.hypot(*np.subtract(card.pose.point, lying.pose.point)) < 1.3 * CARD_LENGTH_MM
            ]
            own = _Screen(-1, _outline(lying))
        elif piece in palmed:
            own = palmed[piece]
        else:
            return False
        plain = geometry.Pose(0, 0).corners(POKER_WIDTH_MM, CARD_LENGTH_MM)
        points = project(geometry.homography(plain, own.corners), INDICES_MM)
        pixels = self._timeline.venue.pixels(points.reshape(-1, 2)).reshape(points.shape)
        hidden = np.asarray(((pixels < 0) | (pixels >= self._timeline.venue.size)).any(-1))
        for screen in screens:
            if screen.level > own.level:
                hidden |= screen.hides(points)
        return not hidden.any(1).all()

    def _raised(self, t: float, palmed: dict[Piece, _Screen]) -> Iterator[_Screen]:
        for looks, figure in zip(self._looks, self._cast.figures(t), strict=True):
            corners = outlines(figure, self._timeline.venue.lens)
            for part, outline in zip(figure, corners, strict=True):
                stroke = part.limb.arm.stroke(t) if part.limb else None
                if part.kind is not BodyPart.THUMB or (stroke and stroke.piece and stroke.palm):
                    yield _Screen(part.height_mm, outline, looks.picture(part)[..., 3])
                if part.kind is BodyPart.HAND:
                    yield from self._carried(part, t, palmed)

    def _carried(self, hand: Part, t: float, palmed: dict[Piece, _Screen]) -> Iterator[_Screen]:
        assert hand.limb
        stroke = hand.limb.arm.stroke(t)
        for card in stroke.cards(t):
            raised = np.c_[_outline(card), np.full(4, stroke.height_mm(t))]
            level = hand.height_mm + (0.25 if stroke.palm else -0.25)
            screen = _Screen(level, on_table(raised, self._timeline.venue.lens))
            if stroke.palm and stroke.face_up:
                palmed[card.piece] = screen
            yield screen


def _outline(card: Lying) -> Points:
    return card.pose.corners(POKER_WIDTH_MM, CARD_LENGTH_MM)
