"""Flat things laid on the table and painted through a camera's view of it."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from referee.table.geometry import CARD_LENGTH_MM, Image, Matrix, Point, Pose, project, rectangle


@dataclass(frozen=True, eq=False)
class Sprite:
    pixels: Image  # four channels, the colors already multiplied by alpha
    width_mm: float
    length_mm: float

    @classmethod
    def cut(cls, picture: Image, alpha: Image, width_mm: float, length_mm: float) -> "Sprite":
        colors = cv2.multiply(picture, cv2.merge([alpha] * 3), scale=1 / 255)
        return cls(cv2.merge([*cv2.split(colors), alpha]), width_mm, length_mm)

    def placed(self, pose: Pose) -> Matrix:
        """From the sprite's pixels to the table."""
        height, width = self.pixels.shape[:2]
        x, y = self.width_mm / width, self.length_mm / height
        local = [[x, 0, (x - self.width_mm) / 2], [0, y, (y - self.length_mm) / 2], [0, 0, 1]]
        return np.asarray(pose.matrix @ np.array(local))


@dataclass(frozen=True)
class Shadow:
    darkness: float = 0.0
    offset_px: Point = (0.0, 0.0)
    softness_px: int = 3


NO_SHADOW = Shadow()


@cache
def rounded(width: int, height: int, radius: int) -> Image:
    mask = np.zeros((height, width), np.uint8)
    mask[radius : height - radius] = mask[:, radius : width - radius] = 255
    for x in (radius, width - 1 - radius):
        for y in (radius, height - 1 - radius):
            cv2.circle(mask, (x, y), radius, (255,), -1, cv2.LINE_AA)
    return mask


def card_sprite(picture: Image, width_mm: float, rim: float, gain: float = 1.0) -> Sprite:
    """`rim` is how much the cut edge shows: gray on white stock, pale on a borderless back."""
    height, width = picture.shape[:2]
    edged = picture.copy()
    cv2.rectangle(edged, (0, 0), (width - 1, height - 1), (150, 150, 150))
    worn = cv2.addWeighted(edged, rim * gain, picture, (1 - rim) * gain, 0)
    return Sprite.cut(worn, rounded(width, height, 7), width_mm, CARD_LENGTH_MM)


@dataclass(frozen=True, eq=False)
class Layer:
    """A sprite as the camera sees it, ready to go onto any number of frames."""

    window: tuple[slice, slice]
    colors: Image
    clear: Image  # how much of what is behind shows

    def onto(self, canvas: Image) -> None:
        region = canvas[self.window]
        region[:] = cv2.add(cv2.multiply(region, self.clear, scale=1 / 255), self.colors)


def paint(
    canvas: Image,
    sprite: Sprite,
    pose: Pose,
    view: Matrix,
    shadow: Shadow = NO_SHADOW,
    smear_px: Point = (0.0, 0.0),
) -> None:
    """Paint onto `canvas`, where `view` maps table millimetres to its pixels."""
    height, width = canvas.shape[:2]
    if layer := layer_of((width, height), sprite, pose, view, shadow, smear_px):
        layer.onto(canvas)


def layer_of(
    canvas_size: tuple[int, int],
    sprite: Sprite,
    pose: Pose,
    view: Matrix,
    shadow: Shadow = NO_SHADOW,
    smear_px: Point = (0.0, 0.0),
) -> Layer | None:
    """None if the sprite is out of view."""
    matrix = view @ sprite.placed(pose)
    height, width = sprite.pixels.shape[:2]
    outline = project(matrix, rectangle(0, 0, width, height))
    pad = 2 + shadow.softness_px + np.abs(shadow.offset_px) + np.abs(smear_px)
    left, top = np.maximum(outline.min(0) - pad, 0).astype(int)
    right, bottom = np.minimum(outline.max(0) + pad, canvas_size).astype(int)
    if right <= left or bottom <= top:
        return None
    size = int(right - left), int(bottom - top)
    shift = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])
    layer = cv2.warpPerspective(sprite.pixels, shift @ matrix, size)
    if np.hypot(*smear_px) > 1.5:
        layer = smeared(layer, smear_px)
    alpha = cv2.extractChannel(layer, 3)
    if shadow.darkness:
        slide = np.array([[1, 0, shadow.offset_px[0]], [0, 1, shadow.offset_px[1]]], float)
        shade = cv2.blur(cv2.warpAffine(alpha, slide, size), (shadow.softness_px,) * 2)
        alpha = cv2.add(
            alpha, cv2.multiply(shade, cv2.bitwise_not(alpha), scale=shadow.darkness / 255)
        )
    return Layer(
        np.s_[top:bottom, left:right],
        cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR),
        cv2.cvtColor(cv2.bitwise_not(alpha), cv2.COLOR_GRAY2BGR),
    )


def smeared(picture: Image, travel_px: Point) -> Image:
    """Motion blur, as the mean of copies whose number doubles on each pass."""
    x, y = travel_px[0] / 4, travel_px[1] / 4
    while math.hypot(x, y) > 0.35:
        one, other = (
            cv2.warpAffine(
                picture,
                np.array([[1, 0, sign * x], [0, 1, sign * y]]),
                picture.shape[1::-1],
                borderMode=cv2.BORDER_REPLICATE,
            )
            for sign in (-1, 1)
        )
        picture = cv2.addWeighted(one, 0.5, other, 0.5, 0)
        x, y = x / 2, y / 2
    return picture
