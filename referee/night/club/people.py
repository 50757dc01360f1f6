"""From a typed name to the person whom it means, and a new name for someone."""

from collections.abc import Mapping

from referee.errors import BadInputError
from referee.game.match import Side, side_name
from referee.game.names import AND, check_different, check_name, name_key, people_named
from referee.game.recasting import Recasting
from referee.game.roster import Entrant
from referee.storage.records import MatchRecord
from referee.storage.store import Store


def identify(store: Store, people: dict[int, str], name: str) -> int:
    """`people` are a match's. Someone who is new to it is added, under the name as it is typed."""
    spelt_so = sorted(people, key=lambda person: people[person] != name)
    if person := next((p for p in spelt_so if name_key(people[p]) == name_key(name)), None):
        return person
    person = store.people.add(name)
    store.people.bring_back(person)
    people[person] = name
    return person


def side_meant(store: Store, people: Mapping[int, str], typed: Side) -> Side:
    """A name with & is a team, unless one person has it already: in the match, or on the list."""
    side: list[str] = []
    for name in typed:
        if AND.search(f" {name} ") and not _is_someone(store, people, name):
            side += people_named(name)
        else:
            side.append(name)
    if side[2:]:
        raise BadInputError(f"a team has two players, and {side_name(typed)} has {len(side)}")
    return tuple(side)


def _is_someone(store: Store, people: Mapping[int, str], name: str) -> bool:
    known = store.people.named(name)
    return name_key(name) in map(name_key, people.values()) or bool(known and not known.left)


def check_own_name(name: str) -> None:
    check_name(name)
    check_different([name])
    if AND.search(f" {name} "):
        raise BadInputError("only a team has & in its name")


def rename(store: Store, person: int, name: str) -> None:
    """In every match that they were in. No score changes."""
    check_own_name(name)
    with store.database.transaction():
        if not (matches := [*map(store.matches.get, store.matches.of_person(person))]):
            store.people.get(person)
        others = {p.id: p.name for p in store.people.all()}
        others |= matches[-1].record.people if matches else {}
        if any(p != person and name_key(taken) == name_key(name) for p, taken in others.items()):
            raise BadInputError(f"someone else is named {name} already")
        store.guests.follow(others.get(person, name), name)
        store.people.change(person, name=name)
        for match in matches:
            store.matches.save(match.id, relabelled(match.record, person, name))


def relabelled(record: MatchRecord, person: int, name: str) -> MatchRecord:
    renamed = record.model_copy(update={"people": record.people | {person: name}})
    sides = {old: renamed.side(side) for old, side in record.sides.items()}
    recasting = Recasting.renaming({old: side_name(side) for old, side in sides.items()})
    roster = [Entrant.of(sides[entrant.name], entrant.deck) for entrant in record.roster]
    renamed.roster, renamed.rules = roster, recasting.rules(record.rules)
    if record.table:
        renamed.table = renamed.table_for(record.table, map(recasting.seat, record.table.players))
    renamed.edition += 1
    return renamed
