"""Scoring a hand from a phone's photos of the rows."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from referee.game.roster import Id
from referee.night.club import targets
from referee.night.hands import draft_changes, photo_drafts
from referee.night.hands.draft_changes import DraftChange, RowChange
from referee.night.hands.photo_desk import count_file
from referee.night.hands.photo_hands import add_photo_hand, check_hand
from referee.web import transfers
from referee.web.access import KEEPERS, AtHouse, InStore
from referee.web.commands import Asked, ForMatch, Made
from referee.web.draft_view import DraftView, draft_view
from referee.web.transfers import BINARY_BODY, media

router = APIRouter(tags=["photos"], dependencies=KEEPERS)

LARGEST_PHOTO_BYTES = 100_000_000
PHOTO_NAME = "^[0-9a-f]{16}$"
PhotoName = Annotated[str, Path(pattern=PHOTO_NAME)]


class Counting(BaseModel):
    draft: DraftView | None = Field(description="The hand whose photos are in, until it is added")
    under_way: int = Field(description="Photos that are still being counted")
    refusal: str | None = Field(description="Why the last photo was not counted")


class CheckedDraft(Asked):
    draft: Id
    edition: int = Field(description="Of the draft, as it was checked")


@router.get("/photos")
def counting(house: AtHouse, match: ForMatch = None) -> Counting:
    """A match has one such hand at a time, which every scorekeeper's page shows."""
    store = house.night.store
    with store.database.reading():
        stored = targets.required(store, match)
        under_way, draft = (
            house.night.photos.under_way[stored.id],
            photo_drafts.waiting(store, stored),
        )
    view = draft_view(store, stored, draft) if draft else None
    return Counting(
        draft=view, under_way=under_way, refusal=house.night.photos.refusals.get(stored.id)
    )


@router.post("/photos", openapi_extra=BINARY_BODY)
async def add_photo(
    house: AtHouse,
    request: Request,
    match: ForMatch = None,
    nertz: Annotated[bool, Query(description="It shows the Nertz piles")] = False,
    instead: Annotated[
        str | None, Query(pattern=PHOTO_NAME, description="A photo to replace")
    ] = None,
) -> Counting:
    """Counts a photo of rows, and puts it with the others. No hand is added yet."""
    night, store = house.night, house.night.store
    number = (await run_in_threadpool(targets.required, store, match)).id
    with night.photos.expecting(number):
        async with transfers.received(request, store, LARGEST_PHOTO_BYTES) as path:
            await night.workers.pictures.do(count_file, store, number, path, nertz, instead)
    return await run_in_threadpool(counting, house, number)


@router.get("/photos/{photo}", response_class=FileResponse, responses=media("image/jpeg"))
def picture(
    store: InStore,
    photo: PhotoName,
    row: Annotated[int | None, Query(ge=0, le=10**6, description="Only this, straightened")] = None,
) -> FileResponse:
    return transfers.footage(store.recordings.draft(photo, row), "image/jpeg")


@router.patch("/drafts/{draft}")
def change_draft(
    house: AtHouse, draft: Id, change: DraftChange, match: ForMatch = None
) -> Counting:
    store = house.night.store
    draft_changes.change(store, stored := targets.required(store, match), draft, change)
    return _changed(house, stored.id)


@router.patch("/drafts/{draft}/photos/{photo}/rows/{row}")
def change_row(
    house: AtHouse,
    draft: Id,
    photo: PhotoName,
    row: Annotated[int, Path(ge=0)],
    change: RowChange,
    match: ForMatch = None,
) -> Counting:
    store = house.night.store
    stored = targets.required(store, match)
    draft_changes.change_row(store, stored, draft, photo, row, change)
    return _changed(house, stored.id)


@router.delete("/drafts/{draft}/photos/{photo}")
def discard_photo(house: AtHouse, draft: Id, photo: PhotoName, match: ForMatch = None) -> Counting:
    store = house.night.store
    draft_changes.discard(store, stored := targets.required(store, match), draft, photo)
    return _changed(house, stored.id)


@router.post("/hands/counted")
def add_counted_hand(house: AtHouse, hand: CheckedDraft, match: ForMatch = None) -> Made:
    """After a win it begins a new match, unless the `match` is named: then it is refused.

    Games of one hand always go on to the next.
    Sent again, from anywhere, it answers with the same hand.
    """
    store = house.night.store
    house.night.photos.clear(targets.required(store, match).id, then="add the hand")
    return Made(id=add_photo_hand(store, match, hand.draft, hand.edition))


@router.post("/hands/{hand}/checked", status_code=204)
def check_with_photos(
    house: AtHouse,
    hand: Id,
    photos: CheckedDraft,
    as_counted: Annotated[bool, Query(description="Their counts stand, as if typed")] = False,
) -> None:
    """Weighs the photos of the center against what a camera saw of this hand, and discards them."""
    store = house.night.store
    house.night.photos.clear(store.hands.get(hand).match, then="check the hand")
    check_hand(store, hand, photos.draft, photos.edition, as_counted)


def _changed(house: AtHouse, match: int) -> Counting:
    house.night.photos.refusals.pop(match, None)
    return counting(house, match)
