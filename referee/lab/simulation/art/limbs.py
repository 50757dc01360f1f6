"""Hands and arms in any skin tone and sleeve. Each points upward."""

import cv2
import numpy as np

from referee.lab.simulation.art import ink
from referee.lab.simulation.art.ink import Color, Rng, pick
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.sprites import Sprite, rounded
from referee.table.geometry import Image

HAND_MM = (110, 170)


def skin_tone(rng: Rng) -> Color:
    value = rng.uniform(0.25, 0.95)
    return ink.hsv(rng.uniform(0.03, 0.08), rng.uniform(0.6, 0.8) - 0.45 * value, value)


def draw_hand(rng: Rng, skin: Color, library: Library) -> Sprite:
    if library.hands and rng.random() < 0.7:
        photo = pick(rng, library.hands)[:, :: pick(rng, [1, -1])]
        alpha = np.ascontiguousarray(photo[..., 3])
        toned = photo[..., :3] * (np.array(skin) / photo[alpha > 128, :3].mean(0))
        mm = rng.uniform(0.6, 1.0) * np.array(alpha.shape)
        return Sprite.cut(toned.clip(0, 255).astype(np.uint8), alpha, mm[1], mm[0])
    width, height = HAND_MM
    alpha = np.zeros((height, width), np.uint8)
    cv2.ellipse(alpha, (55, 108), (39, 48), 0, 0, 360, (255,), -1, cv2.LINE_AA)
    cv2.line(alpha, (55, 120), (55, 170), (255,), 56, cv2.LINE_AA)
    splay = rng.uniform(0.75, 1.35)
    for x, tip in ((-27, 24), (-9, 10), (9, 16), (27, 40)):
        end = int(55 + x * splay), int(tip + rng.uniform(0, 14))
        cv2.line(alpha, (55 + x, 90), end, (255,), 16, cv2.LINE_AA)
    cv2.line(alpha, (30, 125), (int(rng.uniform(10, 18)), 72), (255,), 19, cv2.LINE_AA)
    alpha = np.ascontiguousarray(ink.trimmed(alpha)[:, :: pick(rng, [1, -1])])
    mm = rng.uniform(0.8, 1.1) * np.array(alpha.shape)
    return Sprite.cut(_shaded(rng, skin, alpha, 9), alpha, mm[1], mm[0])


def draw_limb(rng: Rng, color: Color, width_mm: int, length_mm: int) -> Sprite:
    """A forearm or an upper arm, bare or in a sleeve."""
    alpha = rounded(width_mm, length_mm, width_mm // 2 - 1)
    return Sprite.cut(_shaded(rng, color, alpha, 25), alpha, width_mm, length_mm)


def draw_sleeve(rng: Rng, width_mm: int, length_mm: int) -> Sprite:
    alpha = rounded(width_mm, length_mm, pick(rng, [3, 12, width_mm // 2 - 1]))
    cloth = _shaded(rng, pick(rng, [ink.any_color] * 5 + [ink.paper_color])(rng), alpha, 25)
    if rng.random() < 0.25:
        stripes = ink.noise(rng, width_mm, length_mm, pick(rng, [12, 200]), 12) > 0
        cloth[stripes] = ink.any_color(rng)
    return Sprite.cut(cloth, alpha, width_mm, length_mm)


def _shaded(rng: Rng, color: Color, alpha: Image, roundness_px: int) -> Image:
    height, width = alpha.shape
    body = cv2.blur(alpha, (roundness_px,) * 2, borderType=cv2.BORDER_CONSTANT) / 255
    creases = ink.noise(rng, width, height, rng.uniform(5, 20)) * 0.07
    return ink.mix(tuple(c * 0.45 for c in color), color, body * 0.9 + creases)
