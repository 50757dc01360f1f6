"""Beginning and resuming matches. Each changes one table alone."""

from referee.errors import BadInputError, ConflictError
from referee.game.names import check_different, check_name, name_key
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.night.club.lineups import first_record
from referee.night.club.presence import check_present, check_seating, elsewhere
from referee.storage.matches import StoredMatch
from referee.storage.records import MatchRecord
from referee.storage.store import Store
from referee.storage.tables import HOME, Place


def last_setup(store: Store, table: int) -> MatchRecord | None:
    """Of the match that is at this table, or else of the last that was."""
    place = store.tables.numbered(table)
    if place and place.match:
        return store.matches.get(place.match).record
    return match.record if (match := store.matches.latest_at(table)) else None


def usual_group(store: Store, table: int) -> str | None:
    """A club's match that is finished at home doesn't make the club the home table's group."""
    last = last_setup(store, table)
    if table == HOME and last and last.table_number:
        last = match.record if (match := store.matches.latest_at(HOME)) else None
    elif table != HOME and last is None:
        last = match.record if (match := store.matches.latest_dealt()) else None
    return last.group if last else None


def begin(
    store: Store, place: Place, roster: list[Entrant], rules: HouseRules, **fields: object
) -> int:
    """It keeps the table's group, and its seats as far as they fit. `fields` are of its record."""
    with store.database.transaction():
        record = first_record(store, roster, rules, last_setup(store, place.number))
        check_seating(store, place.number, record)
        fields = {"group": usual_group(store, place.number)} | fields
        return _put_at(store, place, record.model_copy(update=fields))


def begin_again(store: Store, place: Place) -> int:
    if (last := last_setup(store, place.number)) is None:
        raise BadInputError("there has been no match yet")
    return begin(store, place, last.roster, last.rules, group=last.group)


def taking_a_hand(store: Store, match: StoredMatch, watched: bool = False) -> StoredMatch:
    """The hand after a win starts a new match, at the same table.

    A hand that is being `watched` can't be refused. If one of its players has gone to another
    table, the page asks who sits where.
    """
    if not match.standings.over:
        if not watched:
            check_present(store, match)
        return match
    if (place := store.tables.with_match(match.id)) is None:
        raise ConflictError("that match has been won meanwhile, so the hand was not added")
    last = match.record
    record = first_record(store, last.roster, last.rules, last)
    if not watched:
        check_seating(store, place.number, record)
    guessed = record.guessed or bool(elsewhere(store, place.number, record))
    fields = {"group": last.group, "follows": match.id, "guessed": guessed}
    return store.matches.get(_put_at(store, place, record.model_copy(update=fields)))


def _put_at(store: Store, place: Place, record: MatchRecord) -> int:
    number = store.matches.add(record.model_copy(update={"table_number": place.number or None}))
    store.tables.put(place.number, number)
    if place.match:
        drop_if_unplayed(store, place.match)
    store.people.forget_strays()
    return number


def drop_if_unplayed(store: Store, number: int) -> None:
    match = store.matches.get(number)
    if not (match.lines or match.record.adjustments or store.drafts.waiting([number])):
        store.matches.delete(number)


def spelt_as_before(store: Store, group: str | None) -> str | None:
    if group is None:
        return None
    check_name(group)
    check_different([group])
    return next((g for g in store.seasons.groups() if name_key(g) == name_key(group)), group)


def resume(store: Store, number: int, with_camera: bool) -> None:
    """At its own table. On a club night, one that had no number gets a table for itself.

    If it is open already, the camera may go to it.
    """
    with store.database.transaction():
        record, places = store.matches.get(number).record, store.tables.all()
        if record.paper:
            raise BadInputError("a match from paper is over, and can't be resumed")
        if place := store.tables.with_match(number):
            if with_camera:
                store.tables.bring_camera(place.number)
            return
        table = places[-1].number and (record.table_number or places[-1].number + 1)
        check_seating(store, table, record)
        store.tables.put(table, number)
