"""Drawing tools shared by all generated art. A mask is one channel of 0..255."""

import colorsys
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias, TypeVar

import cv2
import numpy as np
from PIL import Image as PillowImage
from PIL import ImageDraw, ImageFont

from referee.table.geometry import Image

Rng: TypeAlias = np.random.Generator
Color: TypeAlias = tuple[float, ...]  # blue, green, red
Font: TypeAlias = str | None  # a font file, or None for the one inside Pillow
T = TypeVar("T")

GLYPH_PX = 64
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def hsv(hue: float, saturation: float, value: float) -> Color:
    return tuple(255 * c for c in reversed(colorsys.hsv_to_rgb(hue % 1, saturation, value)))


def any_color(rng: Rng) -> Color:
    return hsv(rng.random(), rng.random() ** 0.8, rng.uniform(0.05, 1))


def paper_color(rng: Rng) -> Color:
    return hsv(rng.uniform(0.08, 0.17), rng.uniform(0, 0.4) ** 2, rng.uniform(0.9, 1))


def filled(width: int, height: int, color: Color) -> Image:
    picture = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), color, -1)
    return picture


def resized(picture: Image, width: float, height: float) -> Image:
    size = max(1, round(width)), max(1, round(height))
    method = cv2.INTER_AREA if size[0] < picture.shape[1] else cv2.INTER_LINEAR
    return cv2.resize(picture, size, interpolation=method)


def noise(rng: Rng, width: int, height: int, grain_x: float, grain_y: float = 0) -> Image:
    """Smooth noise of about unit spread, whose blobs are `grain` pixels across."""
    shape = int(height / (grain_y or grain_x)) + 2, int(width / grain_x) + 2
    coarse = rng.standard_normal(shape, np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def mix(one: Color, other: Color, amount: Image) -> Image:
    """A picture that runs from one color to the other as `amount` runs from 0 to 1."""
    ramp = np.linspace(one, other, 256).clip(0, 255).astype(np.uint8).reshape(256, 1, 3)
    return cv2.applyColorMap((np.clip(amount, 0, 1) * 255).astype(np.uint8), ramp)


def stamp(picture: Image, mask: Image, x: float, y: float, color: Color) -> None:
    """Ink a mask onto a picture, centered on (x, y)."""
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    region = picture[
        max(top, 0) : max(top + mask.shape[0], 0), max(left, 0) : max(left + mask.shape[1], 0)
    ]
    if region.size:
        part = mask[max(-top, 0) :, max(-left, 0) :][: region.shape[0], : region.shape[1]]
        amount = part[..., None] * np.float32(1 / 255)
        region[:] = region + (np.array(color, np.float32) - region) * amount


def paste(region: Image, thing: Image) -> None:
    """Fill a region with a picture that has alpha."""
    thing = resized(thing, region.shape[1], region.shape[0])
    np.copyto(region, thing[..., :3], where=thing[..., 3:] > 127)


def trimmed(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width] if width else mask


@lru_cache(maxsize=256)
def _load(font: Font) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(font, GLYPH_PX) if font else ImageFont.load_default(GLYPH_PX)


@lru_cache(maxsize=4096)
def lettering(text: str, font: Font, bold: int = 0) -> Image:
    page = PillowImage.new("L", (GLYPH_PX * (len(text) + 2), GLYPH_PX * 2))
    ImageDraw.Draw(page).text((GLYPH_PX // 2, 16), text, 255, _load(font), stroke_width=bold)
    return trimmed(np.array(page))


def word(rng: Rng, font: Font, length: int) -> Image:
    """A mask of nonsense writing."""
    glyphs = [lettering(pick(rng, LETTERS), font) for _ in range(length)]
    return np.hstack([np.pad(resized(g, g.shape[1] / 2, 24), ((0, 0), (1, 2))) for g in glyphs])


def filigree(rng: Rng, width: int, height: int, grain: float) -> Image:
    """Engraver's scrollwork, the same left and right, as amounts of ink from 0 to 1."""
    field = noise(rng, width, height, grain)
    lines = np.sin((field + field[:, ::-1]) * rng.uniform(1, 4))
    return np.asarray(np.clip((lines + rng.uniform(-0.4, 0.7)) * 2.5, 0, 1))
