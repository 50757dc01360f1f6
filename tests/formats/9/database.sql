BEGIN TRANSACTION;
CREATE TABLE commands (
            id TEXT PRIMARY KEY,
            request TEXT NOT NULL,
            answer TEXT NOT NULL
        ) WITHOUT ROWID;
CREATE TABLE decisions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            hand INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
            made REAL NOT NULL,
            batch TEXT NOT NULL,
            undone INTEGER NOT NULL DEFAULT 0
        , seating TEXT, by_player INTEGER NOT NULL DEFAULT 0, led_by INTEGER);
INSERT INTO "decisions" VALUES(1,1,1799081315.6155076,'[{"kind":"net","player":"Seat 1","points":9},{"kind":"net","player":"Seat 2","points":4},{"kind":"caller","player":null}]',0,NULL,0,NULL);
INSERT INTO "decisions" VALUES(2,2,1799081315.625967,'[{"kind":"net","player":"Seat 1","points":25},{"kind":"net","player":"Seat 2","points":4},{"kind":"caller","player":null}]',0,NULL,0,NULL);
CREATE TABLE decks (id INTEGER PRIMARY KEY AUTOINCREMENT, picture BLOB NOT NULL, indices TEXT);
CREATE TABLE drafts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            hand INTEGER REFERENCES hands ON DELETE CASCADE,
            record TEXT NOT NULL
        );
CREATE TABLE entries (
            hand INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
            number INTEGER NOT NULL,
            event TEXT,
            supersedes INTEGER,
            PRIMARY KEY (hand, number)
        ) WITHOUT ROWID;
CREATE TABLE guests (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            token_hash TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            role TEXT NOT NULL
        );
CREATE TABLE handed_in (
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            people TEXT NOT NULL,
            after INTEGER NOT NULL,
            count TEXT NOT NULL,
            PRIMARY KEY (match, people)
        ) WITHOUT ROWID;
CREATE TABLE hands (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            started REAL NOT NULL,
            finished INTEGER NOT NULL,
            record TEXT NOT NULL,
            summary TEXT NOT NULL
        );
INSERT INTO "hands" VALUES(1,1,1799081315.6050971,1,'{"roster":[{"player":"Seat 1","partner":null,"deck":null},{"player":"Seat 2","partner":null,"deck":null}],"rules":{"target":20,"hands":null,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"epoch":1799081315.6050024,"video_span":null,"marks":[],"people":{"Seat 1":[2],"Seat 2":[3,4]},"guessed":false,"source":null,"upload":null,"carries":true,"agreed":null,"judged_again_after":null}','{"results":[{"people":[2],"points":9,"kings":0,"sure":true,"called":false,"plays":0,"races":0,"races_won":0,"center":null,"nertz_left":null,"swings":[]},{"people":[3,4],"points":4,"kings":0,"sure":true,"called":false,"plays":0,"races":0,"races_won":0,"center":null,"nertz_left":null,"swings":[]}],"counts":true,"void":false,"target":20,"level_at_target":"play-on","carries":true,"hands":null,"seconds":null}');
INSERT INTO "hands" VALUES(2,2,1799081315.6217554,1,'{"roster":[{"player":"Seat 1","partner":null,"deck":null},{"player":"Seat 2","partner":null,"deck":null}],"rules":{"target":20,"hands":null,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"epoch":1799081315.6216877,"video_span":null,"marks":[],"people":{"Seat 1":[1],"Seat 2":[6]},"guessed":false,"source":null,"upload":null,"carries":true,"agreed":null,"judged_again_after":null}','{"results":[{"people":[1],"points":25,"kings":0,"sure":true,"called":false,"plays":0,"races":0,"races_won":0,"center":null,"nertz_left":null,"swings":[]},{"people":[6],"points":4,"kings":0,"sure":true,"called":false,"plays":0,"races":0,"races_won":0,"center":null,"nertz_left":null,"swings":[]}],"counts":true,"void":false,"target":20,"level_at_target":"play-on","carries":true,"hands":null,"seconds":null}');
CREATE TABLE matches (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            started REAL NOT NULL,
            record TEXT NOT NULL
        );
INSERT INTO "matches" VALUES(1,1799081315.5968211,'{"roster":[{"player":"Fox","partner":null,"deck":null},{"player":"Owl","partner":"Elk","deck":null}],"rules":{"target":20,"hands":null,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"group":"Club","imported":false,"people":{"2":"Fox","3":"Owl","4":"Elk"},"edition":0,"guessed":false,"follows":null,"table_number":1,"adjustments":[{"id":1,"people":[3,4],"points":-3,"reason":"A misdeal","hand":1}],"adjusted":1,"finished_after":null,"paper":null}');
INSERT INTO "matches" VALUES(2,1799081315.5974798,'{"roster":[{"player":"Wren","partner":null,"deck":null},{"player":"Hare","partner":null,"deck":null}],"rules":{"target":20,"hands":null,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"group":"Club","imported":false,"people":{"6":"Hare","1":"Wren"},"edition":1,"guessed":false,"follows":null,"table_number":2,"adjustments":[],"adjusted":0,"finished_after":null,"paper":null}');
CREATE TABLE merged_matches (
            merge INTEGER NOT NULL REFERENCES merges ON DELETE CASCADE,
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            record TEXT,
            PRIMARY KEY (merge, match)
        ) WITHOUT ROWID;
INSERT INTO "merged_matches" VALUES(1,2,'{"name":"Wrenn","seated":true,"hands":{},"adjustments":{}}');
CREATE TABLE merges (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            gone INTEGER NOT NULL,
            kept INTEGER NOT NULL,
            undone INTEGER NOT NULL DEFAULT 0,
            record TEXT NOT NULL
        );
INSERT INTO "merges" VALUES(1,5,1,0,'[{"id":5,"name":"Wrenn","deck":null,"handicap":null,"member":false,"left":false},{"id":1,"name":"Wren","deck":null,"handicap":null,"member":true,"left":false}]');
CREATE TABLE people (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            deck INTEGER,
            handicap INTEGER
        , member INTEGER NOT NULL DEFAULT 0, has_left INTEGER NOT NULL DEFAULT 0);
INSERT INTO "people" VALUES(1,'Wren',NULL,NULL,1,0);
INSERT INTO "people" VALUES(2,'Fox',NULL,NULL,0,0);
INSERT INTO "people" VALUES(3,'Owl',NULL,NULL,0,0);
INSERT INTO "people" VALUES(4,'Elk',NULL,NULL,0,0);
INSERT INTO "people" VALUES(6,'Hare',NULL,NULL,0,1);
CREATE TABLE ratings (
            scope TEXT, started REAL, match INTEGER, person INTEGER, mean REAL, doubt REAL
        );
INSERT INTO "ratings" VALUES('',1799081315.5974798,2,1,27.635389493140497,8.0659014135436795);
INSERT INTO "ratings" VALUES('',1799081315.5974798,2,6,22.364610506859503,8.0659014135436795);
INSERT INTO "ratings" VALUES('club',1799081315.5974798,2,1,27.635389493140497,8.0659014135436795);
INSERT INTO "ratings" VALUES('club',1799081315.5974798,2,6,22.364610506859503,8.0659014135436795);
CREATE TABLE results (
            match INTEGER, person INTEGER, started REAL, group_name TEXT, group_key TEXT,
            finished INTEGER, side TEXT, place INTEGER, total INTEGER, won INTEGER,
            hands INTEGER, points INTEGER, calls INTEGER, best_points INTEGER, best_hand INTEGER,
            races INTEGER, races_won INTEGER, plays INTEGER, play_s REAL, fastest_s REAL, rated INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (match, person)
        ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,2,1799081315.5968211,'Club','club',0,'Fox',1,9,0,1,9,0,9,1,0,0,0,0.0,NULL,0);
INSERT INTO "results" VALUES(1,3,1799081315.5968211,'Club','club',0,'Owl & Elk',2,1,0,1,4,0,4,1,0,0,0,0.0,NULL,0);
INSERT INTO "results" VALUES(1,4,1799081315.5968211,'Club','club',0,'Owl & Elk',2,1,0,1,4,0,4,1,0,0,0,0.0,NULL,0);
INSERT INTO "results" VALUES(2,1,1799081315.5974798,'Club','club',1,'Wren',1,25,1,1,25,0,25,2,0,0,0,0.0,NULL,1);
INSERT INTO "results" VALUES(2,6,1799081315.5974798,'Club','club',1,'Hare',2,4,0,1,4,0,4,2,0,0,0,0.0,NULL,1);
CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);
INSERT INTO "settings" VALUES(1,'{"camera":null,"certificates":{},"camera_on":false,"mirrored":false,"sound":false,"budget_gb":10.0,"player_code":"players","camera_code":"camera","night":{"began":1799081315.5694869,"until":1799124515.5694869},"presets":{},"hide_nertz":false,"own_counts":false,"phones_until":0.0}');
CREATE TABLE stale (match INTEGER NOT NULL);
CREATE TABLE tables (
            number INTEGER PRIMARY KEY,
            match INTEGER UNIQUE REFERENCES matches ON DELETE SET NULL,
            camera INTEGER NOT NULL DEFAULT 0
        );
INSERT INTO "tables" VALUES(1,1,0);
INSERT INTO "tables" VALUES(2,2,1);
INSERT INTO "tables" VALUES(3,NULL,0);
CREATE INDEX hands_by_match ON hands (match);
CREATE INDEX decisions_by_hand ON decisions (hand);
CREATE INDEX results_by_person ON results (person, started);
CREATE INDEX results_by_time ON results (started);
CREATE INDEX ratings_by_person ON ratings (scope, person, started, match);
CREATE INDEX ratings_by_time ON ratings (scope, started);
CREATE TRIGGER match_added AFTER INSERT ON matches
            BEGIN INSERT INTO stale VALUES (new.id); END;
CREATE TRIGGER match_changed AFTER UPDATE ON matches
            BEGIN INSERT INTO stale VALUES (new.id); END;
CREATE TRIGGER match_deleted AFTER DELETE ON matches
            BEGIN INSERT INTO stale VALUES (old.id); END;
CREATE TRIGGER hand_summed AFTER UPDATE OF summary ON hands
            BEGIN INSERT INTO stale VALUES (new.match); END;
CREATE INDEX decisions_by_leader ON decisions (led_by) WHERE led_by IS NOT NULL;
CREATE INDEX merged_matches_by_match ON merged_matches (match);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',8);
INSERT INTO "sqlite_sequence" VALUES('matches',3);
INSERT INTO "sqlite_sequence" VALUES('hands',2);
INSERT INTO "sqlite_sequence" VALUES('decisions',2);
INSERT INTO "sqlite_sequence" VALUES('merges',1);
COMMIT;
PRAGMA user_version = 9;
