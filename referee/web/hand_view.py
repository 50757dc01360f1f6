"""A hand as the pages show it."""

import numpy as np
from pydantic import BaseModel, Field

from referee.game.documents import probability
from referee.game.events import Call, Phase
from referee.game.questions import Topic
from referee.game.rules import HouseRules
from referee.game.span import span_of
from referee.night.hands.own_counts import open_to_players
from referee.storage.deleting import is_kept
from referee.storage.matches import StoredMatch
from referee.storage.store import Store
from referee.storage.stored_hand import Change, StoredHand
from referee.table.geometry import CARD_LENGTH_MM
from referee.table.table_file import TableFile
from referee.web.moment_view import FoulView, PlayView, RaceView, moments_of, spot_of
from referee.web.question_view import QuestionView, question_views
from referee.web.wording import change_in_words, changed_verdicts, in_words


class ScoreView(BaseModel):
    player: str
    center: int | None = Field(description="Null if only the points were typed")
    nertz_left: int | None = Field(description="Null then too, and while it is hidden")
    kings: int
    forfeit: int
    points: int | None = Field(description="Null while the Nertz counts are hidden")
    sure: bool
    probability: float
    remarks: list[str]
    open_to_player: list[Topic] = Field(description="What they may give on their own phone")


class ChangeView(BaseModel):
    id: int
    what: str


class MarkView(BaseModel):
    """One card of the counted spread, from 0 to 1 across and down its photo."""

    x: float
    y: float
    player: str | None
    nertz: bool
    doubtful: bool


class HandView(BaseModel):
    id: int
    number: int | None = Field(description="As on the score sheets, for a hand that counts")
    after_end: bool = Field(description="The match had been won by then, so it adds nothing")
    match: int
    started: float
    finished: bool
    phase: Phase
    counts: bool = Field(description="It is over, and not void")
    void: bool
    accepted: bool = Field(description="People have typed or confirmed every count")
    rules: HouseRules
    table: TableFile | None
    card_length: float = Field(description="As a share of the picture's width")
    span: tuple[float, float]
    call: Call | None
    stopped_at: float | None = Field(description="When play was stopped by a button")
    shout_at: float | None = Field(description="The onset of a shout just before that")
    plays: list[PlayView]
    races: list[RaceView]
    fouls: list[FoulView]
    scores: list[ScoreView]
    questions: list[QuestionView] = Field(description="The most useful first")
    unplaced: list[str] = Field(description="Decisions that fit nothing as it is now judged")
    changed_verdicts: list[str] | None = Field(
        description="By judging it again, the last time. Null if it never was"
    )
    undo: ChangeView | None
    redo: ChangeView | None
    can_withdraw: bool = Field(description="The call came from a button")
    seats: list[str] = Field(description="Who sat where, in the order of the table's seats")
    seats_guessed: bool
    has_video: bool
    has_photo: bool
    withheld: bool = Field(default=False, description="Its footage is not for this phone")
    marks: list[MarkView]


def is_secret(store: Store, stored: StoredHand) -> bool:
    """Whether its Nertz counts are hidden now."""
    over = stored.finished or stored.outcome.over or stored.outcome.void
    return not over and store.settings.hide_nertz


def hand_view(store: Store, stored: StoredHand, match: StoredMatch) -> HandView:
    ruled, setup, recordings = stored.outcome, stored.setup, store.recordings
    report, table, pressed = ruled.report, setup.table, stored.stopped_at

    plays, races, fouls = moments_of(ruled, table)
    figures, secret = open_to_players(store, stored), is_secret(store, stored)
    scores = [
        vars(s.count)
        | {"points": s.points, "sure": s.sure, "remarks": s.count.doubts + s.count.notes}
        | {"probability": probability(s), "center": s.center, "nertz_left": s.nertz_left}
        | {"open_to_player": sorted(topic for name, topic in figures if name == s.count.player)}
        | ({"nertz_left": None, "points": None, "remarks": []} if secret else {})
        for s in report.scores
    ]
    span = (stored.finished and setup.video_span) or span_of(stored.logged, pressed)
    line = next(line for line in match.lines if line.id == stored.id)

    def change(change: Change | None) -> ChangeView | None:
        if change is None:
            return None
        return ChangeView(id=change.id, what=change_in_words(stored, change, span[0]))

    sound = recordings.running(setup.epoch).sound
    here, there = spot_of(table, (0, 0)), spot_of(table, (CARD_LENGTH_MM, 0))
    return HandView.model_validate(
        vars(stored)
        | {
            "number": line.number,
            "after_end": line.after_end,
            "phase": report.phase,
            "counts": line.counts,
            "void": ruled.void,
            "accepted": stored.accepted,
            "rules": setup.rules,
            "table": table,
            "card_length": float(np.hypot(*np.subtract(here, there))) if here and there else 0.05,
            "span": span,
            "call": report.call,
            "stopped_at": pressed,
            "shout_at": None if pressed is None else sound.shout_before(pressed),
            "plays": plays,
            "races": races,
            "fouls": fouls,
            "scores": scores,
            "questions": [] if secret else question_views(stored),
            "unplaced": [in_words(decision, span[0]) for decision in ruled.unplaced],
            "changed_verdicts": changed_verdicts(stored, span[0]),
            "undo": change(stored.to_undo),
            "redo": change(stored.to_redo),
            "can_withdraw": bool(stored.presses),
            "seats": [stored.recasting.seats[seat] for seat in stored.seats],
            "seats_guessed": stored.seats_guessed,
            "has_video": is_kept(recordings.video(stored.id))
            or (recordings.wanted and not stored.finished),
            "has_photo": is_kept(recordings.photo(stored.id)),
            "marks": [vars(mark) for mark in setup.marks],
        }
    )
