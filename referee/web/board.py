"""What the dashboard shows at one moment."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, Field

from referee.game.documents import report_document
from referee.game.report import Report
from referee.table.geometry import project
from referee.vision.view import View


class Status(StrEnum):
    STARTING = "starting"
    WATCHING = "watching"
    ENDED = "ended"
    FAILED = "failed"


class PileMark(BaseModel):
    pile: int
    card: str
    x: float = Field(description="Across the picture, from 0 to 1")
    y: float = Field(description="Down the picture, from 0 to 1")


class Board(BaseModel):
    status: Status
    problem: str | None = None
    report: dict[str, Any] | None = Field(
        default=None, description="As `referee watch --json` prints it"
    )
    piles: list[PileMark] = []


def board_of(report: Report, view: View) -> Board:
    marks = []
    for play in {play.pile: play for play in report.plays}.values():
        x, y = project(view.to_picture, play.place) / view.size
        marks.append(PileMark(pile=play.pile, card=str(play.card), x=x, y=y))
    return Board(status=Status.WATCHING, report=report_document(report), piles=marks)
