"""A hand whose watching broke off, joined to what is seen once it is taken up again."""

from collections.abc import Sequence
from dataclasses import replace

from referee.game.events import Call, Doubt, Event, NertzCount, Play, Race, Removal, Standing
from referee.game.hand import Hand


def broken_off(hand: Hand) -> Hand:
    """For a hand that never had its last word, because the referee was stopped."""
    if hand.events(Call) or not hand.in_force:
        return hand
    t = max(event.t for event in hand.in_force.values())
    doubt = Doubt(t, hand.players, "the referee was stopped in mid-hand", timed=True)
    return hand.revised([*hand.in_force.values(), doubt])


def joined(earlier: Hand, later: Hand) -> Sequence[Event]:
    """`later` began in mid-hand, on the same clock. The piles that it found were `earlier`'s."""
    piles = max((play.pile for play in earlier.events(Play)), default=0)
    left = {count.player: count.left for count in earlier.events(NertzCount)}
    events: list[Event] = list(earlier.in_force.values())
    for event in later.in_force.values():
        if isinstance(event, Play | Race | Removal):
            events.append(replace(event, pile=event.pile + piles))
        elif isinstance(event, NertzCount) and event.left:
            size = later.rules.pile_size(event.player)
            gone = size - left.get(event.player, size)
            events.append(replace(event, left=max(1, event.left - gone), odds=()))
        elif not isinstance(event, Standing):
            events.append(event)
    return events
