"""Part of the step to version 9: phones and the camera's password."""

import sqlite3

SCRIPT = ""


def then(database: sqlite3.Connection) -> None:
    pass
