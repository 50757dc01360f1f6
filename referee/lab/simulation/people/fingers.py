"""A hand from above, modelled bone by bone and shaded, at any curl of its fingers."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from referee.lab.simulation.art import ink
from referee.lab.simulation.art.ink import Color, Rng
from referee.lab.simulation.people.figure import HAND_BACK_MM, HAND_FRONT_MM, HAND_HALF_WIDTH_MM
from referee.table.geometry import Image, Points

# A right hand, in millimetres from the wrist, with the fingers toward -y.
KNUCKLES = ((-25, -92), (-6, -96), (12, -92), (28, -82))
FINGERS_MM = (74, 82, 77, 60)
PHALANGES = (0.45, 0.3, 0.25)
BENDS = (0.55, 1.15, 1.6)  # radians below level of each phalanx, in a closed hand
FAR_BELOW = -999.0


@dataclass(frozen=True)
class _Bone:
    start: Points
    end: Points
    radii: tuple[float, float]


def draw_fingers(rng: Rng, skin: Color, curl: float) -> tuple[Image, Image]:
    """A right hand's picture and its alpha, at a pixel a millimetre."""
    splay, tuck = rng.uniform(0.05, 0.2) * (1 - 0.8 * curl), rng.uniform(0.8, 1.25)
    wrist = np.array([0, 0, 0.0])
    bones = [_Bone(wrist + np.array([0, 60, 0]), wrist, (27, 27))]
    nails = []
    for index, ((x, y), length) in enumerate(zip(KNUCKLES, FINGERS_MM, strict=True)):
        joint, turn = np.array([x, y, 4.0 - abs(x) / 4]), (index - 1.3) * splay
        bones.append(_Bone(np.array([x * 0.45, -8, 6]), joint, (18, 12.5)))
        for part, (share, bend) in enumerate(zip(PHALANGES, BENDS, strict=True)):
            dip = 0.1 + bend * curl * (0.75 if index < 2 else tuck)
            way = [math.sin(turn) * math.cos(dip), -math.cos(turn) * math.cos(dip), -math.sin(dip)]
            after = joint + np.array(way) * length * share
            bones.append(_Bone(joint, after, (10 - part, 9.2 - part)))
            joint = after
        nails += [joint] * (dip < 0.9)
    base, joint = np.array([-14, -16, -4]), np.array([-46 + 6 * curl, -54 - 6 * curl, -14])
    tip = np.array([-68 + 34 * curl, -98 - 18 * curl, -24 - 22 * curl])
    bones += [_Bone(base, joint, (20, 13)), _Bone(joint, tip, (12, 9))]
    bones.append(_Bone(joint * 0.8, np.array([-22, -70, -6]), (10, 12)))  # the thumb's web
    relief = _relief(bones)
    alpha = cv2.blur((relief > FAR_BELOW).astype(np.uint8) * 255, (2, 2))
    picture = _shaded(rng, skin, relief)
    for x, y, _ in nails:
        at = round(x + HAND_HALF_WIDTH_MM), round(y + HAND_FRONT_MM + 1)
        cv2.ellipse(picture, at, (4, 5), 0, 0, 360, [c * 0.75 + 55 for c in skin], -1, cv2.LINE_AA)
    return picture, alpha


def _relief(bones: list[_Bone]) -> Image:
    """The height of the skin over each pixel."""
    ys, xs = np.mgrid[-HAND_FRONT_MM:HAND_BACK_MM, -HAND_HALF_WIDTH_MM:HAND_HALF_WIDTH_MM]
    relief = np.full(xs.shape, FAR_BELOW, np.float32)
    for bone in bones:
        (x, y, z), (run_x, run_y, rise) = bone.start, bone.end - bone.start
        along = (((xs - x) * run_x + (ys - y) * run_y) / (run_x**2 + run_y**2 + 1e-6)).clip(0, 1)
        radius = bone.radii[0] + (bone.radii[1] - bone.radii[0]) * along
        inside = radius**2 - (xs - x - run_x * along) ** 2 - (ys - y - run_y * along) ** 2
        top = z + rise * along + np.sqrt(inside.clip(0)) * 0.8
        relief = np.maximum(relief, np.where(inside > 0, top, FAR_BELOW), dtype=np.float32)
    return relief


def _shaded(rng: Rng, skin: Color, relief: Image) -> Image:
    height, width = relief.shape
    rim = cv2.dilate(relief, np.ones((9, 9), np.uint8)) - 14
    smooth = cv2.GaussianBlur(np.where(relief > FAR_BELOW, relief, rim), (0, 0), 1.8)
    down, across = np.gradient(smooth)
    lit = 1 / np.sqrt(1 + down**2 + across**2)
    creases = ink.noise(rng, width, height, 9, 5) * 0.03
    return ink.mix(shadow_of(skin), skin, lit + creases + (smooth.clip(-60, 10) - 10) / 260)


def shadow_of(color: Color) -> Color:
    blue, green, red = color
    return blue * 0.4, green * 0.42, red * 0.52
