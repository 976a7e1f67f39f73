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
INSERT INTO "events" VALUES(1099511627777,1.7982749099377932549e+09,5.49347380000426710466e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827490998713278771e+09,1.04273453000018889724e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py","chatty"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827490998713278771e+09,1.04273453000018889724e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827490998713278771e+09,1.04273453000018889724e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827491003839516634e+09,1.55534039000031043542e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827491319420909882e+09,3.31134786100005840125e+00,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"0663858136480b65e9a16ad0af"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827491319420909882e+09,3.31134786100005840125e+00,NULL,CAST('{"type":"WatchTimed","due":1803.311347861}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827491320810794834e+09,3.32524725200005377701e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m7","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"pid","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827491320810794834e+09,3.32524725200005377701e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m7"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827491320810794834e+09,3.32524725200005377701e+00,NULL,CAST('{"type":"WatchTimed","due":303.32524725200005}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.7982749132589771748e+09,3.37611611700003777514e+00,NULL,CAST('{"type":"RoundSpent","member":"mem_e55260540f4d","usage":{"input_tokens":7,"output_tokens":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827491326686310767e+09,3.38400207999995927821e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r8","task":1,"outcome":"done","text":"19133","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.059}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827491326686310767e+09,3.38400207999995927821e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m7","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m11"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827491328802633284e+09,3.40516521400002147856e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m13","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"say fine","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79827491328802633284e+09,3.40516521400002147856e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m13"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79827491329130697249e+09,3.40844588200002363009e+00,NULL,CAST('{"type":"AgentLost","member":"mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.7982749138435342312e+09,3.96067315200002667552e+00,NULL,CAST('{"type":"RoundSpent","member":"mem_e55260540f4d","usage":{"input_tokens":7,"output_tokens":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79827491385072278976e+09,3.96786161900001843605e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r14","task":2,"outcome":"done","text":"fine","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.563}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79827491385072278976e+09,3.96786161900001843605e+00,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m13","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m17"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79827491410936427113e+09,4.22650418299997454596e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827491002605891227e+09,1.431981540000606401e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py","chatty"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827491002605891227e+09,1.431981540000606401e-01,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827491005409359934e+09,1.71233165999979064508e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827491005409359934e+09,1.71233165999979064508e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":19027,"started":778.7,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827491005409359934e+09,1.71233165999979064508e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827491005905866624e+09,1.76197352000031060015e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79827491311420702936e+09,3.23134565500004100613e+00,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":19027,"started":778.7,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827491389659571644e+09,4.01373565599999437836e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79827491410403513902e+09,4.22117410400005610426e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79827491410403513902e+09,4.22117410400005610426e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r14","outcome":"done","text":"fine","usage":{"input_tokens":7,"output_tokens":3}}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827491411541461941e+09,4.23255312900005264964e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827491205827784534e+09,2.17541678899999624263e+00,NULL,CAST('{"type":"DigestTimed","due":1798354800,"look":false}' AS BLOB));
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
INSERT INTO "receipts" VALUES(2,'0663858129c71d5fdd580c29ee','owner:',X'F2AF43539ED26C7410413F91',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858168cd40069cc20bc0f4','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663858168f456fe453a6b3d5d','owner:',X'3F03410A510460984A2F1234',CAST('{"id":"m7","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858169b5dd47b9f7b17e1b','bridge:mem_e55260540f4d',X'2B0FE8D044775E2DF9D0BAB2',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663858169cf29a5ae4a5a756a','bridge:mem_e55260540f4d',X'7815D42646B9E2A4B46D870F',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385816a378640993eeb897c','bridge:mem_e55260540f4d',X'81EB1E28F1B679989009E230',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385816a3cb9af1f7d7f676f','owner:',X'890BE9ABEF0EEF137FECF3EC',CAST('{"id":"m13","task":2,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858172a077258ce6d22a7c','bridge:mem_e55260540f4d',X'EB62A0868407D4A1BB881685',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663858172b69405e6e39cf91c','bridge:mem_e55260540f4d',X'2DB0B8F009973F07C0BFF715',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'0ACE3216B1711BCA06E5C65E',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'066385816792615e6b2b56ae6c','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'4D87504A4CAED69BB9711966',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'0663858136480b65e9a16ad0af:1','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,3.03325247252000053778e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'chief',1798354800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
