"""Beginning, resuming and deleting matches, and finding the one that a command is for."""

from referee.errors import BadInputError, ConflictError
from referee.game.names import check_different, check_name, name_key
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.night.lineups import first_record
from referee.storage.matches import StoredMatch
from referee.storage.records import MatchRecord
from referee.storage.store import Store


def required(store: Store, number: int | None = None) -> StoredMatch:
    """With no `number`, the one being played."""
    if (match := store.matches.get(number) if number else store.current_match) is None:
        raise BadInputError("no match has been started")
    return match


def still_open(store: Store, number: int | None, roll_on: bool = False) -> StoredMatch:
    """For a hand that people add. A match that is named by its `number` must not have been won.

    A game of one hand may `roll_on` into the next, unless that has begun already.
    """
    match = required(store, number)
    rolls = roll_on and match.record.rules.each_hand_is_a_game
    if number and match.standings.over and not (rolls and number in store.settings.open_matches):
        raise ConflictError("that match has been won meanwhile, so the hand was not added")
    return match


def last_setup(store: Store) -> MatchRecord | None:
    match = store.current_match or store.matches.latest()
    return match.record if match else None


def begin(
    store: Store,
    roster: list[Entrant],
    rules: HouseRules,
    after: int | None = None,
    **fields: object,
) -> int:
    """At the table of the match that it comes `after`, if that is open; else at the camera's.

    It keeps that match's group, and its seats as far as they fit. `fields` are of its record.
    """
    with store.database.transaction():
        settings = store.settings
        replaced = after if after in settings.open_matches else settings.match
        last = store.matches.get(replaced).record if replaced else last_setup(store)
        table = next((n for n, match in settings.tables.items() if match == replaced), None)
        fields = {"group": last and last.group, "table_number": table} | fields
        record = first_record(store, roster, rules, last).model_copy(update=fields)
        number = store.matches.add(record)
        _replace(store, replaced, number)
        if replaced:
            drop_if_unplayed(store, replaced)
        store.people.forget_strays()
    return number


def _replace(store: Store, old: int | None, new: int | None) -> None:
    settings = store.settings
    tables = {n: new if match == old else match for n, match in settings.tables.items()}
    store.set(
        match=new if settings.match == old else settings.match,
        tables={table: match for table, match in tables.items() if match},
    )


def drop_if_unplayed(store: Store, number: int) -> None:
    match = store.matches.get(number)
    if not (match.lines or match.record.adjustments):
        store.matches.delete(number)


def spelt_as_before(store: Store, group: str | None) -> str | None:
    if group is None:
        return None
    check_name(group)
    check_different([group])
    return next((g for g in store.seasons.groups() if name_key(g) == name_key(group)), group)


def taking_a_hand(store: Store, match: StoredMatch) -> StoredMatch:
    """The hand after a win starts a new match."""
    if not match.standings.over:
        return match
    record = match.record
    number = begin(store, record.roster, record.rules, match.id, follows=match.id)
    return store.matches.get(number)


def resume(store: Store, number: int) -> None:
    """The camera goes to its table. One that is at no table takes the camera's."""
    with store.database.transaction():
        if store.matches.get(number).record.paper:
            raise BadInputError("a match from paper is over, and can't be resumed")
        if number not in store.settings.open_matches:
            _replace(store, store.settings.match, number)
        store.set(match=number)


def delete(store: Store, number: int) -> list[int]:
    """Returns its hands, whose footage may go once this is on disk."""
    with store.database.transaction():
        hands = store.matches.get(number).hands
        _replace(store, number, None)
        store.matches.delete(number)
        store.people.forget_strays()
    return list(hands)
