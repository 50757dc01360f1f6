"""Who may sit at a table: nobody who is playing at another, and at a club nobody alone."""

from collections.abc import Container

from referee.errors import BadInputError, ConflictError
from referee.storage.records import MatchRecord
from referee.storage.store import Store
from referee.storage.tables import HOME


def seated(record: MatchRecord) -> set[int]:
    return {person for entrant in record.roster for person in record.ids(entrant.people)}


def playing(store: Store) -> dict[int, int]:
    """Each person's table. A win sets its players free, unless their games roll on."""
    matches = {p.number: store.matches.get(p.match) for p in store.tables.all() if p.match}
    return {
        person: table
        for table, match in matches.items()
        if match.record.rules.each_hand_is_a_game or not match.standings.over
        for person in seated(match.record)
    }


def elsewhere(store: Store, table: int, record: MatchRecord) -> dict[int, int]:
    """Those of its players who are playing at another table than this, and where."""
    ours = seated(record)
    return {person: at for person, at in playing(store).items() if person in ours and at != table}


def check_seating(
    store: Store, table: int, record: MatchRecord, staying: Container[int] = ()
) -> None:
    """Those who are `staying` sit at this table already."""
    if table != HOME and not record.roster[1:]:
        raise BadInputError(f"table {table} needs at least two players or teams")
    for person, other in elsewhere(store, table, record).items():
        if person not in staying:
            name = record.people[person]
            raise ConflictError(f"{name} is playing at table {other}, and must leave it first")
