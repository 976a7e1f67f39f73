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
INSERT INTO "events" VALUES(1099511627777,1.79827469332613420482e+09,5.88695680000910215312e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827469336613512043e+09,0.0988705760000812,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","[ \"$COSD_RESUMED\" ] && echo again && exit; echo $$ > pid; exec sleep 600"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827469336613512043e+09,0.0988705760000812,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827469336613512043e+09,0.0988705760000812,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827469338746976854e+09,1.20205075000058059231e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827469395784926412e+09,6.90586003000021264597e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"066385744cf7e0f00dd0356c89"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827469396274542811e+09,6.95480466000049091235e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m6","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"go","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827469396274542811e+09,6.95480466000049091235e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m6"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827469396274542811e+09,6.95480466000049091235e-01,NULL,CAST('{"type":"WatchTimed","due":300.69548046600005}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.7982746941144692898e+09,8.47204452000028140901e-01,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_e55260540f4d","name":"ada"},"reason":"its process is gone","task":1,"seconds":0.152}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.7982746941144692898e+09,8.47204452000028140901e-01,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"interrupted","text":"ada was interrupted: its process is gone. It may have done part of m6 from owner: go","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798274694.1144693,"subject":"r7","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.7982746941144692898e+09,8.47204452000028140901e-01,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"crashed","detail":"its process is gone"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.7982746941144692898e+09,8.47204452000028140901e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":2}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827469413144779204e+09,8.64182946000028096023e-01,NULL,CAST('{"type":"DebtSettled","id":"12:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79827469414634752266e+09,8.79082957000036913086e-01,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"continued","about":"ada","answer":"continue"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79827469414634752266e+09,8.79082957000036913086e-01,NULL,CAST('{"type":"RoundContinued","member":"mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79827469462686920166e+09,1.3596045010000352704e+00,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"066385744cf7e0f00dd0356c89"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79827469462686920166e+09,1.3596045010000352704e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m6"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79827469466194200514e+09,1.39467933900004936731e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r17","task":1,"outcome":"done","text":"again","seconds":0.035}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79827469466194200514e+09,1.39467933900004936731e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m6","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79827469484713554385e+09,1.57987041700005192979e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827469337989163402e+09,0.112626639000041,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","[ \"$COSD_RESUMED\" ] && echo again && exit; echo $$ > pid; exec sleep 600"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827469337989163402e+09,0.112626639000041,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827469339504528045e+09,1.27780636000011327269e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827469339504528045e+09,1.27780636000011327269e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":8078,"started":562.04,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827469339504528045e+09,1.27780636000011327269e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827469340368819236e+09,1.36423261000004458765e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79827469394984221454e+09,6.82578300000045601336e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":8078,"started":562.04,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827469399098968509e+09,7.23724808000042685307e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed","patience":2}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.7982746939946291447e+09,0.727364709000085,NULL,CAST('{"type":"DebtSettled","id":"8:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.7982746939946291447e+09,0.727364709000085,NULL,CAST('{"type":"EndingBegan","cause":"crashed","detail":"its process is gone"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827469411004424093e+09,8.42780807000053755473e-01,NULL,CAST('{"type":"DebtSettled","id":"10:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883340,1.79827469411004424093e+09,8.42780807000053755473e-01,NULL,CAST('{"type":"LaunchEnded","cause":"crashed","detail":"its process is gone"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883341,1.79827469412380719186e+09,8.56543169000019588565e-01,NULL,CAST('{"type":"DebtSettled","id":"12:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883342,1.79827469412380719186e+09,8.56543169000019588565e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":2,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","[ \"$COSD_RESUMED\" ] && echo again && exit; echo $$ > pid; exec sleep 600"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883343,1.79827469412380719186e+09,8.56543169000019588565e-01,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883344,1.79827469416312766071e+09,8.95863207000047623296e-01,NULL,CAST('{"type":"DebtSettled","id":"15:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883345,1.79827469416312766071e+09,8.95863207000047623296e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":8086,"started":562.79,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883346,1.79827469416312766071e+09,8.95863207000047623296e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883347,1.798274694183180809e+09,0.915916515000049,NULL,CAST('{"type":"DebtSettled","id":"18:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883348,1.79827469461870479588e+09,1.35144150799999351875e+00,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":8086,"started":562.79,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883349,1.79827469470677137378e+09,1.43950672900007248244e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883350,1.79827469484038567548e+09,1.57312101200000142853e+00,NULL,CAST('{"type":"DebtSettled","id":"21:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883351,1.79827469484038567548e+09,1.57312101200000142853e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r17","outcome":"done","text":"again"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883352,1.79827469485400104525e+09,1.58673642600001585378e+00,NULL,CAST('{"type":"DebtSettled","id":"23:room.launch_ended:room/project"}' AS BLOB));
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
INSERT INTO "receipts" VALUES(2,'0663857435aa6256c2d0b77a88','owner:',X'E3A189B1E55348D797F0B9F5',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663857457737a8314b11356db','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385745798a759eeeceb2323','owner:',X'4332D76A2CAFDED4B649101E',CAST('{"id":"m6","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385745a5fd2d28f3cf1ad63','owner:',X'0179E7D26C93B9108032438F',CAST('{"code":"a18","answer":"continue","ending":"continued"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663857461bc6b36de8847981a','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638574621f216563b204d155','bridge:mem_e55260540f4d',X'D0A5C8A333815453C705D938',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'12:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'5187A155F3F2F140F7234AFD',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'23:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'74430A115366400CEF480190',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'06638574575b46f10530d82969','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663857461829c9934db42ef1c','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'12:member.launch:member/mem_e55260540f4d','actor:room/project',X'F348EAAEA251A79D4B73C463',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'8B6C38026825A42E2A1E8C5F',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,3.00695480466000049086e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
