"""How a seated person leans and bends to have their hands where the timeline puts them.

Joints are x, y and height above the table, in millimetres. Lengths are an average adult's.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.lab.simulation.people.person import Sitter
from referee.lab.simulation.play.timeline import Arm
from referee.table.geometry import Points, Pose

UPPER_ARM_MM, FOREARM_MM = 300, 260
OPEN_HAND_MM, CLOSED_HAND_MM = 178, 128  # from the wrist to the fingertips, seen from above
HALF_SHOULDERS_MM = 180
SITS_AT_MM = 490  # from the front of the seat to the spine
SHOULDER_HEIGHT_MM = 290
BENDS_MM = 260  # to lean further, a player rises from the chair
TO_THE_EDGE_MM = 130  # the table stops the belly
TRUNK_LAG_S = (0.0, 0.12, 0.24)  # a trunk is heavy, and sits back later than the hand does
CLOSING_S = 0.12
UP = np.array([0, 0, 1.0])


@dataclass(frozen=True, eq=False)
class Limb:
    arm: Arm
    tip: Points
    wrist: Points
    elbow: Points
    shoulder: Points
    curl: float  # from 0, flat on the table, to 1, pinching a card


@dataclass(frozen=True, eq=False)
class Posture:
    hips: Points
    belly: Points
    chest: Points  # between the shoulders
    head: Points
    facing: Points  # level unit vectors
    gaze: Points
    limbs: tuple[Limb, ...]


def posture(person: Sitter, seat: Pose, arms: Sequence[Arm], t: float) -> Posture:
    size = person.size
    forward = np.array([math.sin(seat.angle), -math.cos(seat.angle), 0])
    sway = np.array([math.sin(t * 0.9 + person.seed), math.sin(t * 1.4 + person.seed / 2), 0]) * 7
    spine = np.array([*seat.moved(0, SITS_AT_MM - 150 * (1 - size)).point, 0])
    upright = spine + forward * person.slouch_mm + sway
    now, *earlier = (_lean(person, upright, forward, arms, t - lag) for lag in TRUNK_LAG_S)
    lean = max(now, (now + sum(earlier)) / len(TRUNK_LAG_S), key=lambda way: way @ way)
    lean_mm = math.hypot(*lean)
    bent = min(lean_mm, BENDS_MM)
    chest = upright + lean + UP * (SHOULDER_HEIGHT_MM * size - bent * 0.2)
    gaze = _unit(forward * 250 + lean)
    twist = _right(gaze) * -arms[0].side * min(lean_mm / 1000, 0.4)  # the playing shoulder leads
    facing = _unit(gaze + twist)
    head = chest + (gaze * (55 + bent * 0.35) + UP * (175 - bent * 0.25)) * size
    belly = spine + _unit(lean) * min(lean_mm * 0.4, TO_THE_EDGE_MM) + UP * (40 + lean_mm * 0.15)
    limbs = (
        _limb(person, arm, chest + _right(facing) * arm.side * HALF_SHOULDERS_MM * size, facing, t)
        for arm in arms
    )
    return Posture(spine, belly, chest, head, facing, gaze, tuple(limbs))


def _lean(person: Sitter, chest: Points, forward: Points, arms: Sequence[Arm], t: float) -> Points:
    """How far the shoulders must come for the farther hand to reach."""
    reach = (UPPER_ARM_MM + FOREARM_MM + CLOSED_HAND_MM) * person.size * person.stretch
    level_reach = math.sqrt(reach**2 - (0.7 * SHOULDER_HEIGHT_MM * person.size) ** 2)
    across = _right(forward) * HALF_SHOULDERS_MM * person.size
    ways = [np.array([*arm.pose(t).point, 0]) - chest - across * arm.side for arm in arms]
    way = max(ways, key=lambda way: way @ way)
    short_mm = 40 * float(np.logaddexp(0, (math.hypot(*way) - level_reach) / 40))
    straightening_mm = min(short_mm * 0.3, reach / person.stretch - level_reach)
    return _unit(way) * (short_mm - straightening_mm)


def _limb(person: Sitter, arm: Arm, shoulder: Points, facing: Points, t: float) -> Limb:
    stroke, size = arm.stroke(t), person.size
    card = np.array([*stroke.pose(t).point, stroke.height_mm(t)])
    curl = sum(_curl(arm, t - CLOSING_S * step / 3) for step in range(4)) / 4
    hand_mm = (OPEN_HAND_MM + (CLOSED_HAND_MM - OPEN_HAND_MM) * curl) * size
    grip_mm = -35 if stroke.palm and stroke.piece else arm.grip_mm
    # An elbow can't sink through the table, so it swings out the more as the hand comes back.
    swing = _right(facing) * arm.side * person.elbows_out - UP - facing * 0.4
    heading = _unit((card - shoulder) * (1, 1, 0))
    for _ in range(2):  # the hand points along the forearm, which depends on where the wrist is
        tip = card - heading * grip_mm
        wrist = tip - heading * hand_mm + UP * (22 + 40 * curl)
        elbow = _elbow(shoulder, wrist, swing, size)
        heading = _unit(_unit((card - elbow) * (1, 1, 0)) + facing * 0.25)
    return Limb(arm, tip + UP * 10, wrist, elbow, shoulder, curl)


def _curl(arm: Arm, t: float) -> float:
    stroke = arm.stroke(t)
    if stroke.piece:
        return 0.7 if stroke.palm else 1.0
    lies_still = t > stroke.end + 0.4 and stroke.heights[2] == 0
    return 0.0 if lies_still else 0.3 if stroke.heights[2] else 0.55


def _elbow(shoulder: Points, wrist: Points, swing: Points, size: float) -> Points:
    upper, lower = UPPER_ARM_MM * size, FOREARM_MM * size
    along, span = _unit(wrist - shoulder), max(math.dist(wrist, shoulder), 100)
    share = min(upper, (upper**2 - lower**2 + span**2) / (2 * span))
    out = _unit(swing - along * (swing @ along)) * math.sqrt(upper**2 - share**2)
    return np.asarray(np.maximum(shoulder + along * share + out, (-np.inf, -np.inf, 40)))


def _right(forward: Points) -> Points:
    return np.array([-forward[1], forward[0], 0])


def _unit(vector: Points) -> Points:
    return vector / (math.hypot(*vector) + 1e-9)
