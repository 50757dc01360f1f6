"""An arrival as a play: the odds of whose card it was, who laid it, and when."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit, softmax

from referee.game.cards import DECK
from referee.game.events import Odds, Play, Removal
from referee.game.rules import Borrowing, HouseRules
from referee.ledger.matching import BORROWED, UNLISTED, copies, scorer, ways
from referee.tracking.arrivals import Arrival, landed, own_reach
from referee.tracking.evidence import Evidence
from referee.tracking.hindsight import Hindsight
from referee.tracking.reaches import reaches
from referee.tracking.second_looks import SecondLooks
from referee.tracking.sheds import Played
from referee.tracking.sightings import CARD_NUMBERS
from referee.tracking.slots import Slot, slot_signs
from referee.tracking.stays import HELD_MM
from referee.tracking.weights import Weights, weighed
from referee.tracking.witnesses import FETCHED_S, arm_signs


def play_of(
    slot: Slot,
    hand: Hindsight,
    rules: HouseRules,
    weights: Weights,
    looks: SecondLooks | None = None,
) -> Play:
    arrival = slot.arrival
    *logs, nobody = weights.slot.odds(slot_signs(slot, hand)).tolist()
    joint = _joint(dict(zip(hand.table.players, logs, strict=True)), arrival, rules, weights)
    chance = rounded(float(expit(np.logaddexp.reduce(logs) - nobody)))
    play = _likeliest(joint, chance, arrival, rules)
    if look := looks and looks.at(play):
        seen = look.likelihoods(play, hand.table.players)
        joint = {(owner, player): p * seen[player] for (owner, player), p in joint.items()}
        return _likeliest(joint, chance, arrival, rules)
    return play


def _likeliest(
    joint: Mapping[tuple[str, str], float], chance: float, arrival: Arrival, rules: HouseRules
) -> Play:
    owner, player = max(joint, key=joint.__getitem__)
    side, total = rules.borrowing == Borrowing.PLAYER_SCORES, sum(joint.values())
    odds = {
        name: sum(p for pair, p in joint.items() if pair[side] == name) / total
        for name in arrival.signs
    }
    return timed(
        Play(
            arrival.window.latest,
            arrival.pile,
            arrival.layer.card,
            player,
            (round(arrival.window.place[0]), round(arrival.window.place[1])),
            inferred=not arrival.layer.seen,
            misplay=arrival.layer.misplay,
            lender=owner if owner != player else None,
            odds=_rounded(odds),
            chance=chance,
        ),
        arrival,
    )


def matched(
    plays: Sequence[Play], players: tuple[str, ...], rules: HouseRules
) -> tuple[dict[Play, Play], list[Played]]:
    """Each play as the likeliest matching has it, and what each seat's deck has in the center."""
    credited, decks = {}, [Played(*np.zeros((2, len(DECK)))) for _ in players]
    for same in copies(plays):
        found, card = ways(same, players, rules), CARD_NUMBERS[same[0].card]
        for way in reversed(found):
            for name, t in {n: play.t for play, n in zip(same, way.names, strict=True)}.items():
                if name and (deck := decks[players.index(name)]):
                    deck.chance[card], deck.t[card] = min(1, deck.chance[card] + way.chance), t
        for play, name in zip(same, found[0].names, strict=True):
            other = name not in (None, scorer(play, rules))
            credited[play] = replace(play, player=name, lender=None) if other else play
    return credited, decks


def timed(play: Play, arrival: Arrival) -> Play:
    reach = own_reach(arrival, play.player)
    t, set_off = landed(arrival, reach), round(reach.set_off, 3) if reach else None
    return replace(play, t=round(t, 3), set_off=set_off)


def removal_of(play: Play, found_gone: float, evidence: Evidence) -> Removal:
    """By the last arm to touch the pile."""
    came = reaches(evidence.arms, play.place, max(play.t, found_gone - FETCHED_S), found_gone)
    reach = max(
        (r for r in came if r.seats and r.nearest_mm < HELD_MM), key=lambda r: r.left, default=None
    )
    t = max(reach.left, play.t + 0.001) if reach else found_gone
    player = max(reach.seats, key=reach.seats.__getitem__) if reach else None
    return Removal(round(t, 3), play.pile, play.card, player, play.place)


def rounded(chance: float) -> float:
    """To two figures of whichever is less, it or its opposite, so that the log stays short."""
    less = min(chance, 1 - chance)
    less = float(f"{less:.1e}") if less > UNLISTED else 0.0
    return less if chance < 0.5 else 1 - less


def _rounded(odds: Mapping[str, float]) -> Odds:
    pairs = ((name, rounded(chance)) for name, chance in odds.items())
    return tuple(sorted((pair for pair in pairs if pair[1]), key=lambda pair: -pair[1]))


def _joint(
    own: Mapping[str, float], arrival: Arrival, rules: HouseRules, weights: Weights
) -> dict[tuple[str, str], float]:
    """The chance of each owner and player. Where they differ, only the arms tell of the player."""
    logs = {(name, name): odds for name, odds in own.items()}
    if rules.borrowing != Borrowing.NOT_ALLOWED:
        arm = {n: weighed(arm_signs(said), weights.laying) for n, said in arrival.signs.items()}
        logs |= {
            (owner, player): own[owner] + arm[player] - arm[owner] + math.log(BORROWED)
            for owner, player in itertools.permutations(own, 2)
        }
    return dict(zip(logs, softmax([*logs.values()]).tolist(), strict=True))
