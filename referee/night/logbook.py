"""What the pipeline sees, written into stored hands."""

import logging
import math
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import av

from referee.errors import NotFoundError
from referee.game.decisions import Caller, stopped_at
from referee.game.events import Call, Play, Standing
from referee.game.hand import Hand
from referee.game.report import report
from referee.game.resuming import joined
from referee.night import footage
from referee.night.scorebook import Scorebook
from referee.pipeline.watch import Moment
from referee.storage.hands import StoredHand
from referee.storage.records import HandRecord, MatchRecord
from referee.storage.store import Store

TIDY_EVERY_S = 10.0


class Logbook:
    """`broken_off` is a hand that this watch may turn out to be the rest of."""

    def __init__(
        self,
        store: Store,
        setup: MatchRecord,
        epoch: float,
        broken_off: StoredHand | None,
        await_recording: Callable[[], None],
    ) -> None:
        self._store, self._setup, self._epoch = store, setup, epoch
        self._broken_off, self._await_recording = broken_off, await_recording
        self._lock, self._chores = threading.RLock(), ThreadPoolExecutor(1)
        self._earlier: Hand | None = None
        self._logged: Hand | None = None  # as the tracker had it
        self._stored: Hand | None = None
        self._tidied_at = -math.inf
        self.moment: Moment | None = None
        self.current: int | None = None
        self.call: Call | None = None
        self.problem: str | None = None

    def note(self, moment: Moment) -> None:
        """What can't be written now stays in the tracker's hand, and is written with the next."""
        with self._lock:
            self.moment = moment
            try:
                self._write(moment)
            except OSError as error:
                self.problem = f"{error}. Free some disk space; the hand is kept in memory."
            if moment.finished:
                self._close_hand()
            if moment.seen.observation.t - self._tidied_at > TIDY_EVERY_S:
                self._tidy(moment.seen.observation.t)

    def _open_hand(self, moment: Moment) -> int | None:
        """The hand on the table, once it has a play or is the rest of one that was broken off."""
        if self.current:
            return self.current
        earlier, setup = self._broken_off, self._setup
        if earlier and moment.hand.events(Standing):
            self._store.hands.change(earlier.id, finished=False)
            self._earlier = self._stored = earlier.hand
            self.current, self._broken_off = earlier.id, None
        elif any(not play.misplay for play in moment.hand.events(Play)):
            table = moment.seen.view.as_file()
            record = HandRecord(
                roster=setup.roster, rules=setup.rules, table=table, epoch=self._epoch
            )
            self.current = Scorebook(self._store).add_hand(record, finished=False)
            self._broken_off = None
        return self.current

    def listen(self) -> None:
        """Takes up a call that was signalled or undone."""
        with self._lock:
            decisions = self._store.hands.get(self.current).decisions if self.current else []
            by = next((d.player for d in reversed(decisions) if isinstance(d, Caller)), None)
            t = stopped_at(decisions)
            self.call = None if t is None else Call(t, by)

    def close(self) -> None:
        with self._lock:
            self._close_hand()
        self._chores.shutdown()

    def _write(self, moment: Moment) -> None:
        if moment.hand is not self._logged:
            with self._store.database.reading():  # no page may see the hand without its first play
                if number := self._open_hand(moment):
                    hand = moment.hand
                    if self._earlier and self._stored:
                        hand = self._stored.revised(joined(self._earlier, hand))
                    self._store.hands.log(number, hand)
                    self._stored = hand
            self._logged, self.problem = moment.hand, None
        if self.current and (survey := moment.seen.observation.spread):
            counted = report(moment.hand).spread
            if counted and counted.total and counted.t == survey.t:
                seen = moment.seen
                self._later(
                    footage.keep_photo, self._store, self.current, seen.frame, seen.view, survey
                )

    def _close_hand(self) -> None:
        if self.current:
            self._later(self._await_recording)
            self._later(footage.keep_video, self._store, self.current)
        self.current = self.call = self._earlier = self._stored = self._broken_off = None

    def _tidy(self, now: float) -> None:
        self._tidied_at = now
        hands = (self._stored, self._broken_off.hand if self._broken_off else None)
        spans = [footage.span_of(hand) for hand in hands if hand]
        recent = now - footage.LONGEST_WAIT_S - footage.BEFORE_S, math.inf
        self._later(self._store.recordings.reel(self._epoch).keep, [*spans, recent])
        self._later(self._store.fit_budget)

    def _later(self, chore: Callable[..., None], *arguments: object) -> None:
        def run() -> None:
            try:
                chore(*arguments)
            except NotFoundError:
                pass  # the host has deleted the hand meanwhile
            except (OSError, av.FFmpegError) as error:
                self.problem = f"A hand's footage could not be saved: {error.strerror or error}"
            except Exception:
                logging.getLogger(__name__).exception("footage was not saved")

        self._chores.submit(run)
