"""Sources that deliver frames by themselves: what they share, and those that are files."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from referee.capture.frames import Flipped, Frame, Still
from referee.capture.phone_turns import Turning
from referee.capture.photos import read_photo
from referee.capture.video import Video
from referee.errors import BadInputError

LOST_AFTER_S = 3.0
RATE_OVER_FRAMES = 60
SKIP_S = 5.0
GLIMPSE_S = 1.0

Sink = Callable[[Frame | None], None]  # None is the end


class Feed:
    """A frame's time is seconds since `epoch`, which is a Unix time."""

    live = True

    def __init__(self, label: str, epoch: float) -> None:
        self.label, self.epoch = label, epoch
        self._origin = time.monotonic() - (time.time() - epoch)
        self.mirrored = False
        self.problem: str | None = None
        self.ended = False
        self._latest: Frame | None = None
        self._sink: Sink | None = None
        self._turning = Turning()
        self._times: deque[float] = deque(maxlen=RATE_OVER_FRAMES)
        self._heard_at = time.monotonic()
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None

    def now(self) -> float:
        return time.monotonic() - self._origin

    @property
    def latest(self) -> Frame | None:
        frame = self._latest
        return Flipped(frame) if frame and self.mirrored else frame

    @property
    def rate(self) -> float | None:
        """The frames a second that really arrive."""
        times = self._times.copy()
        return (len(times) - 1) / (times[-1] - times[0]) if len(times) > 9 else None

    @property
    def lost(self) -> bool:
        silent = time.monotonic() - self._heard_at > LOST_AFTER_S
        return self.live and silent and not self.ended

    @property
    def progress(self) -> float | None:
        return None

    def glimpse(self) -> Iterator[Frame]:
        """About a second of frames, whether or not someone watches."""
        until, last = time.monotonic() + GLIMPSE_S * self.live, None
        while time.monotonic() < until and not self._closing.wait(0.005):
            if (frame := self._latest) and frame is not last:
                yield (last := frame)

    def forget(self) -> None:
        """A camera that has fallen silent would show its last picture for good."""
        if self.lost:
            self._latest = None

    def attach(self, sink: Sink | None) -> None:
        self._sink = sink

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join(timeout=10)

    def _start(self, run: Callable[[], None]) -> None:
        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()

    def _deliver(self, frame: Frame) -> None:
        if self._times and frame.t <= self._times[-1]:
            return
        frame = self._turning.undone(frame, self._latest if self._sink else None)
        if self.lost:
            self._times.clear()
        self._times.append(frame.t)
        self._latest, self._heard_at, self.problem = frame, time.monotonic(), None
        if sink := self._sink:
            sink(Flipped(frame) if self.mirrored else frame)


class PhotoFeed(Feed):
    live = False

    def __init__(self, path: Path, label: str) -> None:
        super().__init__(label, time.time())
        self._latest, self.ended = Still(0, read_photo(path)), True


class FileFeed(Feed):
    """Shows one frame until someone watches, and then plays the video once."""

    live = False

    def __init__(self, video: Video, label: str, paced: bool = False) -> None:
        super().__init__(label, time.time())
        self.video, self._paced = video, paced
        self._latest = next(video.frames())

    def now(self) -> float:
        return self._latest.t if self._latest else 0.0

    @property
    def progress(self) -> float | None:
        return min(1.0, self.now() / self.video.duration_s) if self.video.duration_s else None

    def glimpse(self) -> Iterator[Frame]:
        return self.video.frames(GLIMPSE_S) if self.video.path.exists() else iter(())

    def skip(self) -> None:
        """On to a later frame to set the table up on, for a video that starts before the deal."""
        if self._thread is None:
            self._latest = deque(self.video.frames(self.now() + SKIP_S), maxlen=1)[0]

    def attach(self, sink: Sink | None) -> None:
        super().attach(sink)
        if sink and self._thread is None:
            self._start(self._play)
        elif sink and self.ended:
            sink(None)

    def _play(self) -> None:
        began = time.monotonic()
        try:
            for frame in self.video.frames():
                if self._closing.wait(self._paced * max(0.0, began + frame.t - time.monotonic())):
                    return
                while self._sink is None:  # the watching is being changed over
                    if self._closing.wait(0.05):
                        return
                self._deliver(frame)
            self.problem = self.video.warning and self.video.warning.replace(
                str(self.video.path), "The video"
            )
        except BadInputError as error:
            self.problem = str(error)
        finally:
            self.ended = True
            if sink := self._sink:
                sink(None)
