"""The shared center of a simulated hand, and the record of what really happened there."""

import math
from dataclasses import dataclass, field, replace

from referee.game.events import Call, Event, NertzCount, Play, Race
from referee.game.hand import Hand
from referee.game.rules import AT_ONCE_S, HouseRules
from referee.lab.simulation.solitaire import CenterPile
from referee.lab.simulation.stage import Stage
from referee.table.geometry import Pose, depth_inside


@dataclass(frozen=True)
class Manners:
    """How a table behaves. Each chance is per opportunity."""

    messy: bool = False  # piles nudged and slid, arms resting on the table, partners, pauses
    foul_chance: float = 0.0
    heard_call: bool = False  # the referee is told the call's time, so late cards can be judged
    spread: bool = True
    longest_s: float = 150.0  # then everyone is stuck, and the hand ends with no caller


@dataclass
class Center:
    stage: Stage
    rules: HouseRules
    manners: Manners
    piles: list[CenterPile] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    call: Call | None = None
    closing: bool = False  # nobody sets off with another card
    under_way: int = 0
    paused_until: float = 0.0

    def free_spot(self, near: Pose, spacing_mm: float) -> Pose | None:
        rng, outline = self.stage.rng, self.stage.timeline.venue.center
        for spread_mm in range(100, 900, 4):
            x, y = near.point + rng.normal(0, spread_mm, 2)
            if depth_inside(outline, (x, y)) > 58 and all(
                math.dist((x, y), pile.pose.point) > spacing_mm for pile in self.piles
            ):
                return Pose(x, y, near.angle + rng.normal(0, 0.35))
        return None

    def plays_since(self, t: float) -> list[Play]:
        return [event for event in self.events if isinstance(event, Play) and event.t >= t]

    def add_play(self, play: Play) -> None:
        at_once = any(other.player == play.player for other in self.plays_since(play.t - AT_ONCE_S))
        self.events.append(replace(play, both_hands=at_once))

    def lost_race(self, won: Play, loser: str) -> None:
        for index, race in enumerate(self.events):
            if isinstance(race, Race) and (race.pile, race.card) == (won.pile, won.card):
                self.events[index] = replace(race, players=(*race.players, loser))
                return
        margin_ms = round(1000 * (self.stage.now - won.t))
        players = (won.player or "", loser)
        self.events.append(Race(won.t, won.pile, won.card, players, won.player, margin_ms))

    def hand(self, nertz_left: dict[str, int]) -> Hand:
        t = self.call.t if self.call else self.stage.now
        counts = [NertzCount(t, player, left) for player, left in nertz_left.items()]
        call = [self.call] if self.call else []
        return Hand(tuple(nertz_left), self.rules).revised([*self.events, *counts, *call])
