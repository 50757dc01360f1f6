"""What the referee asks of the table. Each can be answered once the center is scooped up."""

from dataclasses import dataclass
from enum import StrEnum


class Topic(StrEnum):
    CENTER = "center"
    NERTZ = "nertz"
    CALLER = "caller"


@dataclass(frozen=True)
class Question:
    topic: Topic
    t: float
    answers: tuple[tuple[str | int, float], ...]  # with their chances, the likeliest first
    player: str | None = None  # whose cards are to be counted

    @property
    def text(self) -> str:
        return {
            Topic.CENTER: f"{self.player}, how many of your cards were in the center?",
            Topic.NERTZ: f"{self.player}, fan your Nertz pile. How many cards are left?",
            Topic.CALLER: "Who called?",
        }[self.topic]


AS_DOUBTS = {
    Topic.CENTER: "how many cards were in the center?",
    Topic.NERTZ: "how many cards are left in the Nertz pile?",
    Topic.CALLER: "who called?",
}
