"""When play stopped: the sweep of the center, and the call that nobody told the referee of."""

import itertools
import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.game.calling import SETTLING_S
from referee.game.cards import KING
from referee.game.events import Call, NertzCount, Play
from referee.tracking.bustle import Bustle
from referee.tracking.piles import Pile

SWEEP_S = 25.0  # gathering the piles takes no longer
SWEPT_SHARE = 0.6
LAST_CARD_S = 0.5  # from leaving the Nertz pile to being put somewhere
SHOUT_S = 0.25  # from the last card to the call
QUIET_S = 1.0  # with an empty Nertz pile, a table stopped for this long has been called
PLAYING_ON_S = 5.0  # at most, in the layout alone, before a call
WITHDRAWING_S = 0.7  # from the call until hands are at rest
TOGETHER_S = 0.3  # hands that stop within this stopped for the same reason
LULL_S = 8.0
DEAL_S = 6.0  # nobody shuffles and deals faster

Countdowns = Sequence[Sequence[NertzCount]]


def without_false_start(piles: Sequence[Pile]) -> list[Pile]:
    """Less a card that was shown as the decks were sorted, and was gone before play began."""
    piles = list(piles)
    while (
        len(piles) > 1
        and (first := piles[0]).first_card == first.last_card
        and ((first.ended or math.inf) + DEAL_S < piles[1].born)
    ):
        piles.pop(0)
    return piles


def may_be_swept(piles: Sequence[Pile]) -> bool:
    """If not, `swept_at` finds no sweep, whatever was played."""
    ends = sorted(end for pile in piles if (end := pile.ended) is not None)
    return any(later < earlier + SWEEP_S for earlier, later in itertools.pairwise(ends))


def swept_at(plays: Mapping[Pile, Sequence[Play]]) -> float | None:
    """When the first pile went, of a run in which most went and none was played on again."""
    ends = {
        pile: pile.ended or math.inf
        for pile, legal in plays.items()
        if (legal[-1].card.rank < KING if legal else pile.standing and pile.first_card)
    }
    for start in sorted(end for end in ends.values() if end < math.inf):
        there = [pile for pile, end in ends.items() if pile.born < start <= end]
        gone = sum(ends[pile] < start + SWEEP_S for pile in there)
        played_on = any(play.t > start for pile in there for play in plays[pile])
        if not played_on and gone >= max(2, SWEPT_SHARE * len(there)):
            return start
    return None


def cleared_after(stop: float, piles: Sequence[Pile]) -> float | None:
    """A hand that is stopped early, for a redeal, may have too few piles to be seen swept."""
    ends = [pile.ended for pile in piles if pile.first_card and pile.born < stop + SETTLING_S]
    if None in ends:
        return None
    return min((end for end in ends if end and end > stop), default=stop)


def with_tidying_doubted(countdowns: Countdowns, last_play: float) -> Countdowns:
    """A Nertz pile that changes after a long lull, with no play after, may be being put away."""
    lull = max(last_play, 0)
    for t in sorted(count.t for counts in countdowns for count in counts):
        lull = t if lull < t < lull + LULL_S else lull
    reason = "the Nertz pile changed after play seemed to have stopped"
    return [
        [replace(c, doubt=c.doubt or reason) if c.t > lull else c for c in counts]
        for counts in countdowns
    ]


def emptied_piles(countdowns: Countdowns) -> list[NertzCount]:
    """The earliest first."""
    emptied = (counts[-1] for counts in countdowns if counts and counts[-1].left == 0)
    return sorted(emptied, key=lambda count: count.t)


def inferred_call(
    countdowns: Countdowns, last_play: float, misplays: Sequence[float], bustle: Bustle, now: float
) -> Call | None:
    """It takes an empty Nertz pile, and a table that has stopped."""
    if not (emptied := emptied_piles(countdowns)):
        return None
    stop = max(last_play, emptied[0].t + LAST_CARD_S)
    # A player may play on before calling. Of two who could call, it was the first to rest.
    rests = {
        counts[0].player: _rest(bustle, counts[0].player, stop) for counts in countdowns if counts
    }
    rest = statistics.median_low([rest or stop for rest in rests.values()])
    caller = min(emptied, key=lambda count: (rests[count.player] or rest, count.t)).player
    # Most may only have been stuck, if the table never kept still and the caller moved to the last.
    last = bustle.all_rest_from(stop)
    busy_to_the_last = bustle.rests_from(caller, last - TOGETHER_S) > last - TOGETHER_S
    if busy_to_the_last and last < stop + PLAYING_ON_S:
        rest = last
    moves = [(count.t, SETTLING_S) for counts in countdowns for count in counts]
    for t, within_s in sorted(moves + [(t, QUIET_S + SETTLING_S) for t in misplays]):
        if stop < t < stop + within_s:
            stop = t
    call = Call(max(stop + SHOUT_S, rest - WITHDRAWING_S), caller, inferred=True)
    return call if now - call.t > QUIET_S else None


def _rest(bustle: Bustle, player: str, stop: float) -> float | None:
    """Hands that never rest tell nothing: they may be cheering, or tidying up."""
    rest = bustle.rests_from(player, stop)
    return rest if rest < stop + PLAYING_ON_S else None
