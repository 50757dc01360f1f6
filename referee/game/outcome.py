"""The fold from a hand's events and the table's decisions to the score that stands."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.errors import BadInputError
from referee.game.answers import answered
from referee.game.borrowing import as_scored
from referee.game.calling import called, first_emptied, last_play
from referee.game.counts import Said
from referee.game.decisions import (
    Caller,
    Decision,
    FoulRuling,
    NertzLeft,
    RaceRuling,
    Recount,
    Void,
    player_named,
    stopped_at,
)
from referee.game.events import Call, Event, FoulKind, Phase, PhaseChange, Play, Race, Spread
from referee.game.hand import Hand
from referee.game.ledger import Ledger
from referee.game.report import Foul, Report, report
from referee.game.scoring import Count, check_caller, impossibility, score, score_spread
from referee.game.span import span_of

SAME_CALL_S = 3.0  # hands are full of cards, so the button comes this long after the shout


@dataclass(frozen=True)
class Outcome:
    report: Report
    void: bool
    stopped_at: float | None  # by a call or without one
    scoring: dict[Play, tuple[str, ...]]  # whom each of the report's plays scores for
    rulings: dict[Race | Foul, RaceRuling | FoulRuling]
    unplaced: tuple[Decision, ...]  # they fit nothing in the hand as it is now judged

    @property
    def over(self) -> bool:
        return self.report.phase not in (Phase.DEALT, Phase.PLAYING)


def outcome(hand: Hand, decisions: Sequence[Decision], start: float | None = None) -> Outcome:
    """`start` is the first moment of the hand's video, once that has been cut."""
    caller = next((d for d in reversed(decisions) if isinstance(d, Caller)), None)
    uncalled = caller is not None and caller.player is None
    events = _with_the_call(hand, stopped_at(decisions), caller)
    judged, to_enter = answered(Hand(hand.players, hand.rules).revised(events), decisions)
    judged = as_scored(judged)
    call = next(iter(judged.events(Call)), None)
    said = Said(
        frozenset(d.player for d in decisions if isinstance(d, Recount)),
        {d.player: d.left for d in decisions if isinstance(d, NertzLeft)},
        caller is not None,
        span_of(hand, None)[0] if start is None else start,
    )
    seen = _seen(judged, call, said)
    if uncalled:
        seen = replace(seen, fouls=tuple(f for f in seen.fouls if f.kind != FoulKind.FALSE_CALL))
    ledger = Ledger(judged, seen)
    unplaced = tuple(decision for decision in to_enter if not ledger.enter(decision))
    by = caller.player if caller else seen.call.by if seen.call else None
    stopped = call is not None or (bool(decisions) and not hand.entries)
    ruled = replace(
        seen,
        phase=Phase.CALLED
        if stopped and seen.phase in (Phase.DEALT, Phase.PLAYING)
        else seen.phase,
        call=None if uncalled else seen.call,
        plays=tuple(ledger.credited(play) for play in seen.plays),
        scores=tuple(score(count, hand.rules, by) for count in ledger.counts()),
    )
    return Outcome(
        ruled,
        next((d.void for d in reversed(decisions) if isinstance(d, Void)), False),
        call.t if call else None,
        {ledger.credited(play): ledger.owners[play] for play in seen.plays},
        ledger.rulings,
        unplaced,
    )


def check_decisions(hand: Hand, decisions: Sequence[Decision]) -> None:
    for decision in decisions:
        if (name := player_named(decision)) is not None and name not in hand.players:
            raise BadInputError(f"{name} did not play in this hand")
        if isinstance(decision, Recount) and (why := impossibility(decision.count, hand.rules)):
            raise BadInputError(why)
        if isinstance(decision, NertzLeft) and (
            why := impossibility(Count(decision.player, 0, decision.left), hand.rules)
        ):
            raise BadInputError(why)


def check_call(before: Outcome, after: Outcome) -> None:
    """A caller has no Nertz cards left, unless the hand shows that as a false call."""
    if (caller := _caller_with_cards(after)) and caller != _caller_with_cards(before):
        check_caller(Count(caller[0], 0, caller[1]))


def _caller_with_cards(ruled: Outcome) -> tuple[str, int] | None:
    call, fouls = ruled.report.call, ruled.report.fouls
    if call is None or any(foul.kind == FoulKind.FALSE_CALL for foul in fouls):
        return None
    counts = (score.count for score in ruled.report.scores)
    return next(
        ((c.player, c.nertz_left) for c in counts if c.player == call.by and c.nertz_left), None
    )


def _with_the_call(hand: Hand, pressed: float | None, caller: Caller | None) -> list[Event]:
    events = list(hand.in_force.values())
    call = min(hand.events(Call), key=lambda call: call.inferred, default=None)
    if pressed is not None:
        same = call and (not call.inferred or abs(call.t - pressed) < SAME_CALL_S)
        by = (call.by if call and same else None) or first_emptied(events, pressed)
        events = called(events, Call(pressed, caller.player if caller else None), hand.rules)
        call = Call(pressed, by)
    elif call and not call.inferred:
        return _with_the_call(_unsignalled(hand, call), None, caller)
    if caller:
        last = max((event.t for event in events), default=0.0)
        call = replace(call or Call(last, None, inferred=True), by=caller.player)
    events = [event for event in events if not isinstance(event, Call)]
    return [*events, call] if call else events


def _unsignalled(hand: Hand, call: Call) -> Hand:
    """Version 1 logged the button's call among the events, where it outlived being withdrawn."""
    events: list[Event] = [
        event
        for event in hand.in_force.values()
        if not isinstance(event, Call) and event != PhaseChange(call.t, Phase.CALLED)
    ]
    if by := first_emptied(events, math.inf):
        t = last_play(events)
        events += [Call(t, by, inferred=True), PhaseChange(t, Phase.CALLED)]
    return Hand(hand.players, hand.rules).revised(events)


def _seen(hand: Hand, call: Call | None, said: Said) -> Report:
    """The machine's report, given the call."""
    seen = report(hand, said)
    events = hand.in_force.values()
    if seen.spread and all(isinstance(e, Spread | Call | PhaseChange) for e in events):  # a photo
        scores = sorted(
            score_spread(seen.spread, hand.rules, call.by if call else None, said.nertz_left),
            key=lambda s: hand.players.index(s.count.player),
        )
        emptied = [s.count.player for s in scores if not s.count.nertz_left]
        call = call or (Call(0.0, emptied[0], inferred=True) if len(emptied) == 1 else None)
        seen = replace(seen, phase=Phase.SCORED, call=call, scores=tuple(scores))
    return seen
