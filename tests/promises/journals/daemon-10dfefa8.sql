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
INSERT INTO "events" VALUES(1099511627777,1.79827487230996012684e+09,1.157290730000113399e-01,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827487236982226366e+09,1.75590682999995806312e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827487236982226366e+09,1.75590682999995806312e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827487236982226366e+09,1.75590682999995806312e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827487241004920002e+09,2.15819608999936463078e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.7982748724364378452e+09,2.42205983999951968144e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"0663857ef722122b4c428a04c2"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827487246312785152e+09,0.268896390000009,NULL,CAST('{"type":"ChatRequested","id":"ca1","asker":{"id":"mem_e55260540f4d","name":"ada"},"inquiry":{"channel":"local","people":[],"name":"Drop it?","text":"Drop it?","options":["Yes","No"],"expires_at":1798361273,"asker":"The agent ada (project)"},"task":1,"hop":2,"sends":0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827487246312785152e+09,0.268896390000009,NULL,CAST('{"type":"ChatSent","id":"ca1","hop":2}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827487251200795166e+09,3.17776343999980781518e-01,NULL,CAST('{"type":"DebtSettled","id":"7:chats.open:chats"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827487320267391211e+09,1.00844203499991635908e+00,NULL,CAST('{"type":"ChatOver","id":"ca1","member":"mem_e55260540f4d","retire":false}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827487320267391211e+09,1.00844203499991635908e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m10","sender":{"id":"chat/ca1","name":"chat/owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"chat-answer","text":"No","task":1,"hop":3,"note":"Drop it?","about":"ca1"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827487320267391211e+09,1.00844203499991635908e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m10"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827487324671292301e+09,1.05248119599991696304e+00,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_e55260540f4d","name":"ada"},"reason":"its program left","task":1,"seconds":0.044}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827487324671292301e+09,1.05248119599991696304e+00,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"interrupted","text":"ada was interrupted: its program left. It may have done part of m10 from chat/owner: No","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798274873.246713,"subject":"r11","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79827487324671292301e+09,1.05248119599991696304e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827487239798355098e+09,2.03753494000011414755e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827487239798355098e+09,2.03753494000011414755e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827487241962862018e+09,2.25397220999980163469e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5943,"started":460.3,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827487324172806742e+09,1.04749628799993388383e+00,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827487324172806742e+09,1.04749628799993388383e+00,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827487325033831596e+09,1.05610651500001040403e+00,NULL,CAST('{"type":"DebtSettled","id":"5:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827487249883317945e+09,3.04601934999936929671e-01,NULL,CAST('{"type":"ChatOpened","key":"9340c44036f629e2","id":"ca1","channel":"local","facts":{"status":"pending","name":"Drop it?","people":[],"expires_at":1798361273.0,"created_at":1798274872},"allowed":true,"inquiry":{"channel":"local","people":[],"name":"Drop it?","text":"Drop it?","options":["Yes","No"],"expires_at":1798361273.0,"asker":"The agent ada (project)"},"room":"project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511106,1.79827487249883317945e+09,3.04601934999936929671e-01,NULL,CAST('{"type":"GroupMade","key":"9340c44036f629e2","group":{"id":"local_9340c44036f629e2"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511107,1.79827487249883317945e+09,3.04601934999936929671e-01,NULL,CAST('{"type":"ChatActivated","key":"9340c44036f629e2"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511108,1.79827487249883317945e+09,3.04601934999936929671e-01,NULL,CAST('{"type":"AskRaised","ask":{"code":"x13","kind":"chat","text":"The agent ada (project) asks you, in chat ca1:\nq1: Drop it?\n  A) Yes\n  B) No","options":["Yes","No"],"labels":["",""],"room":"project","member":"The agent ada (project)","member_id":"","raised_at":1798274872.4988332,"subject":"9340c44036f629e2","task":null,"expires_at":1798361273.0,"questions":[{"text":"Drop it?","id":"q1","header":"","options":[{"label":"Yes"},{"label":"No"}],"multi_select":false}]}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511109,1.79827487319711446758e+09,1.00288269499992566125e+00,NULL,CAST('{"type":"AskClosed","code":"x13","ending":"answered","about":"The agent ada (project)","answer":"No"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511110,1.79827487319711446758e+09,1.00288269499992566125e+00,NULL,CAST('{"type":"ChatAnswered","key":"9340c44036f629e2","response":{"content":"No","responder":"owner","at":1798274873}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511111,1.79827487319711446758e+09,1.00288269499992566125e+00,NULL,CAST('{"type":"ChatEnded","key":"9340c44036f629e2","outcome":"answered","reason":"It was answered.","dissolve":false}' AS BLOB));
INSERT INTO "events" VALUES(4398046511112,1.79827487319711446758e+09,1.00288269499992566125e+00,NULL,CAST('{"type":"AskerTold","key":"9340c44036f629e2","view":{"id":"ca1","status":"expired","outcome":"answered","reason":"It was answered.","channel":"local","name":"Drop it?","people":[],"question":"Drop it?","options":["Yes","No"],"response":{"content":"No","responder":"owner","at":1798274873},"group":"local_9340c44036f629e2","created_at":1798274872,"expires_at":1798361273.0,"attempts":0,"error":null,"busy":false,"dissolved":false,"path":null,"file":null,"warnings":[]},"responder":"owner"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511113,1.79827487320819211008e+09,1.01396050400001058733e+00,NULL,CAST('{"type":"DebtSettled","id":"8:room.chat_ended:room/project"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('ask','a18',CAST('{"code":"a18","kind":"interrupted","text":"ada was interrupted: its program left. It may have done part of m10 from chat/owner: No","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798274873.246713,"subject":"r11","task":1,"expires_at":null,"questions":[]}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(2,'0663857ee27712bcce418e5c25','owner:',X'78596B45D2CFC7BCAF9B6F1F',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","epoch":1}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663857efa67e8578547df9579','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663857efb3a7d0a796512282c','member:mem_e55260540f4d',X'35F3156862750BD3EBF0A319',CAST('{"id":"ca1","channel":"local","status":"sent","reason":"","expires_at":1798361273}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'5:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'64ADB60596D0A5C7B2E0FEC1',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'8:room.chat_ended:room/project','actor:chats',X'C87A16B2B772002C8B0423D1',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663857efa67e1d35afc6c6696','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663857f07297b236e93b647e5','bridge:mem_e55260540f4d',X'FE89CEBB0186D50C9EC0BFCA',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'F1F1AC0F0749F16F1024FA75',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'0663857f067de9d5fb870f614f','owner:',X'AA4EC48606F41D40F2B5E9EF',CAST('{"code":"x13","answer":"No","ending":"answered"}' AS BLOB));
INSERT INTO "receipts" VALUES(4,'7:chats.open:chats','actor:room/project',X'7F832B8C1B8E33388DBABC43',X'6E756C6C');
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
INSERT INTO "streams" VALUES(4,'chats',1798364873.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
