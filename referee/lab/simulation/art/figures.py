"""The pictures on generated cards: robed figures for courts, and views for aces."""

import cv2
import numpy as np

from referee.lab.simulation.art import ink
from referee.lab.simulation.art.ink import Color, Rng, pick, resized, stamp
from referee.lab.simulation.art.library import Library
from referee.table.geometry import Image

PRINTERS_INKS = ((30, 30, 205), (40, 195, 240), (150, 70, 25), (25, 25, 25))


def draw_figure(rng: Rng, width: int, height: int, paper: Color) -> Image:
    """A robed figure in a court card's inks, which says nothing of its rank."""
    inks = [*PRINTERS_INKS, paper, ink.any_color(rng)]
    robe = ink.filled(width, height, pick(rng, inks))
    for _ in range(26):
        patch = (rng.random(2) + rng.normal(0, 0.2, (4, 2))) * (width, height)
        cv2.fillPoly(robe, [patch.astype(np.int32)], pick(rng, inks), cv2.LINE_AA)
        cv2.polylines(robe, [patch.astype(np.int32)], True, inks[3], 1, cv2.LINE_AA)
    stamp(robe, ink.filigree(rng, width, height, 7) * 130, width / 2, height / 2, pick(rng, inks))
    outline = np.zeros((height, width), np.uint8)
    middle, head = width // 2, (width // 2 + int(rng.integers(-5, 6)), height // 6)
    cv2.ellipse(
        outline, (middle, height * 3 // 5), (middle, height * 3 // 8), 0, 0, 360, (255,), -1
    )
    cv2.rectangle(outline, (head[0] - width // 5, 1), (head[0] + width // 5, head[1]), (255,), -1)
    figure = np.where(outline[..., None], robe, ink.filled(width, height, paper))
    for color, thickness in ((paper, -1), (inks[3], 1)):
        cv2.ellipse(figure, head, (width // 7, height // 10), 0, 0, 360, color, thickness)
    for side in (-1, 1):
        cv2.circle(figure, (head[0] + side * width // 16, head[1] - 2), 1, inks[3], -1)
    return figure


def draw_view(rng: Rng, width: int, height: int, paper: Color, library: Library) -> Image:
    """A landscape or a skyline, photographed or engraved."""
    if library.pictures and rng.random() < 0.35:
        return resized(pick(rng, library.pictures)[::4, ::4], width, height)
    sky = pick(rng, [paper, ink.hsv(0.57, rng.uniform(0.1, 0.4), 0.95)])
    view = ink.mix(paper, sky, ink.noise(rng, width, height, 30, 10) + 0.5)
    inks = [*PRINTERS_INKS, *(ink.any_color(rng) for _ in range(3))]
    built = np.zeros((height, width), np.uint8)
    for _ in range(rng.integers(4, 16)):
        x, half = rng.uniform(0, width), rng.uniform(3, 20)
        eaves, roof = rng.uniform(0.3, 0.9) * height, rng.uniform(0, 25)
        gable = [(x - half, eaves), (x, eaves - roof), (x + half, eaves)]
        house = np.array([(x - half, height), *gable, (x + half, height)], np.int32)
        cv2.fillPoly(view, [house], pick(rng, inks), cv2.LINE_AA)
        cv2.fillPoly(built, [house], (200,))
    engraving = ink.noise(rng, width, height, rng.uniform(1.5, 4)) > rng.uniform(0, 1)
    stamp(view, built * engraving, width / 2, height / 2, PRINTERS_INKS[3])
    return view
