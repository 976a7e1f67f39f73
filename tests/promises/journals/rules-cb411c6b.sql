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
INSERT INTO "events" VALUES(1099511627777,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_6e975841ba1a","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1000000.0,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_6e975841ba1a","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_6e975841ba1a","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627780,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_6e975841ba1a"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627781,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_6e975841ba1a","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627782,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627783,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e8feee7f0053","name":"bill"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627784,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e8feee7f0053","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627785,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"8:member.launch:member/mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627786,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_e8feee7f0053","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627787,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_286cfff562bf","name":"cleo"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627788,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_286cfff562bf","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627789,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"12:member.launch:member/mem_286cfff562bf"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627790,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_286cfff562bf","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627791,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m15","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_6e975841ba1a","name":"ada"}],"kind":"message","text":"begin","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_6e975841ba1a","messages":["m15"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"question","text":"ada asks:\nq1 [DB]: Which store?\n  A) SQLite\n  B) Postgres: big\nq2: Which systems? (one or more)\n  A) Linux\n  B) macOS\n  C) Windows\nmore: Anything else?","options":[],"labels":[],"room":"demo","member":"ada","member_id":"mem_6e975841ba1a","raised_at":1000000.0,"subject":"","task":1,"expires_at":1001800.0,"questions":[{"text":"Which store?","id":"q1","header":"DB","options":[{"label":"SQLite"},{"label":"Postgres","description":"big"}],"multi_select":false},{"text":"Which systems?","id":"q2","header":"","options":[{"label":"Linux"},{"label":"macOS"},{"label":"Windows"}],"multi_select":true},{"text":"Anything else?","id":"more","header":"","options":[],"multi_select":false}]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1000000.0,0.0,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"answered","about":"ada","answer":"q1: Postgres\nq2: Linux, macOS\nmore: keep it small, please"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m20","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_6e975841ba1a","name":"ada"}],"kind":"card-answer","text":"q1: Postgres\nq2: Linux, macOS\nmore: keep it small, please","task":1,"hop":1,"about":"a18"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1000000.0,0.0,NULL,CAST('{"type":"DeliveryJoined","member":"mem_6e975841ba1a","message":"m20"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627798,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"round":"r16","task":1,"outcome":"done","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627799,1000000.0,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"message":"m20","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m22"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627800,1000000.0,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"message":"m15","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m22"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'room/demo',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
