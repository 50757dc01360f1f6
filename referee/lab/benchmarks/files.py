"""A video decoded, run through the stock detector, and watched."""

import itertools
import time
from collections.abc import Iterator
from pathlib import Path

from referee import stopwatch
from referee.capture.frames import Frame
from referee.capture.video import Video
from referee.game.rules import HouseRules
from referee.lab.benchmarks.measuring import Figures, Memory
from referee.pipeline.setup import enrol_backs, required_view
from referee.pipeline.watch import watch
from referee.table.table_file import TableFile

STOCK_FRAMES = 20


def decoding(path: Path) -> Figures:
    began = time.perf_counter()
    frames = sum(1 for _ in Video(path).frames())
    return {"decoding_fps": frames / (time.perf_counter() - began)}


def stock(path: Path) -> Figures:
    from referee.lab.training.stock_detector import stock_rate

    frames = itertools.islice(Video(path).frames(), STOCK_FRAMES)
    return {"stock_yolo_fps": stock_rate([frame.picture for frame in frames])}


def watching(path: Path, table_path: Path, laps: int) -> Figures:
    """All that `referee watch` does once it is loaded, on the video played `laps` times over."""
    memory, began, cpu_began = Memory(), time.perf_counter(), time.process_time()
    video, table = Video(path), TableFile.read(table_path)
    times: list[float] = []
    lap_ends: list[float] = []

    def frames() -> Iterator[Frame]:
        for _ in range(laps):
            for frame in video.frames(offset_s=times[-1] + 0.03 if times else 0):
                times.append(frame.t)
                yield frame
            lap_ends.append(times[-1])

    first_peak_mb = 0.0
    for step in watch(frames(), required_view(table, video), enrol_backs(table), HouseRules()):
        # A lap's last spread is still being counted after its last frame.
        if not lap_ends or step.seen.frame.t <= lap_ends[0]:
            first_peak_mb = memory.peak_mb
    wall_s, cpu_s = time.perf_counter() - began, time.process_time() - cpu_began
    stages = stopwatch.spent_s | {"decoding_and_rest": cpu_s - sum(stopwatch.spent_s.values())}
    return {
        "watch_fps": len(times) / wall_s,
        "watch_times_real_time": times[-1] / wall_s,
        **{f"{stage}_cpu_ms_a_frame": 1000 * s / len(times) for stage, s in stages.items()},
        **({"first_lap_peak_mb": first_peak_mb} if laps > 1 else {}),
        "watch_peak_mb": memory.peak_mb,
    }
