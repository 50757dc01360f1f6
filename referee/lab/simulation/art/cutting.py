"""Index letters as card makers cut them, which no text font has: squared, heavy or uneven."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.lab.simulation.art import ink
from referee.lab.simulation.art.ink import Rng, pick
from referee.table.geometry import Image

LETTER_PX = 48, 64
LETTER_MARGIN_PX = 12
# Each stroke is its points in a box from 0 to 9, as pairs of digits: across, then down.
SQUARED = {
    "2": ["02 10 80 91 93 07 09 99 98"],
    "3": ["01 00 90 43 73 95 98 79 29 07"],
    "4": ["79 70 06 96"],
    "5": ["90 10 04 23 73 95 98 79 29 07"],
    "6": ["80 30 02 08 29 79 98 95 74 04"],
    "7": ["01 00 90 45 39"],
    "8": ["24 13 11 30 60 81 83 74 24 05 08 29 79 98 95 74"],
    "9": ["19 69 97 91 70 20 01 04 25 95"],
    "10": ["00 09", "50 70 91 98 79 59 38 31 50"],
    "J": ["30 90", "70 78 59 29 08 06"],
    "Q": ["20 60 81 87 68 28 07 01 20", "06 46 79 99"],
    "B": ["10 19", "00 60 81 83 64 14", "64 95 98 69 09"],
    "H": ["20 29", "70 79", "24 74", "00 30", "60 90", "09 39", "69 99"],
    "D": ["20 29", "00 60 92 97 69 09"],
    "R": ["20 29", "00 60 81 83 65 25", "55 89 99", "09 49"],
    "K": ["20 29", "80 26", "44 89", "00 40", "60 90", "09 49", "69 99"],
    "V": ["10 49 59 80", "00 30", "60 90"],
}


@dataclass(frozen=True)
class Cutting:
    seed: int
    squared: bool
    stems: int  # added to the upright strokes
    scale: tuple[float, float]  # of the index, across and down
    cleared: bool  # the frame and the figure keep away from the index

    @classmethod
    def random(cls, rng: Rng) -> "Cutting":
        down = rng.uniform(0.75, 1.05)
        scale = down * pick(rng, [1, rng.uniform(1, 1.45)]), down
        stems = pick(rng, [0, 0, 2, 3, 5])
        return cls(int(rng.integers(2**32)), rng.random() < 0.35, stems, scale, rng.random() < 0.5)

    def cut(self, printed: str, glyph: Image) -> Image:
        """`glyph` is the font's own, which lends its proportions."""
        rng = np.random.default_rng([self.seed, *map(ord, printed)])
        mask = np.pad(ink.resized(glyph, *LETTER_PX), LETTER_MARGIN_PX)
        if self.squared and printed in SQUARED and rng.random() < 0.8:
            mask[:] = 0
            for stroke in SQUARED[printed]:
                digits = np.array([divmod(int(xy), 10) for xy in stroke.split()])
                points = digits / 9 * LETTER_PX + LETTER_MARGIN_PX
                cv2.polylines(mask, [points.astype(np.int32)], False, (255,), 6 + self.seed % 6)
        mask = cv2.dilate(mask, np.ones((1 + self.stems // 3, 1 + self.stems), np.uint8))
        height, width = mask.shape
        xs, ys = (
            axis + ink.noise(rng, width, height, 40) * 1.6
            for axis in np.meshgrid(np.arange(width), np.arange(height))
        )
        bent = cv2.remap(mask, xs.astype(np.float32), ys.astype(np.float32), cv2.INTER_LINEAR)
        return ink.resized(ink.trimmed(bent), glyph.shape[1], glyph.shape[0])
