"""Work on footage that the frame loop must not wait for."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import av

from referee.errors import NotFoundError


class Chores:
    """Done one at a time, in order. `complain` is told of a failure in words for the page."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        self._worker, self._complain = ThreadPoolExecutor(1), complain

    def add(self, chore: Callable[..., None], *arguments: object) -> None:
        def run() -> None:
            try:
                chore(*arguments)
            except NotFoundError:
                pass  # the host has deleted the hand meanwhile
            except (OSError, av.FFmpegError) as error:
                self._complain(f"A hand's footage could not be saved: {error.strerror or error}")
            except Exception:
                logging.getLogger(__name__).exception("footage was not saved")

        self._worker.submit(run)

    def finish(self) -> None:
        self._worker.shutdown()
