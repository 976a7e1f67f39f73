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
INSERT INTO "events" VALUES(1099511627799,1000000.0,0.0,NULL,CAST('{"type":"SettingsChanged","changes":{"pushes":"free","check_command":"pytest"}}' AS BLOB),2182028123);
INSERT INTO "events" VALUES(1099511627800,1000000.0,0.0,NULL,CAST('{"type":"PushRequested","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000},"by":{"id":"owner","name":"owner"},"task":1}' AS BLOB),987636331);
INSERT INTO "events" VALUES(1099511627801,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"preparing"}' AS BLOB),4009662340);
INSERT INTO "events" VALUES(1099511627802,1000000.0,0.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","job":{"kind":"prepare"}}' AS BLOB),1562888572);
INSERT INTO "events" VALUES(1099511627803,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"26:effects.forge:effects"}' AS BLOB),3178167308);
INSERT INTO "events" VALUES(1099511627804,1000000.0,0.0,NULL,CAST('{"type":"PushPrepared","id":"P1","remote":"origin","plan":{"commit":"aaa","branch":"cosd/dora","summary":"  aaa Work"}}' AS BLOB),205985451);
INSERT INTO "events" VALUES(1099511627805,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"checking"}' AS BLOB),913782483);
INSERT INTO "events" VALUES(1099511627806,1000000.0,0.0,NULL,CAST('{"type":"PullCheckBegan","id":"P1","setup":"","check":"pytest","minutes":20}' AS BLOB),3739755980);
INSERT INTO "events" VALUES(1099511627807,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"30:effects.check_commit:effects"}' AS BLOB),2191347575);
INSERT INTO "events" VALUES(1099511627808,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"returned","text":"1 failed"}' AS BLOB),1112134196);
INSERT INTO "events" VALUES(1099511627809,1000000.0,0.0,NULL,CAST('{"type":"FeedbackSent","id":"P1"}' AS BLOB),2722299196);
INSERT INTO "events" VALUES(1099511627810,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"mending","text":"dora is told why it was not pushed."}' AS BLOB),333878357);
INSERT INTO "events" VALUES(1099511627811,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m35","sender":{"id":"cosd","name":"cosd"},"to":[{"id":"mem_c0a4320d97dc","name":"dora"}],"kind":"notice","text":"Your branch cosd/dora has not been pushed. 1 failed\nMend that, commit and end your turn. cosd then tries again.","task":1,"hop":1,"about":"P1"}}' AS BLOB),1920809707);
INSERT INTO "events" VALUES(1099511627812,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_c0a4320d97dc","messages":["m35"]}' AS BLOB),3470042783);
INSERT INTO "events" VALUES(1099511627813,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB),548387125);
INSERT INTO "events" VALUES(1099511627814,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"round":"r36","task":1,"outcome":"done","text":"Mended.","seconds":0.0,"changes":{"branch":"cosd/dora","base":"main","commits":["aaa Add paging"],"files":["api.py"],"commit_count":1,"file_count":1}}' AS BLOB),235817467);
INSERT INTO "events" VALUES(1099511627815,1000000.0,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"message":"m35","sender":{"id":"cosd","name":"cosd"},"task":1,"outcome":"done","reply":"m38"}' AS BLOB),2446790567);
INSERT INTO "events" VALUES(1099511627816,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"waiting"}' AS BLOB),103391857);
INSERT INTO "events" VALUES(1099511627817,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"preparing"}' AS BLOB),3463445444);
INSERT INTO "events" VALUES(1099511627818,1000000.0,0.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","job":{"kind":"prepare","title":"Pull request for cosd/dora","text":"Task: Pull request for cosd/dora\n\nThe agent dora reports:\n\n> Mended."}}' AS BLOB),1155242178);
INSERT INTO "events" VALUES(1099511627819,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"42:effects.forge:effects"}' AS BLOB),3441727276);
INSERT INTO "events" VALUES(1099511627820,1000000.0,0.0,NULL,CAST('{"type":"PushPrepared","id":"P1","remote":"origin","plan":{"commit":"bbb","branch":"cosd/dora","summary":"  bbb Work"}}' AS BLOB),3824324065);
INSERT INTO "events" VALUES(1099511627821,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"checking"}' AS BLOB),3365848486);
INSERT INTO "events" VALUES(1099511627822,1000000.0,0.0,NULL,CAST('{"type":"PullCheckBegan","id":"P1","setup":"","check":"pytest","minutes":20}' AS BLOB),2191570096);
INSERT INTO "events" VALUES(1099511627823,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"46:effects.check_commit:effects"}' AS BLOB),1482224864);
INSERT INTO "events" VALUES(1099511627824,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"asked","text":"It passed."}' AS BLOB),626946772);
INSERT INTO "events" VALUES(1099511627825,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"pushing","text":"The room''s setting `pushes` allows the push of bbb."}' AS BLOB),2655049505);
INSERT INTO "events" VALUES(1099511627826,1000000.0,0.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","job":{"kind":"push","plan":{"commit":"bbb","branch":"cosd/dora","summary":"  bbb Work"}}}' AS BLOB),641119230);
INSERT INTO "events" VALUES(1099511627827,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"50:effects.forge:effects"}' AS BLOB),3763071443);
INSERT INTO "events" VALUES(1099511627828,1000000.0,0.0,NULL,CAST('{"type":"PullPushed","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"address":{"number":7,"url":"https://forge.test/shop/pulls/7"},"commit":"bbb"}' AS BLOB),3932187332);
INSERT INTO "events" VALUES(1099511627829,1000000.0,0.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"open"}' AS BLOB),3978559344);
INSERT INTO "events" VALUES(1099511627830,1000000.0,0.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","remote":"origin"}' AS BLOB),1708950900);
INSERT INTO "events" VALUES(1099511627831,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"54:effects.forge:effects"}' AS BLOB),1536751422);
INSERT INTO "events" VALUES(1099511627832,1000000.0,0.0,NULL,CAST('{"type":"PullSeen","id":"P1","snapshot":{"state":"open","head":"bbb","base":"main","checks":[{"id":"1","name":"tests","state":"pending","is_required":true}]}}' AS BLOB),3803838216);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('67b52bf7bce8ed7aafb3be55c4f82733',0,'');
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
