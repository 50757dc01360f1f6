"""Files that pages send and fetch."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from referee.errors import NotFoundError
from referee.night.hands.footage import discard
from referee.storage.deleting import is_kept
from referee.storage.store import Store

DELETION_NOTICED_S = 0.2  # while footage is being sent
BINARY_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def media(kind: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {kind: {}}}}


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


async def body(request: Request, largest: int) -> bytes:
    _check(int(request.headers.get("content-length", 0)), largest)
    content = bytearray()
    async for piece in request.stream():
        content += piece
        _check(len(content), largest)
    return bytes(content)


@asynccontextmanager
async def received(
    request: Request, store: Store, largest: int, keep: bool = False
) -> AsyncIterator[Path]:
    """The body as a scratch file. It goes with the block, unless that is to `keep` it and works."""
    _check(int(request.headers.get("content-length", 0)), largest)
    path = store.recordings.scratch / f"upload-{secrets.token_hex(8)}"
    with ExitStack() as tidying:
        tidying.callback(discard, path)
        with path.open("wb") as file:
            async for piece in request.stream():
                _check(file.tell() + len(piece), largest)
                await run_in_threadpool(file.write, piece)
        yield path
        if keep:
            tidying.pop_all()


def footage(path: Path, kind: str, name: str | None = None, once: bool = False) -> FileResponse:
    """With a `name`, the browser saves it. What is sent only `once` is then deleted."""
    if not is_kept(path):
        raise NotFoundError("that footage is not kept")
    return (_Once if once else _UntilDeleted)(path, media_type=kind, filename=name)


class _UntilDeleted(FileResponse):
    """A paused player holds its download open for ever, and Windows deletes no open file."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sending = asyncio.create_task(super().__call__(scope, receive, send))
        try:
            while True:
                await asyncio.wait([sending], timeout=DELETION_NOTICED_S)
                if sending.done() or not is_kept(Path(self.path)):
                    break
        finally:
            sending.cancel()
            await asyncio.wait([sending])
        if not sending.cancelled():
            sending.result()


class _Once(_UntilDeleted):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            discard(Path(self.path))


def _check(size: int, largest: int) -> None:
    if size > largest:
        raise HTTPException(413, f"that is larger than the limit of {largest / 1e6:g} MB")
