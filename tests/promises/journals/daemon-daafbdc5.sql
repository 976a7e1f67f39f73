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
INSERT INTO "events" VALUES(1099511627777,1798757190.5625,0.0625,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB),1387209442);
INSERT INTO "events" VALUES(1099511627778,1798757190.5625,0.0625,NULL,CAST('{"type":"FingerprintNoted","room":"project","fingerprint":"inode 2614635 changed 1798757189623205042"}' AS BLOB),4155942843);
INSERT INTO "events" VALUES(2199023255553,1798757190.625,0.125,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_23d20856e255","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py","vendor=/scratch/ada.json"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),4271691916);
INSERT INTO "events" VALUES(2199023255554,1798757190.625,0.125,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_23d20856e255","name":"ada"}}' AS BLOB),2687552646);
INSERT INTO "events" VALUES(2199023255555,1798757190.625,0.125,NULL,CAST('{"type":"LaunchOrdered","member":"mem_23d20856e255","epoch":1}' AS BLOB),1985732152);
INSERT INTO "events" VALUES(2199023255556,1798757190.625,0.125,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_23d20856e255"}' AS BLOB),2170899224);
INSERT INTO "events" VALUES(2199023255557,1798757191.3125,0.8125,NULL,CAST('{"type":"AgentOffered","member":"mem_23d20856e255","offer":{"modes":[{"value":"careful","label":"Careful"},{"value":"bold","label":"Bold"}]}}' AS BLOB),1068272168);
INSERT INTO "events" VALUES(2199023255558,1798757191.3125,0.8125,NULL,CAST('{"type":"AgentSettingsReported","member":"mem_23d20856e255","in_force":{"mode":"careful"}}' AS BLOB),2651302558);
INSERT INTO "events" VALUES(2199023255559,1798757191.3125,0.8125,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_23d20856e255","revision":0}' AS BLOB),2626940625);
INSERT INTO "events" VALUES(2199023255560,1798757191.375,0.875,NULL,CAST('{"type":"BridgeAttached","member":"mem_23d20856e255","run":"0663f5cb6077d1dd5f61b168da","files":true}' AS BLOB),230480148);
INSERT INTO "events" VALUES(2199023255561,1798757191.375,0.875,NULL,CAST('{"type":"WatchTimed","due":1800.852108268}' AS BLOB),3712676924);
INSERT INTO "events" VALUES(2199023255562,1798757191.75,1.25,NULL,CAST('{"type":"MessageSent","message":{"id":"m10","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_23d20856e255","name":"ada"}],"kind":"message","text":"go on","task":1,"hop":1}}' AS BLOB),3944508876);
INSERT INTO "events" VALUES(2199023255563,1798757191.75,1.25,NULL,CAST('{"type":"RoundStarted","member":"mem_23d20856e255","messages":["m10"]}' AS BLOB),2823748500);
INSERT INTO "events" VALUES(2199023255564,1798757191.75,1.25,NULL,CAST('{"type":"WatchTimed","due":301.2222885030001}' AS BLOB),257408344);
INSERT INTO "events" VALUES(2199023255565,1798757191.8125,1.3125,NULL,CAST('{"type":"ToolCalled","member":{"id":"mem_23d20856e255","name":"ada"},"call":{"id":"list","title":"ls","status":"in_progress","arguments":"{\"call\": \"ls\"}"}}' AS BLOB),583636100);
INSERT INTO "events" VALUES(2199023255566,1798757191.8125,1.3125,NULL,CAST('{"type":"ToolCalled","member":{"id":"mem_23d20856e255","name":"ada"},"call":{"id":"test","title":"pytest -v","status":"in_progress","arguments":"{\"call\": \"pytest -v\"}"}}' AS BLOB),1486681273);
INSERT INTO "events" VALUES(2199023255567,1798757191.8125,1.3125,NULL,CAST('{"type":"ToolCalled","member":{"id":"mem_23d20856e255","name":"ada"},"call":{"id":"test","title":"pytest -v","status":"failed","arguments":"{\"call\": \"pytest -v\"}"}}' AS BLOB),274327699);
INSERT INTO "events" VALUES(2199023255568,1798757191.8125,1.3125,NULL,CAST('{"type":"ToolCalled","member":{"id":"mem_23d20856e255","name":"ada"},"call":{"id":"edit","title":"Edit","status":"in_progress","arguments":"{\"file_path\": \"/shop/cart.py\"}"}}' AS BLOB),3839533002);
INSERT INTO "events" VALUES(2199023255569,1798757191.8125,1.3125,NULL,CAST('{"type":"ToolCalled","member":{"id":"mem_23d20856e255","name":"ada"},"call":{"id":"ask","title":"Find the callers","status":"in_progress","arguments":"{\"subagent_type\": \"Explore\"}"}}' AS BLOB),106902921);
INSERT INTO "events" VALUES(2199023255570,1798757191.875,1.375,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_23d20856e255","name":"ada"},"round":"r11","task":1,"outcome":"done","text":"It is mended.","seconds":0.126}' AS BLOB),256457749);
INSERT INTO "events" VALUES(2199023255571,1798757191.875,1.375,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_23d20856e255","name":"ada"},"message":"m10","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m18"}' AS BLOB),3723751652);
INSERT INTO "events" VALUES(2199023255572,1798757196.5625,6.0625,NULL,CAST('{"type":"ConversationReset","member":{"id":"mem_23d20856e255","name":"ada"}}' AS BLOB),671131894);
INSERT INTO "events" VALUES(2199023255573,1798757196.5625,6.0625,NULL,CAST('{"type":"MessageSent","message":{"id":"m21","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_23d20856e255","name":"ada"}],"kind":"message","text":"go on","task":2,"hop":1}}' AS BLOB),2822942910);
INSERT INTO "events" VALUES(2199023255574,1798757196.5625,6.0625,NULL,CAST('{"type":"RoundStarted","member":"mem_23d20856e255","messages":["m21"]}' AS BLOB),768771610);
INSERT INTO "events" VALUES(2199023255575,1798757196.75,6.25,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_23d20856e255","name":"ada"},"round":"r22","task":2,"outcome":"done","text":"Fresh.","seconds":0.176}' AS BLOB),2297440368);
INSERT INTO "events" VALUES(2199023255576,1798757196.75,6.25,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_23d20856e255","name":"ada"},"message":"m21","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m23"}' AS BLOB),3485267079);
INSERT INTO "events" VALUES(2199023255577,1798757197.25,6.75,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_23d20856e255","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),1472197733);
INSERT INTO "events" VALUES(3298534883329,1798757190.625,0.125,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py","vendor=/scratch/ada.json"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),4004370231);
INSERT INTO "events" VALUES(3298534883330,1798757190.625,0.125,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB),2193110745);
INSERT INTO "events" VALUES(3298534883331,1798757190.6875,0.1875,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB),1939866817);
INSERT INTO "events" VALUES(3298534883332,1798757190.6875,0.1875,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":1056,"started":2099.59,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"}}' AS BLOB),1321521641);
INSERT INTO "events" VALUES(3298534883333,1798757190.6875,0.1875,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB),1622778977);
INSERT INTO "events" VALUES(3298534883334,1798757190.6875,0.1875,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB),2089645410);
INSERT INTO "events" VALUES(3298534883335,1798757191.1875,0.6875,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":1056,"started":2099.59,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"}}' AS BLOB),943307326);
INSERT INTO "events" VALUES(3298534883336,1798757197.0625,6.5625,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB),1601935786);
INSERT INTO "events" VALUES(3298534883337,1798757197.25,6.75,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB),1915905483);
INSERT INTO "events" VALUES(3298534883338,1798757197.25,6.75,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r22","outcome":"done","text":"Fresh.","seconds":0.167,"context":{}}}' AS BLOB),250139206);
INSERT INTO "events" VALUES(3298534883339,1798757197.25,6.75,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB),623563391);
INSERT INTO "events" VALUES(4398046511105,1798757192.6875,2.1875,NULL,CAST('{"type":"DigestTimed","due":1798786800,"look":false}' AS BLOB),2250197012);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('5667c22def0333a37f2f78791ebdbeb7',0,'4a389966f204');
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','inode 2614635 changed 1798757189623205042',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
CREATE TABLE listings_checksum (checksum INTEGER NOT NULL);
INSERT INTO "listings_checksum" VALUES(8578115880);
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
INSERT INTO "receipts" VALUES(2,'0663f5cb532f61cff57f87def0','owner:',X'EEDC2779F9CF30E74D946E3B',CAST('{"name":"ada","id":"mem_23d20856e255","room":"project","coordinator":true,"first_task":null}' AS BLOB),1.79875719059673452372e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cb6cfb5c3530928d73f0','bridge:mem_23d20856e255',X'6F4B72D4ABB49FD4A8111DC2',X'6E756C6C',1.7987571913196475506e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cb6cfc408e787303a6cf','bridge:mem_23d20856e255',X'1007E7B74E40870C9A82F8E1',X'6E756C6C',1.79875719133019566537e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cb6d65bfcd6352256601','bridge:mem_23d20856e255',X'D4647967794E6F58E9FA5924',X'6E756C6C',1.79875719135072326656e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cb72fd1908854ee11353','owner:',X'CF241D4666F140A267070FC8',CAST('{"id":"m10","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79875719172090363503e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cb7385d5277e0d2c8bd8','bridge:mem_23d20856e255',X'759FD6F10B3435D4E1AA198C',X'6E756C6C',1.79875719178630280497e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cb7388166a7fee122ff1','bridge:mem_23d20856e255',X'E493AA23141A574EA9DAB34B',X'6E756C6C',1.79875719179421782491e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cb738a6c491843769535','bridge:mem_23d20856e255',X'6FC473534A42B4745A188C89',X'6E756C6C',1.7987571918104498386e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cb738d74c20213f9a57d','bridge:mem_23d20856e255',X'AAEC825ED73D6C773A8909C8',X'6E756C6C',1.7987571918278496265e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cb738e62b965751f0d0a','bridge:mem_23d20856e255',X'3C39EF9D14C99AFFE95F48CF',X'6E756C6C',1.79875719183630275723e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cb73f71471c28e2bbaec','bridge:mem_23d20856e255',X'B4C4319F8EBF69A6253361B0',X'6E756C6C',1.79875719184687113761e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cbbc6c87035e00fddea0','owner:',X'79B3E4C40A80B4561A2F85BC',CAST('{"name":"ada","id":"mem_23d20856e255","kind":"acp","agent":null,"role":"","cwd":"/scratch/project","model":null,"effort":null,"mode":null,"coordinator":true,"state":"wait","state_reason":"","presence":"up","removed":false,"trouble":"","round":null,"task":null,"since":1798757191.8468711,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":1,"usage":null,"worktree":null,"limit":null,"on":null,"unreachable":false,"work":[],"in_force":{"mode":"careful"},"context":null,"offer":null,"settings_due":"","refusal":"","grants":[]}' AS BLOB),1.79875719653405404096e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cbbce96785ceda7165d2','owner:',X'F33CC6DBAE803530931CB93B',CAST('{"id":"m21","task":2,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.798757196560501337e+09);
INSERT INTO "receipts" VALUES(2,'0663f5cbbfa509578041a73f5e','bridge:mem_23d20856e255',X'C998BE75F91BDE1414C18884',X'6E756C6C',1.79875719673639822013e+09);
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_23d20856e255',X'149041DE366991D51A97295D',X'6E756C6C',1.79875719724886465071e+09);
INSERT INTO "receipts" VALUES(3,'0663f5cb6a859c267f91f49cf4','bridge:mem_23d20856e255',X'7143959F6E1B1C933622C10D',X'6E756C6C',1.79875719116597175594e+09);
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_23d20856e255','actor:room/project',X'4532FB3C14368ED079673027',X'6E756C6C',1.79875719063423466677e+09);
INSERT INTO "receipts" VALUES(4,'0663f5cb6077d1dd5f61b168da:1','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C',1.79875719265843772888e+09);
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, archive_rows INTEGER NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,3.01222288503000072516e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_23d20856e255',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'chief',1798786800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
CREATE TRIGGER archive_goes_with_snapshot AFTER DELETE ON snapshots
BEGIN DELETE FROM archive WHERE stream = old.stream; END;
COMMIT;
