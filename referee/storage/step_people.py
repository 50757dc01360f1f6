"""Part of the step to version 9: people and ratings."""

import sqlite3

SCRIPT = ""


def then(database: sqlite3.Connection) -> None:
    pass
