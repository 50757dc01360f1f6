"""Every card in the center and the Nertz zones of a table at rest."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.table import geometry
from referee.table.geometry import Image, Point, Points, depth_inside, project
from referee.table.observations import FoundSpread, SpreadCard
from referee.vision.backs.designs import Back, alike, softened
from referee.vision.backs.guesses import GOOD_MISFIT
from referee.vision.backs.peeling import Peeled, is_explained, is_sure_face, peel
from referee.vision.cards.finder import Box
from referee.vision.cards.on_table import agreed_boxes, cards_of
from referee.vision.scene.overhead import Grid
from referee.vision.scene.view import View

ZONE_MARGIN_MM = 70
RELIGHT_FROM = 0.12  # a cast this strong between enrolment and now is worth a second pass


def survey(
    picture: Image, view: View, backs: Sequence[Back], hidden: Sequence[Points] = ()
) -> FoundSpread:
    """`hidden` are the outlines of arms, in millimetres."""
    zones = [view.table.center, *(seat.nertz for seat in view.table.seats)]
    grid = Grid.around(np.vstack(zones), ZONE_MARGIN_MM + 50, 1.0)
    region = project(grid.to_table, geometry.rectangle(50, 50, *np.subtract(grid.size, 50)))
    boxes = [
        box
        for box in agreed_boxes(view, picture, region)
        if any(depth_inside(zone, box.corners.mean(0)) > -ZONE_MARGIN_MM for zone in zones)
    ]
    found = cards_of(view, picture, boxes)
    faces = [card for card in found if is_sure_face(card)]
    peeled = _peeled(
        softened(view.flattened(picture, grid)),
        backs,
        [box.mapped(grid.from_table) for box in boxes],
        [project(grid.from_table, face.corners) for face in faces],
    )
    cards = [SpreadCard(face.middle, False, None) for face in faces]
    for card in peeled:
        middle = _point(project(grid.to_table, card.middle))
        if card.deck or card.is_among(found, grid.to_table):
            cards.append(SpreadCard(middle, True, card.deck, card.doubtful, card.rival))
    cards += [
        SpreadCard(card.middle, False, None)
        for card in found
        if not (
            card.face_down
            or card in faces
            or is_explained(project(grid.from_table, card.middle), peeled)
        )
    ]
    covered = grid.mask(*hidden)
    unexplained = []
    for zone in zones:
        rows, columns = np.nonzero(covered & cv2.erode(grid.mask(zone), np.ones((31, 31))))
        if len(rows) > 1500:  # a few fingers
            unexplained.append(
                _point(project(grid.to_table, (np.median(columns), np.median(rows))))
            )
    return FoundSpread(tuple(cards), tuple(unexplained), alike=tuple(alike(backs)))


def _point(array: Points) -> Point:
    return float(array[0]), float(array[1])


def _peeled(
    flat: Image, backs: Sequence[Back], boxes: list[Box], faces: list[Points]
) -> list[Peeled]:
    """Peels once, and again if the first pass shows that the light has changed since enrolment."""
    if not backs:
        return []
    cards = peel(flat, backs, boxes, faces)
    lights = {
        back.deck: [
            card.light for card in cards if card.deck == back.deck and card.light is not None
        ]
        for back in backs
    }
    everyone = [light for some in lights.values() for light in some]
    if not everyone or not any(card.misfit > GOOD_MISFIT or card.rival for card in cards):
        return cards
    gains = {
        deck: np.median(some if len(some) > 2 else everyone, 0) for deck, some in lights.items()
    }
    if max(np.abs(gain - 1).max() for gain in gains.values()) < RELIGHT_FROM:
        return cards
    relit = [Back(b.deck, b.picture * gains[b.deck].astype(np.float32)) for b in backs]
    return peel(flat, relit, boxes, faces)
