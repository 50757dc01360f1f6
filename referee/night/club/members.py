"""A club's members: adding one, leaving the list, and a handicap."""

from referee.game.names import name_key
from referee.night.club.people import check_own_name
from referee.storage.store import Store


def enlist(store: Store, name: str) -> int:
    """They stay on the list though they are in no match. Twice is as once."""
    check_own_name(name)
    with store.database.transaction():
        bring_back(store, person := store.people.add(name))
    return person


def strike_off(store: Store, person: int) -> None:
    """Someone who has played keeps their results, and comes back if they play again."""
    with store.database.transaction():
        store.people.change(store.people.get(person).id, member=False, has_left=True)
        store.people.forget_strays()


def bring_back(store: Store, person: int) -> None:
    with store.database.transaction():
        store.people.change(store.people.get(person).id, member=True, has_left=False)


def give_handicap(store: Store, person: int, size: int | None) -> None:
    """It also holds from the next hand on, at any open table where they play alone."""
    with store.database.transaction():
        store.people.change(store.people.get(person).id, handicap=size)
        for match in map(store.matches.get, store.tables.open_matches):
            record = match.record
            if name := next((n for n, side in record.sides.items() if side == (person,)), ""):
                sizes = record.rules.handicaps.items()
                others = {who: n for who, n in sizes if name_key(who) != name_key(name)}
                handicaps = others | ({name: size} if size else {})
                rules = record.rules.model_copy(update={"handicaps": handicaps})
                store.matches.save(match.id, record, rules=rules, edition=record.edition + 1)
