PRAGMA application_id = 1668248420;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (
    position INTEGER PRIMARY KEY,
    wall REAL NOT NULL,
    awake REAL NOT NULL,
    reference INTEGER,
    body BLOB NOT NULL,
    stream INTEGER AS (position >> 40),
    version INTEGER AS (position & 1099511627775)
);
INSERT INTO "events" VALUES(1099511627777,1.79827501538769865029e+09,6.11361659999829498701e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827501544632840152e+09,1.19766238000011071562e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827501544632840152e+09,1.19766238000011071562e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827501544632840152e+09,1.19766238000011071562e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.7982750155306377411e+09,2.04075606000060361111e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827501577123141296e+09,0.444668485999955,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"066385877f39b8e9df2a79babf"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.7982750157871274948e+09,4.6056496500000321248e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m6","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"hello","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.7982750157871274948e+09,4.6056496500000321248e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m6"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.7982750157871274948e+09,4.6056496500000321248e-01,NULL,CAST('{"type":"WatchTimed","due":300.460564965}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827501589763808246e+09,5.71075293000035344448e-01,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r7","task":1,"outcome":"done","text":"hello","seconds":0.111}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827501589763808246e+09,5.71075293000035344448e-01,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m6","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m9"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.7982750174365987778e+09,2.1100358329999835405e+00,NULL,CAST('{"type":"CapSet","task":null,"cap":{"usd":1000.0,"tokens":2000000}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827501829168987269e+09,2.96512686799997027264e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827501547744274135e+09,1.50880167999957848223e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827501547744274135e+09,1.50880167999957848223e-01,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827501557034206396e+09,2.43779302999996616563e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827501557034206396e+09,2.43779302999996616563e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":21939,"started":884.19,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827501557034206396e+09,2.43779302999996616563e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827501558291268351e+09,2.56349626999963220441e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79827501576520943638e+09,4.38646109000046635628e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":21939,"started":884.19,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827501816903495782e+09,2.84247205799999846931e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79827501828987956051e+09,2.96331673200006662227e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79827501828987956051e+09,2.96331673200006662227e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r7","outcome":"done","text":"hello"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827501829414343839e+09,2.96758025799999813898e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827501748849964136e+09,2.16193647900001906236e+00,NULL,CAST('{"type":"DigestTimed","due":1798354800,"look":false}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(2,'0663858774c70066c310244b5d','owner:',X'EC5E89D4C64DD529FE08F2D5',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858786018c91276f2e2012','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663858786268030eedb3e5c09','owner:',X'B2301AF39953F1672282E453',CAST('{"id":"m6","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858787ed6d3e0b771d2586','bridge:mem_e55260540f4d',X'6D767DBAC18618A8CB9CF74D',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385879f52e18114811c21de','owner:',X'F5CC8C9D4FA079EF839321C6',CAST('{"task":null,"cap":{"usd":1000.0,"tokens":2000000},"used":{"usage":{},"rounds":1,"seconds":0.111,"rounds_with_tokens":0,"rounds_with_cost":0},"reached":false,"unmeasured":{"usd":["ada"],"tokens":["ada"]}}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'4D11DA342FC815B7DC006191',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663858785d7c3370099ba0753','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'EADB9BEA9C9E5410DAB9DE3D',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'066385877f39b8e9df2a79babf:1','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,300.460564965,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'chief',1798354800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
