"""Finding the matches from paper, which have a date but no hands to be found by."""

from referee.storage.database import Database


def papers_since(database: Database, started: float) -> list[int]:
    query = "SELECT id FROM matches WHERE started >= ? AND json_extract(record, '$.paper') NOTNULL"
    return [number for (number,) in database.rows(query, started)]
