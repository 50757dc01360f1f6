"""Each Nertz pile: how it was seen to go down, weighed by its fan and by who called."""

from dataclasses import dataclass, replace

import numpy as np

from referee.game.calling import CONTESTED, CUT_SHORT
from referee.game.events import EVEN, SURE, Call, Doubt, NertzCount, Play, Spread, Tally
from referee.game.hand import Hand
from referee.game.report import is_late
from referee.game.rules import DECK_SIZE
from referee.ledger.chances import FAR, FURTHER, MISSED, Chances, slips
from referee.ledger.rows import fanned

UNFORESEEN_SHED = 0.001
# That the caller has a card left after all: if they pressed the button, or were only named.
TOO_SOON, WRONG_CALLER = 3e-4, 2e-6
ON_ITS_WAY_S = 3.0  # from a Nertz pile to the center, with a wait for one's turn
GOES_BACK = "a card that came too late may be from the Nertz pile, and then goes back to it"


@dataclass(frozen=True, eq=False)
class Pile:
    chances: Chances  # of each number of cards left
    seen: int  # the number by the play alone
    doubts: tuple[str, ...]  # that have no measure
    contested: bool  # it is one of several that are empty
    fan: Tally | None
    called_falsely: bool  # if it was theirs that a button called empty

    @property
    def left(self) -> int:
        return int(self.chances.argmax())


def pile_of(hand: Hand, player: str, call: Call | None, named: bool) -> Pile:
    """`named` is whether people have said who called."""
    size, count = hand.rules.pile_size(player), _last_count(hand, player, call)
    size = max(size, min(count.left, DECK_SIZE))
    doubts = [count.doubt] if count.doubt and count.doubt != CONTESTED else []
    if call and _may_go_back(hand, count, call):
        doubts.append(GOES_BACK)
    blind = (d for d in hand.events(Doubt) if d.timed or d.reason == CUT_SHORT)
    unseen = bool(doubts) or (count.left > 0 and any(player in doubt.players for doubt in blind))
    chances = np.zeros(size + 1)
    for left, chance in count.odds:
        chances[np.clip(left, 0, size)] += chance
    chances[np.clip(count.left, 0, size)] += max(1 - chances.sum(), chances.max())
    wrong, further = (EVEN, FAR) if unseen else (UNFORESEEN_SHED, FURTHER)
    chances = chances @ slips(size, wrong, further, 1 - MISSED)
    tallies = (tally for spread in hand.events(Spread) for tally in spread.tallies)
    # A zone with one card or none tells little: the pile may be squared up, or swept away.
    fans = [tally for tally in tallies if tally.player == player and tally.nertz_left > 1]
    fan = max(fans, key=lambda tally: (tally.nertz_left, not tally.nertz_doubt), default=None)
    if fan:
        chances *= fanned(fan, size)
    theirs = call is not None and call.by == player and (named or not call.inferred)
    falsely = not doubts and chances[1 + theirs :].sum() >= SURE * chances.sum()
    if call and theirs and (call.inferred or not falsely):
        chances[1:] *= WRONG_CALLER if call.inferred else TOO_SOON
    chances /= chances.sum()
    if call and call.by == player and named and call.inferred and chances.argmax():
        doubts.append("they called, but their Nertz pile was not seen to empty")
        chances[0] = EVEN * chances.max()
        chances /= chances.sum()
    return Pile(chances, count.left, tuple(doubts), count.doubt == CONTESTED, fan, bool(falsely))


def _may_go_back(hand: Hand, count: NertzCount, call: Call) -> bool:
    """Whether the last card to leave the pile may have been in the air at the call."""
    plays = (p for p in hand.events(Play) if p.owner == count.player)
    carried = [play for play in plays if count.t <= play.t < count.t + ON_ITS_WAY_S]
    first = min(carried, key=lambda play: play.t, default=None)
    return first is not None and is_late(first, call, hand.rules)


def _last_count(hand: Hand, player: str, call: Call | None) -> NertzCount:
    counts = [count for count in hand.events(NertzCount) if count.player == player]
    in_time = [count for count in counts if not call or call.inferred or count.t <= call.t]
    if not in_time:
        return NertzCount(0, player, hand.rules.pile_size(player), "the Nertz pile was never seen")
    last, more = in_time[-1], in_time[-1].left - counts[-1].left
    return replace(last, odds=tuple((left + more, chance) for left, chance in counts[-1].odds))
