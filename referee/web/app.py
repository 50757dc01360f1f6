"""The dashboard: its routes, its pages, and errors as one line."""

import errno
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field
from starlette.requests import ClientDisconnect

from referee import __version__
from referee.capture.phone import PageClock
from referee.errors import BadInputError, ConflictError, NotFoundError, TwinHandError
from referee.night.night import Night
from referee.night.studio import Studio
from referee.web.access import Doorkeeper, House
from referee.web.board import Noticeboard
from referee.web.broadcast import Broadcast
from referee.web.preview import Preview
from referee.web.refusals import refusal
from referee.web.routes import (
    calls,
    camera,
    club,
    films,
    footage,
    guests,
    hands,
    live,
    matches,
    people,
    photos,
    setup,
    source,
)
from referee.web.server import PhoneDoor

ROUTES = (
    *(live, calls, camera, setup, club, matches, hands),
    *(footage, films, photos, people, guests, source),
)
PAGES = Path(__file__).parent / "pages"
STATUSES: dict[type, int] = {NotFoundError: 404, ConflictError: 409, TwinHandError: 409}
DISK_FULL = (errno.ENOSPC, errno.EDQUOT)


class Problem(BaseModel):
    detail: str
    twin: int | None = Field(default=None, description="The hand that this one may be")


def create_app(night: Night, phones: PhoneDoor | None = None, demo: bool = False) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the internet, so they are off.
    app = FastAPI(
        title="Nertz referee",
        version=__version__,
        description="The routes that are tagged `stable` are for programs. "
        "All the others belong to the pages, and may change in any release.",
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Problem}, "5XX": {"model": Problem}},
    )
    phones = phones or PhoneDoor(night.store.folder)
    notices = Noticeboard(night)
    broadcast, studio, preview = Broadcast(night, notices), Studio(night), Preview(night)
    app.state.house = House(night, notices, broadcast, studio, preview, PageClock(), phones, demo)
    app.add_middleware(Doorkeeper)
    for error in (BadInputError, RequestValidationError, OSError, ClientDisconnect):
        app.add_exception_handler(error, _as_problem)
    for routes in ROUTES:
        app.include_router(routes.router, prefix="/api")
    app.mount("/", StaticFiles(directory=PAGES, html=True))
    return app


def _as_problem(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        status, detail = 422, refusal(error.errors()[0])
    elif isinstance(error, OSError):
        status, detail = 507 if error.errno in DISK_FULL else 500, error.strerror or str(error)
    else:
        status, detail = STATUSES.get(type(error), 400), str(error)
    twin = error.hand if isinstance(error, TwinHandError) else None
    problem = Problem(detail=detail.encode(errors="replace").decode(), twin=twin)
    return JSONResponse(problem.model_dump(exclude_none=True), status)
