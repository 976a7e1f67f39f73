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
INSERT INTO "events" VALUES(1099511627777,1.79827499778897118565e+09,7.24113570000781692215e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827499794901394841e+09,2.32453402000032838259e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827499794901394841e+09,2.32453402000032838259e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827499794901394841e+09,2.32453402000032838259e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827499811350655558e+09,3.96947748000002320623e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827499911638474467e+09,1.39982444400004624185e+00,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"0663858672848fc885b175ce98"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.7982749991378540993e+09,1.42129390299999158742e+00,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_23493c7029ad","name":"bill"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.7982749991378540993e+09,1.42129390299999158742e+00,NULL,CAST('{"type":"LaunchOrdered","member":"mem_23493c7029ad","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827499919277858731e+09,1.47621777000006204616e+00,NULL,CAST('{"type":"DebtSettled","id":"7:member.launch:member/mem_23493c7029ad"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827499927080631256e+09,1.55424594700002671743e+00,NULL,CAST('{"type":"BridgeAttached","member":"mem_23493c7029ad","run":"0663858672848fc885b175ce98"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827499929502797131e+09,1.57846866200009117164e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m10","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"helo","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827499929502797131e+09,1.57846866200009117164e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m10"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827499929502797131e+09,1.57846866200009117164e+00,NULL,CAST('{"type":"WatchTimed","due":301.5784686620001}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.7982749993434386254e+09,1.62687808700002278783e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r11","task":1,"outcome":"done","text":"helo","seconds":0.048}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.7982749993434386254e+09,1.62687808700002278783e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m10","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m13"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1798275000.1666,2.45004234100008488894e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m15","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"hello","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1798275000.1666,2.45004234100008488894e+00,NULL,CAST('{"type":"MessageEdited","message":"m10","replacement":"m15"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1798275000.1666,2.45004234100008488894e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m15"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79827500028668498996e+09,2.57012447300007806916e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r17","task":1,"outcome":"done","text":"hello","seconds":0.12}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79827500028668498996e+09,2.57012447300007806916e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m15","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79827500030873250959e+09,2.59217190900005789444e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m20","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_23493c7029ad","name":"bill"}],"kind":"message","text":"one","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79827500030873250959e+09,2.59217190900005789444e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_23493c7029ad","messages":["m20"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.79827500032652211185e+09,2.60996167799999057024e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m22","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_23493c7029ad","name":"bill"}],"kind":"message","text":"two","task":3,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79827500117934560783e+09,3.46278516100005617772e+00,3,CAST('{"type":"DeliveryEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"message":"m22","sender":{"id":"owner","name":"owner"},"task":3,"outcome":"cancelled","reason":"The owner withdrew it."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79827500124208259583e+09,3.5255222880000474106e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"round":"r21","task":2,"outcome":"done","seconds":0.933}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.79827500124208259583e+09,3.5255222880000474106e+00,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"message":"m20","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m24"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.79827500212061572077e+09,4.40405543500003204826e+00,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_23493c7029ad","name":"bill"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1.79827500212061572077e+09,4.40405543500003204826e+00,NULL,CAST('{"type":"MemberTold","member":"mem_23493c7029ad","text":"Hand-off: the owner has made you the coordinator, in place of ada.\nGoal: none\nNo plan is under way.\nOpen tasks: none.\nroom_read shows the plan and the latest replies, and pages back through the rest."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1.7982750026834676266e+09,4.96690883200005828257e+00,NULL,CAST('{"type":"MemberLeaving","member":"mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1.7982750026834676266e+09,4.96690883200005828257e+00,NULL,CAST('{"type":"MemberLeaving","member":"mem_23493c7029ad"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1.7982750026834676266e+09,4.96690883200005828257e+00,NULL,CAST('{"type":"RoomClosed"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1.7982750026834676266e+09,4.96690883200005828257e+00,NULL,CAST('{"type":"StopOrdered","member":"mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1.7982750026834676266e+09,4.96690883200005828257e+00,NULL,CAST('{"type":"StopOrdered","member":"mem_23493c7029ad"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1.79827500273897957806e+09,5.02241922500002146989e+00,NULL,CAST('{"type":"DebtSettled","id":"32:member.stop:member/mem_23493c7029ad"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255586,1.79827500273897957806e+09,5.02241922500002146989e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255587,1.79827500273897957806e+09,5.02241922500002146989e+00,NULL,CAST('{"type":"MemberRemoved","member":{"id":"mem_23493c7029ad","name":"bill"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255588,1.79827500274059844014e+09,5.02403864800010069302e+00,NULL,CAST('{"type":"DebtSettled","id":"31:member.stop:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255589,1.79827500291264820095e+09,5.1960885360000474975e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255590,1.79827500291264820095e+09,5.1960885360000474975e+00,NULL,CAST('{"type":"MemberRemoved","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827499805388927459e+09,3.37330881000070803565e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827499805388927459e+09,3.37330881000070803565e-01,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827499817426013947e+09,4.57699849000050562608e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827499817426013947e+09,4.57699849000050562608e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":21572,"started":866.79,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827499817426013947e+09,4.57699849000050562608e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827499819117665293e+09,4.74616442000069582718e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79827499911026763915e+09,1.3937079820000235486e+00,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":21572,"started":866.79,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827500268977713581e+09,4.97321785400004046096e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79827500290826344494e+09,5.19170310900005915755e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79827500290826344494e+09,5.19170310900005915755e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r17","outcome":"done","text":"hello"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827500293941473959e+09,5.22285432900002888345e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827499916877889631e+09,1.45221981899999263987e+00,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511106,1.79827499916877889631e+09,1.45221981899999263987e+00,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511107,1.7982749992172381878e+09,1.50067917800004124728e+00,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511108,1.79827500270179462425e+09,4.98523577800006,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511109,1.79827500270179462425e+09,4.98523577800006,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511110,1.79827500275071096424e+09,5.0341510540000626861e+00,NULL,CAST('{"type":"DebtSettled","id":"5:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138881,1.79827500005796408651e+09,2.34140358000001924665e+00,NULL,CAST('{"type":"DigestTimed","due":1798354800,"look":false}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('closed','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(2,'066385865aa4cf6d8bc6526ef7','owner:',X'77FE35457B064E8259F27761',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858687deda738158a2c3a2','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385868828442fd174ca7c8f','owner:',X'E2595BAABEA2281E3A1FF491',CAST('{"name":"bill","id":"mem_23493c7029ad","room":"project","epoch":1}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638586892c5c7ea3905eb3e1','bridge:mem_23493c7029ad',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385868a7e413796ebbb3529','owner:',X'CFAA186B6C2A84FD5373C1ED',CAST('{"id":"m10","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385868b54cff76d92bf2763','bridge:mem_e55260540f4d',X'7E3AA6F668694209D310E4FE',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385869784c8ecc64a299e0e','owner:',X'B9BACABA1719962BD761B494',CAST('{"id":"m15","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858699abab997241948335','bridge:mem_e55260540f4d',X'E72FC5FD9EA26363CD39FA25',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385869a120525c8c61b94c0','owner:',X'D3B34EF885AA4B98D9BE421B',CAST('{"id":"m20","task":2,"status":"sent","deliveries":[{"member":"bill","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385869a577fd733e7d395ae','owner:',X'41A396562240E8BD09020AE1',CAST('{"id":"m22","task":3,"status":"sent","deliveries":[{"member":"bill","state":"queued"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638586a723c05c86f16dec94','owner:',X'091DFB7D020485C26335517A',CAST('{"id":"m22","members":["bill"]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638586a81ccfe3ddadf29840','bridge:mem_23493c7029ad',X'3412E60384F55127523F312B',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638586b5b3e2697a65c5cb38','owner:',X'A3539A1D62D4D262B5071B1A',CAST('{"room":"project","members":[{"name":"ada","id":"mem_e55260540f4d","kind":"command","agent":null,"role":"","cwd":"/scratch/project","model":null,"effort":null,"mode":null,"coordinator":false,"state":"wait","state_reason":"","presence":"up","removed":false,"trouble":"","round":null,"task":null,"since":1798275000.286685,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":2,"usage":null,"worktree":null,"limit":null,"on":null,"unreachable":false},{"name":"bill","id":"mem_23493c7029ad","kind":"client","agent":null,"role":"","cwd":"","model":null,"effort":null,"mode":null,"coordinator":true,"state":"wait","state_reason":"","presence":"up","removed":false,"trouble":"","round":null,"task":null,"since":1798275001.2420826,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":1,"usage":null,"worktree":null,"limit":null,"on":null,"unreachable":false}],"tasks":[{"number":1,"title":"helo","status":"done"},{"number":2,"title":"one","status":"done"},{"number":3,"title":"two","status":"stopped"}],"asks":[],"cursor":27,"goal":"","paused":false,"closed":false,"revision":4,"plan":null,"threads":[],"links":{},"landings":[],"claims":[],"caps":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638586be40796cbc17554321','owner:',X'48770C3DE4815920BEEBAFD4',CAST('{"room":"project","members":[{"name":"ada","id":"mem_e55260540f4d","kind":"command","agent":null,"role":"","cwd":"/scratch/project","model":null,"effort":null,"mode":null,"coordinator":false,"state":"wait","state_reason":"stopping","presence":"stopping","removed":false,"trouble":"","round":null,"task":null,"since":1798275000.286685,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":2,"usage":null,"worktree":null,"limit":null,"on":null,"unreachable":false},{"name":"bill","id":"mem_23493c7029ad","kind":"client","agent":null,"role":"","cwd":"","model":null,"effort":null,"mode":null,"coordinator":true,"state":"wait","state_reason":"stopping","presence":"stopping","removed":false,"trouble":"","round":null,"task":null,"since":1798275001.2420826,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":1,"usage":null,"worktree":null,"limit":null,"on":null,"unreachable":false}],"tasks":[{"number":1,"title":"helo","status":"done"},{"number":2,"title":"one","status":"done"},{"number":3,"title":"two","status":"stopped"}],"asks":[],"cursor":32,"goal":"","paused":false,"closed":true,"revision":4,"plan":null,"threads":[],"links":{},"landings":[],"claims":[],"caps":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'64ACF10E6EC1119E036F1FA5',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'5:room.launch_ended:room/project','actor:member/mem_23493c7029ad',X'01AF6AB7E736089C22D49E75',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663858687a7f8d6b3f0a671cc','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'31:member.stop:member/mem_e55260540f4d','actor:room/project',X'613725257D2D165ED6AF83BC',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'286E30277839AB4B9B740ADE',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'06638586892c40db8775dfdf40','bridge:mem_23493c7029ad',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'32:member.stop:member/mem_23493c7029ad','actor:room/project',X'613725257D2D165ED6AF83BC',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'7:member.launch:member/mem_23493c7029ad','actor:room/project',X'F1F1AC0F0749F16F1024FA75',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'0663858672848fc885b175ce98:1','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,3.01578468662000091175e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'member/mem_23493c7029ad',NULL,NULL,0);
INSERT INTO "streams" VALUES(5,'chief',1798354800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
