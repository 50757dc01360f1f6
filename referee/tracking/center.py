"""The center's piles, and the moves that could have led to each reading of them."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

from referee.game.cards import ACE, KING, Card, Suit
from referee.game.events import FoulKind
from referee.table.geometry import Point
from referee.tracking.evidence import Evidence
from referee.tracking.hiding import LOOKED_WITHIN_S
from referee.tracking.likelihood import Likelihood
from referee.tracking.reaches import REACH_S
from referee.tracking.readings import ON_PILE_MM, Reading
from referee.tracking.search import LEAST_KEPT_ODDS, Beam, Moves, Search
from referee.tracking.stays import LYING_S, Stay
from referee.tracking.weights import Weights
from referee.tracking.witnesses import FETCHED_S, left_a_layout

SCATTER_MM = 14.0
CLEAR_MM = 45.0  # a card that lands this far off may leave the one under it showing whole
TOSSED_MM = 90.0  # a card may belong to a pile from this far
CARRIED_S = 10.0  # a pile that is gone for longer has been put away
OPENING_S = 0.5  # a card that shows this soon was there before the camera started
NEAR_MISS = 10  # times as likely as another wrong card, since half of all misplays are such
MOST_UNSEEN = 3  # cards in a row, while the video runs


class PileCard(NamedTuple):
    card: Card
    reading: Reading  # the first of this card, or of one that was laid on it
    seen: bool = True
    misplay: FoulKind | None = None
    standing: bool = False  # it lay there before the camera started
    stays: tuple[Stay, ...] = ()  # that have been taken for it, as the top card
    first_look: float = math.inf  # when it was first seen whole
    last_look: float = -math.inf  # and last, before any card came on it

    @property
    def bare(self) -> "PileCard":
        """The same in every hypothesis that has this card from this reading."""
        return PileCard(self.card, self.reading)


@dataclass(frozen=True, eq=False)
class Pile:
    born: Reading
    place: Point
    layers: tuple[PileCard, ...]
    taken: tuple[tuple[PileCard, Reading], ...] = ()  # with the reading that showed each gone
    gone: float | None = None  # when it was found turned over, or found no more
    turned_over: bool = False

    @cached_property
    def top(self) -> PileCard:
        return self.layers[-1]

    @cached_property
    def gist(self) -> int:
        """All that bears on what can come next."""
        return hash((self.top.card, len(self.layers), self.gone is None, len(self.taken)))

    @property
    def last_seen(self) -> float:
        return max([self.top.reading.t, *(stay.last_seen for stay in self.top.stays)])

    @property
    def finished(self) -> bool:
        return self.top.card.rank == KING and not self.top.misplay


Center: TypeAlias = tuple[Pile, ...]
CenterOptions: TypeAlias = Iterator[tuple[float, Center]]


def gist(center: Center) -> Hashable:
    return tuple(pile.gist for pile in center)


def likeliest(search: Search[Center], evidence: Evidence, weights: Weights) -> Beam[Center]:
    return search.likeliest(
        evidence.center,
        evidence.now,
        lambda reading: _moves(reading, evidence, weights),
        _unwatched(evidence, weights),
    )


def _unwatched(evidence: Evidence, weights: Weights) -> Moves[Center]:
    """A top card in plain view is soon seen whole. A pile that is hidden may have grown."""
    looked_at = cache(evidence.hiding.looked_at)

    @cache
    def unseen(card: Card, place: Point, since: float) -> tuple[float, PileCard]:
        reading = Reading(min(since + LOOKED_WITHIN_S, evidence.now), place, None)
        odds = _Moves(reading, evidence, weights).unseen(card, since)
        return odds, PileCard(card, reading, seen=False)

    def moves(center: Center) -> CenterOptions:
        lying = {index: pile for index, pile in enumerate(center) if pile.gone is None}
        corners = (pile.top.reading for pile in lying.values() if not pile.top.stays)
        odds = weights.moves["unconfirmed"] * sum(looked_at(r.place, r.t) for r in corners)
        yield odds, center
        for index, pile in lying.items():
            top = pile.top
            seen = max((stay.last_seen for stay in top.stays), default=top.reading.t)
            hidden = seen < evidence.now - REACH_S and not looked_at(pile.place, seen)
            if hidden and top.card.rank < KING:
                more, layer = unseen(Card(top.card.rank + 1, top.card.suit), pile.place, seen)
                yield odds + more, _with(center, index, replace(pile, layers=(*pile.layers, layer)))

    return moves


def _moves(reading: Reading, evidence: Evidence, weights: Weights) -> Moves[Center] | None:
    if reading.stay and not reading.whole and evidence.went_home(reading.stay):
        return None
    if reading.stay and reading.stay.face:
        fit = Likelihood(reading, evidence, weights)
        return _Face(reading, evidence, weights, fit).moves if fit.matters else None
    return _Moves(reading, evidence, weights).ending


class _Moves:
    def __init__(self, reading: Reading, evidence: Evidence, weights: Weights) -> None:
        self._reading, self._evidence, self._odds = reading, evidence, weights.moves
        self._sources: dict[Card, float] = {}
        self._unseen: dict[tuple[Card, float], float] = {}

    def ending(self, center: Center) -> CenterOptions:
        """A back, or the bare table. Whoever lays a king may turn its pile over at once."""
        for index, pile in enumerate(center):
            if pile.gone is None and math.dist(pile.place, self._reading.place) < ON_PILE_MM:
                ended = replace(pile, gone=self._reading.t, turned_over=bool(self._reading.stay))
                yield self._vanishing(pile), _with(center, index, ended)
                if pile.top.card.rank == KING - 1:
                    king = PileCard(Card(KING, pile.top.card.suit), self._reading, seen=False)
                    crowned = replace(ended, layers=(*pile.layers, king))
                    laid = self._odds["play"] + self._source(king.card)
                    odds = laid if ended.turned_over else self.unseen(king.card, pile.top.reading.t)
                    yield odds, _with(center, index, crowned)
                return
        yield 0.0, center

    def _vanishing(self, pile: Pile) -> float:
        """A finished pile is put away, and a pile that was begun wrongly is taken back."""
        wrong = all(layer.misplay for layer in pile.layers)
        return 0.0 if pile.finished else self._odds["play" if wrong else "vanish"]

    def _source(self, card: Card) -> float:
        if card not in self._sources:
            left = left_a_layout(self._evidence, card, self._reading.t)
            self._sources[card] = self._odds["from_layout" if left else "from_nowhere"]
        return self._sources[card]

    def unseen(self, card: Card, since: float) -> float:
        """Nothing is out of the way about a card that was glimpsed as it came, and not going."""
        if (card, since) not in self._unseen:
            reading = self._reading
            glimpsed = any(
                math.dist(stay.place, reading.place) < ON_PILE_MM
                and reading.t - FETCHED_S / 2 < stay.first_seen <= reading.came + LYING_S
                for stay, chance in self._evidence.shown(card).items()
                if not stay.whole
                and stay.covered < 0.5 < chance
                and not self._evidence.went_home(stay)
            )
            blanks = (place for t, place in self._evidence.unreadable if since < t < reading.t)
            source = self._source(card)
            if glimpsed:
                odds = self._odds["play"] + source
            elif any(math.dist(place, reading.place) < ON_PILE_MM for place in blanks):
                odds = self._odds["unseen"] + max(0.0, source)  # nor was it read in its layout
            else:
                odds = self._hidden(since) + source
            self._unseen[card, since] = odds
        return self._unseen[card, since]

    def _hidden(self, since: float) -> float:
        """It takes time enough out of sight for two arms."""
        reading, evidence = self._reading, self._evidence
        start = min(max(since, reading.came - FETCHED_S / 2), reading.came)
        hidden_s = evidence.hiding.hidden_s(reading.place, start, reading.came, LYING_S)
        return self._odds["unseen"] + 2 * math.log(min(1.0, (hidden_s + LYING_S) / (2 * REACH_S)))


class _Face(_Moves):
    def __init__(
        self, reading: Reading, evidence: Evidence, weights: Weights, fit: Likelihood
    ) -> None:
        super().__init__(reading, evidence, weights)
        assert reading.stay
        self._fit, self._stay = fit, reading.stay
        self._stays = (self._stay,) if reading.whole else ()
        # Most piles are the same in every hypothesis, and are kept so.
        self._again: dict[Pile, Pile] = {}
        self._on_pile: dict[Pile, list[tuple[float, Pile, bool]]] = {}

    def moves(self, center: Center) -> CenterOptions:
        for index, pile in enumerate(center):
            if pile.gone is None and self._stay in pile.top.stays:  # then nothing else explains it
                again = replace(pile, layers=(*pile.layers[:-1], self._seen_again(pile.top)))
                yield self._fit.odds, _with(center, index, self._again.setdefault(pile, again))
                return
        yield 0.0, center
        for index, pile in enumerate(center):
            if pile not in self._on_pile:
                self._on_pile[pile] = [*self._on(pile)]
            if options := self._on_pile[pile]:
                put_down = pile.gone or math.dist(pile.place, self._stay.place) > ON_PILE_MM
                shared = self._reading.whole and _shares_its_place(pile, center)
                cleared, others = (
                    self._cleared(center, index) if put_down or shared else (0.0, center)
                )
                for odds, new, moved in options:
                    alone = moved or shared
                    yield odds + cleared * alone, _with(others if alone else center, index, new)
        yield from self._new_piles(center)

    def _on(self, pile: Pile) -> Iterator[tuple[float, Pile, bool]]:
        """What the pile may have become, and whether it was moved here for that."""
        place, whole = self._stay.place, self._reading.whole
        away_mm = math.dist(pile.place, place)
        if self._reading.t > (pile.gone or math.inf) + CARRIED_S:
            return
        odds = 0.0 if pile.gone is None else -self._vanishing(pile) + self._odds["slide"]
        if away_mm < TOSSED_MM:
            x, y = ((old + new) / 2 for old, new in zip(pile.place, place, strict=True))
            there = replace(pile, place=(x, y) if whole else pile.place, gone=None)
            near = odds + self._fit.at(pile.place, SCATTER_MM)
            for more, new in (*self._legal(there), *self._otherwise(there)):
                if near + more > LEAST_KEPT_ODDS:
                    yield near + more, new, pile.gone is not None
        if whole and away_mm > ON_PILE_MM and self._may_have_slid(pile):
            for more, new in self._legal(replace(pile, place=place, gone=None)):
                if more > LEAST_KEPT_ODDS:
                    yield (odds or self._odds["slide"]) + more, new, True

    def _seen_again(self, layer: PileCard) -> PileCard:
        if not self._reading.whole:
            return layer
        stays = layer.stays if self._stay in layer.stays else (*layer.stays, self._stay)
        t = self._reading.t
        return layer._replace(stays=stays, first_look=min(layer.first_look, t), last_look=t)

    def _may_have_slid(self, pile: Pile) -> bool:
        suits = any(card.suit == pile.top.card.suit for card in self._fit.cards)
        still_there = (stay.last_seen > self._stay.first_seen for stay in pile.top.stays)
        return suits and not any(still_there) and not (pile.gone and pile.turned_over)

    def _legal(self, pile: Pile) -> Iterator[tuple[float, Pile]]:
        top = pile.top
        again = self._seen_again(top)
        yield self._fit.of(top.card), replace(pile, layers=(*pile.layers[:-1], again))
        for under in _builds_on(pile):
            for odds, layers in self._runs(under.rank + 1, under, top.reading.t):
                yield odds, replace(pile, layers=pile.layers + layers)

    def _runs(
        self, rank: int, like: Card, since: float
    ) -> Iterator[tuple[float, tuple[PileCard, ...]]]:
        """The cards from `rank` up in the suit of `like`, as far as the one that was read."""
        gaps = self._evidence.blind_spots.gaps
        blind = any(since < end and start < self._reading.t for start, end in gaps)
        cards = [Card(r, like.suit) for r in range(rank, KING + 1)]
        for count, card in enumerate(cards if blind else cards[: MOST_UNSEEN + 1]):
            if card in self._fit.cards or not count:
                play = self._odds["play"]
                unseen = sum(play if blind else self.unseen(c, since) for c in cards[:count])
                under = (PileCard(c, self._reading, seen=False) for c in cards[:count])
                odds = self._fit.of(card) + play + self._source(card) + unseen
                yield odds, (*under, self._seen_again(PileCard(card, self._reading)))

    def _otherwise(self, pile: Pile) -> Iterator[tuple[float, Pile]]:
        """A corner may peep out from below. A whole card is on top, whatever the rules say."""
        lower = list(enumerate(pile.layers[:-1], 1))
        if not self._reading.whole:
            if lower:
                height, layer = max(lower, key=lambda pair: self._fit.of(pair[1].card))
                layers = (
                    *pile.layers[: height - 1],
                    layer._replace(seen=True),
                    *pile.layers[height:],
                )
                yield self._fit.of(layer.card), replace(pile, layers=layers)
            return
        for height, layer in lower[-MOST_UNSEEN:]:
            taken = pile.layers[height:]
            apart = math.dist(pile.top.reading.place, self._stay.place) > CLEAR_MM
            if apart and self._stay in layer.stays:
                yield self._fit.odds, pile
            elif any(stay.last_seen > self._reading.t + LYING_S for stay in pile.top.stays):
                yield self._fit.of(layer.card), pile  # the top was only hidden for that look
            odds = sum(self._odds["play" if gone.misplay else "take_back"] for gone in taken)
            layers = *pile.layers[: height - 1], layer._replace(stays=layer.stays + self._stays)
            gone = tuple((gone, self._reading) for gone in taken if not gone.misplay)
            fit = self._fit.odds if self._stay in layer.stays else self._fit.of(layer.card)
            yield fit + odds, replace(pile, layers=layers, taken=pile.taken + gone)
        for card in self._fit.cards[:1]:
            if card not in (layer.card for layer in pile.layers[-2:]):
                wrong = PileCard(
                    card, self._reading, misplay=FoulKind.WRONG_CARD, stays=self._stays
                )
                odds = self._misplay(card, pile.top.card.rank + 1, pile.top.card.suit)
                yield odds, replace(pile, layers=(*pile.layers, wrong))

    def _misplay(self, card: Card, rank: int, suit: Suit) -> float:
        near_miss = abs(card.rank - rank) + (card.suit != suit) == 1
        odds = self._odds["misplay"] + math.log(NEAR_MISS) * near_miss
        return self._fit.of(card) + odds + self._source(card)

    def _new_piles(self, center: Center) -> CenterOptions:
        if not self._beginnings:
            return
        cleared, others = self._cleared(center)
        if cleared and not self._reading.whole:
            return
        if not self._reading.whole:  # nothing looks for it again, so only a two can bear it out
            cleared = self._odds["unseen"] - self._odds["play"]
        for odds, pile in self._beginnings:
            yield cleared + odds, (*others, pile)

    @cached_property
    def _beginnings(self) -> list[tuple[float, Pile]]:
        reading, stay, evidence = self._reading, self._stay, self._evidence
        cards = [card for card in self._fit.cards if reading.whole or card.rank <= ACE + 1]
        shown = evidence.hiding.last_shown([stay.place], stay.first_seen) if cards else math.inf
        unknown = shown < evidence.began + OPENING_S
        found: list[tuple[float, tuple[PileCard, ...]]] = []
        for card in cards:
            if unknown and not left_a_layout(evidence, card, reading.t):
                under = (Card(rank, card.suit) for rank in range(ACE, card.rank + 1))
                layers = tuple(
                    PileCard(c, reading, standing=True, stays=self._stays) for c in under
                )
                found += [(self._fit.of(card) + self._odds["play"], layers)] * reading.whole
                continue
            runs = self._runs(ACE, card, evidence.since)
            found += [(odds, layers) for odds, layers in runs if layers[-1].card == card]
            if reading.whole and card.rank > ACE:
                wrong = PileCard(card, reading, misplay=FoulKind.NO_ACE, stays=self._stays)
                found.append((self._misplay(card, ACE, card.suit), (wrong,)))
        return [(odds, Pile(reading, stay.place, layers)) for odds, layers in found]

    def _cleared(self, center: Center, but: int | None = None) -> tuple[float, Center]:
        """Two piles don't share a place, so any that lay here has gone, or is under the other."""
        odds = 0.0
        for index, pile in enumerate(center):
            here = math.dist(pile.place, self._stay.place) < ON_PILE_MM
            if here and index != but and pile.gone is None:
                odds += self._odds["vanish" if but is None else "slide"]
                center = _with(center, index, replace(pile, gone=self._reading.t))
        return odds, center


def _shares_its_place(pile: Pile, center: Center) -> bool:
    """A card that slid as it landed may have been taken for two, each the start of a pile."""
    lying = (other for other in center if other is not pile and other.gone is None)
    return any(math.dist(pile.place, other.place) < ON_PILE_MM for other in lying)


def _builds_on(pile: Pile) -> list[Card]:
    """After a misplay, people go on from it, from the card under it, or from the one they saw."""
    if not (pile.top.misplay and pile.layers[:-1]):
        return [pile.top.card]
    top, under = pile.top.card, pile.layers[-2].card
    mistaken = [Card(top.rank, under.suit)] * (top.rank == under.rank + 1)
    return [top, under, *mistaken]


def _with(center: Center, index: int, pile: Pile) -> Center:
    return (*center[:index], pile, *center[index + 1 :])
