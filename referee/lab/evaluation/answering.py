"""A table that does what the referee asks, one thing at a time, and now and then miscounts."""

from dataclasses import dataclass

import numpy as np

from referee.game.decisions import Anchor, Caller, Credit, Decision, NertzLeft, Recount
from referee.game.events import Place
from referee.game.hand import Hand
from referee.game.outcome import outcome
from referee.game.questions import Question, Topic
from referee.game.report import Report
from referee.lab.evaluation.compare import EVENT_WINDOW_S, paired
from referee.lab.simulation.art.ink import Rng
from referee.lab.unfilmed.bodies import Bodies
from referee.table.geometry import depth_inside

MOST_REQUESTS = 30  # a table would sooner count all the cards
MISCOUNTS = 0.02  # by one either way, as when two cards stick
AT_A_GLANCE = 3  # nobody miscounts so few


class Players:
    """The center has been scooped up by the time they are asked. Each heap is counted just once."""

    def __init__(self, truth: Report, bodies: Bodies | None, rng: Rng) -> None:
        def counted(cards: int) -> int:
            slip = rng.choice((-1, 0, 1), p=(MISCOUNTS / 2, 1 - MISCOUNTS, MISCOUNTS / 2))
            return cards + int(slip) * (cards > AT_A_GLANCE)

        self._truth, self._bodies = truth, bodies
        self._counts = {
            count.player: (counted(count.center), counted(count.nertz_left))
            for count in (score.count for score in truth.scores)
        }

    def count(self, player: str) -> Recount:
        center, nertz_left = self._counts.get(player, (0, 0))
        return Recount(player=player, center=center, nertz_left=nertz_left)

    def answer(self, question: Question, seen: Report) -> Decision | None:
        """None if the clip doesn't show it."""
        truth = self._truth
        if question.topic == Topic.CALLER:
            return Caller(player=truth.call.by if truth.call else None)
        if question.player:
            return NertzLeft(player=question.player, left=self.count(question.player).nertz_left)
        # People see only the clip, so a card that lands outside it is one that nobody played.
        pairs = paired(truth.plays, seen.plays, EVENT_WINDOW_S, lambda a, b: a.card == b.card)
        taken = {i for i, j in pairs.items() if seen.plays[j].t != question.t}
        at = Anchor(t=question.t, card=str(question.card))
        true = at.among(play for i, play in enumerate(truth.plays) if i not in taken)
        player = true.player if true else None
        if question.place and self._hidden(question.place, (true or question).t, player):
            return None
        seated = [score.count.player for score in seen.scores]
        return Credit(at=Anchor.of(question), player=player if player in seated else None)

    def _hidden(self, place: Place, t: float, player: str | None) -> bool:
        """By anything but the arm that lays the card."""
        if (bodies := self._bodies) is None:
            return True
        players, rims = list(self._counts), next(bodies.at(np.array([t]))).rims
        return any(
            depth_inside(rim, place) > 0 and not (arm and player in (None, players[arm.seat]))
            for rim, arm in zip(rims, bodies.limbs, strict=True)
        )


@dataclass(frozen=True)
class Answered:
    report: Report
    questions: int
    requests: int  # those, and each time that a player counted their own cards


def once_answered(hand: Hand, players: Players) -> Answered:
    """Where a question can't be answered, or none is asked, an unsure player counts their cards."""
    said: list[Decision] = []
    questions = 0
    while (seen := outcome(hand, said).report) and len(said) < MOST_REQUESTS:
        counted = {decision.player for decision in said if isinstance(decision, Recount)}
        risks = {s.count.player: 0.0 for s in seen.scores if not s.sure}
        answer = None
        for question in seen.questions[:1]:
            questions, risks = questions + 1, dict(question.risks)
            answer = players.answer(question, seen)
        if not (answer or (unsure := sorted(risks.keys() - counted))):
            break
        said.append(answer or players.count(max(unsure, key=risks.__getitem__)))
    recounts = sum(isinstance(decision, Recount) for decision in said)
    return Answered(seen, questions, questions + recounts)
