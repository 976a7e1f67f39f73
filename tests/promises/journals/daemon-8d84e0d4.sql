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
INSERT INTO "events" VALUES(1099511627777,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py","vendor=/scratch/vendor.json"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"0663c7ec68d244c4941ae98d8a"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m7","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"pid","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m7"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"RoundSpent","member":"mem_e55260540f4d","usage":{"input_tokens":7,"output_tokens":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r8","task":1,"outcome":"done","text":"15400","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.7985601762012262344e+09,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m7","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m11"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m13","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"say fine","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m13"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"unreachable","text":"ada cannot run. /checkout/.venv/bin/python said: Credit balance is too low.\nAdd credit to the account that ada uses, or run `cos update ada --env` in a shell that has another account''s key.\nThis ask stands for every member and every task of yours that fails for this cause.","options":["retry","dismiss"],"labels":["it is mended: send the failed work again","leave the failed work as it is"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798560176.2012262,"subject":"account: /checkout/.venv/bin/python -I /checkout/tests/support/fake_acp.py vendor=/scratch/vendor.json","task":null,"expires_at":null,"questions":[],"topic":"cannot-run"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"FailureFiled","code":"a18","member":{"id":"mem_e55260540f4d","name":"ada"},"messages":[]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"FailureFiled","code":"a18","member":{"id":"mem_e55260540f4d","name":"ada"},"messages":["m13"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r14","task":2,"outcome":"failed","error":"/checkout/.venv/bin/python said: Credit balance is too low.","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.7985601762012262344e+09,0.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m13","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"failed","reply":"m18","reason":"/checkout/.venv/bin/python said: Credit balance is too low."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"retried","about":"ada","answer":"retry"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m21","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"say fine","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"WorkRetried","task":2,"message":"m13","failed":{"id":"mem_e55260540f4d","name":"ada"},"to":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"MemberTold","member":"mem_e55260540f4d","text":"m21 repeats m13. You had failed at it, and may have done part of it: check that first. room_read shows what was reported."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m21"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a26","kind":"unreachable","text":"ada cannot run. /checkout/.venv/bin/python said: Credit balance is too low.\nAdd credit to the account that ada uses, or run `cos update ada --env` in a shell that has another account''s key.\nThis ask stands for every member and every task of yours that fails for this cause.","options":["retry","dismiss"],"labels":["it is mended: send the failed work again","leave the failed work as it is"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798560176.2012262,"subject":"account: /checkout/.venv/bin/python -I /checkout/tests/support/fake_acp.py vendor=/scratch/vendor.json","task":null,"expires_at":null,"questions":[],"topic":"cannot-run"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"FailureFiled","code":"a26","member":{"id":"mem_e55260540f4d","name":"ada"},"messages":[]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"FailureFiled","code":"a26","member":{"id":"mem_e55260540f4d","name":"ada"},"messages":["m21"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r24","task":2,"outcome":"failed","error":"/checkout/.venv/bin/python said: Credit balance is too low.","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1.7985601762012262344e+09,0.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m21","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"failed","reply":"m28","reason":"/checkout/.venv/bin/python said: Credit balance is too low."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"AskClosed","code":"a26","ending":"retried","about":"ada","answer":"retry"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m31","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"say fine","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"WorkRetried","task":2,"message":"m21","failed":{"id":"mem_e55260540f4d","name":"ada"},"to":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"MemberTold","member":"mem_e55260540f4d","text":"m31 repeats m21. You had failed at it, and may have done part of it: check that first. room_read shows what was reported."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255586,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m31"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255587,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"RoundSpent","member":"mem_e55260540f4d","usage":{"input_tokens":7,"output_tokens":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255588,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r34","task":2,"outcome":"done","text":"fine","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255589,1.7985601762012262344e+09,0.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m31","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m36"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255590,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py","vendor=/scratch/vendor.json"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":15271,"started":733.18,"boot":"0c78badc-d2c9-429d-88de-c88559aebe41"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":15271,"started":733.18,"boot":"0c78badc-d2c9-429d-88de-c88559aebe41"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r34","outcome":"done","text":"fine","usage":{"input_tokens":7,"output_tokens":3}}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.7985601762012262344e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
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
INSERT INTO "receipts" VALUES(2,'0663c7ec6039c013bed619e267','owner:',X'F396D876EE1B188DAF32D161',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7eca0980aa541d568ee69','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7eca0bcdfb0741d71dc8b','owner:',X'3F03410A510460984A2F1234',CAST('{"id":"m7","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7eca152b47e3a243d9a9e','bridge:mem_e55260540f4d',X'2B0FE8D044775E2DF9D0BAB2',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7eca181568fb583c5e887','bridge:mem_e55260540f4d',X'B8EDDD4ABBEC874B0D9C2988',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7eca1b16306278553a18d','owner:',X'890BE9ABEF0EEF137FECF3EC',CAST('{"id":"m13","task":2,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7eca39465298e42f69b01','bridge:mem_e55260540f4d',X'C756A611D8D8D67953A85A58',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7eca3acd93c430e204e7a','owner:',X'7C6B40AE3A56368E2CD52C02',CAST('{"code":"a18","answer":"retry","ending":"retried"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7eca86fc06f4cddd6f48e','bridge:mem_e55260540f4d',X'FE0980580CAB121818373979',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7eca8ac921305d7874de6','owner:',X'8CDBA37CAD02410FB3AF1102',CAST('{"code":"a26","answer":"retry","ending":"retried"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c7ecaf9522440274ed0131','bridge:mem_e55260540f4d',X'3A71923750E75882DB4B133A',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c7ecb007ed2ff4babbc010','bridge:mem_e55260540f4d',X'1DFCDC5BB0349EEE0B70EFC0',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'6EA6B980FEF1E6887A8716DB',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663c7ec9e8761097962fee8e1','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'BCD3C33D480B6CAF8130F5B4',X'6E756C6C');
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
