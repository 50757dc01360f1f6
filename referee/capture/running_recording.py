"""The running recording: short MPEG-TS pieces, which are whole up to any moment of a kill."""

import contextlib
import shutil
from collections.abc import Iterable
from pathlib import Path

import av
from av.video.frame import PictureType
from av.video.reformatter import ColorRange, VideoReformatter

from referee.capture.frames import Decoded, Frame, fitted
from referee.capture.sound import PIECE_S, Soundtrack
from referee.capture.splicing import Footage, splice
from referee.capture.writer import TIME_BASE
from referee.stopwatch import timed

KEYFRAME_S = 1.0  # a clip can be cut without encoding only at a keyframe
LONGEST_SIDE_PX = 1920
SPARE_BYTES = 200_000_000  # left on a full disk for the scores
# Any slower preset takes the processor from the referee.
ENCODING = {"preset": "ultrafast", "tune": "zerolatency", "crf": "25", "forced-idr": "1"}


class RunningRecording:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sound = Soundtrack(folder)
        self.problem: str | None = None
        self._wiping = False

    def record(self, frames: Iterable[Frame]) -> None:
        """A piece that can't be written is skipped, and the next is tried."""
        piece, due = None, 0.0
        for frame in frames:
            try:
                with timed("recording"):
                    if frame.t >= due or self._wiping:
                        due, last, piece = frame.t + PIECE_S, piece, None
                        if last:
                            last.close()
                        if self._wiping:
                            self._wiping = False
                            self.keep([])
                        piece, self.problem = self._begin(frame), None
                    if piece:
                        piece.write(frame)
            except (OSError, av.FFmpegError) as error:
                piece, cause = None, (error.strerror or "it can't be written").lower()
                self.problem = f"Nothing is being recorded: {cause}. Scores are still kept."
        if piece:
            piece.close()

    def _begin(self, frame: Frame) -> "_Piece":
        self.folder.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(self.folder).free < SPARE_BYTES:
            raise OSError(0, "the disk is full")
        return _Piece(self.folder / f"{round(frame.t / TIME_BASE)}.ts", frame)

    def cut(self, start: float, stop: float, target: Path) -> Footage | None:
        pieces = [(t, path) for t, path in self.pieces() if start - PIECE_S < t < stop]
        return splice(pieces, start, stop, target, self.sound)

    def keep(self, spans: Iterable[tuple[float, float]]) -> None:
        """Deletes the pieces that lie outside all of `spans`."""
        spans = list(spans)
        for t, path in self.files():
            if not any(start - PIECE_S < t < stop for start, stop in spans):
                path.unlink(missing_ok=True)

    def wipe(self) -> None:
        """Deletes all so far. Windows keeps the open piece until the next frame closes it."""
        self._wiping = True
        with contextlib.suppress(PermissionError):
            self.keep([])

    def files(self) -> list[tuple[float, Path]]:
        """Of video and of sound, each with the time at which it begins. The earliest first."""
        return sorted([*self.pieces(), *self.sound.files()])

    def pieces(self) -> list[tuple[float, Path]]:
        return sorted(
            (float(int(path.stem) * TIME_BASE), path) for path in self.folder.glob("*.ts")
        )


class _Piece:
    def __init__(self, path: Path, first: Frame) -> None:
        self._start = self._keyframe_due = first.t
        self._size = fitted(first.size, LONGEST_SIDE_PX)
        self._scaler = VideoReformatter()
        self._container = av.open(f"file:{path}", "w", "mpegts", options={"flush_packets": "1"})
        self._stream = self._container.add_stream("libx264", 30, dict(ENCODING))
        codec = self._stream.codec_context
        (codec.width, codec.height), codec.pix_fmt = self._size, "yuv420p"
        codec.time_base, codec.thread_count = TIME_BASE, 1
        if isinstance(first, Decoded) and first.as_decoded and not first.as_decoded.format.is_rgb:
            codec.colorspace = first.as_decoded.colorspace

    def write(self, frame: Frame) -> None:
        source = frame.as_decoded if isinstance(frame, Decoded) else None
        source = source or av.VideoFrame.from_ndarray(frame.picture, "bgr24")
        limited = ColorRange.MPEG if source.color_range == ColorRange.JPEG else None
        ready = self._scaler.reformat(source, *self._size, "yuv420p", dst_color_range=limited)
        ready.pts, ready.time_base = round((frame.t - self._start) / TIME_BASE), TIME_BASE
        key = frame.t >= self._keyframe_due
        ready.pict_type = PictureType.I if key else PictureType.NONE
        self._keyframe_due = frame.t + KEYFRAME_S if key else self._keyframe_due
        self._container.mux(self._stream.encode(ready))

    def close(self) -> None:
        with self._container:
            self._container.mux(self._stream.encode(None))
