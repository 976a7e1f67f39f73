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
INSERT INTO "events" VALUES(1099511627794,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"approval","text":"ada wants to run: ls\nin /project","options":["yes","always","no"],"labels":["once","for this session","reject"],"room":"demo","member":"ada","member_id":"mem_6e975841ba1a","raised_at":1000000.0,"subject":"1","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1000600.0,600.0,NULL,CAST('{"type":"WatchTimed","due":null}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1000600.0,600.0,NULL,CAST('{"type":"PulseSought","member":"mem_6e975841ba1a"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1000600.0,600.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627798,1001800.0,1800.0,NULL,CAST('{"type":"WatchTimed","due":null}' AS BLOB));
INSERT INTO "events" VALUES(1099511627799,1001800.0,1800.0,NULL,CAST('{"type":"MemberParked","member":"mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627800,1001800.0,1800.0,NULL,CAST('{"type":"MemberParked","member":"mem_286cfff562bf"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1000000.0,0.0,NULL,CAST('{"type":"PhoneChanged","escalation":{"channel":"work","owner":"me","seconds":120},"key":"6cfb884d8c2326b8"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1000000.0,0.0,NULL,CAST('{"type":"PhoneOrdered","job":"make"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"2:activator.make:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1000000.0,0.0,NULL,CAST('{"type":"PhoneMade","group":"g"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1000000.0,0.0,NULL,CAST('{"type":"PhoneNoted","post":{"key":"6cfb884d8c2326b8-n4","text":"Asks that wait at your desk will come here. To answer an ask, write its code and your answer, as \"a17 yes\". \"status\" shows how things stand.","note":true}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"5:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1000000.0,0.0,NULL,CAST('{"type":"PhoneDue","wall":1000120.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1000600.0,600.0,NULL,CAST('{"type":"AskEscalated","code":"a18","post":{"key":"6cfb884d8c2326b8-a18","text":"a18 · approval · demo\n│ ada wants to run: ls\n│ in /project\na18 yes: once\na18 always: for this session\na18 no: reject","buttons":{"a18 yes":"yes","a18 always":"always","a18 no":"no"}}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1000600.0,600.0,NULL,CAST('{"type":"PhoneDue","wall":null}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1000600.0,600.0,NULL,CAST('{"type":"DebtSettled","id":"8:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1000600.0,600.0,NULL,CAST('{"type":"PhoneFailed","error":"is_archived","pause":1,"code":"a18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1001200.0,1200.0,NULL,CAST('{"type":"PhoneRested"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1001200.0,1200.0,NULL,CAST('{"type":"AskEscalated","code":"a18","post":{"key":"6cfb884d8c2326b8-a18","text":"a18 · approval · demo\n│ ada wants to run: ls\n│ in /project\na18 yes: once\na18 always: for this session\na18 no: reject","buttons":{"a18 yes":"yes","a18 always":"always","a18 no":"no"}}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1001200.0,1200.0,NULL,CAST('{"type":"DebtSettled","id":"13:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1001200.0,1200.0,NULL,CAST('{"type":"PhoneFailed","error":"is_archived","pause":2,"code":"a18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1001800.0,1800.0,NULL,CAST('{"type":"PhoneRested"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1001800.0,1800.0,NULL,CAST('{"type":"AskEscalated","code":"a18","post":{"key":"6cfb884d8c2326b8-a18","text":"a18 · approval · demo\n│ ada wants to run: ls\n│ in /project\na18 yes: once\na18 always: for this session\na18 no: reject","buttons":{"a18 yes":"yes","a18 always":"always","a18 no":"no"}}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1001800.0,1800.0,NULL,CAST('{"type":"DebtSettled","id":"17:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1001800.0,1800.0,NULL,CAST('{"type":"PhoneFailed","error":"is_archived","pause":4,"code":"a18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1002400.0,2400.0,NULL,CAST('{"type":"PhoneRested"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1002400.0,2400.0,NULL,CAST('{"type":"AskEscalated","code":"a18","post":{"key":"6cfb884d8c2326b8-a18","text":"a18 · approval · demo\n│ ada wants to run: ls\n│ in /project\na18 yes: once\na18 always: for this session\na18 no: reject","buttons":{"a18 yes":"yes","a18 always":"always","a18 no":"no"}}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1002400.0,2400.0,NULL,CAST('{"type":"DebtSettled","id":"21:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1002400.0,2400.0,NULL,CAST('{"type":"PhoneFailed","error":"is_archived","pause":8,"code":"a18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1003000.0,3000.0,NULL,CAST('{"type":"PhoneRested"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1003000.0,3000.0,NULL,CAST('{"type":"AskEscalated","code":"a18","post":{"key":"6cfb884d8c2326b8-a18","text":"a18 · approval · demo\n│ ada wants to run: ls\n│ in /project\na18 yes: once\na18 always: for this session\na18 no: reject","buttons":{"a18 yes":"yes","a18 always":"always","a18 no":"no"}}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1003000.0,3000.0,NULL,CAST('{"type":"DebtSettled","id":"25:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1003000.0,3000.0,NULL,CAST('{"type":"PhoneFailed","error":"is_archived","pause":16,"code":"a18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1003600.0,3600.0,NULL,CAST('{"type":"PhoneRested"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1003600.0,3600.0,NULL,CAST('{"type":"AskEscalated","code":"a18","post":{"key":"6cfb884d8c2326b8-a18","text":"a18 · approval · demo\n│ ada wants to run: ls\n│ in /project\na18 yes: once\na18 always: for this session\na18 no: reject","buttons":{"a18 yes":"yes","a18 always":"always","a18 no":"no"}}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1003600.0,3600.0,NULL,CAST('{"type":"DebtSettled","id":"29:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1003600.0,3600.0,NULL,CAST('{"type":"PhoneChanged","escalation":{"channel":"work","owner":"me","seconds":120},"key":"8172d6dab8b4364d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1003600.0,3600.0,NULL,CAST('{"type":"PhoneFailed","error":"is_archived","pause":600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1004200.0,4200.0,NULL,CAST('{"type":"PhoneRested"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255586,1004200.0,4200.0,NULL,CAST('{"type":"PhoneOrdered","job":"make"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255587,1004200.0,4200.0,NULL,CAST('{"type":"DebtSettled","id":"34:activator.make:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255588,1004200.0,4200.0,NULL,CAST('{"type":"PhoneMade","group":"g"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255589,1004200.0,4200.0,NULL,CAST('{"type":"PhoneNoted","post":{"key":"8172d6dab8b4364d-n36","text":"Asks that wait at your desk will come here. To answer an ask, write its code and your answer, as \"a17 yes\". \"status\" shows how things stand.","note":true}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255590,1004200.0,4200.0,NULL,CAST('{"type":"AskEscalated","code":"a18","post":{"key":"8172d6dab8b4364d-a18","text":"a18 · approval · demo\n│ ada wants to run: ls\n│ in /project\na18 yes: once\na18 always: for this session\na18 no: reject","buttons":{"a18 yes":"yes","a18 always":"always","a18 no":"no"}}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255591,1004200.0,4200.0,NULL,CAST('{"type":"DebtSettled","id":"37:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255592,1004200.0,4200.0,NULL,CAST('{"type":"DebtSettled","id":"38:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255593,1004200.0,4200.0,NULL,CAST('{"type":"AskShown","code":"a18","posted":{"id":"8172d6dab8b4364d-a18","at":1004200.0}}' AS BLOB));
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
INSERT INTO "streams" VALUES(2,'escalator',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
