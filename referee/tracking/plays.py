"""An arrival as a play: the odds of whose card it was, who laid it, and when."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import replace

from referee.game.events import Odds, Play, Removal
from referee.game.owners import BORROWED, UNLISTED
from referee.game.rules import Borrowing, HouseRules
from referee.tracking.arrivals import Arrival, landed, own_reach
from referee.tracking.evidence import Evidence
from referee.tracking.reaches import reaches
from referee.tracking.stays import HELD_MM
from referee.tracking.weights import Signs, Weights, weighed
from referee.tracking.witnesses import FETCHED_S, arm_signs


def play_of(arrival: Arrival, chance: float, rules: HouseRules, weights: Weights) -> Play:
    """With no witness at all, it has no player."""
    joint = _joint(arrival.signs, rules, weights)
    owner, player = max(joint, key=joint.__getitem__)
    side = rules.borrowing == Borrowing.PLAYER_SCORES
    odds = {
        name: sum(p for pair, p in joint.items() if pair[side] == name) for name in arrival.signs
    }
    witnessed = any(arrival.signs.values()) or len(odds) == 1
    return timed(
        Play(
            arrival.window.latest,
            arrival.pile,
            arrival.layer.card,
            player if witnessed else None,
            (round(arrival.window.place[0]), round(arrival.window.place[1])),
            inferred=not arrival.layer.seen,
            misplay=arrival.layer.misplay,
            lender=owner if owner != player else None,
            odds=_rounded(odds),
            chance=rounded(chance),
        ),
        arrival,
    )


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
    signs: Mapping[str, Signs], rules: HouseRules, weights: Weights
) -> dict[tuple[str, str], float]:
    """The chance of each owner and player. Where they differ, only the arms tell of the player."""
    logs = {(name, name): weighed(said, weights.playing) for name, said in signs.items()}
    if rules.borrowing != Borrowing.NOT_ALLOWED:
        arm = {name: weighed(arm_signs(said), weights.laying) for name, said in signs.items()}
        logs |= {
            (owner, player): logs[owner, owner] + arm[player] - arm[owner] + math.log(BORROWED)
            for owner, player in itertools.permutations(signs, 2)
        }
    total = math.fsum(math.exp(log) for log in logs.values())
    return {pair: math.exp(log) / total for pair, log in logs.items()}
