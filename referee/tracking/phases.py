"""When play stopped: the sweep of the center, and the call that nobody told the referee of."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

from referee.game.calling import SETTLING_S
from referee.game.events import Call, NertzCount
from referee.table.layouts import FEWEST_PILES
from referee.tracking.arm_motion import ArmMotion
from referee.tracking.center import Pile
from referee.tracking.evidence import DEAL_S, Evidence

SWEEP_S = 25.0  # gathering the piles takes no longer
SWEPT_SHARE = 0.6
LAST_CARD_S = 0.5  # from leaving the Nertz pile to being put somewhere
SHOUT_S = 0.25  # from the last card to the call
QUIET_S = 1.0  # with an empty Nertz pile, a table stopped for this long has been called
PLAYING_ON_S = 5.0  # at most, in the layout alone, before a call
WITHDRAWING_S = 0.7  # from the call until hands are at rest
TOGETHER_S = 0.3  # hands that stop within this stopped for the same reason
LULL_S = 8.0

Countdowns = Sequence[Sequence[NertzCount]]


def without_false_start(piles: Sequence[Pile]) -> Sequence[Pile]:
    """Less the cards that were shown as the decks were sorted, and last showed before the deal.

    Play has begun once two cards lie there rightly.
    """
    start, shown, played = 0, -math.inf, 0
    for number, pile in enumerate(piles):
        if pile.born.t > shown + DEAL_S:
            start, played = number, 0
        played += sum(card.seen and not card.misplay for card in pile.layers)
        if played > 1:
            break
        shown = max(shown, pile.last_seen)
    return piles[start:]


def swept_at(piles: Sequence[Pile]) -> float | None:
    """When the first pile went, of a run in which most went with no play in between.

    A card that shows once most have gone was turned up as the decks were sorted.
    """
    unfinished = [pile for pile in piles if not pile.finished and not pile.layers[0].misplay]
    for start in sorted(pile.gone for pile in unfinished if pile.gone is not None):
        there = [pile for pile in unfinished if pile.born.t < start <= _end(pile)]
        ends = sorted(map(_end, there))[max(2, math.ceil(SWEPT_SHARE * len(there))) - 1 :]
        most_gone = min(ends, default=math.inf)
        plays = (card.reading.t for pile in there for card in pile.layers if not card.misplay)
        if most_gone < start + SWEEP_S and not any(start < t < most_gone for t in plays):
            return start
    return None


def cleared_after(stop: float, piles: Sequence[Pile]) -> float | None:
    """A hand that is stopped early, for a redeal, may have too few piles to be seen swept."""
    ends = [_end(pile) for pile in piles if pile.born.t < stop + SETTLING_S]
    return None if math.inf in ends else min((end for end in ends if end > stop), default=stop)


def next_hand_at(piles: Sequence[Pile], swept: float, evidence: Evidence) -> float | None:
    """A hand begins at an ace alone in the center with fresh layouts all round.

    Failing that, it has surely begun once a new ace is built on, and the old piles are outnumbered.
    """
    lying = [pile for pile in piles if pile.gone is None]
    aces = [
        p for p in lying if p.born.t > swept + DEAL_S and not p.layers[0].misplay and p.top.stays
    ]
    if not aces:
        return None
    start = min(pile.born.t for pile in aces)
    lying = [pile for pile in lying if pile.last_seen > start - DEAL_S]  # the rest went unseen
    built_on = any(sum(c.seen and not c.misplay for c in pile.layers) > 1 for pile in aces)
    cleared = sum(pile.born.t <= swept for pile in lying) < len(aces)
    laid = (
        {
            r.stay
            for r in readings
            if r.whole and r.stay and r.stay.face and swept < r.stay.since < start
        }
        for readings in evidence.seats.values()
    )
    dealt = all(len(stays) >= FEWEST_PILES - 1 for stays in laid)
    return start if (built_on and cleared) or (dealt and len(aces) == len(lying)) else None


def _end(pile: Pile) -> float:
    return math.inf if pile.gone is None else pile.gone


def with_tidying_doubted(countdowns: Countdowns, last_play: float, end: float) -> Countdowns:
    """A Nertz pile that changes after the `end`, or after a long lull, may be being put away."""
    lull = max(last_play, 0)
    for t in sorted(count.t for counts in countdowns for count in counts):
        lull = t if lull < t < lull + LULL_S else lull
    reason = "the Nertz pile changed after play seemed to have stopped"
    return [
        [replace(c, doubt=c.doubt or reason) if c.t > min(lull, end) else c for c in counts]
        for counts in countdowns
    ]


def emptied_piles(countdowns: Countdowns) -> list[NertzCount]:
    """The earliest first."""
    emptied = (counts[-1] for counts in countdowns if counts and counts[-1].left == 0)
    return sorted(emptied, key=lambda count: count.t)


def inferred_call(
    countdowns: Countdowns,
    last_play: float,
    misplays: Sequence[float],
    motion: ArmMotion,
    now: float,
) -> Call | None:
    """It takes an empty Nertz pile, and a table that has stopped."""
    if not (emptied := emptied_piles(countdowns)):
        return None
    stop = max(last_play, emptied[0].t + LAST_CARD_S)
    # A player may play on before calling. Of two who could call, it was the first to rest.
    rests = {
        counts[0].player: _rest(motion, counts[0].player, stop) for counts in countdowns if counts
    }
    rest = statistics.median_low([rest or stop for rest in rests.values()])
    caller = min(emptied, key=lambda count: (rests[count.player] or rest, count.t)).player
    # Most may only have been stuck, if the table never kept still and the caller moved to the last.
    last = motion.all_rest_from(stop)
    busy_to_the_last = motion.rests_from(caller, last - TOGETHER_S) > last - TOGETHER_S
    if busy_to_the_last and last < stop + PLAYING_ON_S:
        rest = last
    moves = [(count.t, SETTLING_S) for counts in countdowns for count in counts]
    for t, within_s in sorted(moves + [(t, QUIET_S + SETTLING_S) for t in misplays]):
        if stop < t < stop + within_s:
            stop = t
    call = Call(max(stop + SHOUT_S, rest - WITHDRAWING_S), caller, inferred=True)
    return call if now - call.t > QUIET_S else None


def _rest(motion: ArmMotion, player: str, stop: float) -> float | None:
    """Hands that never rest tell nothing: they may be cheering, or tidying up."""
    rest = motion.rests_from(player, stop)
    return rest if rest < stop + PLAYING_ON_S else None
