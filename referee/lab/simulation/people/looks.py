"""The pictures of one person's parts: skin, hair and clothes. Each has its front at the top."""

import cv2
import numpy as np

from referee.lab.simulation.art import ink, limbs
from referee.lab.simulation.art.ink import Color, pick
from referee.lab.simulation.people.figure import BodyPart, Part
from referee.lab.simulation.people.fingers import draw_fingers, shadow_of
from referee.lab.simulation.people.person import Sitter, Sleeves
from referee.lab.simulation.sprites import Sprite
from referee.table.geometry import Image

CURLS = 5  # pictures of a hand, from flat to closed
HAND_PX_PER_MM = 0.65
# Where the sleeve begins on each bone, as a share of its length from the front.
CUFFS = {Sleeves.SHORT: (1.1, 0.45), Sleeves.ROLLED: (0.72, 0.0), Sleeves.LONG: (0.04, 0.0)}


class Looks:
    def __init__(self, person: Sitter, table: Color) -> None:
        self._rng = rng = np.random.default_rng(person.seed)
        self.skin = limbs.skin_tone(rng)
        black, white = ink.hsv(0.6, 0.2, rng.uniform(0.08, 0.18)), ink.paper_color(rng)
        usual = pick(rng, [black, white, *(ink.any_color(rng) for _ in range(4))])
        self.cloth = tuple(c * 1.1 for c in table) if person.matches_table else usual
        plain = person.matches_table or rng.random() < 0.7
        self._stripes = None if plain else (ink.any_color(rng), rng.uniform(1.5, 6))
        forearm_cuff, upper_cuff = CUFFS[person.sleeves]
        self.pictures = {
            BodyPart.THUMB: self._tube((14, 44), (0.85, 1), 1.1),
            BodyPart.FOREARM: self._tube((56, 180), (0.56, 0.9), forearm_cuff, rng.random() < 0.3),
            BodyPart.UPPER_ARM: self._tube((66, 210), (0.76, 0.92), upper_cuff),
            BodyPart.TRUNK: _dome(self._clothed(190, 150), 2.8),
            BodyPart.SHOULDERS: _dome(self._clothed(250, 130), 2.5),
            BodyPart.FACE: _dome(ink.filled(80, 110, self.skin), 2),
            BodyPart.HAIR: _dome(self._hair(110, 134), 2.1),
        }
        self.hands: dict[tuple[int, int], Image] = {}
        hand_seed = int(rng.integers(2**32))
        for step in range(CURLS):
            drawn = draw_fingers(np.random.default_rng(hand_seed), self.skin, step / (CURLS - 1))
            right = _cut(*drawn)
            right = ink.resized(right, *np.array(right.shape[1::-1]) * HAND_PX_PER_MM)
            self.hands |= {(step, 1): right, (step, -1): cv2.flip(right, 1)}

    def picture(self, part: Part, moment: int = 0) -> Image:
        """In four channels, as a sprite's."""
        if part.kind is BodyPart.HAND and part.limb:
            curl = round(part.limb.curl.item(moment) * (CURLS - 1))
            return self.hands[curl, part.limb.arm.side]
        return self.pictures[part.kind]

    def _clothed(self, width: int, height: int) -> Image:
        rng, cloth = self._rng, ink.filled(width, height, self.cloth)
        if self._stripes:
            color, pitch = self._stripes
            cloth[np.sin(np.arange(height) / pitch) > 0.2] = color
        folds = ink.noise(rng, width, height, rng.uniform(18, 45), rng.uniform(7, 16))
        return _dimmed(cloth, 0.93 + folds * rng.uniform(0.03, 0.1))

    def _hair(self, width: int, height: int) -> Image:
        rng = self._rng
        brown = ink.hsv(rng.uniform(0.04, 0.11), rng.uniform(0.4, 0.7), rng.uniform(0.15, 0.7))
        black, gray = ink.hsv(0.08, 0.2, 0.1), ink.hsv(0.1, 0.05, 0.7)
        color = pick(rng, [brown, brown, brown, black, black, gray, self.skin])
        strands = (
            ink.noise(rng, width, height, 2, 30) * 0.09 + ink.noise(rng, width, height, 14) / 16
        )
        return _dimmed(ink.filled(width, height, color), 1 + strands * (color != self.skin))

    def _tube(
        self, size: tuple[int, int], girths: tuple[float, float], cuff: float, watch: bool = False
    ) -> Image:
        """`girths` are its widths in front and behind, as shares of the picture's."""
        width, height = size
        along = np.linspace(0, 1, height)[:, None]
        sleeved = along >= cuff
        girth = np.interp(along, (0.05, 0.7), girths)
        girth = girth + sleeved * (0.08 + ink.noise(self._rng, 1, height, 1, 12) * 0.025)
        cap = 0.4 * width / height
        ends = np.maximum(along - 1 + cap, cap - along if girths[0] > 0.6 else 0).clip(0) / cap
        across = np.abs(np.linspace(-1, 1, width)) / girth.clip(0, 0.98)
        alpha = ((1 - np.hypot(across, ends)) * width / 2).clip(0, 1) * (along * 25).clip(0, 1)
        roundness = np.sqrt((1 - across**2).clip(0))
        picture = ink.mix(shadow_of(self.skin), self.skin, roundness * 0.97)
        if watch:
            picture[height // 14 : height // 7] = pick(self._rng, [30, 170])
        cloth = _dimmed(self._clothed(width, height), 0.55 + 0.45 * roundness)
        return _cut(np.where(sleeved[..., None], cloth, picture), (alpha * 255).astype(np.uint8))


def _dome(picture: Image, squareness: float) -> Image:
    height, width = picture.shape[:2]
    down, across = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    radius = (np.abs(down) ** squareness + np.abs(across) ** squareness) ** (1 / squareness)
    alpha = ((1 - radius) * min(width, height) / 3).clip(0, 1) * 255
    roundness = np.sqrt((1 - radius**2).clip(0))
    return _cut(_dimmed(picture, 0.65 + 0.35 * roundness), alpha.astype(np.uint8))


def _dimmed(picture: Image, light: Image) -> Image:
    return np.asarray((picture * light[..., None]).clip(0, 255).astype(np.uint8))


def _cut(picture: Image, alpha: Image) -> Image:
    return Sprite.cut(picture, alpha, 1, 1).pixels
