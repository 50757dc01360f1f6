"""When each player's hands were on the move, wherever on the table."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence

from referee.table.observations import FoundArm

MOVED_MM = 25.0  # from wherever a hand was seen...
EARLIER_S = (0.12, 0.4)  # ...between these times ago, so that a flicker is no movement
LEAST_MOVE_S = 0.06
STILL_S = 0.9  # a player in play seldom rests for longer


class ArmMotion:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, Sequence[FoundArm]]] = deque()
        self._moving_since: dict[str, float] = {}
        self._spells: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def see(self, t: float, hands: Sequence[FoundArm]) -> None:
        while self._recent and self._recent[0][0] < t - EARLIER_S[1]:
            self._recent.popleft()
        earlier = [h.tip for when, seen in self._recent if when <= t - EARLIER_S[0] for h in seen]
        self._recent.append((t, hands))
        self._moving_since = {
            hand.player: self._moving_since.get(hand.player, t)
            for hand in hands
            if hand.player and all(math.dist(hand.tip, tip) > MOVED_MM for tip in earlier)
        }
        for player, since in self._moving_since.items():
            if t - since >= LEAST_MOVE_S:
                spells = self._spells[player]
                goes_on = spells and since - spells[-1][1] < STILL_S
                spells.append((spells.pop()[0] if goes_on else since, t))

    def rests_from(self, player: str, t: float) -> float:
        """The end of the spell of movement that the player is in at `t`; `t` if in none."""
        spells = reversed(self._spells[player])
        return next((end for start, end in spells if start - STILL_S / 2 < t < end), t)

    def all_rest_from(self, t: float) -> float:
        """When, from `t` on, the whole table first keeps still."""
        for start, end in sorted(spell for spells in self._spells.values() for spell in spells):
            if start - STILL_S / 2 < t < end:
                t = end
        return t

    def forget(self, before: float) -> None:
        for spells in self._spells.values():
            spells[:] = [spell for spell in spells if spell[1] > before]
