"""A signalled call, laid over a hand's events. They are kept without it, so it can be withdrawn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.game.events import Call, Doubt, Event, NertzCount, Phase, PhaseChange, Play, Spread
from referee.game.rules import HouseRules, InFlight

SETTLING_S = 0.75  # moves already begun end this soon after the call
DEAD_HEAT_S = 0.06  # a landing is timed no better
CUT_SHORT = "the video ends before the table has stopped"
CONTESTED = "more than one Nertz pile is empty; who called?"


def called(events: Sequence[Event], call: Call, rules: HouseRules) -> list[Event]:
    """If the call names nobody, it was whoever had first emptied their Nertz pile."""
    end = max(call.t, last_play(events)) + SETTLING_S  # gathering the cards is not play
    kept: list[Event] = []
    for event in events:
        match event:
            case Call() | PhaseChange(phase=Phase.CALLED):
                pass
            case Doubt(t=t, reason=reason) if reason == CUT_SHORT and t > call.t - SETTLING_S:
                kept.append(PhaseChange(max(t, call.t), Phase.SCORED))
            case Spread() | PhaseChange():
                kept.append(event)
            case Play() if event.t < end and rules.in_flight != InFlight.COUNTS:
                kept += [judged for judged in _in_time(event, call) if _is_news(judged, events)]
            case NertzCount(doubt=doubt) if event.t < end and doubt == CONTESTED and call.by:
                kept.append(replace(event, doubt=None))
            case _ if event.t < end:
                kept.append(event)
    by = call.by or first_emptied(events, call.t)
    phases = [event.t for event in kept if _is_after_play(event)]
    return [PhaseChange(min([call.t, *phases]), Phase.CALLED), *kept, replace(call, by=by)]


def last_play(events: Sequence[Event]) -> float:
    return max((e.t for e in events if isinstance(e, Play) and not e.misplay), default=0.0)


def first_emptied(events: Sequence[Event], by_t: float) -> str | None:
    counts = sorted(
        (e for e in events if isinstance(e, NertzCount) and e.t <= by_t), key=lambda c: c.t
    )
    latest = {count.player: count for count in counts}
    return next((c.player for c in counts if not c.left and latest[c.player] is c), None)


def _in_time(play: Play, call: Call) -> Iterator[Play | Doubt]:
    """A card that lands as the call comes gets the benefit of the doubt."""
    if abs(play.t - call.t) > DEAD_HEAT_S or not play.owner:
        yield play
        return
    t = min(play.t, call.t)
    yield replace(play, t=t)
    yield Doubt(t, (play.owner,), f"was the {play.card.spoken} down before the call?")


def _is_news(judged: Play | Doubt, events: Sequence[Event]) -> bool:
    return isinstance(judged, Play) or judged not in events


def _is_after_play(event: Event) -> bool:
    return isinstance(event, PhaseChange) and event.phase in (Phase.COUNTING, Phase.SCORED)
