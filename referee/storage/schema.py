"""The database's tables, and the steps that bring an older database up to them."""

# By the version that each makes. A released one is never edited: add another.
MIGRATIONS = {
    1: """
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
    2: """
        CREATE TABLE people (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            deck INTEGER,
            handicap INTEGER
        );
        CREATE TABLE commands (
            id TEXT PRIMARY KEY,
            request TEXT NOT NULL,
            answer TEXT NOT NULL
        ) WITHOUT ROWID;
        ALTER TABLE decisions ADD COLUMN seating TEXT;
        """,
    3: "ALTER TABLE decks ADD COLUMN indices TEXT;",
    4: """
        ALTER TABLE people ADD COLUMN member INTEGER NOT NULL DEFAULT 0;
        CREATE TABLE results (
            match INTEGER, person INTEGER, started REAL, group_name TEXT, group_key TEXT,
            finished INTEGER, side TEXT, place INTEGER, total INTEGER, won INTEGER,
            hands INTEGER, points INTEGER, calls INTEGER, best_points INTEGER, best_hand INTEGER,
            races INTEGER, races_won INTEGER, plays INTEGER, play_s REAL, fastest_s REAL,
            PRIMARY KEY (match, person)
        ) WITHOUT ROWID;
        CREATE INDEX results_by_person ON results (person, started);
        CREATE INDEX results_by_time ON results (started);
        CREATE TABLE ratings (
            scope TEXT, started REAL, match INTEGER, person INTEGER, mean REAL, doubt REAL
        );
        CREATE INDEX ratings_by_person ON ratings (scope, person, started, match);
        CREATE INDEX ratings_by_time ON ratings (scope, started);
        CREATE TABLE stale (match INTEGER NOT NULL);
        INSERT INTO stale SELECT id FROM matches;
        CREATE TRIGGER match_added AFTER INSERT ON matches
            BEGIN INSERT INTO stale VALUES (new.id); END;
        CREATE TRIGGER match_changed AFTER UPDATE ON matches
            BEGIN INSERT INTO stale VALUES (new.id); END;
        CREATE TRIGGER match_deleted AFTER DELETE ON matches
            BEGIN INSERT INTO stale VALUES (old.id); END;
        CREATE TRIGGER hand_summed AFTER UPDATE OF summary ON hands
            BEGIN INSERT INTO stale VALUES (new.match); END;
        """,
    5: """
        CREATE TABLE drafts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            hand INTEGER REFERENCES hands ON DELETE CASCADE,
            record TEXT NOT NULL
        );
        """,
    6: """
        UPDATE hands SET record = json_set(record, '$.agreed', json('{"changes": null}'))
        WHERE id IN (SELECT hand FROM entries);
        """,
    # A race that was given to both scored for whoever the ledger had put in it.
    7: """
        UPDATE hands SET record = json_set(record, '$.agreed', json('{"changes": null}'))
        WHERE json_extract(record, '$.agreed') IS NULL AND id IN (
            SELECT hand FROM decisions, json_each(decisions.batch) AS said
            WHERE json_extract(said.value, '$.kind') = 'race'
            AND json_extract(said.value, '$.winner') IS NULL
        );
        """,
    8: """
        ALTER TABLE decisions ADD COLUMN by_player INTEGER NOT NULL DEFAULT 0;
        CREATE TABLE handed_in (
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            people TEXT NOT NULL,
            after INTEGER NOT NULL,
            count TEXT NOT NULL,
            PRIMARY KEY (match, people)
        ) WITHOUT ROWID;
        """,
    9: """
        -- The camera's match could be at no table. It gets the home table, or the next number.
        CREATE TABLE tables (
            number INTEGER PRIMARY KEY,
            match INTEGER UNIQUE REFERENCES matches ON DELETE SET NULL,
            camera INTEGER NOT NULL DEFAULT 0
        );
        INSERT INTO tables (number, match)
            SELECT CAST(dealt.key AS INTEGER), dealt.value
            FROM settings, json_each(settings.record, '$.tables') AS dealt;
        INSERT OR IGNORE INTO tables (number, match)
            SELECT (SELECT coalesce(max(number) + 1, 0) FROM tables), id FROM matches
            WHERE id = (SELECT json_extract(record, '$.match') FROM settings);
        INSERT INTO tables (number) SELECT 0 WHERE NOT EXISTS (SELECT 1 FROM tables);
        UPDATE tables SET camera = 1
            WHERE number = 0 OR match = (SELECT json_extract(record, '$.match') FROM settings);
        UPDATE settings SET record = json_remove(record, '$.match', '$.tables');

        -- The codes lapse when phones would no longer have been let in.
        UPDATE settings SET record = json_set(record, '$.night', json_object(
            'began', coalesce(json_extract(record, '$.phones_until'), 0) - 12 * 3600,
            'until', coalesce(json_extract(record, '$.phones_until'), 0)
        ));

        -- Results and ratings are worked out afresh: pairs, ties and adjustments count differently.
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
        """,
}
