"""The phones that have joined, each known by a token of which only the hash is kept."""

import hashlib
import secrets
from dataclasses import dataclass
from enum import StrEnum

from referee.errors import BadInputError, NotFoundError
from referee.game.names import name_key
from referee.storage.database import InDatabase

MOST_GUESTS = 200


class Role(StrEnum):
    PLAYER = "player"
    CAMERA = "camera"
    SCOREKEEPER = "scorekeeper"
    HOST = "host"


@dataclass(frozen=True)
class Guest:
    id: int
    name: str
    role: Role


class Guests(InDatabase):
    def add(self, name: str, role: Role) -> str:
        """Returns the guest's token."""
        if len(self.all()) >= MOST_GUESTS:
            raise BadInputError(f"{MOST_GUESTS} phones have joined; the host can make a new code")
        token = secrets.token_urlsafe(24)
        statement = "INSERT INTO guests (token_hash, name, role) VALUES (?,?,?)"
        self._database.write(statement, _hashed(token), name, role)
        return token

    def holder(self, token: str) -> Guest | None:
        return next(iter(self._found("WHERE token_hash = ?", _hashed(token))), None)

    def all(self) -> list[Guest]:
        return self._found("ORDER BY id")

    def appoint(self, number: int, role: Role) -> None:
        if not self._found("WHERE id = ?", number):
            raise NotFoundError(f"there is no guest {number}")
        self._database.write("UPDATE guests SET role = ? WHERE id = ?", role, number)

    def rename(self, number: int, name: str) -> None:
        self._database.write("UPDATE guests SET name = ? WHERE id = ?", name, number)

    def follow(self, old_name: str, new_name: str) -> None:
        """A phone is known by its player's name, so it takes their new one."""
        for guest in self.all():
            if name_key(guest.name) == name_key(old_name):
                self.rename(guest.id, new_name)

    def remove(self, number: int) -> None:
        self._database.write("DELETE FROM guests WHERE id = ?", number)

    def clear(self, but: Role | None = None) -> None:
        self._database.write("DELETE FROM guests WHERE role IS NOT ?", but)

    def _found(self, clause: str, *values: object) -> list[Guest]:
        rows = self._database.rows(f"SELECT id, name, role FROM guests {clause}", *values)
        return [Guest(number, name, Role(role)) for number, name, role in rows]


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
