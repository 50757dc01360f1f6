"""The counts that players have sent from their own phones, until their hand is added."""

import json

from pydantic import TypeAdapter

from referee.game.decisions import TypedCount
from referee.storage.database import InDatabase
from referee.storage.matches import StoredMatch

_COUNT: TypeAdapter[TypedCount] = TypeAdapter(TypedCount)


class HandedIn(InDatabase):
    """A count is for the hand after the match's last, and lapses once any hand is added."""

    def keep(self, match: StoredMatch, count: TypedCount) -> None:
        """In place of any that its player has sent before."""
        self._database.write(
            "INSERT OR REPLACE INTO handed_in VALUES (?,?,?,?)",
            *(match.id, _sides(match)[count.player], match.last_hand, count.model_dump_json()),
        )

    def waiting(self, match: StoredMatch) -> list[TypedCount]:
        """Of those who are still playing, under the names that they have now."""
        query = "SELECT people, count FROM handed_in WHERE match = ? AND after = ?"
        sent = dict(self._database.rows(query, match.id, match.last_hand))
        return [
            _COUNT.validate_json(sent[people]).model_copy(update={"player": name})
            for name, people in _sides(match).items()
            if people in sent
        ]


def _sides(match: StoredMatch) -> dict[str, str]:
    return {name: json.dumps(sorted(side)) for name, side in match.record.sides.items()}
