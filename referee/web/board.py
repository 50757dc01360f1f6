"""Everything that the pages are pushed, as one document."""

import threading
import time
from typing import Literal

from pydantic import BaseModel, Field

from referee.capture.backlog import CLOSEST_S
from referee.capture.cameras import CameraFeed
from referee.capture.feeds import Feed, FileFeed, PhotoFeed
from referee.capture.frames import Frame, fitted
from referee.capture.phone import PhoneFeed
from referee.capture.photos import jpeg_of
from referee.capture.webcams import WebcamSource
from referee.night.night import Night
from referee.storage.records import MatchRecord
from referee.vision.scene.pace import slowness
from referee.web.hand_view import HandView, hand_view
from referee.web.match_view import MatchView, match_view

STATUS_EVERY_S = 1.0
PREVIEW_PX = 960
PREVIEW_EVERY_S = 0.1
SLOW_PREVIEW_EVERY_S = 0.5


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
    problems: list[str]
    notes: list[str]


class Board(BaseModel):
    revision: int = Field(description="Changes whenever anything stored does")
    camera: CameraView | None
    match: MatchView | None
    hand: HandView | None = Field(description="The one on the table, or else the match's last")
    last_setup: MatchRecord | None = Field(description="For 'same as last time', with no match")
    sound: bool
    judging: dict[int, float | str] = Field(description="By hand: the share done, or what failed")


class Noticeboard:
    """Builds the board and the preview once, however many pages ask."""

    def __init__(self, night: Night) -> None:
        self._night = night
        self.judging: dict[int, float | str] = {}
        self._building, self._drawing = threading.Lock(), threading.Lock()
        self._board: Board | None = None
        self._built_at = self._drawn_at = 0.0
        self._built_for: tuple[object, ...] = ()
        self._jpeg: bytes | None = None
        self.text = ""

    @property
    def stale(self) -> bool:
        return self._built_for != self._key() or time.monotonic() - self._built_at > STATUS_EVERY_S

    def board(self) -> Board:
        with self._building:
            if self._board is None or self.stale:
                key, night, board = self._key(), self._night, self._board
                if board is None or board.revision != night.store.database.changes:
                    board = self._stored()
                camera = _camera_view(night, feed, board.match) if (feed := night.feed) else None
                self._board = board.model_copy(
                    update={"camera": camera, "judging": dict(self.judging)}
                )
                self.text = self._board.model_dump_json()
                self._built_for, self._built_at = key, time.monotonic()
            return self._board

    def _key(self) -> tuple[object, ...]:
        night = self._night
        return night.store.database.changes, id(night.feed), id(night.watching)

    def _stored(self) -> Board:
        store, book = self._night.store, self._night.book
        with store.database.reading():
            revision, match = store.database.changes, book.match
            hand = store.hands.get(max(match.hands)) if match and match.hands else None
        return Board(
            revision=revision,
            camera=None,
            match=match_view(match) if match else None,
            hand=hand_view(store, hand) if hand else None,
            last_setup=None if match else book.last_setup,
            sound=store.settings.sound,
            judging={},
        )

    def preview(self, full: bool) -> bytes | None:
        feed, watching = self._night.feed, self._night.watching
        if not (feed and (frame := feed.latest)):
            return None
        if full:
            return jpeg_of(frame.shrunk(fitted(frame.size, 2 * PREVIEW_PX)))
        behind = watching and watching.to_examine.behind
        with self._drawing:
            age = time.monotonic() - self._drawn_at
            if self._jpeg is None or age > (SLOW_PREVIEW_EVERY_S if behind else PREVIEW_EVERY_S):
                self._drawn_at = time.monotonic()
                self._jpeg = jpeg_of(frame.shrunk(fitted(frame.size, PREVIEW_PX)), 75)
            return self._jpeg


def _camera_view(night: Night, feed: Feed, match: MatchView | None) -> CameraView:
    frame, watching, rate = feed.latest, night.watching, feed.rate if feed.live else None
    running = bool(watching and watching.running)
    lost = feed.lost and frame is not None
    problems = [feed.problem and (f"{feed.label}: {feed.problem}" if feed.live else feed.problem)]
    notes = ["The picture is mirrored, and has been put right."] * feed.mirrored
    if watching:
        problems += [watching.failure, watching.reel.problem, watching.logbook.problem]
        problems += ["The camera has moved. Set the table up again."] * watching.adrift
        if rate and rate > 1 / CLOSEST_S:
            notes.append("The camera is faster than needed, so some of its frames are skipped.")
        if watching.to_examine.behind or watching.to_record.behind:
            notes.append(
                "This computer can't keep up, so the preview is slowed and frames are skipped. "
                "Races are timed less finely."
            )
        elif (moment := watching.logbook.moment) and (slow := slowness(moment.seen.rate)):
            notes.append(f"{slow[0].upper()}{slow[1:]}.")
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
        problems=[problem for problem in problems if problem],
        notes=notes,
    )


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
    if not (match and match.table and match.seated):
        return False
    return frame is None or match.table.fits(frame.size)
