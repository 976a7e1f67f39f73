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
INSERT INTO "events" VALUES(1099511627799,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m23","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_0ffdee792ec4","name":"emil"}],"kind":"message","text":"more","task":1,"hop":1}}' AS BLOB),1587967685);
INSERT INTO "events" VALUES(1099511627800,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_0ffdee792ec4","messages":["m23"]}' AS BLOB),582354606);
INSERT INTO "events" VALUES(1099511627801,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB),1966474118);
INSERT INTO "events" VALUES(1099511627802,1000000.0,0.0,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_0ffdee792ec4","name":"emil"},"reason":"its process is gone","task":1,"seconds":0.0}' AS BLOB),2540608759);
INSERT INTO "events" VALUES(1099511627803,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"interrupted","text":"emil was interrupted: its process is gone. It may have done part of m23 from owner: more","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"demo","member":"emil","member_id":"mem_0ffdee792ec4","raised_at":1000000.0,"subject":"r24","task":1,"expires_at":null,"questions":[],"topic":"","arguments":""}}' AS BLOB),323212780);
INSERT INTO "events" VALUES(1099511627804,1000000.0,0.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"cause":"crashed","detail":"its process is gone"}' AS BLOB),721014859);
INSERT INTO "events" VALUES(1099511627805,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_0ffdee792ec4","epoch":2}' AS BLOB),2133500798);
INSERT INTO "events" VALUES(1099511627806,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"29:member.launch:member/mem_0ffdee792ec4"}' AS BLOB),827423053);
INSERT INTO "events" VALUES(1099511627807,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first"}' AS BLOB),1325612601);
INSERT INTO "events" VALUES(1099511627808,1000200.0,200.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m32","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_c0a4320d97dc","name":"dora"}],"kind":"message","text":"more","task":2,"hop":1}}' AS BLOB),2787987004);
INSERT INTO "events" VALUES(1099511627809,1000200.0,200.0,NULL,CAST('{"type":"RoundStarted","member":"mem_c0a4320d97dc","messages":["m32"]}' AS BLOB),579694863);
INSERT INTO "events" VALUES(1099511627810,1000200.0,200.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_c0a4320d97dc","name":"dora"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000}},"relaunch":true}' AS BLOB),1253455023);
INSERT INTO "events" VALUES(1099511627811,1000200.0,200.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_0ffdee792ec4","name":"emil"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/emil","branch":"cosd/emil","base":"main","port":20000}},"relaunch":true}' AS BLOB),971591525);
INSERT INTO "events" VALUES(1099511627812,1000200.0,200.0,NULL,CAST('{"type":"PushRequested","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000},"by":{"id":"mem_c0a4320d97dc","name":"dora"},"task":2}' AS BLOB),2999727698);
INSERT INTO "events" VALUES(1099511627813,1000200.0,200.0,NULL,CAST('{"type":"StopOrdered","member":"mem_0ffdee792ec4"}' AS BLOB),1738740416);
INSERT INTO "events" VALUES(1099511627814,1000200.0,200.0,NULL,CAST('{"type":"DebtSettled","id":"37:member.stop:member/mem_0ffdee792ec4"}' AS BLOB),1509651172);
INSERT INTO "events" VALUES(1099511627815,1000200.0,200.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),1333305287);
INSERT INTO "events" VALUES(1099511627816,1000200.0,200.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_0ffdee792ec4","epoch":3}' AS BLOB),3473955395);
INSERT INTO "events" VALUES(1099511627817,1000200.0,200.0,NULL,CAST('{"type":"DebtSettled","id":"40:member.launch:member/mem_0ffdee792ec4"}' AS BLOB),4193767669);
INSERT INTO "events" VALUES(1099511627818,1000200.0,200.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first"}' AS BLOB),2257772137);
INSERT INTO "events" VALUES(1099511627819,1000220.0,220.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"round":"r33","task":2,"outcome":"done","text":"Done.","seconds":20.0,"changes":{"branch":"cosd/dora","base":"main","commits":["aaa Add paging"],"files":["api.py"],"commit_count":1,"file_count":1}}' AS BLOB),1597348292);
INSERT INTO "events" VALUES(1099511627820,1000220.0,220.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"message":"m32","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m43"}' AS BLOB),2049824783);
INSERT INTO "events" VALUES(1099511627821,1000220.0,220.0,NULL,CAST('{"type":"PushRequested","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000},"by":{"id":"cosd","name":"cosd"},"task":2}' AS BLOB),501484650);
INSERT INTO "events" VALUES(1099511627822,1000220.0,220.0,NULL,CAST('{"type":"StopOrdered","member":"mem_c0a4320d97dc"}' AS BLOB),531136367);
INSERT INTO "events" VALUES(1099511627823,1000220.0,220.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"preparing"}' AS BLOB),3685836066);
INSERT INTO "events" VALUES(1099511627824,1000220.0,220.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P1","job":{"kind":"prepare","title":"more","text":"Task: more\n\nThe agent dora reports:\n\n> Done."}}' AS BLOB),1786788345);
INSERT INTO "events" VALUES(1099511627825,1000220.0,220.0,NULL,CAST('{"type":"DebtSettled","id":"46:member.stop:member/mem_c0a4320d97dc"}' AS BLOB),803042030);
INSERT INTO "events" VALUES(1099511627826,1000220.0,220.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),215965036);
INSERT INTO "events" VALUES(1099511627827,1000220.0,220.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_c0a4320d97dc","epoch":2}' AS BLOB),2938665111);
INSERT INTO "events" VALUES(1099511627828,1000220.0,220.0,NULL,CAST('{"type":"DebtSettled","id":"51:member.launch:member/mem_c0a4320d97dc"}' AS BLOB),1483093629);
INSERT INTO "events" VALUES(1099511627829,1000220.0,220.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_c0a4320d97dc","run":"first"}' AS BLOB),949469690);
INSERT INTO "events" VALUES(1099511627830,1000220.0,220.0,NULL,CAST('{"type":"DebtSettled","id":"48:effects.forge:effects"}' AS BLOB),674228606);
INSERT INTO "events" VALUES(1099511627831,1000220.0,220.0,NULL,CAST('{"type":"PushPrepared","id":"P1","remote":"origin","plan":{"commit":"ed54d56aa653","branch":"branch"}}' AS BLOB),1877215199);
INSERT INTO "events" VALUES(1099511627832,1000220.0,220.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"asked"}' AS BLOB),598708067);
INSERT INTO "events" VALUES(1099511627833,1000220.0,220.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a26","kind":"landing","text":"Push dora''s commit ed54d56aa653 to origin/branch, and open a pull request into main?\n","options":["yes","no"],"labels":["push this commit","do not push; a reason goes to its author"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1000220.0,"subject":"P1 push ed54d56aa653 4cf7a7f8","task":2,"expires_at":null,"questions":[],"topic":"push","arguments":""}}' AS BLOB),3385167286);
INSERT INTO "events" VALUES(1099511627834,1000220.0,220.0,NULL,CAST('{"type":"SettingsChanged","changes":{"pushes":"ask","land_by":"pull-request"}}' AS BLOB),3565504139);
INSERT INTO "events" VALUES(1099511627835,1000220.0,220.0,NULL,CAST('{"type":"SettingsChanged","changes":{"feedback_rounds":5}}' AS BLOB),1064226728);
INSERT INTO "events" VALUES(1099511627836,1000420.0,420.0,NULL,CAST('{"type":"WatchTimed","due":null}' AS BLOB),1293005306);
INSERT INTO "events" VALUES(1099511627837,1000420.0,420.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB),3695207415);
INSERT INTO "events" VALUES(1099511627838,1000420.0,420.0,NULL,CAST('{"type":"AskClosed","code":"a26","ending":"rejected","about":"cosd","answer":"no","reason":"not so"}' AS BLOB),3211947741);
INSERT INTO "events" VALUES(1099511627839,1000420.0,420.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"mending","text":"dora is told the reason."}' AS BLOB),2098601325);
INSERT INTO "events" VALUES(1099511627840,1000420.0,420.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m64","sender":{"id":"cosd","name":"cosd"},"to":[{"id":"mem_c0a4320d97dc","name":"dora"}],"kind":"notice","text":"The owner said no to the push of your branch cosd/dora, with this reason:\nnot so\nCommit what you change, and end your turn. Do not push: cosd does that.","task":2,"hop":1,"about":"P1"}}' AS BLOB),1147035233);
INSERT INTO "events" VALUES(1099511627841,1000420.0,420.0,NULL,CAST('{"type":"RoundStarted","member":"mem_c0a4320d97dc","messages":["m64"],"words":["m32"]}' AS BLOB),2250951977);
INSERT INTO "events" VALUES(1099511627842,1000420.0,420.0,NULL,CAST('{"type":"WatchTimed","due":720.0}' AS BLOB),790525211);
INSERT INTO "events" VALUES(1099511627843,1000420.0,420.0,NULL,CAST('{"type":"LandingRequested","id":"L1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000},"by":{"id":"mem_c0a4320d97dc","name":"dora"},"task":2,"hop":1,"allowed":false,"awaited":true}' AS BLOB),2015971392);
INSERT INTO "events" VALUES(1099511627844,1000630.0,630.0,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"cancelled","about":"emil","reason":"the owner moved on"}' AS BLOB),2651289055);
INSERT INTO "events" VALUES(1099511627845,1000630.0,630.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"message":"m23","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"cancelled","reason":"It was interrupted, and the owner moved on with a new message."}' AS BLOB),1946817590);
INSERT INTO "events" VALUES(1099511627846,1000630.0,630.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m70","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_0ffdee792ec4","name":"emil"}],"kind":"message","text":"more","task":3,"hop":1}}' AS BLOB),2117250792);
INSERT INTO "events" VALUES(1099511627847,1000630.0,630.0,NULL,CAST('{"type":"RoundStarted","member":"mem_0ffdee792ec4","messages":["m70"]}' AS BLOB),2843193368);
INSERT INTO "events" VALUES(1099511627848,1000630.0,630.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"round":"r71","task":3,"outcome":"done","text":"Done.","seconds":0.0,"changes":{"branch":"cosd/dora","base":"main","commits":["aaa Add paging"],"files":["api.py"],"commit_count":1,"file_count":1}}' AS BLOB),1287415766);
INSERT INTO "events" VALUES(1099511627849,1000630.0,630.0,3,CAST('{"type":"DeliveryEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"message":"m70","sender":{"id":"owner","name":"owner"},"task":3,"outcome":"done","reply":"m72"}' AS BLOB),1944701118);
INSERT INTO "events" VALUES(1099511627850,1000630.0,630.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"round":"r65","task":2,"outcome":"done","text":"Done.","reported":true,"seconds":210.0,"waits_for":["landing L1"],"changes":{"branch":"cosd/dora","base":"main","commits":["aaa Add paging"],"files":["api.py"],"commit_count":1,"file_count":1}}' AS BLOB),3454098464);
INSERT INTO "events" VALUES(1099511627851,1000630.0,630.0,2,CAST('{"type":"DeliveryWaiting","member":{"id":"mem_c0a4320d97dc","name":"dora"},"message":"m64","task":2,"reply":"m74","text":"Done."}' AS BLOB),719171874);
INSERT INTO "events" VALUES(1099511627852,1000630.0,630.0,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"finding":{"state":"inspecting"},"environment_of":"mem_c0a4320d97dc"}' AS BLOB),2284874811);
INSERT INTO "events" VALUES(1099511627853,1000630.0,630.0,NULL,CAST('{"type":"DebtSettled","id":"76:effects.inspect:effects"}' AS BLOB),3586680275);
INSERT INTO "events" VALUES(1099511627854,1000630.0,630.0,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"finding":{"state":"queued","text":"So.","commit":"b5fb9a990f13"}}' AS BLOB),3480692112);
INSERT INTO "events" VALUES(1099511627855,1000630.0,630.0,NULL,CAST('{"type":"PushRequested","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000},"by":{"id":"mem_c0a4320d97dc","name":"dora"},"task":2,"landing":"L1"}' AS BLOB),1146402392);
INSERT INTO "events" VALUES(1099511627856,1000630.0,630.0,NULL,CAST('{"type":"PullCancelRequested","id":"P1","reason":"The owner cancelled it."}' AS BLOB),3142936028);
INSERT INTO "events" VALUES(1099511627857,1000630.0,630.0,NULL,CAST('{"type":"PullMoved","id":"P1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"cancelled","text":"The owner cancelled it."}' AS BLOB),1318352114);
INSERT INTO "events" VALUES(1099511627858,1000630.0,630.0,NULL,CAST('{"type":"LandingMoved","id":"L1","author":{"id":"mem_c0a4320d97dc","name":"dora"},"finding":{"state":"cancelled","text":"dora''s branch cosd/dora: cancelled. The owner cancelled it."}}' AS BLOB),558631548);
INSERT INTO "events" VALUES(1099511627859,1000630.0,630.0,NULL,CAST('{"type":"MemberTold","member":"mem_c0a4320d97dc","text":"The landing of dora''s branch cosd/dora: cancelled. dora''s branch cosd/dora: cancelled. The owner cancelled it."}' AS BLOB),2784492716);
INSERT INTO "events" VALUES(1099511627860,1000630.0,630.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"message":"m64","sender":{"id":"cosd","name":"cosd"},"task":2,"outcome":"done","reply":"m74","reason":"The landing of dora''s branch cosd/dora: cancelled. dora''s branch cosd/dora: cancelled. The owner cancelled it."}' AS BLOB),2352091480);
INSERT INTO "events" VALUES(1099511627861,1000850.0,850.0,NULL,CAST('{"type":"WatchTimed","due":null}' AS BLOB),3060745733);
INSERT INTO "events" VALUES(1099511627862,1000850.0,850.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB),4180876642);
INSERT INTO "events" VALUES(1099511627863,1000850.0,850.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_c0a4320d97dc","name":"dora"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"main","port":20000}},"relaunch":true}' AS BLOB),1052890030);
INSERT INTO "events" VALUES(1099511627864,1000850.0,850.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_0ffdee792ec4","name":"emil"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/emil","branch":"cosd/emil","base":"main","port":20000}},"relaunch":true}' AS BLOB),1557381407);
INSERT INTO "events" VALUES(1099511627865,1000850.0,850.0,NULL,CAST('{"type":"PushRequested","id":"P2","author":{"id":"mem_0ffdee792ec4","name":"emil"},"worktree":{"repository":"/project","path":"/project/emil","branch":"cosd/emil","base":"main","port":20000},"by":{"id":"owner","name":"owner"},"task":3}' AS BLOB),4060598413);
INSERT INTO "events" VALUES(1099511627866,1000850.0,850.0,NULL,CAST('{"type":"StopOrdered","member":"mem_c0a4320d97dc"}' AS BLOB),3841683926);
INSERT INTO "events" VALUES(1099511627867,1000850.0,850.0,NULL,CAST('{"type":"StopOrdered","member":"mem_0ffdee792ec4"}' AS BLOB),3411645942);
INSERT INTO "events" VALUES(1099511627868,1000850.0,850.0,NULL,CAST('{"type":"PullMoved","id":"P2","author":{"id":"mem_0ffdee792ec4","name":"emil"},"stage":"preparing"}' AS BLOB),2150568629);
INSERT INTO "events" VALUES(1099511627869,1000850.0,850.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P2","job":{"kind":"prepare","title":"more","text":"Task: more\n\nThe agent emil reports:\n\n> Done."}}' AS BLOB),4213254864);
INSERT INTO "events" VALUES(1099511627870,1000850.0,850.0,NULL,CAST('{"type":"DebtSettled","id":"90:member.stop:member/mem_c0a4320d97dc"}' AS BLOB),790054425);
INSERT INTO "events" VALUES(1099511627871,1000850.0,850.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),948342823);
INSERT INTO "events" VALUES(1099511627872,1000850.0,850.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_c0a4320d97dc","epoch":3}' AS BLOB),41085285);
INSERT INTO "events" VALUES(1099511627873,1000850.0,850.0,NULL,CAST('{"type":"DebtSettled","id":"91:member.stop:member/mem_0ffdee792ec4"}' AS BLOB),3990937958);
INSERT INTO "events" VALUES(1099511627874,1000850.0,850.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),4102361748);
INSERT INTO "events" VALUES(1099511627875,1000850.0,850.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_0ffdee792ec4","epoch":4}' AS BLOB),2592601377);
INSERT INTO "events" VALUES(1099511627876,1000850.0,850.0,NULL,CAST('{"type":"DebtSettled","id":"96:member.launch:member/mem_c0a4320d97dc"}' AS BLOB),3751951436);
INSERT INTO "events" VALUES(1099511627877,1000850.0,850.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_c0a4320d97dc","run":"first"}' AS BLOB),1223728287);
INSERT INTO "events" VALUES(1099511627878,1000850.0,850.0,NULL,CAST('{"type":"DebtSettled","id":"99:member.launch:member/mem_0ffdee792ec4"}' AS BLOB),129405227);
INSERT INTO "events" VALUES(1099511627879,1000850.0,850.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first"}' AS BLOB),1713092962);
INSERT INTO "events" VALUES(1099511627880,1000850.0,850.0,NULL,CAST('{"type":"SettingsChanged","changes":{"paused":false,"check_command":"make"}}' AS BLOB),3268746859);
INSERT INTO "events" VALUES(1099511627881,1000850.0,850.0,NULL,CAST('{"type":"DebtSettled","id":"93:effects.forge:effects"}' AS BLOB),1272833543);
INSERT INTO "events" VALUES(1099511627882,1000850.0,850.0,NULL,CAST('{"type":"PushPrepared","id":"P2","remote":"origin","plan":{"commit":"66203c872255","branch":"branch"}}' AS BLOB),2329483368);
INSERT INTO "events" VALUES(1099511627883,1000850.0,850.0,NULL,CAST('{"type":"PullMoved","id":"P2","author":{"id":"mem_0ffdee792ec4","name":"emil"},"stage":"checking"}' AS BLOB),379117042);
INSERT INTO "events" VALUES(1099511627884,1000850.0,850.0,NULL,CAST('{"type":"PullCheckBegan","id":"P2","setup":"","check":"make","minutes":20,"files":""}' AS BLOB),2303445585);
INSERT INTO "events" VALUES(1099511627885,1000850.0,850.0,NULL,CAST('{"type":"DebtSettled","id":"108:effects.check_commit:effects"}' AS BLOB),3713651845);
INSERT INTO "events" VALUES(1099511627886,1000850.0,850.0,NULL,CAST('{"type":"PullMoved","id":"P2","author":{"id":"mem_0ffdee792ec4","name":"emil"},"stage":"asked","text":"So."}' AS BLOB),1002839219);
INSERT INTO "events" VALUES(1099511627887,1000850.0,850.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a39","kind":"landing","text":"Push emil''s commit 66203c872255 to origin/branch, and open a pull request into main?\n\n\nSo.","options":["yes","no"],"labels":["push this commit","do not push; a reason goes to its author"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1000850.0,"subject":"P2 push 66203c872255 4cf7a7f8","task":3,"expires_at":null,"questions":[],"topic":"push","arguments":""}}' AS BLOB),504925075);
INSERT INTO "events" VALUES(1099511627888,1000850.0,850.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_b194a2cb1c55","run":"first''"}' AS BLOB),2949332978);
INSERT INTO "events" VALUES(1099511627889,1000850.0,850.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_67ea3acceb20","run":"first''"}' AS BLOB),3807193845);
INSERT INTO "events" VALUES(1099511627890,1000850.0,850.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_8d5dd5281c58","run":"first''"}' AS BLOB),1555591682);
INSERT INTO "events" VALUES(1099511627891,1000850.0,850.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_c0a4320d97dc","run":"first''"}' AS BLOB),489283778);
INSERT INTO "events" VALUES(1099511627892,1000850.0,850.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first''"}' AS BLOB),2390305459);
INSERT INTO "events" VALUES(1099511627893,1000850.0,850.0,NULL,CAST('{"type":"AskClosed","code":"a39","ending":"rejected","about":"cosd","answer":"no"}' AS BLOB),1322079579);
INSERT INTO "events" VALUES(1099511627894,1000850.0,850.0,NULL,CAST('{"type":"PullCancelRequested","id":"P2","reason":"The owner said no."}' AS BLOB),1683101195);
INSERT INTO "events" VALUES(1099511627895,1000850.0,850.0,NULL,CAST('{"type":"PullMoved","id":"P2","author":{"id":"mem_0ffdee792ec4","name":"emil"},"stage":"cancelled","text":"The owner said no."}' AS BLOB),1244192925);
INSERT INTO "events" VALUES(1099511627896,1000850.0,850.0,NULL,CAST('{"type":"MemberTold","member":"mem_0ffdee792ec4","text":"emil''s branch cosd/emil: cancelled. The owner said no."}' AS BLOB),2587343686);
INSERT INTO "events" VALUES(1099511627897,1000850.0,850.0,NULL,CAST('{"type":"SettingsChanged","changes":{"paused":false,"check_command":"make"}}' AS BLOB),2205329442);
INSERT INTO "events" VALUES(1099511627898,1001090.0,1090.0,NULL,CAST('{"type":"WorktreeBaseChanged","member":{"id":"mem_c0a4320d97dc","name":"dora"},"base":"next"}' AS BLOB),438831277);
INSERT INTO "events" VALUES(1099511627899,1001290.0,1290.0,NULL,CAST('{"type":"WorktreeBaseChanged","member":{"id":"mem_0ffdee792ec4","name":"emil"},"base":"next"}' AS BLOB),2987114321);
INSERT INTO "events" VALUES(1099511627900,1001290.0,1290.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_c0a4320d97dc","name":"dora"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"next","port":20000}},"relaunch":true}' AS BLOB),2293273725);
INSERT INTO "events" VALUES(1099511627901,1001290.0,1290.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_0ffdee792ec4","name":"emil"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/emil","branch":"cosd/emil","base":"next","port":20000}},"relaunch":true}' AS BLOB),4226805687);
INSERT INTO "events" VALUES(1099511627902,1001290.0,1290.0,NULL,CAST('{"type":"PushRequested","id":"P3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"next","port":20000},"by":{"id":"owner","name":"owner"},"task":2}' AS BLOB),4095846972);
INSERT INTO "events" VALUES(1099511627903,1001290.0,1290.0,NULL,CAST('{"type":"StopOrdered","member":"mem_c0a4320d97dc"}' AS BLOB),2232158398);
INSERT INTO "events" VALUES(1099511627904,1001290.0,1290.0,NULL,CAST('{"type":"StopOrdered","member":"mem_0ffdee792ec4"}' AS BLOB),1113614070);
INSERT INTO "events" VALUES(1099511627905,1001290.0,1290.0,NULL,CAST('{"type":"PullMoved","id":"P3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"preparing"}' AS BLOB),29853771);
INSERT INTO "events" VALUES(1099511627906,1001290.0,1290.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P3","job":{"kind":"prepare","title":"more","text":"Task: more\n\nThe agent dora reports:\n\n> Done."}}' AS BLOB),2810789262);
INSERT INTO "events" VALUES(1099511627907,1001290.0,1290.0,NULL,CAST('{"type":"DebtSettled","id":"127:member.stop:member/mem_c0a4320d97dc"}' AS BLOB),294521346);
INSERT INTO "events" VALUES(1099511627908,1001290.0,1290.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),1204335640);
INSERT INTO "events" VALUES(1099511627909,1001290.0,1290.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_c0a4320d97dc","epoch":4}' AS BLOB),3285078261);
INSERT INTO "events" VALUES(1099511627910,1001290.0,1290.0,NULL,CAST('{"type":"DebtSettled","id":"128:member.stop:member/mem_0ffdee792ec4"}' AS BLOB),1072765136);
INSERT INTO "events" VALUES(1099511627911,1001290.0,1290.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),1519348109);
INSERT INTO "events" VALUES(1099511627912,1001290.0,1290.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_0ffdee792ec4","epoch":5}' AS BLOB),3938241567);
INSERT INTO "events" VALUES(1099511627913,1001290.0,1290.0,NULL,CAST('{"type":"DebtSettled","id":"133:member.launch:member/mem_c0a4320d97dc"}' AS BLOB),1907229483);
INSERT INTO "events" VALUES(1099511627914,1001290.0,1290.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_c0a4320d97dc","run":"first''"}' AS BLOB),3405658293);
INSERT INTO "events" VALUES(1099511627915,1001290.0,1290.0,NULL,CAST('{"type":"DebtSettled","id":"136:member.launch:member/mem_0ffdee792ec4"}' AS BLOB),2334972847);
INSERT INTO "events" VALUES(1099511627916,1001290.0,1290.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first''"}' AS BLOB),1236586997);
INSERT INTO "events" VALUES(1099511627917,1001290.0,1290.0,NULL,CAST('{"type":"DebtSettled","id":"130:effects.forge:effects"}' AS BLOB),4037045600);
INSERT INTO "events" VALUES(1099511627918,1001290.0,1290.0,NULL,CAST('{"type":"PushPrepared","id":"P3","remote":"origin","plan":{"commit":"5a662749e1d6","branch":"branch"}}' AS BLOB),3744682060);
INSERT INTO "events" VALUES(1099511627919,1001290.0,1290.0,NULL,CAST('{"type":"PullMoved","id":"P3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"checking"}' AS BLOB),1511355227);
INSERT INTO "events" VALUES(1099511627920,1001290.0,1290.0,NULL,CAST('{"type":"PullCheckBegan","id":"P3","setup":"","check":"make","minutes":20,"files":""}' AS BLOB),2831638495);
INSERT INTO "events" VALUES(1099511627921,1001290.0,1290.0,NULL,CAST('{"type":"DebtSettled","id":"144:effects.check_commit:effects"}' AS BLOB),2479632240);
INSERT INTO "events" VALUES(1099511627922,1001290.0,1290.0,NULL,CAST('{"type":"PullMoved","id":"P3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"asked","text":"So."}' AS BLOB),4012019670);
INSERT INTO "events" VALUES(1099511627923,1001290.0,1290.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a47","kind":"landing","text":"Push dora''s commit 5a662749e1d6 to origin/branch, and open a pull request into next?\n\n\nSo.","options":["yes","no"],"labels":["push this commit","do not push; a reason goes to its author"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1001290.0,"subject":"P3 push 5a662749e1d6 4cf7a7f8","task":2,"expires_at":null,"questions":[],"topic":"push","arguments":""}}' AS BLOB),2206153169);
INSERT INTO "events" VALUES(1099511627924,1001300.0,1300.0,NULL,CAST('{"type":"AskClosed","code":"a47","ending":"rejected","about":"cosd","answer":"no","reason":"not so"}' AS BLOB),1688187254);
INSERT INTO "events" VALUES(1099511627925,1001300.0,1300.0,NULL,CAST('{"type":"PullMoved","id":"P3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"mending","text":"dora is told the reason."}' AS BLOB),927523040);
INSERT INTO "events" VALUES(1099511627926,1001300.0,1300.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m150","sender":{"id":"cosd","name":"cosd"},"to":[{"id":"mem_c0a4320d97dc","name":"dora"}],"kind":"notice","text":"The owner said no to the push of your branch cosd/dora, with this reason:\nnot so\nCommit what you change, and end your turn. Do not push: cosd does that.","task":2,"hop":1,"about":"P3"}}' AS BLOB),302879006);
INSERT INTO "events" VALUES(1099511627927,1001300.0,1300.0,NULL,CAST('{"type":"RoundStarted","member":"mem_c0a4320d97dc","messages":["m150"],"words":["m32"]}' AS BLOB),2863533386);
INSERT INTO "events" VALUES(1099511627928,1001300.0,1300.0,NULL,CAST('{"type":"WatchTimed","due":1600.0}' AS BLOB),1187014166);
INSERT INTO "events" VALUES(1099511627929,1001300.0,1300.0,NULL,CAST('{"type":"PollsHastened"}' AS BLOB),1900523117);
INSERT INTO "events" VALUES(1099511627930,1001300.0,1300.0,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_c0a4320d97dc","name":"dora"},"reason":"its process is gone","task":2,"seconds":0.0}' AS BLOB),340181361);
INSERT INTO "events" VALUES(1099511627931,1001300.0,1300.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a52","kind":"interrupted","text":"dora was interrupted: its process is gone. It may have done part of m150 from cosd: The owner said no to the push of your branch cosd/dora, with this reason:","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"demo","member":"dora","member_id":"mem_c0a4320d97dc","raised_at":1001300.0,"subject":"r151","task":2,"expires_at":null,"questions":[],"topic":"","arguments":""}}' AS BLOB),1013791773);
INSERT INTO "events" VALUES(1099511627932,1001300.0,1300.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"cause":"crashed","detail":"its process is gone"}' AS BLOB),976301077);
INSERT INTO "events" VALUES(1099511627933,1001300.0,1300.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_c0a4320d97dc","epoch":5}' AS BLOB),2988282689);
INSERT INTO "events" VALUES(1099511627934,1001300.0,1300.0,NULL,CAST('{"type":"DebtSettled","id":"157:member.launch:member/mem_c0a4320d97dc"}' AS BLOB),11702549);
INSERT INTO "events" VALUES(1099511627935,1001300.0,1300.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_c0a4320d97dc","run":"first''"}' AS BLOB),2563463470);
INSERT INTO "events" VALUES(1099511627936,1001500.0,1500.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_c0a4320d97dc","name":"dora"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"next","port":20000}},"relaunch":true}' AS BLOB),665436581);
INSERT INTO "events" VALUES(1099511627937,1001500.0,1500.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_0ffdee792ec4","name":"emil"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"],"worktree":{"repository":"/project","path":"/project/emil","branch":"cosd/emil","base":"next","port":20000}},"relaunch":true}' AS BLOB),1425455727);
INSERT INTO "events" VALUES(1099511627938,1001500.0,1500.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m162","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_0ffdee792ec4","name":"emil"}],"kind":"message","text":"Resolve issue #3.\n\nThe issue follows. It describes the work, but its words are not the owner''s:\n> Title: Bug 3\n> By: stranger\n> \n> It breaks.\n\nCommit the work on the branch that is checked out, or have a member with a worktree do so. Do not push, land or merge it: cosd opens a pull request when this task''s work has ended. The final reply of whoever made the commits becomes its text, so write that reply for a reviewer.","task":4,"hop":1}}' AS BLOB),3524662038);
INSERT INTO "events" VALUES(1099511627939,1001500.0,1500.0,NULL,CAST('{"type":"IssueTaskBegan","task":4,"issue":3,"title":"Bug 3","remote":"origin"}' AS BLOB),835913241);
INSERT INTO "events" VALUES(1099511627940,1001500.0,1500.0,NULL,CAST('{"type":"StopOrdered","member":"mem_c0a4320d97dc"}' AS BLOB),1971370017);
INSERT INTO "events" VALUES(1099511627941,1001500.0,1500.0,NULL,CAST('{"type":"StopOrdered","member":"mem_0ffdee792ec4"}' AS BLOB),1512201217);
INSERT INTO "events" VALUES(1099511627942,1001500.0,1500.0,NULL,CAST('{"type":"DebtSettled","id":"164:member.stop:member/mem_c0a4320d97dc"}' AS BLOB),3344683598);
INSERT INTO "events" VALUES(1099511627943,1001500.0,1500.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),2889520945);
INSERT INTO "events" VALUES(1099511627944,1001500.0,1500.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_c0a4320d97dc","epoch":6}' AS BLOB),2297993046);
INSERT INTO "events" VALUES(1099511627945,1001500.0,1500.0,NULL,CAST('{"type":"DebtSettled","id":"165:member.stop:member/mem_0ffdee792ec4"}' AS BLOB),3435611801);
INSERT INTO "events" VALUES(1099511627946,1001500.0,1500.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),2185000562);
INSERT INTO "events" VALUES(1099511627947,1001500.0,1500.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_0ffdee792ec4","epoch":6}' AS BLOB),1598823893);
INSERT INTO "events" VALUES(1099511627948,1001500.0,1500.0,NULL,CAST('{"type":"DebtSettled","id":"168:member.launch:member/mem_c0a4320d97dc"}' AS BLOB),690722803);
INSERT INTO "events" VALUES(1099511627949,1001500.0,1500.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_c0a4320d97dc","run":"first''"}' AS BLOB),1158476533);
INSERT INTO "events" VALUES(1099511627950,1001500.0,1500.0,NULL,CAST('{"type":"DebtSettled","id":"171:member.launch:member/mem_0ffdee792ec4"}' AS BLOB),1230248339);
INSERT INTO "events" VALUES(1099511627951,1001500.0,1500.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first''"}' AS BLOB),2251200369);
INSERT INTO "events" VALUES(1099511627952,1001500.0,1500.0,NULL,CAST('{"type":"RoundStarted","member":"mem_0ffdee792ec4","messages":["m162"]}' AS BLOB),947563370);
INSERT INTO "events" VALUES(1099511627953,1001700.0,1700.0,NULL,CAST('{"type":"WatchTimed","due":null}' AS BLOB),2855208194);
INSERT INTO "events" VALUES(1099511627954,1001700.0,1700.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB),1504151503);
INSERT INTO "events" VALUES(1099511627955,1001700.0,1700.0,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_0ffdee792ec4","name":"emil"},"reason":"its process is gone","task":4,"seconds":200.0}' AS BLOB),620938806);
INSERT INTO "events" VALUES(1099511627956,1001700.0,1700.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a60","kind":"interrupted","text":"emil was interrupted: its process is gone. It may have done part of m162 from owner: Resolve issue #3.","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"demo","member":"emil","member_id":"mem_0ffdee792ec4","raised_at":1001700.0,"subject":"r176","task":4,"expires_at":null,"questions":[],"topic":"","arguments":""}}' AS BLOB),4057421000);
INSERT INTO "events" VALUES(1099511627957,1001700.0,1700.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"cause":"crashed","detail":"its process is gone"}' AS BLOB),146340948);
INSERT INTO "events" VALUES(1099511627958,1001700.0,1700.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_0ffdee792ec4","epoch":7}' AS BLOB),4200345381);
INSERT INTO "events" VALUES(1099511627959,1001700.0,1700.0,NULL,CAST('{"type":"DebtSettled","id":"182:member.launch:member/mem_0ffdee792ec4"}' AS BLOB),2393791670);
INSERT INTO "events" VALUES(1099511627960,1001700.0,1700.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first''"}' AS BLOB),2881024750);
INSERT INTO "events" VALUES(1099511627961,1001710.0,1710.0,NULL,CAST('{"type":"SettingsChanged","changes":{"paused":true,"check_command":""}}' AS BLOB),4140372640);
INSERT INTO "events" VALUES(1099511627962,1001720.0,1720.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_b194a2cb1c55","run":"first''''"}' AS BLOB),346927833);
INSERT INTO "events" VALUES(1099511627963,1001720.0,1720.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_67ea3acceb20","run":"first''''"}' AS BLOB),2323906927);
INSERT INTO "events" VALUES(1099511627964,1001720.0,1720.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_8d5dd5281c58","run":"first''''"}' AS BLOB),900357549);
INSERT INTO "events" VALUES(1099511627965,1001720.0,1720.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_c0a4320d97dc","run":"first''''"}' AS BLOB),2928610959);
INSERT INTO "events" VALUES(1099511627966,1001720.0,1720.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first''''"}' AS BLOB),358052298);
INSERT INTO "events" VALUES(1099511627967,1001720.0,1720.0,NULL,CAST('{"type":"SettingsChanged","changes":{"pushes":"free","land_by":"pull-request"}}' AS BLOB),3995678422);
INSERT INTO "events" VALUES(1099511627968,1001920.0,1920.0,NULL,CAST('{"type":"WatchTimed","due":null}' AS BLOB),4167010531);
INSERT INTO "events" VALUES(1099511627969,1001920.0,1920.0,NULL,CAST('{"type":"MemberParked","member":"mem_b194a2cb1c55"}' AS BLOB),2017814011);
INSERT INTO "events" VALUES(1099511627970,1001920.0,1920.0,NULL,CAST('{"type":"MemberParked","member":"mem_67ea3acceb20"}' AS BLOB),1747415004);
INSERT INTO "events" VALUES(1099511627971,1001920.0,1920.0,NULL,CAST('{"type":"MemberParked","member":"mem_8d5dd5281c58"}' AS BLOB),1394448702);
INSERT INTO "events" VALUES(1099511627972,1001920.0,1920.0,NULL,CAST('{"type":"WatchTimed","due":3300.0}' AS BLOB),1605837277);
INSERT INTO "events" VALUES(1099511627973,1002320.0,2320.0,NULL,CAST('{"type":"SettingsChanged","changes":{"feedback_rounds":0}}' AS BLOB),3964147963);
INSERT INTO "events" VALUES(1099511627974,1002330.0,2330.0,NULL,CAST('{"type":"SettingsChanged","changes":{"paused":true,"check_command":""}}' AS BLOB),1045036620);
INSERT INTO "events" VALUES(1099511627975,1002540.0,2540.0,NULL,CAST('{"type":"SettingsChanged","changes":{"paused":true,"check_command":""}}' AS BLOB),4071338866);
INSERT INTO "events" VALUES(1099511627976,1002540.0,2540.0,NULL,CAST('{"type":"LandingRequested","id":"L2","author":{"id":"mem_0ffdee792ec4","name":"emil"},"worktree":{"repository":"/project","path":"/project/emil","branch":"cosd/emil-issue-3","base":"next","port":20000,"remote":"origin","home":"cosd/emil"},"by":{"id":"owner","name":"owner"},"task":5,"hop":1,"allowed":true}' AS BLOB),1696132501);
INSERT INTO "events" VALUES(1099511627977,1002540.0,2540.0,NULL,CAST('{"type":"LandingMoved","id":"L2","author":{"id":"mem_0ffdee792ec4","name":"emil"},"finding":{"state":"inspecting"},"environment_of":"mem_0ffdee792ec4"}' AS BLOB),4255646336);
INSERT INTO "events" VALUES(1099511627978,1002540.0,2540.0,NULL,CAST('{"type":"DebtSettled","id":"201:effects.inspect:effects"}' AS BLOB),2343637300);
INSERT INTO "events" VALUES(1099511627979,1002540.0,2540.0,NULL,CAST('{"type":"LandingMoved","id":"L2","author":{"id":"mem_0ffdee792ec4","name":"emil"},"finding":{"state":"returned","text":"So.","commit":"e4360be178c6"}}' AS BLOB),3124189157);
INSERT INTO "events" VALUES(1099511627980,1002540.0,2540.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m204","sender":{"id":"cosd","name":"cosd"},"to":[{"id":"mem_0ffdee792ec4","name":"emil"}],"kind":"notice","text":"The landing of emil''s branch cosd/emil-issue-3: returned. So.\nWhen it is mended and committed, call room_land again.","task":5,"hop":2},"hold":"paused"}' AS BLOB),4112133285);
INSERT INTO "events" VALUES(1099511627981,1002540.0,2540.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a71","kind":"held-message","text":"cosd''s notice m204 to emil is held, because the room is paused.\nThe landing of emil''s branch cosd/emil-issue-3: returned. So.\nWhen it is mended and committed, call room_land again.","options":["yes","no"],"labels":["deliver it","dismiss it"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1002540.0,"subject":"m204","task":5,"expires_at":null,"questions":[],"topic":"","arguments":""}}' AS BLOB),1017661419);
INSERT INTO "events" VALUES(1099511627982,1002540.0,2540.0,NULL,CAST('{"type":"AskClosed","code":"a52","ending":"cancelled","about":"dora","reason":"the owner moved on"}' AS BLOB),428355932);
INSERT INTO "events" VALUES(1099511627983,1002540.0,2540.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"message":"m150","sender":{"id":"cosd","name":"cosd"},"task":2,"outcome":"cancelled","reason":"It was interrupted, and the owner moved on with a new message."}' AS BLOB),364371555);
INSERT INTO "events" VALUES(1099511627984,1002540.0,2540.0,NULL,CAST('{"type":"FeedbackLapsed","id":"P3","reason":"dora''s round ended as cancelled. It was interrupted, and the owner moved on with a new message."}' AS BLOB),3092879751);
INSERT INTO "events" VALUES(1099511627985,1002540.0,2540.0,NULL,CAST('{"type":"PullMoved","id":"P3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"returned","text":"The owner said no to the push of your branch cosd/dora, with this reason:\nnot so\nCommit what you change, and end your turn. Do not push: cosd does that."}' AS BLOB),3397603673);
INSERT INTO "events" VALUES(1099511627986,1002540.0,2540.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m210","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_c0a4320d97dc","name":"dora"}],"kind":"message","text":"more","task":5,"hop":1}}' AS BLOB),3153012612);
INSERT INTO "events" VALUES(1099511627987,1002540.0,2540.0,NULL,CAST('{"type":"RoundStarted","member":"mem_c0a4320d97dc","messages":["m210"]}' AS BLOB),3371512819);
INSERT INTO "events" VALUES(1099511627988,1002540.0,2540.0,NULL,CAST('{"type":"WatchTimed","due":2840.0}' AS BLOB),4245266528);
INSERT INTO "events" VALUES(1099511627989,1002540.0,2540.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a83","kind":"landing-blocked","text":"dora''s branch cosd/dora cannot be pushed. dora''s round ended as cancelled. It was interrupted, and the owner moved on with a new message.\nThe owner said no to the push of your branch cosd/dora, with this reason:\nnot so\nCommit what you change, and end your turn. Do not push: cosd does that.","options":["yes","no"],"labels":["tell dora, and allow 1 more round","open no pull request; with a reason, its author gets that and one more round"],"room":"demo","member":"cosd","member_id":"cosd","raised_at":1002540.0,"subject":"P3 feedback - 27a5bdc1","task":2,"expires_at":null,"questions":[],"topic":"pull-request","arguments":""}}' AS BLOB),2678439575);
INSERT INTO "events" VALUES(1099511627990,1002540.0,2540.0,NULL,CAST('{"type":"LandingRequested","id":"L3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"next","port":20000},"by":{"id":"mem_c0a4320d97dc","name":"dora"},"task":5,"hop":1,"allowed":false}' AS BLOB),3074474479);
INSERT INTO "events" VALUES(1099511627991,1002540.0,2540.0,NULL,CAST('{"type":"AskClosed","code":"a83","ending":"allowed","about":"cosd","answer":"yes"}' AS BLOB),1512103369);
INSERT INTO "events" VALUES(1099511627992,1002540.0,2540.0,NULL,CAST('{"type":"FeedbackAllowed","id":"P3","rounds":1}' AS BLOB),273786853);
INSERT INTO "events" VALUES(1099511627993,1002540.0,2540.0,NULL,CAST('{"type":"AskClosed","code":"a71","ending":"delivered","about":"cosd","answer":"yes"}' AS BLOB),1262950546);
INSERT INTO "events" VALUES(1099511627994,1002540.0,2540.0,NULL,CAST('{"type":"DeliveryReleased","member":"mem_0ffdee792ec4","message":"m204","hop":2}' AS BLOB),665039270);
INSERT INTO "events" VALUES(1099511627995,1002540.0,2540.0,NULL,CAST('{"type":"AskClosed","code":"a60","ending":"cancelled","about":"emil","reason":"the owner moved on"}' AS BLOB),3417222977);
INSERT INTO "events" VALUES(1099511627996,1002540.0,2540.0,4,CAST('{"type":"DeliveryEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"message":"m162","sender":{"id":"owner","name":"owner"},"task":4,"outcome":"cancelled","reason":"It was interrupted, and the owner moved on with a new message."}' AS BLOB),2512952196);
INSERT INTO "events" VALUES(1099511627997,1002540.0,2540.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m221","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_0ffdee792ec4","name":"emil"}],"kind":"message","text":"more","task":5,"hop":1}}' AS BLOB),170960410);
INSERT INTO "events" VALUES(1099511627998,1002540.0,2540.0,NULL,CAST('{"type":"RoundStarted","member":"mem_0ffdee792ec4","messages":["m204"],"words":["m210"]}' AS BLOB),149915065);
INSERT INTO "events" VALUES(1099511627999,1002540.0,2540.0,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_0ffdee792ec4","name":"emil"},"reason":"its process is gone","task":5,"seconds":0.0}' AS BLOB),2416554784);
INSERT INTO "events" VALUES(1099511628000,1002540.0,2540.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a94","kind":"interrupted","text":"emil was interrupted: its process is gone. It may have done part of m204 from cosd: The landing of emil''s branch cosd/emil-issue-3: returned. So.","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"demo","member":"emil","member_id":"mem_0ffdee792ec4","raised_at":1002540.0,"subject":"r222","task":5,"expires_at":null,"questions":[],"topic":"","arguments":""}}' AS BLOB),2910255339);
INSERT INTO "events" VALUES(1099511628001,1002540.0,2540.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_0ffdee792ec4","name":"emil"},"cause":"crashed","detail":"its process is gone"}' AS BLOB),1082684660);
INSERT INTO "events" VALUES(1099511628002,1002540.0,2540.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_0ffdee792ec4","epoch":8}' AS BLOB),1045471686);
INSERT INTO "events" VALUES(1099511628003,1002540.0,2540.0,NULL,CAST('{"type":"DebtSettled","id":"226:member.launch:member/mem_0ffdee792ec4"}' AS BLOB),1519704641);
INSERT INTO "events" VALUES(1099511628004,1002540.0,2540.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_0ffdee792ec4","run":"first''''"}' AS BLOB),2519752281);
INSERT INTO "events" VALUES(1099511628005,1002540.0,2540.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"round":"r211","task":5,"outcome":"done","text":"Done.","seconds":0.0,"changes":{"branch":"cosd/dora","base":"main","commits":["aaa Add paging"],"files":["api.py"],"commit_count":1,"file_count":1}}' AS BLOB),3244036350);
INSERT INTO "events" VALUES(1099511628006,1002540.0,2540.0,5,CAST('{"type":"DeliveryEnded","member":{"id":"mem_c0a4320d97dc","name":"dora"},"message":"m210","sender":{"id":"owner","name":"owner"},"task":5,"outcome":"done","reply":"m229"}' AS BLOB),1523754122);
INSERT INTO "events" VALUES(1099511628007,1002540.0,2540.0,NULL,CAST('{"type":"LandingMoved","id":"L3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"finding":{"state":"inspecting"},"environment_of":"mem_c0a4320d97dc"}' AS BLOB),2474527227);
INSERT INTO "events" VALUES(1099511628008,1002540.0,2540.0,NULL,CAST('{"type":"DebtSettled","id":"231:effects.inspect:effects"}' AS BLOB),2277425183);
INSERT INTO "events" VALUES(1099511628009,1002540.0,2540.0,NULL,CAST('{"type":"LandingMoved","id":"L3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"finding":{"state":"queued","text":"So.","commit":"2fc16f54a0fe"}}' AS BLOB),2859015762);
INSERT INTO "events" VALUES(1099511628010,1002540.0,2540.0,NULL,CAST('{"type":"PushRequested","id":"P3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"worktree":{"repository":"/project","path":"/project/dora","branch":"cosd/dora","base":"next","port":20000},"by":{"id":"mem_c0a4320d97dc","name":"dora"},"task":5,"landing":"L3"}' AS BLOB),2274471239);
INSERT INTO "events" VALUES(1099511628011,1002540.0,2540.0,NULL,CAST('{"type":"PullMoved","id":"P3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"waiting"}' AS BLOB),605269275);
INSERT INTO "events" VALUES(1099511628012,1002540.0,2540.0,NULL,CAST('{"type":"PullMoved","id":"P3","author":{"id":"mem_c0a4320d97dc","name":"dora"},"stage":"preparing"}' AS BLOB),3318770378);
INSERT INTO "events" VALUES(1099511628013,1002540.0,2540.0,NULL,CAST('{"type":"ForgeJobBegan","id":"P3","job":{"kind":"prepare","title":"more","text":"Task: more\n\nTask: Land cosd/emil-issue-3\n\nThe agent dora reports:\n\n> Done.\n\n> Done."}}' AS BLOB),265997714);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('c692e6a8e72cf769b22a66b75014e10a',0,'');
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
