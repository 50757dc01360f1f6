"""The camera as the pages show it, and when they should sound the alarm."""

from typing import Literal

from pydantic import BaseModel, Field

from referee.capture.backlog import CLOSEST_S
from referee.capture.cameras import CameraFeed
from referee.capture.feeds import Feed, FileFeed, PhotoFeed
from referee.capture.frames import Frame
from referee.capture.phone import PhoneFeed
from referee.capture.streams import StreamSource
from referee.capture.webcams import WebcamSource
from referee.game.roster import names
from referee.night.night import Night
from referee.vision.scene.picture_rate import slowness
from referee.vision.scene.view import REFRAMED
from referee.web.match_view import MatchView


class CameraView(BaseModel):
    kind: Literal["camera", "phone", "video", "photo"]
    source: Literal["webcam", "stream", "phone", "browser"] | None = Field(
        description="Which live camera it is. The browser is the host's own, and of the kind phone"
    )
    label: str
    state: Literal["waiting", "on", "lost", "ended"]
    size: tuple[int, int] | None
    rate: int | None = Field(description="The frames a second that really arrive")
    progress: float | None
    now: float = Field(description="On the clock of the hand on the table")
    watching: bool
    needs_table: bool
    needs_password: bool
    untrusted: str | None = Field(description="The SHA-256 of a certificate that has changed")
    problems: list[str]
    notes: list[str]


def alarm(night: Night, camera: CameraView | None) -> str | None:
    """Why plays are not being seen, when the table would expect them to be."""
    if camera is None:
        gone = "The camera is not plugged in, and plays are not seen. Choose it again under Set up."
        return gone if night.awaited else None
    if camera.state == "lost":
        return "The video is lost, and plays are not seen."
    if camera.source and night.watching and night.watching.frozen:
        return "The picture has frozen, and plays are not seen. Restart the camera, or its app."
    watching, size = night.watching, camera.size
    turned = watching and size and not watching.logbook.zones.fits(size)
    in_mid_hand = night.hand_on_the_table or night.awaited
    if in_mid_hand and camera.source and turned:
        return (
            "The picture has turned, and plays are not seen. "
            "Turn the camera back, or set the table up again."
        )
    return None


def camera_view(night: Night, feed: Feed, match: MatchView | None) -> CameraView:
    frame, watching, rate = feed.latest, night.watching, feed.rate if feed.live else None
    running = bool(watching and watching.running)
    lost = feed.lost and (frame is not None or night.awaited)
    problems = [feed.problem and (f"{feed.label}: {feed.problem}" if feed.live else feed.problem)]
    notes = ["The picture is mirrored, and has been put right."] * feed.mirrored
    if watching:
        problems += [watching.failure, watching.recording.problem, watching.logbook.problem]
        problems += ["The camera has moved. Set the table up again."] * watching.adrift
        problems += [f"{REFRAMED}."] * watching.reframed
        if watching.logbook.leftover.found:
            problems.append("This hand began in another match, and is not scored. Deal again.")
        if watching.logbook.repeating:
            notes.append("This video was sent before. Its hands count once.")
        if rate and rate > 1 / CLOSEST_S:
            notes.append("The camera is faster than needed, so some of its frames are skipped.")
        if watching.to_examine.behind or watching.to_record.behind:
            notes.append(
                "This computer can't keep up, so the preview is slowed and frames are skipped. "
                "Races are timed less finely."
            )
        elif (progress := watching.logbook.progress) and (
            slow := slowness(progress.seen.observation.sight.rate)
        ):
            notes.append(f"{slow[0].upper()}{slow[1:]}.")
    stream = stream_of(feed)
    return CameraView(
        kind=KINDS.get(type(feed), "camera"),
        source=_source(feed),
        label=feed.label,
        state="ended"
        if feed.ended and not running
        else "lost"
        if lost
        else "on"
        if frame
        else "waiting",
        size=frame.size if frame else None,
        rate=round(rate) if rate and not lost else None,
        progress=feed.progress,
        now=round(feed.now(), 1),
        watching=running,
        needs_table=not (night.table_fits and _fits(match, frame)),
        needs_password=bool(stream and stream.lacks_password),
        untrusted=stream.untrusted if stream else None,
        problems=[problem for problem in problems if problem],
        notes=notes,
    )


def stream_of(feed: Feed | None) -> StreamSource | None:
    source = feed.source if isinstance(feed, CameraFeed) else None
    return source if isinstance(source, StreamSource) else None


KINDS: dict[type, Literal["camera", "phone", "video", "photo"]] = {
    PhoneFeed: "phone",
    FileFeed: "video",
    PhotoFeed: "photo",
}


def _source(feed: Feed) -> Literal["webcam", "stream", "phone", "browser"] | None:
    if isinstance(feed, CameraFeed):
        return "webcam" if isinstance(feed.source, WebcamSource) else "stream"
    if isinstance(feed, PhoneFeed):
        return "browser" if feed.own else "phone"
    return None


def _fits(match: MatchView | None, frame: Frame | None) -> bool:
    if not (match and match.table and {*match.table.players} == {*names(match.roster)}):
        return False
    return frame is None or match.table.fits(frame.size)
