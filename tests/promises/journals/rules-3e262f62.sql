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
INSERT INTO "events" VALUES(1099511627799,1000000.0,0.0,NULL,CAST('{"type":"CommentOpened","id":"C1","by":{"id":"owner","name":"owner"},"author":{"id":"mem_c0a4320d97dc","name":"dora"},"branch":"cosd/dora","anchor":{"file":"cart.py","line":2,"excerpt":["def total():","return @total"],"first_line":1},"text":"Round it.","dispatch":{"recipient":"mem_c0a4320d97dc","task":0,"hop":1,"due":1000015.0}}' AS BLOB),2827869400);
INSERT INTO "events" VALUES(1099511627800,1000000.0,0.0,NULL,CAST('{"type":"LandingRequested","id":"L1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000},"by":{"id":"owner","name":"owner"},"task":1,"hop":1,"allowed":true}' AS BLOB),3686855189);
INSERT INTO "events" VALUES(1099511627801,1000000.0,0.0,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"finding":{"state":"inspecting"},"environment_of":"mem_c0a4320d97dc"}' AS BLOB),710138203);
INSERT INTO "events" VALUES(1099511627802,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"25:effects.inspect:effects"}' AS BLOB),1771470276);
INSERT INTO "events" VALUES(1099511627803,1000000.0,0.0,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"finding":{"state":"queued","text":"a1a1a1a Add paging","commit":"a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1"}}' AS BLOB),551126979);
INSERT INTO "events" VALUES(1099511627804,1000000.0,0.0,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"finding":{"state":"blocked","text":"It has open review comments, and goes on when they are resolved:\n  C1 (owner), written at cart.py:2: Round it."}}' AS BLOB),3283634773);
INSERT INTO "events" VALUES(1099511627805,1000000.0,0.0,NULL,CAST('{"type":"LandingHeld","id":"L1","comments":["C1"]}' AS BLOB),328576546);
INSERT INTO "events" VALUES(1099511627806,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"landing-blocked","text":"dora''s branch cosd/dora is to land on main, at commit a1a1a1a1a1a1. It has open review comments, and goes on when they are resolved:\n  C1 (owner), written at cart.py:2: Round it.\nIts commits:\na1a1a1a Add paging","options":["yes","no"],"labels":["land this commit despite the comments","leave them on the branch; a reason goes to its author"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1000000.0,"subject":"L1","task":1,"expires_at":null,"questions":[],"topic":"","arguments":""}}' AS BLOB),2442926305);
INSERT INTO "events" VALUES(1099511627807,1000000.0,0.0,NULL,CAST('{"type":"MemberTold","member":"mem_c0a4320d97dc","text":"The landing of dora''s branch cosd/dora is blocked. It has open review comments, and goes on when they are resolved:\n  C1 (owner), written at cart.py:2: Round it."}' AS BLOB),2421998513);
INSERT INTO "events" VALUES(1099511627808,1000015.0,15.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m32","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_c0a4320d97dc","name":"dora"}],"kind":"message","text":"1 review comment on dora''s changes on the branch cosd/dora.\n\nC1:\n> cart.py:2\n>    1 | def total():\n> -> 2 | return \\@total\nRound it.\n\nDeal with each comment, commit, and answer each with room_comment(id=\"C1\", text=\"...\"). Your final reply counts as the answer to the others. The line numbers are from when each comment was written.","task":2,"hop":1}}' AS BLOB),4050665294);
INSERT INTO "events" VALUES(1099511627809,1000015.0,15.0,NULL,CAST('{"type":"CommentsSent","key":"owner mem_c0a4320d97dc mem_c0a4320d97dc cosd/dora","message":"m32","notes":["m23"]}' AS BLOB),3359015618);
INSERT INTO "events" VALUES(1099511627810,1000015.0,15.0,NULL,CAST('{"type":"RoundStarted","member":"mem_c0a4320d97dc","messages":["m32"]}' AS BLOB),1663674362);
INSERT INTO "events" VALUES(1099511627811,1000015.0,15.0,NULL,CAST('{"type":"WatchTimed","due":315.0}' AS BLOB),753776448);
INSERT INTO "events" VALUES(1099511627812,1000015.0,15.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"round":"r34","task":2,"outcome":"done","text":"No.","seconds":0.0}' AS BLOB),3387367489);
INSERT INTO "events" VALUES(1099511627813,1000015.0,15.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"message":"m32","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m36"}' AS BLOB),3393188080);
INSERT INTO "events" VALUES(1099511627814,1000015.0,15.0,NULL,CAST('{"type":"LandingRecheckBegan","id":"L1"}' AS BLOB),1911354318);
INSERT INTO "events" VALUES(1099511627815,1000015.0,15.0,NULL,CAST('{"type":"DebtSettled","id":"38:effects.inspect:effects"}' AS BLOB),3498745774);
INSERT INTO "events" VALUES(1099511627816,1000015.0,15.0,NULL,CAST('{"type":"LandingRechecked","id":"L1"}' AS BLOB),3079610374);
INSERT INTO "events" VALUES(1099511627817,1000015.0,15.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m41","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_c0a4320d97dc","name":"dora"}],"kind":"message","text":"do it","task":3,"hop":1}}' AS BLOB),573707741);
INSERT INTO "events" VALUES(1099511627818,1000015.0,15.0,NULL,CAST('{"type":"RoundStarted","member":"mem_c0a4320d97dc","messages":["m41"]}' AS BLOB),1418587734);
INSERT INTO "events" VALUES(1099511627819,1000015.0,15.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"round":"r42","task":3,"outcome":"done","text":"Rounded.","seconds":0.0}' AS BLOB),485084376);
INSERT INTO "events" VALUES(1099511627820,1000015.0,15.0,3,CAST('{"type":"DeliveryEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"message":"m41","sender":{"id":"owner","name":"owner"},"task":3,"outcome":"done","reply":"m43"}' AS BLOB),199653999);
INSERT INTO "events" VALUES(1099511627821,1000015.0,15.0,NULL,CAST('{"type":"LandingRecheckBegan","id":"L1"}' AS BLOB),2572024350);
INSERT INTO "events" VALUES(1099511627822,1000015.0,15.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_b194a2cb1c55","run":"first''"}' AS BLOB),1146980780);
INSERT INTO "events" VALUES(1099511627823,1000015.0,15.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_67ea3acceb20","run":"first''"}' AS BLOB),159095979);
INSERT INTO "events" VALUES(1099511627824,1000015.0,15.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_8d5dd5281c58","run":"first''"}' AS BLOB),2906940481);
INSERT INTO "events" VALUES(1099511627825,1000015.0,15.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_c0a4320d97dc","run":"first''"}' AS BLOB),3973445249);
INSERT INTO "events" VALUES(1099511627826,1000015.0,15.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first''"}' AS BLOB),1072541748);
INSERT INTO "events" VALUES(1099511627827,1000015.0,15.0,NULL,CAST('{"type":"DebtSettled","id":"45:effects.inspect:effects"}' AS BLOB),1884958006);
INSERT INTO "events" VALUES(1099511627828,1000015.0,15.0,NULL,CAST('{"type":"LandingRechecked","id":"L1","commit":"b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2","commits":"b2b2b2b Add paging"}' AS BLOB),765727637);
INSERT INTO "events" VALUES(1099511627829,1000015.0,15.0,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"cancelled","about":"cosd","reason":"the branch has moved"}' AS BLOB),1536046535);
INSERT INTO "events" VALUES(1099511627830,1000015.0,15.0,NULL,CAST('{"type":"LandingHeld","id":"L1","comments":["C1"]}' AS BLOB),1866133514);
INSERT INTO "events" VALUES(1099511627831,1000015.0,15.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a26","kind":"landing-blocked","text":"dora''s branch cosd/dora is to land on main, at commit b2b2b2b2b2b2. It has open review comments, and goes on when they are resolved:\n  C1 (owner, answered), written at cart.py:2: Round it.\nIts commits:\nb2b2b2b Add paging","options":["yes","no"],"labels":["land this commit despite the comments","leave them on the branch; a reason goes to its author"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1000015.0,"subject":"L1","task":1,"expires_at":null,"questions":[],"topic":"","arguments":""}}' AS BLOB),1893512234);
INSERT INTO "events" VALUES(1099511627832,1000015.0,15.0,NULL,CAST('{"type":"AskClosed","code":"a26","ending":"allowed","about":"cosd","answer":"yes"}' AS BLOB),4262834272);
INSERT INTO "events" VALUES(1099511627833,1000015.0,15.0,NULL,CAST('{"type":"LandingOverridden","id":"L1","comments":["C1"]}' AS BLOB),2430993675);
INSERT INTO "events" VALUES(1099511627834,1000015.0,15.0,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"finding":{"state":"queued","text":"b2b2b2b Add paging"}}' AS BLOB),3436726767);
INSERT INTO "events" VALUES(1099511627835,1000015.0,15.0,NULL,CAST('{"type":"LandingBegan","id":"L1","setup":"","check":"","minutes":20,"each_commit":true,"files":""}' AS BLOB),1116812736);
INSERT INTO "events" VALUES(1099511627836,1000015.0,15.0,NULL,CAST('{"type":"DebtSettled","id":"59:effects.land:effects"}' AS BLOB),3888464697);
INSERT INTO "events" VALUES(1099511627837,1000015.0,15.0,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"finding":{"state":"landed","text":"main is at def456.","commit":"def456"}}' AS BLOB),4105131678);
INSERT INTO "events" VALUES(1099511627838,1000015.0,15.0,NULL,CAST('{"type":"CommentResolved","id":"C1","by":{"id":"cosd","name":"cosd"},"text":"The owner overrode it, and L1 landed."}' AS BLOB),277046439);
INSERT INTO "events" VALUES(1099511627839,1000015.0,15.0,NULL,CAST('{"type":"MemberTold","member":"mem_c0a4320d97dc","text":"The landing of dora''s branch cosd/dora: landed. main is at def456."}' AS BLOB),765425828);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('544399f20f856b3d0730b6afe6a530b1',0,'');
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
