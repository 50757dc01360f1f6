"""Video files as upright frames, each with its own timestamp."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import av
import cv2
from av.video.reformatter import VideoReformatter

from referee.errors import BadInputError
from referee.files import require_file
from referee.table.geometry import Image, shrunk

# Only containers that hold their own pictures: a playlist could name other files or addresses.
CONTAINERS = "mov,mp4,matroska,webm,avi,mpeg,mpegts,asf,flv,ogg,yuv4mpegpipe"
TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
CUT_SHORT_S = 1.0


class Frame(Protocol):
    @property
    def t(self) -> float: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def picture(self) -> Image: ...
    def shrunk(self, size: tuple[int, int]) -> Image: ...


@dataclass(frozen=True, eq=False)
class Still:
    """A frame that is already a picture."""

    t: float
    picture: Image

    @property
    def size(self) -> tuple[int, int]:
        return self.picture.shape[1], self.picture.shape[0]

    def shrunk(self, size: tuple[int, int]) -> Image:
        return shrunk(self.picture, size)


class _Decoded:
    """Converts to full-size color only on demand, which most frames never need."""

    def __init__(self, t: float, frame: av.VideoFrame, scalers: list[VideoReformatter]) -> None:
        self.t = t
        self._frame, self._scalers = frame, scalers
        self._turns = round(frame.rotation / 90) % 4
        self.size = self._turned((frame.width, frame.height))

    def _turned(self, size: tuple[int, int]) -> tuple[int, int]:
        return (size[1], size[0]) if self._turns % 2 else size

    @cached_property
    def picture(self) -> Image:
        return self._converted(self._scalers[0], self.size, "BILINEAR")

    def shrunk(self, size: tuple[int, int]) -> Image:
        return self._converted(self._scalers[1], size, "AREA")

    def _converted(self, scaler: VideoReformatter, size: tuple[int, int], method: str) -> Image:
        width, height = self._turned(size)
        frame = scaler.reformat(self._frame, width, height, "bgr24", interpolation=method)
        picture = frame.to_ndarray()
        return cv2.rotate(picture, TURNS[self._turns]) if self._turns else picture


class Video:
    """Opening checks the file; each call of `frames` reads it from the start."""

    def __init__(self, path: Path) -> None:
        require_file(path)
        self.path = path
        self.warning: str | None = None
        with self._open() as container:
            if not container.streams.video:
                raise BadInputError(f"{path}: the file holds no video")
            stream = container.streams.video[0]
            self.duration_s = (container.duration or 0) / av.time_base
            if stream.duration and stream.time_base:
                self.duration_s = float(stream.duration * stream.time_base)

    def _open(self) -> av.container.InputContainer:
        options = {"format_whitelist": CONTAINERS, "protocol_whitelist": "file"}
        try:
            return av.open(f"file:{self.path}", options=options, metadata_errors="ignore")
        except av.FFmpegError:
            raise BadInputError(f"{self.path}: not a video, or too damaged to open") from None

    def frames(self, until_s: float | None = None) -> Iterator[Frame]:
        scalers = [VideoReformatter(), VideoReformatter()]
        start, last, damaged = None, None, False
        with self._open() as container:
            for decoded in _decoded(container):
                if decoded is None:
                    damaged = True
                    continue
                start = decoded.time if start is None else start
                t = decoded.time - start
                if until_s is not None and t > until_s:
                    return
                if last is None or t > last:
                    last = t
                    yield _Decoded(t, decoded, scalers)
        if last is None:
            raise BadInputError(f"{self.path}: the video has no readable frames")
        if damaged or last < self.duration_s - CUT_SHORT_S:
            self.warning = (
                f"{self.path} is damaged or cut short; it was read as far as {last:.1f} s"
            )


def _decoded(container: av.container.InputContainer) -> Iterator[av.VideoFrame | None]:
    """None stands for a part that could not be read."""
    stream = container.streams.video[0]
    stream.thread_type = "AUTO"
    try:
        for packet in container.demux(stream):
            try:
                yield from (frame for frame in packet.decode() if frame.pts is not None)
            except av.FFmpegError:
                yield None
    except av.FFmpegError:
        yield None
