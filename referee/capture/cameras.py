"""A webcam or a network stream as a feed, opened again whenever it fails or falls silent."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import av

from referee.capture.containers import open_input
from referee.capture.display import Displays
from referee.capture.feeds import Feed
from referee.capture.frames import Decoded, Frame
from referee.capture.video import MOST_VIDEO_PIXELS

UNTIMED_FORMATS = ("mpjpeg", "mjpeg", "h264", "hevc")  # their timestamps are made up
OPEN_S, STALL_S, RETRY_S = 5.0, 3.0, 1.0
GRACE_S = 1.0  # for FFmpeg's own timeout to act first, where it has one
POLL_S = 0.004  # a Mac keeps only the newest frame, so it is asked several times for each
WATCH_S = 0.1
MOST_DRIFT_S = 2.0
NO_ANSWER = "it doesn't answer"


@dataclass(frozen=True)
class Way:
    """What to ask FFmpeg for."""

    address: str
    options: dict[str, str]
    driver: str | None = None


class Source(Protocol):
    label: str

    def ways(self) -> Iterator[Way]:
        """The best first."""

    def explain(self, error: av.FFmpegError | None) -> str:
        """Why no way opened, from the last one's error, and what to do about it."""


class CameraFeed(Feed):
    def __init__(self, source: Source, epoch: float) -> None:
        super().__init__(source.label, epoch)
        self.source = source
        self._start(self._run)

    def _run(self) -> None:
        """Drivers ignore timeouts, and a call into one can't be broken off. It is left behind."""
        opening_s = OPEN_S
        while not self._closing.is_set():
            reader = _Reader(self.source, self.now, self._deliver)
            while reader.is_alive() and not self._closing.wait(WATCH_S):
                if reader.silent_s > GRACE_S + (STALL_S if reader.has_sent else opening_s):
                    break
            reader.abandoned.set()
            self.problem = reader.problem
            # A slow camera needs longer, and readers that hang for good must not pile up.
            opening_s = OPEN_S if reader.has_sent else opening_s * (1 + reader.is_alive())
            reader.join(GRACE_S)  # so that the device is free for whoever opens it next
            self._closing.wait(RETRY_S)


class _Reader(threading.Thread):
    """One opening of a camera, read until it fails or is abandoned."""

    def __init__(
        self, source: Source, now: Callable[[], float], deliver: Callable[[Frame], None]
    ) -> None:
        super().__init__(daemon=True)
        self._source, self._now, self._deliver = source, now, deliver
        self.problem, self.has_sent, self.abandoned = NO_ANSWER, False, threading.Event()
        self._heard_at = time.monotonic()
        self.start()

    @property
    def silent_s(self) -> float:
        return time.monotonic() - self._heard_at

    def run(self) -> None:
        if (container := self._open()) is None:
            return
        try:
            with container:
                self._read(container)
            self.problem = "the video ended"
        except av.ExitError:
            self.problem = NO_ANSWER
        except (av.FFmpegError, OSError):
            self.problem = "the video broke off"
        except (IndexError, AttributeError):
            self.problem = "it sends no video that can be read"

    def _open(self) -> av.container.InputContainer | None:
        failure = None
        for way in self._source.ways():
            if self.abandoned.is_set():
                return None
            try:
                return open_input(way.address, dict(way.options), way.driver, (OPEN_S, STALL_S))
            except av.FFmpegError as error:
                failure = error
            finally:
                self._heard_at = time.monotonic()
        self.problem = self._source.explain(failure)
        return None

    def _packets(
        self, container: av.container.InputContainer
    ) -> "Iterator[av.Packet[av.VideoStream]]":
        while not self.abandoned.is_set():
            try:
                for packet in container.demux(container.streams.video[0]):
                    if self.abandoned.is_set():
                        break
                    self._heard_at, self.has_sent = time.monotonic(), True
                    yield packet
                return
            except BlockingIOError:  # a Mac's way to say that no frame is ready yet
                time.sleep(POLL_S)

    def _read(self, container: av.container.InputContainer) -> None:
        stream = container.streams.video[0]
        stream.codec_context.options = {"max_pixels": str(MOST_VIDEO_PIXELS)}
        displays = Displays(stream)
        timed, offset = container.format.name not in UNTIMED_FORMATS, math.inf
        for packet in self._packets(container):
            t = arrived = self._now()
            try:
                frames = packet.decode()
            except av.InvalidDataError:
                continue
            for frame in frames:
                if timed and frame.time is not None:
                    # The frame that was least delayed ties the camera's clock to ours.
                    delay = arrived - frame.time
                    offset = delay if delay > offset + MOST_DRIFT_S else min(offset, delay)
                    t = frame.time + offset
                self._deliver(Decoded(t, frame, displays.of(frame)))
