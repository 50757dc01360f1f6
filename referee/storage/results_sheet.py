"""Every match's result as one CSV file."""

from datetime import date

from referee.storage.database import Database
from referee.storage.spreadsheets import csv_of

RESULT_HEADINGS = (
    *("match", "date", "group", "player", "team", "place", "total", "won", "finished"),
    *("hands", "calls"),
)


def results_csv(database: Database) -> bytes:
    rows = database.rows(
        "SELECT match, started, group_name, name, side, place, total, won AND rated, finished, "
        "hands, calls FROM results JOIN people ON id = person "
        "ORDER BY started, match, place, side, name"
    )
    named = [dict(zip(RESULT_HEADINGS, row, strict=True)) for row in rows]
    for row in named:
        row["date"] = date.fromtimestamp(row["date"])
        row["team"] *= " & " in row["team"] and row["team"] != row["player"]
        row["won"], row["finished"] = bool(row["won"]), bool(row["finished"])
    return csv_of(RESULT_HEADINGS, named)
