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
INSERT INTO "events" VALUES(1099511627777,1.79827521223850870135e+09,6.23750089998793555423e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827521225790452961e+09,8.1771321999895008048e-02,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat >> heard"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827521225790452961e+09,8.1771321999895008048e-02,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827521225790452961e+09,8.1771321999895008048e-02,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827521227590847018e+09,9.97744530000090890098e-02,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.7982752126448726654e+09,0.46873923499993,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"066385933ae937223a32b1fcd7"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827521266004562378e+09,0.483911844999966,NULL,CAST('{"type":"PlanCreated","title":"Ship","author":{"id":"owner","name":"owner"},"task":1,"budget":{"parallel":8,"attempts_per_step":3,"attempts":3,"active_minutes":480}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827521266004562378e+09,0.483911844999966,NULL,CAST('{"type":"StepsAdded","stages":[{"title":"","steps":[{"id":"api","title":"Write it.","assignee":"ada","check":"test -e seen || { touch seen; env -i COSD_HOME=$COSD_HOME $COSD_HOME/bin/cos resume; }"}]}],"assignees":{"api":{"id":"mem_e55260540f4d","name":"ada"}},"approved":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827521266004562378e+09,0.483911844999966,NULL,CAST('{"type":"PlanMoved","happening":"start","by":{"id":"owner","name":"owner"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827521266004562378e+09,0.483911844999966,NULL,CAST('{"type":"MessageSent","message":{"id":"m9","sender":{"id":"cosd","name":"cosd"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"step","text":"Write it.\n\nAfterwards this check must pass: test -e seen || { touch seen; env -i COSD_HOME=$COSD_HOME $COSD_HOME/bin/cos resume; }","task":1,"hop":1,"about":"api"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827521266004562378e+09,0.483911844999966,NULL,CAST('{"type":"AttemptBegan","step":"api","assignee":{"id":"mem_e55260540f4d","name":"ada"},"message":"m9"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827521266004562378e+09,0.483911844999966,NULL,CAST('{"type":"PlanClocked","running":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827521266004562378e+09,0.483911844999966,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m9"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827521266004562378e+09,0.483911844999966,NULL,CAST('{"type":"WatchTimed","due":300.48391184499997}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79827521266004562378e+09,0.483911844999966,NULL,CAST('{"type":"AttemptMoved","step":"api","state":"running"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79827521268961858747e+09,5.13485100000025340705e-01,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r12","task":1,"outcome":"done","seconds":0.03}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79827521268961858747e+09,5.13485100000025340705e-01,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m9","sender":{"id":"cosd","name":"cosd"},"task":1,"outcome":"done","reply":"m15"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79827521268961858747e+09,5.13485100000025340705e-01,NULL,CAST('{"type":"AttemptRoundEnded","step":"api","hop":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79827521268961858747e+09,5.13485100000025340705e-01,NULL,CAST('{"type":"EvidenceGiven","step":"api","evidence":{"summary":"It ended without a reply."}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79827521268961858747e+09,5.13485100000025340705e-01,NULL,CAST('{"type":"AttemptMoved","step":"api","state":"submitted"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79827521268961858747e+09,5.13485100000025340705e-01,NULL,CAST('{"type":"CheckOrdered","step":"api","cwd":"/scratch/project"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79827521320249199862e+09,1.02635917199995674309e+00,NULL,CAST('{"type":"DebtSettled","id":"20:effects.check:effects"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.79827521320249199862e+09,1.02635917199995674309e+00,NULL,CAST('{"type":"CheckEnded","step":"api","result":{"passed":false,"output":"cos: Only the owner or a member may call room.settings, and you descend from a program that cosd runs (process 26097). Say in your reply what you need; the owner does this.\nIt exited with status 1."}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79827521320249199862e+09,1.02635917199995674309e+00,NULL,CAST('{"type":"AttemptMoved","step":"api","state":"rejected","reason":"The check `test -e seen || { touch seen; env -i COSD_HOME=$COSD_HOME $COSD_HOME/bin/cos resume; }` failed:\ncos: Only the owner or a member may call room.settings, and you descend from a program that cosd runs (process 26097). Say in your reply what you need; the owner does this.\nIt exited with status 1."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79827521320249199862e+09,1.02635917199995674309e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m24","sender":{"id":"cosd","name":"cosd"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"step","text":"Write it.\n\nAfterwards this check must pass: test -e seen || { touch seen; env -i COSD_HOME=$COSD_HOME $COSD_HOME/bin/cos resume; }\n\nThis is attempt 2.\n\nFeedback: The check `test -e seen || { touch seen; env -i COSD_HOME=$COSD_HOME $COSD_HOME/bin/cos resume; }` failed:\ncos: Only the owner or a member may call room.settings, and you descend from a program that cosd runs (process 26097). Say in your reply what you need; the owner does this.\nIt exited with status 1.","task":1,"hop":1,"about":"api"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.79827521320249199862e+09,1.02635917199995674309e+00,NULL,CAST('{"type":"AttemptBegan","step":"api","assignee":{"id":"mem_e55260540f4d","name":"ada"},"message":"m24"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.79827521320249199862e+09,1.02635917199995674309e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m24"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1.79827521320249199862e+09,1.02635917199995674309e+00,NULL,CAST('{"type":"AttemptMoved","step":"api","state":"running"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1.79827521324182057387e+09,1.06568875899984050192e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r26","task":1,"outcome":"done","seconds":0.039}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1.79827521324182057387e+09,1.06568875899984050192e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m24","sender":{"id":"cosd","name":"cosd"},"task":1,"outcome":"done","reply":"m28"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1.79827521324182057387e+09,1.06568875899984050192e+00,NULL,CAST('{"type":"AttemptRoundEnded","step":"api","hop":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1.79827521324182057387e+09,1.06568875899984050192e+00,NULL,CAST('{"type":"EvidenceGiven","step":"api","evidence":{"summary":"It ended without a reply."}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1.79827521324182057387e+09,1.06568875899984050192e+00,NULL,CAST('{"type":"AttemptMoved","step":"api","state":"submitted"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1.79827521324182057387e+09,1.06568875899984050192e+00,NULL,CAST('{"type":"CheckOrdered","step":"api","cwd":"/scratch/project"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255586,1.79827521358150601389e+09,1.40537259200004882586e+00,NULL,CAST('{"type":"DebtSettled","id":"33:effects.check:effects"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255587,1.79827521358150601389e+09,1.40537259200004882586e+00,NULL,CAST('{"type":"CheckEnded","step":"api","result":{"passed":true,"output":"It exited with status 0."}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255588,1.79827521358150601389e+09,1.40537259200004882586e+00,NULL,CAST('{"type":"AttemptReported","step":"api"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255589,1.79827521358150601389e+09,1.40537259200004882586e+00,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"plan-review","text":"Step api (attempt 2, by ada) waits for a review.\nIt ended without a reply.\n\nIts check passed: test -e seen || { touch seen; env -i COSD_HOME=$COSD_HOME $COSD_HOME/bin/cos resume; }","options":["yes","no"],"labels":["accept it","send it back, with your reason"],"room":"project","member":"cosd","member_id":"cosd","raised_at":1798275213.581506,"subject":"api","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255590,1.79827521378231930731e+09,1.60618562199988446081e+00,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"accepted","about":"cosd","answer":"yes"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255591,1.79827521378231930731e+09,1.60618562199988446081e+00,NULL,CAST('{"type":"AttemptMoved","step":"api","state":"accepted","by":{"id":"owner","name":"owner"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255592,1.79827521378231930731e+09,1.60618562199988446081e+00,NULL,CAST('{"type":"PlanMoved","happening":"complete","by":{"id":"cosd","name":"cosd"},"reason":"Every step was accepted."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255593,1.79827521378231930731e+09,1.60618562199988446081e+00,NULL,CAST('{"type":"MemberTold","member":"mem_e55260540f4d","text":"The plan \"Ship\" is completed."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255594,1.7982752139265935421e+09,1.75045976199999131495e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827521226716828344e+09,9.10349629998563614208e-02,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat >> heard"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827521226716828344e+09,9.10349629998563614208e-02,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827521228650093077e+09,1.10367371999927854631e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827521228650093077e+09,1.10367371999927854631e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":26067,"started":1080.93,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827521228650093077e+09,1.10367371999927854631e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827521228946304323e+09,1.13329306999958134838e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.7982752126273846626e+09,4.512514349999037222e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":26067,"started":1080.93,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827521384921383855e+09,1.67308014699983687023e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79827521392266798019e+09,1.74653481799987275735e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79827521392266798019e+09,1.74653481799987275735e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r26","outcome":"done"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827521392952346807e+09,1.75338953999994373589e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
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
INSERT INTO "receipts" VALUES(2,'066385932fd7c6da0a48e7c3df','owner:',X'DE61BE6461AA145CBEA75C00',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663859341ffc5fe69d6d3171b','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385934246b29251b981017b','owner:',X'03DE4247691E368D7003A4C8',CAST('{"title":"Ship","state":"running","reason":"","revision":2,"task":1,"steps":[{"id":"api","title":"Write it.","stage":"","parent":null,"assignee":"ada","state":"running","waits_for":"","depends_on":[],"check":"test -e seen || { touch seen; env -i COSD_HOME=$COSD_HOME $COSD_HOME/bin/cos resume; }","attempts":[{"number":1,"member":"ada","message":"m9","state":"running","reason":"","evidence":null}]}],"budget":{"parallel":8,"attempts_per_step":3,"attempts":3,"active_minutes":480},"attempts_used":1,"minutes_used":0.0}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663859342a74e8cb3d00d7b02','bridge:mem_e55260540f4d',X'82C0799E607CA4A2783F8959',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385934b228ca78f583d4fc4','bridge:mem_e55260540f4d',X'0558D83F96D346664BBCB6D8',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638593534f601dbaf076a087','owner:',X'8C47EAE4C50E6CF4A27AC8D7',CAST('{"code":"a18","answer":"yes","ending":"accepted"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'B9D79A82ACE1C5FF388342F6',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663859341abd9f0120a2df375','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'CECFFDB867DD404A9C791E1D',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,3.00483911844999965982e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
