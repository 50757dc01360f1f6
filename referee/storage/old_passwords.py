"""Up to version 8, a camera's password was in the database. This takes it out of one."""

import sqlite3

from referee.capture.passwords import without_password

LAST_VERSION = 8


def remove(database: sqlite3.Connection) -> None:
    """It keeps its version and all else. Earlier passwords may lie in free pages and the log."""
    run = database.execute
    ((version,),) = run("PRAGMA user_version")
    if not 0 < version <= LAST_VERSION:
        return
    for (address,) in run(
        "SELECT json_extract(record, '$.camera.address') FROM settings"
    ).fetchall():
        if address and address != (bare := without_password(address)):
            run("UPDATE settings SET record = json_set(record, '$.camera.address', ?)", (bare,))
            database.commit()
    run("VACUUM")
    run("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
