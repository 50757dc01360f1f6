"""Backs beyond the classic patterns: pale ones, drawings, photographs and advertisements."""

import cv2
import numpy as np

from referee.lab.simulation.art import ink
from referee.lab.simulation.art.backs import back_ink, cut_from, draw_back
from referee.lab.simulation.art.ink import Color, Rng, pick
from referee.lab.simulation.art.library import CARD_ART_PX, Library
from referee.lab.simulation.sprites import rounded
from referee.table.geometry import Image

CLASSIC_SHARE = 0.55
PALE_SHARE = 0.15


def any_ink(rng: Rng) -> Color:
    return back_ink(rng) if rng.random() < 0.75 else ink.hsv(*rng.uniform((0, 0.2, 0.6), 1))


def draw_any_back(design: int, color: Color, library: Library, borderless: bool) -> Image:
    """The same `design` number in another `color` is the same back in that color."""
    rng = np.random.default_rng([design, 1])
    paper, chance = ink.paper_color(rng), rng.random()
    if chance < 0.04 and library.backs and not borderless:
        printed = cv2.cvtColor(pick(rng, library.backs), cv2.COLOR_BGR2GRAY)
        back = ink.mix(color, paper, (printed - printed.min()) / max(np.ptp(printed), 1))
    elif chance < CLASSIC_SHARE:
        back = draw_back(design, color, library, borderless)
    else:
        kind = pick(rng, [_photograph] * 3 + [_drawing] * 3 + [_advertisement] * 3 + [_woven] * 2)
        back = kind(rng, color, paper, library)
        if rng.random() < (0.6 if kind is _woven else 0.25):
            back[len(back) // 2 :] = back[: len(back) // 2][::-1, ::-1].copy()
        if not borderless and rng.random() < 0.75:
            back = _bordered(rng, back, color, paper)
    if rng.random() < PALE_SHARE:
        strength = rng.uniform(0.3, 0.7)
        back = cv2.addWeighted(back, strength, ink.filled(*CARD_ART_PX, paper), 1 - strength, 0)
    return back


def _bordered(rng: Rng, panel: Image, color: Color, paper: Color) -> Image:
    border = int(rng.integers(4, 15))
    width, height = CARD_ART_PX[0] - 2 * border, CARD_ART_PX[1] - 2 * border
    panel = ink.resized(panel, width, height)
    if rng.random() < 0.4:
        gap = pick(rng, [0, 0, 3, 6])
        cv2.rectangle(panel, (gap, gap), (width - 1 - gap, height - 1 - gap), color, 2)
    back = ink.filled(*CARD_ART_PX, pick(rng, [paper] * 8 + [color, (25.0, 25.0, 25.0)]))
    shape = rounded(width, height, pick(rng, [0, 0, 4, 8]))
    cv2.copyTo(panel, shape, back[border:-border, border:-border])
    return back


def _photograph(rng: Rng, color: Color, paper: Color, library: Library) -> Image:
    """Its main color is the deck's, so that no two decks have the very same picture."""
    if library.pictures and rng.random() < 0.6:
        picture = np.ascontiguousarray(cut_from(rng, pick(rng, library.pictures), *CARD_ART_PX))
    else:
        picture = _scattered_shapes(rng, paper)
    for _ in range(pick(rng, [0, 1, 1, 2])):
        _add_object(rng, picture, library)
    gray = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) / np.float32(255)
    toned, share = ink.mix(tuple(0.6 * c for c in color), paper, gray**1.5), rng.uniform(0.3, 0.7)
    return cv2.addWeighted(picture, 1 - share, toned, share, 0)


def _scattered_shapes(rng: Rng, paper: Color) -> Image:
    """Overlapping shapes of all sizes have the statistics of a photograph."""
    palette = [paper, *(ink.any_color(rng) for _ in range(3))]
    picture = ink.mix(palette[1], palette[2], 0.5 + 0.4 * ink.noise(rng, *CARD_ART_PX, 150, 70))
    for size in np.sort(3 / rng.uniform(0.05, 1, rng.integers(10, 90)))[::-1]:
        shade = tuple(c * rng.uniform(0.6, 1.2) for c in pick(rng, palette))
        middle = (rng.random(2) * CARD_ART_PX).astype(int).tolist()
        axes = int(size), int(size * rng.uniform(0.1, 1))
        cv2.ellipse(picture, middle, axes, rng.uniform(0, 180), 0, 360, shade, -1, cv2.LINE_AA)
    return cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 1.5))


def _add_object(rng: Rng, picture: Image, library: Library, most: float = 1.0) -> None:
    if library.objects:
        height, width = (rng.uniform(0.45, 0.95) * most * np.array(picture.shape[:2])).astype(int)
        y, x = (rng.beta(3, 3, 2) * np.subtract(picture.shape[:2], (height, width))).astype(int)
        ink.paste(picture[y : y + height, x : x + width], pick(rng, library.objects))


def _drawing(rng: Rng, color: Color, paper: Color, library: Library) -> Image:
    """In one ink: outlines, an engraver's hatching or flat tones, often within an oval."""
    width, height = CARD_ART_PX
    gray = cv2.cvtColor(_photograph(rng, (90.0,) * 3, paper, library), cv2.COLOR_BGR2GRAY)
    tone = cv2.equalizeHist(gray) / np.float32(255)
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j].astype(np.float32)
    lines = np.abs(tone - cv2.GaussianBlur(tone, (0, 0), rng.uniform(1, 2.5))) * rng.uniform(4, 14)
    hatching = tone + 0.4 * np.sin((x * rng.normal() + y + tone / 8) * rng.uniform(60, 160))
    amount = pick(rng, [lines, lines + tone / 2, (hatching - 0.5) * 3, (tone - 0.4) * 4]).clip(0, 1)
    if rng.random() < 0.45:
        radius = np.hypot(x, y * pick(rng, [1, height / width])) / rng.uniform(0.6, 0.95)
        around = pick(rng, [0, 0, 0.6, 1]) * ink.filigree(rng, width, height, rng.uniform(5, 20))
        amount = np.where(radius < 1, amount, around)
        amount[np.abs(radius - 1) < rng.uniform(0.01, 0.1)] = 1
    return ink.mix(*((paper, color) if rng.random() < 0.7 else (color, paper)), amount)


def _advertisement(rng: Rng, color: Color, paper: Color, library: Library) -> Image:
    width, height = CARD_ART_PX[:: pick(rng, [1, -1])]
    ground, pen = (color, paper) if rng.random() < 0.65 else (paper, color)
    other = ink.any_color(rng)
    shading = np.linspace(0, pick(rng, [0, 0, 0.3, 0.8]), height)[:, None] * np.ones(width)
    picture = ink.mix(ground, pick(rng, [other, (0.0, 0.0, 0.0), pen]), shading)
    for _ in range(pick(rng, [0, 0, 1, 2])):  # bands, which may pass for a card's edge
        y, slope = rng.uniform(0, height), pick(rng, [0, 0, rng.normal(0, 60)])
        ends = (-20, int(y - slope)), (width + 20, int(y + slope))
        cv2.line(picture, *ends, pick(rng, [pen, other]), int(rng.integers(2, 36)), cv2.LINE_AA)
    if rng.random() < 0.5:
        _add_object(rng, picture, library, most=0.7)
    elif rng.random() < 0.7:
        axes = (rng.uniform(0.15, 0.42, 2) * min(width, height)).astype(int).tolist()
        middle, filling = (width // 2, height // 2), pick(rng, [-1, 3])
        cv2.ellipse(picture, middle, axes, 0, 0, 360, pick(rng, [pen, other]), filling, cv2.LINE_AA)
    for _ in range(rng.integers(1, 5)):
        writing = ink.word(rng, pick(rng, library.fonts), letters := int(rng.integers(3, 14)))
        across = width * rng.uniform(0.4, 0.85)
        mask = ink.resized(writing, across, min(34, across / letters * rng.uniform(1, 1.8)))
        ink.stamp(
            picture, mask, width / 2, height * rng.uniform(0.08, 0.92), pick(rng, [pen, other])
        )
    return picture if height > width else cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)


def _woven(rng: Rng, color: Color, paper: Color, _: Library) -> Image:
    """Plaid, stripes, rays or frames within frames."""
    width, height = CARD_ART_PX
    y, x = np.mgrid[:height, :width] - np.array([[[height - 1]], [[width - 1]]]) / 2
    sett = np.repeat(rng.random(8) ** 2, rng.integers(1, rng.integers(3, 9), 8))

    def threads(places: Image) -> Image:
        return np.asarray(sett[np.abs(places).astype(int) % len(sett)])

    rim = np.minimum(width / 2 - np.abs(x), height / 2 - np.abs(y))
    weaves = [(x, y), (x + y, x - y), (x, x), (y, y), (x + y,) * 2, (rim, rim), (np.hypot(x, y),)]
    weave = np.mean([threads(places) for places in pick(rng, weaves)], 0)
    return ink.mix(
        color, pick(rng, [paper, paper, ink.any_color(rng)]), weave * rng.uniform(0.6, 2)
    )
