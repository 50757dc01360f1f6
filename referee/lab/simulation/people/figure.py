"""A posture as rounded parts at their heights, and their outlines from a lens or a lamp."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from referee.lab.simulation.people.skeleton import LEVEL, UP, Limb, Posture, length, right_of, unit
from referee.table.geometry import Points

# A hand's picture has the wrist on its middle line, and this much room around it.
HAND_HALF_WIDTH_MM, HAND_FRONT_MM, HAND_BACK_MM = 85, 190, 40


class BodyPart(Enum):
    HAND = auto()
    THUMB = auto()  # over a stock that lies in the palm
    FOREARM = auto()
    UPPER_ARM = auto()
    TRUNK = auto()
    SHOULDERS = auto()
    FACE = auto()  # and the neck
    HAIR = auto()


@dataclass(frozen=True, eq=False)
class Part:
    """At each of its posture's times."""

    kind: BodyPart
    front: Points
    back: Points
    half_width_mm: float
    beyond_mm: tuple[float | Points, float | Points]  # how far it reaches past each of its ends
    height_mm: Points  # a higher part hides a lower one
    limb: Limb | None = None

    @cached_property
    def shows(self) -> Points:
        """A thumb is part of the hand's own picture, unless it lies over a stock."""
        thumb = self.limb if self.kind is BodyPart.THUMB else None
        return thumb.grip.palm if thumb else np.ones(self.height_mm.shape, bool)


def parts_of(posture: Posture, size: float) -> list[Part]:
    def blob(
        kind: BodyPart, at: Points, way: Points, half_width: float, half_length: float | Points
    ) -> Part:
        ends = half_length * size, half_length * size
        return Part(kind, at + way, at - way, half_width * size, ends, at[..., 2])

    chest, belly, facing, gaze = posture.chest, posture.belly, posture.facing, posture.gaze
    spine = (chest - belly) * LEVEL + facing * 150
    parts = [
        blob(BodyPart.TRUNK, posture.hips, facing, 180, 130),
        blob(BodyPart.TRUNK, belly, facing, 170, 115),
        blob(
            BodyPart.TRUNK, (chest + belly) / 2, unit(spine), 178, 60 + length(spine)[..., 0] * 0.45
        ),
        blob(BodyPart.SHOULDERS, chest - facing * 15, facing, 222, 112),
        blob(BodyPart.FACE, (chest + posture.head) / 2 - gaze * 25, gaze, 56, 66),
        blob(BodyPart.FACE, posture.head + gaze * 14 - UP * 45, gaze, 68, 92),
        blob(BodyPart.HAIR, posture.head + UP * 20, gaze, 84, 102),
    ]
    return parts + [part for limb in posture.limbs for part in _arm(limb, size)]


def _arm(limb: Limb, size: float) -> list[Part]:
    tip, wrist, elbow, shoulder = limb.tip, limb.wrist, limb.elbow, limb.shoulder
    way = unit((tip - wrist) * LEVEL)
    low = (tip + wrist)[..., 2] / 2
    middle = np.maximum(low, (wrist + elbow)[..., 2] / 2) + 1
    high = np.maximum(middle, (elbow + shoulder)[..., 2] / 2) + 1
    fingers = wrist + way * HAND_FRONT_MM * size + UP * (tip - wrist)
    thumb = wrist + (way * 55 - right_of(way) * limb.arm.side * 32) * size
    hand_ends = 0, HAND_BACK_MM * size
    return [
        Part(BodyPart.HAND, fingers, wrist, HAND_HALF_WIDTH_MM * size, hand_ends, low, limb),
        Part(BodyPart.THUMB, (thumb + tip) / 2, thumb, 11 * size, (10, 10), low + 0.5, limb),
        Part(BodyPart.FOREARM, wrist, elbow, 48 * size, (8, 42 * size), middle, limb),
        Part(BodyPart.UPPER_ARM, elbow, shoulder, 56 * size, (42 * size, 50 * size), high, limb),
    ]


def on_table(points: Points, eye: Points) -> Points:
    """Where on the table things above it appear to be from `eye`, or cast their shadow."""
    return np.asarray(eye[:2] + (points[..., :2] - eye[:2]) * _looming(points, eye))


def outlines(parts: Sequence[Part], eye: Points) -> Points:
    """Each part's four corners on the table, clockwise from its front left: (..., parts, 4, 2)."""
    ends = np.stack([np.stack([part.front, part.back], -2) for part in parts], -3)
    looming, flat = _looming(ends, eye), on_table(ends, eye)
    way = unit(flat[..., :1, :] - flat[..., 1:, :])
    beyond = np.empty(ends.shape[:-1])
    for index, part in enumerate(parts):
        beyond[..., index, 0], beyond[..., index, 1] = part.beyond_mm[0], -part.beyond_mm[1]
    widths = np.array([part.half_width_mm for part in parts])[:, None, None]
    middles = flat + way * beyond[..., None] * looming
    right = way[..., ::-1] * (-1, 1) * widths * looming
    corner_ends, sides = [0, 0, 1, 1], [[-1], [1], [1], [-1]]
    return np.asarray(middles[..., corner_ends, :] + right[..., corner_ends, :] * sides)


def _looming(points: Points, eye: Points) -> Points:
    return np.asarray(eye[2] / (eye[2] - points[..., 2:]))
