"""The evening's one camera, and the watching that goes on while it suits the match's table."""

import contextlib
import math
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from referee.capture.feeds import Feed
from referee.capture.frames import Frame
from referee.errors import BadInputError, NotFoundError
from referee.game.events import Phase
from referee.night.camera import recovery
from referee.night.camera.sources import LiveCamera, Upload
from referee.night.camera.waiting_video import WaitingVideo
from referee.night.camera.watching import Watching
from referee.night.club import admission, merging, targets
from referee.night.club.lineups import Lineup
from referee.night.hands.photo_desk import PhotoDesk
from referee.night.hands.rejudging import Rejudging
from referee.night.workers import Workers
from referee.storage.settings import CameraChoice
from referee.storage.store import Store
from referee.storage.stored_hand import StoredHand

TICK_S = 0.5


class Night:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.feed: Feed | None = None
        self.watching: Watching | None = None
        self.table_fits = True  # an upload may be of another table than the match's
        self.awaited = False  # the camera, by a hand that was broken off when the referee stopped
        self.waiting_video: WaitingVideo | None = None
        self.deletions = 0  # of footage, so that a page lets go of what it has loaded
        self.closed = threading.Event()
        self.lock = threading.RLock()  # held to change the feed or the watching
        self.workers, self.photos = Workers(), PhotoDesk()
        self.rejudging = Rejudging(store, self.closed)
        self.listener: Callable[[], object] | None = None
        store.database.after_commit = self.announce
        self._upload: Upload | None = None
        self._uploaded_at: int | None = None  # the table whose matches it may score in
        self._cut_short: int | None = None  # the match of a hand that this feed may still show

    def open(self) -> None:
        """Takes up whatever a kill or a Ctrl-C left."""
        self.store.recordings.resume_deleting()
        recovery.tidy_up(self.store)
        merging.carry_on(self.store)
        settings = self.store.settings
        if settings.camera and settings.camera_on and recovery.hand_broken_off(self.store):
            with contextlib.suppress(BadInputError):  # a webcam that is gone
                self.choose_camera(settings.camera)
            self.awaited = True
        else:
            self.stop_camera()
        threading.Thread(target=self._keep_up, daemon=True).start()

    def announce(self) -> None:
        """From any thread: what the pages show may have changed."""
        if listener := self.listener:
            listener()

    def begin_closing(self) -> None:
        """Whatever goes on for pages or in the background ends."""
        self.closed.set()
        self.announce()

    def close(self) -> None:
        self.begin_closing()
        self.workers.finish()
        self.keep_waiting(None)
        self.use(None)
        if not recovery.hand_broken_off(self.store):
            self.store.camera_password.forget()

    @property
    def hand_on_the_table(self) -> int | None:
        return watching.logbook.current if (watching := self.watching) else None

    def watched_to(self, hand: int) -> float:
        """How far the referee has judged it. Infinite if no more of it is coming, for now."""
        feed, watching = self.feed, self.watching
        if not (feed and watching and watching.logbook.current == hand) or feed.lost:
            return math.inf
        progress = watching.logbook.progress
        return progress.seen.observation.t if progress else math.inf

    def frame(self) -> Frame:
        if not (frame := self.feed.latest if self.feed else None):
            raise BadInputError("the camera has not sent a picture yet")
        return frame

    def choose_camera(self, choice: CameraChoice) -> None:
        camera = LiveCamera.find(self.store, choice)
        with self.lock:
            self.use(None)
            settings = self.store.settings
            mirrored = settings.mirrored and settings.camera in (choice, camera.choice)
            self.store.camera_password.keep(camera.whole_address)
            self.store.set(camera=camera.choice, camera_on=True, mirrored=mirrored)
            self.use(camera.opened(recovery.epoch(self.store)), mirrored)

    def stop_camera(self) -> None:
        with self.lock:
            self.use(None)
            self.store.camera_password.forget()
            if self.store.settings.camera_on:
                self.store.set(camera_on=False)

    def upload(self, path: Path, label: str, for_match: int | None = None) -> None:
        targets.under_the_camera(self.store, for_match)
        match = self.store.filmed_match
        self._take(Upload.open(path, label, match.record.table if match else None))

    def keep_waiting(self, video: WaitingVideo | None) -> None:
        """In place of the one that was waiting."""
        with self.lock:
            old, self.waiting_video = self.waiting_video, video
        if old:
            old.drop()

    def score_video(self, lineup: Lineup, in_place_of: int | None) -> int:
        """The one that is waiting takes the camera's place, in a new match."""
        with self.lock:
            if self.waiting_video is None:
                raise NotFoundError("no video is waiting to be scored")
            match, upload = self.waiting_video.begin_match(lineup, in_place_of)
            self._take(upload)
            self.waiting_video = None
        return match

    def _take(self, upload: Upload) -> None:
        with self.lock:
            self.stop_camera()
            self._upload, self._uploaded_at = upload, self._filmed_table()
            self.use(upload.feed, upload.mirrored, upload.fits)

    def use(self, feed: Feed | None, mirrored: bool = False, table_fits: bool = True) -> None:
        with self.lock:
            self._stop_watching()
            self._cut_short = None
            old, self.feed, self.table_fits, self.awaited = self.feed, feed, table_fits, False
            if old:
                old.close()
                if upload := self._upload:
                    self._upload = None
                    self.store.recordings.deleting.begin([upload.path])
                recovery.clear_running(self.store)
            if feed:
                feed.mirrored = mirrored
                self._start_watching()
        self.announce()

    def follow(self, set_up_again: bool = False) -> None:
        """At once, after a change of match or of zones. Otherwise the watching is left alone."""
        with self.lock:
            if self._upload and not self._may_go_on(self._upload):
                self.use(None)
            self.table_fits |= set_up_again
            watching = self.watching
            mended = set_up_again and watching and (watching.adrift or watching.failure)
            if mended or not (watching and watching.logbook.suits(self.store.filmed_match)):
                self._stop_watching()
                self._start_watching()

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        with self.lock:
            self._stop_watching()
            try:
                yield
            finally:
                self._start_watching()

    @property
    def is_reading_an_upload(self) -> bool:
        return self._upload is not None and not self._upload.feed.ended

    def drop_upload(self) -> None:
        """One that is being watched is still read to its end."""
        if not (upload := self._upload):
            return
        if not (self.watching and self.watching.running):
            self.use(None)
        elif self.watching.logbook.progress:  # it is open by then
            self.store.recordings.deleting.begin([upload.path])

    def _may_go_on(self, upload: Upload) -> bool:
        """A file stays at its table, and a video that is being read stays with its match."""
        match, watching = self.store.filmed_match, self.watching
        replaced = watching and watching.logbook.match != (match and match.id)
        return self._uploaded_at == self._filmed_table() and (upload.feed.ended or not replaced)

    def _filmed_table(self) -> int | None:
        return place.number if (place := self.store.tables.filmed) else None

    def _start_watching(self) -> None:
        feed, match = self.feed, self.store.filmed_match
        if not (feed and match and self.table_fits) or feed.ended or self.closed.is_set():
            return
        if match.record.has_seats:
            last = recovery.hand_broken_off(self.store)
            earlier = last if last and last.record.epoch == feed.epoch else None
            after_another = self._cut_short not in (None, match.id)
            self.watching = Watching(self.store, feed, match, earlier, self._upload, after_another)
            self.announce()

    def _stop_watching(self) -> None:
        if watching := self.watching:
            if (hand := self._stored_hand()) and not hand.outcome.over:
                self._cut_short = hand.match
            elif hand or not watching.logbook.leftover.possible:
                self._cut_short = None
            watching.stop()
            self.watching = None
            self.announce()

    def _keep_up(self) -> None:
        """A seat that is added or dropped changes the zones, but only once the hand is over."""
        while not self.closed.wait(TICK_S):
            self.store.recordings.deleting.retry()
            with self.lock:
                if self.closed.is_set():
                    return
                with contextlib.suppress(OSError):  # a full disk. Each request tries again
                    admission.current(self.store)
                self.awaited &= self.hand_on_the_table is None
                if self._upload and self._upload.feed.ended:  # it is never read again
                    self.store.recordings.deleting.begin([self._upload.path])
                if self.watching and self.watching.logbook.suits(self.store.filmed_match):
                    continue
                if not self._is_in_mid_hand():
                    self.follow()

    def _is_in_mid_hand(self) -> bool:
        hand = self._stored_hand()
        return hand is not None and hand.outcome.report.phase not in (Phase.COUNTING, Phase.SCORED)

    def _stored_hand(self) -> StoredHand | None:
        return self.store.hands.find(self.hand_on_the_table or 0)
