"""Matches, their history and their score sheets."""

from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from referee.errors import BadInputError
from referee.game.roster import Id, Roster, names
from referee.game.rules import HouseRules
from referee.storage.guests import Role
from referee.storage.score_sheet import sheet_csv, sheet_document
from referee.web import match_view
from referee.web.access import ANYONE, HOST, KEEPERS, AtHouse, Visitor
from referee.web.match_view import History, MatchView
from referee.web.routes.setup import Made
from referee.web.transfers import media, saved_as

router = APIRouter(tags=["matches"], dependencies=ANYONE)


class Lineup(BaseModel):
    model_config = ConfigDict(extra="forbid")

    roster: Roster
    rules: HouseRules = HouseRules()


class LineupChange(Lineup):
    rescore: bool = Field(default=False, description="Apply the new points to past hands too")
    renamed: dict[str, str] = Field(default={}, description="Old names to new; totals follow")


@router.get("/matches")
def history(house: AtHouse) -> History:
    return match_view.history(house.night.store)


@router.post("/matches", dependencies=KEEPERS)
def begin_match(house: AtHouse, lineup: Lineup) -> Made:
    """The match before it is kept, and can be resumed."""
    with house.night.changing_over():
        return Made(id=house.night.book.begin(lineup.roster, lineup.rules))


@router.post("/matches/again", dependencies=KEEPERS)
def same_as_last_time(house: AtHouse, role: Visitor) -> Made:
    """A new match with the last one's players, decks, rules and table; for the host, its camera."""
    night = house.night
    if (last := night.book.last_setup) is None:
        raise BadInputError("there has been no match yet")
    made = begin_match(house, Lineup(roster=last.roster, rules=last.rules))
    camera = night.store.settings.camera
    if role == Role.HOST and camera and last.table and not night.feed:
        night.choose_camera(camera)
    return made


@router.put("/match", status_code=204, dependencies=KEEPERS)
def change_match(house: AtHouse, change: LineupChange) -> None:
    """Players, decks and rules, from the next hand on."""
    if not set(change.renamed.values()) <= set(names(change.roster)):
        raise BadInputError("a new name must be one of the players'")
    house.night.book.change(change.roster, change.rules, change.rescore, change.renamed)


@router.get("/matches/{match}")
def one_match(house: AtHouse, match: Id) -> MatchView:
    return match_view.match_view(house.night.store.matches.get(match))


@router.post("/matches/{match}/resume", status_code=204, dependencies=KEEPERS)
def resume_match(house: AtHouse, match: Id) -> None:
    with house.night.changing_over():
        house.night.book.resume(match)


@router.delete("/matches/{match}", status_code=204, dependencies=HOST)
def delete_match(house: AtHouse, match: Id) -> None:
    night = house.night
    if match == night.store.settings.match:
        with night.changing_over():
            night.book.delete(match)
    else:
        night.book.delete(match)


@router.get("/matches/{match}/scores.json")
def scores_as_json(house: AtHouse, match: Id, response: Response) -> dict[str, Any]:
    response.headers.update(saved_as(f"nertz-match-{match}.json"))
    return sheet_document(house.night.store, match)


@router.get("/matches/{match}/scores.csv", response_class=Response, responses=media("text/csv"))
def scores_as_csv(house: AtHouse, match: Id) -> Response:
    content = sheet_csv(house.night.store, match)
    return Response(content, media_type="text/csv", headers=saved_as(f"nertz-match-{match}.csv"))
