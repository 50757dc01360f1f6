"""Matches in the database, each folded from its hands in the order in which they were played."""

import json
import time
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from referee.errors import NotFoundError
from referee.game.match import AdjustmentLine, Standings, side_name
from referee.game.rules import LevelAtTarget
from referee.storage.database import InDatabase
from referee.storage.fold import Fold, Line
from referee.storage.records import MatchRecord, Result, Summary


@dataclass(frozen=True)
class StoredMatch:
    id: int
    started: float
    record: MatchRecord
    hands: dict[int, Summary]

    @cached_property
    def summaries(self) -> dict[int, Summary]:
        """Hands from paper are not stored as hands, so their ids are -1, -2 and so on."""
        record = self.record
        if record.paper is None:
            return self.hands
        sides = record.sides.values()
        return {
            -number: Summary(
                results=[
                    Result(people=side, points=points, kings=0, sure=True, called=False)
                    for side, points in zip(sides, row, strict=True)
                    if points is not None
                ],
                counts=True,
                void=False,
                target=None,
                level_at_target=LevelAtTarget.SHARED_WIN,
                carries=True,
                hands=len(record.paper.points),
            )
            for number, row in enumerate(record.paper.points, 1)
        }

    @cached_property
    def fold(self) -> Fold:
        return Fold(self.record, self.summaries)

    @property
    def lines(self) -> list[Line]:
        return self.fold.lines

    @property
    def standings(self) -> Standings:
        return self.fold.standings

    @property
    def has_rivals(self) -> bool:
        """At least two of its sides have played. Otherwise a win is over nobody."""
        lines = (line for line in self.lines if line.counts and not line.after_end)
        ids = {p for line in lines for r in self.summaries[line.id].results for p in r.people}
        played = set(self.record.side(ids))
        return sum(not played.isdisjoint(side) for side in self.standings.sides.values()) > 1

    @property
    def with_newcomers(self) -> Standings:
        """With those who are about to play."""
        standings, roster = self.standings, self.record.roster
        return standings if standings.over else standings.regrouped(e.people for e in roster)

    @property
    def last_hand(self) -> int:
        """Its id, or 0."""
        return max(self.hands, default=0)

    @property
    def deciding_hand(self) -> int | None:
        return next((line.id for line in self.lines if line.standings.over), None)

    @property
    def adjustment_lines(self) -> list[AdjustmentLine]:
        return [
            AdjustmentLine(
                **made.model_dump(include={"id", "points", "reason"}),
                hand=min(self.fold.played_by(made.hand), self.standings.hands),
                player=side_name(self.record.side(made.people)),
            )
            for made in self.record.adjustments
        ]


class Matches(InDatabase):
    def add(self, record: MatchRecord, started: float = 0) -> int:
        return self._database.write(
            "INSERT INTO matches (started, record) VALUES (?,?)",
            *(started or time.time(), record.model_dump_json()),
        )

    def get(self, number: int) -> StoredMatch:
        if not (found := self.between(number, number)):
            raise NotFoundError(f"there is no match {number}")
        return found[0]

    def all(self) -> list[StoredMatch]:
        """The newest first."""
        return self.between(0, 2**62)

    def newest(self, count: int) -> list[StoredMatch]:
        """By when they were played."""
        query = "SELECT id FROM matches ORDER BY started DESC, id DESC LIMIT ?"
        with self._database.reading():
            return [*map(self.get, self._database.column(query, count))]

    def played_since(self, started: float, dated: float) -> list[int]:
        """With those from paper that are `dated` since, which have no hands to be found by."""
        return self._database.column(
            "SELECT match FROM hands WHERE started >= ? UNION "
            "SELECT id FROM matches WHERE started >= ? AND json_extract(record, '$.paper') NOTNULL",
            *(started, dated),
        )

    def games_up_to(self, number: int) -> list[int]:
        """The games of one hand each that rolled on into this match, and itself, in order."""
        return self._database.column(
            "WITH RECURSIVE games(id) AS (SELECT ? UNION SELECT earlier.id FROM games "
            "JOIN matches AS later USING (id) "
            "JOIN matches AS earlier ON earlier.id = json_extract(later.record, '$.follows') "
            "WHERE json_extract(earlier.record, '$.rules.target') IS NULL "
            "AND json_extract(earlier.record, '$.rules.hands') IS NULL) "
            "SELECT id FROM games ORDER BY id",
            number,
        )

    def wins_in(self, numbers: list[int]) -> dict[str, int]:
        """For each side that played in these matches. A win over nobody is none."""
        rows = self._database.rows(
            "SELECT side, count(DISTINCT iif(won AND rated, match, NULL)) FROM results "
            "WHERE match IN (SELECT value FROM json_each(?)) GROUP BY side",
            json.dumps(numbers),
        )
        return dict(rows)

    def latest_at(self, table: int) -> StoredMatch | None:
        return self._latest("coalesce(json_extract(record, '$.table_number'), 0) = ?", table)

    def latest_dealt(self) -> StoredMatch | None:
        """At any numbered table."""
        return self._latest("json_extract(record, '$.table_number')")

    def _latest(self, condition: str, *values: object) -> StoredMatch | None:
        rows = self._database.rows(
            f"SELECT id FROM matches WHERE {condition} AND NOT json_extract(record, '$.imported') "
            "AND json_extract(record, '$.paper') IS NULL ORDER BY id DESC LIMIT 1",
            *values,
        )
        return self.get(rows[0][0]) if rows else None

    def of_person(self, person: int) -> list[int]:
        query = "SELECT id FROM matches WHERE json_extract(record, ?) IS NOT NULL"
        return self._database.column(query, f'$.people."{person}"')

    def save(self, number: int, record: MatchRecord, **changes: object) -> None:
        text = record.model_copy(update=changes).model_dump_json()
        self._database.write("UPDATE matches SET record = ? WHERE id = ?", text, number)

    def redate(self, number: int, started: float) -> None:
        self._database.write("UPDATE matches SET started = ? WHERE id = ?", started, number)

    def delete(self, number: int) -> None:
        self._database.write("DELETE FROM matches WHERE id = ?", number)

    def between(self, first: int, last: int) -> list[StoredMatch]:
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
