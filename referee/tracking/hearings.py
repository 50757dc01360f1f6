"""What is known of a landing when its verdict is due, as signs of who else raced for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scipy.special import expit

from referee.game.calling import DEAD_HEAT_S
from referee.game.events import Play
from referee.game.rules import RACE_WINDOW_S
from referee.table.observations import Bringing
from referee.tracking.arrivals import Arrival, own_reach
from referee.tracking.reaches import ARM_LAG_S, REACH_S, TOSS_MM, Reach, bell
from referee.tracking.second_looks import NO_TRACE, SecondLook
from referee.tracking.stays import HELD_MM
from referee.tracking.weights import Signs

CARD_SIGNS = ("just_left", "left", "lifted", "put_back", "carried_in", "carried_off")


@dataclass(frozen=True, eq=False)
class Hearing:
    play: Play
    arrival: Arrival
    others: Sequence[Play]  # that came about the same time
    look: SecondLook | None
    both_may_stay: bool

    def streamed(self, player: str) -> Signs:
        """By their layout and their arm.

        Two arms that meet may be traced to one seat, so a second reach also counts for its side.
        """
        said, own = self.arrival.signs[player], own_reach(self.arrival, self.play.player)
        signs = {sign: said.get(sign, 0.0) for sign in CARD_SIGNS} | {"base": 1.0}
        if self.both_may_stay:
            signs["put_back"] = max(signs["put_back"], said.get("just_left_for_good", 0.0))
        signs["had_it_out"] = min(signs["just_left"], signs["put_back"])
        tries = {
            reach: self._tried(reach, player)
            * max(reach.seats.get(player, 0), (reach is not own) * reach.sides.get(player, 0))
            for reach in self.arrival.came
        }
        for sign, scale_mm in (("came_near", TOSS_MM), ("touched", HELD_MM / 2)):
            fits = (fit * bell(reach.nearest_mm, scale_mm) for reach, fit in tries.items())
            signs[sign] = max(fits, default=0.0)
        return signs

    def _tried(self, reach: Reach, player: str) -> float:
        """From 0 to 1: whether it was in time to race, and laid no other card."""
        t = self.play.t
        in_time = bell(t - reach.left, ARM_LAG_S) * bell(
            reach.arrived - t - RACE_WINDOW_S, ARM_LAG_S
        )
        apart = (abs(reach.arrived - other.t) for other in self.others if other.player == player)
        return in_time * (1 - max((bell(seconds, ARM_LAG_S) for seconds in apart), default=0))

    def reviewed(self, player: str, streamed: float) -> Signs:
        """By the second look. `streamed` is the stream's own odds."""
        signs = {"base": 1.0, "streamed": streamed}
        if attempt := self.attempt(player):
            odds, lag = self._beaten(attempt), attempt.t - self._landed
            in_time = bell(lag - RACE_WINDOW_S + DEAD_HEAT_S, DEAD_HEAT_S)
            ours = in_time * (1 - self._for_another(attempt))
            signs |= {"beaten": ours * expit(odds), "clearly": ours * max(0.0, odds - NO_TRACE)}
        return signs

    def _for_another(self, attempt: Bringing) -> float:
        """The chance that it lost to another card: the last to land before it came is the one."""
        came, brought = attempt.t + DEAD_HEAT_S, self.look.brought if self.look else ()
        since = self._landed + DEAD_HEAT_S if self._landed < came else came - RACE_WINDOW_S
        others = (one for one in brought if since < one.t < came and one is not attempt)
        return float(max((expit(one.laid) for one in others), default=0))

    def attempt(self, player: str) -> Bringing | None:
        """The likeliest moment at which they brought the card in vain."""
        ours = self.look.of(player) if self.look else ()
        near = (one for one in ours if -REACH_S < one.t - self._landed < RACE_WINDOW_S + ARM_LAG_S)
        return max(near, key=self._beaten, default=None)

    def _beaten(self, bringing: Bringing) -> float:
        together = self.both_may_stay and abs(bringing.t - self._landed) < DEAD_HEAT_S
        return max(bringing.beaten, bringing.laid) if together else bringing.beaten

    @cached_property
    def landing(self) -> Bringing | None:
        """Of the card that stayed."""
        run = (p for p in self.others if p.pile == self.play.pile and not p.misplay)
        in_order = sorted([self.play, *run], key=lambda play: play.card.rank)
        return self.look.landings(in_order).get(self.play) if self.look else None

    @property
    def _landed(self) -> float:
        return (self.landing or self.play).t
