"""Dated copies of the database, to go back to if it is damaged."""

import contextlib
import sqlite3
from datetime import datetime
from pathlib import Path

BACKUPS_FOLDER = "backups"
STAMP = "referee-%Y-%m-%d-%H%M%S.sqlite"
PATTERN = "referee-????-??-??-??????.sqlite"
LATEST_KEPT = 3
DAYS_KEPT = 5  # the last copy of each, so that restarts on one night don't push out the others


class Backups:
    def __init__(self, database: Path) -> None:
        self._folder = database.parent / BACKUPS_FOLDER
        self.owed = database.with_name("backup-failed")  # so that the next start tries again

    def all(self) -> list[Path]:
        """The oldest first."""
        return sorted(self._folder.glob(PATTERN))

    def of_every_version(self) -> list[Path]:
        return sorted(self._folder.glob("referee-*.sqlite"))

    def has_one_of(self, day: datetime) -> bool:
        return any(_day(path) == _day(Path(day.strftime(STAMP))) for path in self.all())

    def add(self, source: sqlite3.Connection, now: datetime) -> None:
        self._copy(source, now.strftime(STAMP))
        copies = self.all()
        last_of_each_day = list({_day(path): path for path in copies}.values())
        for path in set(copies[:-LATEST_KEPT]) - set(last_of_each_day[-DAYS_KEPT:]):
            path.unlink()

    def keep_version(self, source: sqlite3.Connection, version: int) -> None:
        """Before a migration. This copy is never pushed out, since only it suits that release."""
        self._copy(source, f"referee-version-{version}.sqlite")

    def _copy(self, source: sqlite3.Connection, name: str) -> None:
        self._folder.mkdir(exist_ok=True)
        part = self._folder / "copy.part"
        part.unlink(missing_ok=True)
        try:
            with contextlib.closing(sqlite3.connect(part)) as copy:
                source.backup(copy)
            part.replace(self._folder / name)
        finally:
            part.unlink(missing_ok=True)


def _day(path: Path) -> str:
    return path.name.rpartition("-")[0]
