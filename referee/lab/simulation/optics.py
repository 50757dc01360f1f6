"""What lamps, lenses and sensors do to a picture."""

import math

import cv2
import numpy as np

from referee.capture.photos import jpeg_of, picture_of
from referee.lab.simulation.art.ink import Rng, noise
from referee.lab.simulation.sprites import smeared
from referee.table.geometry import Image, Matrix, Pose, scaling


def camera_view(
    size: tuple[int, int], px_per_mm: float, tilt: float, bearing: float, distance_mm: float
) -> Matrix:
    """From the table to a picture centered on its origin, taken `tilt` radians off vertical."""
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance_mm, 1]])
    turn = Pose(0, 0, bearing).matrix
    return np.asarray(scaling(px_per_mm, size[0] / 2, size[1] / 2) @ turn.T @ lean @ turn)


def lit(rng: Rng, picture: Image, harshness: float = 1.0) -> Image:
    """Uneven light, a color cast, a cast shadow and glare; `harshness` runs from 0 to 1."""
    height, width = picture.shape[:2]
    across, down = width // 4, height // 4
    light = np.exp(noise(rng, across, down, across / 1.5) * rng.uniform(0, 0.22) * harshness)
    if rng.random() < 0.3:
        shade: Image = (noise(rng, across, down, across / rng.uniform(1, 4)) > 0.3).astype(
            np.float32
        )
        shade = cv2.blur(shade, (int(rng.integers(1, 12)),) * 2)
        light *= 1 - shade * rng.uniform(0.2, 0.65) * harshness
    warmth, green = rng.normal(0, 0.12 * harshness), rng.normal(0, 0.03 * harshness)
    cast = np.exp([-warmth, green, warmth * 0.7])
    exposure = 1 - rng.uniform(-0.35, 0.8) ** 3 * 1.2 * harshness - rng.uniform(0, 0.12)
    gains = (light[..., None] * cast / cast.max() * exposure * 128).clip(0, 255).astype(np.uint8)
    picture = cv2.multiply(picture, cv2.resize(gains, (width, height)), scale=1 / 128)
    if rng.random() < 0.3:
        spots = noise(rng, across, down, across / rng.uniform(1.5, 6)) - rng.uniform(0, 1)
        glare = (spots.clip(0, 1) * rng.uniform(40, 170) * harshness).astype(np.uint8)
        glare = cv2.cvtColor(cv2.resize(glare, (width, height)), cv2.COLOR_GRAY2BGR)
        picture = cv2.add(picture, cv2.multiply(cv2.bitwise_not(picture), glare, scale=1 / 255))
    return picture


def grainy(rng: Rng, picture: Image, sigma: float) -> Image:
    grain = np.empty(picture.shape[:2], np.int16)
    cv2.setRNGSeed(int(rng.integers(2**31)))
    cv2.randn(grain, np.zeros(1), np.full(1, sigma))
    return cv2.add(picture, cv2.merge([grain] * 3), dtype=cv2.CV_8U)


def compressed(picture: Image, quality: int) -> Image:
    """As it comes back from a JPEG."""
    return picture_of(jpeg_of(picture, quality))


def through_lens(rng: Rng, picture: Image, harshness: float = 1.0) -> Image:
    """Defocus, shake or a phone's sharpening, then sensor noise."""
    chance = rng.random()
    if chance < 0.12:
        x, y = rng.normal(0, 2.2 * harshness, 2)
        picture = smeared(picture, (x, y))
    elif chance < 0.7:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.35 + rng.random() ** 2 * harshness)
    elif chance < 0.9:
        amount = rng.uniform(0.2, 1) * harshness
        soft = cv2.GaussianBlur(picture, (0, 0), 1.5)
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    return grainy(rng, picture, 1 + rng.random() ** 2 * 7 * harshness)
