"""Waking the open pages when the board has changed, and building it once for all of them."""

import asyncio
import contextlib
import time
from collections.abc import Iterator

from fastapi.concurrency import run_in_threadpool

from referee.night.night import Night
from referee.web.board import Noticeboard

BETWEEN_BOARDS_S = 0.04  # a burst of changes makes one board, and the referee keeps the processor


class Broadcast:
    """It lives on the servers' loop. A page is an event, which is set when there may be news."""

    def __init__(self, night: Night, notices: Noticeboard) -> None:
        self._night, self._notices = night, notices
        self.pages: set[asyncio.Event] = set()
        self._building: asyncio.Task[None] | None = None
        self._next_at = 0.0

    @contextlib.contextmanager
    def page(self) -> Iterator[asyncio.Event]:
        loop, page = asyncio.get_running_loop(), asyncio.Event()
        self._night.listener = lambda: loop.call_soon_threadsafe(self.wake)
        self.pages.add(page)
        try:
            yield page
        finally:
            self.pages.remove(page)
            if not self.pages:
                self._night.listener = None

    def wake(self) -> None:
        for page in self.pages:
            page.set()

    async def await_news(self, page: asyncio.Event, longest_s: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(min(longest_s, self._notices.fresh_for_s)):
                await page.wait()
        page.clear()

    async def refresh(self) -> None:
        if self._notices.fresh_for_s:
            return
        if self._building is None or self._building.done():
            self._building = asyncio.create_task(self._build())
        await asyncio.shield(self._building)  # a page that leaves takes it from no other

    async def _build(self) -> None:
        await asyncio.sleep(self._next_at - time.monotonic())
        self._next_at = time.monotonic() + BETWEEN_BOARDS_S
        await run_in_threadpool(self._notices.board)
        self.wake()
