"""The real frames around each race and foul, cropped to the pile."""

from contextlib import ExitStack
from pathlib import Path

from referee.capture.video import Video
from referee.capture.writer import VideoWriter
from referee.game.events import Place, Race
from referee.game.report import Foul, Report
from referee.table.geometry import rectangle
from referee.vision.scene.overhead import Grid
from referee.vision.scene.view import View

BEFORE_S = 1.0
AFTER_S = 2.0
REACH_MM = 160  # the pile, and enough of each hand to tell whose it is
CLIP_PX = 480


def save_evidence(
    video: Video, view: View, report: Report, folder: Path
) -> dict[Race | Foul, Path]:
    """Writes one clip for each, and returns where."""
    events: list[Race | Foul] = [*report.races, *report.fouls]
    clips = {event: folder / _file_name(event) for event in events}
    writers: dict[Race | Foul, VideoWriter] = {}
    with ExitStack() as open_clips:
        frames = video.frames(max(e.t for e in events) + AFTER_S) if events else ()
        for frame in view.righted(frames):
            for event in events:
                if not -BEFORE_S <= frame.t - event.t <= AFTER_S:
                    continue
                grid = _grid(event.place, view)
                if event not in writers:
                    writers[event] = open_clips.enter_context(
                        VideoWriter(clips[event], grid.size, crf=18)
                    )
                start = max(0.0, event.t - BEFORE_S)
                writers[event].write(frame.t - start, view.flattened(frame.picture, grid))
    return {event: clips[event] for event in writers}


def _file_name(event: Race | Foul) -> str:
    kind = "race" if isinstance(event, Race) else event.kind
    return f"{event.t:07.2f}s-{kind}{f'-{event.card}' if event.card else ''}.mp4"


def _grid(place: Place | None, view: View) -> Grid:
    if place is None:
        return Grid.around(view.table.outline, 0, 0.6, 2)
    square = place + rectangle(-REACH_MM, -REACH_MM, REACH_MM, REACH_MM)
    return Grid.around(square, 0, CLIP_PX / (2 * REACH_MM), 2)
