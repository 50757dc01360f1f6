"""Whether a score that is in doubt could change who has won a match, and which one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from referee.game.events import SURE
from referee.game.match import Standings
from referee.game.scoring import Swings


@dataclass(frozen=True)
class UnsureScore:
    hand: int
    side: str
    swings: Swings


def near_wins(standings: Standings, unsure: Sequence[UnsureScore]) -> list[UnsureScore]:
    """In a match that goes on, the scores that may in truth have brought a side to the target."""
    goal, found = standings.goal, []
    for side in standings.playing if goal and not goal.hands else ():
        ours = [score for score in unsure if score.side == side]
        most = standings.totals[side] + sum(max(score.swings)[0] for score in ours)
        if goal and ours and goal.is_reached(most, standings.hands):
            most = standings.totals[side] + _furthest([score.swings for score in ours], 1)
            found += ours if goal.is_reached(most, standings.hands) else []
    return found


def deciding(
    standings: Standings, unsure: Sequence[UnsureScore], earlier: Sequence[UnsureScore]
) -> UnsureScore | None:
    """The one that does most to put the win in doubt. None if it is in no doubt.

    A card that one player loses another gains, so each is taken at their worst at once.
    `earlier` are the near wins of the hands before.
    """
    totals, winners, goal = standings.totals, standings.winners, standings.goal
    if not (winners and goal and unsure):
        return None

    def at_most(side: str, way: int) -> int:
        return totals[side] + way * _furthest([s.swings for s in unsure if s.side == side], way)

    least, threats = min(at_most(side, -1) for side in winners), set[tuple[str, int]]()
    for side in standings.playing:
        if side not in winners:
            threats |= {(side, 1)} if at_most(side, 1) >= least else set()
        elif winners[1:]:
            threats |= {(side, way) for way in (-1, 1) if at_most(side, way) != totals[side]}
    if threats or not goal.is_reached(least, standings.hands):
        threats |= {(side, -1) for side in winners}
    threats |= {(score.side, 1) for score in earlier if (score.side,) != winners}

    def threat(score: UnsureScore) -> float:
        return sum(
            p * abs(by) for by, p in score.swings if (score.side, (by > 0) - (by < 0)) in threats
        )

    return max(filter(threat, reversed(unsure)), key=threat, default=None)


def _furthest(hands: Sequence[Swings], way: int) -> int:
    """How many points a total may be off in one direction, but for once in a hundred times."""
    sums: dict[int, float] = {0: 1.0}
    for swings in hands:
        before, sums, total = sums, defaultdict(float), sum(chance for _, chance in swings)
        for so_far, likely in before.items():
            for points, chance in swings:
                sums[so_far + way * points] += likely * chance / total
    beyond = 0.0
    for points in sorted(sums, reverse=True):
        if (beyond := beyond + sums[points]) > 1 - SURE:
            return max(0, points)
    return 0
