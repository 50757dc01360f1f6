"""The members, the ladder, and each person's record."""

import datetime as dt
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Query, Response
from pydantic import BaseModel, Field

from referee.game.career import Career, Rung
from referee.game.roster import Id, Name
from referee.game.rules import PileSize
from referee.night.club import members, merging, people
from referee.storage.merges import Merges
from referee.storage.results_sheet import results_csv
from referee.storage.season import Season
from referee.storage.store import Store
from referee.web.access import ANYONE, HOST, KEEPERS, AtHouse, InStore
from referee.web.commands import STABLE, Asked, Made, Once
from referee.web.transfers import media, saved_as

router = APIRouter(tags=["people"], dependencies=ANYONE)


class Member(BaseModel):
    id: int
    name: str
    deck: int | None = Field(description="The one that they last held")
    handicap: int | None = Field(description="The size of their Nertz pile, when they play alone")
    left: bool = Field(description="They are off the list, and their results stay")
    matches: int


class MergeView(BaseModel):
    id: int
    name: str = Field(description="Of the entry that went")
    into: int


class PersonChange(Asked):
    name: Name | None = Field(default=None, description="In every match that they were in")
    handicap: PileSize | None = Field(default=None, description="Null takes it away")
    left: Literal[False] | None = Field(default=None, description="False brings them back")


def _season(
    group: Annotated[str | None, Query(max_length=200, description="Otherwise all")] = None,
    first: Annotated[dt.date | None, Query(alias="from")] = None,
    last: Annotated[dt.date | None, Query(alias="to")] = None,
) -> Season:
    return Season(group, first, last)


InSeason = Annotated[Season, Depends(_season)]


@router.get("/people")
def everyone(store: InStore) -> list[Member]:
    """The members, and all who are in a match."""
    played = store.seasons.matches_played()
    return [Member(**vars(p), matches=played.get(p.id, 0)) for p in store.people.all()]


@router.post("/people", dependencies=KEEPERS)
def add_member(once: Once, name: Annotated[Name, Body(embed=True)]) -> Made:
    return Made(id=once(members.enlist, name))


@router.get("/people/{person}")
async def career(house: AtHouse, person: Id, season: InSeason) -> Career:
    store = house.night.store
    return await house.night.workers.ratings.do(
        lambda: store.seasons.career(season, person, store.people.get(person).name)
    )


@router.patch("/people/{person}", status_code=204, dependencies=KEEPERS)
def change_person(once: Once, person: Id, change: PersonChange) -> None:

    def act(store: Store) -> None:
        if change.name:
            people.rename(store, person, change.name)
        if "handicap" in change.model_fields_set:
            members.give_handicap(store, person, change.handicap)
        if change.left is False:
            members.bring_back(store, person)

    once(act)


@router.delete("/people/{person}", status_code=204, dependencies=KEEPERS)
def strike_off(once: Once, person: Id) -> None:
    """From the list of members. Their results stay, and they come back if they play again."""
    once(members.strike_off, person)


@router.post("/people/{person}/merge", status_code=204, dependencies=HOST)
async def merge(
    house: AtHouse, once: Once, person: Id, into: Annotated[Id, Body(embed=True)]
) -> None:
    """For two entries of one person. Tables play on while a long history is moved."""
    await house.night.workers.upkeep.do(merging.join, house.night.store, person, into, once.command)


@router.get("/merges", dependencies=HOST)
def merges(store: InStore) -> list[MergeView]:
    """Those that can be undone. The latest comes first."""
    standing = Merges(store.database).standing()
    return [MergeView(id=made.id, name=made.gone.name, into=made.kept.id) for made in standing]


@router.delete("/merges/{merge}", status_code=204, dependencies=HOST)
async def undo_merge(house: AtHouse, once: Once, merge: Id) -> None:
    """The entry comes back with its matches. Those begun since stay with the one that was kept."""
    await house.night.workers.upkeep.do(merging.part, house.night.store, merge, once.command)


@router.get("/groups")
def groups(store: InStore) -> list[str]:
    """The one that was last played in comes first."""
    return store.seasons.groups()


@router.get("/ladder")
async def ladder(house: AtHouse, season: InSeason) -> list[Rung]:
    """From the finished matches of a group, between two days. The highest rating comes first."""
    return await house.night.workers.ratings.do(house.night.store.seasons.ladder, season)


@router.get("/results.csv", response_class=Response, responses=media("text/csv"), tags=STABLE)
def results(store: InStore) -> Response:
    """A row for each person in each match."""
    content = results_csv(store.database)
    return Response(content, media_type="text/csv", headers=saved_as("nertz-results.csv"))
