"""Matches, their history and their score sheets."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from pydantic import Field, StringConstraints

from referee.game.roster import Id, Name
from referee.game.rules import SignedPoints
from referee.night import erasing
from referee.night.club import amending, matches, targets
from referee.night.club.lineups import Lineup, LineupChange, change_lineup
from referee.storage.guests import Role
from referee.storage.score_sheet import sheet_csv, sheet_document
from referee.storage.store import Store
from referee.web import match_view
from referee.web.access import ANYONE, HOST, KEEPERS, AtHouse, InStore, Visitor
from referee.web.commands import STABLE, Asked, ForMatch, ForTable, Made, Once
from referee.web.match_view import History, MatchView
from referee.web.privacy import match_in_play
from referee.web.transfers import media, saved_as

router = APIRouter(tags=["matches"], dependencies=ANYONE)

Expected = Annotated[
    list[str] | None,
    Body(embed=True, description="The match's `leaders`, as read. If others lead now, it gets 409"),
]


class NewMatch(Lineup):
    group: Name | None = Field(default=None, description="Left out, it is that of the table's last")


class NewAdjustment(Asked):
    player: str
    points: SignedPoints
    reason: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


@router.get("/matches", tags=STABLE)
def history(
    store: InStore,
    newest: Annotated[int | None, Query(ge=1, le=10**6, description="Only so many")] = None,
) -> History:
    return match_view.history(store, newest)


@router.post("/matches", dependencies=KEEPERS, tags=STABLE)
def begin_match(
    house: AtHouse, once: Once, new: NewMatch, match: ForMatch = None, table: ForTable = None
) -> Made:
    """In place of `match`, which must still be at its table. That is kept, and can be resumed."""

    def begin(store: Store) -> int:
        named = "group" in new.model_fields_set
        fields = {"group": matches.spelt_as_before(store, new.group)} if named else {}
        place = targets.table_of(store, match, table)
        return matches.begin(store, place, new.roster, new.rules, **fields)

    number = once(begin)
    house.night.follow()
    return Made(id=number)


@router.post("/matches/again", dependencies=KEEPERS)
def same_as_last_time(
    house: AtHouse, once: Once, role: Visitor, match: ForMatch = None, table: ForTable = None
) -> Made:
    """With the table's last players, decks, rules and zones; for the host, with its camera."""
    night, store = house.night, house.night.store
    number = once(lambda store: matches.begin_again(store, targets.table_of(store, match, table)))
    night.follow()
    camera, served = store.settings.camera, store.filmed_match
    filmed = served and served.id == number and served.record.table
    if role == Role.HOST and camera and filmed and not night.feed:
        night.choose_camera(camera)
    return Made(id=number)


@router.put("/match", status_code=204, dependencies=KEEPERS)
def change_match(once: Once, change: LineupChange, match: ForMatch = None) -> None:
    """Players, decks and rules, from the next hand on. After a win, that is in the next match."""
    once(lambda store: change_lineup(store, targets.required(store, match).id, change))


@router.get("/matches/{match}", tags=STABLE)
def one_match(store: InStore, match: Id) -> MatchView:
    with store.database.reading():
        return match_in_play(store, match_view.as_played(store, store.matches.get(match)))


@router.post("/matches/{match}/resume", status_code=204, dependencies=KEEPERS)
def resume_match(
    house: AtHouse,
    once: Once,
    match: Id,
    camera: Annotated[bool, Query(description="If it is open already, bring the camera")] = True,
) -> None:
    """At its own table, in place of the match that is there."""
    once(matches.resume, match, camera)
    house.night.follow()


@router.post("/matches/{match}/finish", status_code=204, dependencies=KEEPERS, tags=STABLE)
def finish_match(once: Once, match: Id, winners: Expected = None) -> None:
    """Now, with the leader winning."""
    once(amending.finish, match, winners)


@router.delete("/matches/{match}/finish", status_code=204, dependencies=KEEPERS)
def play_on(once: Once, match: Id) -> None:
    once(amending.play_on, match)


@router.post("/matches/{match}/adjustments", dependencies=KEEPERS)
def adjust(once: Once, match: Id, new: NewAdjustment) -> Made:
    """It counts with the last hand that was played, so it can decide the match."""
    return Made(id=once(amending.adjust, match, **dict(new)))


@router.delete("/matches/{match}/adjustments/{adjustment}", status_code=204, dependencies=KEEPERS)
def withdraw_adjustment(once: Once, match: Id, adjustment: Id) -> None:
    once(amending.withdraw, match, adjustment)


@router.put("/matches/{match}/group", status_code=204, dependencies=KEEPERS)
def move_to_group(
    once: Once, match: Id, group: Annotated[Name | None, Body(embed=True)] = None
) -> None:
    once(amending.move_to_group, match, group)


@router.delete("/matches/{match}", status_code=204, dependencies=HOST)
async def delete_match(house: AtHouse, once: Once, match: Id) -> None:
    await house.night.workers.upkeep.do(erasing.delete_match, house.night, match, once.command)


@router.get("/matches/{match}/scores.json", tags=STABLE)
def scores_as_json(store: InStore, match: Id, response: Response) -> dict[str, Any]:
    response.headers.update(saved_as(f"nertz-match-{match}.json"))
    return sheet_document(store, match)


@router.get(
    "/matches/{match}/scores.csv", response_class=Response, responses=media("text/csv"), tags=STABLE
)
def scores_as_csv(store: InStore, match: Id) -> Response:
    content = sheet_csv(store, match)
    return Response(content, media_type="text/csv", headers=saved_as(f"nertz-match-{match}.csv"))
