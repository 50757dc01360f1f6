"""Cards that lie on a work pile where the rules don't let them."""

import cmath
import itertools
import math
from collections.abc import Iterator

from referee.game.cards import Card
from referee.game.events import IllegalBuild
from referee.table.zones import Table
from referee.tracking.letters import Letters
from referee.tracking.stays import Stay, Stays
from referee.tracking.work_piles import WorkPiles

LOOK_EVERY_S = 1.0
LEFT_LYING_S = 3.0  # a card that is taken up again sooner was only put down for a moment
BEYOND_DOUBT = 0.98
ASIDE_MM = 12.0  # a card that is further to one side is of the next pile
STEP_MM = (10.0, 40.0)  # down a cascade, from one card to the next


class Builds:
    def __init__(self, table: Table) -> None:
        self._piles = [WorkPiles(table, seat) for seat in table.seats]
        self._looked_at = -math.inf
        self._first_seen: dict[tuple[str, Card, Card], float] = {}
        self.illegal: dict[tuple[str, Card, Card], IllegalBuild] = {}

    def see(self, stays: Stays, letters: Letters) -> None:
        if stays.now - self._looked_at < LOOK_EVERY_S:
            return
        self._looked_at = stays.now
        for piles in self._piles:
            for card, onto, stay in _misfits(piles.among(stays), letters, stays.now):
                key = piles.seat.name, card, onto
                if stays.now - self._first_seen.setdefault(key, stays.now) >= LEFT_LYING_S:
                    build = IllegalBuild(round(stay.since, 3), *key, stay.place)
                    self.illegal.setdefault(key, build)


def _misfits(
    piles: list[list[Stay]], letters: Letters, now: float
) -> Iterator[tuple[Card, Card, Stay]]:
    def read(stay: Stay) -> Card | None:
        plain = stay.lying and (stay.last_seen == now or not stay.indices)
        cards = letters.cards(stay.face, BEYOND_DOUBT) if plain and stay.face else {}
        return next(iter(cards), None)

    for pile in piles:
        for above, (under, over) in enumerate(itertools.pairwise(pile), 2):
            # Cards come in the order in which they lie. If not, one is another pile's, or misread.
            in_order = (
                under.since < over.since <= min((c.since for c in pile[above:]), default=math.inf)
            )
            onto, card = read(under), read(over)
            if not (in_order and _lies_on(over, under) and onto and card):
                continue
            if card != onto and not may_follow(card, onto):
                yield card, onto, over


def _lies_on(over: Stay, under: Stay) -> bool:
    step = (complex(*over.place) - complex(*under.place)) / cmath.rect(1, under.pose.angle)
    return abs(step.real) < ASIDE_MM and STEP_MM[0] < abs(step.imag) < STEP_MM[1]


def may_follow(card: Card, onto: Card) -> bool:
    """Directly, or with cards between them that don't show."""
    steps = onto.rank - card.rank
    return 0 < steps <= 3 and (card.suit.red != onto.suit.red) == (steps % 2 == 1)
