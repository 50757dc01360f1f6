"""Phones joining by a QR code, and what the host lets them do."""

import secrets
import time
from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Body, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from referee.errors import BadInputError
from referee.game.roster import Id, Name
from referee.night.club import admission
from referee.night.club.tonight import TONIGHT_S
from referee.storage.guests import Role
from referee.storage.store import Store
from referee.web.access import ANYONE, COOKIE, HOST, AtHouse, House, InStore, Phone, Visitor
from referee.web.addresses import addresses

COOKIE_LASTS_S = 400 * 24 * 3600  # as long as browsers allow

router = APIRouter(tags=["guests"])


class Me(BaseModel):
    role: Role | None
    name: str | None = Field(description="That a phone joined under")
    lan: bool
    demo: bool


class Code(BaseModel):
    code: str = Field(max_length=100)


class Joining(Code):
    name: Name


class Invitation(BaseModel):
    url: str
    qr: str = Field(description="An SVG picture, as a data URL")
    adapter: str
    likely: bool = Field(description="That a phone can reach this address")


class GuestView(BaseModel):
    id: int
    name: str
    role: Role


class Invitations(BaseModel):
    players: list[Invitation] = Field(description="One for each of this computer's addresses")
    camera: list[Invitation]
    guests: list[GuestView]


@router.get("/me")
def me(house: AtHouse, role: Visitor, guest: Phone) -> Me:
    return Me(
        role=role,
        name=guest.name if guest else None,
        lan=house.phones.port is not None,
        demo=house.demo,
    )


@router.put("/me", status_code=204, dependencies=ANYONE)
def say_who(store: InStore, guest: Phone, name: Annotated[Name, Body(embed=True)]) -> None:
    """A phone is the player's whose name it has."""
    if guest is None:
        raise BadInputError("this computer is the host's, and no one player's")
    store.guests.rename(guest.id, name)


@router.post("/join/names")
def names_to_join_under(store: InStore, given: Code) -> list[str]:
    """Those who are playing, so that a phone can join with one tap."""
    _role_by(store, given.code)
    with store.database.reading():
        rosters = [store.matches.get(match).record.roster for match in store.tables.open_matches]
    return [name for roster in rosters for entrant in roster for name in entrant.people]


@router.post("/join", status_code=204)
def join(
    house: AtHouse, joining: Joining, guest: Phone, request: Request, response: Response
) -> None:
    """A scorekeeper who scans the players' code again stays one."""
    store = house.night.store
    role = _role_by(store, joining.code)
    with store.database.transaction():
        if guest:
            role = guest.role if (guest.role, role) == (Role.SCOREKEEPER, Role.PLAYER) else role
            store.guests.remove(guest.id)
        token = store.guests.add(joining.name, role)
        admission.welcome(store)
        house.phones.reached_at = request.url.hostname
    response.set_cookie(COOKIE, token, COOKIE_LASTS_S, secure=True, httponly=True, samesite="lax")


def _role_by(store: Store, given: str) -> Role:
    admission.current(store)
    codes = {Role.PLAYER: store.settings.player_code, Role.CAMERA: store.settings.camera_code}
    for role, code in codes.items():
        if code and secrets.compare_digest(code.encode(), given.encode(errors="replace")):
            return role
    raise HTTPException(403, "that code is not valid any more; scan the host's code again")


@router.put("/phones", status_code=204, dependencies=HOST)
async def let_phones_join(house: AtHouse, request: Request) -> None:
    """Until the referee stops. If it is started again the same night, they can join again."""
    house.phones.unlock()
    await house.phones.serve(request.app)
    await run_in_threadpool(house.night.store.set, phones_until=time.time() + TONIGHT_S)


@router.delete("/phones", status_code=204, dependencies=HOST)
async def keep_phones_out(house: AtHouse) -> None:
    await house.phones.shut(house.broadcast.wake)
    await run_in_threadpool(house.night.store.set, phones_until=0)


@router.get("/guests", dependencies=HOST)
def invitations(house: AtHouse) -> Invitations:
    """The code is in the URL's fragment, which a browser sends to nobody."""
    store = house.night.store
    settings = admission.tonights(store)
    return Invitations(
        players=_invited(house, "", settings.player_code),
        camera=_invited(house, "camera.html", settings.camera_code),
        guests=[GuestView(**vars(guest)) for guest in store.guests.all()],
    )


@router.get("/invitation", dependencies=ANYONE)
def invitation(house: AtHouse) -> list[Invitation]:
    """The players' code, for a TV to show."""
    return _invited(house, "", admission.tonights(house.night.store).player_code)


def _invited(house: House, page: str, code: str) -> list[Invitation]:
    """The address by which a phone has come in is the one to go by."""
    phones, invitations = house.phones, []
    found = addresses() if phones.port else []
    proven = [address for address in found if address.number == phones.reached_at]
    likely = proven or [address for address in found if not address.made_up] or found[:1]
    for address in dict.fromkeys(likely + found):
        url = f"https://{address.number}:{phones.port}/{page}#join={code}"
        qr = segno.make(url).svg_data_uri(scale=6, light="#fff")
        invitations.append(
            Invitation(url=url, qr=qr, adapter=address.adapter, likely=address in likely)
        )
    return invitations


@router.delete("/guests", status_code=204, dependencies=HOST)
def new_codes(store: InStore) -> None:
    """Every phone is sent away, and the old codes stop working."""
    admission.renew(store)


@router.delete("/night", status_code=204, dependencies=HOST)
def end_the_night(store: InStore) -> None:
    """The codes stop working now, and all phones but the scorekeepers' are sent away."""
    admission.end(store)


@router.put("/guests/{guest}", status_code=204, dependencies=HOST)
def appoint(
    store: InStore, guest: Id, role: Annotated[Literal["player", "scorekeeper"], Body(embed=True)]
) -> None:
    admission.tonights(store)  # or a player would have no night to lapse with
    store.guests.appoint(guest, Role(role))


@router.delete("/guests/{guest}", status_code=204, dependencies=HOST)
def remove(store: InStore, guest: Id) -> None:
    store.guests.remove(guest)
