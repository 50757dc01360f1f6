"""Hands in the database: their events, and the table's decisions about them."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from referee.errors import BadInputError, NotFoundError
from referee.game.decisions import Decision
from referee.game.hand import Entry, Hand
from referee.game.outcome import Outcome, check_decisions, outcome
from referee.game.roster import names
from referee.storage.database import Database
from referee.storage.records import DECISIONS, HandRecord, Summary, event_from_json, event_to_json

MOST_DECISIONS = 2000
LEAST_PLAYS = 4


@dataclass(frozen=True)
class StoredHand:
    id: int
    match: int
    started: float
    finished: bool  # the camera has had its last word
    record: HandRecord
    hand: Hand
    batches: tuple[tuple[Decision, ...], ...]  # each is undone as one

    @property
    def decisions(self) -> list[Decision]:
        return [decision for batch in self.batches for decision in batch]

    @property
    def can_undo(self) -> bool:
        """The first batch of a typed hand is the hand itself."""
        return len(self.batches) > (self.record.table is None)

    @cached_property
    def outcome(self) -> Outcome:
        return outcome(self.hand, self.decisions)

    @property
    def summary(self) -> Summary:
        ruled = self.outcome
        # An ace turned up while the cards are put away is not a hand.
        played = self.finished and (len(ruled.report.plays) >= LEAST_PLAYS or bool(self.batches))
        return Summary(
            points={score.count.player: score.points for score in ruled.report.scores},
            unsure=[score.count.player for score in ruled.report.scores if not score.sure],
            caller=ruled.report.call.by if ruled.report.call else None,
            counts=(ruled.over or played) and not ruled.void,
            void=ruled.void,
        )


class Hands:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, match: int, record: HandRecord, finished: bool, started: float = 0) -> int:
        with self._database.transaction():
            number = self._database.write(
                "INSERT INTO hands (match, started, finished, record, summary) VALUES (?,?,?,?,'')",
                *(match, started or time.time(), finished, record.model_dump_json()),
            )
            self._summarise(number)
        return number

    def number_after(self, last: int) -> None:
        """No new hand will get a number up to `last`."""
        database = self._database
        rows = database.rows("SELECT seq FROM sqlite_sequence WHERE name = 'hands'")
        if last > (rows[0][0] if rows else 0):
            with database.transaction():
                database.write("DELETE FROM sqlite_sequence WHERE name = 'hands'")
                database.write("INSERT INTO sqlite_sequence VALUES ('hands', ?)", last)

    def get(self, number: int) -> StoredHand:
        rows = self._database.rows
        with self._database.reading():
            found = rows("SELECT match, started, finished, record FROM hands WHERE id = ?", number)
            logged = rows(
                "SELECT event, supersedes FROM entries WHERE hand = ? ORDER BY number", number
            )
            decided = rows(
                "SELECT batch FROM decisions WHERE hand = ? AND NOT undone ORDER BY id", number
            )
        if not found:
            raise NotFoundError(f"there is no hand {number}")
        match, started, finished, text = found[0]
        record = HandRecord.model_validate_json(text)
        entries = tuple(Entry(e and event_from_json(json.loads(e)), old) for e, old in logged)
        hand = Hand(names(record.roster), record.rules, entries)
        batches = tuple(tuple(DECISIONS.validate_json(batch)) for (batch,) in decided)
        return StoredHand(number, match, started, bool(finished), record, hand, batches)

    def unfinished(self) -> list[int]:
        return [row[0] for row in self._database.rows("SELECT id FROM hands WHERE NOT finished")]

    def log(self, number: int, hand: Hand) -> None:
        """Appends those of `hand`'s entries that are not stored yet."""
        with self._database.transaction():
            ((stored,),) = self._database.rows(
                "SELECT count(*) FROM entries WHERE hand = ?", number
            )
            for index, entry in enumerate(hand.entries[stored:], stored):
                event = entry.event and json.dumps(event_to_json(entry.event))
                self._database.write(
                    "INSERT INTO entries VALUES (?,?,?,?)", number, index, event, entry.supersedes
                )
            self._summarise(number)

    def change(self, number: int, finished: bool | None = None, **fields: object) -> None:
        """`fields` are those of its record."""
        with self._database.transaction():
            stored = self.get(number)
            record = stored.record.model_copy(update=fields).model_dump_json()
            self._database.write(
                "UPDATE hands SET record = ?, finished = ? WHERE id = ?",
                *(record, stored.finished if finished is None else finished, number),
            )
            self._summarise(number)

    def decide(self, number: int, *batches: Sequence[Decision]) -> None:
        with self._database.transaction():
            stored = self.get(number)
            if len(stored.decisions) + sum(map(len, batches)) > MOST_DECISIONS:
                raise BadInputError(f"a hand takes at most {MOST_DECISIONS} decisions")
            for batch in batches:
                check_decisions(stored.hand, batch)
                self._database.write(
                    "INSERT INTO decisions (hand, made, batch) VALUES (?,?,?)",
                    *(number, time.time(), DECISIONS.dump_json(list(batch)).decode()),
                )
            self._summarise(number)

    def undo(self, number: int) -> None:
        with self._database.transaction():
            if not self.get(number).can_undo:
                raise BadInputError("there is nothing to undo")
            self._database.write(
                "UPDATE decisions SET undone = 1 WHERE id = "
                "(SELECT max(id) FROM decisions WHERE hand = ? AND NOT undone)",
                number,
            )
            self._summarise(number)

    def since(self, started: float) -> list[int]:
        rows = self._database.rows("SELECT id FROM hands WHERE started >= ?", started)
        return [row[0] for row in rows]

    def _summarise(self, number: int) -> None:
        summary = self.get(number).summary.model_dump_json()
        self._database.write("UPDATE hands SET summary = ? WHERE id = ?", summary, number)
