"""The evening's one camera, and the watching that follows the match and its table."""

import contextlib
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from referee.capture.cameras import CameraFeed, Source
from referee.capture.feeds import Feed, FileFeed, PhotoFeed
from referee.capture.frames import Frame
from referee.capture.media import open_media
from referee.capture.phone import PhoneFeed
from referee.capture.streams import StreamSource
from referee.capture.webcams import WebcamSource, find_webcam
from referee.errors import BadInputError
from referee.game.decisions import Decision, Stop, stopped_at
from referee.game.events import Phase
from referee.game.hand import Hand
from referee.game.resuming import broken_off
from referee.game.roster import names
from referee.night import footage
from referee.night.decks import backs_of
from referee.night.scorebook import Scorebook, is_seated
from referee.night.watching import Watching
from referee.pipeline.calibrate import Proposal, propose_table
from referee.pipeline.setup import Sample, dealt_seats
from referee.storage.hands import StoredHand
from referee.storage.records import OWN_BROWSER, CameraChoice, HandRecord
from referee.storage.store import Store
from referee.table.table_file import TableFile
from referee.tracking.count import count_photos
from referee.vision.observer import survey_photo
from referee.vision.scene.view import View

RESUMABLE_S = 30 * 60  # a hand broken off longer ago is not still on the table
TICK_S = 0.5


class Night:
    def __init__(self, store: Store) -> None:
        self.store, self.book = store, Scorebook(store)
        self.feed: Feed | None = None
        self.watching: Watching | None = None
        self.table_fits = True  # an upload may be of another table than the match's
        self.closed = threading.Event()
        self._lock = threading.RLock()
        self._upload: Path | None = None

    def open(self) -> None:
        """Takes up whatever a kill or a Ctrl-C left."""
        self.store.recordings.clear_scratch()
        for number in self.store.hands.unfinished():
            self.store.hands.log(number, broken_off(self.store.hands.get(number).hand))
            with contextlib.suppress(OSError):
                footage.keep_video(self.store, number)
        self.store.recordings.clear_reels(but=self._epoch())
        settings = self.store.settings
        if settings.camera and settings.camera_on:
            with contextlib.suppress(
                BadInputError
            ):  # a webcam that is gone; the page offers others
                self.choose_camera(settings.camera)
        threading.Thread(target=self._follow_the_match, daemon=True).start()

    def close(self) -> None:
        self.closed.set()
        self.use(None)

    def choose_camera(self, choice: CameraChoice) -> None:
        source: Source | None = None
        chosen_before = self.store.settings.camera
        again = choice == chosen_before
        if choice.kind == "webcam":
            if (webcam := find_webcam(choice.address)) is None:
                raise BadInputError("that webcam is not plugged in")
            source, choice = WebcamSource(webcam), CameraChoice(kind="webcam", address=webcam.name)
        elif choice.kind == "stream":
            source = StreamSource(choice.address)
        with self._lock:
            self.use(None)
            mirrored = self.store.settings.mirrored and (again or choice == chosen_before)
            self.store.set(camera=choice, camera_on=True, mirrored=mirrored)
            epoch, own = self._epoch(), choice.address == OWN_BROWSER
            self.use(CameraFeed(source, epoch) if source else PhoneFeed(epoch, own), mirrored)

    def stop_camera(self) -> None:
        with self._lock:
            self.use(None)
            self.store.set(camera_on=False)

    def upload(self, path: Path, label: str) -> None:
        try:
            video = open_media(path)
            feed = FileFeed(video, label) if video else PhotoFeed(path, label)
        except BadInputError as error:
            raise BadInputError(str(error).replace(str(path), label)) from None
        frame, match = feed.latest, self.book.match
        assert frame is not None
        sample, table = Sample.of(frame), match.record.table if match else None
        fits = table is not None and table.fits(frame.size)
        if table and fits and video:
            view = View.fitted(table, frame.size, [])
            fits = len(dealt_seats(view, sample.faces)) == len(table.seats)
        with self._lock:
            self.stop_camera()
            self.use(feed, sample.mirrored, fits)
            self._upload = path

    def use(self, feed: Feed | None, mirrored: bool = False, table_fits: bool = True) -> None:
        with self._lock:
            self._stop_watching()
            old, self.feed, self.table_fits = self.feed, feed, table_fits
            if old:
                old.close()
                if self._upload:
                    self._upload.unlink(missing_ok=True)
                self.store.recordings.clear_reels(but=self._epoch())
            if feed:
                feed.mirrored = mirrored
                self._start_watching()

    def frame(self) -> Frame:
        if not (frame := self.feed.latest if self.feed else None):
            raise BadInputError("the camera has not sent a picture yet")
        return frame

    def propose(self) -> Proposal:
        feed, seats = self.feed, len(self.book.required().record.roster)
        if (proposal := propose_table(self.frame(), seats)) is None:
            raise BadInputError("no cards show; deal the layouts face up, under the camera")
        if feed and proposal.mirrored:
            feed.mirrored = not feed.mirrored
            if feed.live:
                self.store.set(mirrored=feed.mirrored)
        return proposal

    def seat(self, table: TableFile) -> None:
        if table.plane is None:
            raise BadInputError("the table has no 'plane'; take it from a proposal")
        View.fitted(table, table.image_size, [])
        with self.changing_over():
            self.book.seat(table)
            self.table_fits = True

    @contextlib.contextmanager
    def changing_over(self) -> Iterator[None]:
        """Ends the hand on the table, for a change that can't wait for it."""
        with self._lock:
            self._stop_watching()
            try:
                yield
            finally:
                self._start_watching()

    def count_picture(self) -> int:
        """The picture is of a spread, and becomes a hand."""
        frame, setup = self.frame(), self.book.required().record
        if not (setup.table and is_seated(setup.table, setup.roster)):
            raise BadInputError("set the table up first")
        if missing := [entrant.name for entrant in setup.roster if not entrant.deck]:
            raise BadInputError(f"counting needs the back of {', '.join(missing)}")
        view = View.fitted(setup.table, frame.size, [])
        survey = survey_photo(frame, view, backs_of(self.store, setup.roster))
        hand = Hand(names(setup.roster), setup.rules).revised(
            [count_photos([(survey, view.table)])]
        )
        record = HandRecord(roster=setup.roster, rules=setup.rules, table=setup.table, epoch=0)
        with self.store.database.transaction():
            number = self.book.add_hand(record, finished=True)
            self.store.hands.log(number, hand)
        footage.keep_photo(self.store, number, frame, view, survey)
        return number

    def stop_play(self, also: Sequence[Decision] = ()) -> None:
        """Now. Of several people who press the button, the first counts."""
        feed, watching = self.feed, self.watching
        now = feed.now() if feed else 0.0
        if not (watching and (number := watching.logbook.current)):
            raise BadInputError("no hand is being played")
        with self.store.database.reading():
            first = stopped_at(self.store.hands.get(number).decisions) is None
            if batch := [Stop(t=now), *also] if first else also:
                self.store.hands.decide(number, batch)
        self.decided()

    def decided(self) -> None:
        if watching := self.watching:
            watching.logbook.listen()

    def _epoch(self) -> float:
        """A hand that was broken off keeps its clock, so that it can go on."""
        hand = self._broken_off()
        return hand.record.epoch if hand else time.time()

    def _broken_off(self) -> StoredHand | None:
        if not ((match := self.book.match) and match.hands):
            return None
        last = self.store.hands.get(max(match.hands))
        recent = 0 <= time.time() - last.started < RESUMABLE_S
        same = last.record.table and last.record.roster == match.record.roster
        return last if recent and same and not last.outcome.over else None

    def _start_watching(self) -> None:
        feed, match = self.feed, self.book.match
        if not (feed and match and self.table_fits) or feed.ended or self.closed.is_set():
            return
        setup, last = match.record, self._broken_off()
        if setup.table and is_seated(setup.table, setup.roster):
            earlier = last if last and last.record.epoch == feed.epoch else None
            self.watching = Watching(self.store, feed, setup, setup.table, earlier)

    def _stop_watching(self) -> None:
        if (watching := self.watching) is None:
            return
        watching.stop()
        self.watching, moment, match = None, watching.logbook.moment, self.book.match
        if moment and match and match.record == watching.setup:
            with contextlib.suppress(OSError):  # where a bumped camera now has the table
                self.book.seat(moment.seen.view.as_file())

    def _follow_the_match(self) -> None:
        """New players, decks and rules take effect between hands."""
        while not self.closed.wait(TICK_S):
            with self._lock:
                if self.closed.is_set():
                    return
                watching, match = self.watching, self.book.match
                if watching and match and match.record == watching.setup:
                    continue
                number = watching.logbook.current if watching else None
                phase = self.store.hands.get(number).outcome.report.phase if number else None
                if phase in (None, Phase.COUNTING, Phase.SCORED):
                    self._stop_watching()
                    self._start_watching()
