"""A hand's video, its clips and its photo, and the whole hand as a file."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi import Path as InPath
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from referee.errors import ConflictError
from referee.game.decisions import Anchor, Seconds
from referee.game.roster import Id
from referee.night.hands import footage
from referee.storage import archive, importing
from referee.web import transfers
from referee.web.access import ANYONE, HOST, AtHouse, InStore, Looking, Watchable
from referee.web.commands import STABLE, Made
from referee.web.hand_view import is_secret
from referee.web.moment_view import ArmView, arms_at
from referee.web.transfers import BINARY_BODY, media

LONGEST_CLIP_S = 1800

router = APIRouter(tags=["footage"], dependencies=ANYONE)


class Stretch(BaseModel):
    start: Seconds
    stop: Seconds
    at: Anchor | None = Field(default=None, description="A race, whose arms are wanted too")


class Clip(BaseModel):
    url: str
    times: list[float] = Field(description="Of its frames, on the hand's clock")
    arms: list[ArmView]


@router.post("/hands/{hand}/clips")
async def cut_clip(house: AtHouse, hand: Watchable, stretch: Stretch) -> Clip:
    """From the keyframe before `start`. It works in mid-hand too."""
    store, stop = house.night.store, min(stretch.stop, stretch.start + LONGEST_CLIP_S)

    def cut() -> Clip:
        made = footage.clip(store, hand, stretch.start, stop)
        return Clip(
            url=f"/api/clips/{made.path.stem.rpartition('-')[2]}",
            times=list(made.times),
            arms=arms_at(store.hands.get(hand), stretch.at) if stretch.at else [],
        )

    return await house.night.workers.clips.do(cut)


@router.get("/clips/{name}", response_class=FileResponse, responses=media("video/mp4"))
def clip(
    store: InStore, onlooker: Looking, name: Annotated[str, InPath(pattern="^[0-9a-f]{16}$")]
) -> FileResponse:
    recordings = store.recordings
    onlooker.check(hand := recordings.hand_of_clip(name))
    return transfers.footage(recordings.clip(hand, name), "video/mp4")


@router.get("/hands/{hand}/video", response_class=FileResponse, responses=media("video/mp4"))
def video(store: InStore, hand: Watchable) -> FileResponse:
    """Of a finished hand. Its first frame is at the start of the hand's `span`."""
    return transfers.footage(store.recordings.video(hand), "video/mp4")


@router.get("/hands/{hand}/photo", response_class=FileResponse, responses=media("image/jpeg"))
def photo(store: InStore, hand: Watchable) -> FileResponse:
    """The spread that was counted."""
    return transfers.footage(store.recordings.photo(hand), "image/jpeg")


@router.get(
    "/hands/{hand}/export",
    response_class=FileResponse,
    responses=media("application/zip"),
    tags=STABLE,
)
async def export(house: AtHouse, onlooker: Looking, hand: Id) -> FileResponse:
    """A player's phone gets an earlier night's hand without its video and its photo."""
    store = house.night.store

    def exported() -> Path:
        if is_secret(store, store.hands.get(hand)):
            raise ConflictError("the Nertz counts are hidden, so save the hand once it is over")
        return footage.exported(store, hand, onlooker.may_watch(hand))

    path = await house.night.workers.archives.do(exported)
    return transfers.footage(path, "application/zip", f"nertz-hand-{hand}.zip", once=True)


@router.post("/hands/import", dependencies=HOST, openapi_extra=BINARY_BODY, tags=STABLE)
async def import_hand(house: AtHouse, request: Request) -> Made:
    store, archives = house.night.store, house.night.workers.archives
    async with transfers.received(request, store, archive.LARGEST_EXPORT_BYTES) as path:
        return Made(id=await archives.do(importing.import_hand, store, path, "That file"))
