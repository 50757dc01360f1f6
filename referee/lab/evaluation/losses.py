"""Where the loss is: a judged hand scored again with parts of the truth put in its place."""

import itertools
from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum

from referee.game.events import (
    Doubt,
    Event,
    Glimpse,
    NertzCount,
    Play,
    Removal,
    Standing,
    still_lying,
)
from referee.game.hand import Hand
from referee.lab.evaluation.compare import paired, wrong_counts
from referee.ledger.report import report

STILL_SCORES_S = 4.0  # a card that is noticed this late, or this early, still gives the right score


class Truth(StrEnum):
    PILES = "piles"  # which cards lie in the center
    OWNERS = "owners"  # whose each card is that the referee found there
    NERTZ = "nertz"


# Each alone, each two, and all three.
SWAPS = {
    "true_" + "_".join(parts): parts
    for count in (1, 2, 3)
    for parts in itertools.combinations(Truth, count)
}


def losses(truth: Hand, seen: Hand) -> dict[str, int]:
    counts, true = {}, report(truth).scores
    for name, parts in SWAPS.items():
        scores = report(with_truth(seen, truth, parts)).scores
        wrong = wrong_counts(true, scores)
        counts[f"{name}_exact"] = int(not wrong)
        counts[f"{name}_scores_exact"] = len(true) - len(wrong)
        counts[f"{name}_sure"] = sum(s.sure and s.count.player in truth.players for s in scores)
    return counts


def with_truth(seen: Hand, truth: Hand, parts: Collection[Truth]) -> Hand:
    """A card that the referee missed comes with its true owner, as there is no guess to keep."""
    true, said = (still_lying(hand.in_force.values()) for hand in (truth, seen))
    pairs = paired(true, said, STILL_SCORES_S)
    events: list[Event] = [e for e in seen.in_force.values() if not isinstance(e, Play | Removal)]
    for i, j in pairs.items() if Truth.OWNERS in parts else ():
        if (owner := true[i].player) in seen.players:
            said[j] = replace(said[j], player=owner, lender=None, odds=((str(owner), 1.0),))
    if Truth.PILES in parts:
        said = [
            replace(said[pairs[i]], chance=1.0) if i in pairs else p for i, p in enumerate(true)
        ]
        events = [event for event in events if not isinstance(event, Glimpse | Standing | Doubt)]
    if Truth.NERTZ in parts:
        events = [event for event in events if not isinstance(event, NertzCount)]
        events += truth.events(NertzCount)
    return Hand(seen.players, seen.rules).revised([*events, *said])
