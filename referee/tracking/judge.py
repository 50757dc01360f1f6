"""The evidence of one hand as the events that best explain it."""

import itertools
import math
from dataclasses import dataclass, replace

from referee.game.calling import CONTESTED, CUT_SHORT, SETTLING_S, called
from referee.game.events import (
    Doubt,
    Event,
    NertzCount,
    Phase,
    PhaseChange,
    Play,
    Standing,
    clock,
    still_lying,
)
from referee.game.rules import AT_ONCE_S, Borrowing
from referee.table.zones import Table
from referee.tracking import phases
from referee.tracking.evidence import Evidence

SWEEPING_S = 1.0  # between the first pile and the second being gathered


@dataclass(frozen=True)
class Judgement:
    events: list[Event]
    swept: float | None


def judge(evidence: Evidence, final: bool) -> Judgement:
    """`final` means that no more will be seen of this hand."""
    stories = evidence.stories(phases.without_false_start(evidence.center.piles))
    swept = phases.swept_at({pile: story.legal_plays for pile, story in stories.items()})
    stop = evidence.stopped_at
    if swept is None and stop is not None and evidence.since < stop <= evidence.now:
        swept = phases.cleared_after(stop, evidence.center.piles)
    end = swept or math.inf
    events = [
        e for pile, story in stories.items() if pile.born < end for e in story.events() if e.t < end
    ]
    if evidence.rules.borrowing == Borrowing.NOT_ALLOWED:
        events = evidence.departures.credited(events, evidence.table.players)
    if swept:  # a lone misplay that went with the piles had not been taken back
        events += [
            play
            for pile, story in stories.items()
            if (play := story.lone_misplay_gone) and play.t < swept < (pile.ended or 0) + SWEEPING_S
        ]
    legal = [event.t for event in events if isinstance(event, Play) and not event.misplay]
    first_play, last_play = min(legal, default=evidence.now), max(legal, default=-math.inf)
    events += [e for story in stories.values() if (e := story.lone_ace_taken) and e.t < last_play]
    countdowns = phases.with_tidying_doubted(
        [
            watch.countdown(evidence.rules, evidence.since, first_play, end, evidence.now)
            for watch in evidence.nertz
        ],
        last_play if legal else evidence.now,
    )
    if stop is not None and not evidence.since <= stop <= min(end, evidence.now + 0.1):
        stop = None  # it belongs to another hand, or is yet to come
    call = None
    if legal:
        misplays = [event.t for event in events if isinstance(event, Play) and event.misplay]
        call = phases.inferred_call(
            countdowns, last_play, misplays, evidence.bustle, math.inf if swept else evidence.now
        )
    if call:  # gathering the cards is not play
        end = max(call.t, last_play, stop or 0) + SETTLING_S
    events = [event for event in events if event.t < end]
    counts = [count for counts in countdowns for count in counts if count.t < end]
    over_at = call.t if call else swept
    spreads = [spread for spread in evidence.spreads if spread.t > (over_at or last_play)]
    while len(spreads) > 1 and not spreads[-1].total and any(spread.total for spread in spreads):
        spreads.pop()  # the center has been cleared, and the zones may hold the next deal
    counted = next((spread.t for spread in spreads if spread.total), None)
    changes = {
        Phase.PLAYING: first_play if legal else None,
        Phase.CALLED: call.t if call else None,
        Phase.COUNTING: swept,
        Phase.SCORED: counted or (evidence.now if final and over_at else None),
    }
    cut_short = final and over_at is None
    judged: list[Event] = [
        *_with_both_hands(events, evidence.table),
        *(
            doubt
            for doubt in evidence.lost_cards()
            if first_play < doubt.t < end and doubt.t not in legal
        ),
        *_played_twice(events, evidence.table),
        *_hedged(counts, events, evidence),
        *_blind_spots(events, evidence, end, cut_short),
        *spreads,
        *([call] if call else []),
        *(PhaseChange(t, phase) for phase, t in changes.items() if t is not None),
    ]
    if evidence.heard and stop is not None:
        judged = called(judged, evidence.heard, evidence.rules)
    return Judgement(judged, swept)


def _with_both_hands(events: list[Event], table: Table) -> list[Event]:
    """Partners have four hands between them, so their seat is let be."""
    doubted = {event.t for event in events if isinstance(event, Doubt)}
    plays = sorted(
        (e for e in events if isinstance(e, Play) and e.t not in doubted), key=lambda play: play.t
    )
    second = {
        later
        for seat in table.seats
        for earlier, later in itertools.pairwise(p for p in plays if p.player == seat.name)
        if later.t - earlier.t < AT_ONCE_S and not seat.partners
    }
    return [
        replace(e, both_hands=True) if isinstance(e, Play) and e in second else e for e in events
    ]


def _played_twice(events: list[Event], table: Table) -> list[Doubt]:
    """A deck has each card once, so one of the two was someone else's."""
    return [
        Doubt(play.t, table.players, f"{play.owner} is credited with the {play.card} twice")
        for play, other in itertools.combinations(still_lying(events), 2)
        if play.card == other.card and play.owner and play.owner == other.owner
    ]


def _hedged(counts: list[NertzCount], events: list[Event], evidence: Evidence) -> list[NertzCount]:
    """The countdowns with the doubts that come from the rest of the hand."""
    mid_hand = any(isinstance(event, Standing) for event in events)
    empty = sum(not left for left in {count.player: count.left for count in counts}.values())
    contested = evidence.rules.bonus and empty > 1
    hedged = []
    for count in counts:
        doubt = None if mid_hand and not count.left else count.doubt
        if count.left and mid_hand:
            doubt = "the Nertz pile was not seen from the deal; slide it out to be counted"
        elif count.left and any(start < count.t for start, _ in evidence.gaps):
            doubt = "a Nertz card may have left during a gap in the video"
        elif contested and not count.left:
            doubt = CONTESTED
        hedged.append(replace(count, doubt=doubt))
    return hedged


def _blind_spots(
    events: list[Event], evidence: Evidence, end: float, cut_short: bool
) -> list[Doubt]:
    reasons = [
        (start, f"the video has a gap from {clock(start)} to {clock(stop)}")
        for start, stop in evidence.gaps
        if start < end
    ]
    if standing := [event.t for event in events if isinstance(event, Standing)]:
        reasons.append(
            (min(standing), "the video starts in mid-hand; spread the center to be counted")
        )
    if evidence.adrift_since < end:
        reasons.append((evidence.adrift_since, "the camera moved; set the table up again"))
    if cut_short:
        reasons.append((evidence.now, CUT_SHORT))
    return [Doubt(t, evidence.table.players, reason) for t, reason in reasons]
