"""The ledger's local evidence for one hand, weighed as play goes on and again when it is over."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.game.calling import SETTLING_S
from referee.game.events import Glimpse, Play
from referee.game.rules import HouseRules
from referee.tracking.arrivals import Arrival, Witnesses
from referee.tracking.center import Center, Pile
from referee.tracking.disputed import disputed
from referee.tracking.evidence import Evidence
from referee.tracking.hindsight import PUT_BACK_S, Hindsight
from referee.tracking.nertz import NertzPile, nertz_pile
from referee.tracking.phases import SWEEP_S
from referee.tracking.plays import matched, play_of, timed
from referee.tracking.search import Beam
from referee.tracking.second_looks import SecondLooks
from referee.tracking.sightings import SightingBook
from referee.tracking.slots import Slot, slots_of
from referee.tracking.strays import Strays
from referee.tracking.weights import Weights

NEARLY_EMPTY = 3  # Nertz cards. Such a pile is counted at every judgement, as a call may be near
RECOUNT_S = 3.0  # and the others this often


@dataclass(frozen=True)
class Findings:
    arrivals: dict[Play, Arrival]
    nertz: Sequence[NertzPile]
    strays: Sequence[Glimpse] = ()


class Finder:
    def __init__(
        self,
        evidence: Evidence,
        rules: HouseRules,
        weights: Weights,
        looks: SecondLooks | None = None,
    ) -> None:
        self._evidence, self._rules, self._weights, self._looks = evidence, rules, weights, looks
        self._witnesses, self._book = Witnesses(evidence), SightingBook(evidence, weights.sighting)
        self._plays: dict[Slot, Play] = {}
        self._found = Findings({}, [NertzPile(seat) for seat in evidence.table.seats])
        self._weighed_until = self._counted_at = -math.inf

    def slots(self, beam: Beam[Center], piles: Sequence[Pile], swept: float) -> list[Slot]:
        """Each card that came to the center, with its chance by the search."""
        doubted, last_play = disputed(beam, swept).doubted, _played(piles, swept)[1]
        arrivals = [
            arrival
            for number, pile in enumerate(piles, 1)
            for arrival in self._witnesses.arrivals(number, pile, last_play)
            if arrival.layer.reading.t < swept + 0.001 and pile.born.t < swept
        ]
        return slots_of(arrivals, doubted)

    def hindsight(self, piles: Sequence[Pile], swept: float, end: float, afresh: bool) -> Hindsight:
        self._book.update(afresh)
        first_play = min(_played(piles, swept)[0], self._evidence.now)
        return Hindsight(self._evidence.table, self._book.all, first_play, end)

    def findings(
        self,
        beam: Beam[Center],
        piles: Sequence[Pile],
        swept: float,
        over: float,
        final: bool,
        stopped: bool,
    ) -> Findings:
        """`over` is when play seemed to end, at the last judgement."""
        now, rules, players = self._evidence.now, self._rules, self._evidence.table.players
        over = max(over, _played(piles, swept)[1] + SETTLING_S)
        # Someone may be playing on with an empty pile, for as long as the table has not kept still.
        still = self._evidence.motion.all_rest_from(over - SETTLING_S)
        end = min(now, swept, max(over, min(still, over + SWEEP_S)) + PUT_BACK_S)
        afresh = (final or end < now) and abs(end - self._weighed_until) > SETTLING_S / 10
        if afresh:
            self._witnesses.hear_all_again()
            self._plays, self._weighed_until = {}, end
        slots = self.slots(beam, piles, swept)
        if end < now and not afresh and self._plays.keys() == {*slots}:
            return self._found
        hand = self.hindsight(piles, swept, end, afresh)
        self._plays = {
            slot: self._plays.get(slot) or play_of(slot, hand, rules, self._weights, self._looks)
            for slot in slots
        }
        lying = [play for slot, play in self._plays.items() if not slot.arrival.taken]
        credited, decks = matched(lying, players, rules)
        arrivals = {
            play if credited.get(play, play) is play else timed(credited[play], arrival): arrival
            for slot, play in self._plays.items()
            for arrival in [slot.arrival]
        }
        ended = final or stopped or over < now or end < now
        due = ended or now - self._counted_at >= RECOUNT_S
        self._counted_at = now if due else self._counted_at
        nertz = [
            nertz_pile(hand, seat, rules.pile_size(players[seat]), decks[seat], self._weights)
            if due or (old.counts and old.counts[-1].left <= NEARLY_EMPTY)
            else old
            for seat, old in enumerate(self._found.nertz)
        ]
        self._found = Findings(arrivals, nertz)
        if ended and lying:
            in_play = [pile for pile in piles if pile.born.t < swept]
            strays = Strays(hand, in_play, slots, disputed(beam, swept).glimpsed)
            last, net = min(over, end) - SETTLING_S / 10, self._weights.stray
            glimpses = [
                g for n, deck in enumerate(decks) for g in strays.glimpses(n, deck, net, last)
            ]
            self._found = replace(self._found, strays=glimpses)
        return self._found


def _played(piles: Sequence[Pile], swept: float) -> tuple[float, float]:
    """When the first card came that was no misplay, and the last."""
    layers = (layer for pile in piles for layer in pile.layers if not layer.misplay)
    times = [layer.reading.t for layer in layers if layer.reading.t < swept]
    return min(times, default=math.inf), max(times, default=-math.inf)
