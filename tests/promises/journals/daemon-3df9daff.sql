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
INSERT INTO "events" VALUES(1099511627777,1798704923.8125,0.0625,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB),3262922971);
INSERT INTO "events" VALUES(1099511627778,1798704923.8125,0.0625,NULL,CAST('{"type":"FingerprintNoted","room":"project","fingerprint":"inode 2367550 changed 1798704922795880241"}' AS BLOB),1472765658);
INSERT INTO "events" VALUES(2199023255553,1798704923.875,0.125,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_8e02413b3096","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),3748509843);
INSERT INTO "events" VALUES(2199023255554,1798704923.875,0.125,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_8e02413b3096","name":"ada"}}' AS BLOB),962690017);
INSERT INTO "events" VALUES(2199023255555,1798704923.875,0.125,NULL,CAST('{"type":"LaunchOrdered","member":"mem_8e02413b3096","epoch":1}' AS BLOB),3540065491);
INSERT INTO "events" VALUES(2199023255556,1798704923.875,0.125,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_8e02413b3096"}' AS BLOB),939275766);
INSERT INTO "events" VALUES(2199023255557,1798704924.3125,0.5625,NULL,CAST('{"type":"BridgeAttached","member":"mem_8e02413b3096","run":"0663e9a00965d537f413e78b45"}' AS BLOB),3186069400);
INSERT INTO "events" VALUES(2199023255558,1798704924.3125,0.5625,NULL,CAST('{"type":"MessageSent","message":{"id":"m6","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_8e02413b3096","name":"ada"}],"kind":"message","text":"use [forgotten]","task":1,"hop":1}}' AS BLOB),3855498817);
INSERT INTO "events" VALUES(2199023255559,1798704924.3125,0.5625,NULL,CAST('{"type":"RoundStarted","member":"mem_8e02413b3096","messages":["m6"]}' AS BLOB),4204191045);
INSERT INTO "events" VALUES(2199023255560,1798704924.3125,0.5625,NULL,CAST('{"type":"WatchTimed","due":300.54947568100033}' AS BLOB),3995158012);
INSERT INTO "events" VALUES(2199023255561,1798704924.375,0.5625,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_8e02413b3096","name":"ada"},"round":"r7","task":1,"outcome":"done","text":"use [forgotten]","seconds":0.041}' AS BLOB),724927350);
INSERT INTO "events" VALUES(2199023255562,1798704924.375,0.5625,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_8e02413b3096","name":"ada"},"message":"m6","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m9"}' AS BLOB),1980796571);
INSERT INTO "events" VALUES(2199023255563,1798704924.4375,0.625,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_a5d10db6c73e","name":"idle"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB),2300051119);
INSERT INTO "events" VALUES(2199023255564,1798704924.4375,0.625,NULL,CAST('{"type":"LaunchOrdered","member":"mem_a5d10db6c73e","epoch":1}' AS BLOB),2953294869);
INSERT INTO "events" VALUES(2199023255565,1798704924.4375,0.6875,NULL,CAST('{"type":"DebtSettled","id":"12:member.launch:member/mem_a5d10db6c73e"}' AS BLOB),216748943);
INSERT INTO "events" VALUES(2199023255566,1798704924.4375,0.6875,NULL,CAST('{"type":"BridgeAttached","member":"mem_a5d10db6c73e","run":"0663e9a00965d537f413e78b45"}' AS BLOB),3103270553);
INSERT INTO "events" VALUES(2199023255567,1798704924.4375,0.6875,NULL,CAST('{"type":"MessageSent","message":{"id":"m15","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_a5d10db6c73e","name":"idle"}],"kind":"message","text":"first","task":2,"hop":1}}' AS BLOB),115514075);
INSERT INTO "events" VALUES(2199023255568,1798704924.4375,0.6875,NULL,CAST('{"type":"RoundStarted","member":"mem_a5d10db6c73e","messages":["m15"]}' AS BLOB),68751593);
INSERT INTO "events" VALUES(2199023255569,1798704924.5,0.6875,NULL,CAST('{"type":"MessageSent","message":{"id":"m17","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_a5d10db6c73e","name":"idle"}],"kind":"message","text":"then [forgotten]","task":3,"hop":1}}' AS BLOB),544596698);
INSERT INTO "events" VALUES(2199023255570,1798704932.625,0.75,NULL,CAST('{"type":"TextErased","id":"0663e9a05e9be5f0101d43eebd","summary":"forgot a text"}' AS BLOB),3336973677);
INSERT INTO "events" VALUES(2199023255571,1798704932.625,0.75,3,CAST('{"type":"DeliveryEnded","member":{"id":"mem_a5d10db6c73e","name":"idle"},"message":"m17","sender":{"id":"owner","name":"owner"},"task":3,"outcome":"cancelled","reason":"The owner removed text from it with `cos forget`."}' AS BLOB),1892952415);
INSERT INTO "events" VALUES(2199023255572,1798704933.25,1.4375,NULL,CAST('{"type":"BridgeAttached","member":"mem_8e02413b3096","run":"0663e9a08fc46652c13facc14a"}' AS BLOB),485510920);
INSERT INTO "events" VALUES(2199023255573,1798704933.3125,1.4375,NULL,CAST('{"type":"RoundTimeAdded","member":"mem_a5d10db6c73e","seconds":8.081}' AS BLOB),912707301);
INSERT INTO "events" VALUES(2199023255574,1798704933.3125,1.4375,NULL,CAST('{"type":"BridgeAttached","member":"mem_a5d10db6c73e","run":"0663e9a08fc46652c13facc14a"}' AS BLOB),1199125161);
INSERT INTO "events" VALUES(2199023255575,1798704933.3125,1.5,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_a5d10db6c73e","name":"idle"},"reason":"its program left","task":2,"seconds":8.855}' AS BLOB),4215298772);
INSERT INTO "events" VALUES(2199023255576,1798704933.3125,1.5,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"interrupted","text":"idle was interrupted: its program left. It may have done part of m15 from owner: first","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"idle","member_id":"mem_a5d10db6c73e","raised_at":1798704933.336163,"subject":"r16","task":2,"expires_at":null,"questions":[],"topic":""}}' AS BLOB),1369920639);
INSERT INTO "events" VALUES(2199023255577,1798704933.3125,1.5,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_a5d10db6c73e","name":"idle"},"cause":"vanished","detail":"its program left"}' AS BLOB),3207134169);
INSERT INTO "events" VALUES(2199023255578,1798704933.5,1.625,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_8e02413b3096","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),508058587);
INSERT INTO "events" VALUES(3298534883329,1798704923.875,0.125,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),3941784085);
INSERT INTO "events" VALUES(3298534883330,1798704923.875,0.125,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB),2583680851);
INSERT INTO "events" VALUES(3298534883331,1798704923.9375,0.1875,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB),1790202459);
INSERT INTO "events" VALUES(3298534883332,1798704923.9375,0.1875,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":1103,"started":16350.05,"boot":"a90ef2f2-6066-4d74-b77c-6f7f7c45f5b0"}}' AS BLOB),1304994181);
INSERT INTO "events" VALUES(3298534883333,1798704923.9375,0.1875,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB),2203742500);
INSERT INTO "events" VALUES(3298534883334,1798704923.9375,0.1875,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB),82681588);
INSERT INTO "events" VALUES(3298534883335,1798704924.3125,0.5,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":1103,"started":16350.05,"boot":"a90ef2f2-6066-4d74-b77c-6f7f7c45f5b0"}}' AS BLOB),1084765242);
INSERT INTO "events" VALUES(3298534883336,1798704932.625,0.75,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB),2705557665);
INSERT INTO "events" VALUES(3298534883337,1798704932.625,0.75,NULL,CAST('{"type":"DebtSettled","id":"8:effects.look:effects"}' AS BLOB),1660392091);
INSERT INTO "events" VALUES(3298534883338,1798704933.25,1.375,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":1103,"started":16350.05,"boot":"a90ef2f2-6066-4d74-b77c-6f7f7c45f5b0"}}' AS BLOB),1421452887);
INSERT INTO "events" VALUES(3298534883339,1798704933.375,1.5,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB),2542179281);
INSERT INTO "events" VALUES(3298534883340,1798704933.5,1.625,NULL,CAST('{"type":"DebtSettled","id":"11:effects.end:effects"}' AS BLOB),679140373);
INSERT INTO "events" VALUES(3298534883341,1798704933.5,1.625,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r7","outcome":"done","text":"use [forgotten]","seconds":0.022}}' AS BLOB),2122101312);
INSERT INTO "events" VALUES(3298534883342,1798704933.5,1.625,NULL,CAST('{"type":"DebtSettled","id":"13:room.launch_ended:room/project"}' AS BLOB),3117303532);
INSERT INTO "events" VALUES(4398046511105,1798704924.4375,0.625,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB),153067731);
INSERT INTO "events" VALUES(4398046511106,1798704924.4375,0.625,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB),261663898);
INSERT INTO "events" VALUES(4398046511107,1798704924.4375,0.6875,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":13006,"started":16186.49,"boot":"a90ef2f2-6066-4d74-b77c-6f7f7c45f5b0"}}' AS BLOB),2670423561);
INSERT INTO "events" VALUES(4398046511108,1798704932.625,0.75,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB),430125487);
INSERT INTO "events" VALUES(4398046511109,1798704932.625,0.75,NULL,CAST('{"type":"DebtSettled","id":"4:effects.look:effects"}' AS BLOB),1332244588);
INSERT INTO "events" VALUES(4398046511110,1798704933.3125,1.4375,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":13006,"started":16186.49,"boot":"a90ef2f2-6066-4d74-b77c-6f7f7c45f5b0"}}' AS BLOB),4139830069);
INSERT INTO "events" VALUES(4398046511111,1798704933.3125,1.5,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its program left"}' AS BLOB),1628915277);
INSERT INTO "events" VALUES(4398046511112,1798704933.3125,1.5,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its program left"}' AS BLOB),3775903682);
INSERT INTO "events" VALUES(4398046511113,1798704933.375,1.5,NULL,CAST('{"type":"DebtSettled","id":"8:room.launch_ended:room/project"}' AS BLOB),587335445);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('75c01c03ed2cd77c8ca4d0e0e2b8e08a',0,'fc52b713c145');
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','inode 2367550 changed 1798704922795880241',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('ask','a18',CAST('{"code":"a18","kind":"interrupted","text":"idle was interrupted: its program left. It may have done part of m15 from owner: first","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"idle","member_id":"mem_a5d10db6c73e","raised_at":1798704933.336163,"subject":"r16","task":2,"expires_at":null,"questions":[],"topic":""}' AS BLOB));
CREATE TABLE listings_checksum (checksum INTEGER NOT NULL);
INSERT INTO "listings_checksum" VALUES(13161587053);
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
INSERT INTO "receipts" VALUES(2,'0663e99ffac065dee27eee37f1','owner:',X'4129180EF949F543DC560FE7',CAST('{"name":"ada","id":"mem_8e02413b3096","room":"project","coordinator":true,"first_task":null}' AS BLOB),1.79870492387317466734e+09);
INSERT INTO "receipts" VALUES(2,'0663e9a011b15ea889513bb417','bridge:mem_8e02413b3096',X'F31D83E9B2B191559CAC82EF',X'6E756C6C',1798704924.3083);
INSERT INTO "receipts" VALUES(2,'0663e9a011c7bfcb5e5800a3ec','owner:',X'6776C5F15C1E4D0ED81D7055',CAST('{"id":"m6","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79870492431394314765e+09);
INSERT INTO "receipts" VALUES(2,'0663e9a0124ba21a00beb84356','bridge:mem_8e02413b3096',X'F3AF1C291F5E3347676A0D79',X'6E756C6C',1.79870492435479903221e+09);
INSERT INTO "receipts" VALUES(2,'0663e9a0131abaf301ae5303fe','owner:',X'4967D2F962B56D14807D20A3',CAST('{"name":"idle","id":"mem_a5d10db6c73e","room":"project","epoch":1}' AS BLOB),1.79870492440803742407e+09);
INSERT INTO "receipts" VALUES(2,'0663e9a0139d008117fadc51ab','bridge:mem_a5d10db6c73e',X'F31D83E9B2B191559CAC82EF',X'6E756C6C',1.79870492445269942278e+09);
INSERT INTO "receipts" VALUES(2,'0663e9a014133d79aba09fa2d2','owner:',X'C2FE7599740381C96FC576EF',CAST('{"id":"m15","task":2,"status":"sent","deliveries":[{"member":"idle","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79870492446432065965e+09);
INSERT INTO "receipts" VALUES(2,'0663e9a01433373240fa324751','owner:',X'1D1AE4E028FF8B6CC40F823F',CAST('{"id":"m17","task":3,"status":"sent","deliveries":[{"member":"idle","state":"queued"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79870492447232151024e+09);
INSERT INTO "receipts" VALUES(2,'0663e9a09a5b506e0d3da0e657','bridge:mem_8e02413b3096',X'906B47EF304994AD6FB7D8C4',X'6E756C6C',1.79870493327286767957e+09);
INSERT INTO "receipts" VALUES(2,'0663e9a09b41ecf8f338f5172a','bridge:mem_a5d10db6c73e',X'0512FEE85B251AD759A25B65',X'6E756C6C',1.79870493332860374455e+09);
INSERT INTO "receipts" VALUES(2,'13:room.launch_ended:room/project','actor:member/mem_8e02413b3096',X'9CEAE46139CD0ECCA6DFF26D',X'6E756C6C',1.79870493348415946962e+09);
INSERT INTO "receipts" VALUES(2,'8:room.launch_ended:room/project','actor:member/mem_a5d10db6c73e',X'3071B31412342AB1C4F01086',X'6E756C6C',1.79870493333616304396e+09);
INSERT INTO "receipts" VALUES(3,'0663e9a01174b63e742feb8b4c','bridge:mem_8e02413b3096',X'7143959F6E1B1C933622C10D',X'6E756C6C',1.79870492429347157477e+09);
INSERT INTO "receipts" VALUES(3,'0663e9a09a5b480f0b28ff18ca','bridge:mem_8e02413b3096',X'7143959F6E1B1C933622C10D',X'6E756C6C',1.79870493326522850989e+09);
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_8e02413b3096','actor:room/project',X'2693F2C932328660C6D02325',X'6E756C6C',1.79870492389711046218e+09);
INSERT INTO "receipts" VALUES(4,'0663e9a0139cfc46494f4cdc59','bridge:mem_a5d10db6c73e',X'7143959F6E1B1C933622C10D',X'6E756C6C',1.79870492444448232651e+09);
INSERT INTO "receipts" VALUES(4,'0663e9a0912d0fb0af13ea9ad7','bridge:mem_a5d10db6c73e',X'FE89CEBB0186D50C9EC0BFCA',X'6E756C6C',1.79870493333235836027e+09);
INSERT INTO "receipts" VALUES(4,'0663e9a09b41e66c7f19ac4cbe','bridge:mem_a5d10db6c73e',X'7143959F6E1B1C933622C10D',X'6E756C6C',1.79870493332408595086e+09);
INSERT INTO "receipts" VALUES(4,'12:member.launch:member/mem_a5d10db6c73e','actor:room/project',X'F1F1AC0F0749F16F1024FA75',X'6E756C6C',1.7987049244123933315e+09);
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, archive_rows INTEGER NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,3.00549475681000330959e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_8e02413b3096',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'member/mem_a5d10db6c73e',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
CREATE TRIGGER archive_goes_with_snapshot AFTER DELETE ON snapshots
BEGIN DELETE FROM archive WHERE stream = old.stream; END;
COMMIT;
