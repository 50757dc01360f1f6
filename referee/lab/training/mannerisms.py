"""Ways of laying and losing a card that the bots lack.

A bot that is beaten always freezes on the pile with its fingers closed, and one that has played
always lets go and draws back. A model would learn that, in place of whether the card leaves.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.people.cast import Cast
from referee.lab.simulation.people.motion import Grip, Motion
from referee.lab.simulation.play.timeline import Arm, Stroke, Timeline
from referee.table.geometry import Pose

GRIP_MM = (5, 45)
SHORT_MM, HIGH_MM = 45, 40  # where a player who sees that they are beaten may stop
WOBBLE_MM, WOBBLE_HZ = 7, (0.7, 3.0)
CURLS_A_SECOND = 3


def with_mannerisms(
    rng: Rng, cast: Cast, laid: Collection[float], beaten: Collection[float]
) -> Cast:
    """Changes the timeline's strokes. Cards still arrive at the times `laid` and `beaten`."""
    for arm in cast.timeline.arms:
        arm.grip_mm, strokes = rng.uniform(*GRIP_MM), arm.strokes
        for number, stroke in enumerate(strokes[:-3]):
            if stroke.piece and stroke.end in beaten:
                _lose(rng, strokes, number)
            elif stroke.piece and stroke.end in laid and not strokes[number + 2].piece:
                _linger(rng, strokes, number + 2)  # after the stroke that lets go
    return _Restless(cast.timeline, cast.people)


def come_empty(timeline: Timeline, t: float) -> bool:
    """The arm that was beaten at `t` has no card, as if it came to square the pile.

    Returns False for a card that was tossed, and is left as it is.
    """
    for strokes in (arm.strokes for arm in timeline.arms):
        for number, stroke in enumerate(strokes):
            if stroke.piece and stroke.end == t:
                there_and_back = slice(number, number + 2)
                strokes[there_and_back] = [
                    replace(one, piece=None, over=()) for one in strokes[there_and_back]
                ]
                return True
    return False


def _lose(rng: Rng, strokes: list[Stroke], number: int) -> None:
    came, back = strokes[number : number + 2]
    pause_s = back.start - came.end
    start = came.end + rng.uniform(0.03, pause_s + (back.end - back.start) / 2)
    strokes[number + 1] = replace(back, start=start)
    if rng.random() < 0.4:
        share = rng.uniform(0, SHORT_MM) / max(SHORT_MM, _way_mm(came))
        x, y = np.add(came.target.point, np.subtract(came.source.point, came.target.point) * share)
        _stop_at(strokes, number, Pose(x, y, came.target.angle), rng.uniform(0, HIGH_MM))


def _linger(rng: Rng, strokes: list[Stroke], number: int) -> None:
    """The hand stays on its card, or goes anywhere from there."""
    back = strokes[number]
    if back.heights[2] and rng.random() < 0.6:
        away = rng.normal(0, 100 * rng.random() ** 3, 2)
        _stop_at(strokes, number, back.source.moved(*away), float(np.hypot(*away)) / 3)


def _stop_at(strokes: list[Stroke], number: int, pose: Pose, height_mm: float) -> None:
    one, other = strokes[number : number + 2]
    strokes[number] = replace(one, target=pose, heights=(*one.heights[:2], height_mm))
    strokes[number + 1] = replace(other, source=pose, heights=(height_mm, *other.heights[1:]))


def _way_mm(stroke: Stroke) -> float:
    return math.dist(stroke.source.point, stroke.target.point)


class _Fidgety(Motion):
    """A hand that is never quite still, and whose fingers don't tell what it holds."""

    def __init__(self, rng: Rng, arm: Arm) -> None:
        super().__init__(arm)
        self._wobble_mm = rng.uniform(0, WOBBLE_MM)
        self._hz, self._phases = rng.uniform(*WOBBLE_HZ, 3), rng.uniform(0, math.tau, 3)
        self._curls = rng.uniform(-0.3, 1.3, 64).clip(0, 1)

    def at(self, t: ArrayLike) -> Grip:
        grip, knots = super().at(t), np.arange(len(self._curls))
        wobble = np.sin(np.multiply.outer(t, math.tau * self._hz) + self._phases) * (1, 1, 0)
        curl = np.interp(np.multiply(t, CURLS_A_SECOND), knots, self._curls, period=len(knots))
        return replace(grip, card=grip.card + self._wobble_mm * wobble, curl=curl)


@dataclass(frozen=True, eq=False)
class _Restless(Cast):
    @cached_property
    def arms(self) -> list[list[Motion]]:
        rng, plain = np.random.default_rng(self.people[0].seed), Cast(self.timeline, self.people)
        return [[_Fidgety(rng, motion.arm) for motion in motions] for motions in plain.arms]
