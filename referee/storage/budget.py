"""Which footage gives way when there is more than the budget allows."""

from collections.abc import Iterator
from pathlib import Path

from referee.capture.sound import PIECE_S
from referee.errors import NotFoundError
from referee.game.span import span_of
from referee.storage.hands import Hands
from referee.storage.recordings import Recordings, oldest_first, size_of
from referee.storage.stored_hand import StoredHand

LEAD_IN_S = 2 * PIECE_S  # before the newest piece. A hand is noticed well within this


def fit(recordings: Recordings, hands: Hands, budget_bytes: float, resumable: bool) -> None:
    """Nothing is deleted to make room for what soon goes by itself.

    That is an upload, photos that are being checked, and the last seconds of a running camera.
    If the last hand is `resumable`, its recording lasts as long as a video of its age.
    """
    if recordings.used_bytes <= budget_bytes:
        return
    pieces, in_play, lead_in = set(recordings.pieces), set[Path](), set[Path]()
    if budget_bytes:
        unfinished = filter(None, map(hands.find, hands.unfinished()))
        in_play = {path for hand in unfinished for path in _pieces_of(recordings, hand)}
        if (rolling := recordings.rolling) and (files := rolling.files()):
            lead_in = {path for t, path in files if t >= files[-1][0] - LEAD_IN_S}
    spare, broken_off = pieces - in_play - lead_in, set[Path]()
    last = hands.find(max(recordings.hands, default=0)) if resumable else None
    if last and not last.outcome.over:
        broken_off = spare & _pieces_of(recordings, last)
    clips, videos, photos = recordings.clips, recordings.videos, oldest_first(recordings.photos)

    def in_turn() -> Iterator[Path]:
        yield from oldest_first(spare - broken_off)
        yield from oldest_first(clips)
        yield from (path for path in videos if size_of(path) > budget_bytes)
        asked_about = []
        for path in oldest_first([*videos, *broken_off]):
            if path in videos and _has_request(hands, path):
                asked_about.append(path)
            else:
                yield path
        yield from photos
        yield from asked_about

    sizes = {path: size_of(path) for path in (*spare, *clips, *videos, *photos)}
    playing_bytes = sum(map(size_of, in_play))
    # A hand that is too long for the whole budget will not be kept, so it displaces nothing.
    over = sum(sizes.values()) + playing_bytes * (playing_bytes <= budget_bytes) - budget_bytes
    going, turns = set[Path](), in_turn()
    while over > 0 and (path := next(turns, None)):
        over -= sizes[path] * (path not in going)
        going.add(path)
    for path in reversed(photos):  # one video makes room for many
        if path in going and over + sizes[path] <= 0:
            over += sizes[path]
            going.remove(path)
    recordings.deleting.begin(going)


def _pieces_of(recordings: Recordings, hand: StoredHand) -> set[Path]:
    start, _ = span_of(hand.logged, hand.stopped_at)
    files = recordings.running(hand.record.epoch).files()
    return {path for t, path in files if start - PIECE_S < t}


def _has_request(hands: Hands, video: Path) -> bool:
    try:
        hand = hands.get(int(video.stem))
    except (NotFoundError, ValueError, OverflowError):  # a restored database, or a stray file
        return False
    return hand.summary.counts and bool(hand.outcome.report.questions)
