"""The one loop: frames to sightings, sightings to hands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from referee.capture.video import Frame
from referee.game.events import Call
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.table.sightings import Sighting
from referee.tracking.tracker import Tracker
from referee.vision.backs import Back
from referee.vision.observer import Observer
from referee.vision.view import View


@dataclass(frozen=True)
class Moment:
    frame: Frame
    hand: Hand
    finished: bool  # the last word on this hand


def observe(
    frames: Iterable[Frame], view: View, backs: Sequence[Back]
) -> Iterator[tuple[Frame, Sighting]]:
    observer, last = Observer(view, backs), None
    for frame in frames:
        last = frame, observer.see(frame)
        yield last
    if last and (survey := observer.last_survey(last[0])):
        yield last[0], Sighting(last[0].t, survey=survey)


def watch(
    frames: Iterable[Frame],
    view: View,
    backs: Sequence[Back],
    rules: HouseRules,
    heard: Callable[[], Call | None] = lambda: None,
) -> Iterator[Moment]:
    """A moment for every frame, and one more for each hand as it is finished.

    `heard` is asked at every frame for the call, if one has been signalled.
    """
    tracker, frame = Tracker(view.table, rules), None
    for frame, sighting in observe(frames, view, backs):
        tracker.hear(heard())
        if finished := tracker.see(sighting):
            yield Moment(frame, finished, finished=True)
        yield Moment(frame, tracker.hand, finished=False)
    if frame:
        yield Moment(frame, tracker.finish(), finished=True)
