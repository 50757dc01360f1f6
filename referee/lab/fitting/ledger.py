"""The nets of the ledger's local evidence, each in turn, since each weighs what the last found."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from referee.game.cards import DECK
from referee.game.events import NertzCount, Play, still_lying
from referee.lab.evaluation.compare import paired
from referee.lab.fitting.nets import Cases, fitted_net
from referee.lab.fitting.whole_hands import WholeHand
from referee.tracking.dealt_piles import AT_PILE_MM, DealtPile, dealt_piles, dealt_signs
from referee.tracking.hindsight import Hindsight
from referee.tracking.nertz import Shedding
from referee.tracking.plays import matched, play_of
from referee.tracking.sheds import Played, Sheds
from referee.tracking.sightings import BACK, Sightings, sighting_signs
from referee.tracking.slots import slot_signs
from referee.tracking.strays import Strays
from referee.tracking.weights import Weights

SIGHTINGS_A_HAND = 400
FOUND_WITHIN_S = 8.0
HIDDEN_SHARE, HIDDEN_S = 0.1, (2, 15)
UNITS = {"sighting": 6, "slot": 6, "dealt": 0, "stray": 0, "shed": 8, "gap": 4, "count": 0}


def with_ledger_fitted(
    hands: Sequence[WholeHand], weights: Weights, tell: Callable[[str], None]
) -> Weights:
    pupils = [Pupil(hand) for hand in hands]
    for name, units in UNITS.items():
        tell(f"Fitting the ledger's net: {name}")
        cases = [[*getattr(pupil, name)(weights)] for pupil in pupils]
        fitted: dict[str, Any] = {name: fitted_net(cases, units)}
        weights = replace(weights, **fitted)
    return weights


class Pupil:
    """One hand's cases for each net, which must be asked for in the order of `UNITS`."""

    def __init__(self, whole: WholeHand) -> None:
        self._whole, self._rules = whole, whole.truth.rules
        self._true = still_lying(whole.truth.in_force.values())
        self._seats = [
            (seat, name) for seat, name in enumerate(whole.table.players) if name in whole.places
        ]
        self._piles: dict[int, DealtPile] = {}
        self._sheds: list[tuple[str, Sheds]] = []
        self._played: list[Played] = []

    def sighting(self, _: Weights) -> Iterator[Cases]:
        seen = self._whole.sightings
        faces = np.flatnonzero(seen.card < BACK)
        some = faces[:: len(faces) // SIGHTINGS_A_HAND + 1]
        yield Cases(sighting_signs(seen[some], seen), self._whole.showed[some])

    def slot(self, weights: Weights) -> Iterator[Cases]:
        """Whoever played another copy of the card is no option, since the decks rule them out."""
        whole, seen = self._whole, self._whole.sightings
        seen.trust = weights.sighting.chances(sighting_signs(seen, seen))
        self._hand = Hindsight(whole.table, seen, whole.first_play, whole.end)
        arrivals = (slot.arrival for slot in whole.slots)
        said = [Play(a.window.latest, a.pile, a.layer.card, None) for a in arrivals]
        pairs = paired(self._true, said, FOUND_WITHIN_S)
        missed = {play.card for i, play in enumerate(self._true) if i not in pairs}
        owners = {j: self._true[i].player for i, j in pairs.items()}
        for j, slot in enumerate(whole.slots):
            card = said[j].card
            if j not in owners and card in missed:
                continue  # it was found, but at quite another time
            spent = {name for k, name in owners.items() if k != j and said[k].card == card}
            names = [*whole.table.players, None]
            options = np.array([name not in spent for name in names])
            if owners.get(j) in names:
                signs = slot_signs(slot, self._hand)
                happened = np.array([name == owners.get(j) for name in names])[options]
                yield Cases({n: np.asarray(s)[options] for n, s in signs.items()}, happened, True)

    def dealt(self, _: Weights) -> Iterator[Cases]:
        """Early in the hand too. Zones are seldom wrong, so play must also tell without them."""
        hand = self._hand
        for end in (hand.first_play, (hand.first_play + hand.end) / 2, hand.end):
            so_far = replace(hand, end=end)
            for seat, name in self._seats:
                piles = dealt_piles(so_far, seat)
                away = [math.dist(pile.pose.point, self._whole.places[name]) for pile in piles]
                if min(away, default=math.inf) < AT_PILE_MM:
                    self._piles[seat] = piles[int(np.argmin(away))]
                    signs = dealt_signs(piles, so_far, seat, self._rules.pile_size(name))
                    yield Cases(signs, happened := np.equal(away, min(away)), True)
                    yield Cases({**signs, "in_zone": 0, "by_zone": 0}, happened, True)

    def stray(self, weights: Weights) -> Iterator[Cases]:
        whole = self._whole
        plays = [play_of(slot, self._hand, self._rules, weights) for slot in whole.slots]
        _, self._played = matched(plays, whole.table.players, self._rules)
        missing = Counter(play.card for play in self._true) - Counter(play.card for play in plays)
        strays = Strays(self._hand, whole.piles, whole.slots, whole.searched)
        for seat, name in self._seats:
            ours = {play.card for play in self._true if play.player == name} & missing.keys()
            played = self._played[seat]
            happened = [DECK[card] in ours and played.chance[card] < 0.5 for card in strays.cards]
            yield Cases(strays.signs(seat, played), happened)

    def shed(self, _: Weights) -> Iterator[Cases]:
        """Simulated heads seldom hide a Nertz pile in play, so some are hidden for a while here."""
        rng, hand = np.random.default_rng(len(self._whole.sightings)), self._hand
        for seat, name in (pair for pair in self._seats if pair[0] in self._piles):
            pile, seen, views = self._piles[seat], hand.everything, [hand]
            if rng.random() < HIDDEN_SHARE:
                start = rng.uniform(hand.first_play, hand.end)
                views.append(
                    replace(hand, everything=_hidden(seen, pile, start, rng.uniform(*HIDDEN_S)))
                )
            for view in views:
                sheds, gone = Sheds(view, seat, pile, self._played[seat]), self._whole.sheds[name]
                self._sheds.append((name, sheds))
                yield Cases(sheds.card_signs, [DECK[card] in gone for card in sheds.cards])

    def gap(self, weights: Weights) -> Iterator[Cases]:
        for name, sheds in self._sheds:
            shown = {DECK[card] for card in sheds.cards}
            times = [t for card, t in self._whole.sheds[name].items() if card not in shown]
            gone = sheds.gone(weights.shed)
            happened = [any(start < t < end for t in times) for start, end in sheds.gaps(gone)]
            yield Cases(sheds.gap_signs(gone), happened)

    def count(self, weights: Weights) -> Iterator[Cases]:
        left = {count.player: count.left for count in self._whole.truth.events(NertzCount)}
        for name, sheds in dict(reversed(self._sheds)).items():  # as they really showed
            size = self._rules.pile_size(name)
            signs = Shedding(sheds, weights).count_signs(size)
            yield Cases(signs, np.arange(size + 1) == left[name], True)


def _hidden(seen: Sightings, pile: DealtPile, start: float, seconds: float) -> Sightings:
    under, end = pile.away_mm(seen) < 1.5 * AT_PILE_MM, start + seconds
    shows = ~under | (seen.first < start) | (seen.last > end)
    seen, under = seen[shows], under[shows]
    seen.first[under & (start < seen.first) & (seen.first < end)] = end
    seen.last[under & (start < seen.last) & (seen.last < end)] = start
    return seen
