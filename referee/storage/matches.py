"""Matches in the database, with their running totals."""

import itertools
import time
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from referee.errors import NotFoundError
from referee.game.match import NO_HANDS, Standings
from referee.storage.database import Database
from referee.storage.records import MatchRecord, Summary


@dataclass(frozen=True)
class StoredMatch:
    id: int
    started: float
    record: MatchRecord
    hands: dict[int, Summary]  # in the order in which they were played

    @cached_property
    def running(self) -> list[Standings]:
        """Before the first hand, and after each."""

        def add(before: Standings, hand: Summary) -> Standings:
            return before.after(hand.points, self.record.rules) if hand.counts else before

        return list(itertools.accumulate(self.hands.values(), add, initial=NO_HANDS))

    @property
    def standings(self) -> Standings:
        return self.running[-1]


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, record: MatchRecord, started: float = 0) -> int:
        return self._database.write(
            "INSERT INTO matches (started, record) VALUES (?,?)",
            *(started or time.time(), record.model_dump_json()),
        )

    def get(self, number: int) -> StoredMatch:
        if not (found := self._between(number, number)):
            raise NotFoundError(f"there is no match {number}")
        return found[0]

    def all(self) -> list[StoredMatch]:
        """The newest first."""
        return self._between(0, 2**62)

    def latest(self) -> StoredMatch | None:
        """That was played here."""
        query = "SELECT max(id) FROM matches WHERE NOT json_extract(record, '$.imported')"
        ((number,),) = self._database.rows(query)
        return self.get(number) if number else None

    def save(self, number: int, record: MatchRecord) -> None:
        text = record.model_dump_json()
        self._database.write("UPDATE matches SET record = ? WHERE id = ?", text, number)

    def delete(self, number: int) -> None:
        self._database.write("DELETE FROM matches WHERE id = ?", number)

    def _between(self, first: int, last: int) -> list[StoredMatch]:
        rows = self._database.rows
        hands: defaultdict[int, dict[int, Summary]] = defaultdict(dict)
        query = "SELECT match, id, summary FROM hands WHERE match BETWEEN ? AND ? ORDER BY id"
        for match, number, summary in rows(query, first, last):
            hands[match][number] = Summary.model_validate_json(summary)
        query = "SELECT id, started, record FROM matches WHERE id BETWEEN ? AND ? ORDER BY id DESC"
        return [
            _renamed(number, started, MatchRecord.model_validate_json(record), hands[number])
            for number, started, record in rows(query, first, last)
        ]


def _renamed(
    number: int, started: float, record: MatchRecord, hands: dict[int, Summary]
) -> StoredMatch:
    for hand, summary in hands.items():
        now = {name: record.name_now(name, hand) for name in summary.points}
        summary.points = {now[name]: points for name, points in summary.points.items()}
        summary.unsure = [now[name] for name in summary.unsure]
        summary.caller = summary.caller and now[summary.caller]
    return StoredMatch(number, started, record, hands)
