"""A stored hand's video: cut from the recording when it ends, and cut again into clips."""

import contextlib
import math
import secrets
import threading
from collections.abc import Generator, Sequence
from pathlib import Path

from referee.capture.frames import Frame, fitted
from referee.capture.photos import jpeg_of
from referee.capture.splicing import Footage, splice
from referee.capture.video import Video
from referee.errors import NotFoundError
from referee.game.events import SURE, Play
from referee.game.span import AFTER_S, span_of
from referee.storage.archive import export_hand
from referee.storage.budget import LEAD_IN_S
from referee.storage.deleting import is_kept
from referee.storage.records import Mark
from referee.storage.store import Store
from referee.storage.stored_hand import StoredHand
from referee.table.geometry import depth_inside, project
from referee.table.observations import FoundSpread
from referee.tracking.count import OVERRUN_MM
from referee.vision.scene.view import View

PHOTO_PX = 1600
FRAME_S = 0.1  # no camera leaves longer between two frames

_CUTTING = threading.Lock()


def keep_video(store: Store, number: int) -> None:
    """The hand is finished even if there is no room for its video."""
    try:
        cut_so_far(store, number)
    finally:
        store.hands.change(number, finished=True)
    store.fit_budget()


def cut_so_far(store: Store, number: int) -> None:
    with _CUTTING:
        stored = store.hands.get(number)
        running = (recordings := store.recordings).running(stored.record.epoch)
        span = span_of(stored.logged, stored.stopped_at)
        fresh, whole = recordings.scratch / "hand.mp4", recordings.scratch / "whole.mp4"
        if recordings.wanted and not stored.finished and (cut := running.cut(*span, fresh)):
            try:
                kept, video = stored.record.video_span, recordings.video(number)
                if kept and kept[0] < cut.times[0] - FRAME_S and is_kept(video):
                    # The hand was taken up again, and the recording of its first part has gone.
                    parts = [(kept[0], video), (cut.times[0], fresh)]
                    cut = splice(parts, *span, whole, running.sound) or cut
                recordings.deleting.replace(cut.path, video)
            finally:
                recordings.deleting.begin([fresh, whole])
            store.hands.change(number, video_span=(cut.times[0], cut.times[-1]))


def begin_deleting(store: Store, since: float | None) -> None:
    """That of hands begun `since` a Unix time, or of all. A running recording goes on, empty."""
    with _CUTTING:
        recordings = store.recordings
        recordings.begin_deleting(recordings.hands if since is None else store.hands.since(since))
        recordings.delete_copies()
        recordings.delete_drafts()
        recordings.empty_running()


def erase(store: Store, hands: Sequence[StoredHand], sparing: Sequence[StoredHand]) -> None:
    """Of a recording that they are in, only what later hands need is left."""
    recordings = store.recordings
    with _CUTTING:
        recordings.begin_deleting(hand.id for hand in hands)
        for epoch, last in {hand.record.epoch: hand for hand in hands}.items():
            running, rolling = recordings.running(epoch), recordings.rolling
            rolling = rolling if rolling and rolling.folder == running.folder else None
            later = [hand for hand in sparing if hand.record.epoch == epoch]
            kept_from = _needed_from([t for t, _ in running.pieces()], last, later, bool(rolling))
            if rolling and kept_from == math.inf:
                recordings.wipe(rolling)
            else:
                recordings.deleting.begin(path for t, path in running.files() if t < kept_from)


def _needed_from(
    starts: Sequence[float], erased: StoredHand, later: Sequence[StoredHand], rolling: bool
) -> float:
    """One of the pieces' `starts`. A lead-in goes if it shows the erased hand; no play does."""

    def piece_at(moment: float) -> float:
        return max((t for t in starts if t <= moment), default=-math.inf)

    ended = span_of(erased.logged, erased.stopped_at)[1] - AFTER_S
    clear = min((t for t in starts if t > ended), default=math.inf)
    lead_ins = [span_of(hand.logged, hand.stopped_at)[0] for hand in later]
    lead_ins += [starts[-1] - LEAD_IN_S] if rolling and starts else []
    plays = [play.t for hand in later for play in hand.logged.events(Play)]
    return min([math.inf, *(max(piece_at(t), clear) for t in lead_ins), *map(piece_at, plays)])


def clip(store: Store, number: int, start: float, stop: float) -> Footage:
    stored, recordings = store.hands.get(number), store.recordings
    recordings.drop_old_clips()
    target, span = recordings.clip(number, secrets.token_hex(8)), stored.record.video_span
    with _CUTTING:  # or a clip could outlive a deletion that came while it was cut
        if stored.finished and span:
            video = recordings.video(number)
            footage = splice([(span[0], video)], start, stop, target) if is_kept(video) else None
        else:
            footage = recordings.running(stored.record.epoch).cut(start, stop, target)
    if footage is None:
        raise NotFoundError("there is no footage of that moment")
    return footage


def exported(store: Store, number: int, with_footage: bool) -> Path:
    """A scratch file, with as much of the hand's video as has been recorded."""
    path = store.recordings.export(number, secrets.token_hex(8))
    try:
        cut_so_far(store, number)
        export_hand(store, number, path, with_footage)
    except BaseException:
        discard(path)
        raise
    return path


def extent(
    store: Store, stored: StoredHand, start: float, stop: float
) -> tuple[tuple[float, float], int]:
    """The first and last frame of a recording that holds what is kept of this, and its bytes."""
    if stored.finished and (span := stored.record.video_span):
        with contextlib.suppress(FileNotFoundError):
            if is_kept(video := store.recordings.video(stored.id)):
                return span, video.stat().st_size
        raise NotFoundError("that hand's footage has been deleted")
    cut = clip(store, stored.id, start, stop + FRAME_S)
    size_bytes = cut.path.stat().st_size
    discard(cut.path)
    return (cut.times[0], cut.times[-1]), size_bytes


def frames(store: Store, number: int, start: float, stop: float) -> Generator[Frame, None, None]:
    """They are read from a clip of their own, which goes when this is closed."""
    cut = clip(store, number, start - FRAME_S, stop + FRAME_S)
    try:
        for frame in Video(cut.path).frames(offset_s=cut.times[0]):
            if frame.t >= start - FRAME_S:
                yield frame
    finally:
        discard(cut.path)


def discard(path: Path) -> None:
    with contextlib.suppress(OSError):  # Windows keeps an open one, and it goes with the old clips
        path.unlink()


def keep_photo(store: Store, number: int, frame: Frame, view: View, found: FoundSpread) -> None:
    """The spread as it was counted, with a mark on each card, for people to check."""
    marks = []
    for card in found.counted:
        seat = max(view.table.seats, key=lambda seat: depth_inside(seat.nertz, card.middle))
        central = view.table.in_center(card.middle)
        if central or depth_inside(seat.nertz, card.middle) > -OVERRUN_MM * card.face_down:
            x, y = project(view.to_picture, card.middle) / view.size
            player = card.deck if central else seat.name
            doubtful = card.chance * (card.decks.get(player or "", 0) if central else 1) < SURE
            marks.append(Mark(x=x, y=y, player=player, nertz=not central, doubtful=doubtful))
    store.keep_photo(number, jpeg_of(frame.shrunk(fitted(frame.size, PHOTO_PX))), marks)
