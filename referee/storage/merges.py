"""Each merge of two people, and for each match what it takes to part them again."""

from dataclasses import dataclass

from pydantic import BaseModel, TypeAdapter

from referee.errors import NotFoundError
from referee.storage.database import InDatabase
from referee.storage.people import StoredPerson

_BOTH = TypeAdapter(tuple[StoredPerson, StoredPerson])


@dataclass(frozen=True)
class Merge:
    id: int
    gone: StoredPerson  # each as they were before it
    kept: StoredPerson
    undone: bool  # and some matches have yet to go back


class Share(BaseModel):
    """The part of one match that was played by the entry that has gone."""

    name: str  # as it was spelt there
    seated: bool  # so whatever is not listed below is theirs
    hands: dict[int, dict[int, bool]] = {}  # for each seating that had either: whether it was they
    adjustments: dict[int, bool] = {}

    def has_seating(self, hand: int, change: int) -> bool:
        """One that was made since goes as the hand's last did."""
        known = self.hands.get(hand)
        return known.get(change, known[max(known)]) if known else self.seated

    def has_adjustment(self, adjustment: int) -> bool:
        return self.adjustments.get(adjustment, self.seated)


class Merges(InDatabase):
    """A match that has no share yet is still to be moved."""

    def add(self, gone: StoredPerson, kept: StoredPerson, matches: list[int]) -> Merge:
        number = self._database.write(
            "INSERT INTO merges (gone, kept, record) VALUES (?,?,?)",
            *(gone.id, kept.id, _BOTH.dump_json((gone, kept)).decode()),
        )
        for match in matches:
            self._database.write("INSERT INTO merged_matches VALUES (?,?,NULL)", number, match)
        return self.get(number)

    def get(self, number: int) -> Merge:
        if not (found := self._where("id = ?", number)):
            raise NotFoundError(f"there is no merge {number}")
        return found[0]

    def standing(self) -> list[Merge]:
        """Into someone who is on the list now. The latest comes first."""
        return self._where("NOT undone AND kept IN (SELECT id FROM people)")

    def unfinished(self) -> list[Merge]:
        return self._where(
            "undone OR id IN (SELECT merge FROM merged_matches WHERE record IS NULL)"
        )

    def resting_on(self, merge: Merge) -> list[Merge]:
        """Later ones that took its kept entry away, or put another in one of its matches."""
        return self._where(
            "id > ? AND (gone = ? OR kept = ? AND id IN (SELECT merge FROM merged_matches "
            "WHERE match IN (SELECT match FROM merged_matches WHERE merge = ?)))",
            *(merge.id, merge.kept.id, merge.kept.id, merge.id),
        )

    def waiting(self, merge: Merge) -> list[int]:
        """The matches that are still to be moved, or moved back. The oldest comes first."""
        query = (
            "SELECT match FROM merged_matches WHERE merge = ? AND (record IS NOT NULL) = ? "
            "ORDER BY match"
        )
        return self._database.column(query, merge.id, merge.undone)

    def keep_share(self, merge: Merge, match: int, share: Share) -> None:
        statement = "UPDATE merged_matches SET record = ? WHERE merge = ? AND match = ?"
        self._database.write(statement, share.model_dump_json(), merge.id, match)

    def share(self, merge: Merge, match: int) -> Share:
        query = "SELECT record FROM merged_matches WHERE merge = ? AND match = ?"
        return Share.model_validate_json(self._database.rows(query, merge.id, match)[0][0])

    def release(self, merge: Merge, match: int) -> None:
        statement = "DELETE FROM merged_matches WHERE merge = ? AND match = ?"
        self._database.write(statement, merge.id, match)

    def turn_back(self, merge: Merge) -> Merge:
        self._database.write("UPDATE merges SET undone = 1 WHERE id = ?", merge.id)
        return self.get(merge.id)

    def forget(self, merge: Merge) -> None:
        self._database.write("DELETE FROM merges WHERE id = ?", merge.id)

    def _where(self, condition: str, *values: object) -> list[Merge]:
        query = f"SELECT id, record, undone FROM merges WHERE {condition} ORDER BY id DESC"
        return [
            Merge(number, *_BOTH.validate_json(record), bool(undone))
            for number, record, undone in self._database.rows(query, *values)
        ]
