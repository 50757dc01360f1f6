"""The one loop, for files and live cameras alike: frames to observations, observations to hands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from referee.capture.frames import Frame
from referee.game.events import Call
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.stopwatch import timed
from referee.tracking.tracker import Tracker
from referee.vision.backs.designs import Back
from referee.vision.observer import ObservedFrame, Observer
from referee.vision.scene.view import View


@dataclass(frozen=True)
class Moment:
    seen: ObservedFrame
    hand: Hand
    finished: bool  # the last word on this hand


def observe(
    frames: Iterable[Frame], view: View, backs: Sequence[Back], live: bool = False
) -> Iterator[ObservedFrame]:
    return Observer(view, backs, live).observe(view.righted(frames))


def watch(
    frames: Iterable[Frame],
    view: View,
    backs: Sequence[Back],
    rules: HouseRules,
    heard: Callable[[], Call | None] = lambda: None,
    live: bool = False,
) -> Iterator[Moment]:
    """A moment for every observation, and one more for each hand as it is finished.

    `heard` is asked at every frame for the call, if one has been signalled.
    """
    tracker, seen = Tracker(view.table, rules), None
    for seen in observe(frames, view, backs, live):
        tracker.hear(heard())
        with timed("tracking"):
            finished = tracker.see(seen.observation)
        if finished:
            yield Moment(seen, finished, finished=True)
        yield Moment(seen, tracker.hand, finished=False)
    if seen:
        tracker.hear(heard())
        yield Moment(seen, tracker.finish(), finished=True)
