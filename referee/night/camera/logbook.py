"""What the pipeline sees at each seat, written into stored hands."""

import math
from collections.abc import Callable
from dataclasses import astuple

from referee.game.decisions import Anchor
from referee.game.events import Call, Play, Spread, Standing
from referee.game.hand import Hand
from referee.game.recasting import Recasting
from referee.game.resuming import joined
from referee.game.span import BEFORE_S, LONGEST_WAIT_S, span_of
from referee.ledger.report import report
from referee.night.camera.chores import Chores
from referee.night.camera.leftover import Leftover
from referee.night.camera.sources import Upload
from referee.night.club import matches
from referee.night.hands import footage, repeats
from referee.night.hands.seats import watched_hand
from referee.pipeline.watch import Progress
from referee.storage.matches import StoredMatch
from referee.storage.records import HandRecord
from referee.storage.store import Store
from referee.storage.stored_hand import StoredHand
from referee.table.table_file import TableFile

TIDY_EVERY_S = 10.0
JUDGED_WITHIN_S = 4.0  # what happened this long ago has been noticed


class Logbook:
    """`broken_off` is a hand that this watch may turn out to be the rest of.

    The hands of an `upload` may have been stored before.
    """

    def __init__(
        self,
        store: Store,
        match: StoredMatch,
        epoch: float,
        broken_off: StoredHand | None,
        upload: Upload | None,
        await_recording: Callable[[], None],
        after_another_match: bool = False,
    ) -> None:
        assert match.record.table is not None
        self._store, self._epoch, self._upload = store, epoch, upload
        self.match, self.zones = match.id, match.record.table.numbered()
        self._broken_off, self._await_recording = broken_off, await_recording
        self._chores = Chores(self._complain)
        self._events: Callable[[Hand], Hand] = lambda hand: hand  # as they are to be stored
        self._logged: Hand | None = None  # as the tracker had it
        self._stored: Hand | None = None
        self._revision, self._tidied_at = -1, -math.inf
        self._first_viewing: StoredHand | None = None
        # Of this hand, or of the next.
        self.terms = self._terms_of(match, self.zones)
        self.progress: Progress | None = None
        self.current: int | None = None
        self.stopped_at: float | None = None
        self.leftover = Leftover(after_another_match)
        self.repeating = False
        self.problem: str | None = None

    def suits(self, match: StoredMatch | None) -> bool:
        return match is not None and match.id == self.match and self.has_zones_of(match)

    def has_zones_of(self, match: StoredMatch) -> bool:
        table = match.record.table
        return table is not None and match.record.has_seats and table.numbered() == self.zones

    def note(self, progress: Progress) -> None:
        """What can't be written now stays in the tracker's hand, and is written with the next."""
        self.progress = progress
        self.leftover.look_at(progress)
        try:
            self._write(progress)
        except OSError as error:
            self._complain(f"{error}. Free some disk space; the hand is kept in memory.")
        if progress.finished:
            self._close_hand()
            self.leftover = Leftover(possible=False)
        self._listen()
        if progress.seen.observation.t - self._tidied_at > TIDY_EVERY_S:
            self._tidy(progress)

    def close(self) -> None:
        self._close_hand()
        self._chores.finish()

    def _terms_of(self, match: StoredMatch, zones: TableFile) -> HandRecord:
        upload = self._upload
        terms = watched_hand(match.record, zones, self._epoch, upload.digest if upload else None)
        return terms.model_copy(update={"upload": upload.size if upload else None})

    def _listen(self) -> None:
        """Takes up a button that stopped play and, between hands, a change of line-up or rules."""
        store = self._store
        if self._revision == store.database.changes:
            return
        self._revision = store.database.changes
        if self.current:
            self.stopped_at = store.hands.stopped_at(self.current)
        elif (match := store.filmed_match) and self.suits(match):
            self.terms = self._terms_of(match, self.zones)

    def _write(self, progress: Progress) -> None:
        if progress.hand is not self._logged or (self._first_viewing and not self.current):
            with self._store.database.reading():  # no page may see the hand without its first play
                if number := self.current or self._open_hand(progress):
                    hand = self._events(progress.hand)
                    self._store.hands.log(number, hand)
                    self._stored = hand
            self._logged, self.problem = progress.hand, None
        if self.current and (found := progress.seen.observation.spread):
            counted, seen = report(progress.hand).spread, progress.seen
            if counted and counted.total and counted.t == found.t:
                self._chores.add(
                    footage.keep_photo, self._store, self.current, seen.frame, seen.view, found
                )

    def _open_hand(self, progress: Progress) -> int | None:
        """The hand on the table, once it has a play or is the rest of one that was broken off."""
        resumed = self._broken_off if progress.hand.events(Standing) else None
        plays = [play for play in progress.hand.events(Play) if not play.misplay]
        if not (resumed or plays) or self.leftover.found or self._is_behind(progress):
            return None
        store, zones = self._store, progress.seen.view.as_file().numbered()
        if not ((match := store.filmed_match) and self.suits(match)):
            return None
        self.terms = self._terms_of(match, zones)
        if resumed and self._resume(store.hands.get(resumed.id), match):
            return self.current
        self._first_viewing = self._stored_before(match, plays[0]) if plays else None
        if self._first_viewing:
            self.repeating = True
            if not self._is_behind(progress):
                self._retake(self._first_viewing, self.terms)
        elif plays:
            with store.database.transaction():
                match = matches.taking_a_hand(store, match, watched=True)
                record = self._terms_of(match, zones)
                number = store.hands.add(match.id, record, finished=False)
            self.current, self.match = number, match.id
        return self.current

    def _resume(self, earlier: StoredHand, match: StoredMatch) -> bool:
        """The seats may have been numbered otherwise since."""
        assert match.record.table is not None
        sitting = dict(zip(self.zones.players, match.record.table.players, strict=True))
        if set(sitting.values()) != set(earlier.hand.players):
            return False
        mappings = [
            {seat: old for seat in sitting for old, name in told.items() if name == sitting[seat]}
            for told in astuple(earlier.recasting)
        ]
        self._store.hands.change(earlier.id, finished=False)
        self.current, self._stored = earlier.id, earlier.logged
        self._events = lambda hand: (self._stored or earlier.logged).revised(
            joined(earlier.logged, Recasting(*mappings).hand(hand))
        )
        return True

    def _stored_before(self, match: StoredMatch, first: Play) -> StoredHand | None:
        same = Anchor(t=first.t, card=str(first.card))  # the zones may have been drawn anew
        earlier = repeats.seen_before(self._store, match, self.terms)
        return next((hand for hand in earlier if same.among(hand.logged.events(Play))), None)

    def _is_behind(self, progress: Progress) -> bool:
        """A second viewing replaces the first once it has got as far, but not in a past match."""
        if (first := self._first_viewing) is None:
            return False
        last = max(
            e.t for e in first.logged.in_force.values() if isinstance(e, Play | Call | Spread)
        )
        wait_s = 0 if progress.finished else JUDGED_WITHIN_S
        return first.match != self.match or progress.seen.observation.t < last + wait_s

    def _retake(self, first: StoredHand, record: HandRecord) -> None:
        repeats.retake(self._store, first, record, finished=False)
        self.current, self._stored = first.id, first.logged
        self._events = lambda hand: (self._stored or first.logged).revised(hand.in_force.values())

    def _close_hand(self) -> None:
        if self.current:
            self._chores.add(self._await_recording)
            self._chores.add(footage.keep_video, self._store, self.current)
        self.current = self.stopped_at = self._stored = None
        self._broken_off = self._first_viewing = None
        self._events, self._revision = lambda hand: hand, -1

    def _tidy(self, progress: Progress) -> None:
        self._tidied_at = now = progress.seen.observation.t
        waiting = None if self.current else self._broken_off or self._first_viewing
        spans = [span_of(waiting.logged, waiting.stopped_at)] if waiting else []
        spans += [span_of(self._stored, self.stopped_at)] if self._stored else []
        recent = now - LONGEST_WAIT_S - BEFORE_S, math.inf
        self._chores.add(self._store.recordings.running(self._epoch).keep, [*spans, recent])
        self._chores.add(self._store.fit_budget)

    def _complain(self, problem: str) -> None:
        self.problem = problem
