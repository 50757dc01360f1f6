"""The table's answers taken as evidence, from which the rest of the hand is inferred again."""

from collections.abc import Sequence
from dataclasses import replace

from referee.game.decisions import Credit, Decision, RaceRuling
from referee.game.events import Doubt, Event, Glimpse, Play
from referee.game.hand import Hand
from referee.game.owners import credited, scorer, told


def answered(hand: Hand, decisions: Sequence[Decision]) -> tuple[Hand, list[Decision]]:
    """The hand, and the decisions that are still to be entered against it.

    An answered play keeps its player here, since a ruling moves its point from the last count.
    """
    plays, glimpses = hand.events(Play), {g.play: g for g in hand.events(Glimpse)}
    answers: dict[Play, str | None] = {}
    about: list[Play | None] = []
    for decision in decisions:
        play = None
        if isinstance(decision, Credit) and (play := decision.at.among([*plays, *glimpses])):
            answers[play] = decision.player
        elif isinstance(decision, RaceRuling) and (play := decision.at.among(plays)):
            answers[play] = scorer(play, hand.rules)  # who was first says nothing of whose card
        about.append(play)
    if not answers:
        return hand, list(decisions)
    times = {play.t for play in answers}
    events: list[Event] = [
        event
        for event in hand.in_force.values()
        if not (isinstance(event, Doubt) and event.t in times)
        and not (isinstance(event, Glimpse) and event.play in answers)
    ]
    events = credited(told(events, answers, hand.rules), hand.players, hand.rules)
    events += [
        replace(play, player=None, lender=None, odds=(), chance=1.0)
        for play in glimpses
        if answers.get(play)
    ]
    denied = {play for play in glimpses if play in answers and not answers[play]}
    left = [decision for decision, play in zip(decisions, about, strict=True) if play not in denied]
    return Hand(hand.players, hand.rules).revised(events), left
