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
INSERT INTO "events" VALUES(1099511627777,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py","vendor=/scratch/vendor.json"],"agent":"imitation","variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"0663c7ed229ff7644c4bd30aac"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m7","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"go","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m7"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"AgentRetrying","member":{"id":"mem_e55260540f4d","name":"ada"},"reason":"401 authentication failed"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"RoundCancelling","member":"mem_e55260540f4d","due":20.0,"reason":"The owner cancelled it."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r8","task":1,"outcome":"cancelled","error":"The owner cancelled it. The round was cancelled; any output is partial.","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79856018837531614305e+09,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m7","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"cancelled","reply":"m12","reason":"The owner cancelled it. The round was cancelled; any output is partial."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m14","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"go","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m14"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"AgentRetrying","member":{"id":"mem_e55260540f4d","name":"ada"},"reason":"529 overloaded"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"AgentRetrying","member":{"id":"mem_e55260540f4d","name":"ada"},"reason":""}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"AgentRetrying","member":{"id":"mem_e55260540f4d","name":"ada"},"reason":"529 overloaded"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"AgentRetrying","member":{"id":"mem_e55260540f4d","name":"ada"},"reason":""}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"AgentRetrying","member":{"id":"mem_e55260540f4d","name":"ada"},"reason":"529 overloaded"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"AgentRetrying","member":{"id":"mem_e55260540f4d","name":"ada"},"reason":""}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"ToolCalled","member":{"id":"mem_e55260540f4d","name":"ada"},"call":{"id":"t","title":"Read","status":"in_progress","arguments":"{\"call\": \"Read\"}"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"approval","text":"ada wants to run: Read\n  call: Read\nin /scratch/project","options":["yes"],"labels":["ok"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798560188.3753161,"subject":"1","task":2,"expires_at":null,"questions":[],"topic":""}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"allowed-once","about":"ada","answer":"yes"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"PermissionDecided","member":"mem_e55260540f4d","key":"1","verdict":{"option":"yes"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r15","task":2,"outcome":"done","text":"got ok","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1.79856018837531614305e+09,0.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m14","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m26"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py","vendor=/scratch/vendor.json"],"agent":"imitation","variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":15756,"started":745.47,"boot":"0c78badc-d2c9-429d-88de-c88559aebe41"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":15756,"started":745.47,"boot":"0c78badc-d2c9-429d-88de-c88559aebe41"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r15","outcome":"done","text":"got ok"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79856018837531614305e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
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
INSERT INTO "receipts" VALUES(2,'0663c7ed14b82c920740fd6a5f','owner:',X'DD403EE55B71BDCDE6DADFEE',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7ed540cd6a46e6ed73627','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ed54434064b3b495d896','owner:',X'4332D76A2CAFDED4B649101E',CAST('{"id":"m7","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7ed54b886e3946c89d5e1','bridge:mem_e55260540f4d',X'1CA338817EB1845DC79177D1',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ed6429303081fac5b019','owner:',X'47165A0B214706793765B0C3',CAST('{"name":"ada","id":"mem_e55260540f4d","round":"r8"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7ed647465f86200d1ce3c','bridge:mem_e55260540f4d',X'CFBC9D78C5991D89F4AE9BAE',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ed64e9be45f8d365cb04','owner:',X'4332D76A2CAFDED4B649101E',CAST('{"id":"m14","task":2,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7ed650ab2ddd321a26a8f','bridge:mem_e55260540f4d',X'9F9C39B38078A76FD6979397',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ed65155f6f88a48ed437','bridge:mem_e55260540f4d',X'8545E3FCF462DC6CFA973DA2',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ed6515a4e1f0c61f9c53','bridge:mem_e55260540f4d',X'9F9C39B38078A76FD6979397',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ed6516a306debab6e42f','bridge:mem_e55260540f4d',X'8545E3FCF462DC6CFA973DA2',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ed651f94a88110a8024f','bridge:mem_e55260540f4d',X'9F9C39B38078A76FD6979397',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ed6522a43a1895f30c5a','bridge:mem_e55260540f4d',X'8545E3FCF462DC6CFA973DA2',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ed6525993a11ed1ebfcd','bridge:mem_e55260540f4d',X'924B11553B08F4F3CB669653',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ed652c3451dcc363c015','bridge:mem_e55260540f4d',X'D593464A77DF2B6F22F4A28B',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ed729d25da11fd691f12','owner:',X'8C47EAE4C50E6CF4A27AC8D7',CAST('{"code":"a18","answer":"yes","ending":"allowed-once"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7ed7309bb46d634ce8dbf','bridge:mem_e55260540f4d',X'C7F614D25F6C9E3524A28420',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'2C3679347476D3957E3F4F22',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663c7ed528378f648ea98ad0e','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'600E9F2D2CDDAB0445905993',X'6E756C6C');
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
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
