"""The color of hands, as a witness to whose they are. Where hands look alike it says nothing."""

import math
import statistics
from collections import deque
from collections.abc import Iterable

from referee.table.observations import FoundArm, Tint

OTHER_TINT = 0.25  # a hand's color drifts by far less as it crosses the table
REMEMBERED = 16  # stops of each seat: enough for both hands, a partner's, and uneven light
LEAST_KNOWN = 4
ALIKE = 0.5
STRANGEST = 1.0


def usual_tint(hands: Iterable[FoundArm]) -> Tint | None:
    if not (tints := [hand.tint for hand in hands if hand.tint]):
        return None
    blue, green, red = map(statistics.median, zip(*tints, strict=True))
    return blue, green, red


def unlike(one: Tint | None, other: Tint | None) -> float:
    """0 for the same color, and 1 or more for another. Shadow changes brightness, not hue."""
    if one is None or other is None:
        return 0.0
    blue, green, red = (math.log((a + 10) / (b + 10)) for a, b in zip(one, other, strict=True))
    return math.hypot(green, 2.5 * (blue - green), 2.5 * (red - green)) / OTHER_TINT


class SeatTints:
    def __init__(self) -> None:
        self._seen: dict[str, deque[Tint]] = {}

    def learn(self, player: str, tint: Tint) -> None:
        self._seen.setdefault(player, deque(maxlen=REMEMBERED)).append(tint)

    def strangeness(self, tint: Tint) -> dict[str, float]:
        """For each seat, by the nearest quarter of its tints: a few may be a neighbour's."""
        apart = {
            player: sorted(unlike(tint, other) for other in seen)[len(seen) // 4]
            for player, seen in self._seen.items()
            if len(seen) >= LEAST_KNOWN
        }
        if min(apart.values(), default=1) >= 1:  # a sleeve, or a stranger
            return {}
        return {player: min(max(0.0, a - ALIKE), STRANGEST) for player, a in apart.items()}
