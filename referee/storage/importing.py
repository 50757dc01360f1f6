"""An exported hand, taken into this data folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from referee.storage.archive import unpacked
from referee.storage.records import MatchRecord
from referee.storage.store import Store
from referee.storage.stored_hand import StoredHand


def import_hand(store: Store, path: Path, label: object = None) -> int:
    """It becomes a match of its own, so that no running total changes. Twice is as once."""
    with unpacked(path, label, store.recordings.scratch) as found, store.database.transaction():
        stored = found.stored
        roster = [
            entrant.model_copy(update={"deck": store.add_deck(back) if back else None})
            for entrant, back in zip(stored.record.roster, found.backs, strict=True)
        ]
        record = stored.record.model_copy(update={"roster": roster})
        if (number := _imported_before(store, replace(stored, record=record))) is None:
            match = MatchRecord(
                roster=roster,
                rules=record.rules,
                table=record.table,
                imported=True,
                people=dict(stored.names),
            )
            number = store.hands.add(
                store.matches.add(match, stored.started), record, True, stored.started
            )
            store.hands.log(number, stored.logged)
            store.hands.decide(number, *stored.batches)
        recordings = store.recordings
        for source, target in ((found.video, recordings.video), (found.photo, recordings.photo)):
            if source:
                recordings.deleting.replace(source, target(number))
    store.fit_budget()
    return number


def _imported_before(store: Store, new: StoredHand) -> int | None:
    """It may have been corrected or judged again since. A file that holds anything more is new."""

    def begins(whole: Sequence[object], part: Sequence[object]) -> bool:
        return list(whole[: len(part)]) == list(part)

    for old in map(store.hands.get, store.hands.started_at(new.started)):
        if (
            store.matches.get(old.match).record.imported
            and (old.record.roster, old.record.rules) == (new.record.roster, new.record.rules)
            and begins(old.logged.entries, new.logged.entries)
            and begins([list(change.decisions) for change in old.changes], new.batches)
        ):
            return old.id
    return None
