"""How many wrong scores each cause costs, when most deeds have several causes at once.

Each cause is taken to spoil a deed with its own chance, whatever the others do (a noisy OR). The
chances are fitted to all deeds, right and wrong, and a spoiled deed's cost is shared in proportion
to them. So a cause that is common but harmless costs nothing, and the costs add up to the number
of wrong scores.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

NO_CAUSE = "no-known-cause"
SOLE_CAUSE = "sole-cause"  # the kind of an occasion that is no deed, and has just one cause
ROUNDS = 300
CLEAN_DEEDS = 2  # added to each cause's, so that one bad deed doesn't make a rare cause certain


class Fault(StrEnum):
    WRONG_PLAYER = "wrong-player"
    PLAY_MISSED = "play-missed"
    FALSE_PLAY = "false-play"
    NERTZ_CARD_MISSED = "nertz-card-missed"
    FALSE_NERTZ_CARD = "false-nertz-card"
    NO_SEAT = "no-seat"
    UNTRACED = "untraced"


@dataclass(frozen=True)
class Occasion:
    """A deed, as a chance for the referee to go wrong."""

    kind: str  # only occasions of one kind are compared
    causes: frozenset[str]
    spoiled: bool
    scores: Mapping[Fault, float]  # its share of the wrong ones

    @classmethod
    def alone(cls, cause: str, scores: Mapping[Fault, float]) -> "Occasion":
        return cls(SOLE_CAUSE, frozenset([cause]), True, scores)


@dataclass(frozen=True)
class Cost:
    cause: str
    scores: float
    deeds: int  # that it had a part in
    spoiled: int  # of those, by any cause


def costs(occasions: Sequence[Occasion], always: Sequence[str] = ()) -> list[Cost]:
    """The dearest first. The causes in `always` are listed even if they never occurred."""
    names = sorted({NO_CAUSE, *always, *(name for o in occasions for name in o.causes)})
    scores, deeds, spoiled = np.zeros((3, len(names)))
    for kind in sorted({occasion.kind for occasion in occasions}):
        alike = [occasion for occasion in occasions if occasion.kind == kind]
        present = np.array([[name in o.causes for name in names] for o in alike])
        present[:, names.index(NO_CAUSE)] |= kind != SOLE_CAUSE
        bad = present[[occasion.spoiled for occasion in alike]]
        chances = np.full(len(names), 0.05)
        for _ in range(ROUNDS):
            by_any = 1 - np.prod(1 - bad * chances, axis=1, keepdims=True)
            chances = (bad * chances / by_any).sum(0) / (present.sum(0) + CLEAN_DEEDS)
        shares = bad * chances / (bad * chances).sum(1, keepdims=True)
        scores += np.array([sum(o.scores.values()) for o in alike if o.spoiled]) @ shares
        if kind != SOLE_CAUSE:
            deeds, spoiled = deeds + present.sum(0), spoiled + bad.sum(0)
    rows = zip(names, scores.tolist(), deeds.tolist(), spoiled.tolist(), strict=True)
    found = [Cost(str(name), round(cost, 1), int(n), int(bad)) for name, cost, n, bad in rows]
    return sorted(found, key=lambda cost: -cost.scores)


def fault_costs(occasions: Sequence[Occasion]) -> dict[str, float]:
    """The same wrong scores, by what the referee got wrong. The dearest first."""
    totals: defaultdict[str, float] = defaultdict(float)
    for occasion in occasions:
        for fault, scores in occasion.scores.items():
            totals[fault.value] += scores
    return {
        name: round(totals[name], 1)
        for name in sorted(totals, key=lambda n: -totals[n])
        if totals[name]
    }
