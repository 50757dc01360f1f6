"""How a seated person leans and bends to have their hands where the timeline puts them.

Joints are x, y and height above the table, in millimetres, along the last axis. Any axes before
it are those of the times. Lengths are an average adult's.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from referee.lab.simulation.body import UPPER_ARM_MM
from referee.lab.simulation.people.motion import Grip, Motion
from referee.lab.simulation.people.person import Sitter
from referee.lab.simulation.play.timeline import Arm
from referee.table.geometry import Points, Pose

FOREARM_MM = 260
OPEN_HAND_MM, CLOSED_HAND_MM = 178, 128  # from the wrist to the fingertips, seen from above
HALF_SHOULDERS_MM = 180
SITS_AT_MM = 490  # from the front of the seat to the spine
SHOULDER_HEIGHT_MM = 290
BENDS_MM = 260  # to lean further, a player rises from the chair
TO_THE_EDGE_MM = 130  # the table stops the belly
TRUNK_LAG_S = (0.0, 0.12, 0.24)  # a trunk is heavy, and sits back later than the hand does
CLOSING_S = 0.12
UP, LEVEL = np.array([0, 0, 1.0]), np.array([1.0, 1, 0])


@dataclass(frozen=True, eq=False)
class Limb:
    arm: Arm
    tip: Points
    wrist: Points
    elbow: Points
    shoulder: Points
    curl: Points  # from 0, flat on the table, to 1, pinching a card
    grip: Grip


@dataclass(frozen=True, eq=False)
class Posture:
    hips: Points
    belly: Points
    chest: Points  # between the shoulders
    head: Points
    facing: Points  # level unit vectors
    gaze: Points
    limbs: tuple[Limb, ...]


def posture(person: Sitter, seat: Pose, arms: Sequence[Motion], t: ArrayLike) -> Posture:
    """The playing arm comes first."""
    size, t = person.size, np.asarray(t, float)
    forward = np.array([math.sin(seat.angle), -math.cos(seat.angle), 0])
    sway = np.sin(t[..., None] * (0.9, 1.4, 0) + (person.seed, person.seed / 2, 0)) * 7
    chair = seat.moved(arms[0].arm.aside_mm, SITS_AT_MM - 150 * (1 - size))
    spine = np.broadcast_to([*chair.point, 0], sway.shape)
    upright = spine + forward * person.slouch_mm + sway
    now, *earlier = (_lean(person, upright, forward, arms, t - lag) for lag in TRUNK_LAG_S)
    lean = _longest([now, (now + sum(earlier)) / len(TRUNK_LAG_S)])
    lean_mm = length(lean)
    bent = np.minimum(lean_mm, BENDS_MM)
    chest = upright + lean + UP * (SHOULDER_HEIGHT_MM * size - bent * 0.2)
    gaze = unit(forward * 250 + lean)
    # The playing shoulder leads.
    facing = unit(gaze - right_of(gaze) * arms[0].arm.side * np.minimum(lean_mm / 1000, 0.4))
    head = chest + (gaze * (55 + bent * 0.35) + UP * (175 - bent * 0.25)) * size
    belly = spine + unit(lean) * np.minimum(lean_mm * 0.4, TO_THE_EDGE_MM)
    across = right_of(facing) * HALF_SHOULDERS_MM * size
    limbs = tuple(_limb(person, arm, chest + across * arm.arm.side, facing, t) for arm in arms)
    return Posture(spine, belly + UP * (40 + lean_mm * 0.15), chest, head, facing, gaze, limbs)


def _lean(
    person: Sitter, chest: Points, forward: Points, arms: Sequence[Motion], t: Points
) -> Points:
    """How far the shoulders must come for the farther hand to reach."""
    reach = (UPPER_ARM_MM + FOREARM_MM + CLOSED_HAND_MM) * person.size * person.stretch
    level_reach = math.sqrt(reach**2 - (0.7 * SHOULDER_HEIGHT_MM * person.size) ** 2)
    across = right_of(forward) * HALF_SHOULDERS_MM * person.size
    way = _longest([arm.at(t).card * LEVEL - chest - across * arm.arm.side for arm in arms])
    short_mm = 40 * np.logaddexp(0, (length(way) - level_reach) / 40)
    straightening_mm = np.minimum(short_mm * 0.3, reach / person.stretch - level_reach)
    return np.asarray(unit(way) * (short_mm - straightening_mm))


def _limb(person: Sitter, motion: Motion, shoulder: Points, facing: Points, t: Points) -> Limb:
    arm, grip, size = motion.arm, motion.at(t), person.size
    curl = np.mean([motion.at(t - CLOSING_S * step / 3).curl for step in range(4)], 0)[..., None]
    hand_mm = (OPEN_HAND_MM + (CLOSED_HAND_MM - OPEN_HAND_MM) * curl) * size
    grip_mm = np.where(grip.palm, -35, arm.grip_mm)[..., None]
    # An elbow can't sink through the table, so it swings out the more as the hand comes back.
    swing = right_of(facing) * arm.side * person.elbows_out - UP - facing * 0.4
    heading = unit((grip.card - shoulder) * LEVEL)
    for _ in range(2):  # the hand points along the forearm, which depends on where the wrist is
        tip = grip.card - heading * grip_mm
        wrist = tip - heading * hand_mm + UP * (22 + 40 * curl)
        elbow = _elbow(shoulder, wrist, swing, size)
        heading = unit(unit((grip.card - elbow) * LEVEL) + facing * 0.25)
    return Limb(arm, tip + UP * 10, wrist, elbow, shoulder, curl[..., 0], grip)


def _elbow(shoulder: Points, wrist: Points, swing: Points, size: float) -> Points:
    upper, lower = UPPER_ARM_MM * size, FOREARM_MM * size
    along, span = unit(wrist - shoulder), np.maximum(length(wrist - shoulder), 100)
    share = np.clip((upper**2 - lower**2 + span**2) / (2 * span), -upper, upper)
    out = unit(swing - along * (swing * along).sum(-1, keepdims=True))
    elbow = shoulder + along * share + out * np.sqrt(upper**2 - share**2)
    return np.asarray(np.maximum(elbow, (-np.inf, -np.inf, 40)))


def _longest(ways: Sequence[Points]) -> Points:
    return np.asarray(np.choose(np.argmax([length(way) for way in ways], 0), ways))


def right_of(forward: Points) -> Points:
    return np.asarray(forward[..., [1, 0, 2]] * (-1, 1, 0))


def length(vector: Points) -> Points:
    """With its last axis kept."""
    return np.asarray(np.linalg.norm(vector, axis=-1, keepdims=True))


def unit(vector: Points) -> Points:
    return np.asarray(vector / (length(vector) + 1e-9))
