"""The worker: one feed recorded, and run through the pipeline into the logbook."""

import itertools
import logging
import threading

from referee.capture.backlog import Backlog
from referee.capture.feeds import Feed
from referee.capture.frames import Frame
from referee.night.decks import backs_of
from referee.night.logbook import Logbook
from referee.pipeline.watch import watch
from referee.storage.hands import StoredHand
from referee.storage.records import MatchRecord
from referee.storage.store import Store
from referee.table.table_file import TableFile
from referee.vision.scene.view import View


class Watching:
    def __init__(
        self,
        store: Store,
        feed: Feed,
        setup: MatchRecord,
        table: TableFile,
        broken_off: StoredHand | None,
    ) -> None:
        self._feed, self._table, self.setup = feed, table, setup
        self._backs = backs_of(store, setup.roster)
        self.reel = store.recordings.reel(feed.epoch)
        self.logbook = Logbook(store, setup, feed.epoch, broken_off, self._await_recording)
        self.to_examine, self.to_record = Backlog(feed.live), Backlog(feed.live)
        self.failure: str | None = None
        self.adrift = self._ending = False
        self._recorder = threading.Thread(target=self._record, daemon=True)
        self._referee = threading.Thread(target=self._examine, daemon=True)
        self._recorder.start()
        self._referee.start()
        feed.attach(self._offer)

    @property
    def running(self) -> bool:
        return self._referee.is_alive()

    def stop(self) -> None:
        """Returns once the hand on the table and its video are stored."""
        self._feed.attach(None)
        self._offer(None)
        self._referee.join()
        self._recorder.join()

    def _offer(self, frame: Frame | None) -> None:
        if frame is None:
            self._ending = True
            self.to_examine.close()
            self.to_record.close()
        elif self._table.fits(frame.size):
            self.to_examine.put(frame)
            self.to_record.put(frame)

    def _await_recording(self) -> None:
        if self._ending:
            self._recorder.join()

    def _record(self) -> None:
        try:
            self.reel.record(self.to_record)
        finally:
            self.to_record.close()

    def _examine(self) -> None:
        try:
            frames = iter(self.to_examine)
            if (first := next(frames, None)) is None:
                return
            view, logbook = View.fitted(self._table, first.size, []), self.logbook
            for moment in watch(
                itertools.chain([first], frames),
                *(view, self._backs, self.setup.rules, lambda: logbook.call, self._feed.live),
            ):
                self.adrift = (
                    self.adrift or moment.seen.observation.adrift
                ) and not moment.finished
                logbook.note(moment)
        except Exception as error:  # the page must say so, rather than seem to hang
            logging.getLogger(__name__).exception("the pipeline stopped")
            self.failure = f"The referee has stopped watching: {error}"
        finally:
            self._offer(None)
            self.logbook.close()
