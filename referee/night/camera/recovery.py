"""What a kill, a Ctrl-C or a change of camera left unfinished."""

import contextlib
import time

from referee.game.resuming import broken_off
from referee.game.roster import names
from referee.night.hands import footage
from referee.storage.store import Store
from referee.storage.stored_hand import StoredHand

RESUMABLE_S = 30 * 60  # a hand broken off longer ago is not still on the table


def tidy_up(store: Store) -> None:
    store.recordings.clear_scratch()
    store.sweep_drafts()
    for number in store.hands.unfinished():
        if (stored := store.hands.get(number)).stopped_at is None:
            store.hands.log(number, broken_off(stored.logged))
        with contextlib.suppress(OSError):
            footage.keep_video(store, number)
    clear_running(store)


def clear_running(store: Store) -> None:
    store.recordings.clear_running(but=store.recordings.running(epoch(store)))


def hand_broken_off(store: Store) -> StoredHand | None:
    """The match's last hand, if its players may still be at it."""
    if not ((match := store.filmed_match) and match.hands):
        return None
    last = store.hands.get(max(match.hands))
    recent = 0 <= time.time() - last.started < RESUMABLE_S
    same = last.record.table and set(last.hand.players) == set(names(match.record.roster))
    return last if recent and same and not last.outcome.over else None


def epoch(store: Store) -> float:
    """A hand that was broken off keeps its clock, so that it can go on."""
    hand = hand_broken_off(store)
    return hand.record.epoch if hand else time.time()
