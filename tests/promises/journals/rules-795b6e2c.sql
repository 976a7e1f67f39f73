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
INSERT INTO "events" VALUES(1099511627791,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m15","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_6e975841ba1a","name":"ada"},{"id":"mem_e8feee7f0053","name":"bill"}],"kind":"message","text":"work","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_6e975841ba1a","messages":["m15"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e8feee7f0053","messages":["m15"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1000000.0,0.0,NULL,CAST('{"type":"MemberLimited","member":{"id":"mem_6e975841ba1a","name":"ada"},"limit":{"reason":"Usage limit reached.","resets_at":1003600.0},"retry_at":1003619.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"limited","text":"ada is at a usage limit, which resets in 1 h 0 min. Its work waits, and goes on by itself. `cos move ada NAME` gives it to another member.\nUsage limit reached.","options":["yes","no"],"labels":["try again now","let it wait"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1000000.0,"subject":"mem_6e975841ba1a","task":null,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1000000.0,0.0,NULL,CAST('{"type":"RoundCancelling","member":"mem_6e975841ba1a","due":20.0,"requeue":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627798,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"round":"r16","task":1,"outcome":"cancelled","error":"429","reported":true,"seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627799,1000000.0,0.0,NULL,CAST('{"type":"DeliveriesSuspended","member":"mem_6e975841ba1a","messages":["m15"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627800,1000000.0,0.0,NULL,CAST('{"type":"DeliveriesResumed","member":"mem_6e975841ba1a"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627801,1000000.0,0.0,NULL,CAST('{"type":"MemberLimited","member":{"id":"mem_e8feee7f0053","name":"bill"},"limit":{"reason":"Usage limit reached.","resets_at":1003600.0},"retry_at":1003649.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627802,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a26","kind":"limited","text":"bill is at a usage limit, which resets in 1 h 0 min. Its work waits, and goes on by itself. `cos move bill NAME` gives it to another member.\nUsage limit reached.","options":["yes","no"],"labels":["try again now","let it wait"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1000000.0,"subject":"mem_e8feee7f0053","task":null,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627803,1000000.0,0.0,NULL,CAST('{"type":"RoundCancelling","member":"mem_e8feee7f0053","due":20.0,"requeue":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627804,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e8feee7f0053","name":"bill"},"round":"r18","task":1,"outcome":"cancelled","error":"429","reported":true,"seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627805,1000000.0,0.0,NULL,CAST('{"type":"DeliveriesSuspended","member":"mem_e8feee7f0053","messages":["m15"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627806,1000000.0,0.0,NULL,CAST('{"type":"DeliveriesResumed","member":"mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627807,1003599.0,3599.0,NULL,CAST('{"type":"WatchTimed","due":null}' AS BLOB));
INSERT INTO "events" VALUES(1099511627808,1003599.0,3599.0,NULL,CAST('{"type":"MemberParked","member":"mem_6e975841ba1a"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627809,1003599.0,3599.0,NULL,CAST('{"type":"MemberParked","member":"mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627810,1003599.0,3599.0,NULL,CAST('{"type":"MemberParked","member":"mem_286cfff562bf"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627811,1003619.0,3619.0,NULL,CAST('{"type":"LimitTimed","member":"mem_6e975841ba1a","retry_at":null}' AS BLOB));
INSERT INTO "events" VALUES(1099511627812,1003619.0,3619.0,NULL,CAST('{"type":"RoundStarted","member":"mem_6e975841ba1a","messages":["m15"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627813,1003619.0,3619.0,NULL,CAST('{"type":"WatchTimed","due":3919.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627814,1003649.0,3649.0,NULL,CAST('{"type":"LimitTimed","member":"mem_e8feee7f0053","retry_at":null}' AS BLOB));
INSERT INTO "events" VALUES(1099511627815,1003649.0,3649.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e8feee7f0053","messages":["m15"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627816,1003699.0,3699.0,NULL,CAST('{"type":"LimitLifted","member":"mem_6e975841ba1a"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627817,1003699.0,3699.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"round":"r36","task":1,"outcome":"done","text":"done","seconds":80.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627818,1003699.0,3699.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"message":"m15","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m41"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627819,1003699.0,3699.0,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"cancelled","about":"cosd","reason":"the limit has passed"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627820,1003699.0,3699.0,NULL,CAST('{"type":"LimitLifted","member":"mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627821,1003699.0,3699.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e8feee7f0053","name":"bill"},"round":"r39","task":1,"outcome":"done","text":"done","seconds":50.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627822,1003699.0,3699.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e8feee7f0053","name":"bill"},"message":"m15","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m45"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627823,1003699.0,3699.0,NULL,CAST('{"type":"AskClosed","code":"a26","ending":"cancelled","about":"cosd","reason":"the limit has passed"}' AS BLOB));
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
