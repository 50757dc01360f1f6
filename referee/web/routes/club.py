"""A club's night: its tables, results from paper, and its own rules."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from referee.errors import ConflictError
from referee.game.roster import Id, Name, Roster
from referee.game.rules import HouseRules
from referee.night.club import paper, presets, tables, targets
from referee.night.club.paper import PaperMatch
from referee.night.club.tonight import tonight
from referee.storage.store import Store
from referee.web.access import ANYONE, KEEPERS, AtHouse, InStore
from referee.web.commands import Asked, ForMatch, Made, Once
from referee.web.match_view import MatchRow, SetupView, tonights_rows

MOST_TABLES = 50

router = APIRouter(tags=["club"], dependencies=ANYONE)


class Deal(Asked):
    tables: list[Roster] = Field(min_length=1, max_length=MOST_TABLES)
    rules: HouseRules = Field(default=HouseRules(), description="Handicaps are each person's own")
    group: Name | None = None
    in_place_of: set[Id] | None = Field(
        default=None, description="The open matches, as the sender saw them. Any other gets 409"
    )
    people: dict[Id, Name] = Field(
        default={}, description="Names by id, as the sender saw them. Any that changed gets 409"
    )

    def check_against(self, store: Store) -> None:
        if self.in_place_of is not None and set(store.tables.open_matches) - self.in_place_of:
            raise ConflictError("another match has just begun, so the tables were not started")
        names = {person.id: person.name for person in store.people.all()}
        for person, name in self.people.items():
            if names.get(person) != name:
                raise ConflictError(
                    f"{name}'s entry has just been changed, so the tables were not started"
                )


class Preset(Asked):
    name: Name
    rules: HouseRules


@router.post("/tables", status_code=204, dependencies=KEEPERS)
def deal(house: AtHouse, once: Once, dealt: Deal) -> None:
    """A match for each table, in place of those that were open."""

    def act(store: Store) -> None:
        dealt.check_against(store)
        tables.deal(store, dealt.tables, dealt.rules, dealt.group)

    once(act)
    house.night.follow()


@router.delete("/tables", status_code=204, dependencies=KEEPERS)
def close_tables(house: AtHouse, once: Once) -> None:
    """Their matches are kept, and none stays open."""
    once(tables.close)
    house.night.follow()


@router.delete("/tables/{table}", status_code=204, dependencies=KEEPERS)
def close_table(house: AtHouse, once: Once, table: Id, match: ForMatch = None) -> None:
    """Its match is kept, and its players are free to sit elsewhere. Name that `match`, if any."""
    once(lambda store: tables.close(store, targets.table_of(store, match, table).number))
    house.night.follow()


@router.get("/tables/last")
def last_deal(store: InStore) -> SetupView | None:
    """The newest match at a numbered table, for the group and the rules of the next round."""
    match = store.matches.latest_dealt()
    return SetupView(**dict(match.record)) if match else None


@router.get("/night")
def tonights_matches(store: InStore) -> list[MatchRow]:
    """The matches of the last 12 hours, and today's from paper. Each names its group.

    Games of one hand that rolled on are given as the last.
    """
    with store.database.reading():
        return tonights_rows(store, tonight(store))


@router.post("/matches/paper", dependencies=KEEPERS)
def enter_from_paper(once: Once, sheet: PaperMatch) -> Made:
    return Made(id=once(paper.enter, sheet))


@router.put("/matches/{match}/paper", dependencies=KEEPERS)
def correct_paper(once: Once, match: Id, sheet: PaperMatch) -> Made:
    return Made(id=once(paper.enter, sheet, match))


@router.post("/presets", status_code=204, dependencies=KEEPERS)
def keep_preset(store: InStore, preset: Preset) -> None:
    """House rules under a name of one's own, in place of any that had it."""
    presets.keep(store, preset.name, preset.rules)


@router.delete("/presets", status_code=204, dependencies=KEEPERS)
def drop_preset(store: InStore, name: Annotated[Name, Query()]) -> None:
    presets.drop(store, name)
