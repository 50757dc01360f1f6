BEGIN TRANSACTION;
CREATE TABLE commands (
            id TEXT PRIMARY KEY,
            request TEXT NOT NULL,
            answer TEXT NOT NULL
        ) WITHOUT ROWID;
INSERT INTO "commands" VALUES('first hand','f639f256053041f96a3cab307905b935108f1f73a74f0386a4c8386b5c652ae6','1');
CREATE TABLE decisions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            hand INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
            made REAL NOT NULL,
            batch TEXT NOT NULL,
            undone INTEGER NOT NULL DEFAULT 0
        , seating TEXT);
INSERT INTO "decisions" VALUES(1,1,1.79837464594708323481e+09,'[{"kind":"recount","player":"Seat 1","center":31,"nertz_left":0,"kings":0},{"kind":"recount","player":"Seat 2","center":13,"nertz_left":2,"kings":0},{"kind":"caller","player":"Seat 1"}]',0,NULL);
INSERT INTO "decisions" VALUES(2,1,1.79837464597490835193e+09,'[]',0,'{"Seat 1":[2],"Seat 2":[1]}');
INSERT INTO "decisions" VALUES(3,1,1.79837464601020145414e+09,'[{"kind":"void","void":true}]',1,NULL);
INSERT INTO "decisions" VALUES(4,2,1.7983746460708854198e+09,'[{"kind":"recount","player":"Seat 1","center":6,"nertz_left":1,"kings":0},{"kind":"recount","player":"Seat 2","center":6,"nertz_left":0,"kings":0},{"kind":"caller","player":"Seat 2"}]',0,NULL);
CREATE TABLE decks (id INTEGER PRIMARY KEY AUTOINCREMENT, picture BLOB NOT NULL, indices TEXT);
INSERT INTO "decks" VALUES(1,X'89504E470D0A1A0A0000000D4948445200000003000000040802000000C44F12500000001C49444154081D1DC1010900000002A0BAE9FF21415AE48A5C912B72036194043D20052B630000000049454E44AE426082','nl');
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
INSERT INTO "hands" VALUES(1,1,1.79837464594191980362e+09,1,'{"roster":[{"player":"Seat 1","partner":null,"deck":null},{"player":"Seat 2","partner":null,"deck":null}],"rules":{"target":30,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{"Seat 1":11},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"epoch":1798374645.9417508,"video_span":null,"marks":[],"people":{"Seat 1":[1],"Seat 2":[2]},"guessed":false,"source":null,"carries":true}','{"results":[{"people":[1],"points":9,"kings":0,"sure":true,"called":false},{"people":[2],"points":31,"kings":0,"sure":true,"called":true}],"counts":true,"void":false,"target":30,"level_at_target":"play-on","carries":true}');
INSERT INTO "hands" VALUES(2,2,1.79837464606970643993e+09,1,'{"roster":[{"player":"Seat 1","partner":null,"deck":null},{"player":"Seat 2","partner":null,"deck":null}],"rules":{"target":30,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{"Seat 1":11},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"epoch":1798374646.0696037,"video_span":null,"marks":[],"people":{"Seat 1":[1],"Seat 2":[2]},"guessed":false,"source":null,"carries":true}','{"results":[{"people":[1],"points":4,"kings":0,"sure":true,"called":false},{"people":[2],"points":6,"kings":0,"sure":true,"called":true}],"counts":true,"void":false,"target":30,"level_at_target":"play-on","carries":true}');
CREATE TABLE matches (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            started REAL NOT NULL,
            record TEXT NOT NULL
        );
INSERT INTO "matches" VALUES(1,1.79837464591379785541e+09,'{"roster":[{"player":"Fox","partner":null,"deck":null},{"player":"Owl","partner":null,"deck":null}],"rules":{"target":30,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{"Fox":11},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"imported":false,"people":{"1":"Fox","2":"Owl"},"edition":0,"guessed":false,"follows":null}');
INSERT INTO "matches" VALUES(2,1.79837464606907653811e+09,'{"roster":[{"player":"Fox","partner":null,"deck":null},{"player":"Owl","partner":null,"deck":null}],"rules":{"target":30,"bonus":0,"penalty":2,"king_bonus":0,"nertz_size":13,"handicaps":{"Fox":11},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"imported":false,"people":{"1":"Fox","2":"Owl"},"edition":0,"guessed":false,"follows":1}');
CREATE TABLE people (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            deck INTEGER,
            handicap INTEGER
        );
INSERT INTO "people" VALUES(1,'Fox',NULL,11);
INSERT INTO "people" VALUES(2,'Owl',NULL,NULL);
CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);
INSERT INTO "settings" VALUES(1,'{"match":2,"camera":null,"camera_on":false,"mirrored":false,"sound":false,"budget_gb":10.0,"player_code":"","camera_code":""}');
CREATE INDEX hands_by_match ON hands (match);
CREATE INDEX decisions_by_hand ON decisions (hand);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',2);
INSERT INTO "sqlite_sequence" VALUES('matches',2);
INSERT INTO "sqlite_sequence" VALUES('hands',2);
INSERT INTO "sqlite_sequence" VALUES('decisions',4);
INSERT INTO "sqlite_sequence" VALUES('decks',1);
COMMIT;
PRAGMA user_version = 3;
