"""Plays, races and fouls as the pages show them."""

from typing import Literal, TypeAlias

import numpy as np
from pydantic import BaseModel, Field

from referee.game.decisions import Anchor, FoulRuling, RaceRuling
from referee.game.events import FoulKind, Place, Play, Race
from referee.game.report import Foul
from referee.ledger.outcome import Outcome
from referee.storage.stored_hand import StoredHand
from referee.table.geometry import project
from referee.table.table_file import TableFile

Spot: TypeAlias = tuple[float, float]  # from 0 to 1 across and down the camera's picture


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


def moments_of(
    ruled: Outcome, table: TableFile | None
) -> tuple[list[PlayView], list[RaceView], list[FoulView]]:
    def fields(event: Play | Race | Foul, **more: object) -> dict[str, object]:
        at = Anchor.of(event)
        return vars(event) | {"card": at.card, "at": at, "spot": spot_of(table, event.place)} | more

    report, rulings = ruled.report, ruled.rulings
    plays = [fields(play, scores_for=ruled.scoring[play]) for play in report.plays]
    races = [
        fields(race, ruling=rulings.get(race), conceded=bool(race.first) > race.wrong_card_stayed)
        for race in report.races
    ]
    fouls = [fields(foul, ruling=rulings.get(foul)) for foul in report.fouls]
    return (
        [*map(PlayView.model_validate, plays)],
        [*map(RaceView.model_validate, races)],
        [*map(FoulView.model_validate, fouls)],
    )


def arms_at(stored: StoredHand, at: Anchor) -> list[ArmView]:
    """Those of the race there, as far as they were seen."""
    race, table = at.among(stored.hand.events(Race)), stored.record.table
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
