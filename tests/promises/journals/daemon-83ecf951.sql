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
INSERT INTO "events" VALUES(1099511627777,1.79827486820365166665e+09,0.0655551679999462,NULL,CAST('{"type":"PhoneChanged","escalation":{"channel":"work","owner":"UALICE","seconds":0.0},"key":"e982e44eeaaeb850"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1.79827486820365166665e+09,0.0655551679999462,NULL,CAST('{"type":"PhoneOrdered","job":"make"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1.79827486946004557605e+09,1.32194700999991709977e+00,NULL,CAST('{"type":"DebtSettled","id":"2:activator.make:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627780,1.79827486946004557605e+09,1.32194700999991709977e+00,NULL,CAST('{"type":"PhoneMade","group":"C0"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627781,1.79827486946004557605e+09,1.32194700999991709977e+00,NULL,CAST('{"type":"PhoneNoted","post":{"key":"e982e44eeaaeb850-n4","text":"Asks that wait at your desk will come here. To answer an ask, write its code and your answer, as \"a17 yes\". \"status\" shows how things stand.","note":true}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627782,1.79827486946004557605e+09,1.32194700999991709977e+00,NULL,CAST('{"type":"AskEscalated","code":"a18","post":{"key":"e982e44eeaaeb850-a18","text":"a18 · question · project\n│ ada asks:\n│ q1: Store?\n│   A) SQLite\n│   B) Postgres\nWrite: a18 q1=...","buttons":{"a18 SQLite":"SQLite","a18 Postgres":"Postgres"}}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627783,1.79827486948710036276e+09,1.3490017569999963598e+00,NULL,CAST('{"type":"DebtSettled","id":"5:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627784,1.79827486950985431673e+09,1.37175744499995744263e+00,NULL,CAST('{"type":"DebtSettled","id":"6:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627785,1.79827486950985431673e+09,1.37175744499995744263e+00,NULL,CAST('{"type":"AskShown","code":"a18","posted":{"id":"1798274869.499000","at":1798274869.499}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627786,1.79827487005837941165e+09,1.92028082299998459347e+00,NULL,CAST('{"type":"ChannelConnected","channel":"work"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627787,1.79827487005837941165e+09,1.92028082299998459347e+00,NULL,CAST('{"type":"PhoneOrdered","job":"fetch"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627788,1.79827487012914872168e+09,1.99105031900001,NULL,CAST('{"type":"DebtSettled","id":"11:activator.fetch:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627789,1.79827487012914872168e+09,1.99105031900001,NULL,CAST('{"type":"PhoneCaughtUp","connection":1,"fetched":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627790,1.79827487012914872168e+09,1.99105031900001,NULL,CAST('{"type":"PhoneHeard","heard":{"id":"1798274869.514000","group":"C0","sender":"UALICE","text":"Status","at":1798274869.514},"by_owner":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627791,1.79827487012914872168e+09,1.99105031900001,NULL,CAST('{"type":"StatusWanted","rooms":["project"]}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1.79827487014250612254e+09,2.0044079209999381419e+00,NULL,CAST('{"type":"DebtSettled","id":"15:room.summary:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1.79827487014250612254e+09,2.0044079209999381419e+00,NULL,CAST('{"type":"RoomSummarized","line":"project: ada needs you"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1.79827487014250612254e+09,2.0044079209999381419e+00,NULL,CAST('{"type":"PhoneNoted","post":{"key":"e982e44eeaaeb850-n17","text":"project: ada needs you\nWaiting for you:\na18 · ada asks:","note":true}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1.79827487014250612254e+09,2.0044079209999381419e+00,NULL,CAST('{"type":"StatusGiven"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1.79827487016594171525e+09,2.02784358700000666431e+00,NULL,CAST('{"type":"DebtSettled","id":"18:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1.7982748701933970451e+09,2.05529839799999081151e+00,NULL,CAST('{"type":"PhoneHeard","heard":{"id":"press 1798274870.189000","group":"C0","sender":"UALICE","text":"a18 Postgres","at":1798274870.189,"reply_to":"1798274869.499000"},"by_owner":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627798,1.7982748701933970451e+09,2.05529839799999081151e+00,NULL,CAST('{"type":"PhoneAnswered","code":"a18","answer":"Postgres"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627799,1.79827487022998571395e+09,2.09188878499992370052e+00,NULL,CAST('{"type":"DebtSettled","id":"22:inbox.answer:inbox"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627800,1.79827487022998571395e+09,2.09188878499992370052e+00,NULL,CAST('{"type":"AskDropped","code":"a18"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627801,1.79827487022998571395e+09,2.09188878499992370052e+00,NULL,CAST('{"type":"PhoneNoted","post":{"key":"e982e44eeaaeb850-n24","text":"a18 answered.","note":true}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627802,1.79827487025463414191e+09,2.11653618999991977034e+00,NULL,CAST('{"type":"AskEscalated","code":"a26","post":{"key":"e982e44eeaaeb850-a26","text":"a26 · interrupted · project\n│ ada was interrupted: its program left. It may have done part of m8 from owner: q1: Postgres\na26 continue: it checks what it had done, and goes on\na26 done: count it as done\na26 failed: count it as failed\na26 cancel: drop it","buttons":{"a26 continue":"continue","a26 done":"done","a26 failed":"failed","a26 cancel":"cancel"}}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627803,1.79827487027058339121e+09,2.13248486199995568313e+00,NULL,CAST('{"type":"DebtSettled","id":"25:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627804,1.79827487029448604581e+09,2.15638742599992383475e+00,NULL,CAST('{"type":"PhoneChanged","escalation":null,"key":"6f6115cbb5acde98"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827486825286102299e+09,1.14762627999994037963e-01,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827486829414129256e+09,1.56042619000004378904e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827486829414129256e+09,1.56042619000004378904e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827486829414129256e+09,1.56042619000004378904e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827486833807516095e+09,1.99978025999939745815e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827486837187099457e+09,2.3377237399995465239e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"0663857eb94f0b69509e9548ec"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827486839377689367e+09,2.55679501999907188292e-01,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"question","text":"ada asks:\nq1: Store?\n  A) SQLite\n  B) Postgres","options":["SQLite","Postgres"],"labels":["",""],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798274868.393777,"subject":"","task":1,"expires_at":1798276668.393777,"questions":[{"text":"Store?","id":"q1","header":"","options":[{"label":"SQLite"},{"label":"Postgres"}],"multi_select":false}]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79827487021295213702e+09,2.07485722199999145232e+00,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"answered","about":"ada","answer":"q1: Postgres"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827487021295213702e+09,2.07485722199999145232e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m8","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"card-answer","text":"q1: Postgres","task":1,"hop":1,"about":"a18"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79827487021295213702e+09,2.07485722199999145232e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m8"]}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79827487024463248256e+09,2.10653425800001059542e+00,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_e55260540f4d","name":"ada"},"reason":"its program left","task":1,"seconds":0.032}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827487024463248256e+09,2.10653425800001059542e+00,NULL,CAST('{"type":"AskRaised","ask":{"code":"a26","kind":"interrupted","text":"ada was interrupted: its program left. It may have done part of m8 from owner: q1: Postgres","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798274870.2446325,"subject":"r9","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883340,1.79827487024463248256e+09,2.10653425800001059542e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827486832184314726e+09,1.83744516999922780087e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511106,1.79827486832184314726e+09,1.83744516999922780087e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511107,1.79827486835158538817e+09,2.13487031999989085306e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5943,"started":460.3,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511108,1.79827487023424124716e+09,2.0961426929999333879e+00,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511109,1.79827487023424124716e+09,2.0961426929999333879e+00,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511110,1.79827487025505065917e+09,2.11695195199990848777e+00,NULL,CAST('{"type":"DebtSettled","id":"5:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138881,1.79827487046769428249e+09,2.32959590799998750298e+00,NULL,CAST('{"type":"NoticeRaised","notice":{"kind":"needs-you","session":"mem_e55260540f4d","title":"ada","text":"a26: ada was interrupted: its program left. It may have done part of m8 from owner: q1: Postgres","number":1,"at":1798274870.4676943},"on_desktop":true}' AS BLOB));
INSERT INTO "events" VALUES(5497558138882,1.79827487046769428249e+09,2.32959590799998750298e+00,NULL,CAST('{"type":"DigestTimed","due":1798354800,"look":false}' AS BLOB));
INSERT INTO "events" VALUES(5497558138883,1.79827487056174254416e+09,2.42364481899994643754e+00,NULL,CAST('{"type":"DebtSettled","id":"1:effects.notify:effects"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('ask','a26',CAST('{"code":"a26","kind":"interrupted","text":"ada was interrupted: its program left. It may have done part of m8 from owner: q1: Postgres","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798274870.2446325,"subject":"r9","task":1,"expires_at":null,"questions":[]}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(1,'0663857ed8a93cfe4786a05f62','channel:work',X'CFA60016B4E6956F69D6385B',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663857ea940927474ff0b6a4d','owner:',X'78596B45D2CFC7BCAF9B6F1F',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","epoch":1}' AS BLOB));
INSERT INTO "receipts" VALUES(3,'0663857ebc55a4032993fcba8e','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663857ebd1c7ca4c1790bcdd9','member:mem_e55260540f4d',X'008B2284A4D5C1C70B62B205',CAST('{"code":"a18","round":null,"open":true,"answer":null}' AS BLOB));
INSERT INTO "receipts" VALUES(3,'22:inbox.answer:inbox','actor:escalator',X'1F26E288BDE507098D260003',CAST('{"code":"a18","answer":"q1: Postgres","ending":"answered"}' AS BLOB));
INSERT INTO "receipts" VALUES(3,'5:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'64ADB60596D0A5C7B2E0FEC1',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'0663857ebc5597acc373a8974a','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'0663857ed94002b3df16e6e35f','bridge:mem_e55260540f4d',X'FE89CEBB0186D50C9EC0BFCA',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'F1F1AC0F0749F16F1024FA75',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'0663857eb94f0b69509e9548ec:1','actor:sessions',X'8EBAB1E820CCF4D945A74D3D',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'escalator',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(3,'room/project',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'member/mem_e55260540f4d',NULL,NULL,0);
INSERT INTO "streams" VALUES(5,'chief',1798354800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
