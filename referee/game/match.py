"""A match: hands added up until someone reaches the target."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from referee.game.rules import HouseRules, LevelAtTarget
from referee.game.scoring import Score


@dataclass(frozen=True)
class Standings:
    totals: dict[str, int]
    winners: tuple[str, ...]  # empty while the match goes on
    hands: int

    def after(self, points: Mapping[str, int], rules: HouseRules) -> "Standings":
        """Someone who sat this hand out keeps their total, but can't win by it."""
        playing = {player: self.totals.get(player, 0) + won for player, won in points.items()}
        return Standings(self.totals | playing, _winners(playing, rules), self.hands + 1)


NO_HANDS = Standings({}, (), 0)


def standings(hands: Iterable[Sequence[Score]], rules: HouseRules) -> list[Standings]:
    """The standings after each hand. The hand after a win starts a new match."""
    history: list[Standings] = []
    for scores in hands:
        before = history[-1] if history and not history[-1].winners else NO_HANDS
        history.append(before.after({s.count.player: s.points for s in scores}, rules))
    return history


def _winners(totals: dict[str, int], rules: HouseRules) -> tuple[str, ...]:
    best = max(totals.values(), default=0)
    leaders = tuple(player for player, total in totals.items() if total == best)
    if rules.target is not None and best < rules.target:
        return ()
    if len(leaders) > 1 and rules.level_at_target == LevelAtTarget.PLAY_ON:
        return ()
    return leaders
