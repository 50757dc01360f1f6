"""The stream's list of plays, put right by the table's answers and by the likeliest story."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.game.decisions import Credit, Decision, FoulRuling, RaceRuling
from referee.game.events import Doubt, Event, FoulKind, Glimpse, Play
from referee.game.hand import Hand


def play_meant(hand: Hand, decision: Decision) -> Play | None:
    if not isinstance(decision, Credit | RaceRuling | FoulRuling):
        return None
    near = (g.play for g in hand.events(Glimpse) if decision.at.among([g.play]))
    return decision.at.among(hand.events(Play)) or max(near, key=lambda p: p.chance, default=None)


def moves_a_point(decision: Decision) -> bool:
    late = FoulKind.AFTER_CALL, FoulKind.TAKEN_BACK
    return isinstance(decision, RaceRuling) or (
        isinstance(decision, FoulRuling) and decision.foul in late
    )


def answered(
    hand: Hand, decisions: Sequence[Decision], shown: Mapping[Play, str | None]
) -> tuple[Hand, list[Decision]]:
    """The hand with those plays settled that people have spoken of, and the decisions left.

    To say whose a card is, is evidence. A ruling leaves it with the owner who was `shown`.
    """
    glimpsed = {glimpse.play for glimpse in hand.events(Glimpse)}
    about = [play_meant(hand, decision) for decision in decisions]
    owners = {play: name for play, name in shown.items() if name}
    denied: set[Play] = set()
    for decision, play in zip(decisions, about, strict=True):
        if play and isinstance(decision, Credit):
            denied = (
                denied | {play} if not decision.player and play in glimpsed else denied - {play}
            )
            if name := decision.player or owners.get(play) or play.owner:
                owners[play] = name
    if not owners:
        return hand, list(decisions)
    named = put_right(hand, {**owners, **dict.fromkeys(denied)}, settled=True)
    times = {play.t for play in owners}
    events = (e for e in named.in_force.values() if not (_is_of_one_play(e) and e.t in times))
    left = [decision for decision, play in zip(decisions, about, strict=True) if play not in denied]
    return Hand(hand.players, hand.rules).revised(events), left


def _is_of_one_play(event: Event) -> bool:
    """A doubt that asks something, or that version 1 stored about a card that came twice."""
    return isinstance(event, Doubt) and (
        event.reason.endswith("?") or " is credited with " in event.reason
    )


def put_right(hand: Hand, owners: Mapping[Play, str | None], settled: bool = False) -> Hand:
    """A play with no owner was never made."""
    changes: dict[Event, Event | None] = {}
    glimpses = {g.play: g for g in hand.events(Glimpse)}
    for play, owner in owners.items():
        new = play if owner == play.owner else replace(play, player=owner, lender=None)
        new = replace(new, odds=(), chance=1.0) if settled else new
        if new is not play or play in glimpses:
            changes[glimpses.get(play, play)] = new if owner or not play.odds else None
    events = (changes.get(event, event) for event in hand.in_force.values())
    return Hand(hand.players, hand.rules).revised(filter(None, events)) if changes else hand
