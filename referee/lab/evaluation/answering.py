"""A table that answers the referee's questions truthfully, one at a time, as the page asks them."""

from referee.game.decisions import Anchor, Caller, Credit, Decision, NertzLeft
from referee.game.hand import Hand
from referee.game.outcome import outcome
from referee.game.questions import Question, Topic
from referee.game.report import Report
from referee.lab.evaluation.compare import EVENT_WINDOW_S, paired

MOST_ANSWERS = 30  # a table would sooner count the cards


def once_answered(hand: Hand, truth: Report) -> tuple[Report, int]:
    """The report when nothing is left to ask, and how many questions that took."""
    answers: list[Decision] = []
    while (seen := outcome(hand, answers).report).questions and len(answers) < MOST_ANSWERS:
        answers.append(_answer(seen.questions[0], seen, truth))
    return seen, len(answers)


def _answer(question: Question, seen: Report, truth: Report) -> Decision:
    if question.topic == Topic.CALLER:
        return Caller(player=truth.call.by if truth.call else None)
    if question.player:
        counts = (s.count for s in truth.scores if s.count.player == question.player)
        return NertzLeft(player=question.player, left=next((c.nertz_left for c in counts), 0))
    # People see only the clip, so a card that lands outside it is one that nobody played.
    pairs = paired(truth.plays, seen.plays, EVENT_WINDOW_S, lambda a, b: a.card == b.card)
    taken = {i for i, j in pairs.items() if seen.plays[j].t != question.t}
    at = Anchor(t=question.t, card=str(question.card))
    true = at.among(play for i, play in enumerate(truth.plays) if i not in taken)
    seated = [score.count.player for score in seen.scores]
    player = true.player if true and true.player in seated else None
    return Credit(at=Anchor.of(question), player=player)
