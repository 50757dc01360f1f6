"""The worker: one feed recorded, and run through the pipeline into the logbook."""

import contextlib
import itertools
import logging
import threading

from referee.capture.backlog import Backlog
from referee.capture.feeds import LOST_AFTER_S, Feed
from referee.capture.frames import Frame
from referee.night.camera.logbook import Logbook
from referee.night.camera.sources import Upload
from referee.night.hands.decks import lettering_of
from referee.pipeline.watch import Watch
from referee.storage.matches import StoredMatch
from referee.storage.records import HandRecord
from referee.storage.store import Store
from referee.storage.stored_hand import StoredHand
from referee.vision.scene.view import View


class Watching:
    def __init__(
        self,
        store: Store,
        feed: Feed,
        match: StoredMatch,
        broken_off: StoredHand | None,
        upload: Upload | None,
        after_another_match: bool,
    ) -> None:
        self._store, self._feed = store, feed
        self.recording = store.recordings.running(feed.epoch)
        store.recordings.rolling = self.recording
        self.logbook = Logbook(
            store, match, feed.epoch, broken_off, upload, self._await_recording, after_another_match
        )
        self.to_examine, self.to_record = Backlog(feed.live), Backlog(feed.live)
        self.failure: str | None = None
        self.adrift = self.reframed = self._ending = False
        self._recorder = threading.Thread(target=self._record, daemon=True)
        self._referee = threading.Thread(target=self._examine, daemon=True)
        self._recorder.start()
        self._referee.start()
        feed.attach(self._offer)

    @property
    def running(self) -> bool:
        return self._referee.is_alive()

    @property
    def late(self) -> bool:
        """Whether other work should leave the processor to the referee for now."""
        progress = self.logbook.progress
        return self.to_examine.behind or bool(progress and progress.seen.late)

    @property
    def frozen(self) -> bool:
        seen = self.logbook.progress.seen.observation if self.logbook.progress else None
        if not (seen and self.running and (freeze := seen.sight.freeze)):
            return False
        return freeze.until is None and seen.t - freeze.since > LOST_AFTER_S

    def stop(self) -> None:
        """Returns once the hand on the table and its video are stored."""
        self._feed.attach(None)
        self._offer(None)
        self._referee.join()
        self._recorder.join()
        with contextlib.suppress(OSError):
            self._keep_the_view()

    def _keep_the_view(self) -> None:
        """Where a bumped camera now has the table."""
        store, progress = self._store, self.logbook.progress
        with store.database.transaction():
            match = store.filmed_match
            if progress and match and match.record.table and self.logbook.has_zones_of(match):
                zones, record = progress.seen.view.as_file(), match.record
                table = record.table_for(zones, match.record.table.players)
                store.matches.save(match.id, record, table=table)

    def _offer(self, frame: Frame | None) -> None:
        if frame is None:
            self._ending = True
            self.to_examine.close()
            self.to_record.close()
        elif self.logbook.zones.fits(frame.size):
            self.to_examine.put(frame)
            self.to_record.put(frame)

    def _await_recording(self) -> None:
        if self._ending:
            self._recorder.join()

    def _record(self) -> None:
        try:
            self.recording.record(f for f in self.to_record if self._store.recordings.wanted)
        finally:
            self.to_record.close()

    def _examine(self) -> None:
        try:
            frames = iter(self.to_examine)
            if (first := next(frames, None)) is None:
                return
            logbook, terms = self.logbook, self.logbook.terms
            view = View.fitted(logbook.zones, first.size, [])
            watch = Watch(view, [], terms.rules, self._feed.live)
            self._play_by(watch, terms)
            for progress in watch.progress(itertools.chain([first], frames)):
                self.adrift = (
                    self.adrift or progress.seen.observation.sight.adrift
                ) and not progress.finished
                self.reframed = progress.seen.view.is_reframed_from(view)
                logbook.note(progress)
                watch.tracker.stop_at(logbook.leftover.stopped_at or logbook.stopped_at)
                if logbook.terms is not terms:
                    self._play_by(watch, terms := logbook.terms)
        except Exception as error:  # the page must say so, rather than seem to hang
            logging.getLogger(__name__).exception("the pipeline stopped")
            self.failure = f"The referee has stopped watching: {error}"
        finally:
            self._offer(None)
            self.logbook.close()
            self._recorder.join()
            self._store.recordings.rolling = None
            self._store.fit_budget()

    def _play_by(self, watch: Watch, terms: HandRecord) -> None:
        match = self._store.filmed_match
        watch.tracker.expect(lettering_of(self._store, match.record.roster if match else ()))
        teams = {seat for seat, people in terms.people.items() if len(people) > 1}
        watch.tracker.play_by(terms.rules, teams)
