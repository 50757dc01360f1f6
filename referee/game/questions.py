"""How likely each count is to be right, and the fewest questions that would make it sure."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from referee.game.cards import Card
from referee.game.events import SURE, Call, NertzCount, Place, Play, clock
from referee.game.hand import Hand
from referee.game.owners import copies, scorer, ways

WORTH_OFFERING = 0.002
UNFORESEEN = 0.002  # that a count is wrong in a way for which the inference has no move

Answer = TypeVar("Answer")


class Topic(StrEnum):
    PLAY = "play"
    NERTZ = "nertz"
    CALLER = "caller"


@dataclass(frozen=True)
class Question:
    topic: Topic
    t: float
    answers: tuple[tuple[str | int | None, float], ...]  # with their chances, the likeliest first
    risks: Mapping[str, float]  # the chance that it makes each player's score wrong
    player: str | None = None  # whose Nertz pile
    pile: int | None = None
    card: Card | None = None
    place: Place | None = None

    @property
    def text(self) -> str:
        if self.card:
            return f"Who played this {self.card.spoken}?"
        if self.topic == Topic.NERTZ:
            return f"How many cards are left in {self.player}'s Nertz pile?"
        return "Who called?"

    def as_doubt(self, start: float) -> str:
        """`start` is when the hand's own clock stands at 0."""
        if self.card:
            return f"who played the {self.card.spoken} at {clock(self.t - start)}?"
        return "how many cards are left in the Nertz pile?" if self.player else "who called?"


def about_plays(
    hand: Hand, lying: Sequence[Play], late: Collection[Play], glimpsed: Collection[Play]
) -> Iterator[Question]:
    """One for each card whose copies may be shared out otherwise. A swap changes no score."""
    for plays in copies([*lying, *glimpsed]):
        said = [None if play in glimpsed else scorer(play, hand.rules) for play in plays]
        scores = [play not in late for play in plays]
        risks: Counter[str] = Counter()
        blame = [0.0] * len(plays)
        found = ways(plays, hand.players, hand.rules)
        for chance, names in found:
            moved: Counter[str | None] = Counter()
            for index, (ours, theirs) in enumerate(zip(said, names, strict=True)):
                moved[ours] -= scores[index]
                moved[theirs] += scores[index]
            if wronged := {name: chance for name, by in moved.items() if name and by}:
                risks.update(wronged)
                for index in range(len(plays)):
                    blame[index] += chance * (scores[index] and said[index] != names[index])
        if risks:
            index = blame.index(max(blame))
            answers: Counter[str | None] = Counter()
            for chance, names in found:
                answers.update({names[index]: chance})
            play = plays[index]
            yield Question(
                Topic.PLAY, play.t, _offered(answers), risks, None, play.pile, play.card, play.place
            )


def about_nertz_pile(count: NertzCount) -> Question:
    risk = min(1.0, sum(chance for _, chance in count.odds))
    answers = _offered({count.left: 1 - risk, **dict(count.odds)})
    return Question(Topic.NERTZ, count.t, answers, {count.player: risk}, count.player)


def about_caller(call: Call, emptied: Sequence[str]) -> Question:
    """Anyone whose Nertz pile is empty could have called. The camera can't hear who."""
    chance = 1 / len(emptied)
    names = sorted(emptied, key=lambda name: name != call.by)
    risks = {name: 1 - chance if name == call.by else chance for name in emptied}
    return Question(Topic.CALLER, call.t, tuple((name, chance) for name in names), risks)


def chance_right(player: str, questions: Sequence[Question]) -> float:
    """Two errors that cancel are not counted on."""
    return (1 - UNFORESEEN) * math.prod(
        1 - question.risks.get(player, 0.0) for question in questions
    )


def fewest(questions: Sequence[Question], players: Sequence[str]) -> list[Question]:
    """Each is the one that does most for those who would still be unsure without it."""
    left = list(questions)
    asked: list[Question] = []
    while unsure := [player for player in players if chance_right(player, left) < SURE]:
        asked.append(max(left, key=lambda q: sum(q.risks.get(player, 0.0) for player in unsure)))
        left.remove(asked[-1])
    return asked


def _offered(chances: Mapping[Answer, float]) -> tuple[tuple[Answer, float], ...]:
    """Never fewer than the two likeliest."""
    ranked = sorted(chances.items(), key=lambda pair: -pair[1])
    return tuple(pair for place, pair in enumerate(ranked) if place < 2 or pair[1] > WORTH_OFFERING)
