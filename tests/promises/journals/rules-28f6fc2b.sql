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
INSERT INTO "events" VALUES(1099511627777,1000000.0,0.0,NULL,CAST('{"type":"ThreadOpened","request":{"thread":"ha1","turn":1,"room":"demo","asker":{"id":"mem_6e975841ba1a","name":"ada"},"to":"lib","text":"you do it","hop":2,"reminder_minutes":30}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"1:room.help_wanted:room/lib"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1000000.0,0.0,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"ha1","turn":1,"state":"running","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627780,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:room.help_news:room/demo"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627781,1000000.0,0.0,NULL,CAST('{"type":"ThreadOpened","request":{"thread":"hb1","turn":1,"room":"lib","asker":{"id":"mem_43d40a27764e","name":"lee"},"to":"demo","text":"you do it","hop":3,"reminder_minutes":30}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627782,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"5:room.help_wanted:room/demo"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627783,1000000.0,0.0,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"hb1","turn":1,"state":"running","helper":{"id":"mem_6e975841ba1a","name":"ada"},"task":2}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627784,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"7:room.help_news:room/lib"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627785,1000000.0,0.0,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"ha1","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1,"hop":3}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627786,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"9:room.help_news:room/demo"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627787,1000000.0,0.0,NULL,CAST('{"type":"ThreadOpened","request":{"thread":"ha2","turn":1,"room":"demo","asker":{"id":"mem_6e975841ba1a","name":"ada"},"to":"lib","text":"you do it","hop":4,"reminder_minutes":30}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627788,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"11:room.help_wanted:room/lib"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627789,1000000.0,0.0,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"ha2","turn":1,"state":"running","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":2}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627790,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"13:room.help_news:room/demo"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627791,1000000.0,0.0,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"hb1","turn":1,"state":"replied","helper":{"id":"mem_6e975841ba1a","name":"ada"},"task":2,"hop":4}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"15:room.help_news:room/lib"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1000000.0,0.0,NULL,CAST('{"type":"ThreadOpened","request":{"thread":"hb2","turn":1,"room":"lib","asker":{"id":"mem_43d40a27764e","name":"lee"},"to":"demo","text":"you do it","hop":5,"reminder_minutes":30}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"17:room.help_wanted:room/demo"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1000000.0,0.0,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"ha2","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":2,"hop":5}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"19:room.help_news:room/demo"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1000000.0,0.0,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"hb2","turn":1,"state":"running","helper":{"id":"mem_6e975841ba1a","name":"ada"},"task":3}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627798,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"21:room.help_news:room/lib"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627799,1000000.0,0.0,NULL,CAST('{"type":"ThreadOpened","request":{"thread":"ha3","turn":1,"room":"demo","asker":{"id":"mem_6e975841ba1a","name":"ada"},"to":"lib","text":"you do it","hop":6,"reminder_minutes":30}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627800,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"23:room.help_wanted:room/lib"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627801,1000000.0,0.0,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"hb2","turn":1,"state":"replied","helper":{"id":"mem_6e975841ba1a","name":"ada"},"task":3,"hop":6}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627802,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"25:room.help_news:room/lib"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627803,1000000.0,0.0,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"ha3","turn":1,"state":"running","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":3}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627804,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"27:room.help_news:room/demo"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627805,1000000.0,0.0,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"ha3","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":3,"hop":7}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627806,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"29:room.help_news:room/demo"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_6e975841ba1a","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1000000.0,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_6e975841ba1a","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_6e975841ba1a","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_6e975841ba1a"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_6e975841ba1a","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e8feee7f0053","name":"bill"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e8feee7f0053","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"8:member.launch:member/mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_e8feee7f0053","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_286cfff562bf","name":"cleo"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_286cfff562bf","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"12:member.launch:member/mem_286cfff562bf"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_286cfff562bf","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m15","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_6e975841ba1a","name":"ada"}],"kind":"message","text":"begin","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_6e975841ba1a","messages":["m15"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1000000.0,0.0,NULL,CAST('{"type":"SettingsChanged","changes":{"hop_limit":6}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1000000.0,0.0,NULL,CAST('{"type":"HelpRequested","request":{"thread":"ha1","turn":1,"room":"demo","asker":{"id":"mem_6e975841ba1a","name":"ada"},"to":"lib","text":"you do it","hop":2,"reminder_minutes":30},"task":1,"sends":0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1000000.0,0.0,NULL,CAST('{"type":"HelpSent","thread":"ha1","hop":2}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"20:help.request:help"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1000000.0,0.0,NULL,CAST('{"type":"HelpHeard","news":{"thread":"ha1","turn":1,"state":"running","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"round":"r16","task":1,"outcome":"done","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1000000.0,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"message":"m15","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m23"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m25","sender":{"id":"room/lib","name":"lib/lee"},"to":[{"id":"mem_6e975841ba1a","name":"ada"}],"kind":"help","text":"you do it","task":2,"hop":3,"about":"hb1"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1000000.0,0.0,NULL,CAST('{"type":"HelpTaken","thread":"hb1","turn":1,"message":"m25"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_6e975841ba1a","messages":["m25"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"27:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1000000.0,0.0,NULL,CAST('{"type":"HelpHeard","news":{"thread":"ha1","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1,"hop":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m30","sender":{"id":"room/lib","name":"lib/lee"},"to":[{"id":"mem_6e975841ba1a","name":"ada"}],"kind":"help-reply","text":"","task":1,"hop":3,"about":"ha1"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1000000.0,0.0,NULL,CAST('{"type":"HelpRequested","request":{"thread":"ha2","turn":1,"room":"demo","asker":{"id":"mem_6e975841ba1a","name":"ada"},"to":"lib","text":"you do it","hop":4,"reminder_minutes":30},"task":2,"sends":0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1000000.0,0.0,NULL,CAST('{"type":"HelpSent","thread":"ha2","hop":4}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"32:help.request:help"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255586,1000000.0,0.0,NULL,CAST('{"type":"HelpHeard","news":{"thread":"ha2","turn":1,"state":"running","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":2}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255587,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"round":"r27","task":2,"outcome":"done","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255588,1000000.0,0.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"message":"m25","sender":{"id":"room/lib","name":"lib/lee"},"task":2,"outcome":"done","reply":"m35"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255589,1000000.0,0.0,NULL,CAST('{"type":"HelpAnswered","news":{"thread":"hb1","turn":1,"state":"replied","helper":{"id":"mem_6e975841ba1a","name":"ada"},"task":2,"hop":4}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255590,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_6e975841ba1a","messages":["m30"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255591,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"37:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255592,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m40","sender":{"id":"room/lib","name":"lib/lee"},"to":[{"id":"mem_6e975841ba1a","name":"ada"}],"kind":"help","text":"you do it","task":3,"hop":5,"about":"hb2"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255593,1000000.0,0.0,NULL,CAST('{"type":"HelpTaken","thread":"hb2","turn":1,"message":"m40"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255594,1000000.0,0.0,NULL,CAST('{"type":"HelpHeard","news":{"thread":"ha2","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":2,"hop":5}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255595,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m43","sender":{"id":"room/lib","name":"lib/lee"},"to":[{"id":"mem_6e975841ba1a","name":"ada"}],"kind":"help-reply","text":"","task":2,"hop":5,"about":"ha2"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255596,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"round":"r38","task":1,"outcome":"done","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255597,1000000.0,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"message":"m30","sender":{"id":"room/lib","name":"lib/lee"},"task":1,"outcome":"done","reply":"m44"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255598,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_6e975841ba1a","messages":["m40"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255599,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"46:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255600,1000000.0,0.0,NULL,CAST('{"type":"HelpRequested","request":{"thread":"ha3","turn":1,"room":"demo","asker":{"id":"mem_6e975841ba1a","name":"ada"},"to":"lib","text":"you do it","hop":6,"reminder_minutes":30},"task":3,"sends":0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255601,1000000.0,0.0,NULL,CAST('{"type":"HelpSent","thread":"ha3","hop":6}' AS BLOB));
INSERT INTO "events" VALUES(2199023255602,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"49:help.request:help"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255603,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"round":"r46","task":3,"outcome":"done","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255604,1000000.0,0.0,3,CAST('{"type":"DeliveryEnded","member":{"id":"mem_6e975841ba1a","name":"ada"},"message":"m40","sender":{"id":"room/lib","name":"lib/lee"},"task":3,"outcome":"done","reply":"m51"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255605,1000000.0,0.0,NULL,CAST('{"type":"HelpAnswered","news":{"thread":"hb2","turn":1,"state":"replied","helper":{"id":"mem_6e975841ba1a","name":"ada"},"task":3,"hop":6}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255606,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_6e975841ba1a","messages":["m43"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255607,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"53:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255608,1000000.0,0.0,NULL,CAST('{"type":"HelpHeard","news":{"thread":"ha3","turn":1,"state":"running","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255609,1000000.0,0.0,NULL,CAST('{"type":"HelpHeard","news":{"thread":"ha3","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":3,"hop":7}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255610,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m58","sender":{"id":"room/lib","name":"lib/lee"},"to":[{"id":"mem_6e975841ba1a","name":"ada"}],"kind":"help-reply","text":"","task":3,"hop":7,"about":"ha3"},"hold":"hop-limit"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255611,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"held-message","text":"lib/lee''s help-reply m58 to ada is held, because the chain of messages has passed the hop limit of 6.\n","options":["yes","no"],"labels":["deliver it, and let its task go on","dismiss it, and all of its task that is past the limit"],"room":"demo","member":"lib/lee","member_id":"room/lib","raised_at":1000000.0,"subject":"m58","task":3,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_43d40a27764e","name":"lee"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1000000.0,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_43d40a27764e","name":"lee"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_43d40a27764e","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_43d40a27764e"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_43d40a27764e","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_6ff86d709ddc","name":"max"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_6ff86d709ddc","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"8:member.launch:member/mem_6ff86d709ddc"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_6ff86d709ddc","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1000000.0,0.0,NULL,CAST('{"type":"SettingsChanged","changes":{"hop_limit":6}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883340,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m12","sender":{"id":"room/demo","name":"demo/ada"},"to":[{"id":"mem_43d40a27764e","name":"lee"}],"kind":"help","text":"you do it","task":1,"hop":2,"about":"ha1"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883341,1000000.0,0.0,NULL,CAST('{"type":"HelpTaken","thread":"ha1","turn":1,"message":"m12"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883342,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_43d40a27764e","messages":["m12"]}' AS BLOB));
INSERT INTO "events" VALUES(3298534883343,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(3298534883344,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"14:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883345,1000000.0,0.0,NULL,CAST('{"type":"HelpRequested","request":{"thread":"hb1","turn":1,"room":"lib","asker":{"id":"mem_43d40a27764e","name":"lee"},"to":"demo","text":"you do it","hop":3,"reminder_minutes":30},"task":1,"sends":0}' AS BLOB));
INSERT INTO "events" VALUES(3298534883346,1000000.0,0.0,NULL,CAST('{"type":"HelpSent","thread":"hb1","hop":3}' AS BLOB));
INSERT INTO "events" VALUES(3298534883347,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"18:help.request:help"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883348,1000000.0,0.0,NULL,CAST('{"type":"HelpHeard","news":{"thread":"hb1","turn":1,"state":"running","helper":{"id":"mem_6e975841ba1a","name":"ada"},"task":2}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883349,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_43d40a27764e","name":"lee"},"round":"r14","task":1,"outcome":"done","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(3298534883350,1000000.0,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_43d40a27764e","name":"lee"},"message":"m12","sender":{"id":"room/demo","name":"demo/ada"},"task":1,"outcome":"done","reply":"m21"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883351,1000000.0,0.0,NULL,CAST('{"type":"HelpAnswered","news":{"thread":"ha1","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1,"hop":3}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883352,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"23:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883353,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m25","sender":{"id":"room/demo","name":"demo/ada"},"to":[{"id":"mem_43d40a27764e","name":"lee"}],"kind":"help","text":"you do it","task":2,"hop":4,"about":"ha2"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883354,1000000.0,0.0,NULL,CAST('{"type":"HelpTaken","thread":"ha2","turn":1,"message":"m25"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883355,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_43d40a27764e","messages":["m25"]}' AS BLOB));
INSERT INTO "events" VALUES(3298534883356,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"27:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883357,1000000.0,0.0,NULL,CAST('{"type":"HelpHeard","news":{"thread":"hb1","turn":1,"state":"replied","helper":{"id":"mem_6e975841ba1a","name":"ada"},"task":2,"hop":4}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883358,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m30","sender":{"id":"room/demo","name":"demo/ada"},"to":[{"id":"mem_43d40a27764e","name":"lee"}],"kind":"help-reply","text":"","task":1,"hop":4,"about":"hb1"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883359,1000000.0,0.0,NULL,CAST('{"type":"HelpRequested","request":{"thread":"hb2","turn":1,"room":"lib","asker":{"id":"mem_43d40a27764e","name":"lee"},"to":"demo","text":"you do it","hop":5,"reminder_minutes":30},"task":2,"sends":0}' AS BLOB));
INSERT INTO "events" VALUES(3298534883360,1000000.0,0.0,NULL,CAST('{"type":"HelpSent","thread":"hb2","hop":5}' AS BLOB));
INSERT INTO "events" VALUES(3298534883361,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"32:help.request:help"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883362,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_43d40a27764e","name":"lee"},"round":"r27","task":2,"outcome":"done","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(3298534883363,1000000.0,0.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_43d40a27764e","name":"lee"},"message":"m25","sender":{"id":"room/demo","name":"demo/ada"},"task":2,"outcome":"done","reply":"m34"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883364,1000000.0,0.0,NULL,CAST('{"type":"HelpAnswered","news":{"thread":"ha2","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":2,"hop":5}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883365,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_43d40a27764e","messages":["m30"]}' AS BLOB));
INSERT INTO "events" VALUES(3298534883366,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"36:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883367,1000000.0,0.0,NULL,CAST('{"type":"HelpHeard","news":{"thread":"hb2","turn":1,"state":"running","helper":{"id":"mem_6e975841ba1a","name":"ada"},"task":3}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883368,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m40","sender":{"id":"room/demo","name":"demo/ada"},"to":[{"id":"mem_43d40a27764e","name":"lee"}],"kind":"help","text":"you do it","task":3,"hop":6,"about":"ha3"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883369,1000000.0,0.0,NULL,CAST('{"type":"HelpTaken","thread":"ha3","turn":1,"message":"m40"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883370,1000000.0,0.0,NULL,CAST('{"type":"HelpHeard","news":{"thread":"hb2","turn":1,"state":"replied","helper":{"id":"mem_6e975841ba1a","name":"ada"},"task":3,"hop":6}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883371,1000000.0,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m43","sender":{"id":"room/demo","name":"demo/ada"},"to":[{"id":"mem_43d40a27764e","name":"lee"}],"kind":"help-reply","text":"","task":2,"hop":6,"about":"hb2"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883372,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_43d40a27764e","name":"lee"},"round":"r37","task":1,"outcome":"done","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(3298534883373,1000000.0,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_43d40a27764e","name":"lee"},"message":"m30","sender":{"id":"room/demo","name":"demo/ada"},"task":1,"outcome":"done","reply":"m44"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883374,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_43d40a27764e","messages":["m40"]}' AS BLOB));
INSERT INTO "events" VALUES(3298534883375,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"46:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883376,1000000.0,0.0,NULL,CAST('{"type":"HelpRequested","request":{"thread":"hb3","turn":1,"room":"lib","asker":{"id":"mem_43d40a27764e","name":"lee"},"to":"demo","text":"you do it","hop":7,"reminder_minutes":30},"task":3,"sends":0}' AS BLOB));
INSERT INTO "events" VALUES(3298534883377,1000000.0,0.0,NULL,CAST('{"type":"HelpHeld","thread":"hb3","hold":"hop-limit"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883378,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"b11","kind":"held-message","text":"lee''s help hb3 to demo is held, because the chain of messages has passed the hop limit of 6.\nyou do it","options":["yes","no"],"labels":["deliver it","dismiss it"],"room":"lib","member":"lee","member_id":"mem_43d40a27764e","raised_at":1000000.0,"subject":"hb3","task":3,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883379,1000000.0,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_43d40a27764e","name":"lee"},"round":"r46","task":3,"outcome":"done","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(3298534883380,1000000.0,0.0,3,CAST('{"type":"DeliveryEnded","member":{"id":"mem_43d40a27764e","name":"lee"},"message":"m40","sender":{"id":"room/demo","name":"demo/ada"},"task":3,"outcome":"done","reply":"m51"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883381,1000000.0,0.0,NULL,CAST('{"type":"HelpAnswered","news":{"thread":"ha3","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":3,"hop":7}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883382,1000000.0,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_43d40a27764e","messages":["m43"]}' AS BLOB));
INSERT INTO "events" VALUES(3298534883383,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"53:help.news:help"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'help',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/demo',NULL,NULL,0);
INSERT INTO "streams" VALUES(3,'room/lib',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
