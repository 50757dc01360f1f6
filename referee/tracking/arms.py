"""Arms followed from frame to frame: a Kalman filter for each, and the best assignment of all."""

import bisect
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import linear_sum_assignment

from referee.table.observations import FoundArm, Tint

TIP_ERROR_MM = 18.0
ACCELERATION_MM_S2 = 25_000.0  # of a reach of 600 mm in 0.4 s
SPEED_MM_S = 1000.0  # of an arm that has only just come into sight
COASTING_S = 0.15  # a reach is soon over, so a hidden arm does not keep its speed
LOST_S = 0.5
TURN_ERROR = 0.3  # radians, of a forearm between two frames
TINT_ERROR = 0.2  # of the logarithm of a hand's color, as it crosses the table
WRONG_SEAT = 0.05  # how often an arm is traced to another seat than in the frame before
NEW_ARM_COST = 12.0  # an arm that fits no track better than this begins its own
VOTING_S = 0.3  # either way. Tracks may swap in a crowd, so only the nearest frames name a seat


@dataclass(eq=False)
class ArmTrack:
    times: list[float] = field(default_factory=list)
    arms: list[FoundArm] = field(default_factory=list)

    def between(self, start: float, end: float) -> range:
        return range(bisect.bisect_left(self.times, start), bisect.bisect_right(self.times, end))

    def seats(self, t: float) -> dict[str, float]:
        """The share of the frames around `t` that lead to each seat."""
        frames = self.between(t - VOTING_S, t + VOTING_S)
        votes = Counter(player for i in frames if (player := self.arms[i].player))
        return {player: count / (votes.total() + 0.5) for player, count in votes.items()}


class _Filter:
    """Points are x + iy. Both axes have the same errors, and so share one covariance."""

    def __init__(self, t: float, arm: FoundArm) -> None:
        self.track, self._t = ArmTrack([t], [arm]), t
        self._tip, self._speed = complex(*arm.tip), 0j
        self._errors = TIP_ERROR_MM**2, 0.0, SPEED_MM_S**2  # of the tip, shared, and of the speed

    def predict(self, t: float) -> None:
        step, self._t = t - self._t, t
        kept = math.exp(-step / COASTING_S) if self.track.times[-1] < t - step - 1e-6 else 1.0
        self._tip, self._speed = self._tip + step * self._speed, kept * self._speed
        (tip, shared, speed), push = self._errors, (ACCELERATION_MM_S2 * step) ** 2
        self._errors = (
            tip + 2 * step * shared + step**2 * (speed + push / 4),
            kept * (shared + step * speed) + step * push / 2,
            kept**2 * speed + push,
        )

    def cost(self, arm: FoundArm) -> float:
        """The negative logarithm of a likelihood."""
        last, spread = self.track.arms[-1], self._errors[0] + TIP_ERROR_MM**2
        slip = abs(complex(*arm.tip) - self._tip) ** 2 / spread
        if slip > 2 * NEW_ARM_COST:
            return NEW_ARM_COST
        turn = (math.dist(last.heading, arm.heading) / TURN_ERROR) ** 2
        return (
            slip / 2
            + math.log(spread / TIP_ERROR_MM**2)
            + _forgiving(turn)
            + _forgiving((_unlike(last.tint, arm.tint) / TINT_ERROR) ** 2)
            - math.log(WRONG_SEAT) * (last.player != arm.player)
        )

    def update(self, arm: FoundArm) -> None:
        (tip, shared, speed), surprise = self._errors, complex(*arm.tip) - self._tip
        to_tip, to_speed = tip / (tip + TIP_ERROR_MM**2), shared / (tip + TIP_ERROR_MM**2)
        self._tip, self._speed = self._tip + to_tip * surprise, self._speed + to_speed * surprise
        self._errors = tip - to_tip * tip, shared - to_tip * shared, speed - to_speed * shared
        self.track.times.append(self._t)
        self.track.arms.append(arm)


class Arms:
    def __init__(self) -> None:
        self._filters: list[_Filter] = []
        self._ended: list[ArmTrack] = []  # in the order of their last frames

    def see(self, t: float, arms: Sequence[FoundArm]) -> None:
        lost = [f for f in self._filters if t - f.track.times[-1] > LOST_S]
        self._ended += sorted((f.track for f in lost), key=lambda track: track.times[-1])
        filters = self._filters = [f for f in self._filters if f not in lost]
        for one in filters:
            one.predict(t)
        costs = np.array([f.cost(arm) for f in filters for arm in arms])
        costs = costs.reshape(len(filters), len(arms))
        rows, columns = linear_sum_assignment(np.minimum(costs, NEW_ARM_COST))
        known = {
            j: filters[i] for i, j in zip(rows, columns, strict=True) if costs[i, j] < NEW_ARM_COST
        }
        for index, arm in enumerate(arms):
            if index in known:
                known[index].update(arm)
            else:
                filters.append(_Filter(t, arm))

    def during(self, start: float, end: float) -> Iterator[ArmTrack]:
        first = bisect.bisect_left(self._ended, start, key=lambda track: track.times[-1])
        tracks = (*self._ended[first:], *(f.track for f in self._filters))
        return (track for track in tracks if track.times[0] <= end and start <= track.times[-1])

    def forget(self, before: float) -> None:
        self._ended = [track for track in self._ended if track.times[-1] >= before]
        for track in (f.track for f in self._filters):
            old = min(bisect.bisect_left(track.times, before), len(track.times) - 1)
            del track.times[:old], track.arms[:old]


def _forgiving(square: float) -> float:
    """Half the square of a small error, and little more for a gross one, which shadows cause."""
    return 2 * math.log1p(square / 4)


def _unlike(one: Tint | None, other: Tint | None) -> float:
    """Shadow changes a hand's brightness, but not its hue."""
    if one is None or other is None:
        return 0.0
    blue, green, red = (math.log((a + 10) / (b + 10)) for a, b in zip(one, other, strict=True))
    return math.hypot(green, 2.5 * (blue - green), 2.5 * (red - green))
