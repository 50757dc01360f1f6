"""The commands that have been carried out, so that one which is sent again acts only once."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from referee.errors import ConflictError
from referee.storage.database import InDatabase

Answer = TypeVar("Answer", bound=int | None)


@dataclass(frozen=True)
class Command:
    id: str  # chosen by its sender
    request: str  # a digest of what it asks


class Commands(InDatabase):
    def once(self, command: Command | None, act: Callable[[], Answer]) -> Answer:
        """The command is noted in the same transaction as its effect, so a kill can't part them."""
        database = self._database
        with database.transaction():
            if command is None:
                return act()
            query = "SELECT request, answer FROM commands WHERE id = ?"
            for request, text in database.rows(query, command.id):
                if request != command.request:
                    raise ConflictError("that was saved already, before it was changed here")
                answer: Answer = json.loads(text)
                return answer
            answer = act()
            statement = "INSERT INTO commands VALUES (?,?,?)"
            database.write(statement, command.id, command.request, json.dumps(answer))
            return answer
