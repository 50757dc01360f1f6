"""The SQLite file: its schema, its version, and transactions that are on disk when they end."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from referee.errors import BadInputError, StorageError

# One script for each version. A released one is never edited: add another that migrates.
MIGRATIONS = (
    """
    CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);
    CREATE TABLE decks (id INTEGER PRIMARY KEY AUTOINCREMENT, picture BLOB NOT NULL);
    CREATE TABLE guests (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        token_hash TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        role TEXT NOT NULL
    );
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started REAL NOT NULL,
        record TEXT NOT NULL
    );
    CREATE TABLE hands (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        started REAL NOT NULL,
        finished INTEGER NOT NULL,
        record TEXT NOT NULL,
        summary TEXT NOT NULL
    );
    CREATE INDEX hands_by_match ON hands (match);
    CREATE TABLE entries (
        hand INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
        number INTEGER NOT NULL,
        event TEXT,
        supersedes INTEGER,
        PRIMARY KEY (hand, number)
    ) WITHOUT ROWID;
    CREATE TABLE decisions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        hand INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
        made REAL NOT NULL,
        batch TEXT NOT NULL,
        undone INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX decisions_by_hand ON decisions (hand);
    """,
)


class Database:
    """One connection, which threads take in turn."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.RLock()
        self.changes = 0
        try:
            self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            ((version,),) = self._connection.execute("PRAGMA user_version")
            if version > len(MIGRATIONS):
                raise BadInputError(
                    f"{path}: has schema {version}, and this referee reads up to "
                    f"{len(MIGRATIONS)}; use a newer release"
                )
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                self._connection.execute(f"PRAGMA {pragma}")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                self._connection.executescript(
                    f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;"
                )
        except sqlite3.Error as error:
            raise BadInputError(f"{path}: can't be opened: {error}") from None

    def rows(self, query: str, *values: object) -> list[Sequence[Any]]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> int:
        """Returns the id of an inserted row."""
        with self.transaction():
            return self._connection.execute(statement, values).lastrowid or 0

    def reading(self) -> AbstractContextManager[object]:
        """No other thread writes between the queries in this block."""
        return self._lock

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            try:
                self._connection.execute("BEGIN IMMEDIATE")
                yield
                self._connection.execute("COMMIT")
                self.changes += 1
            except sqlite3.OperationalError as error:
                raise StorageError(f"That could not be saved: {error}") from None
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")

    def close(self) -> None:
        with self._lock:
            self._connection.close()
