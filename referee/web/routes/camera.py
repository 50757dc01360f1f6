"""Choosing the camera or a video in its place, and what a page sends as one."""

from typing import Annotated, Literal

import numpy as np
from fastapi import APIRouter, Body, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from referee.capture.feeds import FileFeed
from referee.capture.phone import Codec, PhoneFeed
from referee.capture.sound import RATE
from referee.capture.webcams import Webcam, list_webcams
from referee.errors import BadInputError, ConflictError, NotFoundError
from referee.game.decisions import Seconds
from referee.game.roster import Id
from referee.night.camera.sources import trust
from referee.night.camera.waiting_video import WaitingVideo
from referee.night.club.lineups import Lineup
from referee.night.hands.seats import begin_seated
from referee.storage.guests import Role
from referee.storage.settings import OWN_BROWSER, CameraChoice
from referee.table.table_file import TableFile
from referee.web import transfers
from referee.web.access import CAMERAS, HOST, AtHouse, InStore, Visitor
from referee.web.camera_view import stream_of
from referee.web.commands import Asked, ForMatch, Made, Once
from referee.web.transfers import BINARY_BODY, media

LARGEST_FILE_BYTES = 8_000_000_000
LARGEST_BATCH_BYTES = 16_000_000
LARGEST_SOUND_BYTES = 2 * RATE * 5

Page = Annotated[
    str, Query(max_length=40, description="Any name, new for each opening of the page")
]
FileName = Annotated[str, Query(max_length=300)]
Sent = Annotated[Seconds, Query(description="The page's own clock, as it sends")]

router = APIRouter(tags=["camera"])


class WhichCamera(Asked):
    kind: Literal["webcam", "stream", "phone"]
    address: str = Field(
        default="",
        max_length=2000,
        description=f"A webcam's name, or a URL. The phone '{OWN_BROWSER}' is the host's own page",
    )


class Cameras(BaseModel):
    webcams: list[Webcam]
    last: WhichCamera | None = Field(description="With ••• in place of a password")


class Receipt(BaseModel):
    decoded: bool = Field(description="If not, the next frame must be a keyframe")


class VideoView(BaseModel):
    name: str
    progress: float = Field(description="Of the search for its table, which may end sooner")
    table: TableFile | None = Field(description="Once it is found")
    problem: str | None


class NextMatch(Lineup):
    in_place_of: Id | None = Field(
        default=None,
        description="At the camera's table. Needed unless it is over, and no other is open",
    )


class SeatedMatch(NextMatch):
    table: TableFile


@router.get("/cameras", dependencies=HOST)
def cameras(store: InStore) -> Cameras:
    last = store.settings.camera
    return Cameras(webcams=list_webcams(), last=WhichCamera(**dict(last)) if last else None)


@router.put("/camera", status_code=204, dependencies=HOST)
async def choose_camera(house: AtHouse, which: WhichCamera) -> None:
    await house.night.workers.upkeep.do(house.night.choose_camera, CameraChoice(**dict(which)))


@router.delete("/camera", status_code=204, dependencies=HOST)
async def stop_camera(house: AtHouse) -> None:
    await house.night.workers.upkeep.do(house.night.stop_camera)


@router.put("/camera/certificate", status_code=204, dependencies=HOST)
def trust_camera(
    house: AtHouse, certificate: Annotated[str, Body(embed=True, max_length=64)]
) -> None:
    """Accepts the one that the board shows as `untrusted`, in place of the camera's first."""
    stream = stream_of(house.night.feed)
    if not (stream and stream.untrusted == certificate):
        raise ConflictError("the camera is not showing that certificate now")
    trust(house.night.store, stream.place, certificate)


@router.post("/camera/match", dependencies=HOST)
def begin_under_the_camera(house: AtHouse, once: Once, new: SeatedMatch) -> Made:
    """The roster is in the order of the table's seats."""
    number = once(begin_seated, new, new.table, new.in_place_of)
    house.night.follow(set_up_again=True)
    return Made(id=number)


@router.put("/camera/file", status_code=204, dependencies=HOST, openapi_extra=BINARY_BODY)
async def upload(
    house: AtHouse, request: Request, name: FileName = "The file", match: ForMatch = None
) -> None:
    """A video or a photo takes the camera's place. The `match` must be at the camera's table."""
    night = house.night
    async with transfers.received(request, night.store, LARGEST_FILE_BYTES, keep=True) as path:
        await night.workers.upkeep.do(night.upload, path, name, match)


@router.put("/video", status_code=204, dependencies=HOST, openapi_extra=BINARY_BODY)
async def send_video(house: AtHouse, request: Request, name: FileName = "The file") -> None:
    """A video to be scored by itself. Its table is looked for, and nothing else changes yet."""
    night = house.night
    async with transfers.received(request, night.store, LARGEST_FILE_BYTES, keep=True) as path:
        await night.workers.upkeep.do(
            lambda: night.keep_waiting(WaitingVideo(night.store, path, name))
        )


@router.get("/video", dependencies=HOST)
def waiting_video(house: AtHouse) -> VideoView | None:
    if (video := house.night.waiting_video) is None:
        return None
    table = video.proposal.table if video.proposal else None
    return VideoView(name=video.label, progress=video.progress, table=table, problem=video.problem)


@router.get(
    "/video/picture", dependencies=HOST, response_class=Response, responses=media("image/jpeg")
)
def video_picture(house: AtHouse) -> Response:
    """The deal in which its table was found."""
    if not ((video := house.night.waiting_video) and video.jpeg):
        raise NotFoundError("no video's table has been found")
    return Response(video.jpeg, media_type="image/jpeg")


@router.post("/video/match", dependencies=HOST)
async def score_video(house: AtHouse, new: NextMatch) -> Made:
    """The roster is in the order of its table's seats. The video takes the camera's place."""
    return Made(
        id=await house.night.workers.upkeep.do(house.night.score_video, new, new.in_place_of)
    )


@router.delete("/video", status_code=204, dependencies=HOST)
async def drop_video(house: AtHouse) -> None:
    await house.night.workers.upkeep.do(house.night.keep_waiting, None)


@router.post("/camera/skip", status_code=204, dependencies=HOST)
def skip(house: AtHouse) -> None:
    """Show a later frame of an uploaded video, to set the table up on."""
    if not isinstance(feed := house.night.feed, FileFeed):
        raise BadInputError("no video has been uploaded")
    feed.skip()


@router.post("/camera/frames", dependencies=CAMERAS, openapi_extra=BINARY_BODY)
async def frames(
    house: AtHouse, request: Request, role: Visitor, page: Page, codec: Codec, sent: Sent
) -> Receipt:
    """Frames, each after its time (float64) and its length (uint32), both little-endian."""
    batch = await transfers.body(request, LARGEST_BATCH_BYTES)
    feed = house.night.feed
    if not isinstance(feed, PhoneFeed) or (feed.own and role is not Role.HOST):
        raise HTTPException(409, "the host has not chosen a phone as the camera")
    return Receipt(decoded=await run_in_threadpool(feed.receive, page, codec, sent, batch))


@router.post("/camera/sound", status_code=204, dependencies=CAMERAS, openapi_extra=BINARY_BODY)
async def sound(house: AtHouse, request: Request, page: Page, sent: Sent) -> None:
    """Mono 16-bit samples at 16 kHz, the last of them heard at `sent`."""
    content = await transfers.body(request, LARGEST_SOUND_BYTES)
    feed, watching = house.night.feed, house.night.watching
    if not house.night.store.settings.sound:
        raise HTTPException(409, "sound is switched off")
    if feed and feed.live and watching and house.night.store.recordings.wanted:
        samples = np.frombuffer(content, "<i2", len(content) // 2)
        t = sent + house.sound_clock.offset(page, sent, feed.now()) - len(samples) / RATE
        await run_in_threadpool(watching.recording.sound.write, t, samples)
