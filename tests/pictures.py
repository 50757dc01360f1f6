"""Small tables painted with decks that training never saw."""

import cv2
import numpy as np

from referee.game.cards import Card
from referee.lab.simulation import arrangements, optics
from referee.lab.simulation.art import ink, surfaces
from referee.lab.simulation.art.backs import draw_back
from referee.lab.simulation.art.faces import Cut, GeneratedDeck
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.sprites import Shadow, card_sprite, paint
from referee.table.geometry import Pose, scaling

DECK = GeneratedDeck(np.random.default_rng(1), Library(), Cut.STANDARD)
RED, BLUE, GREEN = (ink.hsv(hue, 0.85, 0.7) for hue in (0, 0.62, 0.35))


def back(design, color, borderless=False):
    return draw_back(design, color, Library(), borderless)


def painted(cards, size_mm=(400, 300), px_per_mm=1.2):
    """`cards` pairs a name or a picture with a pose, from the bottom up."""
    width, height = (round(side * px_per_mm) for side in size_mm)
    canvas = surfaces.wood(np.random.default_rng(3), width, height)
    for card, pose in cards:
        picture = DECK[Card.parse(card)] if isinstance(card, str) else card
        paint(
            canvas, card_sprite(picture, 63, 0.3), pose, scaling(px_per_mm), Shadow(0.3, (0.5, 0.5))
        )
    return canvas


def flickering(t, picture, axis=0, hz=7):
    """Under a lamp that a rolling shutter sees as bands, which run along the other axis."""
    phase = np.linspace(0, 2.5, picture.shape[axis]) + hz * t
    gains = (0.85 + 0.15 * np.sin(2 * np.pi * phase)).astype(np.float32)
    return (picture * np.expand_dims(gains, (1 - axis, 2))).astype(np.uint8)


def from_a_phone(rows, tilt=0.5, px_per_mm=1.7, sideways=True, shift_px=0, bearing=0.0):
    """Rows of backs, `tilt` radians off vertical. The same row is always laid the same way."""
    view = scaling(1, shift_px, 0) @ optics.camera_view((1280, 800), px_per_mm, tilt, bearing, 800)
    wood = surfaces.wood(np.random.default_rng(3), 900, 900)
    middle = scaling(1, -450, -450)
    canvas = cv2.warpPerspective(wood, view @ middle, (1280, 800), borderMode=cv2.BORDER_REFLECT)
    for lane, row in enumerate(rows):
        rng, at = (
            np.random.default_rng(len(row)),
            Pose(-11 * len(row), 125 * lane - 62 * len(rows[1:])),
        )
        poses = arrangements.ribbon(rng, at, len(row), (16, 30), sideways, 0.5, 1 / 3000)
        for card, pose in zip(row, poses, strict=True):
            picture = DECK[Card.parse(card)] if isinstance(card, str) else card
            paint(canvas, card_sprite(picture, 63, 0.3), pose, view, Shadow(0.3, (0.5, 0.5)))
    return canvas
