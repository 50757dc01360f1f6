"""What spoils a photo taken over the table: the phone's shadow, a colored lamp, and glare."""

import math

import cv2
import numpy as np

from referee.lab.simulation.art.ink import Rng, pick
from referee.table.geometry import Image, Pose

COARSE = 4  # light is worked out at this fraction of the picture's size


def lamp_color(rng: Rng, strength: float = 1.0) -> Image:
    """Gains for blue, green and red. Most lamps that a camera fails to correct are warm."""
    warmth = pick(rng, [rng.normal(0, 0.1), rng.normal(0, 0.1), rng.uniform(-0.3, 0.7)]) * strength
    return np.asarray(np.exp([-warmth, rng.normal(0, 0.04) - warmth / 5, warmth / 4]))


def shadowed(rng: Rng, picture: Image) -> Image:
    """A shadow has the color of whatever other light falls there."""
    height, width = picture.shape[:2]
    shade = np.zeros((height // COARSE, width // COARSE), np.float32)
    size = max(shade.shape)
    for _ in range(pick(rng, [1, 1, 2, 5])):
        x, y = rng.random(2) * shade.shape[::-1]
        outline = Pose(x, y, rng.uniform(0, math.pi)).corners(
            *rng.uniform((0.03, 0.3), (0.4, 1.2)) * size
        )
        cv2.fillConvexPoly(shade, outline.astype(np.int32), (1,))
    shade = cv2.GaussianBlur(shade, (0, 0), pick(rng, [0.4, 0.8, 1.5, 4]))
    left = rng.uniform(0.25, 0.75) * lamp_color(rng, -0.5)
    gains = (255 * (1 - shade[..., None] * (1 - left))).clip(0, 255).astype(np.uint8)
    return cv2.multiply(picture, cv2.resize(gains, (width, height)), scale=1 / 255)


def glare(rng: Rng, size: tuple[int, int], card_px: float) -> Image:
    """How much light a lamp or a flash adds to each pixel, where 1 turns black to white."""
    y, x = np.mgrid[: size[1] : COARSE, : size[0] : COARSE]
    middle = rng.uniform(0.15, 0.85, 2) * size
    turn = rng.uniform(0, math.pi)
    reach = card_px * rng.uniform(0.2, 1.1) * np.exp(rng.normal(0, 0.3, 2))
    off = ((x - middle[0]) + 1j * (y - middle[1])) * np.exp(1j * turn)
    spot = np.exp(-((off.real / reach[0]) ** 2 + (off.imag / reach[1]) ** 2) / 2)
    return np.asarray(cv2.resize((spot * rng.uniform(0.3, 1.5)).astype(np.float32), size))
