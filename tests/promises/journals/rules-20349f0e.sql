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
INSERT INTO "events" VALUES(1099511627777,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_b194a2cb1c55","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB),3496542784);
INSERT INTO "events" VALUES(1099511627778,1000000.0,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_b194a2cb1c55","name":"ada"}}' AS BLOB),2099416157);
INSERT INTO "events" VALUES(1099511627779,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_b194a2cb1c55","epoch":1}' AS BLOB),1871783876);
INSERT INTO "events" VALUES(1099511627780,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_b194a2cb1c55"}' AS BLOB),1781112191);
INSERT INTO "events" VALUES(1099511627781,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_b194a2cb1c55","run":"first"}' AS BLOB),2723511148);
INSERT INTO "events" VALUES(1099511627782,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB),61099157);
INSERT INTO "events" VALUES(1099511627783,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_67ea3acceb20","name":"bill"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB),2815588819);
INSERT INTO "events" VALUES(1099511627784,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_67ea3acceb20","epoch":1}' AS BLOB),3297131857);
INSERT INTO "events" VALUES(1099511627785,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"8:member.launch:member/mem_67ea3acceb20"}' AS BLOB),1166826535);
INSERT INTO "events" VALUES(1099511627786,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_67ea3acceb20","run":"first"}' AS BLOB),1847268358);
INSERT INTO "events" VALUES(1099511627787,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_8d5dd5281c58","name":"cleo"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB),1426411683);
INSERT INTO "events" VALUES(1099511627788,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_8d5dd5281c58","epoch":1}' AS BLOB),2698443770);
INSERT INTO "events" VALUES(1099511627789,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"12:member.launch:member/mem_8d5dd5281c58"}' AS BLOB),457777686);
INSERT INTO "events" VALUES(1099511627790,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_8d5dd5281c58","run":"first"}' AS BLOB),474934129);
INSERT INTO "events" VALUES(1099511627791,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_c0a4320d97dc","name":"dora"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000}}}' AS BLOB),3313768463);
INSERT INTO "events" VALUES(1099511627792,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_c0a4320d97dc","epoch":1}' AS BLOB),1684954390);
INSERT INTO "events" VALUES(1099511627793,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"16:member.launch:member/mem_c0a4320d97dc"}' AS BLOB),1777180408);
INSERT INTO "events" VALUES(1099511627794,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_c0a4320d97dc","run":"first"}' AS BLOB),4186652756);
INSERT INTO "events" VALUES(1099511627795,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_0ffdee792ec4","name":"emil"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/emil","branch":"cosd/emil","base":"main","port":20000}}}' AS BLOB),4011860667);
INSERT INTO "events" VALUES(1099511627796,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_0ffdee792ec4","epoch":1}' AS BLOB),3224650753);
INSERT INTO "events" VALUES(1099511627797,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"20:member.launch:member/mem_0ffdee792ec4"}' AS BLOB),3477202140);
INSERT INTO "events" VALUES(1099511627798,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first"}' AS BLOB),992220726);
INSERT INTO "events" VALUES(1099511627799,1000000.0,0.0,NULL,CAST('{"type":"SettingsChanged","changes":{"pushes":"free"}}' AS BLOB),3267419420);
INSERT INTO "events" VALUES(1099511627800,1000000.0,0.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_c0a4320d97dc","name":"dora"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000}},"relaunch":true}' AS BLOB),2055458265);
INSERT INTO "events" VALUES(1099511627801,1000000.0,0.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_0ffdee792ec4","name":"emil"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/emil","branch":"cosd/emil","base":"main","port":20000}},"relaunch":true}' AS BLOB),165459475);
INSERT INTO "events" VALUES(1099511627802,1000000.0,0.0,NULL,CAST('{"type":"PushRequested","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000},"by":{"id":"owner","name":"owner"},"task":1}' AS BLOB),314737655);
INSERT INTO "events" VALUES(1099511627803,1000000.0,0.0,NULL,CAST('{"type":"StopOrdered","member":"mem_c0a4320d97dc"}' AS BLOB),1158637708);
INSERT INTO "events" VALUES(1099511627804,1000000.0,0.0,NULL,CAST('{"type":"StopOrdered","member":"mem_0ffdee792ec4"}' AS BLOB),1419690421);
INSERT INTO "events" VALUES(1099511627805,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"preparing"}' AS BLOB),1607312203);
INSERT INTO "events" VALUES(1099511627806,1000000.0,0.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","job":{"kind":"prepare"}}' AS BLOB),1155046020);
INSERT INTO "events" VALUES(1099511627807,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"27:member.stop:member/mem_c0a4320d97dc"}' AS BLOB),2504634496);
INSERT INTO "events" VALUES(1099511627808,1000000.0,0.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),1378659912);
INSERT INTO "events" VALUES(1099511627809,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_c0a4320d97dc","epoch":2}' AS BLOB),4075170379);
INSERT INTO "events" VALUES(1099511627810,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"28:member.stop:member/mem_0ffdee792ec4"}' AS BLOB),303446433);
INSERT INTO "events" VALUES(1099511627811,1000000.0,0.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),1332442077);
INSERT INTO "events" VALUES(1099511627812,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_0ffdee792ec4","epoch":2}' AS BLOB),3423076662);
INSERT INTO "events" VALUES(1099511627813,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"33:member.launch:member/mem_c0a4320d97dc"}' AS BLOB),2174239621);
INSERT INTO "events" VALUES(1099511627814,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_c0a4320d97dc","run":"first"}' AS BLOB),1105946434);
INSERT INTO "events" VALUES(1099511627815,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"36:member.launch:member/mem_0ffdee792ec4"}' AS BLOB),2141869549);
INSERT INTO "events" VALUES(1099511627816,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first"}' AS BLOB),1828299712);
INSERT INTO "events" VALUES(1099511627817,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"30:effects.forge:effects"}' AS BLOB),2780225628);
INSERT INTO "events" VALUES(1099511627818,1000000.0,0.0,NULL,CAST('{"type":"PushPrepared","id":"P1","remote":"origin","plan":{"commit":"aaa","branch":"cosd/dora","summary":"  aaa Work"}}' AS BLOB),1278829189);
INSERT INTO "events" VALUES(1099511627819,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"asked"}' AS BLOB),65799687);
INSERT INTO "events" VALUES(1099511627820,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"pushing","text":"The room''s setting `pushes` allows the push of aaa."}' AS BLOB),605382684);
INSERT INTO "events" VALUES(1099511627821,1000000.0,0.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","job":{"kind":"push","plan":{"commit":"aaa","branch":"cosd/dora","summary":"  aaa Work"}}}' AS BLOB),1546237103);
INSERT INTO "events" VALUES(1099511627822,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"45:effects.forge:effects"}' AS BLOB),3199805879);
INSERT INTO "events" VALUES(1099511627823,1000000.0,0.0,NULL,CAST('{"type":"PullPushed","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"address":{"number":7,"url":"https://forge.test/shop/pulls/7"},"commit":"aaa"}' AS BLOB),2580508113);
INSERT INTO "events" VALUES(1099511627824,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"open"}' AS BLOB),378516261);
INSERT INTO "events" VALUES(1099511627825,1000000.0,0.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","remote":"origin"}' AS BLOB),2029231692);
INSERT INTO "events" VALUES(1099511627826,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"49:effects.forge:effects"}' AS BLOB),1937070808);
INSERT INTO "events" VALUES(1099511627827,1000000.0,0.0,NULL,CAST('{"type":"PullSeen","id":"P1","snapshot":{"state":"open","head":"aaa","base":"main","checks":[{"id":"1","name":"tests","state":"pending","is_required":true}]}}' AS BLOB),488104634);
INSERT INTO "events" VALUES(1099511627828,1000180.0,180.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","remote":"origin"}' AS BLOB),2548679371);
INSERT INTO "events" VALUES(1099511627829,1000180.0,180.0,NULL,CAST('{"type":"DebtSettled","id":"52:effects.forge:effects"}' AS BLOB),3148222441);
INSERT INTO "events" VALUES(1099511627830,1000180.0,180.0,NULL,CAST('{"type":"PullSeen","id":"P1","snapshot":{"state":"open","head":"aaa","base":"main","checks":[{"id":"1","name":"tests","state":"passed","is_required":true}]}}' AS BLOB),1848082685);
INSERT INTO "events" VALUES(1099511627831,1000180.0,180.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"landing","text":"Merge dora''s pull request #7 into main, at aaa?\n\nhttps://forge.test/shop/pulls/7\nThe check tests passed; it needs no approval.","options":["yes","no"],"labels":["merge it by squash","leave it open; a reason goes to its author"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1000180.0,"subject":"P1 merge aaa c46b86c4","task":1,"expires_at":null,"questions":[],"topic":"merge","arguments":""}}' AS BLOB),425946076);
INSERT INTO "events" VALUES(1099511627832,1000180.0,180.0,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"rejected","about":"cosd","answer":"no"}' AS BLOB),2762314025);
INSERT INTO "events" VALUES(1099511627833,1000180.0,180.0,NULL,CAST('{"type":"PullAskDeclined","id":"P1","subject":"P1 merge aaa c46b86c4"}' AS BLOB),1916413545);
INSERT INTO "events" VALUES(1099511627834,1000360.0,360.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","remote":"origin"}' AS BLOB),3852233797);
INSERT INTO "events" VALUES(1099511627835,1000360.0,360.0,NULL,CAST('{"type":"DebtSettled","id":"58:effects.forge:effects"}' AS BLOB),2477126492);
INSERT INTO "events" VALUES(1099511627836,1000360.0,360.0,NULL,CAST('{"type":"MergeWanted","id":"P1"}' AS BLOB),2497202536);
INSERT INTO "events" VALUES(1099511627837,1000360.0,360.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a26","kind":"landing","text":"Merge dora''s pull request #7 into main, at aaa?\n\nhttps://forge.test/shop/pulls/7\nThe check tests passed; it needs no approval.","options":["yes","no"],"labels":["merge it by squash","leave it open; a reason goes to its author"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1000360.0,"subject":"P1 merge aaa 93f0cf64","task":1,"expires_at":null,"questions":[],"topic":"merge","arguments":""}}' AS BLOB),1116312051);
INSERT INTO "events" VALUES(1099511627838,1000360.0,360.0,NULL,CAST('{"type":"AskClosed","code":"a26","ending":"allowed","about":"cosd","answer":"yes"}' AS BLOB),1994327241);
INSERT INTO "events" VALUES(1099511627839,1000360.0,360.0,NULL,CAST('{"type":"MergeAllowed","id":"P1","job":{"kind":"merge","number":7,"head":"aaa","method":"squash"}}' AS BLOB),1595559458);
INSERT INTO "events" VALUES(1099511627840,1000360.0,360.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"merging","text":"The owner allowed the merge of aaa, in ask a26."}' AS BLOB),4065386139);
INSERT INTO "events" VALUES(1099511627841,1000360.0,360.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","job":{"kind":"merge","number":7,"head":"aaa","method":"squash"},"remote":"origin"}' AS BLOB),2064700685);
INSERT INTO "events" VALUES(1099511627842,1000360.0,360.0,NULL,CAST('{"type":"DebtSettled","id":"65:effects.forge:effects"}' AS BLOB),123355491);
INSERT INTO "events" VALUES(1099511627843,1000360.0,360.0,NULL,CAST('{"type":"MergeRefused","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"text":"The merge of aaa was not made. Conversations must be resolved."}' AS BLOB),1914926535);
INSERT INTO "events" VALUES(1099511627844,1000360.0,360.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"open"}' AS BLOB),3522112504);
INSERT INTO "events" VALUES(1099511627845,1000360.0,360.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","remote":"origin"}' AS BLOB),1476419274);
INSERT INTO "events" VALUES(1099511627846,1000360.0,360.0,NULL,CAST('{"type":"DebtSettled","id":"69:effects.forge:effects"}' AS BLOB),2424491065);
INSERT INTO "events" VALUES(1099511627847,1000360.0,360.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a39","kind":"landing","text":"Merge dora''s pull request #7 into main, at aaa?\n\nhttps://forge.test/shop/pulls/7\nThe check tests passed; it needs no approval.\n\nThe merge of aaa was not made. Conversations must be resolved.","options":["yes","no"],"labels":["merge it by squash","leave it open; a reason goes to its author"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1000360.0,"subject":"P1 merge aaa c46b86c4","task":1,"expires_at":null,"questions":[],"topic":"merge","arguments":""}}' AS BLOB),1742444246);
INSERT INTO "events" VALUES(1099511627848,1000360.0,360.0,NULL,CAST('{"type":"AskClosed","code":"a39","ending":"allowed","about":"cosd","answer":"yes"}' AS BLOB),615303214);
INSERT INTO "events" VALUES(1099511627849,1000360.0,360.0,NULL,CAST('{"type":"MergeAllowed","id":"P1","job":{"kind":"merge","number":7,"head":"aaa","method":"squash"}}' AS BLOB),1405394915);
INSERT INTO "events" VALUES(1099511627850,1000360.0,360.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"merging","text":"The owner allowed the merge of aaa, in ask a39."}' AS BLOB),1373126421);
INSERT INTO "events" VALUES(1099511627851,1000360.0,360.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","job":{"kind":"merge","number":7,"head":"aaa","method":"squash"},"remote":"origin"}' AS BLOB),3363126528);
INSERT INTO "events" VALUES(1099511627852,1000360.0,360.0,NULL,CAST('{"type":"DebtSettled","id":"75:effects.forge:effects"}' AS BLOB),12726725);
INSERT INTO "events" VALUES(1099511627853,1000360.0,360.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"finishing","text":"cosd merged aaa by squash, on the owner''s yes."}' AS BLOB),3188414125);
INSERT INTO "events" VALUES(1099511627854,1000360.0,360.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","job":{"kind":"finish","number":7,"branch":"cosd/dora","head":"aaa","is_idle":true},"remote":"origin"}' AS BLOB),2498355702);
INSERT INTO "events" VALUES(1099511627855,1000360.0,360.0,NULL,CAST('{"type":"DebtSettled","id":"78:effects.forge:effects"}' AS BLOB),2943042729);
INSERT INTO "events" VALUES(1099511627856,1000360.0,360.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"merged"}' AS BLOB),1178103970);
INSERT INTO "events" VALUES(1099511627857,1000360.0,360.0,NULL,CAST('{"type":"MemberTold","member":"mem_c0a4320d97dc","text":"dora''s pull request #7: merged."}' AS BLOB),3375464660);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('4f3c96e39de395f559edf424747ff4d2',0,'');
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
CREATE TABLE listings_checksum (checksum INTEGER NOT NULL);
INSERT INTO "listings_checksum" VALUES(0);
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
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, archive_rows INTEGER NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'room/demo',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
CREATE TRIGGER archive_goes_with_snapshot AFTER DELETE ON snapshots
BEGIN DELETE FROM archive WHERE stream = old.stream; END;
COMMIT;
