"""Webcams and network streams, opened again whenever they fail."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

import av

from referee.capture.containers import open_input
from referee.capture.display import Displays
from referee.capture.feeds import Feed
from referee.capture.frames import Decoded
from referee.capture.video import MOST_PIXELS
from referee.errors import BadInputError

DEVICE_FORMAT = {"darwin": "avfoundation", "win32": "dshow"}.get(sys.platform, "v4l2")
# Uncompressed, USB 2 carries only about five 1080p frames a second.
MJPG = {"v4l2": {"input_format": "mjpeg"}, "dshow": {"vcodec": "mjpeg"}}.get(DEVICE_FORMAT, {})
MODES: tuple[dict[str, str], ...] = (
    {"video_size": "1920x1080", "framerate": "30", **MJPG},
    {"video_size": "1280x720", "framerate": "30", **MJPG},
    {"video_size": "1920x1080", "framerate": "30"},
    {"framerate": "30"},
    {},
)
SCHEMES = ("rtsp", "rtsps", "http", "https")
STREAM_OPTIONS = {
    "protocol_whitelist": "rtsp,rtsps,rtp,udp,tcp,http,https,tls",
    # No playlists, which could name other addresses.
    "format_whitelist": "rtsp,mpjpeg,mjpeg,mpegts,flv,mp4,matroska,webm,h264,hevc",
    "rtsp_transport": "tcp",
    "analyzeduration": "500000",
    "fpsprobesize": "0",
}
UNTIMED_FORMATS = ("mpjpeg", "mjpeg", "h264", "hevc")  # their timestamps are made up
OPEN_S, STALL_S, RETRY_S = 5.0, 3.0, 1.0
MOST_DRIFT_S = 2.0


@dataclass(frozen=True)
class Webcam:
    name: str
    description: str


def list_webcams() -> list[Webcam]:
    try:
        devices = av.enumerate_input_devices(DEVICE_FORMAT)
    except (av.FFmpegError, ValueError):
        return []
    return [Webcam(d.name, d.description) for d in devices if "audio" not in d.media_types]


class CameraFeed(Feed):
    def __init__(
        self, label: str, epoch: float, connect: Callable[[], av.container.InputContainer]
    ) -> None:
        super().__init__(label, epoch)
        self._connect = connect
        self._start(self._run)

    @classmethod
    def webcam(cls, webcam: Webcam, epoch: float) -> "CameraFeed":
        address = f"video={webcam.name}" if DEVICE_FORMAT == "dshow" else webcam.name

        def connect() -> av.container.InputContainer:
            for mode in MODES[:-1]:
                try:
                    return open_input(address, mode, DEVICE_FORMAT, (OPEN_S, STALL_S))
                except av.FFmpegError:
                    continue
            return open_input(address, MODES[-1], DEVICE_FORMAT, (OPEN_S, STALL_S))

        return cls(webcam.description, epoch, connect)

    @classmethod
    def stream(cls, url: str, epoch: float) -> "CameraFeed":
        return cls(
            stream_label(url),
            epoch,
            lambda: open_input(url, STREAM_OPTIONS, timeout=(OPEN_S, STALL_S)),
        )

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                with self._connect() as container:
                    self._read(container)
                self.problem = "the video ended"
            except av.ExitError:
                self.problem = "it doesn't answer"
            except (av.FFmpegError, OSError) as error:
                self.problem = (error.strerror or "it can't be opened").lower()
            except (IndexError, AttributeError):
                self.problem = "it sends no video that can be read"
            self._closing.wait(RETRY_S)

    def _read(self, container: av.container.InputContainer) -> None:
        stream = container.streams.video[0]
        stream.codec_context.options = {"max_pixels": str(MOST_PIXELS)}
        displays = Displays(stream)
        timed, offset = container.format.name not in UNTIMED_FORMATS, math.inf
        for packet in container.demux(stream):
            if self._closing.is_set():
                return
            t = arrived = self.now()
            try:
                frames = packet.decode()
            except av.InvalidDataError:
                continue
            for frame in frames:
                if timed and frame.pts is not None:
                    # The frame that was least delayed ties the camera's clock to ours.
                    delay = arrived - frame.time
                    offset = delay if delay > offset + MOST_DRIFT_S else min(offset, delay)
                    t = frame.time + offset
                self._deliver(Decoded(t, frame, displays.of(frame)))


def stream_label(url: str) -> str:
    """Checks the address, and names it without its password."""
    try:
        parts = urlsplit(url)
        if parts.scheme in SCHEMES and parts.hostname and url.isprintable():
            return f"{parts.scheme}://{parts.hostname}" + (f":{parts.port}" if parts.port else "")
    except ValueError:
        pass
    raise BadInputError("a stream's address starts with rtsp:// or http://, and names a host")
