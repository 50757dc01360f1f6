"""A video played as a live camera to a real server, which records it and serves eight pages."""

import math
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import uvicorn

from referee.capture.feeds import FileFeed
from referee.capture.frames import Frame
from referee.capture.video import Video
from referee.errors import BadInputError
from referee.game.decisions import Anchor
from referee.game.events import Call, Play
from referee.game.rules import HouseRules
from referee.lab.benchmarks import pages
from referee.lab.benchmarks.measuring import Figures, Memory, apart
from referee.night.demo import seat_as_in
from referee.night.night import Night
from referee.pipeline.setup import required_view
from referee.pipeline.watch import Watch
from referee.storage.store import Store
from referee.table.geometry import rectangle
from referee.table.table_file import TableFile
from referee.vision.scene.changes import CHANGE_LEVELS, differs
from referee.vision.scene.overhead import Grid
from referee.vision.scene.view import View
from referee.web import server
from referee.web.app import create_app

PAGES_OPEN_S = 3.0
REMEMBERED_FRAMES = 90
CARD_REACH_MM = 32
STILL_COVERED = 0.05  # of the card


class _Camera(FileFeed):
    live = True
    began = math.inf  # the Unix time of the first frame

    def _deliver(self, frame: Frame) -> None:
        self.began = min(self.began, time.time() - frame.t)
        super()._deliver(frame)


def live(path: Path, table_path: Path) -> Figures:
    video, table, memory = Video(path), TableFile.read(table_path), Memory()
    camera = _Camera(video, "The benchmark", paced=True)
    sys.setswitchinterval(server.SWITCH_S)
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
        night, listener = Night(store), server.listen(0)
        seat_as_in(night, video, table)
        serving = uvicorn.Server(uvicorn.Config(create_app(night), log_level="error"))
        threading.Thread(target=serving.run, args=([listener],), daemon=True).start()
        threading.Timer(PAGES_OPEN_S, night.use, (camera,)).start()
        shown = apart(pages.first_seen, listener.getsockname()[1])
        assert night.watching
        dropped = night.watching.to_examine.dropped + night.watching.to_record.dropped
        night.close()
        serving.should_exit = True
    figures: Figures = {"live_frames_dropped": dropped, "live_peak_mb": memory.peak_mb}
    uncovered_at, calls = _watched(video, required_view(table, video))
    if (scored := shown.pop(pages.SCORE, None)) and calls:
        figures["live_call_to_score_s"] = scored - camera.began - calls[0].t
    races = [key for key in shown if key.startswith(pages.RACE_AT)]
    waits = [shown.pop(k) - camera.began - float(k.removeprefix(pages.RACE_AT)) for k in races]
    if waits:
        figures |= {"live_races": len(waits), "live_slowest_verdict_s": max(waits)}
    anchors = [(Anchor.model_validate_json(play), t - camera.began) for play, t in shown.items()]
    delays = [
        1000 * (min(times) - uncovered)
        for play, uncovered in uncovered_at.items()
        if (times := [t for anchor, t in anchors if _same(anchor, play)])
    ]
    if not delays:
        raise BadInputError(f"{path}: no play was seen")
    median, slow = np.percentile(delays, (50, 95))
    return figures | {"live_plays": len(delays), "live_median_ms": median, "live_95th_ms": slow}


def _same(anchor: Anchor, play: Play) -> bool:
    """The server's plane is fitted apart from ours, so places can't be compared."""
    return anchor.model_copy(update={"place": None}).among([play]) is not None


def _watched(video: Video, view: View) -> tuple[dict[Play, float], list[Call]]:
    """For each play, since when its pile had looked as it did when it was read; and the calls."""
    calls: list[Call] = []
    found: dict[Play, float] = {}
    recent: deque[Frame] = deque(maxlen=REMEMBERED_FRAMES)
    for progress in Watch(view, [], HouseRules()).progress(video.frames()):
        recent.append(progress.seen.frame)
        for play in progress.hand.events(Play):
            if not play.inferred and all((p.pile, p.card) != (play.pile, play.card) for p in found):
                found[play] = _unchanged_since(recent, view, play)
        if progress.finished:
            calls += progress.hand.events(Call)
    return found, calls


def _unchanged_since(frames: Sequence[Frame], view: View, play: Play) -> float:
    reach = rectangle(-CARD_REACH_MM, -CARD_REACH_MM, CARD_REACH_MM, CARD_REACH_MM)
    grid, since = Grid.around(play.place + reach, 0, 0.5), frames[-1].t
    read = view.flattened(frames[-1].picture, grid)
    for frame in reversed(frames):
        other = differs(view.flattened(frame.picture, grid), read, CHANGE_LEVELS)
        if cv2.mean(other)[0] > STILL_COVERED:
            break
        since = frame.t
    return since
