"""Frames of one table as observations. People, corners, cards and spreads each have a thread."""

import math
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import cv2

from referee.capture.frames import Frame
from referee.stopwatch import timed
from referee.table.geometry import Image, Points
from referee.table.observations import FoundCorner, FoundSpread, Observation
from referee.vision import networks
from referee.vision.backs.designs import Back
from referee.vision.backs.spread import survey
from referee.vision.backs_at_seats import BacksAtSeats
from referee.vision.close_looks import NO_LOOKS, CloseLooks, Looks
from referee.vision.detectors import NETWORKS, Detectors
from referee.vision.lookout import Activity, Lookout
from referee.vision.pace import HURRIED, Pace, pace_when_behind
from referee.vision.reel import packed
from referee.vision.scanner import Scanner
from referee.vision.scene.view import View

STILL_FOR_SURVEY_S = 0.6
RESTING_ARM_S = 1.5  # after this, a spread is counted around it
# Frames that may be under way at once, so that no stage waits for another's burst of work.
MOST_PENDING = 10
# A file's survey is taken up after a fixed delay, so that the result never depends on the clock.
SURVEY_LAG_S = 3.0
CLOCK_DRIFT_S = 0.0002  # a frame, between the camera's clock and ours


@dataclass(frozen=True, eq=False)
class ObservedFrame:
    frame: Frame  # for a survey, the frame that was surveyed
    view: View
    observation: Observation
    late: bool = False  # the work is falling behind a live camera
    for_reel: bytes | None = None  # None for a survey


@dataclass(frozen=True, eq=False)
class _Seen:
    activity: Activity
    corners: tuple[FoundCorner, ...]
    looks: Looks = NO_LOOKS
    backs_at: dict[str, list[Points]] = field(default_factory=dict)
    late: bool = False


def survey_photo(photo: Frame, view: View, backs: Sequence[Back]) -> FoundSpread:
    lookout = Lookout(view)
    return survey(photo.picture, view, backs, lookout.grid.outlines(lookout.arms_in_photo(photo)))


class Observer:
    def __init__(
        self, view: View, backs: Sequence[Back], live: bool = False, detectors: Detectors = NETWORKS
    ) -> None:
        self._lookout = Lookout(view, detectors)
        self._close_looks = CloseLooks(detectors, self._lookout.around_zones, self._lookout.watched)
        self._at_seats = BacksAtSeats(detectors, view.table.players)
        self._backs, self._live = backs, live
        self._scanner, self._least_delay_s = Scanner(), math.inf
        self._threads = [ThreadPoolExecutor(1) for _ in range(4)]
        self._for_people, self._for_corners, self._for_cards, self._surveyor = self._threads
        if (os.cpu_count() or 1) <= 2:  # one more thread would only contend, and hold more pictures
            self._for_cards = self._for_corners
        self._pending: deque[Future[_Seen | None]] = deque()
        self._surveys: deque[tuple[Activity, Future[FoundSpread]]] = deque()
        self._latest: Activity | None = None
        self._backs_at: dict[str, list[Points]] = {}
        self._disturbed_at = self._stirred_at = self._surveyed_at = -math.inf
        self._strips_seen = self._rows_lie = False  # since the last survey, and by its count
        self._survey_due = self._surveyed_around_arm = False

    def observe(self, frames: Iterable[Frame]) -> Iterator[ObservedFrame]:
        cv2.setNumThreads(1)  # the stages run side by side, and its own threads would only contend
        try:
            for frame in frames:
                self._note_delay(frame)
                activity = self._for_people.submit(self._examine, *self._lookout.shrunk(frame))
                scanned = self._for_corners.submit(self._scan, activity)
                self._pending.append(self._for_cards.submit(self._look, scanned))
                yield from self._ready(everything=False)
            yield from self._ready(everything=True)
            # At the end of a video a spread need not have lain still for long.
            if self._latest and not self._latest.stirring:
                self._begin_survey(self._latest)
                yield from self._ready(everything=True)
        finally:
            for pool in self._threads:
                pool.shutdown(wait=False, cancel_futures=True)

    def _note_delay(self, frame: Frame) -> None:
        self._least_delay_s = min(self._least_delay_s + CLOCK_DRIFT_S, time.monotonic() - frame.t)

    def _pace(self, frame: Frame) -> Pace:
        behind_s = time.monotonic() - frame.t - self._least_delay_s
        return pace_when_behind(behind_s if self._live else 0)

    def _examine(self, frame: Frame, shrunk: Image) -> Activity | None:
        return self._lookout.activity_in(frame, shrunk, self._pace(frame))

    def _scan(self, coming: Future[Activity | None]) -> _Seen | None:
        if (activity := coming.result()) is None:
            return None
        pace = self._pace(activity.frame)
        with networks.quickly(pace.eight_bit):
            return _Seen(activity, self._scanner.corners(activity, pace))

    def _look(self, coming: Future[_Seen | None]) -> _Seen | None:
        if (seen := coming.result()) is None:
            return None
        pace = self._pace(seen.activity.frame)
        with networks.quickly(pace.eight_bit):
            looks = self._close_looks.looks(seen.activity, seen.corners, pace)
        if len(self._backs) < len(seen.activity.view.table.seats):
            self._at_seats.see(seen.activity, seen.corners)
        # The copy is without the full picture, which is large, and has now been read.
        return _Seen(
            replace(seen.activity), seen.corners, looks, self._at_seats.looks, pace is HURRIED
        )

    def _ready(self, everything: bool) -> Iterator[ObservedFrame]:
        most = 0 if everything else MOST_PENDING
        while self._pending and (
            len(self._pending) > most or (self._live and self._pending[0].done())
        ):
            if seen := self._pending.popleft().result():
                yield self._observed(seen)
        while self._surveys and self._latest:
            (activity, found), now = self._surveys[0], self._latest.frame.t
            ready = found.done() if self._live else now - activity.frame.t > SURVEY_LAG_S
            if not (ready or everything):
                break
            self._surveys.popleft()
            if not found.cancelled():
                backs = sum(card.face_down for card in found.result().counted)
                self._rows_lie = backs > len(activity.view.table.seats)
                observation = Observation(now, spread=found.result(), sight=self._latest.sight)
                yield ObservedFrame(activity.frame, activity.view, observation)

    def _observed(self, seen: _Seen) -> ObservedFrame:
        activity, corners, looks = seen.activity, seen.corners, seen.looks
        t, self._latest, self._backs_at = activity.frame.t, activity, seen.backs_at
        self._strips_seen |= looks.strips
        self._survey_due |= activity.changed or (self._surveyed_around_arm and activity.stirring)
        if activity.disturbed or activity.blurred:
            self._disturbed_at = t
        if activity.stirring or activity.blurred:
            self._stirred_at = t
        still = t - self._disturbed_at > STILL_FOR_SURVEY_S or t - self._stirred_at > RESTING_ARM_S
        # Something may change at a seat in every frame, and a survey takes seconds.
        if still and t - self._surveyed_at > STILL_FOR_SURVEY_S:
            self._begin_survey(activity)
        observation = Observation(
            t, activity.hands, looks.patches, None, activity.sight, corners, activity.cover
        )
        return ObservedFrame(
            activity.frame, activity.view, observation, seen.late, packed(activity.small)
        )

    def _begin_survey(self, activity: Activity) -> None:
        if not ((self._strips_seen or self._rows_lie) and self._survey_due):
            return
        self._survey_due, self._surveyed_around_arm = False, activity.disturbed
        self._surveyed_at, self._strips_seen = activity.frame.t, False
        for _, outdated in self._surveys if self._live else ():
            outdated.cancel()
        found = self._surveyor.submit(_survey, activity, self._backs, self._backs_at)
        self._surveys.append((activity, found))


def _survey(
    activity: Activity, backs: Sequence[Back], seen_at: dict[str, list[Points]]
) -> FoundSpread:
    with timed("spreads"):
        hidden = activity.grid.outlines(activity.busy)
        found = survey(activity.frame.picture, activity.view, backs, hidden, seen_at)
    return replace(found, t=activity.frame.t)
