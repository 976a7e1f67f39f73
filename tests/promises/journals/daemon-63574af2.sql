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
INSERT INTO "events" VALUES(1099511627777,1.79827541655397558214e+09,7.93906040000820212299e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827541659798097609e+09,1.233959040000627283e-01,NULL,CAST('{"type":"SettingsChanged","changes":{"check_command":"test -e b.txt"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827541667675185207e+09,2.02165967999917484121e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_33024cfa68cf","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project/.cosd/worktrees/ada-93b36a","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"],"worktree":{"repository":"/scratch/project","path":"/scratch/project/.cosd/worktrees/ada-93b36a","branch":"cosd/ada","base":"main","port":29992}}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827541667675185207e+09,2.02165967999917484121e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_33024cfa68cf","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827541667675185207e+09,2.02165967999917484121e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_33024cfa68cf","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827541670358109476e+09,2.28995320999956675223e-01,NULL,CAST('{"type":"DebtSettled","id":"4:member.launch:member/mem_33024cfa68cf"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827541716007661826e+09,6.85490440999956263112e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_33024cfa68cf","run":"0663859f6841e8fddd4faa8471"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827541782304406166e+09,1.34845812999992631375e+00,NULL,CAST('{"type":"LandingRequested","id":"L1","author":{"id":"mem_33024cfa68cf","name":"ada"},"worktree":{"repository":"/scratch/project","path":"/scratch/project/.cosd/worktrees/ada-93b36a","branch":"cosd/ada","base":"main","port":29992},"by":{"id":"owner","name":"owner"},"task":1,"hop":1,"allowed":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827541782304406166e+09,1.34845812999992631375e+00,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_33024cfa68cf","name":"ada"},"finding":{"state":"inspecting"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827541787119150155e+09,1.39660557699994569702e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.inspect:effects"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827541787119150155e+09,1.39660557699994569702e+00,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_33024cfa68cf","name":"ada"},"finding":{"state":"queued","text":"cdf6cf3 Change c.txt\n1 file changed, 1 insertion(+)","commit":"cdf6cf36c52e9936991e9eb4c4017caf97215113"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827541787119150155e+09,1.39660557699994569702e+00,NULL,CAST('{"type":"LandingBegan","id":"L1","setup":"","check":"test -e b.txt","minutes":20,"each_commit":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827541816984748834e+09,1.69526139799995689827e+00,NULL,CAST('{"type":"DebtSettled","id":"11:effects.land:effects"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827541816984748834e+09,1.69526139799995689827e+00,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_33024cfa68cf","name":"ada"},"finding":{"state":"landed","text":"main is at cdf6cf36c52e.","commit":"cdf6cf36c52e9936991e9eb4c4017caf97215113"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79827541816984748834e+09,1.69526139799995689827e+00,NULL,CAST('{"type":"MemberTold","member":"mem_33024cfa68cf","text":"The landing of ada''s branch cosd/ada: landed. main is at cdf6cf36c52e."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79827541826314043996e+09,1.78855424600010337599e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_33024cfa68cf","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827541669095730776e+09,2.16371402000049783964e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project/.cosd/worktrees/ada-93b36a","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"],"worktree":{"repository":"/scratch/project","path":"/scratch/project/.cosd/worktrees/ada-93b36a","branch":"cosd/ada","base":"main","port":29992}}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827541669095730776e+09,2.16371402000049783964e-01,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.7982754167221977711e+09,2.47611649999953442602e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.7982754167221977711e+09,2.47611649999953442602e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":30343,"started":1285.36,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.7982754167221977711e+09,2.47611649999953442602e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827541672663712506e+09,2.52051037999990512616e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79827541706450557716e+09,5.89920223000035548466e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":30343,"started":1285.36,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.7982754182000920773e+09,1.72550601900002220645e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1798275418.25882,1.78423464699994838156e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1798275418.25882,1.78423464699994838156e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827541826701569555e+09,1.79242962700004682119e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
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
INSERT INTO "receipts" VALUES(2,'0663859f5c84733f5cbfa2af25','owner:',X'E7F2E51AB61BAA8A00E6397E',CAST('{"paused":false,"member_messages":"free","hop_limit":30,"sends_per_round":20,"report_timing":"batch","report_wait_minutes":3,"interrupted":"ask","auto_task_filing":true,"help_reminder_minutes":30,"worktrees":false,"setup_command":"","check_command":"test -e b.txt","check_minutes":20,"check_each_commit":true,"landing":"ask","stuck_minutes":10,"park_minutes":30}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663859f6ad496f710a1e1c54f','owner:',X'E0FA7AE950E8EC353A7609BE',CAST('{"name":"ada","id":"mem_33024cfa68cf","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663859f7290c0bdfde6abed9e','bridge:mem_33024cfa68cf',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663859f7cbe10eb5fa23c1937','owner:',X'3993B8450AC05D1EE7941497',CAST('{"id":"L1","member":"ada","branch":"cosd/ada","base":"main","state":"inspecting","open":true,"task":1,"text":"","commit":"","files":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_33024cfa68cf',X'8A5213478F6C2397061CCF83',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663859f7120b56b2b6d54ada2','bridge:mem_33024cfa68cf',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'4:member.launch:member/mem_33024cfa68cf','actor:room/project',X'5712E4EC1D0C84C174AA36A2',X'6E756C6C');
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
INSERT INTO "streams" VALUES(3,'member/mem_33024cfa68cf',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
