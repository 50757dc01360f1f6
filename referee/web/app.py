"""The dashboard's routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import StreamingResponse
from fastapi.staticfiles import StaticFiles

from referee import __version__
from referee.web.board import Board
from referee.web.screening import Screening

PAGES = Path(__file__).parent / "pages"
CHECK_EVERY_S = 0.04


def create_app(screening: Screening) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        screening.start()
        yield
        screening.close()

    # FastAPI's own documentation pages load scripts from the internet, so they are off.
    app = FastAPI(
        title="Nertz referee", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])

    @app.get("/api/board")
    async def board() -> Board:
        """The hand so far."""
        return screening.board

    @app.get("/api/board/events", response_class=StreamingResponse)
    async def board_events() -> StreamingResponse:
        """The board as server-sent events: at once, and then whenever it changes."""
        return StreamingResponse(_boards(screening), media_type="text/event-stream")

    @app.get("/api/picture", response_class=Response)
    async def picture() -> Response:
        """The latest frame as a JPEG, or 204 before the first."""
        if screening.jpeg is None:
            return Response(status_code=204)
        return Response(
            screening.jpeg, media_type="image/jpeg", headers={"Cache-Control": "no-store"}
        )

    changes = APIRouter(dependencies=[Depends(_from_own_page)])

    @changes.post("/api/call", status_code=204)
    def call() -> None:
        """Someone calls Nertz now."""
        screening.call()

    @changes.delete("/api/call", status_code=204)
    def withdraw_call() -> None:
        """The button was pressed by mistake."""
        screening.withdraw_call()

    @changes.post("/api/demo/restart", status_code=204)
    def restart() -> None:
        """Watch the sample again from its start."""
        screening.start()

    app.include_router(changes)
    app.mount("/", StaticFiles(directory=PAGES, html=True))
    return app


def _from_own_page(request: Request) -> None:
    own = f"{request.url.scheme}://{request.url.netloc}"
    if request.headers.get("origin", own) != own:
        raise HTTPException(403, "only the dashboard's own page may do this")


async def _boards(screening: Screening) -> AsyncIterator[str]:
    sent = None
    while not screening.closed:
        if (board := screening.board) is not sent:
            sent = board
            yield f"data: {board.model_dump_json()}\n\n"
        await asyncio.sleep(CHECK_EVERY_S)
