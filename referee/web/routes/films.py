"""The videos that people save: ordering one, following its progress, and fetching it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body
from fastapi import Path as InPath
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from referee.errors import NotFoundError
from referee.game.decisions import Anchor
from referee.night.hands import scripts
from referee.night.studio import Film
from referee.web import transfers
from referee.web.access import ANYONE, AtHouse, Looking, Watchable
from referee.web.commands import Asked

router = APIRouter(tags=["films"], dependencies=ANYONE)


FilmId = Annotated[str, InPath(pattern="^[0-9a-f]{16}$")]


class OfMoment(Asked):
    kind: Literal["moment"]
    at: Anchor = Field(description="Of a race, a foul or a play")


class OfHand(Asked):
    kind: Literal["hand", "highlights"]


class FilmView(BaseModel):
    id: str
    progress: float = Field(description="From 0 to 1")
    url: str | None = Field(description="Once it is made")
    name: str = Field(description="For the saved file")
    problem: str | None


@router.post("/hands/{hand}/films")
async def order_film(
    house: AtHouse,
    hand: Watchable,
    wanted: Annotated[OfMoment | OfHand, Body(discriminator="kind")],
) -> FilmView:
    """Starts making it, unless the same one is made already. A moment works in mid-hand too."""
    store, clips = house.night.store, house.night.workers.clips
    if isinstance(wanted, OfMoment):
        script = await clips.do(scripts.of_moment, store, hand, wanted.at)
    else:
        write = scripts.of_hand if wanted.kind == "hand" else scripts.of_highlights
        script = await clips.do(write, store, hand)
    return _view(await run_in_threadpool(house.studio.order, script))


@router.get("/films/{film}")
def one_film(house: AtHouse, onlooker: Looking, film: FilmId) -> FilmView:
    onlooker.check((ordered := house.studio.film(film)).hand)
    return _view(ordered)


@router.get(
    "/films/{film}/video", response_class=FileResponse, responses=transfers.media("video/mp4")
)
def film_video(house: AtHouse, onlooker: Looking, film: FilmId) -> FileResponse:
    onlooker.check((made := house.studio.film(film)).hand)
    if made.problem or not made.done:
        raise NotFoundError(made.problem or "that video is still being made")
    return transfers.footage(made.path, "video/mp4", made.name)


def _view(film: Film) -> FilmView:
    done, problem = film.done, film.problem
    url = f"/api/films/{film.id}/video" if done and not problem else None
    progress = round(film.progress, 2)
    return FilmView(id=film.id, progress=progress, url=url, name=film.name, problem=problem)
