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
INSERT INTO "events" VALUES(1099511627777,1.79827466476697158813e+09,6.73768609999569889623e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827466480880975721e+09,1.09215166000012686708e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827466480880975721e+09,1.09215166000012686708e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827466480880975721e+09,1.09215166000012686708e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827466483302474023e+09,1.334294079999835958e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827466486245346067e+09,1.62858207999988735537e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"066385729913b969d9eeb0369d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827466486955428121e+09,1.69958874000030846218e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m6","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"first","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827466486955428121e+09,1.69958874000030846218e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m6"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827466512637639049e+09,4.26781157000050370697e-01,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r7","task":1,"outcome":"done","text":"done","seconds":0.257}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827466512637639049e+09,4.26781157000050370697e-01,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m6","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m8"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827466513841748236e+09,4.38822336000043833337e-01,NULL,CAST('{"type":"Advised","topic":"task-filing","about":"","advice":{"choice":null,"reason":"It failed."}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827466513841748236e+09,4.38822336000043833337e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m11","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"second","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827466513841748236e+09,4.38822336000043833337e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m11"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827466516259765628e+09,4.63002376999952502956e-01,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_e55260540f4d","name":"ada"},"reason":"its program left","task":2,"seconds":0.024}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79827466516259765628e+09,4.63002376999952502956e-01,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"interrupted","text":"ada was interrupted: its program left. It may have done part of m11 from owner: second","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798274665.1625977,"subject":"r12","task":2,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79827466516259765628e+09,4.63002376999952502956e-01,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827466482364773745e+09,1.24052162999987558578e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827466482364773745e+09,1.24052162999987558578e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827466485157227513e+09,1.519769609999457316e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5943,"started":460.3,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827466515394973753e+09,4.5435447399995609885e-01,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827466515394973753e+09,4.5435447399995609885e-01,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827466516624736789e+09,4.66652023000051485723e-01,NULL,CAST('{"type":"DebtSettled","id":"5:room.launch_ended:room/project"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('ask','a18',CAST('{"code":"a18","kind":"interrupted","text":"ada was interrupted: its program left. It may have done part of m11 from owner: second","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798274665.1625977,"subject":"r12","task":2,"expires_at":null,"questions":[]}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(2,'0663857287be81bc8f267fc5bf','owner:',X'78596B45D2CFC7BCAF9B6F1F',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","epoch":1}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385729b3c830036b1bb079e','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385729bab65d76d3260b549','owner:',X'9A57C616B0BD5BE55E65996E',CAST('{"id":"m6","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385729c016a33dec3a3b149','owner:',X'A711AADA936459CA79B96835',CAST('{"id":"m11","task":2,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385729f7902ccb056a2c5ca','bridge:mem_e55260540f4d',X'F5A7A666BC8BC56B2CCD04FF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'5:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'64ADB60596D0A5C7B2E0FEC1',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'066385729b3c6913e0e670271b','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'066385729fe4d8c9b14bea4a6f','bridge:mem_e55260540f4d',X'FE89CEBB0186D50C9EC0BFCA',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'F1F1AC0F0749F16F1024FA75',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,NULL,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
