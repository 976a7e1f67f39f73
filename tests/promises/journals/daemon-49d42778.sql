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
INSERT INTO "events" VALUES(1099511627777,1798705380.5625,0.0625,NULL,CAST('{"type":"PhoneChanged","escalation":{"channel":"work","owner":"ou_alice","seconds":0.0},"key":"700abc6f86e79152"}' AS BLOB),1961754687);
INSERT INTO "events" VALUES(1099511627778,1798705380.5625,0.0625,NULL,CAST('{"type":"PhoneOrdered","job":"make"}' AS BLOB),2868018563);
INSERT INTO "events" VALUES(1099511627779,1798705381.0,0.5,NULL,CAST('{"type":"DebtSettled","id":"2:activator.make:activator"}' AS BLOB),3830110288);
INSERT INTO "events" VALUES(1099511627780,1798705381.0,0.5,NULL,CAST('{"type":"PhoneMade","group":"oc_0"}' AS BLOB),1274861637);
INSERT INTO "events" VALUES(1099511627781,1798705381.0,0.5,NULL,CAST('{"type":"PhoneNoted","post":{"key":"700abc6f86e79152-n4","text":"Asks that wait at your desk will come here. To answer an ask, write its code and your answer, as \"a17 yes\". \"status\" shows how things stand.","note":true}}' AS BLOB),1257507362);
INSERT INTO "events" VALUES(1099511627782,1798705381.0,0.5,NULL,CAST('{"type":"AskEscalated","code":"a18","post":{"key":"700abc6f86e79152-a18","text":"a18 · question · project\n│ ada asks:\n│ q1: Write to ann@example.com?\nWrite: a18 q1=..."}}' AS BLOB),2312699976);
INSERT INTO "events" VALUES(1099511627783,1798705381.1875,0.625,NULL,CAST('{"type":"DebtSettled","id":"5:activator.post:activator"}' AS BLOB),1184851099);
INSERT INTO "events" VALUES(1099511627784,1798705381.25,0.6875,NULL,CAST('{"type":"ChannelConnected","channel":"work"}' AS BLOB),1496447476);
INSERT INTO "events" VALUES(1099511627785,1798705381.25,0.6875,NULL,CAST('{"type":"PhoneOrdered","job":"fetch"}' AS BLOB),1055890408);
INSERT INTO "events" VALUES(1099511627786,1798705381.375,0.8125,NULL,CAST('{"type":"DebtSettled","id":"6:activator.post:activator"}' AS BLOB),3209787583);
INSERT INTO "events" VALUES(1099511627787,1798705381.375,0.8125,NULL,CAST('{"type":"AskWithheld","code":"a18"}' AS BLOB),1469093293);
INSERT INTO "events" VALUES(1099511627788,1798705381.375,0.8125,NULL,CAST('{"type":"AskEscalated","code":"a18","post":{"key":"700abc6f86e79152-w-a18","text":"a18 · question\nThe chat service refused this ask''s text. Answer with `cos inbox`, or write \"a18 no\"."}}' AS BLOB),4044486787);
INSERT INTO "events" VALUES(1099511627789,1798705381.5,0.9375,NULL,CAST('{"type":"DebtSettled","id":"9:activator.fetch:activator"}' AS BLOB),942256901);
INSERT INTO "events" VALUES(1099511627790,1798705381.5,0.9375,NULL,CAST('{"type":"PhoneCaughtUp","connection":1,"fetched":true}' AS BLOB),1991825829);
INSERT INTO "events" VALUES(1099511627791,1798705381.625,1.0625,NULL,CAST('{"type":"DebtSettled","id":"12:activator.post:activator"}' AS BLOB),2171207222);
INSERT INTO "events" VALUES(1099511627792,1798705381.625,1.0625,NULL,CAST('{"type":"AskShown","code":"a18","posted":{"id":"om_1798705381575","at":1798705381.575}}' AS BLOB),3085013174);
INSERT INTO "events" VALUES(1099511627793,1798705381.625,1.125,NULL,CAST('{"type":"AskEscalated","code":"a26","post":{"key":"700abc6f86e79152-a26","text":"a26 · question · project\n│ ada asks:\n│ q1: Say banned-word?\nWrite: a26 q1=..."}}' AS BLOB),2314288996);
INSERT INTO "events" VALUES(1099511627794,1798705381.6875,1.1875,NULL,CAST('{"type":"DebtSettled","id":"17:activator.post:activator"}' AS BLOB),962886670);
INSERT INTO "events" VALUES(1099511627795,1798705381.6875,1.1875,NULL,CAST('{"type":"AskWithheld","code":"a26"}' AS BLOB),2372159107);
INSERT INTO "events" VALUES(1099511627796,1798705381.6875,1.1875,NULL,CAST('{"type":"AskEscalated","code":"a26","post":{"key":"700abc6f86e79152-w-a26","text":"a26 · question\nThe chat service refused this ask''s text. Answer with `cos inbox`, or write \"a26 no\"."}}' AS BLOB),724155013);
INSERT INTO "events" VALUES(1099511627797,1798705381.75,1.25,NULL,CAST('{"type":"DebtSettled","id":"20:activator.post:activator"}' AS BLOB),4031642258);
INSERT INTO "events" VALUES(1099511627798,1798705381.75,1.25,NULL,CAST('{"type":"AskShown","code":"a26","posted":{"id":"om_1798705381762","at":1798705381.762}}' AS BLOB),3602417935);
INSERT INTO "events" VALUES(1099511627799,1798705381.75,1.25,NULL,CAST('{"type":"AskEscalated","code":"a39","post":{"key":"700abc6f86e79152-a39","text":"a39 · question · project\n│ ada asks:\n│ q1: Anything else?\nWrite: a39 q1=..."}}' AS BLOB),3167013483);
INSERT INTO "events" VALUES(1099511627800,1798705381.875,1.3125,NULL,CAST('{"type":"DebtSettled","id":"23:activator.post:activator"}' AS BLOB),637521829);
INSERT INTO "events" VALUES(1099511627801,1798705381.875,1.3125,NULL,CAST('{"type":"AskShown","code":"a39","posted":{"id":"om_1798705381837","at":1798705381.837}}' AS BLOB),3549058762);
INSERT INTO "events" VALUES(1099511627802,1798705381.875,1.375,NULL,CAST('{"type":"PhoneChanged","escalation":null,"key":"9c8dd00a21a2b7e0"}' AS BLOB),4165963713);
INSERT INTO "events" VALUES(2199023255553,1798705380.5625,0.0625,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB),3755024273);
INSERT INTO "events" VALUES(2199023255554,1798705380.5625,0.0625,NULL,CAST('{"type":"FingerprintNoted","room":"project","fingerprint":"inode 2654669 changed 1798705379864655068"}' AS BLOB),546499635);
INSERT INTO "events" VALUES(3298534883329,1798705380.625,0.0625,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_66c6a8cabedb","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB),3127180481);
INSERT INTO "events" VALUES(3298534883330,1798705380.625,0.0625,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_66c6a8cabedb","name":"ada"}}' AS BLOB),2282337389);
INSERT INTO "events" VALUES(3298534883331,1798705380.625,0.0625,NULL,CAST('{"type":"LaunchOrdered","member":"mem_66c6a8cabedb","epoch":1}' AS BLOB),3678380488);
INSERT INTO "events" VALUES(3298534883332,1798705380.625,0.125,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_66c6a8cabedb"}' AS BLOB),3010922446);
INSERT INTO "events" VALUES(3298534883333,1798705380.625,0.125,NULL,CAST('{"type":"BridgeAttached","member":"mem_66c6a8cabedb","run":"0663e9bb42f1169602eafe4b17"}' AS BLOB),367442661);
INSERT INTO "events" VALUES(3298534883334,1798705380.625,0.125,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"question","text":"ada asks:\nq1: Write to ann@example.com?","options":[],"labels":[],"room":"project","member":"ada","member_id":"mem_66c6a8cabedb","raised_at":1798705380.6412852,"subject":"","task":1,"expires_at":1798707180.6412852,"questions":[{"text":"Write to ann@example.com?","id":"q1","header":"","options":[],"multi_select":false}],"topic":""}}' AS BLOB),2854310164);
INSERT INTO "events" VALUES(3298534883335,1798705381.625,1.125,NULL,CAST('{"type":"AskRaised","ask":{"code":"a26","kind":"question","text":"ada asks:\nq1: Say banned-word?","options":[],"labels":[],"room":"project","member":"ada","member_id":"mem_66c6a8cabedb","raised_at":1798705381.618487,"subject":"","task":2,"expires_at":1798707181.618487,"questions":[{"text":"Say banned-word?","id":"q1","header":"","options":[],"multi_select":false}],"topic":""}}' AS BLOB),1534581032);
INSERT INTO "events" VALUES(3298534883336,1798705381.75,1.25,NULL,CAST('{"type":"AskRaised","ask":{"code":"a39","kind":"question","text":"ada asks:\nq1: Anything else?","options":[],"labels":[],"room":"project","member":"ada","member_id":"mem_66c6a8cabedb","raised_at":1798705381.7757256,"subject":"","task":3,"expires_at":1798707181.7757256,"questions":[{"text":"Anything else?","id":"q1","header":"","options":[],"multi_select":false}],"topic":""}}' AS BLOB),1962448843);
INSERT INTO "events" VALUES(3298534883337,1798705381.875,1.3125,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_66c6a8cabedb","name":"ada"},"cause":"vanished","detail":"its program left"}' AS BLOB),1649255362);
INSERT INTO "events" VALUES(4398046511105,1798705380.625,0.125,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB),1808001712);
INSERT INTO "events" VALUES(4398046511106,1798705380.625,0.125,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB),4039599801);
INSERT INTO "events" VALUES(4398046511107,1798705380.625,0.125,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":13014,"started":16187.12,"boot":"a90ef2f2-6066-4d74-b77c-6f7f7c45f5b0"}}' AS BLOB),1092384958);
INSERT INTO "events" VALUES(4398046511108,1798705381.875,1.3125,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its program left"}' AS BLOB),4102990113);
INSERT INTO "events" VALUES(4398046511109,1798705381.875,1.3125,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its program left"}' AS BLOB),2829113522);
INSERT INTO "events" VALUES(4398046511110,1798705381.875,1.3125,NULL,CAST('{"type":"DebtSettled","id":"5:room.launch_ended:room/project"}' AS BLOB),3552128700);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('c75ed7f30f076ac2f04cc05e6d26b756',0,'e3be158d68ca');
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','inode 2654669 changed 1798705379864655068',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('ask','a18',CAST('{"code":"a18","kind":"question","text":"ada asks:\nq1: Write to ann@example.com?","options":[],"labels":[],"room":"project","member":"ada","member_id":"mem_66c6a8cabedb","raised_at":1798705380.6412852,"subject":"","task":1,"expires_at":1798707180.6412852,"questions":[{"text":"Write to ann@example.com?","id":"q1","header":"","options":[],"multi_select":false}],"topic":""}' AS BLOB));
INSERT INTO "listings" VALUES('ask','a26',CAST('{"code":"a26","kind":"question","text":"ada asks:\nq1: Say banned-word?","options":[],"labels":[],"room":"project","member":"ada","member_id":"mem_66c6a8cabedb","raised_at":1798705381.618487,"subject":"","task":2,"expires_at":1798707181.618487,"questions":[{"text":"Say banned-word?","id":"q1","header":"","options":[],"multi_select":false}],"topic":""}' AS BLOB));
INSERT INTO "listings" VALUES('ask','a39',CAST('{"code":"a39","kind":"question","text":"ada asks:\nq1: Anything else?","options":[],"labels":[],"room":"project","member":"ada","member_id":"mem_66c6a8cabedb","raised_at":1798705381.7757256,"subject":"","task":3,"expires_at":1798707181.7757256,"questions":[{"text":"Anything else?","id":"q1","header":"","options":[],"multi_select":false}],"topic":""}' AS BLOB));
CREATE TABLE listings_checksum (checksum INTEGER NOT NULL);
INSERT INTO "listings_checksum" VALUES(16677852903);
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
INSERT INTO "receipts" VALUES(3,'0663e9bb39267c1bb1c7ed34cd','owner:',X'78596B45D2CFC7BCAF9B6F1F',CAST('{"name":"ada","id":"mem_66c6a8cabedb","room":"project","epoch":1}' AS BLOB),1.79870538061173915861e+09);
INSERT INTO "receipts" VALUES(3,'0663e9bb44a69b833c0de177e6','bridge:mem_66c6a8cabedb',X'F31D83E9B2B191559CAC82EF',X'6E756C6C',1.79870538063654804229e+09);
INSERT INTO "receipts" VALUES(3,'0663e9bb44c6c7456fe1405ee5','member:mem_66c6a8cabedb',X'EB95414DDE6269ED3F22FF44',CAST('{"code":"a18","round":null,"open":true,"answer":null,"hint":""}' AS BLOB),1.79870538064128518106e+09);
INSERT INTO "receipts" VALUES(3,'0663e9bb53b1a862717cfec211','member:mem_66c6a8cabedb',X'5BCDE9538AF5A244B69EF523',CAST('{"code":"a26","round":null,"open":true,"answer":null,"hint":""}' AS BLOB),1.79870538161848688126e+09);
INSERT INTO "receipts" VALUES(3,'0663e9bb56179f97140db40122','member:mem_66c6a8cabedb',X'54243D58F1BE34739FCE204D',CAST('{"code":"a39","round":null,"open":true,"answer":null,"hint":""}' AS BLOB),1.79870538177572560304e+09);
INSERT INTO "receipts" VALUES(3,'5:room.launch_ended:room/project','actor:member/mem_66c6a8cabedb',X'30E98435CA1A6B413A5497EF',X'6E756C6C',1.79870538185540652272e+09);
INSERT INTO "receipts" VALUES(4,'0663e9bb44a697229ad821cb82','bridge:mem_66c6a8cabedb',X'7143959F6E1B1C933622C10D',X'6E756C6C',1.79870538063329482082e+09);
INSERT INTO "receipts" VALUES(4,'0663e9bb5730b870d0d609133a','bridge:mem_66c6a8cabedb',X'FE89CEBB0186D50C9EC0BFCA',X'6E756C6C',1.7987053818477835655e+09);
INSERT INTO "receipts" VALUES(4,'3:member.launch:member/mem_66c6a8cabedb','actor:room/project',X'F1F1AC0F0749F16F1024FA75',X'6E756C6C',1.79870538062380862232e+09);
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, archive_rows INTEGER NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'escalator',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(3,'room/project',1.79870718064128518108e+09,NULL,0);
INSERT INTO "streams" VALUES(4,'member/mem_66c6a8cabedb',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
CREATE TRIGGER archive_goes_with_snapshot AFTER DELETE ON snapshots
BEGIN DELETE FROM archive WHERE stream = old.stream; END;
COMMIT;
