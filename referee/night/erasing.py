"""Deleting footage, or a match with all of its own, while play goes on."""

import contextlib
import time

from referee.capture.feeds import FileFeed, PhotoFeed
from referee.night.camera import recovery
from referee.night.hands import footage, repeats
from referee.night.night import Night
from referee.storage.commands import Command
from referee.storage.stored_hand import StoredHand


def delete_match(night: Night, number: int, command: Command | None) -> None:
    """Its table stays open. Raises if any footage stays on the disk."""
    store, hands = night.store, list[StoredHand]()

    def deleted() -> None:
        hands.extend(map(store.hands.get, store.matches.get(number).hands))
        store.matches.delete(number)
        store.people.forget_strays()

    filmed, watching = store.tables.filmed, night.watching
    watched = number in (filmed and filmed.match, watching and watching.logbook.match)
    with night.paused() if watched else contextlib.nullcontext():
        store.commands.once(command, deleted)
        if watched or _shows(night, hands):
            _forget_picture(night)
        if watched:
            store.recordings.clear_running(but=None)
    going_on = [*map(store.hands.get, store.hands.unfinished()), recovery.hand_broken_off(store)]
    footage.erase(store, hands, sparing=[hand for hand in going_on if hand])
    store.sweep_drafts()
    store.recordings.deleting.finish()


def delete_footage(night: Night, hours: float | None) -> None:
    """The hand on the table goes on, and is recorded from here."""
    night.keep_waiting(None)
    with night.lock:
        night.drop_upload()
        footage.begin_deleting(night.store, time.time() - 3600 * hours if hours else None)
        night.deletions += 1
    night.store.set()  # so that open pages hear of it
    night.store.recordings.deleting.finish()


def fit_budget(night: Night) -> None:
    """For a budget that the host has just set, what would soon go by itself goes too."""
    store, recordings = night.store, night.store.recordings

    def is_over() -> bool:
        return recordings.used_bytes > store.settings.budget_gb * 1e9

    if not recordings.wanted:
        delete_footage(night, None)
        return
    with night.lock:
        if is_over() and not store.hands.unfinished():
            recordings.empty_running()
        store.fit_budget(resumable=False)
        if is_over() and night.is_reading_an_upload:
            night.drop_upload()
    if is_over():
        night.keep_waiting(None)
    if is_over():
        recordings.delete_drafts()
    store.set()  # so that open pages hear which videos are gone
    recordings.deleting.finish()


def _forget_picture(night: Night) -> None:
    """A file that is being watched is still read to its end, and a camera stays on."""
    with night.lock:
        if night.watching and night.watching.running:
            night.drop_upload()
        elif isinstance(night.feed, FileFeed | PhotoFeed):
            night.use(None)
        if night.feed:
            night.feed.forget()
        night.deletions += 1
    night.announce()


def _shows(night: Night, hands: list[StoredHand]) -> bool:
    """Whether any of them came from the file that is in the camera's place."""
    feed, sources = night.feed, {hand.record.source for hand in hands}
    if isinstance(feed, PhotoFeed) and feed.latest:
        return repeats.digest([feed.latest]) in sources
    return isinstance(feed, FileFeed) and any(hand.record.epoch == feed.epoch for hand in hands)
