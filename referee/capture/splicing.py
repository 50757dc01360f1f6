"""A stretch of recorded H.264 copied, without encoding it again, into an MP4 for browsers."""

import itertools
import math
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import cast

import av

from referee.capture.containers import open_input
from referee.capture.sound import RATE, Samples, Soundtrack
from referee.capture.writer import TIME_BASE

LOCAL = {"format_whitelist": "mpegts,mp4", "protocol_whitelist": "file"}
Timed = tuple[float, "av.Packet[av.VideoStream]"]


@dataclass(frozen=True)
class Footage:
    """Times are on the hand's clock. The file's own clock starts at the first of them."""

    path: Path
    times: tuple[float, ...]  # of every frame


def splice(
    sources: Sequence[tuple[float, Path]],
    start: float,
    stop: float,
    target: Path,
    sound: Soundtrack | None = None,
) -> Footage | None:
    """Each source comes with the time of its first frame. None if they show nothing then."""
    partial, times = target.with_suffix(".part"), list[float]()
    packets = _from_keyframe(_packets(sources, start, stop), start)
    try:
        with ExitStack() as stack:
            stack.callback(packets.close)
            if (first := next(packets, None)) is None:
                return None
            options = {"movflags": "faststart"}
            out = stack.enter_context(av.open(f"file:{partial}", "w", "mp4", options=options))
            video = out.add_stream_from_template(cast(av.VideoStream, first[1].stream))
            samples = sound.read(first[0], stop) if sound else None
            audio = deque(() if samples is None else _encoded(samples, out))
            for t, packet in itertools.chain([first], packets):
                while audio and (audio[0].pts or 0) / RATE <= t - first[0]:
                    out.mux(audio.popleft())
                packet.stream, packet.time_base = video, TIME_BASE
                packet.pts = packet.dts = round((t - first[0]) / TIME_BASE)
                out.mux(packet)
                times.append(t)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return Footage(target, tuple(times))


def _packets(sources: Sequence[tuple[float, Path]], start: float, stop: float) -> Iterator[Timed]:
    last, size = -math.inf, None
    with ExitStack() as stack:  # a packet needs its file open for as long as it is held
        for began, path in sources:
            try:
                container = stack.enter_context(open_input(f"file:{path}", LOCAL))
                stream = container.streams.video[0]
                codec = stream.codec_context
                size = size or (codec.width and (codec.width, codec.height))
                if (codec.width, codec.height) != size:
                    continue
                tick, origin = stream.time_base or TIME_BASE, stream.start_time or 0
                if start > began and path.suffix == ".mp4":
                    container.seek(origin + int((start - began) / tick), stream=stream)
                for packet in container.demux(stream):
                    if packet.pts is None or packet.is_corrupt:
                        continue
                    if (t := began + float((packet.pts - origin) * tick)) > stop:
                        return
                    if t > last + TIME_BASE:
                        last = t
                        yield t, packet
            except (av.FFmpegError, IndexError):
                continue  # a piece that a kill left empty, or one deleted meanwhile


def _from_keyframe(packets: Iterator[Timed], start: float) -> Generator[Timed, None, None]:
    lead_in: list[Timed] = []
    for t, packet in packets:
        if packet.is_keyframe:
            lead_in = [(t, packet)]
        elif lead_in:
            lead_in.append((t, packet))
        if t >= start and lead_in:
            yield from lead_in
            yield from packets


def _encoded(
    samples: Samples, out: av.container.OutputContainer
) -> list["av.Packet[av.AudioStream]"]:
    stream = out.add_stream("aac", RATE, layout="mono")
    frame = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
    frame.sample_rate, frame.pts, frame.time_base = RATE, 0, Fraction(1, RATE)
    return [*stream.encode(frame), *stream.encode(None)]
