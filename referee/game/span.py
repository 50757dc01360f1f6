"""The stretch of the camera's clock that a hand takes. The hand's own clock starts with it."""

from referee.game.events import Call, NertzCount, Play, Spread
from referee.game.hand import Hand

BEFORE_S = 5.0  # the dealt table, from which the hand can be judged again
AFTER_S = 4.0
LONGEST_WAIT_S = 120.0  # for the first ace, or for the spread


def span_of(hand: Hand, stopped_at: float | None) -> tuple[float, float]:
    plays = [play.t for play in hand.events(Play)] or [0.0]
    counts, dealt = hand.events(NertzCount), set[str]()
    moves = []
    for count in counts:  # a seat's first count is its deal, and not a move
        moves += [count.t] if count.player in dealt else []
        dealt.add(count.player)
    first = max(min(plays + moves), plays[0] - LONGEST_WAIT_S)
    last = max(*plays, *(call.t for call in hand.events(Call)), stopped_at or 0)
    counted = [s.t for s in hand.events(Spread) if s.total and s.t < last + LONGEST_WAIT_S]
    return max(0.0, first - BEFORE_S), max([last, *counted]) + AFTER_S
