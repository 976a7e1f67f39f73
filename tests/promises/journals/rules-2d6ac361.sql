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
INSERT INTO "events" VALUES(1099511627791,1000000.0,0.0,NULL,CAST('{"type":"PlanCreated","title":"Ship","author":{"id":"owner","name":"owner"},"task":1,"budget":{"parallel":8,"attempts_per_step":3,"attempts":3,"active_minutes":480}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1000000.0,0.0,NULL,CAST('{"type":"StepsAdded","stages":[{"title":"","steps":[{"id":"api","title":"Write it.","assignee":"bill","reviewer":"cleo"}]}],"assignees":{"api":{"id":"mem_e8feee7f0053","name":"bill"}},"approved":true,"reviewers":{"api":{"id":"mem_286cfff562bf","name":"cleo"}}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1000000.0,0.0,NULL,CAST('{"type":"PlanMoved","happening":"start","by":{"id":"owner","name":"owner"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m18","sender":{"id":"cosd","name":"cosd"},"to":[{"id":"mem_e8feee7f0053","name":"bill"}],"kind":"step","text":"Write it.","task":1,"hop":1,"note":"Ship","about":"api"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1000000.0,0.0,NULL,CAST('{"type":"AttemptBegan","step":"api","assignee":{"id":"mem_e8feee7f0053","name":"bill"},"message":"m18"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1000000.0,0.0,NULL,CAST('{"type":"PlanClocked","running":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e8feee7f0053","messages":["m18"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627798,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627799,1000000.0,0.0,NULL,CAST('{"type":"AttemptMoved","step":"api","state":"running"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627800,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e8feee7f0053","name":"bill"},"round":"r21","task":1,"outcome":"done","text":"Done.","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627801,1000000.0,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e8feee7f0053","name":"bill"},"message":"m18","sender":{"id":"cosd","name":"cosd"},"task":1,"outcome":"done","reply":"m24"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627802,1000000.0,0.0,NULL,CAST('{"type":"AttemptRoundEnded","step":"api","hop":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627803,1000000.0,0.0,NULL,CAST('{"type":"EvidenceGiven","step":"api","evidence":{"summary":"Done."}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627804,1000000.0,0.0,NULL,CAST('{"type":"AttemptMoved","step":"api","state":"submitted"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627805,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m29","sender":{"id":"mem_e8feee7f0053","name":"bill"},"to":[{"id":"mem_286cfff562bf","name":"cleo"}],"kind":"report","text":"Attempt 1 at step api, by bill.\n\nIts instruction:\nWrite it.\n\nHanded in now:\nDone.\n\nbill worked in /project.","task":1,"hop":2,"in_reply_to":"m18","outcome":"done","about":"api"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627806,1000000.0,0.0,NULL,CAST('{"type":"ReviewRequested","step":"api","reviewer":{"id":"mem_286cfff562bf","name":"cleo"},"message":"m29"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627807,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_286cfff562bf","messages":["m29"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627808,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_286cfff562bf","name":"cleo"},"round":"r31","task":1,"outcome":"done","text":"Looks good.","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627809,1000000.0,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_286cfff562bf","name":"cleo"},"message":"m29","sender":{"id":"mem_e8feee7f0053","name":"bill"},"task":1,"outcome":"done","reply":"m32"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627810,1000000.0,0.0,NULL,CAST('{"type":"ReviewLapsed","step":"api","outcome":"done","reply":"Looks good."}' AS BLOB));
INSERT INTO "events" VALUES(1099511627811,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m35","sender":{"id":"mem_e8feee7f0053","name":"bill"},"to":[{"id":"mem_286cfff562bf","name":"cleo"}],"kind":"report","text":"Your last turn gave no verdict, and a reply does not count as one.\n\nAttempt 1 at step api, by bill.\n\nIts instruction:\nWrite it.\n\nHanded in now:\nDone.\n\nbill worked in /project.","task":1,"hop":2,"in_reply_to":"m18","outcome":"done","about":"api"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627812,1000000.0,0.0,NULL,CAST('{"type":"ReviewRequested","step":"api","reviewer":{"id":"mem_286cfff562bf","name":"cleo"},"message":"m35"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627813,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_286cfff562bf","messages":["m35"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627814,1000000.0,0.0,NULL,CAST('{"type":"AttemptMoved","step":"api","state":"accepted","by":{"id":"mem_286cfff562bf","name":"cleo"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627815,1000000.0,0.0,NULL,CAST('{"type":"PlanClocked","running":false}' AS BLOB));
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
