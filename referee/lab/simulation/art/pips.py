"""Suit symbols in a random cut."""

import cv2
import numpy as np

from referee.game.cards import Suit
from referee.lab.simulation.art.ink import Font, Rng, lettering, trimmed
from referee.table.geometry import Image, Points

SYMBOLS = dict(zip(Suit, "♣♦♥♠", strict=True))
SIZE_PX = 128
TURN = np.linspace(0, 2 * np.pi, 72)


def draw_pips(rng: Rng, font: Font = None) -> dict[Suit, Image]:
    """One mask for each suit, from `font` if given, else from curves."""
    if font:
        return {suit: lettering(symbol, font) for suit, symbol in SYMBOLS.items()}
    heart = _heart(rng)
    stem = _stem(rng)
    radius, reach = rng.uniform(0.36, 0.44), rng.uniform(0.46, 0.56)
    circle = np.c_[np.cos(TURN), np.sin(TURN)]
    leaves = [circle * radius + spot for spot in ((0, -0.55), (-reach, 0.16), (reach, 0.16))]
    diamond = np.sign(circle) * np.abs(circle) ** rng.uniform(1.9, 2.7)
    return {
        Suit.CLUBS: _mask(*leaves, circle * rng.uniform(0.15, 0.28), stem),
        Suit.DIAMONDS: _mask(diamond * (rng.uniform(0.7, 0.85), 1)),
        Suit.HEARTS: _mask(heart),
        Suit.SPADES: _mask(heart * (rng.uniform(0.82, 0.95), -0.8) - (0, 0.18), stem),
    }


def draw_emblem(rng: Rng, star: bool = False) -> Image:
    """A star, a ring or a block: something that is no French suit."""
    points, notch = (5, rng.uniform(0.35, 0.55)) if star else (rng.integers(5, 10), rng.random())
    turn = np.arange(2 * points) * np.pi / points
    radii = np.resize([1, max(notch, 0.3)], 2 * points)[:, None]
    emblem = _mask(np.c_[np.sin(turn), -np.cos(turn)] * radii)
    if notch > 0.7:
        cv2.circle(emblem, (SIZE_PX // 2 - 4,) * 2, int(rng.integers(15, 40)), (0,), -1)
    return emblem


def _heart(rng: Rng) -> Points:
    x = np.sign(np.sin(TURN)) * np.abs(np.sin(TURN)) ** rng.uniform(2, 3)
    y = -(13 * np.cos(TURN) - 5 * np.cos(2 * TURN) - 2 * np.cos(3 * TURN) - np.cos(4 * TURN))
    return np.asarray(np.c_[x * rng.uniform(0.82, 0.96), (y - 2.5) / 14.6])


def _stem(rng: Rng) -> Points:
    y = np.linspace(0, 0.98, 12)
    x = 0.04 + rng.uniform(0.16, 0.36) * y ** rng.uniform(2, 5)
    return np.vstack([np.c_[x, y], np.c_[-x, y][::-1]])


def _mask(*outlines: Points) -> Image:
    mask = np.zeros((SIZE_PX, SIZE_PX), np.uint8)
    for outline in outlines:
        points = ((outline * 0.48 + 0.5) * SIZE_PX).astype(np.int32)
        cv2.fillPoly(mask, [points], (255,), cv2.LINE_AA)
    return trimmed(mask)
