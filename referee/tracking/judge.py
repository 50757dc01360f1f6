"""The evidence of one hand as the events that best explain it."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.game.calling import CONTESTED, CUT_SHORT, SETTLING_S
from referee.game.events import Doubt, Event, NertzCount, Phase, PhaseChange, Play, Spread, Standing
from referee.game.rules import AT_ONCE_S, HouseRules
from referee.game.span import BEFORE_S
from referee.table.zones import Seat, Table
from referee.tracking import center, phases
from referee.tracking.arrivals import Arrival
from referee.tracking.center import Center, Pile
from referee.tracking.count import count_survey
from referee.tracking.evidence import Evidence
from referee.tracking.findings import Finder
from referee.tracking.plays import removal_of
from referee.tracking.search import Search
from referee.tracking.second_looks import Look, SecondLooks
from referee.tracking.verdicts import Verdicts
from referee.tracking.weights import Weights


@dataclass(frozen=True)
class Judgement:
    events: list[Event]
    piles: Sequence[Pile]
    swept: float | None
    stopped: bool  # the table's stop has come, and belongs to this hand
    arrivals: dict[Play, Arrival]


class Judge:
    def __init__(
        self, evidence: Evidence, rules: HouseRules, weights: Weights, look: Look | None = None
    ) -> None:
        self._evidence, self._weights = evidence, weights
        self._looks = SecondLooks(evidence, look)
        self.verdicts = Verdicts(evidence, weights, self._looks)
        self._center: Search[Center] = Search((), center.gist)
        self._over = math.inf  # by the last judgement
        self._counted: dict[float, Spread] = {}
        self._counted_with: tuple[Seat, ...] = ()
        self.play_by(rules)

    def play_by(self, rules: HouseRules) -> None:
        self._rules = rules
        self._finder = Finder(self._evidence, rules, self._weights, self._looks)

    def judge(self, stop: float | None, final: bool) -> Judgement:
        """`stop` is when the table says that play stopped. `final`: no more will be seen."""
        evidence, self._looks.final = self._evidence, final
        evidence.file_cards()
        beam = center.likeliest(self._center, evidence, self._weights)
        piles = phases.without_false_start(beam[0][1])
        swept = phases.swept_at(piles)
        if swept is None and stop is not None and evidence.since < stop <= evidence.now:
            swept = phases.cleared_after(stop, piles)
        end = swept or math.inf
        found = self._finder.findings(beam, piles, end, self._over, final, stop is not None)
        arrivals = found.arrivals
        events: list[Event] = [*arrivals, *self.verdicts.events(arrivals, self._rules)]
        events += [removal_of(p, a.taken, evidence) for p, a in arrivals.items() if a.taken]
        events += [
            Standing(pile.born.t, number, standing[-1].card)
            for number, pile in enumerate(piles, 1)
            if pile.born.t < end and (standing := [c for c in pile.layers if c.standing])
        ]
        legal = [play.t for play in arrivals if not play.misplay]
        first_play, last_play = min(legal, default=evidence.now), max(legal, default=-math.inf)
        call = None
        if legal:
            call = phases.inferred_call(
                [pile.counts for pile in found.nertz],
                last_play,
                [play.t for play in arrivals if play.misplay],
                evidence.motion,
                math.inf if swept else evidence.now,
            )
        if stop is not None and not evidence.since <= stop <= min(end, evidence.now + 0.1):
            stop = None  # it belongs to another hand, or is yet to come
        if call:  # gathering the cards is not play
            end = max(call.t, last_play, stop or 0) + SETTLING_S
        self._over = end
        events = [event for event in (*events, *found.strays) if event.t < end]
        countdowns = phases.with_tidying_doubted(
            [pile.counts for pile in found.nertz], last_play if legal else evidence.now, end
        )
        counts = [count for counts in countdowns for count in counts]
        over_at = call.t if call else swept
        spreads = self._spreads(over_at or last_play, tuple(pile.seat for pile in found.nertz))
        while len(spreads) > 1 and not spreads[-1].total and any(s.total for s in spreads):
            spreads.pop()  # the center has been cleared, and the zones may hold the next deal
        counted = next((spread.t for spread in spreads if spread.total), None)
        changes = {
            Phase.PLAYING: first_play if legal else None,
            Phase.CALLED: call.t if call else None,
            Phase.COUNTING: swept,
            Phase.SCORED: counted or (evidence.now if final and over_at else None),
        }
        judged: list[Event] = [
            *_with_both_hands(events, evidence.table),
            *_hedged(counts, events, self._rules),
            *_blind_spots(events, evidence, end, final and over_at is None),
            *spreads,
            *([call] if call else []),
            *(PhaseChange(t, phase) for phase, t in changes.items() if t is not None),
        ]
        if legal and (final or over_at or stop is not None):
            over = over_at or stop or evidence.now
            builds = evidence.builds.illegal.values()
            judged += [top for pile in found.nertz for top in pile.tops if top.t < over]
            judged += [build for build in builds if first_play - BEFORE_S < build.t < over]
        return Judgement(judged, piles, swept, stop is not None, arrivals)

    def _spreads(self, since: float, seats: tuple[Seat, ...]) -> list[Spread]:
        table = self._evidence.table
        if self._counted_with != seats:
            self._counted_with, self._counted = seats, {}
        surveys = [survey for survey in self._evidence.surveys if survey.t > since]
        for survey in (survey for survey in surveys if survey.t not in self._counted):
            self._counted[survey.t] = count_survey(survey.t, survey, replace(table, seats=seats))
        return [self._counted[survey.t] for survey in surveys]


def _with_both_hands(events: list[Event], table: Table) -> list[Event]:
    """Partners have four hands between them, so their seat is let be."""
    plays = sorted((e for e in events if isinstance(e, Play)), key=lambda play: play.t)
    second = {
        later
        for seat in table.seats
        for earlier, later in itertools.pairwise(p for p in plays if p.player == seat.name)
        if later.t - earlier.t < AT_ONCE_S and later.pile != earlier.pile and not seat.partners
    }
    return [
        replace(e, both_hands=True) if isinstance(e, Play) and e in second else e for e in events
    ]


def _hedged(counts: list[NertzCount], events: list[Event], rules: HouseRules) -> list[NertzCount]:
    """The countdowns with the doubts that come from the rest of the hand."""
    mid_hand = any(isinstance(event, Standing) for event in events)
    empty = sum(not left for left in {count.player: count.left for count in counts}.values())
    contested = rules.bonus and empty > 1
    hedged = []
    for count in counts:
        doubt = count.doubt
        if count.left and mid_hand:
            doubt = "the Nertz pile was not seen from the deal; slide it out to be counted"
        elif contested and not count.left:
            doubt = CONTESTED
        hedged.append(replace(count, doubt=doubt))
    return hedged


def _blind_spots(
    events: list[Event], evidence: Evidence, end: float, cut_short: bool
) -> list[Doubt]:
    players, reasons = evidence.table.players, []
    blind = [d for d in evidence.blind_spots.doubts(players, evidence.seat_at) if d.t < end]
    if standing := [event.t for event in events if isinstance(event, Standing)]:
        reasons.append(
            (min(standing), "the video starts in mid-hand; spread the center to be counted")
        )
    if cut_short:
        reasons.append((evidence.now, CUT_SHORT))
    return [*blind, *(Doubt(t, players, reason) for t, reason in reasons)]
