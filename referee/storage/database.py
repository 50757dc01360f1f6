"""The SQLite file: its version, its health, and transactions that are on disk when they end."""

import errno
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from referee.errors import BadInputError, StorageError
from referee.storage import identities, old_passwords
from referee.storage.backups import Backups
from referee.storage.schema import MIGRATIONS

# SQLite's own check can't see into the last page of a long value. None of these ends in a zero.
LONG_VALUES = (
    *(("settings", "record"), ("decks", "picture"), ("matches", "record")),
    *(("hands", "summary"), ("entries", "event"), ("decisions", "batch")),
)
# A lock goes to whoever asks first once it is free, and a request needs it many times over.
BETWEEN_TURNS_S = 0.02


class Database:
    """One connection, which threads take in turn. The process that is `writing` makes backups.

    `claim` is called before a migration, and raises if another process may be using the file.
    """

    def __init__(self, path: Path, writing: bool, claim: Callable[[], None]) -> None:
        self._path, self._lock = path, threading.RLock()
        self._backups, self._writing = Backups(path), writing
        self.changes = 0
        self.backup_problem: str | None = None
        self.before_commit: Callable[[], None] = lambda: None  # brings derived tables up to date
        self.after_commit: Callable[[], None] = lambda: None
        if path.is_file() and not path.stat().st_size and self._backups.all():
            raise BadInputError(self._damage())  # SQLite would take it for a new one
        try:
            with ExitStack() as on_failure:
                self._connection = sqlite3.connect(
                    path, isolation_level=None, check_same_thread=False
                )
                on_failure.callback(self._connection.close)
                self._prepare(claim)
                on_failure.pop_all()
        except sqlite3.OperationalError as error:
            raise BadInputError(f"{path}: can't be opened: {error}") from None
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            raise BadInputError(self._damage()) from None

    def _prepare(self, claim: Callable[[], None]) -> None:
        ((version,),) = self._connection.execute("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise BadInputError(
                f"{self._path}: has schema {version}, and this referee reads up to "
                f"{len(MIGRATIONS)}; use a newer release"
            )
        if version:
            self._check()
            if version < len(MIGRATIONS):
                claim()
                self._keep_version(version)
                if version <= old_passwords.LAST_VERSION:
                    self._remove_passwords()
            elif self._backups.owed.exists() or not self._backups.has_one_of(datetime.now()):
                self.back_up()
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self._connection.execute(f"PRAGMA {pragma}")
        for number in range(version + 1, len(MIGRATIONS) + 1):
            script = f"BEGIN; {MIGRATIONS[number]} PRAGMA user_version = {number};"
            self._connection.executescript(script)
            if number == identities.FIRST_VERSION:
                identities.give_identities(self._connection)
            self._connection.execute("COMMIT")

    def _keep_version(self, version: int) -> None:
        try:
            self._backups.keep_version(self._connection, version)
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", error)
            raise BadInputError(
                f"{self._path}: must be backed up before this release upgrades it, "
                f"and that failed: {cause}"
            ) from None

    def _remove_passwords(self) -> None:
        """Before the migration, so that it is done again if it is broken off."""
        for path in self._backups.of_every_version():
            try:
                with closing(sqlite3.connect(path)) as copy:
                    old_passwords.remove(copy)
            except sqlite3.Error as error:
                self._complain(
                    f"The backup {path.name} could not be cleared of camera passwords ({error}). "
                    "If you have used a network camera, delete that file."
                )
        old_passwords.remove(self._connection)

    def _check(self) -> None:
        run = self._connection.execute
        if run("PRAGMA integrity_check(1)").fetchall() != [("ok",)] or any(
            run(f"SELECT 1 FROM {table} WHERE substr(CAST({value} AS BLOB), -1) = x'00'").fetchall()
            for table, value in LONG_VALUES
        ):
            raise sqlite3.DatabaseError("the database is damaged")

    def _damage(self) -> str:
        name, copies = self._path.name, self._backups.all()
        then = (
            f"then copy {copies[-1]} to its place, named {name}"
            if copies
            else "there is no backup, so the referee will then start afresh"
        )
        return (
            f"{self._path}: damaged, or not a database. With the referee stopped, move it to "
            f"another folder, with {name}-wal and {name}-shm if they exist; {then}"
        )

    def back_up(self) -> None:
        """Never of a damaged database. A full disk is no reason to refuse the scores."""
        if not self._writing:
            return
        with self._lock:
            try:
                self._check()
                self._backups.add(self._connection, datetime.now())
                self._backups.owed.unlink(missing_ok=True)
                self.backup_problem = None
            except (OSError, sqlite3.Error) as error:
                cause = str(getattr(error, "strerror", None) or error).lower()
                self._complain(
                    f"The scores could not be backed up: {cause}. Check that the disk has room, "
                    "and that the folder named backups, in the data folder, can be written to."
                )
                with suppress(OSError):
                    self._backups.owed.touch()

    def _complain(self, problem: str) -> None:
        self.backup_problem = problem
        logging.getLogger(__name__).warning("warning: %s", problem)

    def rows(self, query: str, /, *values: object, **named: object) -> list[tuple[Any, ...]]:
        """A value that is used twice gets a name: Python 3.12.1 warns of numbered ones."""
        with self._lock, self._naming_damage():
            return self._connection.execute(query, named or values).fetchall()

    def column(self, query: str, *values: object) -> list[Any]:
        """The first value of each row."""
        return [row[0] for row in self.rows(query, *values)]

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:  # its subclasses are other faults
                raise
            raise StorageError(self._damage()) from None

    def write(self, statement: str, *values: object) -> int:
        """Returns the id of an inserted row."""
        with self.transaction():
            return self._connection.execute(statement, values).lastrowid or 0

    def reading(self) -> AbstractContextManager[object]:
        """No other thread writes between the queries in this block."""
        return self._lock

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock, self._naming_damage():
            if self._connection.in_transaction:
                yield
                return
            try:
                self._connection.execute("BEGIN IMMEDIATE")
                yield
                self.before_commit()
                self._connection.execute("COMMIT")
                self.changes += 1
                self.after_commit()
            except sqlite3.OperationalError as error:
                full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
                failure = StorageError(f"That could not be saved: {error}")
                failure.errno = errno.ENOSPC if full else None
                raise failure from None
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")

    def in_turns(self, step: Callable[[], bool]) -> None:
        """So that no table waits for long work. Each `step` says whether there is more to do."""
        while True:
            with self.transaction():
                if not step():
                    return
            time.sleep(BETWEEN_TURNS_S)

    def close(self) -> None:
        with self._lock:
            if self.changes:
                self.back_up()
            self._connection.close()


class InDatabase:
    """Something of which the database keeps many, such as hands or people."""

    def __init__(self, database: Database) -> None:
        self._database = database
