"""A posture as rounded parts at their heights, and their outlines from a lens or a lamp."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from referee.lab.simulation.people.skeleton import UP, Limb, Posture
from referee.table.geometry import Point, Points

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
    kind: BodyPart
    front: Points
    back: Points
    half_width_mm: float
    beyond_mm: tuple[float, float]  # how far it reaches past `front`, and past `back`
    height_mm: float  # a higher part hides a lower one
    limb: Limb | None = None


def parts_of(posture: Posture, size: float) -> list[Part]:
    def blob(
        kind: BodyPart, at: Points, way: Points, half_width: float, half_length: float
    ) -> Part:
        ends = half_length * size, half_length * size
        return Part(kind, at + way, at - way, half_width * size, ends, at[2])

    chest, belly, facing, gaze = posture.chest, posture.belly, posture.facing, posture.gaze
    back = (chest + belly) / 2
    spine = (chest - belly) * (1, 1, 0) + facing * 150
    bent = float(np.linalg.norm(spine))
    parts = [
        blob(BodyPart.TRUNK, posture.hips, facing, 180, 130),
        blob(BodyPart.TRUNK, belly, facing, 170, 115),
        blob(BodyPart.TRUNK, back, spine / bent, 178, 60 + bent * 0.45),
        blob(BodyPart.SHOULDERS, chest - facing * 15, facing, 222, 112),
        blob(BodyPart.FACE, (chest + posture.head) / 2 - gaze * 25, gaze, 56, 66),
        blob(BodyPart.FACE, posture.head + gaze * 14 - UP * 45, gaze, 68, 92),
        blob(BodyPart.HAIR, posture.head + UP * 20, gaze, 84, 102),
    ]
    return parts + [part for limb in posture.limbs for part in _arm(limb, size)]


def _arm(limb: Limb, size: float) -> list[Part]:
    wrist, elbow, shoulder = limb.wrist, limb.elbow, limb.shoulder
    way = (limb.tip - wrist) * (1, 1, 0)
    way /= np.linalg.norm(way)
    low = (limb.tip[2] + wrist[2]) / 2
    middle = max(low, (wrist[2] + elbow[2]) / 2) + 1
    high = max(middle, (elbow[2] + shoulder[2]) / 2) + 1
    fingers = wrist + way * HAND_FRONT_MM * size + UP * (limb.tip[2] - wrist[2])
    thumb = wrist + (way * 55 + np.array([way[1], -way[0], 0]) * limb.arm.side * 32) * size
    thumb_tip = (thumb + limb.tip) / 2
    return [
        Part(
            BodyPart.HAND,
            fingers,
            wrist,
            HAND_HALF_WIDTH_MM * size,
            (0, HAND_BACK_MM * size),
            low,
            limb,
        ),
        Part(BodyPart.THUMB, thumb_tip, thumb, 11 * size, (10, 10), low + 0.5, limb),
        Part(BodyPart.FOREARM, wrist, elbow, 48 * size, (8, 42 * size), middle, limb),
        Part(BodyPart.UPPER_ARM, elbow, shoulder, 56 * size, (42 * size, 50 * size), high, limb),
    ]


def on_table(points: Points, eye: Points) -> Points:
    """Where on the table things above it appear to be from `eye`, or cast their shadow."""
    return np.asarray(eye[:2] + (points[..., :2] - eye[:2]) * _looming(points, eye))


def outlines(parts: Sequence[Part], eye: Points) -> Points:
    """Each part's four corners on the table, clockwise from its front left: (parts, 4, 2)."""
    ends = np.array([(part.front, part.back) for part in parts])
    looming, flat = _looming(ends, eye), on_table(ends, eye)
    way = flat[:, :1] - flat[:, 1:]
    way /= np.linalg.norm(way, axis=2, keepdims=True) + 1e-9
    beyond = np.array([(part.beyond_mm[0], -part.beyond_mm[1]) for part in parts])[..., None]
    widths = np.array([part.half_width_mm for part in parts])[:, None, None]
    middles, right = flat + way * beyond * looming, way[..., ::-1] * (-1, 1) * widths * looming
    corner_ends, sides = [0, 0, 1, 1], [[-1], [1], [1], [-1]]
    return np.asarray(middles[:, corner_ends] + right[:, corner_ends] * sides)


def covers(parts: Sequence[Part], eye: Points, place: Point) -> list[Part]:
    """Those that hide a place on the table."""
    corners = outlines(parts, eye)
    axes = (corners[:, 1] - corners[:, 0]) / 2, (corners[:, 3] - corners[:, 0]) / 2
    offsets = place - corners.mean(1)
    across, along = ((offsets * axis).sum(1) / (axis**2).sum(1) for axis in axes)
    inside = np.abs(across) ** 3 + np.abs(along) ** 3 < 1  # between an oval and an oblong
    return [part for part, hides in zip(parts, inside, strict=True) if hides]


def _looming(points: Points, eye: Points) -> Points:
    return np.asarray(eye[2] / (eye[2] - points[..., 2:]))
