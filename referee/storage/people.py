"""The members, and all who are in a match. A name is a person's label, and theirs alone."""

from dataclasses import astuple, dataclass

from referee.errors import NotFoundError
from referee.game.names import name_key
from referee.storage.database import InDatabase

PERSON_FIELDS = "id, name, deck, handicap, member, has_left"


@dataclass(frozen=True)
class StoredPerson:
    id: int
    name: str
    deck: int | None  # the one that they last held
    handicap: int | None  # the size of their Nertz pile, when they play alone
    member: bool  # they are kept even if they are in no match
    left: bool  # they are off the list, and their results stay


class People(InDatabase):
    def all(self) -> list[StoredPerson]:
        rows = self._database.rows(f"SELECT {PERSON_FIELDS} FROM people ORDER BY id")
        return [
            StoredPerson(id_, name, deck, size, bool(member), bool(left))
            for id_, name, deck, size, member, left in rows
        ]

    def get(self, person: int) -> StoredPerson:
        if not (found := next((p for p in self.all() if p.id == person), None)):
            raise NotFoundError(f"there is no person {person}")
        return found

    def named(self, name: str) -> StoredPerson | None:
        return next((p for p in self.all() if name_key(p.name) == name_key(name)), None)

    def add(self, name: str) -> int:
        """Unless someone has that name already. Returns their id."""
        if known := self.named(name):
            return known.id
        return self._database.write("INSERT INTO people (name) VALUES (?)", name)

    def put(self, person: StoredPerson) -> None:
        statement = f"INSERT OR REPLACE INTO people ({PERSON_FIELDS}) VALUES (?,?,?,?,?,?)"
        self._database.write(statement, *astuple(person))

    def delete(self, person: int) -> None:
        self._database.write("DELETE FROM people WHERE id = ?", person)

    def change(self, person: int, **columns: object) -> None:
        changes = ", ".join(f"{column} = ?" for column in columns)
        self._database.write(f"UPDATE people SET {changes} WHERE id = ?", *columns.values(), person)

    def bring_back(self, person: int) -> None:
        self._database.write("UPDATE people SET has_left = 0 WHERE id = ? AND has_left", person)

    def forget_strays(self) -> None:
        """Those who are in no match any more, such as a mistyped name, and merges into them."""
        self._database.write(
            "DELETE FROM people WHERE NOT member AND NOT EXISTS ("
            "SELECT 1 FROM results WHERE person = people.id AND match NOT IN stale) "
            "AND NOT EXISTS (SELECT 1 FROM merges JOIN merged_matches ON merge = merges.id "
            "WHERE people.id IN (gone, kept)) AND id NOT IN ("
            "SELECT CAST(person.key AS INTEGER) "
            "FROM matches, json_each(matches.record, '$.people') AS person)"
        )
        self._database.write(
            "DELETE FROM merges WHERE id NOT IN ("
            "WITH RECURSIVE live(id, gone) AS ("
            "SELECT id, gone FROM merges WHERE kept IN (SELECT id FROM people) UNION "
            "SELECT merges.id, merges.gone FROM merges JOIN live ON kept = live.gone) "
            "SELECT id FROM live)"
        )
