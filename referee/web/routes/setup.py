"""The table, the decks, and the settings."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, FiniteFloat

from referee.errors import StorageError
from referee.game.indices import Language
from referee.game.roster import Id
from referee.night import erasing, setting_up
from referee.night.club import targets
from referee.night.hands import counting, seats
from referee.pipeline.calibrate import Proposal
from referee.table.table_file import TableFile
from referee.web.access import ANYONE, HOST, KEEPERS, AtHouse, InStore
from referee.web.commands import Asked, ForMatch, Made, Once
from referee.web.transfers import media

router = APIRouter(tags=["setup"])


class SettingsChange(Asked):
    sound: bool | None = None
    hide_nertz: bool | None = Field(default=None, description="On the pages, during play")
    own_counts: bool | None = Field(default=None, description="From the players' own phones")
    budget_gb: Annotated[FiniteFloat, Field(ge=0, le=100_000)] | None = None


class DeckChange(Asked):
    indices: Language | None = Field(description="Of its court cards; null to have it worked out")


class SettingsView(BaseModel):
    budget_gb: float
    used_gb: float
    folder: str


@router.post("/table/proposal", dependencies=KEEPERS)
async def propose_table(
    house: AtHouse,
    as_dealt: Annotated[
        bool, Query(description="A seat for each layout, and not for each of the match's players")
    ] = False,
) -> Proposal:
    """The plane and the zones, from the layouts in the picture. Nothing is saved."""
    return await house.night.workers.pictures.do(setting_up.propose, house.night, as_dealt)


@router.post("/table/check", dependencies=KEEPERS)
async def check_table(house: AtHouse, table: TableFile) -> list[str]:
    """What is wrong with the picture, in plain words."""
    return await house.night.workers.pictures.do(setting_up.check, house.night, table)


@router.put("/table", status_code=204, dependencies=KEEPERS)
def save_table(house: AtHouse, once: Once, table: TableFile, match: ForMatch = None) -> None:
    """Other zones end the hand being watched. Other names in the same zones mend it."""
    once(lambda store: seats.save_table(store, targets.required(store, match), table))
    filmed = house.night.store.tables.filmed
    house.night.follow(set_up_again=filmed is not None and match in (None, filmed.match))


@router.post("/table/count", dependencies=KEEPERS)
async def count_picture(house: AtHouse, once: Once, match: ForMatch = None) -> Made:
    """Score the picture, which shows a spread, as a hand."""
    night = house.night
    return Made(
        id=await night.workers.pictures.do(
            counting.count_picture, night.store, match, night.frame(), once.command
        )
    )


@router.get(
    "/decks/{deck}", dependencies=ANYONE, response_class=Response, responses=media("image/png")
)
def deck_picture(store: InStore, deck: Id) -> Response:
    return Response(store.deck(deck), media_type="image/png")


@router.patch("/decks/{deck}", status_code=204, dependencies=KEEPERS)
def change_deck(store: InStore, deck: Id, change: DeckChange) -> None:
    """From the next hand on, and for any hand that is judged again."""
    store.set_indices(deck, change.indices)


@router.get("/settings", dependencies=HOST)
def settings(store: InStore) -> SettingsView:
    used_gb = store.recordings.used_bytes / 1e9
    return SettingsView(**dict(store.settings), used_gb=used_gb, folder=str(store.folder))


@router.patch("/settings", status_code=204, dependencies=HOST)
async def change_settings(house: AtHouse, change: SettingsChange) -> None:
    night = house.night
    await run_in_threadpool(night.store.set, **change.model_dump(exclude_none=True))
    if change.budget_gb is not None:
        await night.workers.upkeep.do(erasing.fit_budget, night)


@router.post("/backup", status_code=204, dependencies=HOST)
async def back_up(house: AtHouse) -> None:
    """Copies the database now, as a start and a stop do."""
    database = house.night.store.database
    await house.night.workers.upkeep.do(database.back_up)
    if database.backup_problem:
        raise StorageError(database.backup_problem)


@router.delete("/footage", status_code=204, dependencies=HOST)
async def delete_footage(
    house: AtHouse, hours: Annotated[FiniteFloat | None, Query(gt=0)] = None
) -> None:
    """All video, sound and photos, or those of the last `hours`. Scores stay, and play goes on."""
    await house.night.workers.upkeep.do(erasing.delete_footage, house.night, hours)
