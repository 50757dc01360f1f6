"""A hand as the pages show it. Places run from 0 to 1 across and down the camera's picture."""

from typing import Literal, TypeAlias

import numpy as np
from pydantic import BaseModel, Field

from referee.game.decisions import Anchor, Backs, FoulRuling, RaceRuling
from referee.game.documents import probability
from referee.game.events import FoulKind, Phase, Place, Play, Race
from referee.game.questions import AS_DOUBTS, Topic
from referee.game.report import Foul
from referee.game.rules import DECK_SIZE, HouseRules
from referee.game.span import span_of
from referee.night.hands.own_counts import open_to_players
from referee.storage.deleting import is_kept
from referee.storage.matches import StoredMatch
from referee.storage.records import Mark
from referee.storage.store import Store
from referee.storage.stored_hand import Change, StoredHand
from referee.table.geometry import CARD_LENGTH_MM, project
from referee.table.table_file import TableFile
from referee.web.wording import change_in_words, changed_verdicts, in_words

Spot: TypeAlias = tuple[float, float]


class Moment(BaseModel):
    t: float
    pile: int | None
    card: str | None
    at: Anchor = Field(description="What a decision about it must name")
    spot: Spot | None


class PlayView(Moment):
    type: Literal["play"] = "play"
    player: str | None
    scores_for: list[str] = Field(description="Empty for a card that was late, or taken back")
    inferred: bool


class RaceView(Moment):
    type: Literal["race"] = "race"
    players: list[str]
    first: str | None
    margin_ms: int | None
    uncertainty_ms: int | None
    wrong_card_stayed: bool
    conceded: bool = Field(description="The clear loser took their card back: nothing to rule")
    ruling: RaceRuling | None


class ArmView(BaseModel):
    player: str
    path: list[tuple[float, float, float]] = Field(description="Times, each with the fingertips")


class FoulView(Moment):
    type: Literal["foul"] = "foul"
    kind: FoulKind
    player: str | None
    ruling: FoulRuling | None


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


class CallView(BaseModel):
    t: float
    by: str | None
    inferred: bool


class ChangeView(BaseModel):
    id: int
    what: str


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
    call: CallView | None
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
    marks: list[Mark]


def is_secret(store: Store, stored: StoredHand) -> bool:
    """Whether its Nertz counts are hidden now."""
    over = stored.finished or stored.outcome.over or stored.outcome.void
    return not over and store.settings.hide_nertz


def hand_view(store: Store, stored: StoredHand, match: StoredMatch) -> HandView:
    ruled, record, recordings = stored.outcome, stored.record, store.recordings
    report, table, pressed = ruled.report, record.table, stored.stopped_at

    def moment(event: Play | Race | Foul) -> dict[str, object]:
        at = Anchor.of(event)
        fields = {"t": at.t, "pile": event.pile, "card": at.card, "at": at}
        return vars(event) | fields | {"spot": spot_of(table, event.place)}

    plays = [moment(play) | {"scores_for": ruled.scoring[play]} for play in report.plays]
    races = [
        moment(race)
        | {"ruling": ruled.rulings.get(race), "conceded": bool(race.first) > race.wrong_card_stayed}
        for race in report.races
    ]
    figures, secret = open_to_players(store, stored), is_secret(store, stored)
    scores = [
        vars(s.count)
        | {"points": s.points, "sure": s.sure, "remarks": s.count.doubts + s.count.notes}
        | {"probability": probability(s), "center": s.center, "nertz_left": s.nertz_left}
        | {"open_to_player": sorted(topic for name, topic in figures if name == s.count.player)}
        | ({"nertz_left": None, "points": None, "remarks": []} if secret else {})
        for s in report.scores
    ]
    span = (stored.finished and record.video_span) or span_of(stored.logged, pressed)
    line = next(line for line in match.lines if line.id == stored.id)

    def change(change: Change | None) -> ChangeView | None:
        if change is None:
            return None
        return ChangeView(id=change.id, what=change_in_words(stored, change, span[0]))

    sound = recordings.running(record.epoch).sound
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
            "rules": record.rules,
            "table": table,
            "card_length": float(np.hypot(*np.subtract(here, there))) if here and there else 0.05,
            "span": span,
            "call": report.call and vars(report.call),
            "stopped_at": pressed,
            "shout_at": None if pressed is None else sound.shout_before(pressed),
            "plays": plays,
            "races": races,
            "fouls": [moment(foul) | {"ruling": ruled.rulings.get(foul)} for foul in report.fouls],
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
            "marks": record.marks,
        }
    )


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


def arms_at(stored: StoredHand, at: Anchor) -> list[ArmView]:
    """Those of the race there, as far as they were seen."""
    race, table = at.among(stored.hand.events(Race)), stored.kept.table
    return [
        ArmView(
            player=arm.player,
            path=[(t, *spot) for t, x, y in arm.path if (spot := spot_of(table, (x, y)))],
        )
        for arm in (race.arms if race else ())
    ]


def spot_of(table: TableFile | None, place: Place | None) -> Spot | None:
    if not (table and table.plane and place):
        return None
    x, y = project(np.linalg.inv(np.array(table.plane)), place) / table.image_size
    return float(x), float(y)
