"""Deleting a match with all its footage, while the other tables play on."""

import contextlib

from referee.capture.feeds import FileFeed, PhotoFeed
from referee.night import footage, matches, recovery, repeats
from referee.night.night import Night
from referee.storage.commands import Command
from referee.storage.stored_hand import StoredHand


def delete_match(night: Night, number: int, command: Command | None) -> None:
    """Raises if any footage stays on the disk."""
    store, hands = night.store, list[StoredHand]()

    def deleted() -> None:
        hands.extend(map(store.hands.get, store.matches.get(number).hands))
        matches.delete(store, number)

    filmed, watching = store.tables.filmed, night.watching
    watched = number in (filmed and filmed.match, watching and watching.logbook.match)
    with night.paused() if watched else contextlib.nullcontext():
        store.commands.once(command, deleted)
        if watched or _shows(night, hands):
            night.forget_picture()
        if watched:
            store.recordings.clear_running(but=None)
    going_on = [*map(store.hands.get, store.hands.unfinished()), recovery.hand_broken_off(store)]
    footage.erase(store, hands, sparing=[hand for hand in going_on if hand])
    store.sweep_drafts()
    store.recordings.deleting.finish()


def _shows(night: Night, hands: list[StoredHand]) -> bool:
    """Whether any of them came from the file that is in the camera's place."""
    feed, sources = night.feed, {hand.kept.source for hand in hands}
    if isinstance(feed, PhotoFeed) and feed.latest:
        return repeats.digest([feed.latest]) in sources
    return isinstance(feed, FileFeed) and any(hand.kept.epoch == feed.epoch for hand in hands)
