"""When play stopped: the sweep of the center, and the call that nobody told the referee of."""

import math
from collections.abc import Mapping, Sequence

from referee.game.cards import KING
from referee.game.events import Call, NertzCount, Play
from referee.tracking.piles import Pile

SWEEP_S = 25.0  # gathering the piles takes no longer
SWEPT_SHARE = 0.6
QUIET_S = 1.5  # with an empty Nertz pile, a table this long without a play has been called
SHOUT_S = 0.25  # from the last card to the call
MOST_UNCOUNTED = 2  # a pile that vanishes with more, and no play after, was only put away


def swept_at(plays: Mapping[Pile, Sequence[Play]]) -> float | None:
    """When the first pile went, of a run in which most went and none was played on again."""
    unfinished = [pile for pile in plays if not (pile.last_card and pile.last_card.rank == KING)]
    ends = {pile: pile.ended or math.inf for pile in unfinished if plays[pile] or pile.standing}
    for start in sorted(end for end in ends.values() if end < math.inf):
        there = [pile for pile, end in ends.items() if pile.born < start <= end]
        gone = sum(ends[pile] < start + SWEEP_S for pile in there)
        played_on = any(play.t > start for pile in there for play in plays[pile])
        if not played_on and gone >= max(2, SWEPT_SHARE * len(there)):
            return start
    return None


def believed(counts: Sequence[NertzCount], last_play: float) -> list[NertzCount]:
    """A countdown without the times that its pile only seemed to be empty."""
    kept: list[NertzCount] = []
    for count in counts:
        plausible = kept and kept[-1].left <= MOST_UNCOUNTED
        if count.left or plausible or (count is counts[-1] and count.t < last_play):
            kept.append(count)
    return kept


def stop_of_play(countdowns: Sequence[Sequence[NertzCount]], last_play: float) -> Call | None:
    """The call that there was, if nothing more is played: it needs an empty Nertz pile."""
    emptied = sorted((c[-1] for c in countdowns if c and c[-1].left == 0), key=lambda c: c.t)
    if not emptied:
        return None
    stop = max(last_play, emptied[0].t + 0.5)  # the last card still has to be put somewhere
    for t in sorted(count.t for counts in countdowns for count in counts):
        if stop < t < stop + QUIET_S / 2:
            stop = t
    return Call(stop + SHOUT_S, emptied[0].player, inferred=True)
