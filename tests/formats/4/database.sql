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
        , seating TEXT);
INSERT INTO "decisions" VALUES(1,1,1.79857943892655158042e+09,'[{"kind":"recount","player":"Seat 1","center":9,"nertz_left":0,"kings":0},{"kind":"recount","player":"Seat 2","center":8,"nertz_left":1,"kings":0},{"kind":"caller","player":"Seat 1"}]',0,NULL);
CREATE TABLE decks (id INTEGER PRIMARY KEY AUTOINCREMENT, picture BLOB NOT NULL, indices TEXT);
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
CREATE TABLE hands (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            started REAL NOT NULL,
            finished INTEGER NOT NULL,
            record TEXT NOT NULL,
            summary TEXT NOT NULL
        );
INSERT INTO "hands" VALUES(1,1,1.79857943892394280438e+09,1,'{"roster":[{"player":"Seat 1","partner":null,"deck":null},{"player":"Seat 2","partner":null,"deck":null}],"rules":{"target":100,"hands":3,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"epoch":1798579438.9238048,"video_span":null,"marks":[],"people":{"Seat 1":[2],"Seat 2":[3]},"guessed":false,"source":null,"carries":true}','{"results":[{"people":[2],"points":9,"kings":0,"sure":true,"called":true,"plays":0,"races":0,"races_won":0},{"people":[3],"points":6,"kings":0,"sure":true,"called":false,"plays":0,"races":0,"races_won":0}],"counts":true,"void":false,"target":100,"level_at_target":"play-on","carries":true,"hands":3,"seconds":null}');
CREATE TABLE matches (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            started REAL NOT NULL,
            record TEXT NOT NULL
        );
INSERT INTO "matches" VALUES(1,1.79857943891553783422e+09,'{"roster":[{"player":"Fox","partner":null,"deck":null},{"player":"Owl","partner":null,"deck":null}],"rules":{"target":100,"hands":3,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"group":"Club","imported":false,"people":{"2":"Fox","3":"Owl"},"edition":0,"guessed":false,"follows":null,"table_number":1,"adjustments":[{"id":1,"people":[2],"points":-5,"reason":"A misdeal","hand":1}],"adjusted":1,"finished_after":1,"paper":null}');
INSERT INTO "matches" VALUES(2,1.79857943891637134551e+09,'{"roster":[{"player":"Elk","partner":null,"deck":null},{"player":"Wren","partner":null,"deck":null}],"rules":{"target":100,"hands":3,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"group":"Club","imported":false,"people":{"4":"Elk","5":"Wren"},"edition":0,"guessed":false,"follows":null,"table_number":2,"adjustments":[],"adjusted":0,"finished_after":null,"paper":null}');
INSERT INTO "matches" VALUES(3,1796151600.0,'{"roster":[{"player":"Fox","partner":null,"deck":null},{"player":"Owl","partner":null,"deck":null}],"rules":{"target":100,"hands":null,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"group":"Club","imported":false,"people":{"2":"Fox","3":"Owl"},"edition":0,"guessed":false,"follows":null,"table_number":null,"adjustments":[],"adjusted":0,"finished_after":null,"paper":{"points":[[101,80]],"totals_only":true}}');
CREATE TABLE people (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            deck INTEGER,
            handicap INTEGER
        , member INTEGER NOT NULL DEFAULT 0);
INSERT INTO "people" VALUES(1,'Vole',NULL,NULL,1);
INSERT INTO "people" VALUES(2,'Fox',NULL,NULL,0);
INSERT INTO "people" VALUES(3,'Owl',NULL,NULL,0);
INSERT INTO "people" VALUES(4,'Elk',NULL,NULL,0);
INSERT INTO "people" VALUES(5,'Wren',NULL,NULL,0);
CREATE TABLE ratings (
            scope TEXT, started REAL, match INTEGER, person INTEGER, mean REAL, doubt REAL
        );
INSERT INTO "ratings" VALUES('',1796151600.0,3,2,2.76353894931404973087e+01,8.06590141354368);
INSERT INTO "ratings" VALUES('',1796151600.0,3,3,2.23646105068595026912e+01,8.06590141354368);
INSERT INTO "ratings" VALUES('',1.79857943891553783422e+09,1,3,2.54113091926323733096e+01,7.82288719288111);
INSERT INTO "ratings" VALUES('',1.79857943891553783422e+09,1,2,2.45886908073676266903e+01,7.82288719288111);
INSERT INTO "ratings" VALUES('club',1796151600.0,3,2,2.76353894931404973087e+01,8.06590141354368);
INSERT INTO "ratings" VALUES('club',1796151600.0,3,3,2.23646105068595026912e+01,8.06590141354368);
INSERT INTO "ratings" VALUES('club',1.79857943891553783422e+09,1,3,2.54113091926323733096e+01,7.82288719288111);
INSERT INTO "ratings" VALUES('club',1.79857943891553783422e+09,1,2,2.45886908073676266903e+01,7.82288719288111);
CREATE TABLE results (
            match INTEGER, person INTEGER, started REAL, group_name TEXT, group_key TEXT,
            finished INTEGER, side TEXT, place INTEGER, total INTEGER, won INTEGER,
            hands INTEGER, points INTEGER, calls INTEGER, best_points INTEGER, best_hand INTEGER,
            races INTEGER, races_won INTEGER, plays INTEGER, play_s REAL, fastest_s REAL,
            PRIMARY KEY (match, person)
        ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,2,1.79857943891553783422e+09,'Club','club',1,'Fox',2,4,0,1,9,1,9,1,0,0,0,0.0,NULL);
INSERT INTO "results" VALUES(1,3,1.79857943891553783422e+09,'Club','club',1,'Owl',1,6,1,1,6,0,6,1,0,0,0,0.0,NULL);
INSERT INTO "results" VALUES(3,2,1796151600.0,'Club','club',1,'Fox',1,101,1,0,0,0,NULL,NULL,0,0,0,0.0,NULL);
INSERT INTO "results" VALUES(3,3,1796151600.0,'Club','club',1,'Owl',2,80,0,0,0,0,NULL,NULL,0,0,0,0.0,NULL);
CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);
INSERT INTO "settings" VALUES(1,'{"match":1,"camera":null,"camera_on":false,"mirrored":false,"sound":false,"budget_gb":10.0,"player_code":"","camera_code":"","tables":{"1":1,"2":2},"presets":{"Ours":{"target":100,"hands":null,"bonus":7,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"}},"hide_nertz":false}');
CREATE TABLE stale (match INTEGER NOT NULL);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',5);
INSERT INTO "sqlite_sequence" VALUES('matches',3);
INSERT INTO "sqlite_sequence" VALUES('hands',1);
INSERT INTO "sqlite_sequence" VALUES('decisions',1);
COMMIT;
PRAGMA user_version = 4;
