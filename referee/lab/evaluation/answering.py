"""A table that does what the referee asks, one thing at a time, and now and then miscounts."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.game.decisions import Caller, CenterCount, Decision, NertzLeft, Recount
from referee.game.hand import Hand
from referee.game.questions import Question, Topic
from referee.game.report import Report
from referee.lab.simulation.art.ink import Rng
from referee.ledger.outcome import outcome

SLIP_CHANCE = 0.02  # by one either way, as when two cards stick
AT_A_GLANCE = 3  # nobody miscounts so few


class Players:
    """The center has been scooped up by the time they are asked. Each heap is counted just once."""

    def __init__(self, truth: Report, rng: Rng) -> None:
        def counted(cards: int) -> int:
            slip = rng.choice((-1, 0, 1), p=(SLIP_CHANCE / 2, 1 - SLIP_CHANCE, SLIP_CHANCE / 2))
            return cards + int(slip) * (cards > AT_A_GLANCE)

        self._truth = truth
        self._counts = {
            count.player: (counted(count.center), counted(count.nertz_left))
            for count in (score.count for score in truth.scores)
        }

    def count(self, player: str) -> Recount:
        center, nertz_left = self._counts.get(player, (0, 0))
        return Recount(player=player, center=center, nertz_left=nertz_left)

    def answer(self, question: Question) -> Decision:
        if question.player is None:
            return Caller(player=self._truth.call.by if self._truth.call else None)
        count = self.count(question.player)
        if question.topic == Topic.CENTER:
            return CenterCount(player=count.player, center=count.center)
        return NertzLeft(player=count.player, left=count.nertz_left)

    def miscounted(self, said: Sequence[Decision]) -> set[str]:
        """Those who gave a wrong number."""
        true = {score.count.player: score.count for score in self._truth.scores}
        return {
            d.player
            for d in said
            if isinstance(d, Recount | CenterCount | NertzLeft) and (count := true.get(d.player))
            if getattr(d, "center", count.center) != count.center
            or getattr(d, "nertz_left", getattr(d, "left", count.nertz_left)) != count.nertz_left
        }


@dataclass(frozen=True)
class Answered:
    report: Report
    said: tuple[Decision, ...]


def once_answered(hand: Hand, players: Players) -> Answered:
    """Whoever is still unsure when nothing more is asked counts all their cards."""
    said: list[Decision] = []
    seen = outcome(hand, said).report
    while unsure := [score.count.player for score in seen.scores if not score.sure]:
        asked = seen.questions[:1]
        said.append(players.answer(*asked) if asked else players.count(unsure[0]))
        seen = outcome(hand, said).report
    return Answered(seen, tuple(said))
