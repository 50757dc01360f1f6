"""Video files as upright frames, each with its own timestamp."""

import contextlib
import math
from collections.abc import Iterator
from pathlib import Path

import av

from referee.capture.clock import Clock
from referee.capture.containers import open_input
from referee.capture.display import Displays
from referee.capture.frames import Decoded
from referee.capture.parts import parts_of
from referee.errors import BadInputError
from referee.files import require_file
from referee.table.table_file import same_shape

# Only containers that hold their own pictures: a playlist could name other files or addresses.
CONTAINERS = "mov,mp4,matroska,webm,avi,mpeg,mpegts,asf,flv,ogg,yuv4mpegpipe"
CUT_SHORT_S = 1.0
JUMP_S = 60.0  # a shorter step in a broadcast file is taken for footage that was lost
MOST_VIDEO_PIXELS = 8192 * 4352  # 8K
LONGEST_S = 12 * 3600


class NotAVideoError(BadInputError):
    """Nothing in the file can be made out."""


class Video:
    """Opening checks the file; each call of `frames` reads it from the start."""

    def __init__(self, path: Path) -> None:
        require_file(path)
        self.path = path
        self.warning: str | None = None
        self._parts, self.duration_s = parts_of(path), 0.0
        for number, part in enumerate(self._parts, 1):
            name = f"{path}, part {number}" if self._parts[1:] else path
            with self._open(part, name) as container:
                if not container.streams.video:
                    raise BadInputError(f"{name}: the file holds no video")
                if (codec := container.streams.video[0].codec_context) is None:
                    raise BadInputError(f"{name}: the video's codec is not supported")
                if codec.width * codec.height > MOST_VIDEO_PIXELS:
                    raise BadInputError(f"{name}: {codec.width}x{codec.height} is larger than 8K")
                self.duration_s += _duration_s(container)
        if self.duration_s > LONGEST_S:
            raise BadInputError(f"{path}: longer than {LONGEST_S // 3600} hours")

    def _open(self, part: range, name: object) -> av.container.InputContainer:
        options = {"format_whitelist": CONTAINERS, "protocol_whitelist": "subfile,file"}
        options["correct_ts_overflow"] = "0"  # or a clock that restarts is put 26 hours ahead
        options["merge_pmt_versions"] = "1"  # a later part may number its streams differently
        within = f"subfile,,start,{part.start},end,{part.stop},,:" if self._parts[1:] else ""
        try:
            return open_input(f"{within}file:{self.path}", options)
        except av.FFmpegError:
            raise NotAVideoError(f"{name}: not a video, or too damaged to open") from None

    def frames(self, until_s: float | None = None, offset_s: float = 0.0) -> Iterator[Decoded]:
        last, damaged, clock = None, False, Clock(math.inf)
        sizes: dict[tuple[int, int], float] = {}  # and when each first came
        for part in self._parts:
            with self._open(part, self.path) as container:
                clock.restart(JUMP_S if _is_broadcast(container) else math.inf)
                displays = Displays(container.streams.video[0])
                for decoded in _decoded(container):
                    if decoded is None or decoded.time is None:
                        damaged = True
                        continue
                    last = clock.tell(decoded.time)
                    if until_s is not None and last > until_s:
                        return
                    frame = Decoded(offset_s + last, decoded, displays.of(decoded))
                    sizes.setdefault(frame.size, last)
                    yield frame
        if last is None:
            raise BadInputError(f"{self.path}: the video has no readable frames")
        if damaged or last < self.duration_s - CUT_SHORT_S:
            self.warning = (
                f"{self.path} is damaged or cut short; it was read as far as {last:.1f} s"
            )
        elif odd := [t for size, t in sizes.items() if not same_shape(size, next(iter(sizes)))]:
            self.warning = (
                f"{self.path} changes its shape at {odd[0]:.1f} s; "
                "only the frames of one shape were used"
            )
        elif clock.jumped_at is not None:
            self.warning = (
                f"{self.path} has a clock that jumps ahead at {clock.jumped_at:.1f} s; "
                "it was read as if nothing were missing there"
            )


def _is_broadcast(container: av.container.InputContainer) -> bool:
    """Such files are joined end to end, and each part keeps its own clock."""
    return bool(container.format.flags & av.format.Flags.ts_discont.value)


def _duration_s(container: av.container.InputContainer) -> float:
    stream = container.streams.video[0]
    if _is_broadcast(container):  # it states no length, and FFmpeg guesses one from its ends
        clock = Clock(JUMP_S)
        with contextlib.suppress(av.FFmpegError, IndexError):
            for packet in container.demux(stream):
                if packet.dts is not None:
                    clock.tell(float(packet.dts * packet.time_base))
                if clock.now > LONGEST_S:
                    break
        return clock.now
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    stated_s = (container.duration or 0) / av.time_base
    start_s = (container.start_time or 0) / av.time_base
    states_its_end = "matroska" in container.format.name and start_s < stated_s
    return stated_s - start_s if states_its_end else stated_s


def _decoded(container: av.container.InputContainer) -> Iterator[av.VideoFrame | None]:
    """None stands for a part that could not be read."""
    stream = container.streams.video[0]
    stream.codec_context.thread_type = "AUTO"
    stream.codec_context.options = {"max_pixels": str(MOST_VIDEO_PIXELS)}
    by_decoding = container.format.name == "avi"  # which times its frames only in that order
    try:
        for packet in container.demux(stream):
            try:
                for frame in (frame for frame in packet.decode() if frame.pts is not None):
                    frame.pts = frame.dts if by_decoding and frame.dts is not None else frame.pts
                    yield frame
            except av.FFmpegError:
                yield None
    except av.FFmpegError:
        yield None
