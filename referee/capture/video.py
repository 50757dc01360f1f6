"""Video files as upright frames, each with its own timestamp."""

from collections.abc import Iterator
from pathlib import Path

import av

from referee.capture.containers import open_input
from referee.capture.frames import Decoded, Frame
from referee.errors import BadInputError
from referee.files import require_file

# Only containers that hold their own pictures: a playlist could name other files or addresses.
CONTAINERS = "mov,mp4,matroska,webm,avi,mpeg,mpegts,asf,flv,ogg,yuv4mpegpipe"
CUT_SHORT_S = 1.0
MOST_PIXELS = 8192 * 4352  # 8K
LONGEST_S = 12 * 3600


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
            start_s = (container.start_time or 0) / av.time_base
            if stream.duration and stream.time_base:
                self.duration_s = float(stream.duration * stream.time_base)
            elif "matroska" in container.format.name and start_s < self.duration_s:
                self.duration_s -= start_s  # it states when it ends, not how long it runs
            if (codec := stream.codec_context) is None:
                raise BadInputError(f"{path}: the video's codec is not supported")
            if codec.width * codec.height > MOST_PIXELS:
                raise BadInputError(f"{path}: {codec.width}x{codec.height} is larger than 8K")
        if self.duration_s > LONGEST_S:
            raise BadInputError(f"{path}: longer than {LONGEST_S // 3600} hours")

    def _open(self) -> av.container.InputContainer:
        options = {"format_whitelist": CONTAINERS, "protocol_whitelist": "file"}
        try:
            return open_input(f"file:{self.path}", options)
        except av.FFmpegError:
            raise BadInputError(f"{self.path}: not a video, or too damaged to open") from None

    def frames(self, until_s: float | None = None, offset_s: float = 0.0) -> Iterator[Frame]:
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
                    yield Decoded(offset_s + t, decoded)
        if last is None:
            raise BadInputError(f"{self.path}: the video has no readable frames")
        if damaged or last < self.duration_s - CUT_SHORT_S:
            self.warning = (
                f"{self.path} is damaged or cut short; it was read as far as {last:.1f} s"
            )


def _decoded(container: av.container.InputContainer) -> Iterator[av.VideoFrame | None]:
    """None stands for a part that could not be read."""
    stream = container.streams.video[0]
    stream.codec_context.thread_type = "AUTO"
    stream.codec_context.options = {"max_pixels": str(MOST_PIXELS)}
    try:
        for packet in container.demux(stream):
            try:
                yield from (frame for frame in packet.decode() if frame.pts is not None)
            except av.FFmpegError:
                yield None
    except av.FFmpegError:
        yield None
