"""Which of a frame's hands is which of the last frame's."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from referee.table.geometry import Point
from referee.table.observations import FoundArm, Tint
from referee.tracking.tints import unlike, usual_tint

FASTEST_MM_S = 3500.0
HIDDEN_AFTER_S = 0.12  # a moving hand unseen for this long has gone under another arm
STRANGER_AFTER_S = 0.4  # and after this long, only its owner's arm can be the same hand
KEPT_S = 1.0
YOUNG = 4  # samples; so short a trail may be a hand that was seen double
YOUNG_COST = 0.2
TURN_COST = 0.6
SEAT_COST = 0.15
TINT_COST = 0.4
TINT_SAMPLES = 9
SAME_HAND, OTHER_HAND = 0.6, 1.2


@dataclass(frozen=True)
class Sample:
    t: float
    hand: FoundArm


class Trail:
    """One hand's latest samples."""

    def __init__(self) -> None:
        self.samples: list[Sample] = []
        self.tint: Tint | None = None

    def add(self, sample: Sample) -> None:
        self.samples = [s for s in self.samples if s.t > sample.t - KEPT_S] + [sample]
        self.tint = usual_tint(s.hand for s in self.samples[-TINT_SAMPLES:])

    def disowns(self, hand: FoundArm, others: Iterable["Trail"]) -> bool:
        """The hand has another trail's color. A color of its own may only be a shadow."""
        return unlike(self.tint, hand.tint) > OTHER_HAND and any(
            len(other.samples) >= YOUNG and other.tint and unlike(other.tint, hand.tint) < SAME_HAND
            for other in others
        )

    def cost(self, t: float, hand: FoundArm, lost_at: Point | None) -> float:
        """Under 1 if `hand` could come next. `lost_at` is where it went under another arm."""
        last = self.samples[-1]
        gap, stranger = t - last.t, last.hand.player != hand.player
        if gap > HIDDEN_AFTER_S and lost_at and not stranger:
            return (
                0.3
                + math.dist(lost_at, hand.tip) / 300
                + TINT_COST * min(1, unlike(self.tint, hand.tint))
            )
        if gap > STRANGER_AFTER_S:
            return math.inf
        x, y = last.hand.tip
        if len(self.samples) > 1:
            before = self.samples[-2]
            ahead = min(gap, 0.1) / (last.t - before.t) * 0.8
            x, y = x + (x - before.hand.tip[0]) * ahead, y + (y - before.hand.tip[1]) * ahead
        slip = 0.8 * math.dist((x, y), hand.tip) / (40 + FASTEST_MM_S * min(gap, 0.15) * 0.6)
        if slip >= 1:
            return math.inf
        return (
            slip
            + gap / 2
            + TURN_COST * math.dist(last.hand.heading, hand.heading)
            + SEAT_COST * stranger
            + TINT_COST * min(1, unlike(self.tint, hand.tint))
            + YOUNG_COST * (len(self.samples) < YOUNG)
        )
