"""The shared center of a simulated hand, and the record of what really happened there."""

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum

from referee.game.cards import Card
from referee.game.events import Call, Event, NertzCount, Play, Race
from referee.game.hand import Hand
from referee.game.rules import AT_ONCE_S, HouseRules
from referee.lab.simulation.play.habits import Habit, Style
from referee.lab.simulation.play.solitaire import CenterPile, Move, Solitaire
from referee.lab.simulation.play.stage import Stage
from referee.lab.simulation.play.timeline import Arm
from referee.table.geometry import Point, Pose, depth_inside


@dataclass(frozen=True)
class Manners:
    """How a table behaves. Each chance is per opportunity."""

    style: Style = Style.TIDY
    foul_chance: float = 0.0
    spread: tuple[bool, ...] = (True,)  # whether each hand in turn is laid out in rows
    longest_s: float = 150.0  # then the hand ends with no caller
    musing_s: float = 0.0  # how long people look at their cards before each move, on average
    patience: float = math.inf  # passes through the stock, by all and in vain, that end a hand


class Act(StrEnum):
    PLAY = "play"  # a card came to rest on a center pile
    SHED = "shed"  # a card left a Nertz pile for good
    TOUCH = "touch"  # a hand did something that changes no score


@dataclass(frozen=True)
class Deed:
    """Something that a player did, and the habits that had a part in it."""

    t: float
    act: Act
    player: str
    place: Point
    habits: frozenset[Habit]
    card: Card | None = None


@dataclass
class TrueCenter:
    stage: Stage
    rules: HouseRules
    manners: Manners
    piles: list[CenterPile] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    deeds: list[Deed] = field(default_factory=list)
    layouts: list[Solitaire] = field(default_factory=list)
    resting: list[Pose] = field(default_factory=list)  # where arms lie
    call: Call | None = None
    closing: bool = False  # nobody sets off with another card
    full: bool = False  # there is no room for another pile
    under_way: int = 0
    paused_until: float = 0.0
    # How often each player has been through the stock since a card last scored or was shed.
    idle_passes: dict[str, float] = field(default_factory=dict)
    _last_play: dict[Arm, Play] = field(default_factory=dict)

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

    def expects(self, waiting: Move) -> bool:
        """Whether anyone can see the card that must go first: on its way, or ready to be played."""
        card, pile = waiting.source[-1].card, waiting.pile
        coming = any(map(card.follows, pile.coming if pile else ()))
        return coming or any(next(ours.tops_that(card.follows), None) for ours in self.layouts)

    def add_play(self, play: Play, arm: Arm) -> None:
        at_once = any(
            other is not arm and last.player == play.player and play.t - last.t <= AT_ONCE_S
            for other, last in self._last_play.items()
        )
        self._last_play[arm] = play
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
