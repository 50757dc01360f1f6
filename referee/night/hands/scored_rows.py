"""Rows that were photographed count in one hand only, from whichever phone they come."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.errors import BadInputError
from referee.night.hands import repeats
from referee.night.hands.draft_counts import DraftCount
from referee.storage.drafts import DraftRecord
from referee.storage.matches import StoredMatch
from referee.storage.store import Store
from referee.tracking.same_rows import same_chance

SURELY_THE_SAME = 0.9999  # it refuses a photo, and a long match has many rows to be alike by chance


def refuse_if_scored(
    store: Store, match: StoredMatch, record: DraftRecord, but: int | None = None
) -> None:
    """In any hand that isn't void, `but` for one."""
    count = DraftCount(record, match.record.roster)
    for earlier in repeats.lineage(store, match):
        numbers = {line.id: line.number for line in earlier.lines if not line.void}
        for draft in store.drafts.added(earlier.id):
            scored = DraftCount(draft.record, match.record.roster)
            if draft.hand in numbers.keys() - {but} and _overlap(count, scored):
                hand = f"hand {numbers[draft.hand or 0]}" if earlier is match else "the last match"
                raise BadInputError(f"those cards were scored in {hand}, and count only once")


@contextmanager
def counting_once(store: Store, hand: int) -> Iterator[None]:
    """A transaction that may make a void hand count again, unless another took its place."""
    with store.database.transaction():
        was_void = store.hands.get(hand).outcome.void
        yield
        if was_void and not (now := store.hands.get(hand)).outcome.void:
            for draft in (d for d in store.drafts.added(now.match) if d.hand == hand):
                refuse_if_scored(store, store.matches.get(now.match), draft.record, but=hand)


def _overlap(new: DraftCount, old: DraftCount) -> bool:
    ours, theirs = ({photo.digest for photo in count.record.photos} for count in (new, old))
    return bool(ours & theirs) or any(
        same_chance(row, other, len(new.players)) > SURELY_THE_SAME
        for row in (row for photo in new.photos for row in photo.rows)
        for other in (row for photo in old.photos for row in photo.rows)
    )
