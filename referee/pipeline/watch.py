"""The one loop, for files and live cameras alike: frames to observations, observations to hands."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from referee.capture.frames import Frame
from referee.game.events import Call
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.stopwatch import timed
from referee.table.faces import ANY_LETTERING, Lettering
from referee.tracking.tracker import REJUDGE_S, UNWATCHED_REJUDGE_S, Tracker
from referee.vision.backs.designs import Back
from referee.vision.observer import ObservedFrame, Observer
from referee.vision.reel import Reel
from referee.vision.scene.view import View


@dataclass(frozen=True)
class Progress:
    seen: ObservedFrame
    hand: Hand
    finished: bool  # the last word on this hand


def observe(
    frames: Iterable[Frame], view: View, backs: Sequence[Back], live: bool = False
) -> Iterator[ObservedFrame]:
    return Observer(view, backs, live).observe(view.righted(frames))


class Watch:
    """Between two frames, it may be told of other rules or a stop, and goes on."""

    def __init__(
        self,
        view: View,
        backs: Sequence[Back],
        rules: HouseRules,
        live: bool = False,
        every_s: float = REJUDGE_S,
    ) -> None:
        self._view = view
        self.observer = Observer(view, backs, live)
        self._reel = Reel(view.table)
        self.tracker = Tracker(view.table, rules, every_s=every_s, look=self._reel.bringings)

    def progress(self, frames: Iterable[Frame]) -> Iterator[Progress]:
        """One for every observation, and one more for each hand as it is finished."""
        seen = None
        for seen in self.observer.observe(self._view.righted(frames)):
            if seen.for_reel:
                self._reel.add(seen.observation.t, seen.for_reel)
            with timed("tracking"):
                finished = self.tracker.see(seen.observation, seen.late)
            if finished:
                yield Progress(seen, finished, finished=True)
                gc.collect()  # a hand's tracks are cycles, which Python would leave for many hands
            yield Progress(seen, self.tracker.hand, finished=False)
        if seen:
            yield Progress(seen, self.tracker.finish(), finished=True)


def watch(
    frames: Iterable[Frame],
    view: View,
    backs: Sequence[Back],
    rules: HouseRules,
    call: Call | None = None,
    lettering: Lettering = ANY_LETTERING,
) -> Iterator[Progress]:
    """For a file. With no `call` signalled, it is inferred."""
    watching = Watch(view, backs, rules, every_s=UNWATCHED_REJUDGE_S)
    watching.tracker.hear(call)
    watching.tracker.expect(lettering)
    return watching.progress(frames)
