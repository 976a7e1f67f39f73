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
INSERT INTO "events" VALUES(1099511627791,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_9a1b1c326b27","name":"dora"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"on":{"address":"ssh://box"}}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_9a1b1c326b27","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"16:member.launch:member/mem_9a1b1c326b27"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_9a1b1c326b27","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m19","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_9a1b1c326b27","name":"dora"}],"kind":"message","text":"work","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_9a1b1c326b27","messages":["m19"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627798,1000000.0,0.0,NULL,CAST('{"type":"ReachChanged","member":{"id":"mem_9a1b1c326b27","name":"dora"},"lost":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627799,1000061.0,61.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"unreachable","text":"dora cannot be reached on ssh://box; `cos host list` says why. cosd keeps trying, and this ask closes by itself if that works.","options":["give-up"],"labels":["count it as gone; nothing that it does later is taken"],"room":"demo","member":"dora","member_id":"mem_9a1b1c326b27","raised_at":1000061.0,"subject":"","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627800,1000061.0,61.0,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"given up","about":"dora","answer":"give-up"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627801,1000061.0,61.0,NULL,CAST('{"type":"LaunchGivenUp","member":"mem_9a1b1c326b27"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627802,1000061.0,61.0,NULL,CAST('{"type":"DebtSettled","id":"25:member.give_up:member/mem_9a1b1c326b27"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627803,1000061.0,61.0,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_9a1b1c326b27","name":"dora"},"reason":"its machine could not be reached, and you gave it up","task":1,"seconds":61.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627804,1000061.0,61.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a26","kind":"interrupted","text":"dora was interrupted: its machine could not be reached, and you gave it up. It may have done part of m19 from owner: work","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"demo","member":"dora","member_id":"mem_9a1b1c326b27","raised_at":1000061.0,"subject":"r20","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627805,1000061.0,61.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_9a1b1c326b27","name":"dora"},"cause":"vanished","detail":"its machine could not be reached, and you gave it up"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1000000.0,0.0,NULL,CAST('{"type":"LaunchBegan","room":"demo","epoch":1,"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"on":{"address":"ssh://box"}}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1000000.0,0.0,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1000000.0,0.0,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":7,"started":1.0}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1000000.0,0.0,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1000000.0,0.0,NULL,CAST('{"type":"BridgeGreeted","process":null}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1000000.0,0.0,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed","patience":2}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"7:room.reach:room/demo"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1000061.0,61.0,NULL,CAST('{"type":"SilenceLasted"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1000061.0,61.0,NULL,CAST('{"type":"DebtSettled","id":"9:room.reach:room/demo"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1000061.0,61.0,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its machine could not be reached, and you gave it up"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1000061.0,61.0,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its machine could not be reached, and you gave it up"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1000061.0,61.0,NULL,CAST('{"type":"DebtSettled","id":"12:room.launch_ended:room/demo"}' AS BLOB));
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
INSERT INTO "streams" VALUES(2,'member/mem_9a1b1c326b27',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
