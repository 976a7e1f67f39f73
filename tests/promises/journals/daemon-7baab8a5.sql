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
INSERT INTO "events" VALUES(1099511627777,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py","vendor=/scratch/vendor.json"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"0663c7ebc50bf2f04b78c43020"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m7","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"pid","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m7"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"RoundSpent","member":"mem_e55260540f4d","usage":{"input_tokens":7,"output_tokens":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r8","task":1,"outcome":"done","text":"14955","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79856016546543121337e+09,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m7","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m11"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m13","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"pid","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m13"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"RetryScheduled","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m13","task":2,"reason":"/checkout/.venv/bin/python said: API Error: 529 Overloaded.","number":1,"due":5.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"RoundCancelling","member":"mem_e55260540f4d","due":20.0,"requeue":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r14","task":2,"outcome":"cancelled","error":"/checkout/.venv/bin/python said: API Error: 529 Overloaded.","reported":true,"seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"DeliveriesSuspended","member":"mem_e55260540f4d","messages":["m13"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"DeliveriesResumed","member":"mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79856017046543121334e+09,5.0,NULL,CAST('{"type":"RetryReleased","member":"mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79856017046543121334e+09,5.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m13"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.79856017046543121334e+09,5.0,NULL,CAST('{"type":"RoundSpent","member":"mem_e55260540f4d","usage":{"input_tokens":7,"output_tokens":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79856017046543121334e+09,5.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r21","task":2,"outcome":"done","text":"14955","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79856017046543121334e+09,5.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m13","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m23"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.79856017046543121334e+09,5.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py","vendor=/scratch/vendor.json"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":14913,"started":722.48,"boot":"0c78badc-d2c9-429d-88de-c88559aebe41"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79856016546543121337e+09,0.0,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":14913,"started":722.48,"boot":"0c78badc-d2c9-429d-88de-c88559aebe41"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79856017046543121334e+09,5.0,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79856017046543121334e+09,5.0,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79856017046543121334e+09,5.0,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r21","outcome":"done","text":"14955","usage":{"input_tokens":7,"output_tokens":3}}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79856017046543121334e+09,5.0,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79856017046543121334e+09,5.0,NULL,CAST('{"type":"DigestTimed","due":1798614000,"look":false}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(2,'0663c7ebbaa9cfc031b7e5beea','owner:',X'7885EEB92AD8C1368A500898',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7ec02c39ff0855d112779','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ec02e4221f758199f976','owner:',X'3F03410A510460984A2F1234',CAST('{"id":"m7","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7ec037c8231961281557a','bridge:mem_e55260540f4d',X'2B0FE8D044775E2DF9D0BAB2',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ec039b767c136ba989bb','bridge:mem_e55260540f4d',X'1E6485538839E2E7ED939ABE',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ec03c2b96c8916aea2e2','owner:',X'3F03410A510460984A2F1234',CAST('{"id":"m13","task":2,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7ec0408de2b6fbaa8ce82','bridge:mem_e55260540f4d',X'EB99312FD64FFEE735925B4E',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ec048a26b471174ed86f','bridge:mem_e55260540f4d',X'B1359585E85570068C9EE3F9',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ec04ab7644cefdacbc54','bridge:mem_e55260540f4d',X'C08744985F7AF0C6F483458A',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'21FF5DBBBAE8BC9F413C53FA',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663c7ec00f5804798508b7e9b','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'2990B158C18D0E3653E3E161',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'0663c7ebc50bf2f04b78c43020:1','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,300.0,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'chief',1798614000.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
