"""A bounded queue of frames between a source and one slow reader."""

import math
import threading
import time
from collections import deque
from collections.abc import Iterator

from referee.capture.frames import Frame

CLOSEST_S = 1 / 45  # so that 50 and 60 frames a second are halved, and 30 are kept
WAITING_PIXELS = 20 * 1920 * 1080
FEWEST_WAITING, MOST_WAITING = 4, 20  # frames
BEHIND_FOR_S = 5.0


class Backlog:
    """A file waits for its reader. A live source can't, so its waiting frames are thinned."""

    def __init__(self, live: bool) -> None:
        self._live = live
        self._frames: deque[Frame] = deque()
        self._changed = threading.Condition()
        self._closed = False
        self._last_t = self._thinned_at = -math.inf
        self.dropped = 0

    @property
    def behind(self) -> bool:
        return time.monotonic() - self._thinned_at < BEHIND_FOR_S

    def put(self, frame: Frame) -> None:
        if self._live and frame.t - self._last_t < CLOSEST_S:
            return
        self._last_t = frame.t
        room = max(FEWEST_WAITING, min(MOST_WAITING, WAITING_PIXELS // math.prod(frame.size)))
        with self._changed:
            if not self._live:
                self._changed.wait_for(lambda: self._closed or len(self._frames) < FEWEST_WAITING)
            elif len(self._frames) >= room:
                kept = deque(list(self._frames)[1::2])
                self.dropped += len(self._frames) - len(kept)
                self._frames, self._thinned_at = kept, time.monotonic()
            if not self._closed:
                self._frames.append(frame)
                self._changed.notify_all()

    def close(self) -> None:
        """The reader gets what is waiting, and then the end."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def __iter__(self) -> Iterator[Frame]:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._frames)
                if not self._frames:
                    return
                frame = self._frames.popleft()
                self._changed.notify_all()
            yield frame
