"""What makes a request safe to send twice, or from a stale page: its own id, and a named target."""

import hashlib
from enum import Enum
from typing import Annotated

from fastapi import Depends, Header, Query, Request
from pydantic import BaseModel

from referee.storage.commands import Command

LARGEST_ID = 2**53
STABLE: list[str | Enum] = ["stable"]  # tags the routes for programs, which docs/formats.md lists


class Made(BaseModel):
    id: int


async def _command(
    request: Request,
    idempotency_key: Annotated[
        str | None,
        Header(max_length=100, description="Sent again with the same key, it acts only once"),
    ] = None,
) -> Command | None:
    if not idempotency_key:
        return None
    asked = f"{request.method} {request.url.path}?{request.url.query} ".encode(errors="replace")
    return Command(idempotency_key, hashlib.sha256(asked + await request.body()).hexdigest())


Sent = Annotated[Command | None, Depends(_command)]
ForMatch = Annotated[
    int | None, Query(ge=1, le=LARGEST_ID, description="Needed if several matches are open")
]
ForTable = Annotated[
    int | None,
    Query(ge=0, le=LARGEST_ID, description="One that has no match. 0 if none is numbered"),
]
ForHand = Annotated[
    int | None, Query(ge=1, le=LARGEST_ID, description="Needed if several matches are open")
]
ForChange = Annotated[
    int | None, Query(ge=1, le=LARGEST_ID, description="Its id, as the hand shows it")
]
