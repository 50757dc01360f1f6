"""Matches, their history and their score sheets."""

import contextlib
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel, ConfigDict, StringConstraints

from referee.errors import BadInputError
from referee.game.roster import Id, Name
from referee.night import amending, matches
from referee.night.lineups import LineupChange, NewMatch, change_lineup
from referee.storage.guests import Role
from referee.storage.records import SignedPoints
from referee.storage.score_sheet import sheet_csv, sheet_document
from referee.web import match_view
from referee.web.access import ANYONE, HOST, KEEPERS, AtHouse, Visitor
from referee.web.commands import ForMatch, Made, Sent
from referee.web.match_view import History, MatchView
from referee.web.transfers import media, saved_as

router = APIRouter(tags=["matches"], dependencies=ANYONE)


class NewAdjustment(BaseModel):
    model_config = ConfigDict(extra="forbid")

    player: str
    points: SignedPoints
    reason: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


@router.get("/matches")
def history(
    house: AtHouse,
    newest: Annotated[int | None, Query(ge=1, le=10**6, description="Only so many")] = None,
) -> History:
    return match_view.history(house.night.store, newest)


@router.post("/matches", dependencies=KEEPERS)
def begin_match(house: AtHouse, sent: Sent, new: NewMatch, match: ForMatch = None) -> Made:
    """At the table of `match`. The match that was there is kept, and can be resumed."""
    store = house.night.store

    def begin() -> int:
        named = "group" in new.model_fields_set
        fields = {"group": matches.spelt_as_before(store, new.group)} if named else {}
        return matches.begin(store, new.roster, new.rules, match, **fields)

    number = store.commands.once(sent, begin)
    house.night.follow()
    return Made(id=number)


@router.post("/matches/again", dependencies=KEEPERS)
def same_as_last_time(house: AtHouse, sent: Sent, role: Visitor, match: ForMatch = None) -> Made:
    """A new match with the last one's players, decks, rules and table; for the host, its camera."""
    night, store = house.night, house.night.store

    def begin() -> int:
        last = store.matches.get(match).record if match else matches.last_setup(store)
        if last is None:
            raise BadInputError("there has been no match yet")
        return matches.begin(store, last.roster, last.rules, match, group=last.group)

    number = store.commands.once(sent, begin)
    night.follow()
    camera, served = store.settings.camera, store.current_match
    filmed = served and served.id == number and served.record.table
    if role == Role.HOST and camera and filmed and not night.feed:
        night.choose_camera(camera)
    return Made(id=number)


@router.put("/match", status_code=204, dependencies=KEEPERS)
def change_match(house: AtHouse, sent: Sent, change: LineupChange, match: ForMatch = None) -> None:
    """Players, decks and rules, from the next hand on. After a win, that is in the next match."""
    store = house.night.store
    store.commands.once(
        sent, lambda: change_lineup(store, matches.required(store, match).id, change)
    )


@router.get("/matches/{match}")
def one_match(house: AtHouse, match: Id) -> MatchView:
    store = house.night.store
    with store.database.reading():
        return match_view.as_played(store, store.matches.get(match))


@router.post("/matches/{match}/resume", status_code=204, dependencies=KEEPERS)
def resume_match(house: AtHouse, sent: Sent, match: Id) -> None:
    store = house.night.store
    store.commands.once(sent, lambda: matches.resume(store, match))
    house.night.follow()


@router.post("/matches/{match}/finish", status_code=204, dependencies=KEEPERS)
def finish_match(house: AtHouse, sent: Sent, match: Id) -> None:
    """Now, with the leader winning."""
    store = house.night.store
    store.commands.once(sent, lambda: amending.finish(store, match))


@router.delete("/matches/{match}/finish", status_code=204, dependencies=KEEPERS)
def play_on(house: AtHouse, sent: Sent, match: Id) -> None:
    store = house.night.store
    store.commands.once(sent, lambda: amending.play_on(store, match))


@router.post("/matches/{match}/adjustments", dependencies=KEEPERS)
def adjust(house: AtHouse, sent: Sent, match: Id, new: NewAdjustment) -> Made:
    """It counts with the last hand that was played, so it can decide the match."""
    store = house.night.store
    return Made(id=store.commands.once(sent, lambda: amending.adjust(store, match, **dict(new))))


@router.delete("/matches/{match}/adjustments/{adjustment}", status_code=204, dependencies=KEEPERS)
def withdraw_adjustment(house: AtHouse, sent: Sent, match: Id, adjustment: Id) -> None:
    store = house.night.store
    store.commands.once(sent, lambda: amending.withdraw(store, match, adjustment))


@router.put("/matches/{match}/group", status_code=204, dependencies=KEEPERS)
def move_to_group(
    house: AtHouse, sent: Sent, match: Id, group: Annotated[Name | None, Body(embed=True)] = None
) -> None:
    store = house.night.store
    store.commands.once(sent, lambda: amending.move_to_group(store, match, group))


@router.delete("/matches/{match}", status_code=204, dependencies=HOST)
def delete_match(house: AtHouse, sent: Sent, match: Id) -> None:
    night, store = house.night, house.night.store
    hands: list[int] = []
    watched = match in (store.settings.match, night.watching and night.watching.logbook.match)
    with night.paused() if watched else contextlib.nullcontext():
        store.commands.once(sent, lambda: hands.extend(matches.delete(store, match)))
    store.recordings.delete(hands)
    store.sweep_drafts()


@router.get("/matches/{match}/scores.json")
def scores_as_json(house: AtHouse, match: Id, response: Response) -> dict[str, Any]:
    response.headers.update(saved_as(f"nertz-match-{match}.json"))
    return sheet_document(house.night.store, match)


@router.get("/matches/{match}/scores.csv", response_class=Response, responses=media("text/csv"))
def scores_as_csv(house: AtHouse, match: Id) -> Response:
    content = sheet_csv(house.night.store, match)
    return Response(content, media_type="text/csv", headers=saved_as(f"nertz-match-{match}.csv"))
