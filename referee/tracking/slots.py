"""For a card that lies in the center, the signs that it is each deck's copy, or nobody's."""

import bisect
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from referee.game.cards import ACE
from referee.game.rules import RACE_WINDOW_S
from referee.tracking.arrivals import Arrival
from referee.tracking.center import PileCard
from referee.tracking.hindsight import WASTE, Hindsight, last_of_all
from referee.tracking.nets import Numbers, SignColumns, by_sign, lasting, sureness
from referee.tracking.reaches import REACH_S, TOSS_MM, bell
from referee.tracking.readings import ON_PILE_MM
from referee.tracking.sightings import CARD_NUMBERS, CENTER, strongest
from referee.tracking.stays import HELD_MM, LYING_S
from referee.tracking.witnesses import FETCHED_S

# Times before a landing, on a scale that is finest near it. Those below 0 are after it.
LEADS = range(-4, 6)
LATELY_S = 24.0  # about one pass through the stock


@dataclass(frozen=True)
class Slot:
    arrival: Arrival
    chance: float  # of its card, by the search of the center
    since: float  # when the card under it was last seen whole, or else the earliest of its bounds
    covered: float  # when that card last showed at all. A card may lie unread for seconds
    above: int  # how many later cards bear it out
    beside: tuple[Arrival, ...]  # those that came about the same time


def slots_of(arrivals: Sequence[Arrival], doubted: Mapping[PileCard, float]) -> list[Slot]:
    ordered = sorted(arrivals, key=lambda arrival: arrival.window.latest)
    times, above, slots = [a.window.latest for a in ordered], Counter[int](), []
    under, since, covered = dict[int, Arrival](), {}, {}
    for arrival in ordered:
        stays = under[arrival.pile].layer.stays if arrival.pile in under else ()
        looks = (stay.top_at for stay in stays if stay.top_at < arrival.window.latest)
        shown = max((stay.last_seen for stay in stays), default=math.inf)
        covered[arrival] = min(shown, arrival.window.earliest)
        since[arrival], under[arrival.pile] = max([arrival.bounds.earliest, *looks]), arrival
    for arrival, t in zip(ordered[::-1], times[::-1], strict=True):
        first, last = (bisect.bisect(times, t + by * RACE_WINDOW_S) for by in (-1, 1))
        beside = tuple(other for other in ordered[first:last] if other is not arrival)
        chance = doubted.get(arrival.layer.bare, 1.0)
        slots.append(
            Slot(
                arrival,
                chance,
                since[arrival],
                covered[arrival],
                min(2, above[arrival.pile]),
                beside,
            )
        )
        above[arrival.pile] += bool(arrival.layer.stays) and not arrival.layer.misplay
    return slots[::-1]


def slot_signs(slot: Slot, hand: Hindsight) -> SignColumns:
    """A case for each seat, and a last one for there being no such card."""
    arrival = slot.arrival
    said = [arrival.signs[player] for player in hand.table.players]
    signs: SignColumns = {
        **by_sign(said),
        **_layouts(slot, hand),
        **_arms(slot, hand),
        **_otherwise_busy(slot, hand),
        **_waste(arrival.window.latest, hand),
        "unwatched": [lasting(arrival.window.latest - slot.since)] * len(said),
        "vague": [lasting(arrival.window.latest - arrival.window.earliest)] * len(said),
        "loose": [lasting(arrival.bounds.latest - arrival.window.latest)] * len(said),
    }
    for name in ("came_from", "touched", "on_the_dot", "just_left"):
        ours = [signs.get(name, 0.0) for signs in said]
        signs = {**signs, f"{name}_overlooked": np.multiply(ours, _overlooked(slot))}
    nobody = _no_such_card(slot, hand)
    return {name: np.append(column, 0.0) for name, column in signs.items()} | {
        name: np.append(np.zeros(len(said)), strength) for name, strength in nobody.items()
    }


def _overlooked(slot: Slot) -> float:
    """From 0 to 1: whether it may have lain there for long before it seemed to land."""
    return 1 - bell(slot.arrival.window.earliest - slot.covered, FETCHED_S / 2)


def _layouts(slot: Slot, hand: Hindsight) -> SignColumns:
    """A deck has each card once, so its copy was last seen before the landing, and never after."""
    arrival = slot.arrival
    window, bounds, seats = arrival.window, arrival.bounds, len(hand.table.seats)
    seen = hand.of(CARD_NUMBERS[window.card])
    seen = seen[seen.seat != CENTER]
    seat, trust, last = seen.seat, seen.trust, seen.last
    went, lay = last_of_all(seen, trust), last_of_all(seen, trust * seen.lying)
    leads = np.arcsinh((window.latest - last) / (3 * LYING_S)).clip(LEADS[0], LEADS[-1])
    in_bounds = (slot.since - FETCHED_S / 2 < last) & (last < bounds.latest)
    turnover, later = hand.turnover(seen.place), last > bounds.latest + REACH_S
    possible = (last > slot.since - FETCHED_S) | (window.card.rank == ACE)
    as_covered = (abs(slot.covered - FETCHED_S / 8 - last) < FETCHED_S / 4) * _overlooked(slot)
    followed = np.zeros(len(seen))
    for reach in arrival.passed:
        share = np.array([reach.seats.get(name, 0.0) for name in hand.table.players])[seat]
        soon = (last < reach.arrived) & (reach.arrived < last + FETCHED_S / 2)
        followed = np.maximum(followed, share * soon * bell(reach.nearest_mm, TOSS_MM))

    def total(strengths: Numbers) -> Numbers:
        return np.asarray(np.bincount(seat, strengths, seats), float)

    return {
        **{f"went_{lead}": total(went * np.maximum(0, 1 - abs(leads - lead))) for lead in LEADS},
        **{f"lay_{lead}": total(lay * np.maximum(0, 1 - abs(leads - lead))) for lead in LEADS},
        "went_as_covered": total(went * as_covered),
        "lay_as_covered": total(lay * as_covered),
        "went_in_bounds": total(went * in_bounds),
        "lay_in_bounds": total(lay * in_bounds),
        "lay_in_waste": total(lay * ~later * turnover) / 3,
        "lay_for_long": total(lay * ~later * lasting(seen.until - seen.since)),
        "lay_then_missed": total(lay * ~later * seen.missed),
        "arm_followed": total(went * followed),
        "arm_followed_lying": total(lay * followed),
        "surely_kept": sureness(strongest(seat, trust * later, seats)),
        "lay_whole": total(
            last_of_all(seen, trust * seen.looked_at) * in_bounds * (turnover < WASTE)
        ),
        "left_a_pile": total(lay * ~later * (turnover < WASTE) * seen.whole * possible),
        "kept_whole": strongest(seat, trust * later * seen.looked_at, seats),
        "kept_long": lasting(total(trust * later * (last - np.maximum(seen.first, bounds.latest)))),
        "surely_had": sureness(strongest(seat, trust * (seen.first < window.latest), seats)),
    }


def _arms(slot: Slot, hand: Hindsight) -> SignColumns:
    arrival = slot.arrival

    def best(scale_mm: float, since: float, by_side: bool = False) -> list[float]:
        fits = [
            (r.sides if by_side else r.seats, r.in_time(since, arrival.bounds.latest), r.nearest_mm)
            for r in arrival.passed
        ]
        return [
            max((who.get(name, 0) * fit * bell(mm, scale_mm) for who, fit, mm in fits), default=0)
            for name in hand.table.players
        ]

    return {
        "touched_in_bounds": best(HELD_MM, slot.since),
        "near_in_bounds": best(TOSS_MM, slot.since),
        "side_in_bounds": best(TOSS_MM, slot.since, by_side=True),
        "touched_last": best(HELD_MM, arrival.bounds.latest - REACH_S),
    }


def _otherwise_busy(slot: Slot, hand: Hindsight) -> SignColumns:
    """An arm that lays one card is seldom laying another elsewhere, but may go on with a run."""
    ours, players = slot.arrival, hand.table.players
    signs = {name: np.zeros(len(players)) for name in ("busy", "busy_at_once", "in_a_run")}
    for other in slot.beside:
        laid = np.array([other.signs[name].get("left_for_good", 0.0) for name in players])
        apart_s = abs(other.window.latest - ours.window.latest)
        by_name = {"busy": RACE_WINDOW_S, "busy_at_once": REACH_S / 2}
        for name, scale_s in (
            {"in_a_run": REACH_S} if other.pile == ours.pile else by_name
        ).items():
            signs[name] = np.maximum(signs[name], laid * bell(apart_s, scale_s))
    return signs


def _waste(t: float, hand: Hindsight) -> SignColumns:
    """Someone who turns their stock onto the table seldom plays a card that never showed."""
    laid, players = hand.laid, hand.table.players
    lately = laid[(laid.first < t) & (laid.first > t - LATELY_S) & (laid.seat != CENTER)]
    lately = lately[hand.turnover(lately.place) > WASTE]
    newest = strongest(lately.seat, lately.first, len(players), t - LATELY_S)
    stayed = lately[(lately.first == newest[lately.seat]) & (lately.until > t)]
    return {
        "turns_on_the_table": np.log1p(np.bincount(lately.seat, minlength=len(players))) / 2,
        "since_a_turn": lasting(t - newest),
        "waste_stayed": strongest(stayed.seat, lasting(t - stayed.first) < 1, len(players)),
    }


def _no_such_card(slot: Slot, hand: Hindsight) -> dict[str, float]:
    arrival, chance = slot.arrival, slot.chance
    layer, seen = arrival.layer, hand.of(CARD_NUMBERS[arrival.window.card])
    there = seen[abs(seen.place - complex(*arrival.window.place)) < ON_PILE_MM]
    return {
        "nobody": 1.0,
        "nobody_searched": float(sureness(chance) - sureness(1 - chance)),
        "nobody_misplay": layer.misplay is not None,
        "nobody_above": slot.above,
        "nobody_unseen_below": (not layer.seen) * slot.above,
        "nobody_ace": layer.card.rank == ACE,
        "nobody_unseen": not layer.seen,
        "nobody_whole": math.isfinite(layer.first_look),
        "nobody_trusted": float(sureness(there.trust.max(initial=0))),
        "nobody_shown": float(lasting((there.trust * (there.last - there.first)).sum())),
    }
