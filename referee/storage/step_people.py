"""Part of the step to version 9: people and ratings."""

import sqlite3

# Results and ratings are worked out afresh: pairs, ties and adjustments count differently.
SCRIPT = """
        ALTER TABLE people ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE decisions ADD COLUMN led_by INTEGER;
        CREATE INDEX decisions_by_leader ON decisions (led_by) WHERE led_by IS NOT NULL;
        ALTER TABLE results ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
        DELETE FROM ratings;
        INSERT INTO stale SELECT id FROM matches;
        CREATE TABLE merges (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            gone INTEGER NOT NULL,
            kept INTEGER NOT NULL,
            undone INTEGER NOT NULL DEFAULT 0,
            record TEXT NOT NULL
        );
        CREATE TABLE merged_matches (
            merge INTEGER NOT NULL REFERENCES merges ON DELETE CASCADE,
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            record TEXT,
            PRIMARY KEY (merge, match)
        ) WITHOUT ROWID;
        CREATE INDEX merged_matches_by_match ON merged_matches (match);
        """


def then(database: sqlite3.Connection) -> None:
    pass
