"""Matches in the database, each folded from its hands in the order in which they were played."""

import time
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from referee.errors import NotFoundError
from referee.game.match import Goal, Standings, side_name
from referee.storage.database import Database
from referee.storage.records import MatchRecord, Summary


@dataclass(frozen=True)
class Line:
    """One hand on a match's score sheet."""

    id: int
    number: int | None  # as people count hands: one that doesn't count has none
    points: dict[str, int]
    kings: dict[str, int]
    unsure: list[str]
    caller: str | None
    counts: bool  # it is over, and not void
    void: bool
    after_end: bool  # the match had been won by then, so it adds nothing
    standings: Standings  # after it


@dataclass(frozen=True)
class StoredMatch:
    id: int
    started: float
    record: MatchRecord
    hands: dict[int, Summary]

    @cached_property
    def lines(self) -> list[Line]:
        lines, standings, counted = [], Standings(), 0
        for number, hand in self.hands.items():
            results = {self.record.side(result.people): result for result in hand.results}
            after_end = bool(standings.winners)
            counted += hand.counts
            if hand.counts and not after_end:
                standings = standings.regrouped(results) if hand.carries else standings
                points = {side: result.points for side, result in results.items()}
                standings = standings.after(points, Goal(hand.target, hand.level_at_target))
            named = {side_name(side): result for side, result in results.items()}
            lines.append(
                Line(
                    id=number,
                    number=counted if hand.counts else None,
                    points={name: result.points for name, result in named.items()},
                    kings={name: result.kings for name, result in named.items()},
                    unsure=[name for name, result in named.items() if not result.sure],
                    caller=next((name for name, result in named.items() if result.called), None),
                    counts=hand.counts,
                    void=hand.void,
                    after_end=after_end,
                    standings=standings,
                )
            )
        return lines

    @property
    def standings(self) -> Standings:
        return self.lines[-1].standings if self.lines else Standings()

    @property
    def deciding_hand(self) -> int | None:
        return next((line.id for line in self.lines if line.standings.winners), None)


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

    def with_person(self, person: int) -> list[StoredMatch]:
        query = "SELECT id FROM matches WHERE json_extract(record, ?) IS NOT NULL"
        rows = self._database.rows(query, f'$.people."{person}"')
        return [self.get(number) for (number,) in rows]

    def save(self, number: int, record: MatchRecord) -> None:
        text = record.model_dump_json()
        self._database.write("UPDATE matches SET record = ? WHERE id = ?", text, number)

    def delete(self, number: int) -> None:
        self._database.write("DELETE FROM matches WHERE id = ?", number)

    def _between(self, first: int, last: int) -> list[StoredMatch]:
        hands: defaultdict[int, dict[int, Summary]] = defaultdict(dict)
        with self._database.reading():
            query = "SELECT match, id, summary FROM hands WHERE match BETWEEN ? AND ? ORDER BY id"
            summaries = self._database.rows(query, first, last)
            query = "SELECT id, started, record FROM matches WHERE id BETWEEN ? AND ? ORDER BY id"
            matches = self._database.rows(query, first, last)
        for match, number, summary in summaries:
            hands[match][number] = Summary.model_validate_json(summary)
        return [
            StoredMatch(number, started, MatchRecord.model_validate_json(record), hands[number])
            for number, started, record in reversed(matches)
        ]
