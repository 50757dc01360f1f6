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
INSERT INTO "entries" VALUES(1,0,'{"event": "Play", "t": 0.0, "pile": 1, "card": {"rank": 1, "suit": "C"}, "player": "Seat 1", "place": [0.0, 0.0], "inferred": false, "set_off": null, "misplay": null, "both_hands": false, "lender": null, "odds": [], "chance": 1.0}',NULL);
INSERT INTO "entries" VALUES(1,1,'{"event": "Play", "t": 1.0, "pile": 1, "card": {"rank": 2, "suit": "C"}, "player": "Seat 1", "place": [0.0, 0.0], "inferred": false, "set_off": null, "misplay": null, "both_hands": false, "lender": null, "odds": [], "chance": 1.0}',NULL);
INSERT INTO "entries" VALUES(1,2,'{"event": "Play", "t": 2.0, "pile": 1, "card": {"rank": 3, "suit": "C"}, "player": "Seat 1", "place": [0.0, 0.0], "inferred": false, "set_off": null, "misplay": null, "both_hands": false, "lender": null, "odds": [], "chance": 1.0}',NULL);
INSERT INTO "entries" VALUES(1,3,'{"event": "Play", "t": 3.0, "pile": 1, "card": {"rank": 4, "suit": "C"}, "player": "Seat 1", "place": [0.0, 0.0], "inferred": false, "set_off": null, "misplay": null, "both_hands": false, "lender": null, "odds": [], "chance": 1.0}',NULL);
INSERT INTO "entries" VALUES(1,4,'{"event": "Play", "t": 4.0, "pile": 1, "card": {"rank": 5, "suit": "C"}, "player": "Seat 2", "place": [0.0, 0.0], "inferred": false, "set_off": null, "misplay": null, "both_hands": false, "lender": null, "odds": [], "chance": 1.0}',NULL);
INSERT INTO "entries" VALUES(1,5,'{"event": "Play", "t": 5.0, "pile": 1, "card": {"rank": 6, "suit": "C"}, "player": "Seat 2", "place": [0.0, 0.0], "inferred": false, "set_off": null, "misplay": null, "both_hands": false, "lender": null, "odds": [], "chance": 1.0}',NULL);
INSERT INTO "entries" VALUES(1,6,'{"event": "Play", "t": 6.0, "pile": 1, "card": {"rank": 7, "suit": "C"}, "player": "Seat 2", "place": [0.0, 0.0], "inferred": false, "set_off": null, "misplay": null, "both_hands": false, "lender": null, "odds": [], "chance": 1.0}',NULL);
INSERT INTO "entries" VALUES(1,7,'{"event": "Play", "t": 7.0, "pile": 1, "card": {"rank": 8, "suit": "C"}, "player": "Seat 2", "place": [0.0, 0.0], "inferred": false, "set_off": null, "misplay": null, "both_hands": false, "lender": null, "odds": [], "chance": 1.0}',NULL);
INSERT INTO "entries" VALUES(1,8,'{"event": "NertzCount", "t": 8.0, "player": "Seat 1", "left": 0, "doubt": null, "odds": []}',NULL);
INSERT INTO "entries" VALUES(1,9,'{"event": "NertzCount", "t": 8.0, "player": "Seat 2", "left": 3, "doubt": null, "odds": []}',NULL);
INSERT INTO "entries" VALUES(1,10,'{"event": "NertzCount", "t": 8.0, "player": "Seat 3", "left": 1, "doubt": null, "odds": []}',NULL);
INSERT INTO "entries" VALUES(1,11,'{"event": "Call", "t": 9.0, "by": "Seat 1", "inferred": true}',NULL);
INSERT INTO "entries" VALUES(1,12,'{"event": "PhaseChange", "t": 9.0, "phase": "called"}',NULL);
INSERT INTO "entries" VALUES(1,13,'{"event": "Race", "t": 3.0, "pile": 1, "card": {"rank": 4, "suit": "C"}, "players": ["Seat 1", "Seat 2"], "first": null, "margin_ms": 20, "uncertainty_ms": 40, "wrong_card_stayed": false, "place": [0.0, 0.0], "arms": []}',NULL);
INSERT INTO "entries" VALUES(1,14,'{"event": "Race", "t": 3.0, "pile": 1, "card": {"rank": 4, "suit": "C"}, "players": ["Seat 1", "Seat 2"], "first": "Seat 1", "margin_ms": 200, "uncertainty_ms": 40, "wrong_card_stayed": false, "place": [0.0, 0.0], "arms": [{"player": "Seat 1", "path": [[2.8, 0.0, 200.0], [3.0, 0.0, 20.0]]}, {"player": "Seat 2", "path": [[3.0, 0.0, -200.0], [3.2, 0.0, -20.0]]}]}',13);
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
INSERT INTO "hands" VALUES(1,1,1799038791.9263632,1,'{"roster":[{"player":"Seat 1","partner":null,"deck":null},{"player":"Seat 2","partner":null,"deck":null},{"player":"Seat 3","partner":null,"deck":null}],"rules":{"target":50,"hands":null,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"epoch":0.0,"video_span":null,"marks":[],"people":{"Seat 1":[1],"Seat 2":[2],"Seat 3":[3]},"guessed":false,"source":null,"upload":{"size_bytes":17000000,"length_s":60.0},"carries":true,"agreed":null,"judged_again_after":14}','{"results":[{"people":[1],"points":4,"kings":0,"sure":true,"called":true,"plays":4,"races":1,"races_won":1,"center":4,"nertz_left":0,"swings":[]},{"people":[2],"points":-2,"kings":0,"sure":true,"called":false,"plays":4,"races":1,"races_won":0,"center":4,"nertz_left":3,"swings":[]},{"people":[3],"points":-2,"kings":0,"sure":true,"called":false,"plays":0,"races":0,"races_won":0,"center":0,"nertz_left":1,"swings":[]}],"counts":true,"void":false,"target":50,"level_at_target":"play-on","carries":true,"hands":null,"seconds":9.0}');
CREATE TABLE matches (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            started REAL NOT NULL,
            record TEXT NOT NULL
        );
INSERT INTO "matches" VALUES(1,1799038791.9230113,'{"roster":[{"player":"Fox","partner":null,"deck":null},{"player":"Owl","partner":null,"deck":null},{"player":"Hare","partner":null,"deck":null}],"rules":{"target":50,"hands":null,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"group":null,"imported":false,"people":{"1":"Fox","2":"Owl","3":"Hare"},"edition":0,"guessed":false,"follows":null,"table_number":null,"adjustments":[],"adjusted":0,"finished_after":null,"paper":null}');
CREATE TABLE people (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            deck INTEGER,
            handicap INTEGER
        , member INTEGER NOT NULL DEFAULT 0);
INSERT INTO "people" VALUES(1,'Fox',NULL,NULL,0);
INSERT INTO "people" VALUES(2,'Owl',NULL,NULL,0);
INSERT INTO "people" VALUES(3,'Hare',NULL,NULL,0);
CREATE TABLE ratings (
            scope TEXT, started REAL, match INTEGER, person INTEGER, mean REAL, doubt REAL
        );
CREATE TABLE results (
            match INTEGER, person INTEGER, started REAL, group_name TEXT, group_key TEXT,
            finished INTEGER, side TEXT, place INTEGER, total INTEGER, won INTEGER,
            hands INTEGER, points INTEGER, calls INTEGER, best_points INTEGER, best_hand INTEGER,
            races INTEGER, races_won INTEGER, plays INTEGER, play_s REAL, fastest_s REAL,
            PRIMARY KEY (match, person)
        ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1,1799038791.9230113,NULL,NULL,0,'Fox',1,4,0,1,4,1,4,1,1,1,4,9.0,9.0);
INSERT INTO "results" VALUES(1,2,1799038791.9230113,NULL,NULL,0,'Owl',2,-2,0,1,-2,0,-2,1,1,0,4,9.0,NULL);
INSERT INTO "results" VALUES(1,3,1799038791.9230113,NULL,NULL,0,'Hare',2,-2,0,1,-2,0,-2,1,0,0,0,9.0,NULL);
CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);
INSERT INTO "settings" VALUES(1,'{"match":1,"camera":null,"camera_on":false,"mirrored":false,"sound":false,"budget_gb":10.0,"player_code":"","camera_code":"","tables":{},"presets":{},"hide_nertz":false}');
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
INSERT INTO "sqlite_sequence" VALUES('people',3);
INSERT INTO "sqlite_sequence" VALUES('matches',1);
INSERT INTO "sqlite_sequence" VALUES('hands',1);
COMMIT;
PRAGMA user_version = 7;
