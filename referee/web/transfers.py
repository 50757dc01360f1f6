"""Files that pages send and fetch."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from referee.capture.photos import read_photo
from referee.errors import BadInputError, NotFoundError
from referee.night.hands.footage import discard
from referee.storage.deleting import is_kept
from referee.storage.store import Store
from referee.table.geometry import Image

LARGEST_PHOTO_BYTES = 100_000_000
ENOUGH_PX = 2000  # on a photo's shorter side
LOOK_EVERY_S = 0.2  # whether footage that is being sent has been deleted
BINARY_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}

Used = TypeVar("Used")
_PHOTO_QUEUE = ThreadPoolExecutor(1, "photos")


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


async def received(request: Request, store: Store, largest: int) -> Path:
    """The body as a scratch file, which the caller deletes."""
    _check(int(request.headers.get("content-length", 0)), largest)
    path = store.recordings.scratch / f"upload-{secrets.token_hex(8)}"
    try:
        with path.open("wb") as file:
            async for piece in request.stream():
                _check(file.tell() + len(piece), largest)
                await run_in_threadpool(file.write, piece)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return path


async def photo(request: Request, store: Store, use: Callable[[Image], Used]) -> Used:
    """Photos wait on the disk and are opened one at a time, since each takes much memory."""
    path = await received(request, store, LARGEST_PHOTO_BYTES)
    try:
        return await asyncio.wrap_future(
            _PHOTO_QUEUE.submit(lambda: use(read_photo(path, ENOUGH_PX)))
        )
    except BadInputError as error:
        raise type(error)(str(error).removeprefix(f"{path}: ")) from None
    finally:
        path.unlink()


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
                await asyncio.wait([sending], timeout=LOOK_EVERY_S)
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
