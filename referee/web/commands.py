"""What makes a request safe to send twice, or from a stale page: its own id, and a named target."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Concatenate, ParamSpec

from fastapi import Depends, Header, Query, Request
from pydantic import BaseModel, ConfigDict

from referee.storage.commands import Answer, Command
from referee.storage.store import Store
from referee.web.access import AtHouse

LARGEST_ID = 2**53
STABLE: list[str | Enum] = ["stable"]  # tags the routes for programs, which docs/formats.md lists
Given = ParamSpec("Given")


class Asked(BaseModel):
    """The body of a request. A misspelt field is refused, and not passed over."""

    model_config = ConfigDict(extra="forbid")


class Made(BaseModel):
    id: int


@dataclass(frozen=True)
class Commander:
    """Carries a request out on the store, unless one with its id has been."""

    store: Store
    command: Command | None

    def __call__(
        self,
        act: Callable[Concatenate[Store, Given], Answer],
        *args: Given.args,
        **kw: Given.kwargs,
    ) -> Answer:
        return self.store.commands.once(self.command, lambda: act(self.store, *args, **kw))


async def _commander(
    house: AtHouse,
    request: Request,
    idempotency_key: Annotated[
        str | None,
        Header(max_length=100, description="Sent again with the same key, it acts only once"),
    ] = None,
) -> Commander:
    if not idempotency_key:
        return Commander(house.night.store, None)
    asked = f"{request.method} {request.url.path}?{request.url.query} ".encode(errors="replace")
    digest = hashlib.sha256(asked + await request.body()).hexdigest()
    return Commander(house.night.store, Command(idempotency_key, digest))


Once = Annotated[Commander, Depends(_commander)]
ForMatch = Annotated[
    int | None, Query(ge=1, le=LARGEST_ID, description="Needed if several matches are open")
]
ForTable = Annotated[
    int | None,
    Query(ge=0, le=LARGEST_ID, description="One that has no match. 0 if none is numbered"),
]
ForHand = ForMatch
ForChange = Annotated[
    int | None, Query(ge=1, le=LARGEST_ID, description="Its id, as the hand shows it")
]
