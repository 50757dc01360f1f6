"""Hands in the database: their events, and what people changed about them."""

import json
import time
from collections.abc import Callable, Iterable, Sequence

from referee.errors import BadInputError, NotFoundError
from referee.game.decisions import Decision, stopped_at
from referee.game.hand import Entry, Hand
from referee.game.roster import names
from referee.storage.database import InDatabase
from referee.storage.people import People
from referee.storage.records import (
    DECISIONS,
    PEOPLE,
    SEATING,
    HandRecord,
    Seating,
    Summary,
    event_from_json,
    event_to_json,
)
from referee.storage.stored_hand import Change, StoredHand

MOST_DECISIONS = 2000


class Hands(InDatabase):
    """Events and decisions go in under the names of the hand's seats."""

    def add(self, match: int, record: HandRecord, finished: bool, started: float = 0) -> int:
        with self._database.transaction():
            number = self._database.write(
                "INSERT INTO hands (match, started, finished, record, summary) VALUES (?,?,?,?,'')",
                *(match, started or time.time(), finished, record.model_dump_json()),
            )
            self.summarise(number)
            for person in (person for side in record.people.values() for person in side):
                People(self._database).bring_back(person)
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
        if (found := self.find(number)) is None:
            raise NotFoundError(f"there is no hand {number}")
        return found

    def find(self, number: int) -> StoredHand | None:
        rows = self._database.rows
        with self._database.reading():
            found = rows(
                "SELECT match, hands.started, finished, hands.record, "
                "json_extract(matches.record, '$.people') "
                "FROM hands JOIN matches ON matches.id = match WHERE hands.id = ?",
                number,
            )
            logged = rows(
                "SELECT event, supersedes FROM entries WHERE hand = ? ORDER BY number", number
            )
            changes = self._changes(number)
        if not found:
            return None
        match, started, finished, text, people = found[0]
        record = HandRecord.model_validate_json(text)
        entries = tuple(Entry(e and event_from_json(json.loads(e)), old) for e, old in logged)
        hand = Hand(names(record.roster), record.rules, entries)
        labels = PEOPLE.validate_json(people)
        return StoredHand(number, match, started, bool(finished), record, hand, changes, labels)

    def stopped_at(self, number: int) -> float | None:
        return stopped_at(d for c in self._changes(number) if not c.undone for d in c.decisions)

    def unfinished(self) -> list[int]:
        return self._numbers("NOT finished")

    def since(self, started: float) -> list[int]:
        return self._numbers("started >= ?", started)

    def started_at(self, started: float) -> list[int]:
        return self._numbers("started = ?", started)

    def from_source(self, match: int, source: str) -> list[int]:
        return self._numbers("match = ? AND json_extract(record, '$.source') = ?", match, source)

    def with_guessed_seats(self, match: int) -> list[int]:
        return self._numbers("match = ? AND json_extract(record, '$.guessed')", match)

    def people_in(self, match: int) -> set[int]:
        """Everyone whom a hand names, or would after an undo or a redo."""
        rows = self._database.rows(
            "SELECT value FROM hands, json_tree(record, '$.people') "
            "WHERE match = ? AND type = 'integer' UNION "
            "SELECT value FROM hands JOIN decisions ON hand = hands.id, json_tree(seating) "
            "WHERE match = ? AND type = 'integer'",
            *(match, match),
        )
        return {person for (person,) in rows}

    def log(self, number: int, hand: Hand) -> None:
        """Appends those of `hand`'s entries that are not stored yet."""
        with self._database.transaction():
            (stored,) = self._database.column("SELECT count(*) FROM entries WHERE hand = ?", number)
            for index, entry in enumerate(hand.entries[stored:], stored):
                event = entry.event and json.dumps(event_to_json(entry.event))
                self._database.write(
                    "INSERT INTO entries VALUES (?,?,?,?)", number, index, event, entry.supersedes
                )
            self.summarise(number)

    def change(self, number: int, finished: bool | None = None, **fields: object) -> None:
        """`fields` are those of its record."""
        with self._database.transaction():
            stored = self.get(number)
            record = stored.record.model_copy(update=fields).model_dump_json()
            self._database.write(
                "UPDATE hands SET record = ?, finished = ? WHERE id = ?",
                *(record, stored.finished if finished is None else finished, number),
            )
            self.summarise(number)

    def decide(self, number: int, *batches: Sequence[Decision], by_player: bool = False) -> None:
        self._append(number, [(batch, None) for batch in batches], by_player)

    def reseat(self, number: int, seating: Seating) -> None:
        self._append(number, [((), seating)])

    def undo(self, number: int, change: int) -> None:
        with self._database.transaction():
            self._database.write(
                "UPDATE decisions SET undone = "
                "(SELECT max(undone) + 1 FROM decisions WHERE hand = ?) WHERE id = ?",
                *(number, change),
            )
            self.summarise(number)

    def redo(self, number: int, change: int) -> None:
        with self._database.transaction():
            self._database.write("UPDATE decisions SET undone = 0 WHERE id = ?", change)
            self.summarise(number)

    def lead(self, leader: int, changes: Iterable[int]) -> None:
        """These changes, and the next hands' seats, are undone and redone with the `leader`."""
        for change in {leader, *changes}:
            self._database.write("UPDATE decisions SET led_by = ? WHERE id = ?", leader, change)

    def led_by(self, leader: int) -> list[int]:
        """The other hands that have a change which goes with this one."""
        query = "SELECT hand FROM decisions WHERE led_by = ? AND id != led_by"
        return self._database.column(query, leader)

    def seatings(self, number: int) -> dict[int, Seating]:
        """By the change that made each, undone or not. That of the hand as it was made is 0."""
        rows = self._database.rows(
            "SELECT 0, json_extract(record, '$.people') FROM hands WHERE id = :hand UNION ALL "
            "SELECT id, seating FROM decisions WHERE hand = :hand AND seating IS NOT NULL",
            hand=number,
        )
        return {change: SEATING.validate_json(text) for change, text in rows}

    def hand_over(self, number: int, given: Callable[[Seating], Seating]) -> None:
        """Puts other people in, in the hand as it was made and in each change of its seats."""
        with self._database.transaction():
            for change, seating in self.seatings(number).items():
                self._put_seating(number, change, given(seating))
            self.summarise(number)

    def replace_person(self, number: int, old: int, new: int, where: Callable[[int], bool]) -> None:
        """In the seatings that `where` picks. Unless seats were changed, nothing is scored anew."""

        def given(side: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(new if person == old else person for person in side)

        with self._database.transaction():
            seatings = self.seatings(number)
            for change in filter(where, seatings):
                seating = {seat: given(side) for seat, side in seatings[change].items()}
                self._put_seating(number, change, seating)
            if len(seatings) > 1:
                self.summarise(number)
            elif where(0):
                (text,) = self._database.column("SELECT summary FROM hands WHERE id = ?", number)
                summary = Summary.model_validate_json(text)
                for result in summary.results:
                    result.people = given(result.people)
                self._put_summary(number, summary)

    def _put_seating(self, number: int, change: int, seating: Seating) -> None:
        text = SEATING.dump_json(seating).decode()
        if change:
            self._database.write("UPDATE decisions SET seating = ? WHERE id = ?", text, change)
        else:
            statement = (
                "UPDATE hands SET record = json_set(record, '$.people', json(?)) WHERE id = ?"
            )
            self._database.write(statement, text, number)

    def summarise(self, number: int) -> None:
        self._put_summary(number, self.get(number).summary)

    def _put_summary(self, number: int, summary: Summary) -> None:
        text = summary.model_dump_json()
        self._database.write("UPDATE hands SET summary = ? WHERE id = ?", text, number)

    def _append(
        self,
        number: int,
        changes: Sequence[tuple[Sequence[Decision], Seating | None]],
        by_player: bool = False,
    ) -> None:
        with self._database.transaction():
            sizes = [len(change.decisions) for change in self.get(number).standing_changes]
            sizes += [len(batch) for batch, _ in changes]
            if sum(max(1, size) for size in sizes) > MOST_DECISIONS:
                raise BadInputError(f"a hand takes at most {MOST_DECISIONS} decisions")
            for batch, seating in changes:
                self._database.write(
                    "INSERT INTO decisions (hand, made, batch, seating, by_player) "
                    "VALUES (?,?,?,?,?)",
                    *(number, time.time(), DECISIONS.dump_json(list(batch)).decode()),
                    seating and SEATING.dump_json(seating).decode(),
                    by_player,
                )
            self.summarise(number)

    def _changes(self, number: int) -> tuple[Change, ...]:
        query = (
            "SELECT id, batch, seating, undone, by_player, led_by FROM decisions "
            "WHERE hand = ? ORDER BY id"
        )
        rows = self._database.rows(query, number)
        return tuple(
            Change(
                change,
                tuple(DECISIONS.validate_json(batch)),
                seating and SEATING.validate_json(seating),
                undone,
                bool(by_player),
                led_by,
            )
            for change, batch, seating, undone, by_player, led_by in rows
        )

    def _numbers(self, condition: str, *values: object) -> list[int]:
        return self._database.column(f"SELECT id FROM hands WHERE {condition} ORDER BY id", *values)
