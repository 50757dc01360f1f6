"""Who may sit at a table: nobody who is playing at another, and at a club nobody alone."""

import math
from collections.abc import Container

from referee.errors import BadInputError, ConflictError
from referee.storage.matches import StoredMatch
from referee.storage.records import MatchRecord
from referee.storage.store import Store
from referee.storage.tables import HOME


def playing(store: Store, but: int | None = None) -> dict[int, int]:
    """Each person's table. A win sets its players free, unless their games roll on."""
    places = (place for place in store.tables.all() if place.number != but)
    matches = {place.number: store.matches.get(place.match) for place in places if place.match}
    return {
        person: table
        for table, match in matches.items()
        if match.record.rules.each_hand_is_a_game or not match.standings.over
        for person in match.record.seated
    }


def elsewhere(store: Store, table: int, record: MatchRecord) -> dict[int, int]:
    """Those of its players who are playing at another table than this, and where."""
    ours = record.seated
    return {person: at for person, at in playing(store, but=table).items() if person in ours}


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


def check_present(store: Store, match: StoredMatch) -> None:
    """Before a hand. A correction can reopen a match whose winner has moved on since.

    They are then at the table that they have just joined, or else where they played last.
    """
    if not (place := store.tables.with_match(match.id)):
        return
    for person, table in elsewhere(store, place.number, match.record).items():
        other = store.tables.numbered(table)
        there = store.matches.get(other.match) if other and other.match else match
        if _there_since(there, person) >= _there_since(match, person):
            name = match.record.people[person]
            raise BadInputError(f"{name} has gone to table {table}; change the players here first")


def _there_since(match: StoredMatch, person: int) -> float:
    last = match.hands.get(match.last_hand)
    played = last and any(person in result.people for result in last.results)
    return match.last_hand if played else math.inf
