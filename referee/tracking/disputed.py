"""The center cards on which the search's hypotheses disagree, with the chance of each."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from referee.game.cards import Card
from referee.tracking.center import Center, PileCard
from referee.tracking.search import Beam


@dataclass(frozen=True)
class Disputed:
    doubted: dict[PileCard, float]  # the likeliest center has these
    glimpsed: dict[Card, float]  # and lacks these


def disputed(beam: Beam[Center], end: float) -> Disputed:
    best = _cards(beam[0][1], end)
    doubted: dict[PileCard, float] = defaultdict(lambda: 1.0)
    glimpsed: dict[Card, float] = defaultdict(float)
    for chance, center in beam[1:]:
        other = _cards(center, end)
        for layer in _beyond(best, other):
            doubted[layer] -= chance
        for layer in _beyond(other, best):
            glimpsed[layer.card] += chance
    return Disputed(dict(doubted), dict(glimpsed))


def _cards(center: Center, end: float) -> set[PileCard]:
    layers = (layer for pile in center for layer in pile.layers)
    return {c.bare for c in layers if c.reading.t <= end and not c.standing}


def _beyond(ours: set[PileCard], theirs: set[PileCard]) -> Iterator[PileCard]:
    """Of more copies of a card than they have, those that are furthest in time from theirs."""
    ours, theirs = ours - theirs, theirs - ours
    for card, count in (Counter(c.card for c in ours) - Counter(c.card for c in theirs)).items():
        times = [layer.reading.t for layer in theirs if layer.card == card]
        apart = {
            layer: (min((abs(layer.reading.t - t) for t in times), default=0), layer.reading.t)
            for layer in ours
            if layer.card == card
        }
        yield from sorted(apart, key=apart.__getitem__)[-count:]
