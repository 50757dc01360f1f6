"""The live table: the board, the picture, and the question of who was first."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Body, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, ServerSentEvent

from referee.errors import NotFoundError
from referee.game.roster import Id
from referee.night.demo import play_demo
from referee.storage.guests import Role
from referee.web.access import ANYONE, HOST, AtHouse, Looking, Visitor, role_of
from referee.web.board import Board, board_for
from referee.web.commands import Made
from referee.web.transfers import media

ROLE_EVERY_S = 2.0
MOST_PAGES = 64

router = APIRouter(tags=["live"], dependencies=ANYONE)


@router.get("/board")
def board(house: AtHouse, onlooker: Looking) -> Board:
    """The camera, the match and the hand."""
    return board_for(house.notices.board(), onlooker.since)


async def _page(house: AtHouse) -> AsyncIterator[asyncio.Event]:
    if len(house.broadcast.pages) >= MOST_PAGES:
        raise HTTPException(429, f"{MOST_PAGES} pages are open already")
    with house.broadcast.page() as page:
        yield page


@router.get("/board/events", response_class=EventSourceResponse)
async def board_events(
    house: AtHouse, request: Request, role: Visitor, page: Annotated[asyncio.Event, Depends(_page)]
) -> AsyncIterator[ServerSentEvent]:
    """The board at once, and then whenever it changes. A slow page misses those in between.

    The visitor's `role` follows every two seconds, since a page can't hear a plain heartbeat.
    """
    sent, role_due = None, time.monotonic() + ROLE_EVERY_S
    while not house.night.closed.is_set():
        if role != Role.HOST and not house.phones.port:
            yield ServerSentEvent(event="shut", raw_data="phones")
            return
        await house.broadcast.refresh()
        if (latest := house.notices.text(role)) != sent:
            yield ServerSentEvent(raw_data=(sent := latest))
        if time.monotonic() >= role_due:
            if (role := await run_in_threadpool(role_of, request)) is None:
                return
            role_due = time.monotonic() + ROLE_EVERY_S
            yield ServerSentEvent(event="role", raw_data=role)
        await house.broadcast.await_news(page, role_due - time.monotonic())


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
async def restart(house: AtHouse) -> None:
    """Under `referee demo`, watch its hand again as a new match."""
    if not house.demo:
        raise NotFoundError("this is not the demo")
    await house.night.workers.upkeep.do(play_demo, house.night)
