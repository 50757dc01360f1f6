"""Threads for slow work that people ask for. A request that waits its turn holds no thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

Given = ParamSpec("Given")
Done = TypeVar("Done")


class Worker(ThreadPoolExecutor):
    async def do(self, work: Callable[Given, Done], *args: Given.args, **kw: Given.kwargs) -> Done:
        return await asyncio.wrap_future(self.submit(work, *args, **kw))


class Workers:
    """Each kind of work has its own queue, so that a replay never waits for a photo."""

    def __init__(self) -> None:
        self.clips = Worker(1, "clips")  # in a quarrel, every page asks for one at once
        self.pictures = Worker(1, "pictures")  # one at a time, since each takes much memory
        self.archives = Worker(1, "archives")
        self.ratings = Worker(1, "ratings")
        self.upkeep = Worker(4, "upkeep")  # the host's: cameras, deletions, merges and backups

    def finish(self) -> None:
        for worker in vars(self).values():
            worker.shutdown(cancel_futures=True)
