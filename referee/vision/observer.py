"""Frames of one table as observations. The card models run beside the frame loop, where it says."""

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.capture.frames import Frame
from referee.stopwatch import timed
from referee.table.geometry import Image
from referee.table.observations import FoundCorner, FoundSpread, Observation, Patch
from referee.vision import networks
from referee.vision.backs.designs import Back
from referee.vision.backs.spread import survey
from referee.vision.cards.finder import LEAST_SCORE, Box
from referee.vision.cards.on_table import cards_of
from referee.vision.detectors import NETWORKS, Detectors
from referee.vision.lookout import Activity, Lookout, noticeable
from referee.vision.model_io import Shape
from referee.vision.scanner import Scanner
from referee.vision.scene.view import View

TOUCH_MM = 58  # fingertips this near a card's middle may still be holding it
MOST_BUSY = 0.3  # of a card, for it to be read
FAINT_SCORE = 0.03
ALONE_MM = 55
STILL_FOR_SURVEY_S = 0.6
RESTING_ARM_S = 1.5  # after this, a spread is counted around it
# A file's results are taken up after a fixed delay, so that they never depend on the clock.
LOOK_LAG_FRAMES = 3
SURVEY_LAG_S = 3.0
LATE_S = 0.1
CLOCK_DRIFT_S = 0.0002  # a frame, between the camera's clock and ours
LIVE_LAG_FRAMES = 10  # at most; a live result is taken up as soon as it is ready


@dataclass(frozen=True, eq=False)
class ObservedFrame:
    frame: Frame  # for a survey, the frame that was surveyed
    view: View
    observation: Observation
    rate: float | None  # new pictures a second


@dataclass(frozen=True, eq=False)
class _Cards:
    corners: tuple[FoundCorner, ...]
    patches: tuple[Patch, ...]
    unread: Image  # cards that were found, but too near a hand
    strips: bool  # some backs overlap, as in a spread


def survey_photo(photo: Frame, view: View, backs: Sequence[Back]) -> FoundSpread:
    lookout = Lookout(view)
    return survey(photo.picture, view, backs, lookout.grid.outlines(lookout.arms_in_photo(photo)))


class Observer:
    def __init__(
        self, view: View, backs: Sequence[Back], live: bool = False, detectors: Detectors = NETWORKS
    ) -> None:
        self._lookout, self._detectors = Lookout(view, detectors), detectors
        self.backs, self._live = backs, live
        self._scanner, self._least_delay_s = Scanner(), math.inf
        self._looker, self._surveyor = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._pending: deque[tuple[Activity, Future[_Cards]]] = deque()
        self._surveys: deque[tuple[Activity, Future[FoundSpread]]] = deque()
        self._latest: Activity | None = None
        self._disturbed_at = self._stirred_at = -math.inf
        self._strips_seen = self._survey_due = self._surveyed_around_arm = False

    def observe(self, frames: Iterable[Frame]) -> Iterator[ObservedFrame]:
        cv2.setNumThreads(1)  # the stages run side by side, and its own threads would only contend
        try:
            for frame in frames:
                if activity := self._lookout.activity_in(frame, self._is_late(frame)):
                    cards = self._looker.submit(_look, activity, self._scanner, self._detectors)
                    self._pending.append((activity, cards))
                yield from self._ready(everything=False)
            yield from self._ready(everything=True)
            # At the end of a video a spread need not have lain still for long.
            if self._latest and not self._latest.stirring:
                self._begin_survey(self._latest)
                yield from self._ready(everything=True)
        finally:
            for pool in (self._looker, self._surveyor):
                pool.shutdown(wait=False, cancel_futures=True)

    def _is_late(self, frame: Frame) -> bool:
        """A live camera can't wait. If work piles up, cards are looked at less often than hands."""
        now = time.monotonic()
        self._least_delay_s = min(self._least_delay_s + CLOCK_DRIFT_S, now - frame.t)
        oldest = self._pending[0][0].frame if self._pending else frame
        return self._live and now - oldest.t - self._least_delay_s > LATE_S

    def _ready(self, everything: bool) -> Iterator[ObservedFrame]:
        lag = 0 if everything else LIVE_LAG_FRAMES if self._live else LOOK_LAG_FRAMES
        while self._pending:
            activity, cards = self._pending[0]
            if len(self._pending) <= lag and not (self._live and cards.done()):
                break
            self._pending.popleft()
            yield self._observed(activity, cards.result())
        while self._surveys and self._latest:
            (activity, found), now = self._surveys[0], self._latest.frame.t
            ready = found.done() if self._live else now - activity.frame.t > SURVEY_LAG_S
            if not (ready or everything):
                break
            self._surveys.popleft()
            if not found.cancelled():
                backs = sum(card.face_down for card in found.result().cards)
                self._strips_seen = backs > len(activity.view.table.seats) or self._survey_due
                observation = Observation(now, spread=found.result())
                yield ObservedFrame(activity.frame, activity.view, observation, self._latest.rate)

    def _observed(self, activity: Activity, cards: _Cards) -> ObservedFrame:
        t, self._latest = activity.frame.t, activity
        self._lookout.look_again(cards.unread)
        self._strips_seen |= cards.strips
        self._survey_due |= activity.changed or (self._surveyed_around_arm and activity.stirring)
        if activity.disturbed:
            self._disturbed_at = t
        if activity.stirring:
            self._stirred_at = t
        if t - self._disturbed_at > STILL_FOR_SURVEY_S or t - self._stirred_at > RESTING_ARM_S:
            self._begin_survey(activity)
        observation = Observation(
            t, activity.hands, cards.patches, None, activity.adrift, cards.corners, activity.cover
        )
        return ObservedFrame(activity.frame, activity.view, observation, activity.rate)

    def _begin_survey(self, activity: Activity) -> None:
        if not (self._strips_seen and self._survey_due):
            return
        self._survey_due, self._surveyed_around_arm = False, activity.disturbed
        for _, outdated in self._surveys if self._live else ():
            outdated.cancel()
        self._surveys.append((activity, self._surveyor.submit(_survey, activity, self.backs)))


def _survey(activity: Activity, backs: Sequence[Back]) -> FoundSpread:
    with timed("spreads"):
        found = survey(
            activity.frame.picture, activity.view, backs, activity.grid.outlines(activity.busy)
        )
    return replace(found, t=activity.frame.t)


def _worth_reading(boxes: list[Box]) -> list[Box]:
    """A faint face that lies alone is left to the reader: the finder doubts some ornate aces."""
    kept = [box for box in boxes if box.score >= LEAST_SCORE]
    for box in boxes[len(kept) :]:
        middle = box.corners.mean(0)
        alone = all(math.dist(middle, other.corners.mean(0)) > ALONE_MM for other in kept)
        if box.shape == Shape.FACE and alone:
            kept.append(box)
    return kept


@networks.quickly()
def _look(activity: Activity, scanner: Scanner, detectors: Detectors) -> _Cards:
    picture = activity.frame.picture
    return _Cards(scanner.corners(activity, picture), *_patches(activity, picture, detectors))


@timed("cards")
def _patches(
    activity: Activity, picture: Image, detectors: Detectors
) -> tuple[tuple[Patch, ...], Image, bool]:
    view, grid = activity.view, activity.grid
    patches, unread, strips = [], np.zeros_like(activity.busy), False
    arms = grid.outlines(activity.near) if activity.regions else []
    for region in activity.regions:
        boxes, hidden = [], list(arms)
        for box in _worth_reading(detectors.boxes(view, picture, region, FAINT_SCORE)):
            under, middle = grid.mask(box.corners), box.corners.mean(0)
            touched = any(math.dist(hand.tip, middle) < TOUCH_MM for hand in activity.hands)
            busy = np.count_nonzero(activity.busy & under) > MOST_BUSY * np.count_nonzero(under)
            if not (touched or busy):
                boxes.append(box)
            elif box.score >= LEAST_SCORE:
                # With no arm near, the hand was a phantom, and is gone by the next look.
                unread |= under & activity.near if noticeable(under & activity.near) else under
                hidden.append(box.corners)
        strips |= any(box.face_down and not box.whole and box.score > 0.6 for box in boxes)
        patches.append(Patch(region, tuple(cards_of(view, picture, boxes)), tuple(hidden)))
    return tuple(patches), unread, strips
