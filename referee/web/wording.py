"""What people decided, in words: for Undo, and for a decision that no longer fits its hand."""

from referee.game.cards import Card
from referee.game.decisions import (
    Backs,
    Caller,
    CenterCount,
    Credit,
    Decision,
    FoulRuling,
    NertzLeft,
    RaceRuling,
    Recount,
    Stop,
)
from referee.game.events import clock
from referee.storage.stored_hand import Change, StoredHand


def change_in_words(stored: StoredHand, change: Change, start: float) -> str:
    """`start` is when the hand's own clock, which the pages show, stands at 0."""
    if change.seating:
        return "who sat where"
    decisions = [stored.recasting.decision(decision) for decision in change.decisions]
    if any(isinstance(decision, Caller) for decision in decisions):  # it says how play stopped
        decisions = [decision for decision in decisions if not isinstance(decision, Stop)]
    return "; ".join(in_words(decision, start) for decision in decisions)


def in_words(decision: Decision, start: float) -> str:
    match decision:
        case Recount(player=player, center=center, nertz_left=left):
            return f"{player}'s count of {center} in the center and {left} left"
        case CenterCount(player=player, center=center):
            return f"{player}'s count of {center} in the center"
        case Backs(player=player, center=center):
            return f"{center} of {player}'s backs in a photo"
        case NertzLeft(player=player, left=left):
            return f"{player}'s Nertz pile of {left}"
        case Credit() | RaceRuling() | FoulRuling():
            return _ruling(decision, start)
        case Stop(t=t):
            return f"the call at {clock(t - start)}"
        case Caller(player=player):
            return f"{player} as the caller" if player else "the end with no caller"
    return "leaving the hand out" if decision.void else "counting the hand again"


def _ruling(ruling: Credit | RaceRuling | FoulRuling, start: float) -> str:
    card = ruling.at.card
    what = f"the {Card.parse(card).spoken}" if card else "the call"
    where = f"{what} at {clock(ruling.at.t - start)}"
    if isinstance(ruling, FoulRuling):
        return f"{'upholding' if ruling.upheld else 'dismissing'} the foul of {where}"
    if isinstance(ruling, RaceRuling):
        return f"giving the race for {where} to {ruling.winner or 'both'}"
    return f"giving {where} to {ruling.player or 'nobody'}"
