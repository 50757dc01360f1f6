"""The camera's latest picture, drawn once however many pages ask."""

import threading
import time

from referee.capture.frames import fitted
from referee.capture.photos import jpeg_of
from referee.night.night import Night

PREVIEW_PX = 960
PREVIEW_EVERY_S = 0.1
SLOW_PREVIEW_EVERY_S = 0.5


class Preview:
    def __init__(self, night: Night) -> None:
        self._night, self._drawing = night, threading.Lock()
        self._jpeg: bytes | None = None
        self._drawn_at = 0.0
        self._drawn_for: tuple[object, ...] = ()

    def jpeg(self, since: float) -> bytes | None:
        """None for a still from before `since`: a file's, or that of a camera that was lost."""
        feed, watching = self._night.feed, self._night.watching
        if not (feed and (frame := feed.latest)):
            self._jpeg = None
            return None
        moving = not feed.lost and (feed.live or (watching and watching.running))
        if feed.epoch + frame.t < since and not moving:
            return None
        behind = watching and watching.late
        with self._drawing:
            age = time.monotonic() - self._drawn_at
            every_s = SLOW_PREVIEW_EVERY_S if behind else PREVIEW_EVERY_S
            jpeg, key = self._jpeg, (feed.epoch, id(feed), self._night.deletions)
            if jpeg is None or age > every_s or key != self._drawn_for:
                self._drawn_at, self._drawn_for = time.monotonic(), key
                self._jpeg = jpeg = jpeg_of(frame.shrunk(fitted(frame.size, PREVIEW_PX)), 75)
            return jpeg
