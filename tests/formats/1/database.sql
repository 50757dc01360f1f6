BEGIN TRANSACTION;
CREATE TABLE decisions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        hand INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
        made REAL NOT NULL,
        batch TEXT NOT NULL,
        undone INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "decisions" VALUES(1,1,1.79818774905604362489e+09,'[{"kind":"recount","player":"Fox","center":15,"nertz_left":0,"kings":1},{"kind":"recount","player":"Owl & Zoë","center":11,"nertz_left":3,"kings":0},{"kind":"caller","player":"Fox"}]',0);
INSERT INTO "decisions" VALUES(2,2,1.79818774907027816769e+09,'[{"kind":"race","at":{"t":1.0,"card":"2S","place":[5.0,5.0]},"winner":null}]',0);
INSERT INTO "decisions" VALUES(3,2,1.79818774907037091251e+09,'[{"kind":"credit","at":{"t":0.2,"card":"AS","place":null},"player":"Fox"}]',0);
INSERT INTO "decisions" VALUES(4,2,1.79818774907039380071e+09,'[{"kind":"stop","t":2.7},{"kind":"caller","player":"Owl & Zoë"}]',0);
INSERT INTO "decisions" VALUES(5,2,1.79818774907041192051e+09,'[{"kind":"foul","at":{"t":2.5,"card":"9C","place":[90.0,5.0]},"foul":"wrong-card","upheld":true,"forfeit":2}]',0);
INSERT INTO "decisions" VALUES(6,2,1.79818774907043600077e+09,'[{"kind":"void","void":false}]',0);
INSERT INTO "decisions" VALUES(7,2,1.79818774907044768339e+09,'[{"kind":"void","void":true}]',1);
CREATE TABLE decks (id INTEGER PRIMARY KEY AUTOINCREMENT, picture BLOB NOT NULL);
INSERT INTO "decks" VALUES(1,X'89504E470D0A1A0A0000000D494844520000007E000000B0080200000046A34D1B0000023E494441547801EDC1410100000001318A5CFF00028AE1637340B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B7040B7E0806EC101DD8203BA0507740B0EE8161CD02D38A05B28B937A5B1E38C78280000000049454E44AE426082');
CREATE TABLE entries (
        hand INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
        number INTEGER NOT NULL,
        event TEXT,
        supersedes INTEGER,
        PRIMARY KEY (hand, number)
    ) WITHOUT ROWID;
INSERT INTO "entries" VALUES(2,0,'{"event": "Standing", "t": 0.0, "pile": 2, "card": {"rank": 1, "suit": "H"}}',NULL);
INSERT INTO "entries" VALUES(2,1,'{"event": "PhaseChange", "t": 0.2, "phase": "playing"}',NULL);
INSERT INTO "entries" VALUES(2,2,'{"event": "Play", "t": 0.2, "pile": 1, "card": {"rank": 1, "suit": "S"}, "player": "Owl & Zo\u00eb", "place": [5.0, 5.0], "inferred": true, "set_off": null, "misplay": null, "both_hands": false, "lender": null}',NULL);
INSERT INTO "entries" VALUES(2,3,'{"event": "Play", "t": 1.0, "pile": 1, "card": {"rank": 2, "suit": "S"}, "player": "Fox", "place": [5.0, 5.0], "inferred": false, "set_off": 0.5, "misplay": null, "both_hands": false, "lender": null}',NULL);
INSERT INTO "entries" VALUES(2,4,'{"event": "Race", "t": 1.0, "pile": 1, "card": {"rank": 2, "suit": "S"}, "players": ["Fox", "Owl & Zo\u00eb"], "first": null, "margin_ms": 20, "uncertainty_ms": 35, "wrong_card_stayed": false, "place": [5.0, 5.0]}',NULL);
INSERT INTO "entries" VALUES(2,5,'{"event": "Play", "t": 1.3, "pile": 1, "card": {"rank": 3, "suit": "S"}, "player": "Fox", "place": [5.0, 5.0], "inferred": false, "set_off": null, "misplay": null, "both_hands": false, "lender": null}',NULL);
INSERT INTO "entries" VALUES(2,6,'{"event": "Removal", "t": 1.6, "pile": 1, "card": {"rank": 3, "suit": "S"}, "player": "Fox", "place": [5.0, 5.0]}',NULL);
INSERT INTO "entries" VALUES(2,7,'{"event": "Play", "t": 2.5, "pile": 2, "card": {"rank": 9, "suit": "C"}, "player": "Owl & Zo\u00eb", "place": [90.0, 5.0], "inferred": false, "set_off": null, "misplay": "wrong-card", "both_hands": false, "lender": null}',NULL);
INSERT INTO "entries" VALUES(2,8,'{"event": "NertzCount", "t": 1.0, "player": "Fox", "left": 2, "doubt": "hard to follow"}',NULL);
INSERT INTO "entries" VALUES(2,9,'{"event": "NertzCount", "t": 1.5, "player": "Owl & Zo\u00eb", "left": 0, "doubt": null}',NULL);
INSERT INTO "entries" VALUES(2,10,'{"event": "Doubt", "t": 1.0, "players": ["Fox"], "reason": "who played the 2S?"}',NULL);
INSERT INTO "entries" VALUES(2,11,'{"event": "Call", "t": 2.8, "by": "Owl & Zo\u00eb", "inferred": true}',NULL);
INSERT INTO "entries" VALUES(2,12,'{"event": "Spread", "t": 3.0, "tallies": [{"player": "Fox", "center": 1, "nertz_left": 2, "center_doubt": null, "nertz_doubt": null}, {"player": "Owl & Zo\u00eb", "center": 3, "nertz_left": 0, "center_doubt": null, "nertz_doubt": null}], "unknown": 0}',NULL);
INSERT INTO "entries" VALUES(2,13,'{"event": "PhaseChange", "t": 3.0, "phase": "scored"}',NULL);
INSERT INTO "entries" VALUES(2,14,'{"event": "Play", "t": 2.0, "pile": 3, "card": {"rank": 1, "suit": "D"}, "player": null, "place": [0.0, 0.0], "inferred": false, "set_off": null, "misplay": null, "both_hands": false, "lender": null}',NULL);
INSERT INTO "entries" VALUES(2,15,NULL,14);
CREATE TABLE guests (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        token_hash TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        role TEXT NOT NULL
    );
INSERT INTO "guests" VALUES(1,'0befdc2a445214680f341b758db6fd103dffd448eca9c4096ca3bcbd983659bd','Owl','scorekeeper');
CREATE TABLE hands (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        started REAL NOT NULL,
        finished INTEGER NOT NULL,
        record TEXT NOT NULL,
        summary TEXT NOT NULL
    );
INSERT INTO "hands" VALUES(1,1,1.79818774905493664745e+09,1,'{"roster":[{"player":"Fox","partner":null,"deck":1},{"player":"Owl","partner":"Zoë","deck":null}],"rules":{"target":100,"bonus":10,"penalty":2,"king_bonus":1,"nertz_size":13,"handicaps":{"Fox":11},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":null,"epoch":1798187749.0544689,"video_span":null,"marks":[]}','{"points":{"Fox":26,"Owl & Zoë":5},"unsure":[],"caller":"Fox","counts":true,"void":false}');
INSERT INTO "hands" VALUES(2,1,1.79818774906237816815e+09,1,'{"roster":[{"player":"Fox","partner":null,"deck":1},{"player":"Owl","partner":"Zoë","deck":null}],"rules":{"target":100,"bonus":10,"penalty":2,"king_bonus":1,"nertz_size":13,"handicaps":{"Fox":11},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":{"format":1,"image_size":[640,360],"center":[[100.0,100.0],[540.0,100.0],[540.0,260.0],[100.0,260.0]],"plane":[[2.0,0.0,-640.0],[0.0,2.0,-360.0],[0.0,0.0,1.0]],"seats":[{"name":"Fox","back":null,"area":[[100.0,265.0],[540.0,265.0],[540.0,355.0],[100.0,355.0]],"nertz":[[100.0,265.0],[180.0,265.0],[180.0,355.0],[100.0,355.0]],"partners":false},{"name":"Owl & Zoë","back":null,"area":[[100.0,5.0],[540.0,5.0],[540.0,95.0],[100.0,95.0]],"nertz":[[100.0,5.0],[180.0,5.0],[180.0,95.0],[100.0,95.0]],"partners":true}]},"epoch":1790000000.0,"video_span":[0.0,3.0],"marks":[{"x":0.5,"y":0.5,"player":"Fox","nertz":false,"doubtful":false}]}','{"points":{"Fox":-2,"Owl & Zoë":10},"unsure":[],"caller":"Owl & Zoë","counts":true,"void":false}');
CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started REAL NOT NULL,
        record TEXT NOT NULL
    );
INSERT INTO "matches" VALUES(1,1.79818774904774451254e+09,'{"roster":[{"player":"Fox","partner":null,"deck":1},{"player":"Owl","partner":"Zoë","deck":null}],"rules":{"target":100,"bonus":10,"penalty":2,"king_bonus":1,"nertz_size":13,"handicaps":{"Fox":11},"close_race":"table-decides","in_flight":"goes-back","take_back":"foul","borrowing":"not-allowed","both_hands":"allowed","level_at_target":"play-on"},"table":{"format":1,"image_size":[640,360],"center":[[100.0,100.0],[540.0,100.0],[540.0,260.0],[100.0,260.0]],"plane":[[2.0,0.0,-640.0],[0.0,2.0,-360.0],[0.0,0.0,1.0]],"seats":[{"name":"Fox","back":null,"area":[[100.0,265.0],[540.0,265.0],[540.0,355.0],[100.0,355.0]],"nertz":[[100.0,265.0],[180.0,265.0],[180.0,355.0],[100.0,355.0]],"partners":false},{"name":"Owl & Zoë","back":null,"area":[[100.0,5.0],[540.0,5.0],[540.0,95.0],[100.0,95.0]],"nertz":[[100.0,5.0],[180.0,5.0],[180.0,95.0],[100.0,95.0]],"partners":true}]},"imported":false}');
CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);
INSERT INTO "settings" VALUES(1,'{"match":1,"camera":{"kind":"phone","address":""},"camera_on":false,"mirrored":false,"sound":false,"budget_gb":3.5,"player_code":"","camera_code":""}');
CREATE INDEX hands_by_match ON hands (match);
CREATE INDEX decisions_by_hand ON decisions (hand);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('decks',1);
INSERT INTO "sqlite_sequence" VALUES('matches',1);
INSERT INTO "sqlite_sequence" VALUES('hands',2);
INSERT INTO "sqlite_sequence" VALUES('decisions',7);
INSERT INTO "sqlite_sequence" VALUES('guests',1);
COMMIT;
PRAGMA user_version = 1;
