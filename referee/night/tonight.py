"""The matches that the end of the night tells of."""

import time

from referee.storage.matches import StoredMatch
from referee.storage.store import Store

TONIGHT_S = 12 * 3600


def tonight(store: Store) -> list[StoredMatch]:
    """The matches that have been played in lately, table by table."""
    numbers = {*store.matches.played_since(time.time() - TONIGHT_S), *store.tables.open_matches}
    played = [m for m in map(store.matches.get, numbers) if m.standings.hands]
    played = [match for match in played if not (match.record.imported or match.record.paper)]
    return sorted(played, key=lambda match: (match.record.table_number or 0, match.id))
