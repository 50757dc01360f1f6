"""Several matches at once, each at a numbered table. The camera serves one of them."""

import time
from collections.abc import Sequence

from referee.game.names import check_different
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.night import matches
from referee.night.lineups import first_record
from referee.storage.matches import StoredMatch
from referee.storage.store import Store

TONIGHT_S = 12 * 3600


def deal(
    store: Store, rosters: Sequence[list[Entrant]], rules: HouseRules, group: str | None
) -> None:
    """In place of the tables that were open. Each who plays alone brings their own handicap."""
    check_different(name for roster in rosters for entrant in roster for name in entrant.people)
    with store.database.transaction():
        last, earlier, tables = matches.last_setup(store), store.settings.open_matches, {}
        for number, roster in enumerate(rosters, 1):
            alone = ((e.name, store.people.named(e.player)) for e in roster if not e.partner)
            sizes = {name: person.handicap for name, person in alone if person and person.handicap}
            own = rules.model_copy(update={"handicaps": sizes})
            fields = {"table_number": number, "group": matches.spelt_as_before(store, group)}
            record = first_record(store, _with_their_decks(store, roster), own, last)
            tables[number] = store.matches.add(record.model_copy(update=fields))
        store.set(tables=tables, match=tables[1])
        for match in earlier:
            matches.drop_if_unplayed(store, match)
        store.people.forget_strays()


def _with_their_decks(store: Store, roster: list[Entrant]) -> list[Entrant]:
    """Two at a table may have held one deck at different times. Then only the first keeps it."""
    dealt: list[Entrant] = []
    for entrant in roster:
        person = store.people.named(entrant.player)
        deck = entrant.deck or (person.deck if person else None)
        taken = any(other.deck == deck for other in dealt)
        dealt.append(entrant.model_copy(update={"deck": None if taken else deck}))
    return dealt


def close(store: Store) -> None:
    """Their matches are kept, and the camera's stays the one being played."""
    store.set(tables={})


def tonight(store: Store) -> list[StoredMatch]:
    """The matches that have been played in lately, table by table."""
    numbers = {*store.matches.played_since(time.time() - TONIGHT_S), *store.settings.open_matches}
    played = [m for m in map(store.matches.get, numbers) if m.standings.hands]
    played = [match for match in played if not (match.record.imported or match.record.paper)]
    return sorted(played, key=lambda match: (match.record.table_number or 0, match.id))
