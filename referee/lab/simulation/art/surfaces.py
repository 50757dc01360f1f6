"""Table tops: wood, felt, carpet, printed cloth and photographs."""

import cv2
import numpy as np

from referee.lab.simulation.art import ink
from referee.lab.simulation.art.backs import back_ink, cut_from, draw_back
from referee.lab.simulation.art.ink import Rng, noise, pick
from referee.lab.simulation.art.library import Library
from referee.table.geometry import Image, Matrix, Points, scaling


def draw_surface(rng: Rng, width: int, height: int, library: Library) -> Image:
    """A table top at about one pixel a millimetre."""
    chance = rng.random()
    if library.surfaces and chance < 0.25:
        patch = pick(rng, library.surfaces)
        return _tiled(patch[..., rng.permutation(3)] if chance < 0.08 else patch, width, height)
    if library.pictures and chance < 0.33:
        return cut_from(rng, pick(rng, library.pictures), width, height)
    if chance > 0.93:  # a cloth as busy as a card's back, but with no edges
        back = draw_back(int(rng.integers(2**32)), back_ink(rng), library)[30:-30, 26:-26]
        zoom = rng.uniform(0.7, 4)
        return _tiled(cv2.resize(back, None, fx=zoom, fy=zoom), width, height)
    kinds = [wood] * 3 + [felt] * 3 + [_carpet] * 3 + [_cloth] * 2
    surface = pick(rng, kinds)(rng, width, height)
    if rng.random() < 0.15:
        for _ in range(rng.integers(1, 4)):
            writing = ink.word(rng, pick(rng, library.fonts), int(rng.integers(1, 8)))
            zoom = rng.uniform(0.5, 3)
            mask = cv2.resize(writing, None, fx=zoom, fy=zoom)
            color = pick(rng, [(240.0, 240.0, 240.0), ink.any_color(rng)])
            ink.stamp(surface, mask, rng.uniform(0, width), rng.uniform(0, height), color)
    return surface


def wood(rng: Rng, width: int, height: int) -> Image:
    hue, saturation, value = rng.uniform(0.03, 0.11), rng.uniform(0.2, 0.8), rng.uniform(0.25, 0.9)
    rings = np.sin(noise(rng, width, height, 400, rng.uniform(30, 90)) * rng.uniform(4, 16))
    fibres = noise(rng, width, height, rng.uniform(10, 70), rng.uniform(1, 3))
    grain = 0.6 + rng.uniform(0.05, 0.35) * rings + rng.uniform(0.05, 0.3) * fibres
    if rng.random() < 0.3:
        grain[:: int(rng.integers(60, 160))] = 0
    dark = ink.hsv(hue, min(1, saturation * 1.2), value * rng.uniform(0.2, 0.8))
    return ink.mix(dark, ink.hsv(hue, saturation, value), grain)


def felt(rng: Rng, width: int, height: int) -> Image:
    green, white, black = ink.hsv(0.38, 0.8, 0.45), ink.paper_color(rng), ink.hsv(0, 0, 0.1)
    color = pick(rng, [green, white, black, ink.any_color(rng), ink.any_color(rng)])
    nap = noise(rng, width, height, 1.5) * rng.uniform(0, 0.1)
    folds = noise(rng, width, height, rng.uniform(20, 200), 150) * rng.uniform(0, 0.25)
    return ink.mix(tuple(c * 0.65 for c in color), color, 0.75 + nap + folds)


def _carpet(rng: Rng, width: int, height: int) -> Image:
    tufts = noise(rng, width, height, *rng.uniform(1.2, 4.5, 2)) * rng.uniform(0.1, 0.6)
    grain = rng.uniform(8, 60), rng.uniform(8, 200)
    veins = noise(rng, width, height, *grain) * rng.random() ** 3 * 0.6
    light = ink.hsv(pick(rng, [0.1, rng.random()]), rng.uniform(0, 0.5), rng.uniform(0.4, 0.95))
    return ink.mix(tuple(c * rng.uniform(0.1, 0.2) for c in light), light, 0.55 + tufts + veins)


def _cloth(rng: Rng, width: int, height: int) -> Image:
    pitch = rng.uniform(1.5, 22)
    across = np.sin(np.arange(width) / pitch)[None]
    down = np.sin(np.arange(height) / pitch)[:, None]
    gingham = ((across > 0) * 1.0 + (down > 0)) / 2
    tiles = (np.maximum(across, down) > 0.95) * 1.0
    flowers = noise(rng, width, height, pitch * 2) * 4
    pattern = pick(rng, [gingham, tiles, across * down * 8 - 4, across * 5 + down * 0, flowers])
    return ink.mix(pick(rng, [ink.paper_color(rng), ink.any_color(rng)]), back_ink(rng), pattern)


def draw_stripes(rng: Rng, size: int, color: ink.Color) -> Image:
    """A cloth whose stripes are about as far apart as the cards in a row."""
    pitch, share = rng.uniform(10, 50), rng.uniform(0.1, 0.5)
    places = np.arange(size) + noise(rng, size, size, 300) * pick(rng, [0, 1, 4])
    light = np.clip((share / 2 - np.abs(places / pitch % 1 - 0.5)) * pitch + 0.5, 0, 1)
    if rng.random() < 0.25:
        light = np.maximum(light, light.T)
    return ink.mix(
        color, pick(rng, [ink.paper_color] * 3 + [ink.any_color])(rng), light * rng.uniform(0.5, 1)
    )


def warped(surface: Image, view: Matrix, size: tuple[int, int]) -> Image:
    """Through a view of the table, with its middle at the origin, and mirrored beyond its edges."""
    middle = scaling(1, -surface.shape[1] / 2, -surface.shape[0] / 2)
    return cv2.warpPerspective(surface, view @ middle, size, borderMode=cv2.BORDER_REFLECT)


def lay_mat(table: Image, mat: Image, outline: Points) -> None:
    """So that the edge of a mat or of the table shows. `outline` is from the picture's middle."""
    inside = np.zeros(table.shape[:2], np.uint8)
    cv2.fillConvexPoly(inside, (outline + np.divide(inside.shape[::-1], 2)).astype(np.int32), (1,))
    cv2.copyTo(mat, inside, table)


def _tiled(patch: Image, width: int, height: int) -> Image:
    mirrored = cv2.copyMakeBorder(patch, 0, height, 0, width, cv2.BORDER_REFLECT)
    return mirrored[:height, :width].copy()
