"""A stored hand judged again from its video, by today's models."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from referee.capture.frames import Frame
from referee.capture.video import Video
from referee.errors import BadInputError
from referee.game.decisions import stopped_at
from referee.game.events import Call, Play, Spread
from referee.game.hand import Hand
from referee.night.decks import backs_of
from referee.pipeline.watch import watch
from referee.storage.hands import StoredHand
from referee.storage.store import Store
from referee.vision.backs.designs import Back
from referee.vision.scene.view import View

Progress = Callable[[Iterable[Frame], float], Iterable[Frame]]


def judge_again(store: Store, number: int, progress: Progress) -> None:
    """The new events supersede the old. The table's decisions are not touched."""
    stored = store.hands.get(number)
    backs = backs_of(store, stored.record.roster)
    hand = judge_video(stored, store.recordings.video(number), backs, progress)
    # A spread laid long after the call is not in the video, but was counted.
    end = stored.record.video_span[1] if stored.record.video_span else 0
    later = [spread for spread in stored.hand.events(Spread) if spread.t > end]
    store.hands.log(number, stored.hand.revised([*hand.in_force.values(), *later]))


def judge_video(
    stored: StoredHand, path: Path | None, backs: Sequence[Back], progress: Progress
) -> Hand:
    table, span = stored.record.table, stored.record.video_span
    if not (stored.finished and table and table.plane and span and path and path.exists()):
        raise BadInputError("the hand has no video to be judged from")
    video = Video(path)

    def frames() -> Iterator[Frame]:
        return video.frames(offset_s=span[0])

    view = View.fitted(table, next(frames()).size, [])
    t = stopped_at(stored.decisions)
    moments = watch(
        progress(frames(), span[1]),
        *(view, backs, stored.record.rules, lambda: None if t is None else Call(t, None)),
    )
    hands = [moment.hand for moment in moments if moment.finished]
    if not hands:
        raise BadInputError("the hand's video shows no steady picture")
    return max(hands, key=lambda hand: len(hand.events(Play)))
