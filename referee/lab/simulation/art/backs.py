"""Generated card backs: bordered and borderless, from fine lattices to photographs."""

import cv2
import numpy as np

from referee.lab.simulation.art import ink
from referee.lab.simulation.art.ink import Color, Rng, pick, resized, stamp
from referee.lab.simulation.art.library import CARD_ART_PX, Library
from referee.lab.simulation.art.pips import draw_pips
from referee.table.geometry import Image


def back_ink(rng: Rng) -> Color:
    hue = pick(rng, [0.0, 0.98, 0.6, 0.64, rng.random(), rng.random()])
    if rng.random() < 0.2:
        return ink.hsv(hue, rng.uniform(0, 0.5), rng.uniform(0.05, 0.3))
    return ink.hsv(hue, rng.uniform(0.5, 1), rng.uniform(0.35, 0.95))


def draw_back(design: int, color: Color, library: Library, borderless: bool = False) -> Image:
    """The same `design` number in another `color` is the same back in that color."""
    rng = np.random.default_rng(design)
    paper = ink.paper_color(rng)
    border = 0 if rng.random() < 0.36 else int(rng.integers(5, 13))
    border = 0 if borderless else border
    width, height = CARD_ART_PX[0] - 2 * border, CARD_ART_PX[1] - 2 * border
    light = paper if rng.random() < 0.8 else ink.hsv(rng.random(), rng.uniform(0.2, 0.7), 0.9)
    pattern = pick(rng, [_lattice, _lattice, _scrolls, _scrolls, _motifs, _motifs, _plain])
    if border == 0 and rng.random() < 0.3:
        pattern = _motifs
    panel = ink.mix(color, light, pattern(rng, width, height))
    if library.pictures and rng.random() < 0.1:
        panel = cut_from(rng, pick(rng, library.pictures), width, height)
    if rng.random() < 0.45:
        for gap in rng.integers(1, 12, rng.integers(1, 3)).tolist():
            far = width - 1 - gap, height - 1 - gap
            cv2.rectangle(panel, (gap, gap), far, pick(rng, [light, color]), pick(rng, [1, 2]))
    if pattern is _plain or rng.random() < (0.2 if pattern is _lattice else 0.6):
        _emblem(rng, panel, color, light, library)
    back = ink.filled(*CARD_ART_PX, paper if rng.random() < 0.92 else ink.any_color(rng))
    back[border : border + height, border : border + width] = panel
    return back


def cut_from(rng: Rng, picture: Image, width: int, height: int) -> Image:
    """A random part of a picture, at the size asked for."""
    zoom = min(picture.shape[1] / width, picture.shape[0] / height) * rng.uniform(0.4, 1)
    across, down = max(1, int(width * zoom)), max(1, int(height * zoom))
    x, y = rng.integers(picture.shape[1] - across + 1), rng.integers(picture.shape[0] - down + 1)
    return cv2.resize(picture[y : y + down, x : x + across], (width, height))


def _lattice(rng: Rng, width: int, height: int) -> Image:
    y, x = np.mgrid[:height, :width].astype(np.float32)
    x, y = x - (width - 1) / 2, y - (height - 1) / 2
    pitch = 2 * np.pi / np.exp(rng.uniform(np.log(3.5), np.log(20)))
    squeeze = rng.uniform(0.6, 1.2)
    u, v = (x + y * squeeze, x - y * squeeze) if rng.random() < 0.6 else (x, y * squeeze)
    one, other = np.cos(u * pitch), np.cos(v * pitch)
    weave = pick(rng, [one * other, np.maximum(one, other) - 0.5, (one + other) / 2, one])
    if rng.random() < 0.3:
        weave = weave + 0.6 * np.cos(u * pitch / 4) * np.cos(v * pitch / 4)
    return np.asarray(weave * rng.uniform(0.6, 3) + rng.uniform(0.1, 0.7))


def _scrolls(rng: Rng, width: int, height: int) -> Image:
    scrolls = ink.filigree(rng, width, height, rng.uniform(5, 22))
    scrolls[-(height // 2) :] = scrolls[: height // 2][::-1]
    return scrolls * rng.uniform(0.6, 1)


def _motifs(rng: Rng, width: int, height: int) -> Image:
    """A small figure repeated all over, or only around the edge."""
    columns = int(rng.integers(4, 10))
    rows = round(columns * rng.uniform(1.2, 1.6))
    gap = rng.uniform(0, 7)
    step_x, step_y = (width - 2 * gap) / columns, (height - 2 * gap) / rows
    size = min(step_x, step_y) * rng.uniform(0.55, 0.95)
    shapes = [resized(_figure(rng), size, size) for _ in range(pick(rng, [1, 1, 2, 4]))]
    edge_only = rng.random() < 0.55
    panel = np.zeros((height, width, 3), np.uint8)
    for row in range(rows):
        for column in range(columns):
            if not edge_only or row in (0, rows - 1) or column in (0, columns - 1):
                shape = shapes[(row + column) % len(shapes)]
                x, y = gap + (column + 0.5) * step_x, gap + (row + 0.5) * step_y
                stamp(panel, shape[::-1] if row >= rows / 2 else shape, x, y, (255, 255, 255))
    return panel[..., 0] / 255


def _plain(rng: Rng, width: int, height: int) -> Image:
    return ink.noise(rng, width, height, rng.uniform(20, 150)) * rng.uniform(0, 0.15) + 0.05


def _figure(rng: Rng) -> Image:
    """A suit symbol, or a star or rosette."""
    if rng.random() < 0.35:
        return pick(rng, list(draw_pips(rng).values()))
    y, x = np.mgrid[-1:1:48j, -1:1:48j]
    petals = np.cos(np.arctan2(y, x) * pick(rng, [3, 4, 4, 5, 6, 8]) + pick(rng, [0, np.pi]))
    reach = 1 - rng.uniform(0, 0.4) * (1 - petals)
    radius = np.hypot(x, y)
    return np.asarray((radius < reach) & (radius >= pick(rng, [0, 0, 0.3])), np.uint8) * 255


def _emblem(rng: Rng, panel: Image, color: Color, light: Color, library: Library) -> None:
    height, width = panel.shape[:2]
    size = int(width * rng.uniform(0.25, 0.6))
    shade = pick(rng, [light, light, ink.any_color(rng)])
    mask = resized(_figure(rng), size, size)
    if rng.random() < 0.25:
        writing = ink.word(rng, pick(rng, library.fonts), int(rng.integers(3, 9)))
        mask = resized(writing, width * 0.7, rng.uniform(10, 24))
    ringed = rng.random() < 0.5
    for y in pick(rng, [[0.5], [0.5], [0.28, 0.72]]):
        middle = width // 2, int(height * y)
        if ringed:
            cv2.circle(panel, middle, int(size * 0.6), color, -1, cv2.LINE_AA)
            cv2.circle(panel, middle, int(size * 0.6), light, 2, cv2.LINE_AA)
        stamp(panel, mask[::-1, ::-1] if y > 0.5 else mask, *middle, shade)
