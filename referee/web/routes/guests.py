"""Phones joining by a QR code, and what the host lets them do."""

import secrets
from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Body, HTTPException, Request, Response
from pydantic import BaseModel, Field

from referee.game.roster import Id, Name
from referee.storage.guests import Guest, Role
from referee.web import lan
from referee.web.access import ANYONE, COOKIE, HOST, AtHouse, House, Visitor

REMEMBERED_S = 400 * 24 * 3600  # as long as browsers allow

router = APIRouter(tags=["guests"])


class Me(BaseModel):
    role: Role | None
    name: str | None = Field(description="That a phone joined under")
    lan: bool
    demo: bool


class Joining(BaseModel):
    code: str = Field(max_length=100)
    name: Name


class Invitation(BaseModel):
    url: str
    qr: str = Field(description="An SVG picture, as a data URL")


class Invitations(BaseModel):
    players: list[Invitation] = Field(description="One for each of this computer's addresses")
    camera: list[Invitation]
    guests: list[Guest]


@router.get("/me")
def me(house: AtHouse, role: Visitor, request: Request) -> Me:
    guest = house.night.store.guests.holder(request.cookies.get(COOKIE, ""))
    return Me(
        role=role,
        name=guest.name if guest else None,
        lan=house.lan_port is not None,
        demo=house.demo,
    )


@router.post("/join", status_code=204)
def join(house: AtHouse, joining: Joining, request: Request, response: Response) -> None:
    """A scorekeeper who scans the players' code again stays one."""
    store, given = house.night.store, joining.code.encode(errors="replace")
    codes = {Role.PLAYER: store.settings.player_code, Role.CAMERA: store.settings.camera_code}
    roles = [
        role
        for role, code in codes.items()
        if code and secrets.compare_digest(code.encode(), given)
    ]
    if not roles:
        raise HTTPException(403, "that code is not valid any more; scan the host's code again")
    with store.database.transaction():
        role = roles[0]
        if guest := store.guests.holder(request.cookies.get(COOKIE, "")):
            role = guest.role if (guest.role, role) == (Role.SCOREKEEPER, Role.PLAYER) else role
            store.guests.remove(guest.id)
        token = store.guests.add(joining.name, role)
    response.set_cookie(COOKIE, token, REMEMBERED_S, secure=True, httponly=True, samesite="lax")


@router.get("/guests", dependencies=HOST)
def invitations(house: AtHouse) -> Invitations:
    """The code is in the URL's fragment, which a browser sends to nobody."""
    store = house.night.store
    return Invitations(
        players=invitation(house),
        camera=_invited(house, "camera.html", store.settings.camera_code),
        guests=store.guests.all(),
    )


@router.get("/invitation", dependencies=ANYONE)
def invitation(house: AtHouse) -> list[Invitation]:
    """The players' code, for a TV to show."""
    if not house.night.store.settings.player_code:
        new_codes(house)
    return _invited(house, "", house.night.store.settings.player_code)


def _invited(house: House, page: str, code: str) -> list[Invitation]:
    addresses = lan.addresses() if house.lan_port else []
    urls = [f"https://{address}:{house.lan_port}/{page}#join={code}" for address in addresses]
    return [
        Invitation(url=url, qr=segno.make(url).svg_data_uri(scale=6, light="#fff")) for url in urls
    ]


@router.delete("/guests", status_code=204, dependencies=HOST)
def new_codes(house: AtHouse) -> None:
    """Every phone is sent away, and the old codes stop working."""
    store = house.night.store
    with store.database.transaction():
        store.guests.clear()
        store.set(player_code=secrets.token_urlsafe(16), camera_code=secrets.token_urlsafe(16))


@router.put("/guests/{guest}", status_code=204, dependencies=HOST)
def appoint(
    house: AtHouse, guest: Id, role: Annotated[Literal["player", "scorekeeper"], Body(embed=True)]
) -> None:
    house.night.store.guests.appoint(guest, Role(role))


@router.delete("/guests/{guest}", status_code=204, dependencies=HOST)
def remove(house: AtHouse, guest: Id) -> None:
    house.night.store.guests.remove(guest)
