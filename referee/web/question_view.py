"""What the table is asked about a hand, as the pages show it."""

from pydantic import BaseModel, Field

from referee.game.decisions import Backs
from referee.game.questions import AS_DOUBTS, Topic
from referee.game.rules import DECK_SIZE
from referee.storage.stored_hand import StoredHand


class AnswerView(BaseModel):
    answer: int | str | None
    probability: float


class QuestionView(BaseModel):
    hand: int
    kind: Topic = Field(description="Answered by a decision of kind center, nertz or caller")
    text: str
    remark: str = Field(description="How it stands among the remarks of a score")
    player: str | None = Field(description="Whose cards are to be counted")
    answers: list[AnswerView] = Field(description="The likeliest first")
    in_photo: int | None = Field(description="The count that a photo of the backs gave")
    most: int = Field(description="That a count can be")


def question_views(stored: StoredHand) -> list[QuestionView]:
    rules = stored.hand.rules
    backs = {said.player: said.center for said in stored.decisions if isinstance(said, Backs)}
    if spread := stored.outcome.report.spread:
        backs = {tally.player: tally.center for tally in spread.tallies} | backs
    return [
        QuestionView(
            hand=stored.id,
            kind=asked.topic,
            text=asked.text,
            remark=AS_DOUBTS[asked.topic],
            player=asked.player,
            answers=[AnswerView(answer=a, probability=round(p, 3)) for a, p in asked.answers],
            in_photo=backs.get(asked.player or "") if asked.topic == Topic.CENTER else None,
            most=rules.pile_size(asked.player or "") if asked.topic == Topic.NERTZ else DECK_SIZE,
        )
        for asked in stored.outcome.report.questions
    ]
