"""The matches that the end of the night tells of."""

import datetime as dt
import time
from collections.abc import Iterable

from referee.storage.matches import StoredMatch
from referee.storage.season import midnight
from referee.storage.store import Store

TONIGHT_S = 12 * 3600


def tonight(store: Store) -> list[StoredMatch]:
    """Those played in lately, table by table, and then today's from paper. Or else the open ones.

    A night that runs past midnight keeps the sheets that are dated the day before.
    """
    since = time.time() - TONIGHT_S
    dated = min(since, midnight(dt.date.today()))
    lately = _played(store, store.matches.played_since(since, dated))
    return sorted(
        lately or _played(store, store.tables.open_matches),
        key=lambda match: (bool(match.record.paper), match.record.table_number or 0, match.id),
    )


def _played(store: Store, numbers: Iterable[int]) -> list[StoredMatch]:
    found = map(store.matches.get, numbers)
    return [match for match in found if match.standings.hands and not match.record.imported]
