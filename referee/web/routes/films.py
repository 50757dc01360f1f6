"""The videos that people save: ordering one, following its progress, and fetching it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Request
from fastapi import Path as InPath
from fastapi.responses import FileResponse
from pydantic import BaseModel, ConfigDict, Field

from referee.errors import NotFoundError
from referee.game.decisions import Anchor
from referee.game.roster import Id
from referee.night.hands import scripts
from referee.night.studio import Film, Studio
from referee.web import transfers
from referee.web.access import ANYONE, AtHouse, Looking

router = APIRouter(tags=["films"], dependencies=ANYONE)


async def _studio(request: Request) -> Studio:
    studio: Studio = request.app.state.studio
    return studio


AtStudio = Annotated[Studio, Depends(_studio)]
FilmId = Annotated[str, InPath(pattern="^[0-9a-f]{16}$")]


class OfMoment(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: Literal["moment"]
    at: Anchor = Field(description="Of a race, a foul or a play")


class OfHand(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: Literal["hand", "highlights"]


class FilmView(BaseModel):
    id: str
    progress: float = Field(description="From 0 to 1")
    url: str | None = Field(description="Once it is made")
    name: str = Field(description="For the saved file")
    problem: str | None


@router.post("/hands/{hand}/films")
def order_film(
    house: AtHouse,
    studio: AtStudio,
    onlooker: Looking,
    hand: Id,
    wanted: Annotated[OfMoment | OfHand, Body(discriminator="kind")],
) -> FilmView:
    """Starts making it, unless the same one is made already. A moment works in mid-hand too."""
    onlooker.check(hand)
    store = house.night.store
    if isinstance(wanted, OfMoment):
        script = scripts.of_moment(store, hand, wanted.at)
    else:
        script = (scripts.of_hand if wanted.kind == "hand" else scripts.of_highlights)(store, hand)
    return _view(studio.order(script))


@router.get("/films/{film}")
def one_film(studio: AtStudio, onlooker: Looking, film: FilmId) -> FilmView:
    onlooker.check((ordered := studio.film(film)).hand)
    return _view(ordered)


@router.get(
    "/films/{film}/video", response_class=FileResponse, responses=transfers.media("video/mp4")
)
def film_video(studio: AtStudio, onlooker: Looking, film: FilmId) -> FileResponse:
    onlooker.check((made := studio.film(film)).hand)
    if made.problem or not made.done:
        raise NotFoundError(made.problem or "that video is still being made")
    return transfers.footage(made.path, "video/mp4", made.name)


def _view(film: Film) -> FilmView:
    done, problem = film.done, film.problem
    url = f"/api/films/{film.id}/video" if done and not problem else None
    progress = round(film.progress, 2)
    return FilmView(id=film.id, progress=progress, url=url, name=film.name, problem=problem)
