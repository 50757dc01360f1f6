"""Part of the step to version 9: the codes lapse when phones would no longer have been let in."""

import sqlite3

SCRIPT = """
        UPDATE settings SET record = json_set(record, '$.night', json_object(
            'began', coalesce(json_extract(record, '$.phones_until'), 0) - 12 * 3600,
            'until', coalesce(json_extract(record, '$.phones_until'), 0)
        ));
        """


def then(database: sqlite3.Connection) -> None:
    pass
