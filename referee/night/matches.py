"""Beginning, resuming and deleting matches, and finding the one that a command is for."""

from referee.errors import BadInputError, ConflictError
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


def still_open(store: Store, number: int | None) -> StoredMatch:
    """For a hand that people add. A match that is named by its `number` must not have been won."""
    match = required(store, number)
    if number and match.standings.winners:
        raise ConflictError("that match has been won meanwhile, so the hand was not added")
    return match


def last_setup(store: Store) -> MatchRecord | None:
    match = store.current_match or store.matches.latest()
    return match.record if match else None


def begin(
    store: Store, roster: list[Entrant], rules: HouseRules, follows: int | None = None
) -> int:
    """At the last match's table, as far as its seats fit."""
    with store.database.transaction():
        record, match = first_record(store, roster, rules, last_setup(store)), store.current_match
        if match and not match.hands:
            store.matches.delete(match.id)
        number = store.matches.add(record.model_copy(update={"follows": follows}))
        store.set(match=number)
        store.people.forget_strays()
    return number


def taking_a_hand(store: Store, match: StoredMatch) -> StoredMatch:
    """The hand after a win starts a new match."""
    if not match.standings.winners:
        return match
    return store.matches.get(begin(store, match.record.roster, match.record.rules, match.id))


def resume(store: Store, number: int) -> None:
    store.set(match=store.matches.get(number).id)


def delete(store: Store, number: int) -> list[int]:
    """Returns its hands, whose footage may go once this is on disk."""
    with store.database.transaction():
        hands = store.matches.get(number).hands
        if store.settings.match == number:
            store.set(match=None)
        store.matches.delete(number)
        store.people.forget_strays()
    return list(hands)
