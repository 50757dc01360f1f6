"""Whole pictures of rows on an ordinary table, from a phone or from above, with their truth.

Their rows have no courses, so they serve only once the tracer can find them.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from referee.capture.photos import jpeg_of, png_of
from referee.game.rules import HouseRules
from referee.lab.simulation import optics
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.art.picture_backs import any_ink, draw_any_back
from referee.lab.simulation.film.flat import Camera
from referee.lab.simulation.handheld import LaidRows
from referee.lab.simulation.play.evening import play_evening
from referee.lab.simulation.play.timeline import Handling, TableTop, Timeline
from referee.lab.simulation.play.truth import Manners
from referee.lab.simulation.props import Deck, draw_decks
from referee.lab.simulation.venue import Venue
from referee.lab.training.row_scenes import NO_DECK, SPOILT_CELL, RowScene, SceneCard
from referee.table.geometry import CARD_LENGTH_MM, Matrix, Pose, depth_inside, project
from referee.vision.model_io import Beneath

WIDTH_PX = (900, 2000)
PICTURE_BACKS = 0.3  # of the decks


def ordinary_scene(rng: Rng, library: Library) -> RowScene:
    def rebacked(deck: Deck) -> Deck:
        back = draw_any_back(int(rng.integers(2**32)), any_ink(rng), library, rng.random() < 0.25)
        return Deck(deck.faces, back, deck.width_mm) if rng.random() < PICTURE_BACKS else deck

    decks = [rebacked(deck) for deck in draw_decks(rng, pick(rng, [2, 3, 4, 4, 6]))]
    return pick(rng, [_from_a_phone, _from_above])(rng, decks)


def _from_a_phone(rng: Rng, decks: list[Deck]) -> RowScene:
    layout, width = LaidRows.random(rng, decks), round(rng.uniform(*WIDTH_PX))
    size = width, width * 2 // 3
    view = layout.framed(rng, size)
    cards = ((deck, pose, False) for deck, pose in layout.cards)
    return _scene(jpeg_of(layout.photo(rng, size, view), 97), size, view, decks, cards)


def _from_above(rng: Rng, decks: list[Deck]) -> RowScene:
    """The center and the Nertz piles, as a simulated hand leaves them."""
    seed, tilt = int(rng.integers(2**32)), rng.uniform(0, pick(rng, [0.12, 0.5]))
    venue = Venue.random(rng, len(decks), rng.random() < 0.5, tilt, rng.uniform(85, 120))
    timeline = play_evening(seed, venue, HouseRules(), Manners(longest_s=60)).timeline
    (top := TableTop(timeline)).advance(timeline.duration_s)
    zones = [venue.table.center, *(seat.nertz for seat in venue.table.seats)]
    left = [c for c in top.cards.values() if any(depth_inside(z, c.pose.point) > 0 for z in zones)]
    still = Timeline(venue, changes=[Handling(0, card.piece, card) for card in left])
    picture = optics.lit(rng, Camera(seed, still, decks).picture(0), 0.3)
    cards = ((card.piece.deck, card.pose, card.face_up) for card in left)
    return _scene(jpeg_of(picture, 88), venue.size, venue.view, decks, cards)


def _scene(
    jpeg: bytes,
    size: tuple[int, int],
    view: Matrix,
    decks: Sequence[Deck],
    lying: Iterable[tuple[int, Pose, bool]],
) -> RowScene:
    cards = [
        SceneCard(project(view, outline), NO_DECK if up else deck, 0, False, True, Beneath.NOTHING)
        for deck, pose, up in lying
        for outline in [pose.corners(decks[deck].width_mm, CARD_LENGTH_MM)]
    ]
    unspoilt = png_of(np.zeros((size[1] // SPOILT_CELL, size[0] // SPOILT_CELL, 3), np.uint8))
    return RowScene(jpeg, view, cards, [], [], [jpeg_of(d.back, 92) for d in decks], unspoilt)
