"""Sightings in, hands out. Each hand is judged afresh from its evidence whenever that grows."""

import itertools
import math
from dataclasses import replace

from referee.game.cards import ACE, Card
from referee.game.events import (
    Call,
    Doubt,
    Event,
    NertzCount,
    Phase,
    PhaseChange,
    Play,
    Spread,
    Standing,
)
from referee.game.hand import Hand
from referee.game.rules import AT_ONCE_S, HouseRules
from referee.table.geometry import depth_inside
from referee.table.sightings import Sighting
from referee.table.zones import Table
from referee.tracking import phases
from referee.tracking.count import count_survey
from referee.tracking.credit import REACH_MM, approaches
from referee.tracking.nertz import NertzWatch, count_down
from referee.tracking.piles import CenterWatch, Pile, Top
from referee.tracking.plays import PileStory, Setting
from referee.tracking.visits import HandTracker, Visit

OPENING_S = 0.5  # a pile found this soon was there before the video began
REJUDGE_S = 0.5  # a visit tells more as the hand leaves, and quiet itself is evidence
FRAME_GAP_S = 0.7  # long enough for a whole play to go unseen


class Tracker:
    def __init__(self, table: Table, rules: HouseRules, call: Call | None = None) -> None:
        """`call` is one that was heard or signalled; without it the call is inferred."""
        self._table, self._rules, self._told = table, rules, call
        self._hands = HandTracker()
        self._center = CenterWatch(table)
        self._nertz = [NertzWatch(seat) for seat in table.seats]
        self._center_visits: list[Visit] = []
        self._seat_visits: dict[str, list[Visit]] = {name: [] for name in table.players}
        self._spreads: list[Spread] = []
        self._gaps: list[Doubt] = []
        self._began: float | None = None
        self._dealt_after = 0.0
        self._now = self._judged_at = -math.inf
        self._swept: float | None = None
        self.hand = Hand(table.players, rules)

    def see(self, sighting: Sighting) -> Hand | None:
        """Returns the previous hand at the moment that a new one begins."""
        t = sighting.t
        if self._began is None:
            self._began = t
        elif t - self._now > FRAME_GAP_S:
            reason = f"the video has a gap from {self._now:.1f} to {t:.1f} s"
            self._gaps.append(Doubt(self._now, self._table.players, reason))
        self._now = t
        for visit in self._hands.follow(t, sighting.hands):
            self._file(visit)
        news = False
        for look in sighting.looks:
            news |= self._center.see(t, look, opening=t - self._began < OPENING_S)
            news |= any([watch.see(t, look) for watch in self._nertz])  # noqa: C419  (all must see)
        if sighting.survey:
            self._spreads.append(count_survey(t, sighting.survey, self._table))
        if not (news or sighting.survey or t - self._judged_at > REJUDGE_S):
            return None
        self._judge()
        return self._next_hand() if news else None

    def finish(self) -> Hand:
        self._judge(final=True)
        return self.hand

    def _file(self, visit: Visit) -> None:
        if depth_inside(self._table.center, visit.place) > -REACH_MM:
            self._center_visits.append(visit)
        for seat in self._table.seats:
            if depth_inside(seat.nertz, visit.place) > -REACH_MM:
                self._seat_visits[seat.name].append(visit)

    def _stories(self, piles: list[Pile]) -> dict[Pile, PileStory]:
        near = approaches(piles, self._center_visits, self._table, self._rules)
        setting = Setting(self._table.players, self._rules, [gap.t for gap in self._gaps])
        return {
            pile: PileStory(number, pile, near[pile], setting)
            for number, pile in enumerate(piles, 1)
        }

    def _judge(self, final: bool = False) -> None:
        self._judged_at = self._now
        stories = self._stories(self._center.piles)
        self._swept = phases.swept_at({pile: story.legal_plays for pile, story in stories.items()})
        end = self._swept or math.inf
        events = [
            e for p, story in stories.items() if p.born < end for e in story.events() if e.t < end
        ]
        legal = [e.t for e in events if isinstance(e, Play) and not e.misplay]
        first_play, last_play = min(legal, default=self._now), max(legal, default=-math.inf)
        countdowns = [self._countdown(watch, first_play, last_play, end) for watch in self._nertz]
        stop = phases.stop_of_play(countdowns, last_play) if legal else None
        quiet = stop and (self._swept or self._now - stop.t > phases.QUIET_S - phases.SHOUT_S)
        call = self._told_call(countdowns) or (stop if quiet else None)
        if call:  # gathering the cards is not play
            end = max(call.t, last_play) + phases.QUIET_S / 2
            events = [event for event in events if event.t < end]
        counts = [count for counts in countdowns for count in counts if count.t < end]
        over_at = call.t if call else self._swept
        spreads = [spread for spread in self._spreads if spread.t > (over_at or last_play)]
        events = [
            *self._with_both_hands(events),
            *self._hedged(counts, events, cut_short=final and over_at is None),
            *self._blind_spots(events, over_at, final),
            *spreads,
            *([call] if call else []),
            *self._phases(first_play if legal else None, call, spreads, final),
        ]
        self.hand = self.hand.revised(events)

    def _countdown(
        self, watch: NertzWatch, first_play: float, last_play: float, end: float
    ) -> list[NertzCount]:
        name = watch.seat.name
        readings = [r for r in watch.history(self._dealt_after, first_play) if r.first_seen < end]
        counts = count_down(name, self._rules.pile_size(name), readings, self._seat_visits[name])
        return phases.believed(counts, last_play)

    def _told_call(self, countdowns: list[list[NertzCount]]) -> Call | None:
        told = self._told
        if (
            told is None
            or not self._dealt_after <= told.t <= self._now + 0.1
            or told.t > (self._swept or math.inf)
        ):
            return None
        at_call = [[count for count in counts if count.t <= told.t] for counts in countdowns]
        inferred = phases.stop_of_play(at_call, -math.inf)
        return replace(told, by=told.by or (inferred.by if inferred else None))

    def _with_both_hands(self, events: list[Event]) -> list[Event]:
        alone = {seat.name for seat in self._table.seats if not seat.partners}
        plays = sorted(
            (e for e in events if isinstance(e, Play) and e.player in alone),
            key=lambda p: (p.player, p.t),
        )
        second = {
            b
            for a, b in itertools.pairwise(plays)
            if a.player == b.player and b.t - a.t < AT_ONCE_S
        }
        return [
            replace(e, both_hands=True) if isinstance(e, Play) and e in second else e
            for e in events
        ]

    def _hedged(
        self, counts: list[NertzCount], events: list[Event], cut_short: bool
    ) -> list[NertzCount]:
        """An empty pile needs no counting, unless two are empty and a bonus hangs on the caller."""
        mid_hand = any(isinstance(event, Standing) for event in events)
        last = {count.player: count for count in counts}
        rivals = self._rules.bonus and sum(not c.left for c in last.values()) > 1
        hedged = []
        for count in counts:
            doubt = count.doubt if count.left or cut_short else None
            if count.left and mid_hand:
                doubt = "the Nertz pile was not seen from the deal; slide it out to be counted"
            elif not count.left and rivals and not (self._told and self._told.by):
                doubt = "more than one Nertz pile is empty; who called?"
            hedged.append(replace(count, doubt=doubt))
        return hedged

    def _blind_spots(self, events: list[Event], over_at: float | None, final: bool) -> list[Doubt]:
        everyone = self._table.players
        doubts = [gap for gap in self._gaps if gap.t < (over_at or math.inf)]
        if standing := [event.t for event in events if isinstance(event, Standing)]:
            reason = "the video starts in mid-hand; spread the center to be counted"
            doubts.append(Doubt(min(standing), everyone, reason))
        if final and over_at is None:
            doubts.append(Doubt(self._now, everyone, "the video ends before the table has stopped"))
        return doubts

    def _phases(
        self, first_play: float | None, call: Call | None, spreads: list[Spread], final: bool
    ) -> list[PhaseChange]:
        counted = next((spread.t for spread in spreads if spread.total), None)
        times = {
            Phase.PLAYING: first_play,
            Phase.CALLED: call.t if call else None,
            Phase.COUNTING: self._swept,
            Phase.SCORED: counted or (self._now if final and (call or self._swept) else None),
        }
        return [PhaseChange(t, phase) for phase, t in times.items() if t is not None]

    def _next_hand(self) -> Hand | None:
        """A new hand begins at an ace alone in the center, with fresh Nertz piles all round."""
        if self._swept is None:
            return None
        swept = self._swept
        lying = [pile for pile in self._center.piles if pile.readings[-1].top != Top.GONE]
        aces = [
            p
            for p in lying
            if p.born > swept and isinstance(top := p.readings[0].top, Card) and top.rank == ACE
        ]
        if not aces:
            return None
        start = min(pile.born for pile in aces)
        histories = [watch.history(swept, start) for watch in self._nertz]
        dealt = all(
            h and swept < h[0].first_seen < start and isinstance(h[0].top, Card | Top)
            for h in histories
        )
        built_on = any(len(story.legal_plays) > 1 for story in self._stories(aces).values())
        if not (built_on or (dealt and len(aces) == len(lying))):
            return None
        finished = self.finish()
        self._center.piles = [pile for pile in lying if pile.born >= start]
        self._center_visits = [visit for visit in self._center_visits if visit.left > swept]
        for visits in self._seat_visits.values():
            visits[:] = [visit for visit in visits if visit.left > swept]
        self._spreads, self._gaps, self._dealt_after = [], [], swept
        self.hand = Hand(self._table.players, self._rules)
        self._judge()
        return finished
