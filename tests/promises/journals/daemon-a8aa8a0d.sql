PRAGMA application_id = 1668248420;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE archive (id INTEGER PRIMARY KEY, stream INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, UNIQUE (stream, kind, key));
CREATE TABLE events (
    position INTEGER PRIMARY KEY,
    wall REAL NOT NULL,
    awake REAL NOT NULL,
    reference INTEGER,
    body BLOB NOT NULL,
    stream INTEGER AS (position >> 40),
    version INTEGER AS (position & 1099511627775),
    checksum INTEGER
);
INSERT INTO "events" VALUES(1099511627777,1798705315.9375,0.0625,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB),783004178);
INSERT INTO "events" VALUES(1099511627778,1798705317.0,0.5,NULL,CAST('{"type":"FingerprintNoted","room":"project","fingerprint":"inode 2622316 changed 1798705315124699168"}' AS BLOB),2907488776);
INSERT INTO "events" VALUES(1099511627779,1798705317.25,0.6875,NULL,CAST('{"type":"RoomFolderChanged","room":"project","folder":"/scratch/elsewhere/shop","former":"/scratch/project"}' AS BLOB),1423041633);
INSERT INTO "events" VALUES(1099511627780,1798705317.25,0.6875,NULL,CAST('{"type":"RelocationOrdered","rooms":["project"],"origin":"/scratch/project","folder":"/scratch/elsewhere/shop"}' AS BLOB),1301863758);
INSERT INTO "events" VALUES(1099511627781,1798705317.3125,0.75,NULL,CAST('{"type":"DebtSettled","id":"4:room.relocate:room/project"}' AS BLOB),1863072964);
INSERT INTO "events" VALUES(2199023255553,1798705316.0,0.0625,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_932e26262b25","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","pwd -P"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),578088039);
INSERT INTO "events" VALUES(2199023255554,1798705316.0,0.0625,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_932e26262b25","name":"ada"}}' AS BLOB),3434584410);
INSERT INTO "events" VALUES(2199023255555,1798705316.0,0.0625,NULL,CAST('{"type":"LaunchOrdered","member":"mem_932e26262b25","epoch":1}' AS BLOB),3696124977);
INSERT INTO "events" VALUES(2199023255556,1798705316.0,0.125,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_932e26262b25"}' AS BLOB),3920531403);
INSERT INTO "events" VALUES(2199023255557,1798705316.3125,0.375,NULL,CAST('{"type":"BridgeAttached","member":"mem_932e26262b25","run":"0663e9b76937f7ce5100de6520"}' AS BLOB),2514740823);
INSERT INTO "events" VALUES(2199023255558,1798705316.375,0.4375,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_932e26262b25","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),1606539410);
INSERT INTO "events" VALUES(2199023255559,1798705317.3125,0.75,NULL,CAST('{"type":"FolderMoved","origin":"/scratch/project","folder":"/scratch/elsewhere/shop"}' AS BLOB),1368519195);
INSERT INTO "events" VALUES(2199023255560,1798705317.3125,0.75,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_932e26262b25","name":"ada"},"launch":{"kind":"command","cwd":"/scratch/elsewhere/shop","argv":["/scratch/sh","-c","pwd -P"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]},"relaunch":true}' AS BLOB),3791168604);
INSERT INTO "events" VALUES(2199023255561,1798705317.3125,0.75,NULL,CAST('{"type":"MessageSent","message":{"id":"m9","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_932e26262b25","name":"ada"}],"kind":"message","text":"where?","task":1,"hop":1}}' AS BLOB),504489050);
INSERT INTO "events" VALUES(2199023255562,1798705317.3125,0.75,NULL,CAST('{"type":"LaunchOrdered","member":"mem_932e26262b25","epoch":2}' AS BLOB),3755529259);
INSERT INTO "events" VALUES(2199023255563,1798705317.3125,0.8125,NULL,CAST('{"type":"DebtSettled","id":"10:member.launch:member/mem_932e26262b25"}' AS BLOB),113078821);
INSERT INTO "events" VALUES(2199023255564,1798705317.4375,0.875,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"environment","text":"ada was started again from your login shell, which lacks variables that it had: PYTEST_CURRENT_TEST. To give them back, run `cos update ada --env` in a shell that has them.","options":["yes","no"],"labels":["it does not need them","ask again at its next start"],"room":"project","member":"ada","member_id":"mem_932e26262b25","raised_at":1798705317.4276237,"subject":"PYTEST_CURRENT_TEST","task":null,"expires_at":null,"questions":[],"topic":""}}' AS BLOB),763502664);
INSERT INTO "events" VALUES(2199023255565,1798705317.6875,1.125,NULL,CAST('{"type":"BridgeAttached","member":"mem_932e26262b25","run":"0663e9b7797ccb0307cc3b0ec5"}' AS BLOB),2753485103);
INSERT INTO "events" VALUES(2199023255566,1798705317.6875,1.125,NULL,CAST('{"type":"RoundStarted","member":"mem_932e26262b25","messages":["m9"]}' AS BLOB),279087666);
INSERT INTO "events" VALUES(2199023255567,1798705317.6875,1.125,NULL,CAST('{"type":"WatchTimed","due":301.13777752199894}' AS BLOB),3916285543);
INSERT INTO "events" VALUES(2199023255568,1798705317.6875,1.125,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_932e26262b25","name":"ada"},"round":"r14","task":1,"outcome":"done","text":"/scratch/elsewhere/shop","seconds":0.017}' AS BLOB),3437392017);
INSERT INTO "events" VALUES(2199023255569,1798705317.6875,1.125,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_932e26262b25","name":"ada"},"message":"m9","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m16"}' AS BLOB),4019893622);
INSERT INTO "events" VALUES(2199023255570,1798705317.8125,1.25,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_932e26262b25","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),2172439823);
INSERT INTO "events" VALUES(3298534883329,1798705316.0,0.125,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","pwd -P"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),1750911156);
INSERT INTO "events" VALUES(3298534883330,1798705316.0,0.125,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB),1965011238);
INSERT INTO "events" VALUES(3298534883331,1798705316.0625,0.125,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB),1988073859);
INSERT INTO "events" VALUES(3298534883332,1798705316.0625,0.125,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":32462,"started":16742.18,"boot":"a90ef2f2-6066-4d74-b77c-6f7f7c45f5b0"}}' AS BLOB),407541783);
INSERT INTO "events" VALUES(3298534883333,1798705316.0625,0.125,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB),2557862125);
INSERT INTO "events" VALUES(3298534883334,1798705316.0625,0.125,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB),2739348645);
INSERT INTO "events" VALUES(3298534883335,1798705316.3125,0.375,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":32462,"started":16742.18,"boot":"a90ef2f2-6066-4d74-b77c-6f7f7c45f5b0"}}' AS BLOB),3189032402);
INSERT INTO "events" VALUES(3298534883336,1798705316.3125,0.375,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB),59992349);
INSERT INTO "events" VALUES(3298534883337,1798705316.375,0.4375,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB),2597207955);
INSERT INTO "events" VALUES(3298534883338,1798705316.375,0.4375,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped"}' AS BLOB),3489330075);
INSERT INTO "events" VALUES(3298534883339,1798705316.375,0.4375,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB),248657097);
INSERT INTO "events" VALUES(3298534883340,1798705317.3125,0.75,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":2,"launch":{"kind":"command","cwd":"/scratch/elsewhere/shop","argv":["/scratch/sh","-c","pwd -P"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),3374811188);
INSERT INTO "events" VALUES(3298534883341,1798705317.3125,0.75,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB),2397139754);
INSERT INTO "events" VALUES(3298534883342,1798705317.4375,0.875,NULL,CAST('{"type":"DebtSettled","id":"13:effects.spawn:effects"}' AS BLOB),892787687);
INSERT INTO "events" VALUES(3298534883343,1798705317.4375,0.875,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":32580,"started":16743.55,"boot":"a90ef2f2-6066-4d74-b77c-6f7f7c45f5b0"},"missing":["PYTEST_CURRENT_TEST"]}' AS BLOB),1816915903);
INSERT INTO "events" VALUES(3298534883344,1798705317.4375,0.875,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB),1891401335);
INSERT INTO "events" VALUES(3298534883345,1798705317.4375,0.875,NULL,CAST('{"type":"DebtSettled","id":"16:effects.look:effects"}' AS BLOB),3107070140);
INSERT INTO "events" VALUES(3298534883346,1798705317.4375,0.875,NULL,CAST('{"type":"DebtSettled","id":"15:room.variables_missing:room/project"}' AS BLOB),3654721661);
INSERT INTO "events" VALUES(3298534883347,1798705317.6875,1.125,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":32580,"started":16743.55,"boot":"a90ef2f2-6066-4d74-b77c-6f7f7c45f5b0"}}' AS BLOB),3244152027);
INSERT INTO "events" VALUES(3298534883348,1798705317.75,1.1875,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB),2686874666);
INSERT INTO "events" VALUES(3298534883349,1798705317.8125,1.25,NULL,CAST('{"type":"DebtSettled","id":"20:effects.end:effects"}' AS BLOB),3615594351);
INSERT INTO "events" VALUES(3298534883350,1798705317.8125,1.25,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r14","outcome":"done","text":"/scratch/elsewhere/shop","seconds":0.01}}' AS BLOB),689561311);
INSERT INTO "events" VALUES(3298534883351,1798705317.8125,1.25,NULL,CAST('{"type":"DebtSettled","id":"22:room.launch_ended:room/project"}' AS BLOB),4059163501);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('e266225c1224d98e8e93d4f604a2e72a',0,'eecd15b991a0');
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/elsewhere/shop","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/elsewhere/shop","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/elsewhere/shop',CAST('{"name":"project","folder":"/scratch/elsewhere/shop","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','inode 2622316 changed 1798705315124699168',CAST('{"name":"project","folder":"/scratch/elsewhere/shop","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('ask','a18',CAST('{"code":"a18","kind":"environment","text":"ada was started again from your login shell, which lacks variables that it had: PYTEST_CURRENT_TEST. To give them back, run `cos update ada --env` in a shell that has them.","options":["yes","no"],"labels":["it does not need them","ask again at its next start"],"room":"project","member":"ada","member_id":"mem_932e26262b25","raised_at":1798705317.4276237,"subject":"PYTEST_CURRENT_TEST","task":null,"expires_at":null,"questions":[],"topic":""}' AS BLOB));
CREATE TABLE listings_checksum (checksum INTEGER NOT NULL);
INSERT INTO "listings_checksum" VALUES(10418163583);
CREATE TABLE outbox (
    stream INTEGER NOT NULL,
    id TEXT NOT NULL,
    body BLOB NOT NULL,
    checksum INTEGER NOT NULL,
    UNIQUE (stream, id)
);
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    wall REAL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(2,'0663e9b75d93362d52d43abc49','owner:',X'6C4499CD3C7F02E926101449',CAST('{"name":"ada","id":"mem_932e26262b25","room":"project","coordinator":true,"first_task":null}' AS BLOB),1.79870531599982166285e+09);
INSERT INTO "receipts" VALUES(2,'0663e9b76ef5503fe70347cbeb','bridge:mem_932e26262b25',X'F31D83E9B2B191559CAC82EF',X'6E756C6C',1.79870531629635787011e+09);
INSERT INTO "receipts" VALUES(2,'0663e9b77d8a6ab161c7981eb5','owner:',X'602666726A59C6F11E38A174',CAST('{"id":"m9","task":1,"status":"sent","deliveries":[{"member":"ada","state":"queued"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79870531728840613366e+09);
INSERT INTO "receipts" VALUES(2,'0663e9b783ffcfcbdcc14bcb04','bridge:mem_932e26262b25',X'F31D83E9B2B191559CAC82EF',X'6E756C6C',1.79870531767531704903e+09);
INSERT INTO "receipts" VALUES(2,'0663e9b784375773c58bdc3196','bridge:mem_932e26262b25',X'4C776E8CDB166E84CC81BA7E',X'6E756C6C',1.79870531769191169734e+09);
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_932e26262b25',X'B91C6680CDD0319636F5B8B8',X'6E756C6C',1.79870531636785745618e+09);
INSERT INTO "receipts" VALUES(2,'15:room.variables_missing:room/project','actor:member/mem_932e26262b25',X'A47F46692BC4532D0085B81C',X'6E756C6C',1.7987053174276237487e+09);
INSERT INTO "receipts" VALUES(2,'22:room.launch_ended:room/project','actor:member/mem_932e26262b25',X'E979F48C7CA25FBF78835597',X'6E756C6C',1.79870531780412793157e+09);
INSERT INTO "receipts" VALUES(2,'4:room.relocate:room/project','actor:rooms',X'694E8A09C0D1012CF6DE4BDF',X'6E756C6C',1.79870531728378438944e+09);
INSERT INTO "receipts" VALUES(3,'0663e9b76ee1f29a01e133a58a','bridge:mem_932e26262b25',X'7143959F6E1B1C933622C10D',X'6E756C6C',1.79870531629195237158e+09);
INSERT INTO "receipts" VALUES(3,'0663e9b783f58786a17dad001c','bridge:mem_932e26262b25',X'7143959F6E1B1C933622C10D',X'6E756C6C',1.79870531767320609092e+09);
INSERT INTO "receipts" VALUES(3,'10:member.launch:member/mem_932e26262b25','actor:room/project',X'BBED07737F80430DE61CB0EA',X'6E756C6C',1.79870531731200838086e+09);
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_932e26262b25','actor:room/project',X'797653B27E3C6843FA8494FC',X'6E756C6C',1.79870531601968359951e+09);
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, archive_rows INTEGER NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,3.01137777521998941656e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_932e26262b25',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
CREATE TRIGGER archive_goes_with_snapshot AFTER DELETE ON snapshots
BEGIN DELETE FROM archive WHERE stream = old.stream; END;
COMMIT;
