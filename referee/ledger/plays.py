"""The stream's list of plays, put right by the table's answers and by the likeliest story."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.game.decisions import Anchor, Credit, Decision, FoulRuling, RaceRuling
from referee.game.events import Doubt, Event, Glimpse, Play, Race
from referee.game.hand import Hand


def answered(hand: Hand, decisions: Sequence[Decision]) -> tuple[Hand, list[Decision]]:
    """The hand with those plays settled that people have spoken of, and the decisions left.

    To say whose a card is, is evidence. To say who was first says nothing of whose it is.
    """
    plays, glimpsed = hand.events(Play), [glimpse.play for glimpse in hand.events(Glimpse)]
    owners: dict[Play, str | None] = {}
    about: list[Play | None] = []
    for decision in decisions:
        play = None
        if isinstance(decision, Credit | RaceRuling | FoulRuling):
            near = (play for play in glimpsed if decision.at.among([play]))
            play = decision.at.among(plays) or max(near, key=lambda p: p.chance, default=None)
        if play and isinstance(decision, Credit) and (decision.player or play in glimpsed):
            owners[play] = decision.player
        elif play:
            owners.setdefault(play, play.owner)
        about.append(play)
    if not owners:
        return hand, list(decisions)
    times, denied = (
        {play.t for play in owners},
        [play for play in glimpsed if owners.get(play, "") is None],
    )
    named = put_right(
        hand, {p: name for p, name in owners.items() if name or p in denied}, settled=True
    )
    events = (e for e in named.in_force.values() if not (isinstance(e, Doubt) and e.t in times))
    left = [decision for decision, play in zip(decisions, about, strict=True) if play not in denied]
    return Hand(hand.players, hand.rules).revised(events), left


def put_right(hand: Hand, owners: Mapping[Play, str | None], settled: bool = False) -> Hand:
    """A play with no owner was never made. A race names whoever its play does."""
    changes: dict[Event, Event | None] = {}
    glimpses, races = {g.play: g for g in hand.events(Glimpse)}, hand.events(Race)
    for play, owner in owners.items():
        new = play if owner == play.owner else replace(play, player=owner, lender=None)
        new = replace(new, odds=(), chance=1.0) if settled else new
        if new is not play or play in glimpses:
            changes[glimpses.get(play, play)] = new if owner or not play.odds else None
        if new.player != play.player and (race := Anchor.of(play).among(races)):
            changes[race] = _won_by(race, play.player, owner) if owner else None
    events = (changes.get(event, event) for event in hand.in_force.values())
    return Hand(hand.players, hand.rules).revised(filter(None, events)) if changes else hand


def _won_by(race: Race, old: str | None, new: str) -> Race:
    """If the other card proves to have stayed, the arms were misread, and time nothing."""
    if new in race.players:
        players = (new, *(name for name in race.players if name != new))
        return Race(race.t, race.pile, race.card, players, None, None, place=race.place)
    players = tuple(new if name == old else name for name in race.players)
    return replace(
        race, players=players, first=new if race.first and race.first == old else race.first
    )
