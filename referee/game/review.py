"""What a player can learn from a hand: the chances that their Nertz card had, and missed."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

from referee.game.cards import ACE, Card
from referee.game.events import SURE, NertzTop, Play, Removal
from referee.game.hand import Hand

MISSED_S = 5.0  # anyone may take a few seconds to look up from their stock


@dataclass(frozen=True)
class MissedChance:
    t: float
    player: str
    card: Card
    seconds: float


def missed_chances(hand: Hand, over: float) -> list[MissedChance]:
    """The longest one of each Nertz card, up to when the hand was `over`."""
    start = min((play.t for play in hand.events(Play)), default=math.inf)
    missed = []
    for top in hand.events(NertzTop):
        spells = [(start, over)] if top.card.rank == ACE else _openings(hand, top.card, over)
        shared = [(max(since, top.t), min(until, top.until, over)) for since, until in spells]
        since, until = max(shared, key=lambda spell: spell[1] - spell[0], default=(0, 0))
        if until - since >= MISSED_S:
            missed.append(MissedChance(since, top.player, top.card, until - since))
    return sorted(missed, key=lambda chance: chance.t)


def _openings(hand: Hand, card: Card, over: float) -> Iterator[tuple[float, float]]:
    """When a center pile would have taken it. A hidden play could have come at any time."""
    changes: list[Play | Removal] = [*hand.events(Play), *hand.events(Removal)]
    changes.sort(key=lambda change: (change.pile, change.t))
    for _, pile in itertools.groupby(changes, lambda change: change.pile):
        for top, then in itertools.pairwise([*pile, None]):
            if not isinstance(top, Play) or top.inferred or top.misplay or top.chance < SURE:
                continue
            if card.follows(top.card) and not (isinstance(then, Play) and then.inferred):
                yield top.t, then.t if then else over
