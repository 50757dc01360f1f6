"""The picture of the table and the cards that lie on it, repainted only where they change."""

from collections.abc import Iterator

import cv2
import numpy as np

from referee.lab.simulation.film.veil import Window
from referee.lab.simulation.play.timeline import TableTop, Timeline
from referee.lab.simulation.props import Deck
from referee.lab.simulation.sprites import Shadow, paint
from referee.lab.simulation.venue import Venue
from referee.table.geometry import Image, Pose, project, scaling

REPAINTED_MM = 60  # from a card's middle to beyond its corners and their shadow
BLUR_PX = 0.6


def bare_table(venue: Venue, surface: Image, floor: Image) -> Image:
    """`surface` covers the table at a pixel a millimetre, and `floor` the whole picture."""
    to_picture = venue.view @ scaling(1, *venue.edge.min(0))
    picture = cv2.warpPerspective(surface, to_picture, venue.size)
    beyond = np.ones(picture.shape[:2], np.uint8)
    cv2.fillConvexPoly(beyond, project(venue.view, venue.edge).astype(np.int32), (0,))
    cv2.copyTo(floor, beyond, picture)
    if not venue.distortion:
        return picture
    width, height = venue.size
    coarse = np.stack(np.meshgrid(np.arange(0, width, 8), np.arange(0, height, 8)), -1) + 3.5
    source = cv2.resize(venue.straightened(coarse).astype(np.float32), venue.size)
    return cv2.remap(
        picture, source[..., 0], source[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )


class TablePicture:
    def __init__(self, timeline: Timeline, decks: list[Deck], bare: Image, shadow: Shadow) -> None:
        self._venue, self._top, self._decks = timeline.venue, TableTop(timeline), decks
        self._bare, self.laid, self._shadow = bare, bare.copy(), shadow

    def advance(self, t: float) -> list[Window]:
        """Returns where `laid` was repainted. Each window begins and ends at an even pixel."""
        places = self._top.advance(t)
        return list(self._repaint(places)) if places else []

    def _repaint(self, places: list[Pose]) -> Iterator[Window]:
        venue = self._venue
        points = np.array([place.point for place in places])
        for spot in np.unique(points // 250, axis=0):
            near = points[(points // 250 == spot).all(1)]
            low, high = near.min(0) - REPAINTED_MM, near.max(0) + REPAINTED_MM
            seen = venue.pixels([low, high, (low[0], high[1]), (high[0], low[1])])
            left, top = seen.min(0).clip(0, venue.size).astype(int)
            right, bottom = seen.max(0).clip(0, venue.size).astype(int)
            patch = self._bare[top:bottom, left:right].copy()
            if not patch.size:
                continue
            for lying in self._top.cards.values():
                if (low - 110 < lying.pose.point).all() and (high + 110 > lying.pose.point).all():
                    view = scaling(1, -left, -top) @ venue.view_near(lying.pose)
                    sprite = self._decks[lying.piece.deck].sprite(lying)
                    paint(patch, sprite, lying.pose, view, self._shadow)
            self.laid[top:bottom, left:right] = cv2.GaussianBlur(patch, (3, 3), BLUR_PX)
            yield np.s_[top & ~1 : bottom + 1 & ~1, left & ~1 : right + 1 & ~1]
