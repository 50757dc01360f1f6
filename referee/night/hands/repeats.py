"""A video or a photo that is sent again: its hands take the place of those from the first time."""

import hashlib
from collections.abc import Iterable, Iterator

from referee.capture.frames import Frame
from referee.errors import NotFoundError
from referee.game.events import Play
from referee.game.rules import GOAL
from referee.storage.matches import StoredMatch
from referee.storage.records import HandRecord
from referee.storage.store import Store
from referee.storage.stored_hand import StoredHand

DIGESTED_PX = (160, 90)


def digest(frames: Iterable[Frame]) -> str:
    """Of the pictures and not of the file, so that a copy that was cut short is known too."""
    summed = hashlib.sha256()
    for frame in frames:
        summed.update(frame.shrunk(DIGESTED_PX).tobytes())
    return summed.hexdigest()


def seen_before(store: Store, match: StoredMatch, new: HandRecord) -> Iterator[StoredHand]:
    """The same source's hands that aren't void, in this match and those whose wins led to it."""
    for earlier in lineage(store, match) if new.source else ():
        for hand in map(store.hands.get, store.hands.from_source(earlier.id, new.source or "")):
            if hand.record.people.keys() == new.people.keys() and not hand.outcome.void:
                yield hand


def lineage(store: Store, match: StoredMatch) -> Iterator[StoredMatch]:
    """The match, and then those whose wins led to it."""
    while True:
        yield match
        try:
            match = store.matches.get(match.record.follows or 0)
        except NotFoundError:
            return


def retake(store: Store, hand: StoredHand, new: HandRecord, finished: bool) -> None:
    """With today's seats and decks. Its decisions stay, and so does the target that it had."""
    goal = hand.record.rules.model_dump(include=GOAL)
    fields = {name: value for name, value in new if name not in ("video_span", "marks", "carries")}
    if hand.logged.events(Play):  # a photo has no verdicts
        fields["judged_again_after"] = len(hand.logged.entries)
    store.hands.change(hand.id, finished, **fields | {"rules": new.rules.model_copy(update=goal)})
