"""Everything gathered from the observations of one hand, before any of it is explained."""

import math

from referee.game.events import Call, Doubt, Spread, clock
from referee.game.rules import HouseRules
from referee.table.faces import ANY_LETTERING
from referee.table.geometry import depth_inside
from referee.table.observations import Observation
from referee.table.zones import Table
from referee.tracking.bustle import Bustle
from referee.tracking.carrying import with_cards
from referee.tracking.center import center_story
from referee.tracking.count import count_survey
from referee.tracking.credit import REACH_MM, approaches, laid_nowhere
from referee.tracking.departures import Departures
from referee.tracking.errands import Errands
from referee.tracking.letters import Letters
from referee.tracking.nertz import SHOWS_WITHIN_S, NertzWatch
from referee.tracking.piles import CenterWatch, Pile
from referee.tracking.plays import PileStory, Setting
from referee.tracking.stays import Stays
from referee.tracking.visits import HandTracker, Visit

FRAME_GAP_S = 0.7  # long enough for a whole play to go unseen


class Evidence:
    def __init__(self, table: Table, rules: HouseRules) -> None:
        self.table, self.rules = table, rules
        self.center = CenterWatch(table)
        self.nertz = [NertzWatch(seat) for seat in table.seats]
        self.bustle, self.letters = Bustle(), Letters(ANY_LETTERING)
        self.spreads: list[Spread] = []
        self.gaps: list[tuple[float, float]] = []
        self.adrift_since = math.inf
        self.heard: Call | None = None
        self.stopped_at: float | None = None
        self.since = self.now = -math.inf  # `since` is when the hand before this one was swept up
        self.stays, self.departures = Stays(), Departures()
        self._hands = HandTracker()
        self._errands = Errands(table)
        self._visits: list[Visit] = []

    def add(self, observation: Observation) -> bool:
        """Returns whether any card is news."""
        t = observation.t
        if FRAME_GAP_S < t - self.now < math.inf:
            self.gaps.append((self.now, t))
        self.now = t
        if observation.adrift:
            self.adrift_since = min(self.adrift_since, t)
        self.bustle.see(t, observation.arms)
        arms = with_cards(observation.arms, self.stays.see(observation))
        self.departures.see(self.stays.present, self.table, self.letters.lettering)
        for visit in self._hands.follow(t, arms):
            if (passed := self._errands.visited(visit)) and passed in self._visits:
                self._visits.remove(passed)
            if depth_inside(self.table.center, visit.place) > -REACH_MM:
                self._visits.append(visit)
                self.center.visited(visit)
            for watch in self.nertz:
                watch.visited(visit)
        watches: list[CenterWatch | NertzWatch] = [self.center, *self.nertz]
        patches = self.letters.named(observation)
        news = [watch.see(t, patch) for patch in patches for watch in watches]
        if observation.spread:
            self.spreads.append(count_survey(observation.spread.t, observation.spread, self.table))
        return any(news) or observation.spread is not None

    def stories(self, piles: list[Pile]) -> dict[Pile, PileStory]:
        near = approaches(piles, self._visits, self.table, self.rules)
        gaps = [start for start, _ in self.gaps]
        setting = Setting(self.table.players, self.rules, gaps, self.now)
        return center_story(near, setting, self._errands.lost())

    def lost_cards(self) -> list[Doubt]:
        visits = [visit for visit in self._visits if visit.left < self.now - SHOWS_WITHIN_S]
        return [
            Doubt(t, (player,), f"a card seems to have been laid at {clock(t)}, but was never seen")
            for t, player in laid_nowhere(visits, self.center.piles, self.table, self.rules)
        ]

    def start_over(self, swept: float, piles: list[Pile]) -> None:
        """Keep only what bears on the next hand, which has begun with `piles`."""
        self.since, self.center.piles = swept, piles
        self.spreads, self.gaps, self.adrift_since = [], [], math.inf
        self._visits = [visit for visit in self._visits if visit.left > swept]
        self.departures = Departures()
        self.bustle.forget(swept)
        self._errands.forget(swept)
        for watch in self.nertz:
            watch.forget(swept)
