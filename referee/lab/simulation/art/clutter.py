"""Things on a table that are not cards: paper, books, phones, chips, cups, dice and cables."""

import cv2
import numpy as np

from referee.lab.simulation.art import ink
from referee.lab.simulation.art.backs import cut_from
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.sprites import Sprite, rounded
from referee.table.geometry import Image

CLUTTER_PX_PER_MM = 1.5


def draw_clutter(rng: Rng, library: Library) -> Sprite:
    kinds = [_paper, _paper, _paper, _book, _book, _phone, _disc, _disc, _die, _cable, _blob]
    kinds += [_object] * 6 if library.objects else []
    picture, alpha = pick(rng, kinds)(rng, library)
    length_mm, width_mm = (side / CLUTTER_PX_PER_MM for side in alpha.shape)
    return Sprite.cut(picture, alpha, width_mm, length_mm)


def _object(rng: Rng, library: Library) -> tuple[Image, Image]:
    thing = pick(rng, library.objects)
    zoom = rng.uniform(70, 300) / max(thing.shape)
    thing = ink.resized(thing, thing.shape[1] * zoom, thing.shape[0] * zoom)
    return np.ascontiguousarray(thing[..., :3]), np.ascontiguousarray(thing[..., 3])


def _illustrate(rng: Rng, page: Image, library: Library) -> None:
    for _ in range(rng.integers(0, 3) if library.objects else 0):
        height, width = (rng.uniform(0.3, 0.8) * np.array(page.shape[:2])).astype(int)
        y, x = rng.integers(page.shape[0] - height), rng.integers(page.shape[1] - width)
        ink.paste(page[y : y + height, x : x + width], pick(rng, library.objects))


def _write(rng: Rng, picture: Image, library: Library, color: ink.Color, lines: int) -> None:
    height, width = picture.shape[:2]
    size = pick(rng, [rng.uniform(3, 9), rng.uniform(3, 9), rng.uniform(9, 36)])
    font, y = pick(rng, library.fonts), rng.uniform(0.05, 0.5) * height
    writing = ink.word(rng, font, int(np.clip(width / size, 2, 24)))
    for line in range(lines):
        mask = ink.resized(np.roll(writing, line * 37, 1), width * rng.uniform(0.5, 0.9), size)
        ink.stamp(picture, mask, width / 2, y + line * size * 1.7, color)


def _paper(rng: Rng, library: Library) -> tuple[Image, Image]:
    width = int(pick(rng, [rng.uniform(70, 120), rng.uniform(60, 300)]))
    height = int(width * rng.uniform(1, 1.7))
    color = ink.paper_color(rng) if rng.random() < 0.8 else ink.hsv(rng.random(), 0.4, 0.95)
    picture = ink.filled(width, height, color)
    chance = rng.random()
    if chance < 0.6:
        pen = pick(rng, [(30.0, 30.0, 30.0), (30.0, 30.0, 200.0), ink.any_color(rng)])
        _write(rng, picture, library, pen, int(rng.integers(1, 30)))
        _illustrate(rng, picture, library)
    elif chance < 0.75:  # a printed code
        cells = int(pick(rng, [5, 6, 8, 21]))
        code = np.pad(rng.random((cells, cells)) < 0.5, 1, constant_values=True) * np.uint8(240)
        side = int(width * rng.uniform(0.4, 0.8))
        mask = cv2.resize(code, (side, side), interpolation=cv2.INTER_NEAREST)
        ink.stamp(picture, mask, width / 2, height / 2, (20, 20, 20))
    elif chance < 0.85:
        picture[:: int(rng.integers(8, 16))] = (220, 180, 160)
    return picture, rounded(width, height, pick(rng, [0, 0, 5]))


def _book(rng: Rng, library: Library) -> tuple[Image, Image]:
    width, height = (
        (rng.uniform(0.85, 1.15, 2) * rng.uniform(90, 260) * (1, 1.4)).astype(int).tolist()
    )
    picture = ink.filled(width, height, pick(rng, [ink.any_color, ink.paper_color])(rng))
    if library.pictures and rng.random() < 0.6:
        gap = int(rng.integers(1, 30))
        cover = cut_from(rng, pick(rng, library.pictures), width - 2 * gap, height - 2 * gap)
        picture[gap:-gap, gap:-gap] = cover
    for _ in range(rng.integers(0, 4)):
        one, other = (rng.random((2, 2)) * (width, height)).astype(int).tolist()
        cv2.rectangle(picture, one, other, pick(rng, [ink.any_color, ink.paper_color])(rng), -1)
    _illustrate(rng, picture, library)
    for _ in range(2):
        _write(rng, picture, library, ink.any_color(rng), int(rng.integers(1, 5)))
    return picture, rounded(width, height, 2)


def _phone(rng: Rng, _: Library) -> tuple[Image, Image]:
    width, height = int(rng.uniform(70, 115)), int(rng.uniform(190, 240))
    picture = ink.filled(width, height, pick(rng, [(20.0, 20.0, 20.0), ink.any_color(rng)]))
    gleam = ink.noise(rng, width - 8, height - 24, 120) * 0.2 + 0.2
    picture[12:-12, 4:-4] = ink.mix((5, 5, 5), ink.any_color(rng), gleam)
    if rng.random() < 0.5:  # icons, or the keys of a remote control
        key = ink.any_color(rng)
        for y in range(22, height - 30, 22):
            for x in range(10, width - 20, 22):
                picture[y : y + 14, x : x + 14] = pick(rng, [key, ink.any_color(rng)])
    return picture, rounded(width, height, 12)


def _disc(rng: Rng, library: Library) -> tuple[Image, Image]:
    """A chip, a coaster or a cup."""
    radius = int(pick(rng, [30, rng.uniform(14, 80)]))
    size, middle = 2 * radius + 1, (radius, radius)
    picture = ink.filled(size, size, pick(rng, [ink.any_color, ink.paper_color])(rng))
    mark = pick(rng, [ink.any_color, ink.paper_color])(rng)
    if rng.random() < 0.5:
        for start in range(0, 360, 60):
            cv2.ellipse(picture, middle, middle, 0, start, start + 22, mark, -1)
    inner = pick(rng, [ink.any_color, ink.paper_color])(rng)
    cv2.circle(picture, middle, int(radius * rng.uniform(0.55, 0.9)), inner, -1, cv2.LINE_AA)
    if rng.random() < 0.4:
        number = ink.resized(ink.word(rng, pick(rng, library.fonts), 2), radius, radius * 0.6)
        ink.stamp(picture, number, radius, radius, mark)
    return picture, rounded(size, size, radius)


def _die(rng: Rng, _: Library) -> tuple[Image, Image]:
    size = int(rng.uniform(22, 60))
    colors = [ink.paper_color(rng), pick(rng, [(20.0, 20.0, 190.0), ink.any_color(rng)])]
    body, dots = colors[:: pick(rng, [1, -1])]
    picture = ink.filled(size, size, body)
    for spot in rng.choice(9, rng.integers(1, 7), replace=False).tolist():
        middle = size * (1 + spot % 3) // 4, size * (1 + spot // 3) // 4
        cv2.circle(picture, middle, size // 10, dots, -1, cv2.LINE_AA)
    return picture, rounded(size, size, 4)


def _cable(rng: Rng, _: Library) -> tuple[Image, Image]:
    alpha = np.zeros((300, 100), np.uint8)
    y = np.arange(10, 290, 6)
    x = 50 + rng.uniform(0, 40) * np.sin(y / rng.uniform(30, 90))
    thickness = int(rng.integers(3, 14))
    cv2.polylines(alpha, [np.c_[x, y].astype(np.int32)], False, (255,), thickness, cv2.LINE_AA)
    return ink.filled(100, 300, pick(rng, [ink.any_color, ink.paper_color])(rng)), alpha


def _blob(rng: Rng, _: Library) -> tuple[Image, Image]:
    size = int(rng.uniform(30, 170))
    radius = np.hypot(*np.mgrid[-1 : 1 : size * 1j, -1 : 1 : size * 1j])
    outline = radius + 0.22 * np.abs(ink.noise(rng, size, size, size / 4)) < 0.95
    mottle = 0.5 + ink.noise(rng, size, size, rng.uniform(4, 40)) * rng.uniform(0.1, 1)
    return ink.mix(ink.any_color(rng), ink.any_color(rng), mottle), outline * np.uint8(255)
