"""Who may do what. The host is whoever sits at this computer; phones come in over HTTPS."""

import ipaddress
import socket
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Request
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from referee.capture.phone import PageClock
from referee.game.roster import Id
from referee.night.club import admission
from referee.night.night import Night
from referee.night.studio import Studio
from referee.storage.guests import Guest, Role
from referee.storage.store import Store
from referee.web.board import Noticeboard
from referee.web.broadcast import Broadcast
from referee.web.preview import Preview
from referee.web.server import PhoneDoor

COOKIE = "referee_guest"
LOOPBACK_NAMES = ("127.0.0.1", "localhost")
LARGEST_BODY_BYTES = 500_000
UPLOADS = (
    *("/api/camera/file", "/api/camera/frames", "/api/video"),
    *("/api/photos", "/api/hands/import"),
)
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


@dataclass
class House:
    """What every route shares."""

    night: Night
    notices: Noticeboard
    broadcast: Broadcast
    studio: Studio
    preview: Preview
    sound_clock: PageClock
    phones: PhoneDoor
    demo: bool


async def _house(request: Request) -> House:
    """Asynchronous, or each request would make one more trip to a worker thread."""
    house: House = request.app.state.house
    return house


AtHouse = Annotated[House, Depends(_house)]


async def _store(house: AtHouse) -> Store:
    return house.night.store


InStore = Annotated[Store, Depends(_store)]


def guest_of(request: Request) -> Guest | None:
    house: House = request.app.state.house
    admission.current(house.night.store)
    return house.night.store.guests.holder(request.cookies.get(COOKIE, ""))


def role_of(request: Request) -> Role | None:
    """Plain HTTP is served on loopback alone."""
    if request.url.scheme == "http":
        return Role.HOST
    return guest.role if (guest := guest_of(request)) else None


Visitor = Annotated[Role | None, Depends(role_of)]
Phone = Annotated[Guest | None, Depends(guest_of)]


@dataclass(frozen=True)
class Onlooker:
    """Whose footage a request may have."""

    store: Store
    since: float

    def may_watch(self, hand: int) -> bool:
        return not self.since or self.store.hands.get(hand).started >= self.since

    def check(self, hand: int) -> None:
        if not self.may_watch(hand):
            raise HTTPException(403, "only the host or a scorekeeper may see an earlier night")


def _onlooker(house: AtHouse, role: Visitor) -> Onlooker:
    return Onlooker(house.night.store, admission.footage_since(house.night.store, role))


Looking = Annotated[Onlooker, Depends(_onlooker)]


def _watchable(onlooker: Looking, hand: Id) -> int:
    onlooker.check(hand)
    return hand


Watchable = Annotated[int, Depends(_watchable)]  # the hand in the path, if its footage may be had


@dataclass(frozen=True)
class Allowed:
    roles: tuple[Role, ...]
    refusal: str = ""

    def __call__(self, request: Request) -> None:
        if (role := role_of(request)) is None:
            raise HTTPException(401, "scan the host's QR code to join")
        if role not in self.roles:
            raise HTTPException(403, self.refusal)


ANYONE = [Depends(Allowed(tuple(Role)))]
KEEPING = Allowed((Role.HOST, Role.SCOREKEEPER), "only the host or a scorekeeper may do this")
KEEPERS = [Depends(KEEPING)]
CAMERAS = [Depends(Allowed((Role.HOST, Role.CAMERA), "scan the host's camera code first"))]
HOST = [Depends(Allowed((Role.HOST,), "only the host may do this, on the referee's computer"))]


class Doorkeeper:
    """Refuses other sites' pages and oversized bodies, before any route runs."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] == "http" and (refusal := _refusal(scope)):
            await JSONResponse({"detail": refusal[1]}, refusal[0])(scope, receive, stamped)
        else:
            await self._app(scope, receive, stamped)


def _refusal(scope: Scope) -> tuple[int, str] | None:
    headers, scheme = Headers(scope=scope), scope["scheme"]
    host = headers.get("host", "")
    if not _is_ours(host, lan=scheme == "https"):
        return 400, "this is not the referee's address"
    if headers.get("origin", f"{scheme}://{host}") != f"{scheme}://{host}":
        return 403, "only the dashboard's own pages may do this"
    if scope["path"] not in UPLOADS:
        if "transfer-encoding" in headers:
            return 411, "the request must state its length"
        if int(headers.get("content-length", 0)) > LARGEST_BODY_BYTES:
            return 413, "the request is too large"
    return None


def _is_ours(host: str, lan: bool) -> bool:
    """A site can point its own name at this computer, but it can't be a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        own = socket.gethostname().lower().removesuffix(".local")
        return name in LOOPBACK_NAMES or (
            lan and (name in (own, f"{own}.local") or bool(ipaddress.ip_address(name)))
        )
    except ValueError:
        return False
