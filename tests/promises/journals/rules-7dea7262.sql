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
INSERT INTO "events" VALUES(1099511627777,1000000.0,0.0,NULL,CAST('{"type":"ThreadOpened","request":{"thread":"ha1","turn":1,"room":"demo","asker":{"id":"mem_e8feee7f0053","name":"bill"},"to":"lib","text":"How?","hop":2,"reminder_minutes":30}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"1:room.help_wanted:room/lib"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1000000.0,0.0,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"ha1","turn":1,"state":"running","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627780,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:room.help_news:room/demo"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627781,1000000.0,0.0,NULL,CAST('{"type":"ThreadWithdrawn","thread":"ha1"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627782,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"5:room.help_unwanted:room/lib"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_6e975841ba1a","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1000000.0,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_6e975841ba1a","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_6e975841ba1a","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_6e975841ba1a"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_6e975841ba1a","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e8feee7f0053","name":"bill"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e8feee7f0053","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"8:member.launch:member/mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_e8feee7f0053","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_286cfff562bf","name":"cleo"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_286cfff562bf","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"12:member.launch:member/mem_286cfff562bf"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_286cfff562bf","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m15","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_6e975841ba1a","name":"ada"}],"kind":"message","text":"begin","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_6e975841ba1a","messages":["m15"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m18","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e8feee7f0053","name":"bill"}],"kind":"message","text":"begin","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e8feee7f0053","messages":["m18"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1000000.0,0.0,NULL,CAST('{"type":"HelpRequested","request":{"thread":"ha1","turn":1,"room":"demo","asker":{"id":"mem_e8feee7f0053","name":"bill"},"to":"lib","text":"How?","hop":2,"reminder_minutes":30},"task":2,"sends":0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1000000.0,0.0,NULL,CAST('{"type":"HelpSent","thread":"ha1","hop":2}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"21:help.request:help"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1000000.0,0.0,NULL,CAST('{"type":"HelpHeard","news":{"thread":"ha1","turn":1,"state":"running","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1000000.0,0.0,NULL,CAST('{"type":"MemberLeaving","member":"mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1000000.0,0.0,NULL,CAST('{"type":"RoundCancelling","member":"mem_e8feee7f0053","due":20.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1000000.0,0.0,NULL,CAST('{"type":"HelpWithdrawn","thread":"ha1","reason":"bill was removed from the room."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1000000.0,0.0,NULL,CAST('{"type":"StopOrdered","member":"mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"26:help.withdraw:help"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"27:member.stop:member/mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e8feee7f0053","name":"bill"},"round":"r19","task":2,"outcome":"cancelled","error":"The round was cancelled; any output is partial.","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1000000.0,0.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e8feee7f0053","name":"bill"},"message":"m18","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"cancelled","reply":"m30","reason":"The round was cancelled; any output is partial."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1000000.0,0.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e8feee7f0053","name":"bill"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1000000.0,0.0,NULL,CAST('{"type":"MemberRemoved","member":{"id":"mem_e8feee7f0053","name":"bill"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_43d40a27764e","name":"lee"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1000000.0,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_43d40a27764e","name":"lee"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_43d40a27764e","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_43d40a27764e"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_43d40a27764e","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_6ff86d709ddc","name":"max"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_6ff86d709ddc","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"8:member.launch:member/mem_6ff86d709ddc"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_6ff86d709ddc","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m11","sender":{"id":"room/demo","name":"demo/bill"},"to":[{"id":"mem_43d40a27764e","name":"lee"}],"kind":"help","text":"How?","task":1,"hop":2,"about":"ha1"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883340,1000000.0,0.0,NULL,CAST('{"type":"HelpTaken","thread":"ha1","turn":1,"message":"m11"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883341,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_43d40a27764e","messages":["m11"]}' AS BLOB));
INSERT INTO "events" VALUES(3298534883342,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(3298534883343,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"13:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883344,1000000.0,0.0,NULL,CAST('{"type":"TaskStopped","task":1}' AS BLOB));
INSERT INTO "events" VALUES(3298534883345,1000000.0,0.0,NULL,CAST('{"type":"DeliveryMuted","member":"mem_43d40a27764e","message":"m11"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883346,1000000.0,0.0,NULL,CAST('{"type":"RoundCancelling","member":"mem_43d40a27764e","due":20.0,"requeue":true}' AS BLOB));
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
INSERT INTO "streams" VALUES(1,'help',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/demo',NULL,NULL,0);
INSERT INTO "streams" VALUES(3,'room/lib',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
