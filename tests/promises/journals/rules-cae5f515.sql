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
INSERT INTO "events" VALUES(1099511627791,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_9a1b1c326b27","name":"dora"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000}}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_9a1b1c326b27","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"16:member.launch:member/mem_9a1b1c326b27"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_9a1b1c326b27","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_9f505d352857","name":"emil"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/emil","branch":"cosd/emil","base":"main","port":20000}}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_9f505d352857","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"20:member.launch:member/mem_9f505d352857"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627798,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_9f505d352857","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627799,1000000.0,0.0,NULL,CAST('{"type":"LandingRequested","id":"L1","author":{"id":"mem_9a1b1c326b27","name":"dora"},"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000},"by":{"id":"owner","name":"owner"},"task":1,"hop":1,"allowed":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627800,1000000.0,0.0,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_9a1b1c326b27","name":"dora"},"finding":{"state":"inspecting"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627801,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"24:effects.inspect:effects"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627802,1000000.0,0.0,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_9a1b1c326b27","name":"dora"},"finding":{"state":"queued","text":"abc123 Add paging","commit":"abc123"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627803,1000000.0,0.0,NULL,CAST('{"type":"LandingBegan","id":"L1","setup":"","check":"","minutes":20,"each_commit":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627804,1000000.0,0.0,NULL,CAST('{"type":"LandingRecalled","id":"L1","reason":"The owner cancelled it."}' AS BLOB));
INSERT INTO "events" VALUES(1099511627805,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"28:effects.abort:effects"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627806,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"27:effects.land:effects"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627807,1000000.0,0.0,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_9a1b1c326b27","name":"dora"},"finding":{"state":"landed","text":"main is at def456.","commit":"def456"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627808,1000000.0,0.0,NULL,CAST('{"type":"MemberTold","member":"mem_9a1b1c326b27","text":"The landing of dora''s branch cosd/dora: landed. main is at def456."}' AS BLOB));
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
