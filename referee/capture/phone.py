"""A browser as the camera. It posts its frames in batches, each with its capture time."""

import math
import struct
import threading
from collections.abc import Iterator
from typing import Literal

import av

from referee.capture.feeds import Feed
from referee.capture.frames import Decoded
from referee.errors import BadInputError

Codec = Literal["h264", "mjpeg"]
HEADER = struct.Struct("<dI")  # before each frame: its time in seconds, and its length in bytes
MOST_PHONE_PIXELS = 4096 * 2304
MOST_DRIFT_S = 2.0
OLDEST_S = 10.0


class PageClock:
    """Turns a page's own times into a feed's, keeping the intervals between them exact."""

    def __init__(self) -> None:
        self._page, self._offset = "", 0.0

    def offset(self, page: str, sent: float, now: float) -> float:
        """A page's clock stops while its phone sleeps, and is then tied to ours again."""
        if page != self._page or abs(now - sent - self._offset) > MOST_DRIFT_S:
            self._page, self._offset = page, now - sent
        return self._offset


class PhoneFeed(Feed):
    def __init__(self, epoch: float, own: bool = False) -> None:
        """It is the laptop's `own` browser, or else a phone's."""
        super().__init__("The browser's camera" if own else "A phone", epoch)
        self.own = own
        self._clock, self._lock = PageClock(), threading.Lock()
        self._sender: tuple[str, Codec] | None = None
        self._decoder: av.VideoCodecContext | None = None

    def receive(self, page: str, codec: Codec, sent: float, batch: bytes) -> bool:
        """Returns whether it could be decoded; if not, the page must send a keyframe."""
        with self._lock:
            if self._sender and self._sender[0] != page and self._latest and not self.lost:
                raise BadInputError(f"another {'page' if self.own else 'phone'} is the camera")
            if self._decoder is None or self._sender != (page, codec):
                self._sender, self._decoder = (page, codec), av.VideoCodecContext.create(codec, "r")
                self._decoder.options = {"max_pixels": str(MOST_PHONE_PIXELS), "flags": "low_delay"}
            offset, decoded = self._clock.offset(page, sent, self.now()), False
            for t, content in _unpacked(batch):
                if not (math.isfinite(t) and -OLDEST_S < t - sent < 1):
                    raise BadInputError("a frame's time is not on the page's clock")
                try:
                    frames = self._decoder.decode(av.Packet(content))
                except av.FFmpegError:
                    return False
                for frame in frames:
                    decoded = True
                    self._deliver(Decoded(t + offset, frame))
            return decoded


def _unpacked(batch: bytes) -> Iterator[tuple[float, bytes]]:
    at = 0
    while at < len(batch):
        t, length = HEADER.unpack_from(batch, at) if at + HEADER.size <= len(batch) else (0, 0)
        at += HEADER.size + length
        if not length or at > len(batch):
            raise BadInputError("the batch of frames is cut short")
        yield t, batch[at - length : at]
