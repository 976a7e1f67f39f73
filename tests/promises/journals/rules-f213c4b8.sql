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
INSERT INTO "events" VALUES(1099511627791,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_9a1b1c326b27","name":"dora"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_9a1b1c326b27","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"16:member.launch:member/mem_9a1b1c326b27"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_9a1b1c326b27","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m19","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_6e975841ba1a","name":"ada"}],"kind":"message","text":"begin","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_6e975841ba1a","messages":["m19"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627798,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m22","sender":{"id":"mem_6e975841ba1a","name":"ada"},"to":[{"id":"mem_e8feee7f0053","name":"bill"}],"kind":"delegate","text":"your part","task":1,"hop":2}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627799,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e8feee7f0053","messages":["m22"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627800,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m24","sender":{"id":"mem_6e975841ba1a","name":"ada"},"to":[{"id":"mem_286cfff562bf","name":"cleo"}],"kind":"delegate","text":"your part","task":1,"hop":2},"sends":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627801,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_286cfff562bf","messages":["m24"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627802,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m26","sender":{"id":"mem_6e975841ba1a","name":"ada"},"to":[{"id":"mem_9a1b1c326b27","name":"dora"}],"kind":"delegate","text":"your part","task":1,"hop":2},"sends":2}' AS BLOB));
INSERT INTO "events" VALUES(1099511627803,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_9a1b1c326b27","messages":["m26"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627804,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"round":"r20","task":1,"outcome":"done","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627805,1000000.0,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"message":"m19","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m28"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627806,1000000.0,0.0,NULL,CAST('{"type":"SettingsChanged","changes":{"report_timing":"judge"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627807,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e8feee7f0053","name":"bill"},"round":"r23","task":1,"outcome":"done","text":"urgent","reported":true,"seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627808,1000000.0,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e8feee7f0053","name":"bill"},"message":"m22","sender":{"id":"mem_6e975841ba1a","name":"ada"},"task":1,"outcome":"done","reply":"m31","reported":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627809,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m33","sender":{"id":"mem_e8feee7f0053","name":"bill"},"to":[{"id":"mem_6e975841ba1a","name":"ada"}],"kind":"report","text":"urgent","task":1,"hop":3,"in_reply_to":"m22","outcome":"done"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627810,1000000.0,0.0,NULL,CAST('{"type":"ReportHeld","member":"mem_6e975841ba1a","message":"m33","due":180.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627811,1000000.0,0.0,NULL,CAST('{"type":"JudgementSought","member":"mem_6e975841ba1a","question":{"topic":"report-timing","question":"ada delegated work. Should it be woken for these reports before the rest are in?","facts":{"report m33 from bill":"urgent","still expected from":"cleo, dora"},"choices":{"deliver":"it should act on these now","wait":"they can wait for the others"},"member":"mem_6e975841ba1a","about":"m33"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627812,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"35:effects.advise:effects"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627813,1000000.0,0.0,NULL,CAST('{"type":"Advised","topic":"report-timing","about":"m33","advice":{"choice":null,"reason":"because"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627814,1000180.0,180.0,NULL,CAST('{"type":"ReportsReleased","member":"mem_6e975841ba1a","why":"the wait is over"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627815,1000180.0,180.0,NULL,CAST('{"type":"RoundStarted","member":"mem_6e975841ba1a","messages":["m33"]}' AS BLOB));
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
