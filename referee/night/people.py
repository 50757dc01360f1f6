"""From a typed name to the person whom it means, and a new name for someone."""

from referee.errors import BadInputError
from referee.game.match import side_name
from referee.game.names import check_different, check_name, name_key
from referee.game.recasting import Recasting
from referee.game.roster import Entrant
from referee.storage.records import MatchRecord
from referee.storage.store import Store


def identify(store: Store, people: dict[int, str], name: str) -> int:
    """`people` are a match's. Someone who is new to it is added, under the name as it is typed."""
    spelt_so = sorted(people, key=lambda person: people[person] != name)
    if person := next((p for p in spelt_so if name_key(people[p]) == name_key(name)), None):
        return person
    known = store.people.named(name)
    person = known.id if known else store.people.add(name)
    people[person] = name
    return person


def check_own_name(name: str) -> None:
    check_name(name)
    check_different([name])
    if " & " in name:
        raise BadInputError("only a team has & in its name")


def rename(store: Store, person: int, name: str) -> None:
    """In every match that they were in. No score changes."""
    check_own_name(name)
    with store.database.transaction():
        if not (matches := store.matches.with_person(person)):
            store.people.get(person)
        others = {p.id: p.name for p in store.people.all()}
        others |= matches[-1].record.people if matches else {}
        if any(p != person and name_key(taken) == name_key(name) for p, taken in others.items()):
            raise BadInputError(f"someone else is named {name} already")
        store.people.rename(person, name)
        for match in matches:
            store.matches.save(match.id, relabelled(match.record, person, name))


def relabelled(record: MatchRecord, person: int, name: str) -> MatchRecord:
    renamed = record.model_copy(update={"people": record.people | {person: name}})
    sides = {entrant.name: renamed.side(record.ids(entrant.people)) for entrant in record.roster}
    recasting = Recasting.renaming({old: side_name(side) for old, side in sides.items()})
    roster = [Entrant.of(sides[entrant.name], entrant.deck) for entrant in record.roster]
    table = record.table
    if table:
        teams = {entrant.name for entrant in roster if entrant.partner}
        table = table.seating(map(recasting.seat, table.players), teams)
    fields = {"roster": roster, "rules": recasting.rules(record.rules), "table": table}
    return renamed.model_copy(update=fields | {"edition": record.edition + 1})
