"""Each card that came to a pile: when it could have landed, and what the witnesses say of it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.game.rules import RACE_WINDOW_S
from referee.tracking.center import Pile, PileCard
from referee.tracking.evidence import Evidence
from referee.tracking.reaches import REACH_S, Reach
from referee.tracking.readings import ON_PILE_MM
from referee.tracking.search import SETTLED_S
from referee.tracking.stays import LYING_S, Stay
from referee.tracking.weights import Signs
from referee.tracking.witnesses import (
    FETCHED_S,
    Testimony,
    Window,
    arms_at,
    heard,
    trust,
    with_hindsight,
)

JOSTLED_S = 2.0  # a card may be jostled for this long before it is seen whole
HINDSIGHT_STEP = 0.25  # of a play's age: the older it is, the less often it is looked at again
UNREAD_S = 0.1  # a card that has landed may blur for this long


@dataclass(frozen=True, eq=False)
class Arrival:
    pile: int
    layer: PileCard
    window: Window
    came: list[Reach]
    # In case that is mistaken: from the last look at the card under it to the first at this one.
    bounds: Window
    passed: list[Reach]
    signs: dict[str, Signs]  # of each player's part in it
    taken: float | None = None  # when it was found to have been taken off again


class Witnesses:
    """What they said of a landing is kept once it has settled."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._kept: dict[tuple[object, ...], tuple[float, Testimony, Arrival]] = {}

    def hear_all_again(self) -> None:
        self._kept = {key: (-math.inf, *kept[1:]) for key, kept in self._kept.items()}

    def arrivals(self, number: int, pile: Pile, last_play: float) -> Iterator[Arrival]:
        """A lone card that goes while play goes on was taken back. A whole pile is put away."""
        taken = {layer: reading.t for layer, reading in pile.taken}
        since, layers = self._evidence.since, pile.layers
        if pile.gone is not None and pile.gone < last_play and not layers[1:]:
            taken |= {layer: pile.gone for layer in layers if not layer.misplay}
            layers = ()
        for layer in sorted((*layers, *taken), key=lambda layer: layer.reading.t):
            if not layer.standing:
                arrival = self.arrival(number, layer, since, taken.get(layer))
                since = max(arrival.window.earliest, layer.last_look)
                yield arrival

    def arrival(self, number: int, layer: PileCard, since: float, taken: float | None) -> Arrival:
        """`since` is the earliest that the card under it could have landed."""
        evidence, t = self._evidence, layer.reading.t
        key = number, layer._replace(stays=layer.stays[:1], last_look=0), since, taken
        if kept := self._kept.get(key):
            heard_at, said, arrival = kept
            if evidence.now - heard_at < (evidence.now - t) * HINDSIGHT_STEP:
                return arrival
        else:
            window = self._window(layer, since)
            latest = max(window.latest, min(layer.first_look, t + FETCHED_S))
            bounds = replace(window, earliest=max(since, latest - 2 * FETCHED_S), latest=latest)
            came, passed = arms_at(evidence, window), arms_at(evidence, bounds)
            said = heard(evidence, window, came)
            arrival = Arrival(number, layer, window, came, bounds, passed, {}, taken)
        if (signs := with_hindsight(evidence, arrival.window, said)) != arrival.signs:
            arrival = replace(arrival, signs=signs)
        if layer.reading.stay and t < evidence.now - SETTLED_S:
            self._kept[key] = evidence.now, said, arrival
        return arrival

    def _window(self, layer: PileCard, since: float) -> Window:
        """It came while its place was out of sight, and after the card that it lies on."""
        reading, evidence = layer.reading, self._evidence
        sure = layer.stays[0].first_seen if layer.stays else reading.t + RACE_WINDOW_S / 2
        sure = sure if sure > since else reading.t
        if layer.stays and sure + FETCHED_S < layer.stays[0].since <= reading.t:
            sure, since = layer.stays[0].since, sure  # another such card lay just there before

        def slid_from(stay: Stay) -> bool:
            same = any(stay.track is later.track for later in layer.stays)
            return same and stay.free_s > REACH_S and evidence.seat_at(stay) is None

        stays = [
            stay
            for stay, chance in evidence.shown(layer.card).items()
            if max(since, min(sure, reading.t) - JOSTLED_S) < stay.first_seen <= sure
            and (math.dist(stay.place, reading.place) < ON_PILE_MM or slid_from(stay))
            and trust(stay, chance) > 0.3
        ]
        stays.sort(key=lambda stay: stay.first_seen)
        at_rest = (s for s in stays if s.whole or (s.shown_s >= LYING_S and s.covered < 0.5))
        if stay := next(at_rest, stays[-1] if stays else None):
            latest, points = stay.first_seen, [*stay.indices.values()] or [stay.place]
            # A card with no corner to follow is not read until the hand is well clear of it.
            shown = latest if stay.indices else evidence.hiding.uncovered(stay.place, latest)
            earliest = evidence.hiding.last_shown(points, shown) - UNREAD_S
        else:
            # What showed there before the card under it did was a lower card, misread.
            latest = reading.came if reading.came > since else reading.t
            earliest = evidence.hiding.last_shown([reading.place], latest) - UNREAD_S
            if not layer.seen:
                earliest, latest = earliest - RACE_WINDOW_S, latest - UNREAD_S
        earliest = max(earliest, since, evidence.began)
        return Window(layer.card, reading.place, earliest, max(earliest, latest))


def own_reach(arrival: Arrival, player: str | None) -> Reach | None:
    """The reach that laid the card, if the player's arm was seen."""
    window = arrival.window
    fits = {
        reach: reach.seats.get(player or "", 0) * reach.fit(window.earliest, window.latest)
        for reach in arrival.came
    }
    best = max(fits, key=fits.__getitem__, default=None)
    return best if best and fits[best] > math.exp(-3) else None


def landed(arrival: Arrival, reach: Reach | None) -> float:
    window = arrival.window
    return (
        min(max(reach.arrived, window.earliest + UNREAD_S), window.latest)
        if reach
        else window.latest
    )
