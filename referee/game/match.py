"""A match: hands added up until someone reaches the target."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.game.rules import HouseRules, LevelAtTarget
from referee.game.scoring import Score


@dataclass(frozen=True)
class Standings:
    totals: dict[str, int]
    winners: tuple[str, ...]  # empty while the match goes on
    hands: int


def standings(hands: Iterable[Sequence[Score]], rules: HouseRules) -> list[Standings]:
    """The standings after each hand. The hand after a win starts a new match."""
    history: list[Standings] = []
    for scores in hands:
        going_on = history and not history[-1].winners
        totals = dict(history[-1].totals) if going_on else {}
        for score in scores:
            totals[score.count.player] = totals.get(score.count.player, 0) + score.points
        played = history[-1].hands + 1 if going_on else 1
        history.append(Standings(totals, _winners(totals, rules), played))
    return history


def _winners(totals: dict[str, int], rules: HouseRules) -> tuple[str, ...]:
    best = max(totals.values(), default=0)
    leaders = tuple(player for player, total in totals.items() if total == best)
    if rules.target is not None and best < rules.target:
        return ()
    if len(leaders) > 1 and rules.level_at_target == LevelAtTarget.PLAY_ON:
        return ()
    return leaders
