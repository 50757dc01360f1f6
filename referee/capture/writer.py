"""H.264 files that browsers play, keeping each frame's own time."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Self

import av
import numpy as np

from referee.table.geometry import Image

TIME_BASE = Fraction(1, 90_000)  # any coarser, and times are rounded to the frame rate


class VideoWriter:
    def __init__(
        self,
        path: Path,
        size: tuple[int, int],
        crf: int = 23,
        comment: str = "",
        fps: int = 30,
        options: Mapping[str, str] = {},
    ) -> None:
        """`fps` is only what the file claims. `options` are the encoder's."""
        self._size = size[0] // 2 * 2, size[1] // 2 * 2
        self._container = av.open(f"file:{path}", "w", "mp4", options={"movflags": "faststart"})
        self._container.metadata["comment"] = comment
        settings = {"crf": str(crf), "preset": "veryfast", **options}
        self._stream = self._container.add_stream("libx264", fps, settings)
        codec = self._stream.codec_context
        (codec.width, codec.height), codec.pix_fmt = self._size, "yuv420p"
        codec.time_base = TIME_BASE

    def write(self, t: float, picture: Image) -> None:
        even = np.ascontiguousarray(picture[: self._size[1], : self._size[0]])
        self.write_frame(t, av.VideoFrame.from_ndarray(even, "bgr24"))

    def write_frame(self, t: float, frame: av.VideoFrame) -> None:
        frame.pts, frame.time_base = round(t / TIME_BASE), TIME_BASE
        self._container.mux(self._stream.encode(frame))

    def close(self) -> None:
        self._container.mux(self._stream.encode(None))
        self._container.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()
