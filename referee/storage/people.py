"""The members, and all who are in a match. A name is a person's label, and theirs alone."""

from dataclasses import dataclass

from referee.errors import NotFoundError
from referee.game.names import name_key
from referee.storage.database import Database


@dataclass(frozen=True)
class StoredPerson:
    id: int
    name: str
    deck: int | None  # the one that they last held
    handicap: int | None  # the size of their Nertz pile, when they play alone
    member: bool  # they are kept even if they are in no match


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[StoredPerson]:
        rows = self._database.rows(
            "SELECT id, name, deck, handicap, member FROM people ORDER BY id"
        )
        return [StoredPerson(id_, name, deck, size, bool(on)) for id_, name, deck, size, on in rows]

    def get(self, person: int) -> StoredPerson:
        if not (found := next((p for p in self.all() if p.id == person), None)):
            raise NotFoundError(f"there is no person {person}")
        return found

    def named(self, name: str) -> StoredPerson | None:
        return next((p for p in self.all() if name_key(p.name) == name_key(name)), None)

    def add(self, name: str) -> int:
        return self._database.write("INSERT INTO people (name) VALUES (?)", name)

    def rename(self, person: int, name: str) -> None:
        self._database.write("UPDATE people SET name = ? WHERE id = ?", name, person)

    def give_deck(self, person: int, deck: int | None) -> None:
        self._database.write("UPDATE people SET deck = ? WHERE id = ?", deck, person)

    def give_handicap(self, person: int, size: int | None) -> None:
        self._database.write("UPDATE people SET handicap = ? WHERE id = ?", size, person)

    def set_member(self, person: int, member: bool) -> None:
        self._database.write("UPDATE people SET member = ? WHERE id = ?", member, person)

    def forget_strays(self) -> None:
        """Those who are in no match any more, such as a name that was mistyped."""
        self._database.write(
            "DELETE FROM people WHERE NOT member AND NOT EXISTS ("
            "SELECT 1 FROM results WHERE person = people.id AND match NOT IN stale) AND id NOT IN ("
            "SELECT CAST(person.key AS INTEGER) "
            "FROM matches, json_each(matches.record, '$.people') AS person)"
        )
