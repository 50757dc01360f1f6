"""Which match, or which table, a command is for. With several open, nothing is guessed."""

from referee.errors import BadInputError, ConflictError
from referee.storage.matches import StoredMatch
from referee.storage.store import Store
from referee.storage.tables import Place

SEVERAL = "several tables are open, so the request must name its match"


def check_named(store: Store, target: int | None) -> None:
    """`target` is a match, or one of its hands."""
    if target is None and store.tables.open_matches[1:]:
        raise ConflictError(SEVERAL)


def required(store: Store, number: int | None) -> StoredMatch:
    """With no `number`, the only one that is open."""
    with store.database.reading():
        check_named(store, number)
        if not (number := number or next(iter(store.tables.open_matches), None)):
            raise BadInputError("no match has been started")
        return store.matches.get(number)


def still_open(store: Store, number: int | None) -> StoredMatch:
    """For a hand that people add. A match that is named by its `number` must not have been won.

    A game of one hand rolls on into the next, unless that has begun already.
    """
    match = required(store, number)
    rolls = match.record.rules.each_hand_is_a_game
    if number and match.standings.over and not (rolls and store.tables.with_match(number)):
        raise ConflictError("that match has been won meanwhile, so the hand was not added")
    return match


def under_the_camera(store: Store, number: int | None) -> Place:
    """For what comes from the camera's picture. A match that is named must be at its table."""
    with store.database.reading():
        if (place := store.tables.filmed) is None:
            raise ConflictError("the camera is at no table; bring it to one first")
        if place.match:
            check_named(store, number)
        if number not in (None, place.match):
            raise ConflictError("that match is not at the camera's table")
        return place


def table_of(store: Store, match: int | None, table: int | None) -> Place:
    """Where `match` is being played, or the `table` that has none, or else the only one in use."""
    if match:
        place = store.tables.with_match(match)
        if place is None or table not in (None, place.number):
            raise ConflictError("that match has left its table meanwhile; nothing was changed")
        return place
    if table is not None:
        if (place := store.tables.numbered(table)) is None:
            raise ConflictError("that table is closed; nothing was changed")
        if place.match:
            raise ConflictError(f"{place.name} has a match now; nothing was changed")
        return place
    places = store.tables.all()
    first, *others = [place for place in places if place.match] or places
    if others:
        raise ConflictError(SEVERAL)
    return first
