"""Hands: typing them in, ruling on them, replaying them, and moving them as files."""

import secrets
import threading
from collections.abc import Iterable, Iterator
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Request
from fastapi import Path as InPath
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from pydantic import BaseModel, ConfigDict, Field

from referee.capture.frames import Frame
from referee.errors import BadInputError, ConflictError
from referee.game.decisions import Anchor, Decision, Seconds, TypedCount
from referee.game.roster import Id
from referee.game.rules import MOST_PLAYERS
from referee.night.hands import footage, own_counts, scorebook, seats
from referee.night.hands.rejudging import check_video, judge_again
from referee.storage import archive, importing
from referee.web import transfers
from referee.web.access import (
    ANYONE,
    HOST,
    KEEPERS,
    KEEPING,
    AtHouse,
    House,
    Looking,
    Phone,
    Visitor,
)
from referee.web.commands import ForChange, ForMatch, Made, Sent
from referee.web.hand_view import HandView, hand_view, is_secret
from referee.web.moment_view import ArmView, arms_at
from referee.web.privacy import hand_for
from referee.web.review_view import Review, review_of
from referee.web.transfers import BINARY_BODY, media

LONGEST_CLIP_S = 1800

router = APIRouter(tags=["hands"], dependencies=ANYONE)


class TypedHand(BaseModel):
    model_config = ConfigDict(extra="forbid")

    counts: list[TypedCount] = Field(max_length=MOST_PLAYERS)
    caller: str | None = None
    seen: scorebook.Seen | None = Field(
        default=None, description="With it, a hand that another page may have added gets 409"
    )


class OwnCount(BaseModel):
    model_config = ConfigDict(extra="forbid")

    count: TypedCount
    after: int = Field(ge=0, description="The id of the match's last hand, or 0")
    another: bool = Field(default=False, description="Than the hand that was added just now")


class Seats(BaseModel):
    model_config = ConfigDict(extra="forbid")

    seats: list[str] = Field(max_length=MOST_PLAYERS, description="In the order of the hand's")


class Stretch(BaseModel):
    start: Seconds
    stop: Seconds
    at: Anchor | None = Field(default=None, description="A race, whose arms are wanted too")


class Clip(BaseModel):
    url: str
    times: list[float] = Field(description="Of its frames, on the hand's clock")
    arms: list[ArmView]


@router.post("/hands", dependencies=KEEPERS)
def type_hand(house: AtHouse, sent: Sent, typed: TypedHand, match: ForMatch = None) -> Made:
    """After a win it begins a new match, unless the `match` is named: then it is refused.

    Games of one hand roll on, so the last of them may be named.
    """
    store = house.night.store
    number = store.commands.once(
        sent,
        lambda: scorebook.type_hand(store, match, typed.counts, typed.caller, typed.seen),
    )
    return Made(id=number)


@router.post("/matches/{match}/own-count", status_code=204)
def hand_in(house: AtHouse, sent: Sent, match: Id, guest: Phone, own: OwnCount) -> None:
    """From a player's phone, if the host allows it. The last one adds the hand."""
    store = house.night.store
    if not store.settings.own_counts:
        raise HTTPException(403, "the host has not allowed players to enter their own counts")
    roster = store.matches.get(match).record.roster
    if not guest or own_counts.side_of(guest.name, roster) != own.count.player:
        raise HTTPException(403, "a phone can enter only its own player's count")
    store.commands.once(
        sent, lambda: own_counts.hand_in(store, match, own.count, own.after, own.another)
    )


@router.post("/hands/import", dependencies=HOST, openapi_extra=BINARY_BODY)
async def import_hand(house: AtHouse, request: Request) -> Made:
    store = house.night.store
    path = await transfers.received(request, store, archive.LARGEST_EXPORT_BYTES)
    try:
        return Made(id=await run_in_threadpool(importing.import_hand, store, path, "That file"))
    finally:
        path.unlink()


@router.get("/hands/{hand}")
def one_hand(house: AtHouse, onlooker: Looking, hand: Id) -> HandView:
    store = house.night.store
    with store.database.reading():
        stored = store.hands.get(hand)
        return hand_for(hand_view(store, stored, store.matches.get(stored.match)), onlooker.since)


@router.get("/hands/{hand}/review")
def review(house: AtHouse, hand: Id) -> Review:
    """How the Nertz piles fell, missed chances, and illegal builds: only what was clearly seen."""
    return review_of(house.night.store.hands.get(hand))


@router.post("/hands/{hand}/decisions", status_code=204)
def decide(
    house: AtHouse,
    sent: Sent,
    hand: Id,
    role: Visitor,
    guest: Phone,
    batch: Annotated[list[Decision], Body(min_length=1, max_length=50)],
) -> None:
    """Corrections and rulings. One undo takes back all of these.

    A player's phone may answer what is asked of that player.
    """
    store, player = house.night.store, None if role in KEEPING.roles else guest

    def decided() -> None:
        if player and not own_counts.may_say(store, store.hands.get(hand), player.name, batch):
            raise HTTPException(403, "that is not asked of you now, so tell the scorekeeper")
        scorebook.decide(store, hand, batch, by_player=player is not None)

    store.commands.once(sent, decided)


@router.put("/hands/{hand}/seats", status_code=204, dependencies=KEEPERS)
def reseat(house: AtHouse, sent: Sent, hand: Id, said: Seats) -> None:
    """Who really sat where. What was seen or entered for a seat goes to them."""
    store = house.night.store
    store.commands.once(sent, lambda: seats.reseat(store, hand, said.seats))


@router.post("/hands/{hand}/undo", status_code=204, dependencies=KEEPERS)
def undo(house: AtHouse, sent: Sent, hand: Id, change: ForChange = None) -> None:
    """The hand's last change. If one is named, no other is ever taken back."""
    store = house.night.store
    store.commands.once(sent, lambda: scorebook.undo(store, hand, change))


@router.post("/hands/{hand}/redo", status_code=204, dependencies=KEEPERS)
def redo(house: AtHouse, sent: Sent, hand: Id, change: ForChange = None) -> None:
    store = house.night.store
    store.commands.once(sent, lambda: scorebook.redo(store, hand, change))


@router.post("/hands/{hand}/judge", status_code=204, dependencies=KEEPERS)
def judge(house: AtHouse, hand: Id) -> None:
    """Starts judging it again from its video. The board shows the progress."""
    store, judging = house.night.store, house.notices.judging
    check_video(store.hands.get(hand), store.recordings.video(hand))
    if any(isinstance(state, float) for state in judging.values()):
        raise BadInputError("a hand is being judged already")
    judging[hand] = 0.0
    threading.Thread(target=_judge, args=(house, hand), daemon=True).start()


def _judge(house: House, hand: int) -> None:
    judging = house.notices.judging

    def progress(frames: Iterable[Frame], end_s: float) -> Iterator[Frame]:
        first = None
        for frame in frames:
            if house.night.closed.is_set():
                raise BadInputError("the referee was stopped")
            first = frame.t if first is None else first
            judging[hand] = round((frame.t - first) / max(end_s - first, 1), 2)
            yield frame

    try:
        judge_again(house.night.store, hand, progress)
        del judging[hand]
    except Exception as error:  # the page must say so, rather than seem to hang
        judging[hand] = str(error)


@router.post("/hands/{hand}/clips")
def cut_clip(house: AtHouse, onlooker: Looking, hand: Id, stretch: Stretch) -> Clip:
    """From the keyframe before `start`. It works in mid-hand too."""
    onlooker.check(hand)
    stop = min(stretch.stop, stretch.start + LONGEST_CLIP_S)
    cut = footage.clip(house.night.store, hand, stretch.start, stop)
    return Clip(
        url=f"/api/clips/{cut.path.stem.rpartition('-')[2]}",
        times=list(cut.times),
        arms=arms_at(house.night.store.hands.get(hand), stretch.at) if stretch.at else [],
    )


@router.get("/clips/{name}", response_class=FileResponse, responses=media("video/mp4"))
def clip(
    house: AtHouse, onlooker: Looking, name: Annotated[str, InPath(pattern="^[0-9a-f]{16}$")]
) -> FileResponse:
    recordings = house.night.store.recordings
    onlooker.check(hand := recordings.hand_of_clip(name))
    return transfers.footage(recordings.clip(hand, name), "video/mp4")


@router.get("/hands/{hand}/video", response_class=FileResponse, responses=media("video/mp4"))
def video(house: AtHouse, onlooker: Looking, hand: Id) -> FileResponse:
    """Of a finished hand. Its first frame is at the start of the hand's `span`."""
    onlooker.check(hand)
    return transfers.footage(house.night.store.recordings.video(hand), "video/mp4")


@router.get("/hands/{hand}/photo", response_class=FileResponse, responses=media("image/jpeg"))
def photo(house: AtHouse, onlooker: Looking, hand: Id) -> FileResponse:
    """The spread that was counted."""
    onlooker.check(hand)
    return transfers.footage(house.night.store.recordings.photo(hand), "image/jpeg")


@router.get("/hands/{hand}/export", response_class=FileResponse, responses=media("application/zip"))
def export(house: AtHouse, onlooker: Looking, hand: Id) -> FileResponse:
    """A player's phone gets an earlier night's hand without its video and its photo."""
    store = house.night.store
    if is_secret(store, store.hands.get(hand)):
        raise ConflictError("the Nertz counts are hidden, so save the hand once it is over")
    path = store.recordings.export(hand, secrets.token_hex(8))
    try:
        footage.cut_so_far(store, hand)
        archive.export_hand(store, hand, path, footage=onlooker.may_watch(hand))
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return transfers.footage(path, "application/zip", f"nertz-hand-{hand}.zip", once=True)
