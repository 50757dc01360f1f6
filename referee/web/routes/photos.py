"""Scoring a hand from a phone's photos of the rows."""

import contextlib
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from fastapi.responses import FileResponse

from referee.night.photo_drafts import PhotoDraft, draft_photo
from referee.night.photo_hands import MOST_PHOTOS, DraftId, PhotoHand, add_photo_hand, keep_photos
from referee.web import transfers
from referee.web.access import KEEPERS, AtHouse
from referee.web.commands import ForMatch, Made, RollOn, Sent
from referee.web.transfers import BINARY_BODY, media

router = APIRouter(tags=["photos"], dependencies=KEEPERS)

Earlier = Annotated[
    list[DraftId] | None, Query(max_length=MOST_PHOTOS, description="The hand's earlier photos")
]


@router.post("/photos", openapi_extra=BINARY_BODY)
async def mark_photo(
    house: AtHouse, request: Request, match: ForMatch = None, after: Earlier = None
) -> PhotoDraft:
    """A mark for each back in a photo of rows. No hand is added yet."""
    store = house.night.store
    return await transfers.photo(
        request, store, lambda picture: draft_photo(store, match, picture, after or [])
    )


@router.get("/photos/{name}", response_class=FileResponse, responses=media("image/jpeg"))
def marked_photo(house: AtHouse, name: Annotated[DraftId, Path()]) -> FileResponse:
    return transfers.footage(house.night.store.recordings.draft(name, "jpg"), "image/jpeg")


@router.post("/hands/counted")
def add_counted_hand(
    house: AtHouse, sent: Sent, hand: PhotoHand, match: ForMatch = None, roll_on: RollOn = False
) -> Made:
    """After a win it begins a new match, unless the `match` is named: then it is refused."""
    store = house.night.store
    added = store.commands.once(sent, lambda: add_photo_hand(store, match, hand, roll_on))
    with contextlib.suppress(OSError):  # the score matters more than its picture
        keep_photos(store, added, hand.photos)
    return Made(id=added)
