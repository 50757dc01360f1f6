"""Matches in the database, each folded from its hands in the order in which they were played."""

import json
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import BaseModel, Field

from referee.errors import NotFoundError
from referee.game.match import Goal, Standings, side_name
from referee.game.rules import LevelAtTarget
from referee.game.undecided import UnsureScore, deciding, near_wins
from referee.storage.database import Database
from referee.storage.records import MatchRecord, Result, Summary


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
    decider: UnsureScore | None  # of a win that is pending


class Amendment(BaseModel):
    """An adjustment, as a score sheet shows it."""

    id: int
    hand: int = Field(description="How many hands had been played")
    player: str
    points: int
    reason: str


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
        sides = [record.ids(entrant.people) for entrant in record.roster]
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
    def lines(self) -> list[Line]:
        lines, standings, counted = [], self._adjusted(Standings(), None), 0
        unsure, near, decider = list[UnsureScore](), list[UnsureScore](), None
        for number, hand in self.summaries.items():
            results = {self.record.side(result.people): result for result in hand.results}
            after_end = standings.over
            counted += hand.counts
            if hand.counts and not after_end:
                standings = standings.regrouped(results) if hand.carries else standings
                points = {side: result.points for side, result in results.items()}
                goal = Goal(hand.target, hand.level_at_target, hand.hands)
                standings = self._adjusted(standings, number).after(points, goal)
                unsure += [
                    UnsureScore(number, side_name(s), r.swings)
                    for s, r in results.items()
                    if r.swings
                ]
                if decider := deciding(standings, unsure, near):
                    standings = replace(standings, winners=(), pending=standings.winners)
                near += near_wins(standings, unsure)
            elif not after_end:
                standings = self._adjusted(standings, number)
            if number == self.record.finished_after:
                standings = standings.finished()
            if self.record.paper and standings.winners:  # whoever sat the last hand out may win
                standings = replace(
                    standings, playing=tuple(standings.totals), winners=()
                ).finished()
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
                    decider=decider if standings.pending else None,
                )
            )
        return lines

    @property
    def standings(self) -> Standings:
        return self.lines[-1].standings if self.lines else self._adjusted(Standings(), None)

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
    def amendments(self) -> list[Amendment]:
        """One that goes with a hand after the end adds nothing, and is left out."""
        played = {None: 0} | {n.id: n.standings.hands for n in self.lines if not n.after_end}
        return [
            Amendment(
                **made.model_dump(include={"id", "points", "reason"}),
                hand=played[made.hand],
                player=side_name(self.record.side(made.people)),
            )
            for made in self.record.adjustments
            if made.hand in played
        ]

    def _adjusted(self, standings: Standings, hand: int | None) -> Standings:
        for made in self.record.adjustments:
            if made.hand == hand:
                standings = standings.adjusted(self.record.side(made.people), made.points)
        return standings


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database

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
            return [self.get(number) for (number,) in self._database.rows(query, count)]

    def played_since(self, started: float) -> list[int]:
        rows = self._database.rows("SELECT DISTINCT match FROM hands WHERE started >= ?", started)
        return [number for (number,) in rows]

    def games_up_to(self, number: int) -> list[int]:
        """The games of one hand each that rolled on into this match, and itself, in order."""
        rows = self._database.rows(
            "WITH RECURSIVE games(id) AS (SELECT ? UNION SELECT earlier.id FROM games "
            "JOIN matches AS later USING (id) "
            "JOIN matches AS earlier ON earlier.id = json_extract(later.record, '$.follows') "
            "WHERE json_extract(earlier.record, '$.rules.target') IS NULL "
            "AND json_extract(earlier.record, '$.rules.hands') IS NULL) "
            "SELECT id FROM games ORDER BY id",
            number,
        )
        return [game for (game,) in rows]

    def wins_in(self, numbers: list[int]) -> dict[str, int]:
        """For each side that played in these matches."""
        rows = self._database.rows(
            "SELECT side, count(DISTINCT iif(won, match, NULL)) FROM results "
            "WHERE match IN (SELECT value FROM json_each(?)) GROUP BY side",
            json.dumps(numbers),
        )
        return {row[0]: row[1] for row in rows}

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

    def with_person(self, person: int) -> list[StoredMatch]:
        query = "SELECT id FROM matches WHERE json_extract(record, ?) IS NOT NULL"
        rows = self._database.rows(query, f'$.people."{person}"')
        return [self.get(number) for (number,) in rows]

    def save(self, number: int, record: MatchRecord) -> None:
        text = record.model_dump_json()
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
