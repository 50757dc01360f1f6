"""The live table: the board, the picture, and the question of who was first."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from referee.errors import NotFoundError
from referee.game.roster import Id
from referee.night.demo import play_sample
from referee.storage.guests import Role
from referee.web.access import ANYONE, HOST, AtHouse, House, Looking, Visitor, role_of
from referee.web.board import Board, board_for
from referee.web.commands import Made
from referee.web.transfers import media

CHECK_EVERY_S = 0.04
HEARTBEAT_S = 2.0
MOST_PAGES = 64

router = APIRouter(tags=["live"], dependencies=ANYONE)


@router.get("/board")
def board(house: AtHouse, onlooker: Looking) -> Board:
    """The camera, the match and the hand."""
    return board_for(house.notices.board(), onlooker.since)


@router.get("/board/events", response_class=Response, responses=media("text/event-stream"))
async def board_events(house: AtHouse, request: Request, role: Visitor) -> StreamingResponse:
    """The board as server-sent events: at once, and then whenever it changes."""
    if house.pages_open >= MOST_PAGES:
        raise HTTPException(429, f"{MOST_PAGES} pages are open already")
    return StreamingResponse(_boards(house, request, role), media_type="text/event-stream")


async def _boards(house: House, request: Request, role: Role | None) -> AsyncIterator[str]:
    """A slow page is sent only the latest board, and holds nobody up."""
    notices, sent, beat = house.notices, None, time.monotonic()
    is_host = request.url.scheme == "http"
    house.pages_open += 1
    try:
        while not house.night.closed.is_set() and (is_host or house.phones.port):
            if notices.stale:
                await run_in_threadpool(notices.board)
            if notices.text(role) != sent:
                sent = notices.text(role)
                yield f"data: {sent}\n\n"
            if time.monotonic() - beat > HEARTBEAT_S:
                if (role := await run_in_threadpool(role_of, request)) is None:
                    return
                beat = time.monotonic()
                yield f"event: role\ndata: {role}\n\n"
            # All pages wake on the same tick, which costs little more than one does.
            await asyncio.sleep(CHECK_EVERY_S - time.monotonic() % CHECK_EVERY_S)
        if not house.night.closed.is_set():
            yield "event: shut\ndata: phones\n\n"
    finally:
        house.pages_open -= 1


@router.get("/picture", response_class=Response, responses={**media("image/jpeg"), 204: {}})
def picture(house: AtHouse, onlooker: Looking) -> Response:
    """The latest frame, or 204 if there is none."""
    jpeg = house.preview.jpeg(onlooker.since)
    return Response(jpeg, media_type="image/jpeg") if jpeg else Response(status_code=204)


@router.post("/quarrel")
def ask_who_was_first(house: AtHouse) -> Made:
    """The board gives the answer. A question that is already open stays as it is."""
    return Made(id=house.notices.ask())


@router.put("/quarrel/{quarrel}", status_code=204)
def show_landing(
    house: AtHouse, quarrel: Id, shown: Annotated[int, Body(ge=0, embed=True)]
) -> None:
    """Another of its landings, on every page."""
    house.notices.show_landing(quarrel, shown)


@router.delete("/quarrel/{quarrel}", status_code=204)
def dismiss(house: AtHouse, quarrel: Id) -> None:
    """On every page. A later question is left alone."""
    house.notices.dismiss(quarrel)


@router.post("/demo/restart", status_code=204, dependencies=HOST)
def restart(house: AtHouse) -> None:
    """Under `referee demo`, watch its hand again as a new match."""
    if not house.demo:
        raise NotFoundError("this is not the demo")
    play_sample(house.night)
