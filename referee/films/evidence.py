"""A clip of each race and foul, from one reading of a video file."""

from functools import partial
from pathlib import Path

from referee.capture.frames import Still
from referee.capture.video import Video
from referee.films.encoding import CLIP_BYTES, encode
from referee.films.moments import of_dispute
from referee.films.shots import close_up
from referee.films.staging import Stage
from referee.game.events import Race
from referee.game.report import Foul, Report
from referee.vision.scene.view import View


def save_evidence(
    video: Video, view: View, report: Report, folder: Path
) -> dict[Race | Foul, Path]:
    """Writes one clip for each, and returns where."""
    events: list[Race | Foul] = [*report.races, *report.fouls]
    stage = Stage(view, view.table.players)
    shots = {event: close_up(of_dispute(event)) for event in events}
    cuts: dict[Race | Foul, list[Still]] = {}  # kept only until their clip is written
    clips = {}

    def write(event: Race | Foul) -> None:
        shot, clips[event] = shots[event], folder / _file_name(event)
        pictures = partial(stage.pictures, shot, cuts.pop(event))
        encode(pictures, len(shot.times), stage.size, CLIP_BYTES, clips[event])

    frames = video.frames(max(shot.stop for shot in shots.values())) if shots else ()
    for frame in view.righted(frames):
        for event, shot in shots.items():
            if shot.start <= frame.t <= shot.stop:
                cuts.setdefault(event, []).append(stage.cut(shot, frame))
            elif event in cuts:
                write(event)
    for event in list(cuts):
        write(event)
    return clips


def _file_name(event: Race | Foul) -> str:
    kind = "race" if isinstance(event, Race) else event.kind
    return f"{event.t:07.2f}s-{kind}{f'-{event.card}' if event.card else ''}.mp4"
