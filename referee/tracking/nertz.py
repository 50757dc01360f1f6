"""A seat's Nertz pile, and the moves that could have led to each reading of it."""

import math
from collections.abc import Hashable, Iterator
from typing import NamedTuple, TypeAlias

from referee.game.cards import Card
from referee.table.geometry import Point
from referee.tracking.evidence import Evidence
from referee.tracking.likelihood import WHOLE_ODDS, Likelihood
from referee.tracking.readings import ON_PILE_MM, Reading
from referee.tracking.search import Moves
from referee.tracking.stays import Stay
from referee.tracking.weights import Weights
from referee.tracking.witnesses import FETCHED_S, trust

SCATTER_MM = 7.0
AT_PILE_MM = 0.8 * ON_PILE_MM  # the first work pile may lie close by
ROUND_TRIP_S = 0.6  # no arm puts a card away and comes back for the next any sooner
QUICKEST_S = 0.25  # from one card showing to the next, when two are taken at once
MOST_UNSEEN = 6


class ShownTop(NamedTuple):
    """What showed on the pile for a while."""

    card: Card | None  # None for a back, or for no card
    shed: int  # how many cards had left the pile by then
    reading: Reading  # the first
    stays: tuple[Stay, ...] = ()

    @property
    def first_seen(self) -> float:
        return min(self.stays[0].since, self.reading.t) if self.stays else self.reading.t

    @property
    def last_seen(self) -> float:
        return max((stay.last_seen for stay in self.stays), default=self.reading.t)


class NertzPile(NamedTuple):
    place: Point
    tops: tuple[ShownTop, ...]

    @property
    def bare(self) -> bool:
        return self.tops[-1].reading.stay is None

    @property
    def lies_face_down(self) -> bool:
        """Whether its last two cards each showed a back before it was turned."""
        backs = {top.shed for top in self.tops[-6:] if top.card is None and top.reading.stay}
        return len(backs - {0}) > 1


NertzOptions: TypeAlias = Iterator[tuple[float, NertzPile]]


def gist(pile: NertzPile) -> Hashable:
    return pile.tops[-1].card, pile.tops[-1].shed, pile.bare


class NertzMoves:
    def __init__(self, evidence: Evidence, weights: Weights, player: str, size: int) -> None:
        self._evidence, self._weights, self._odds = evidence, weights, weights.moves
        self._player, self._size = player, size
        self._hidden: dict[tuple[float, float], float] = {}

    def of(self, reading: Reading) -> Moves[NertzPile] | None:
        if not (reading.stay and reading.stay.face):
            return lambda pile: self._no_face(pile, reading)
        fit = Likelihood(reading, self._evidence, self._weights)
        return (lambda pile: self._face(pile, reading, fit)) if fit.matters else None

    def unwatched(self, pile: NertzPile, end: float) -> NertzOptions:
        """Cards may have gone under an arm that has hidden the pile ever since."""
        yield 0.0, pile
        top = pile.tops[-1]
        went = self._went_elsewhere(pile) if top.card else 0.0
        for odds, unseen in self._unseen(pile, end):
            if top.shed + unseen <= self._size and not pile.bare:
                after = ShownTop(None, top.shed + unseen, Reading(top.last_seen, pile.place, None))
                yield odds + went, _then(pile, after)

    def _no_face(self, pile: NertzPile, reading: Reading) -> NertzOptions:
        top, bare = pile.tops[-1], reading.stay is None
        yield 0.0, pile
        if math.dist(pile.place, reading.place) > AT_PILE_MM:
            return
        if top.card is None and pile.bare == bare:
            yield WHOLE_ODDS, pile
            return
        for odds, shed in self._sheddings(pile, reading):
            if shed == self._size if bare else shed < self._size:
                yield WHOLE_ODDS + odds, _then(pile, ShownTop(None, shed, reading))
        if bare:  # it was picked up, or pushed aside
            odds = self._odds["picked_up"] - max(0.0, self._went_elsewhere(pile))
            yield WHOLE_ODDS + odds, _then(pile, ShownTop(None, top.shed, reading))

    def _face(self, pile: NertzPile, reading: Reading, fit: Likelihood) -> NertzOptions:
        stay, top = reading.stay, pile.tops[-1]
        assert stay
        if stay in top.stays and top.card:
            yield fit.odds, pile  # the same look again is no new evidence
            return
        yield 0.0, pile
        far = math.dist(pile.place, stay.place) > AT_PILE_MM
        if far and not (reading.whole and pile.bare and top.shed < self._size):
            return
        # A card that lies apart may as well be a work pile's.
        near = self._odds["slide"] - fit.odds if far else fit.at(pile.place, SCATTER_MM)
        there = pile._replace(place=stay.place) if reading.whole else pile
        if top.card:
            again = top._replace(stays=(*top.stays, stay))
            yield near + fit.of(top.card), there._replace(tops=(*pile.tops[:-1], again))
        for old in pile.tops[-3:-1]:
            if old.card and old.card != top.card and old.shed >= top.shed - 1:
                back = self._odds["put_back"] if old.shed < top.shed else -self._odds["vanish"] / 2
                yield (
                    near + fit.of(old.card) + back,
                    _then(there, ShownTop(old.card, old.shed, reading, (stay,))),
                )
        if top.card and top.last_seen > stay.last_seen + QUICKEST_S:
            # The old top outlasted it. It passed over the pile, or showed while that was lifted.
            if any(old.since > stay.first_seen for old in top.stays):
                yield near + fit.odds + self._odds["play"] + self._odds["put_back"], pile
            return
        known = {
            top.card,
            *(
                old.card
                for old in pile.tops
                if any(s.whole for s in old.stays) and old.shed <= top.shed
            ),
        }
        for card in (card for card in fit.cards if card not in known and not far):
            new = self._odds["seen_before"] * (
                not reading.whole and self._was_out(card, pile, reading)
            )
            for odds, shed in self._sheddings(pile, reading):
                if shed < self._size:
                    yield (
                        near + fit.of(card) + odds + new,
                        _then(there, ShownTop(card, shed, reading, (stay,))),
                    )

    def _sheddings(self, pile: NertzPile, reading: Reading) -> Iterator[tuple[float, int]]:
        """How many cards may have left in all, given that the top has changed."""
        top = pile.tops[-1]
        shed, went = top.shed, 0.0
        if top.card:
            shed, went = shed + 1, self._odds["play"] + self._went_elsewhere(pile)
        shown = reading.came
        if top.card and top.shed and shown - top.first_seen < QUICKEST_S:
            went += self._odds["at_once"]
        unturned = reading.stay and reading.stay.face and shown - top.last_seen < ROUND_TRIP_S
        if top.card and unturned and pile.lies_face_down:
            went += self._odds["at_once"]
        yield went, shed
        for odds, unseen in self._unseen(pile, shown):
            yield went + odds, shed + unseen

    def _unseen(self, pile: NertzPile, until: float) -> Iterator[tuple[float, int]]:
        """Cards leave at a steady rate while the pile is hidden: a Poisson count, against none."""
        key = pile.tops[-1].last_seen, until
        if key not in self._hidden:
            self._hidden[key] = self._evidence.hiding.hidden_s(pile.place, *key, ROUND_TRIP_S)
        hidden_s = self._hidden[key]
        expected = hidden_s * math.exp(self._odds["shed_hidden"]) + math.exp(
            self._odds["shed_unread"]
        )
        for count in range(1, MOST_UNSEEN + 1):
            if count <= 2 + hidden_s / ROUND_TRIP_S:
                yield count * math.log(expected) - math.lgamma(count + 1), count

    def _was_out(self, card: Card, pile: NertzPile, reading: Reading) -> bool:
        """A card that has shown elsewhere in the layout is only being held over the pile."""
        return any(
            stay.first_seen < reading.t
            and trust(stay, chance) > 0.5
            and self._evidence.seat_at(stay) == self._player
            and math.dist(stay.place, pile.place) > ON_PILE_MM
            for stay, chance in self._evidence.shown(card).items()
        )

    def _went_elsewhere(self, pile: NertzPile) -> float:
        """A card that has left the pile soon lies in the center, or on a work pile."""
        top, evidence = pile.tops[-1], self._evidence
        turned_up = top.card and any(
            stay.lying
            and -QUICKEST_S < stay.first_seen - top.last_seen < FETCHED_S
            and trust(stay, chance) > 0.75
            and evidence.seat_at(stay) in (None, self._player)
            and math.dist(stay.place, pile.place) > ON_PILE_MM
            for stay, chance in evidence.shown(top.card).items()
        )
        return self._odds["turned_up" if turned_up else "went_nowhere"]


def _then(pile: NertzPile, top: ShownTop) -> NertzPile:
    return pile._replace(tops=(*pile.tops, top))
