PRAGMA application_id = 1668248420;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE archive (id INTEGER PRIMARY KEY, stream INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, UNIQUE (stream, kind, key));
CREATE TABLE events (
    position INTEGER PRIMARY KEY,
    wall REAL NOT NULL,
    awake REAL NOT NULL,
    reference INTEGER,
    body BLOB NOT NULL,
    stream INTEGER AS (position >> 40),
    version INTEGER AS (position & 1099511627775),
    checksum INTEGER
);
INSERT INTO "events" VALUES(1099511627777,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_b194a2cb1c55","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB),3496542784);
INSERT INTO "events" VALUES(1099511627778,1000000.0,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_b194a2cb1c55","name":"ada"}}' AS BLOB),2099416157);
INSERT INTO "events" VALUES(1099511627779,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_b194a2cb1c55","epoch":1}' AS BLOB),1871783876);
INSERT INTO "events" VALUES(1099511627780,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_b194a2cb1c55"}' AS BLOB),1781112191);
INSERT INTO "events" VALUES(1099511627781,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_b194a2cb1c55","run":"first"}' AS BLOB),2723511148);
INSERT INTO "events" VALUES(1099511627782,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB),61099157);
INSERT INTO "events" VALUES(1099511627783,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_67ea3acceb20","name":"bill"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB),2815588819);
INSERT INTO "events" VALUES(1099511627784,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_67ea3acceb20","epoch":1}' AS BLOB),3297131857);
INSERT INTO "events" VALUES(1099511627785,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"8:member.launch:member/mem_67ea3acceb20"}' AS BLOB),1166826535);
INSERT INTO "events" VALUES(1099511627786,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_67ea3acceb20","run":"first"}' AS BLOB),1847268358);
INSERT INTO "events" VALUES(1099511627787,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_8d5dd5281c58","name":"cleo"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB),1426411683);
INSERT INTO "events" VALUES(1099511627788,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_8d5dd5281c58","epoch":1}' AS BLOB),2698443770);
INSERT INTO "events" VALUES(1099511627789,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"12:member.launch:member/mem_8d5dd5281c58"}' AS BLOB),457777686);
INSERT INTO "events" VALUES(1099511627790,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_8d5dd5281c58","run":"first"}' AS BLOB),474934129);
INSERT INTO "events" VALUES(1099511627791,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_c0a4320d97dc","name":"dora"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000}}}' AS BLOB),3313768463);
INSERT INTO "events" VALUES(1099511627792,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_c0a4320d97dc","epoch":1}' AS BLOB),1684954390);
INSERT INTO "events" VALUES(1099511627793,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"16:member.launch:member/mem_c0a4320d97dc"}' AS BLOB),1777180408);
INSERT INTO "events" VALUES(1099511627794,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_c0a4320d97dc","run":"first"}' AS BLOB),4186652756);
INSERT INTO "events" VALUES(1099511627795,1000000.0,0.0,NULL,CAST('{"type":"CommentOpened","id":"C1","by":{"id":"mem_67ea3acceb20","name":"bill"},"author":{"id":"mem_c0a4320d97dc","name":"dora"},"branch":"cosd/dora","anchor":{"file":"cart.py","line":2,"excerpt":["def total():","return @total"],"first_line":1},"text":"Round it.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":2,"due":1000015.0}}' AS BLOB),1114929141);
INSERT INTO "events" VALUES(1099511627796,1000000.0,0.0,NULL,CAST('{"type":"CommentNoted","id":"C1","by":{"id":"owner","name":"owner"},"to":{"id":"mem_c0a4320d97dc","name":"dora"},"text":"And this.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":1,"due":1000015.0}}' AS BLOB),3957775005);
INSERT INTO "events" VALUES(1099511627797,1000000.0,0.0,NULL,CAST('{"type":"CommentNoted","id":"C1","by":{"id":"owner","name":"owner"},"to":{"id":"mem_c0a4320d97dc","name":"dora"},"text":"And this.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":1,"due":1000015.0}}' AS BLOB),328956120);
INSERT INTO "events" VALUES(1099511627798,1000000.0,0.0,NULL,CAST('{"type":"CommentNoted","id":"C1","by":{"id":"owner","name":"owner"},"to":{"id":"mem_c0a4320d97dc","name":"dora"},"text":"And this.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":1,"due":1000015.0}}' AS BLOB),3228342358);
INSERT INTO "events" VALUES(1099511627799,1000000.0,0.0,NULL,CAST('{"type":"CommentNoted","id":"C1","by":{"id":"owner","name":"owner"},"to":{"id":"mem_c0a4320d97dc","name":"dora"},"text":"And this.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":1,"due":1000015.0}}' AS BLOB),940653075);
INSERT INTO "events" VALUES(1099511627800,1000000.0,0.0,NULL,CAST('{"type":"CommentNoted","id":"C1","by":{"id":"owner","name":"owner"},"to":{"id":"mem_c0a4320d97dc","name":"dora"},"text":"And this.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":1,"due":1000015.0}}' AS BLOB),316363815);
INSERT INTO "events" VALUES(1099511627801,1000000.0,0.0,NULL,CAST('{"type":"CommentNoted","id":"C1","by":{"id":"owner","name":"owner"},"to":{"id":"mem_c0a4320d97dc","name":"dora"},"text":"And this.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":1,"due":1000015.0}}' AS BLOB),3936810594);
INSERT INTO "events" VALUES(1099511627802,1000000.0,0.0,NULL,CAST('{"type":"CommentNoted","id":"C1","by":{"id":"owner","name":"owner"},"to":{"id":"mem_c0a4320d97dc","name":"dora"},"text":"And this.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":1,"due":1000015.0}}' AS BLOB),961615596);
INSERT INTO "events" VALUES(1099511627803,1000000.0,0.0,NULL,CAST('{"type":"CommentNoted","id":"C1","by":{"id":"owner","name":"owner"},"to":{"id":"mem_c0a4320d97dc","name":"dora"},"text":"And this.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":1,"due":1000015.0}}' AS BLOB),3240932521);
INSERT INTO "events" VALUES(1099511627804,1000000.0,0.0,NULL,CAST('{"type":"CommentNoted","id":"C1","by":{"id":"owner","name":"owner"},"to":{"id":"mem_c0a4320d97dc","name":"dora"},"text":"And this.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":1,"due":1000015.0}}' AS BLOB),1171247537);
INSERT INTO "events" VALUES(1099511627805,1000000.0,0.0,NULL,CAST('{"type":"CommentNoted","id":"C1","by":{"id":"owner","name":"owner"},"to":{"id":"mem_c0a4320d97dc","name":"dora"},"text":"And this.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":1,"due":1000015.0}}' AS BLOB),3182588916);
INSERT INTO "events" VALUES(1099511627806,1000000.0,0.0,NULL,CAST('{"type":"CommentResolved","id":"C1","by":{"id":"owner","name":"owner"}}' AS BLOB),1821942378);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('6baf0976c458e957420329ac872ea7c8',0,'');
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
CREATE TABLE listings_checksum (checksum INTEGER NOT NULL);
INSERT INTO "listings_checksum" VALUES(0);
CREATE TABLE outbox (
    stream INTEGER NOT NULL,
    id TEXT NOT NULL,
    body BLOB NOT NULL,
    checksum INTEGER NOT NULL,
    UNIQUE (stream, id)
);
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    wall REAL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, archive_rows INTEGER NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'room/demo',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
CREATE TRIGGER archive_goes_with_snapshot AFTER DELETE ON snapshots
BEGIN DELETE FROM archive WHERE stream = old.stream; END;
COMMIT;
