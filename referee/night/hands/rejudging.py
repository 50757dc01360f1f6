"""A stored hand judged again from its video, by today's models."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from referee.capture.frames import Frame
from referee.capture.video import Video
from referee.errors import BadInputError
from referee.game.decisions import SAME_MOMENT_S
from referee.game.events import Play, Spread
from referee.game.hand import Hand
from referee.night.hands.decks import backs_of, lettering_of
from referee.pipeline.watch import Watch
from referee.storage.deleting import is_kept
from referee.storage.store import Store
from referee.storage.stored_hand import StoredHand
from referee.table.faces import ANY_LETTERING, Lettering
from referee.vision.backs.designs import Back
from referee.vision.scene.view import View

ShowProgress = Callable[[Iterable[Frame], float], Iterable[Frame]]


class Rejudging:
    """One hand at a time, in the background, until the referee is `closed`."""

    def __init__(self, store: Store, closed: threading.Event) -> None:
        self._store, self._closed, self._beginning = store, closed, threading.Lock()
        self.progress: dict[int, float | str] = {}  # by hand: the share done, or what failed

    def begin(self, hand: int) -> None:
        check_video(self._store.hands.get(hand), self._store.recordings.video(hand))
        with self._beginning:
            if any(isinstance(state, float) for state in [*self.progress.values()]):
                raise BadInputError("a hand is being judged already")
            self.progress[hand] = 0.0
        threading.Thread(target=self._judge, args=(hand,), daemon=True).start()

    def _judge(self, hand: int) -> None:
        def followed(frames: Iterable[Frame], end_s: float) -> Iterator[Frame]:
            first = None
            for frame in frames:
                if self._closed.is_set():
                    raise BadInputError("the referee was stopped")
                first = frame.t if first is None else first
                self.progress[hand] = round((frame.t - first) / max(end_s - first, 1), 2)
                yield frame

        try:
            judge_again(self._store, hand, followed)
            del self.progress[hand]
        except Exception as error:  # the page must say so, rather than seem to hang
            self.progress[hand] = str(error)


def judge_again(store: Store, number: int, progress: ShowProgress) -> None:
    """The new events supersede the old. The table's decisions are not touched."""
    stored = store.hands.get(number)
    backs = backs_of(store, stored.record.roster)
    lettering = lettering_of(store, store.matches.get(stored.match).record.roster)
    hand = judge_video(stored, store.recordings.video(number), backs, progress, lettering)
    # A spread laid long after the call is not in the video, but was counted.
    end = stored.record.video_span[1] if stored.record.video_span else 0
    later = [spread for spread in stored.logged.events(Spread) if spread.t > end]
    with store.database.transaction():
        store.hands.log(number, stored.logged.revised([*hand.in_force.values(), *later]))
        store.hands.change(number, agreed=None, judged_again_after=len(stored.logged.entries))


def check_video(stored: StoredHand, path: Path | None) -> None:
    table, span = stored.record.table, stored.record.video_span
    if not (stored.finished and table and table.plane and span and path and is_kept(path)):
        raise BadInputError("the hand has no video to be judged from")
    if any(play.t < span[0] - SAME_MOMENT_S for play in stored.logged.events(Play)):
        raise BadInputError("the start of the hand's video is not kept, so plays would be lost")


def judge_video(
    stored: StoredHand,
    path: Path | None,
    backs: Sequence[Back],
    progress: ShowProgress,
    lettering: Lettering = ANY_LETTERING,
) -> Hand:
    """The events name the hand's seats, and leave out a call that was signalled."""
    check_video(stored, path)
    table, span = stored.record.table, stored.record.video_span
    assert table and span and path
    video = Video(path)

    def frames() -> Iterator[Frame]:
        return video.frames(offset_s=span[0])

    watch = Watch(View.fitted(table, next(frames()).size, []), backs, stored.record.rules)
    teams = {seat for seat, people in stored.seating.items() if len(people) > 1}
    watch.tracker.play_by(stored.record.rules, teams | {s.name for s in table.seats if s.partners})
    watch.tracker.expect(lettering)
    watch.tracker.stop_at(stored.stopped_at)
    hands = [m.hand for m in watch.progress(progress(frames(), span[1])) if m.finished]
    if not hands:
        raise BadInputError("the hand's video shows no steady picture")
    return max(hands, key=lambda hand: len(hand.events(Play)))
