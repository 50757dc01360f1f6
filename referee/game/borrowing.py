"""The rule by which a borrowed card scores for whoever played it, and not for its back."""

from collections import Counter
from dataclasses import replace

from referee.game.events import Event, Play, Spread, still_lying
from referee.game.hand import Hand
from referee.game.rules import Borrowing


def as_scored(hand: Hand) -> Hand:
    """Under that rule, the hand as it would be had each borrowed card its player's back."""
    if hand.rules.borrowing != Borrowing.PLAYER_SCORES:
        return hand
    gained: Counter[str | None] = Counter()
    for play in still_lying(hand.in_force.values()):
        gained[play.player] += 1
        gained[play.owner] -= 1

    def scored(event: Event) -> Event:
        if isinstance(event, Spread) and event.total:
            tallies = (
                replace(t, center=max(0, t.center + gained[t.player])) for t in event.tallies
            )
            return replace(event, tallies=tuple(tallies))
        return replace(event, lender=None) if isinstance(event, Play) else event

    return Hand(hand.players, hand.rules).revised(map(scored, hand.in_force.values()))
