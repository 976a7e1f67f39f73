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
INSERT INTO "events" VALUES(1099511627794,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"approval","text":"ada wants to run: ls\nin /project","options":["yes","always","no"],"labels":["once","for this session","reject"],"room":"demo","member":"ada","member_id":"mem_6e975841ba1a","raised_at":1000000.0,"subject":"ls","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1000120.0,120.0,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"rejected","about":"ada","answer":"no"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1000120.0,120.0,NULL,CAST('{"type":"PermissionDecided","member":"mem_6e975841ba1a","key":"ls","verdict":{"option":"no"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1000120.0,120.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a26","kind":"approval","text":"ada wants to run: rm -r .\nin /project","options":["yes","always","no"],"labels":["once","for this session","reject"],"room":"demo","member":"ada","member_id":"mem_6e975841ba1a","raised_at":1000120.0,"subject":"rm -r .","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1000000.0,0.0,NULL,CAST('{"type":"PhoneChanged","escalation":{"channel":"work","owner":"me","seconds":120},"key":"6cfb884d8c2326b8"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1000000.0,0.0,NULL,CAST('{"type":"PhoneOrdered","job":"make"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"2:activator.make:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1000000.0,0.0,NULL,CAST('{"type":"PhoneMade","group":"g"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1000000.0,0.0,NULL,CAST('{"type":"PhoneNoted","post":{"key":"6cfb884d8c2326b8-n4","text":"Asks that wait at your desk will come here. To answer an ask, write its code and your answer, as \"a17 yes\". \"status\" shows how things stand.","note":true}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"5:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1000000.0,0.0,NULL,CAST('{"type":"PhoneDue","wall":1000120.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1000120.0,120.0,NULL,CAST('{"type":"AskEscalated","code":"a18","post":{"key":"6cfb884d8c2326b8-a18","text":"a18 · approval · demo\n│ ada wants to run: ls\n│ in /project\na18 yes: once\na18 always: for this session\na18 no: reject","buttons":{"a18 yes":"yes","a18 always":"always","a18 no":"no"}}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1000120.0,120.0,NULL,CAST('{"type":"PhoneDue","wall":null}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1000120.0,120.0,NULL,CAST('{"type":"DebtSettled","id":"8:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1000120.0,120.0,NULL,CAST('{"type":"AskShown","code":"a18","posted":{"id":"6cfb884d8c2326b8-a18","at":1000120.0}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1000120.0,120.0,NULL,CAST('{"type":"AskDropped","code":"a18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1000120.0,120.0,NULL,CAST('{"type":"PhoneNoted","post":{"key":"6cfb884d8c2326b8-n12","text":"a18 is closed: it was answered elsewhere, or is no longer needed.","note":true}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1000120.0,120.0,NULL,CAST('{"type":"PhoneDue","wall":1000240.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1000120.0,120.0,NULL,CAST('{"type":"DebtSettled","id":"13:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1000240.0,240.0,NULL,CAST('{"type":"AskEscalated","code":"a26","post":{"key":"6cfb884d8c2326b8-a26","text":"a26 · approval · demo\n│ ada wants to run: rm -r .\n│ in /project\na26 yes: once\na26 always: for this session\na26 no: reject","buttons":{"a26 yes":"yes","a26 always":"always","a26 no":"no"}}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1000240.0,240.0,NULL,CAST('{"type":"PhoneDue","wall":null}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1000240.0,240.0,NULL,CAST('{"type":"DebtSettled","id":"16:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1000240.0,240.0,NULL,CAST('{"type":"AskShown","code":"a26","posted":{"id":"6cfb884d8c2326b8-a26","at":1000240.0}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1000241.0,241.0,NULL,CAST('{"type":"PhoneHeard","heard":{"id":"Time(wall=1000241.0, awake=241.0)","group":"g","sender":"me","text":"yes","at":1000241.0},"by_owner":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1000241.0,241.0,NULL,CAST('{"type":"PhoneNoted","post":{"key":"6cfb884d8c2326b8-n20","text":"To answer an ask, write its code and your answer, as \"a17 yes\". \"status\" shows how things stand.","note":true}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1000241.0,241.0,NULL,CAST('{"type":"DebtSettled","id":"21:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1000242.0,242.0,NULL,CAST('{"type":"PhoneHeard","heard":{"id":"Time(wall=1000242.0, awake=242.0)","group":"g","sender":"me","text":"yes","at":1000242.0,"reply_to":"6cfb884d8c2326b8-a18"},"by_owner":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1000242.0,242.0,NULL,CAST('{"type":"PhoneAnswered","code":"a18","answer":"yes"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1000242.0,242.0,NULL,CAST('{"type":"DebtSettled","id":"24:inbox.answer:inbox"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1000242.0,242.0,NULL,CAST('{"type":"PhoneAnswerRefused","code":"a18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1000242.0,242.0,NULL,CAST('{"type":"PhoneNoted","post":{"key":"6cfb884d8c2326b8-n26","text":"Ask a18 was already answered \"no\". This answer changed nothing.","note":true}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1000242.0,242.0,NULL,CAST('{"type":"DebtSettled","id":"27:activator.post:activator"}' AS BLOB));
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
