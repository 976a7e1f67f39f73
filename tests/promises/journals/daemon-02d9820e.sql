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
INSERT INTO "events" VALUES(1099511627777,1798757121.875,0.0,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB),515397457);
INSERT INTO "events" VALUES(1099511627778,1798757121.875,0.0,NULL,CAST('{"type":"FingerprintNoted","room":"project","fingerprint":"inode 2596923 changed 1798757121343793138"}' AS BLOB),2181308467);
INSERT INTO "events" VALUES(2199023255553,1798757121.875,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_b17e401517f2","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory","busy"],"effort":"high","variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),2380367157);
INSERT INTO "events" VALUES(2199023255554,1798757121.875,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_b17e401517f2","name":"ada"}}' AS BLOB),4175660378);
INSERT INTO "events" VALUES(2199023255555,1798757121.875,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_b17e401517f2","epoch":1}' AS BLOB),2472966756);
INSERT INTO "events" VALUES(2199023255556,1798757121.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_b17e401517f2"}' AS BLOB),3307590681);
INSERT INTO "events" VALUES(2199023255557,1798757121.875,0.0,NULL,CAST('{"type":"AgentOffered","member":"mem_b17e401517f2","offer":{"commands":[{"name":"model","description":"Switch the model","hint":"NAME"},{"name":"trust","description":"Ask for nothing"}]}}' AS BLOB),3367704255);
INSERT INTO "events" VALUES(2199023255558,1798757121.875,0.0,NULL,CAST('{"type":"AgentOffered","member":"mem_b17e401517f2","offer":{"commands":[{"name":"model","description":"Switch the model","hint":"NAME"},{"name":"trust","description":"Ask for nothing"}],"modes":[{"value":"plan","label":"plan"},{"value":"default","label":"default"},{"value":"acceptEdits","label":"acceptEdits"},{"value":"bypass","label":"bypass"}],"models":[{"value":"small","label":"small"},{"value":"large","label":"large"},{"value":"plain","label":"plain"}],"efforts":[{"value":"low","label":"low"},{"value":"high","label":"high"}],"images":true}}' AS BLOB),2499787137);
INSERT INTO "events" VALUES(2199023255559,1798757121.875,0.0,NULL,CAST('{"type":"AgentSettingsReported","member":"mem_b17e401517f2","in_force":{"model":"small","effort":"high","mode":"default"}}' AS BLOB),1628697034);
INSERT INTO "events" VALUES(2199023255560,1798757121.875,0.0,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_b17e401517f2","revision":0}' AS BLOB),3218642156);
INSERT INTO "events" VALUES(2199023255561,1798757121.875,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_b17e401517f2","run":"0663f5c749c6ce28363078ce40","files":true}' AS BLOB),1733497107);
INSERT INTO "events" VALUES(2199023255562,1798757121.875,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB),2094555337);
INSERT INTO "events" VALUES(2199023255563,1798757121.875,0.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_b17e401517f2","name":"ada"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory","busy"],"model":"larg","effort":"high","variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),110331513);
INSERT INTO "events" VALUES(2199023255564,1798757121.875,0.0,NULL,CAST('{"type":"AgentSettingsChosen","member":"mem_b17e401517f2","before":{"model":null},"is_unlisted":true}' AS BLOB),880227764);
INSERT INTO "events" VALUES(2199023255565,1798757121.875,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m13","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_b17e401517f2","name":"ada"}],"kind":"message","text":"show","task":1,"hop":1}}' AS BLOB),2125221740);
INSERT INTO "events" VALUES(2199023255566,1798757121.875,0.0,NULL,CAST('{"type":"AgentSettingsRefused","member":{"id":"mem_b17e401517f2","name":"ada"},"refused":["model"],"text":"ada has no model \"larg\". Choose from: small, large, plain. Its model stays the default."}' AS BLOB),2220074184);
INSERT INTO "events" VALUES(2199023255567,1798757121.875,0.0,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_b17e401517f2","revision":1}' AS BLOB),3594587680);
INSERT INTO "events" VALUES(2199023255568,1798757121.875,0.0,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_b17e401517f2","revision":2}' AS BLOB),1584227729);
INSERT INTO "events" VALUES(2199023255569,1798757121.875,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_b17e401517f2","messages":["m13"]}' AS BLOB),263496514);
INSERT INTO "events" VALUES(2199023255570,1798757121.875,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB),675535862);
INSERT INTO "events" VALUES(2199023255571,1798757121.875,0.0,NULL,CAST('{"type":"Remarked","member":{"id":"mem_b17e401517f2","name":"ada"},"text":"[cosd] /checkout/.venv/bin/python has not loaded the room''s tools, so it can answer but not delegate. `cos doctor` tries cosd''s MCP server. If that works, look in the agent''s own log."}' AS BLOB),2398771552);
INSERT INTO "events" VALUES(2199023255572,1798757121.875,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_b17e401517f2","name":"ada"},"round":"r17","task":1,"outcome":"done","text":"small high default","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.0}' AS BLOB),4222818589);
INSERT INTO "events" VALUES(2199023255573,1798757121.875,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_b17e401517f2","name":"ada"},"message":"m13","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m20"}' AS BLOB),1718464900);
INSERT INTO "events" VALUES(2199023255574,1798757121.875,0.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_b17e401517f2","name":"ada"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory","busy"],"model":"unlisted","effort":"high","variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),3047334220);
INSERT INTO "events" VALUES(2199023255575,1798757121.875,0.0,NULL,CAST('{"type":"AgentSettingsChosen","member":"mem_b17e401517f2","before":{"model":null},"is_unlisted":true}' AS BLOB),3635655413);
INSERT INTO "events" VALUES(2199023255576,1798757121.875,0.0,NULL,CAST('{"type":"AgentSettingsReported","member":"mem_b17e401517f2","in_force":{"model":"unlisted","effort":"high","mode":"default"}}' AS BLOB),890254735);
INSERT INTO "events" VALUES(2199023255577,1798757121.875,0.0,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_b17e401517f2","revision":3}' AS BLOB),3606161479);
INSERT INTO "events" VALUES(2199023255578,1798757121.875,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m26","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_b17e401517f2","name":"ada"}],"kind":"message","text":"show","task":2,"hop":1}}' AS BLOB),108635389);
INSERT INTO "events" VALUES(2199023255579,1798757121.875,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_b17e401517f2","messages":["m26"]}' AS BLOB),546299462);
INSERT INTO "events" VALUES(2199023255580,1798757121.875,0.0,NULL,CAST('{"type":"ModelProven","member":"mem_b17e401517f2"}' AS BLOB),237644012);
INSERT INTO "events" VALUES(2199023255581,1798757121.875,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_b17e401517f2","name":"ada"},"round":"r27","task":2,"outcome":"done","text":"unlisted high default","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.0}' AS BLOB),2143392263);
INSERT INTO "events" VALUES(2199023255582,1798757121.875,0.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_b17e401517f2","name":"ada"},"message":"m26","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m29"}' AS BLOB),2461941423);
INSERT INTO "events" VALUES(2199023255583,1798758981.875,1860.0,NULL,CAST('{"type":"WatchTimed","due":null}' AS BLOB),95347352);
INSERT INTO "events" VALUES(2199023255584,1798758981.875,1860.0,NULL,CAST('{"type":"MemberParked","member":"mem_b17e401517f2"}' AS BLOB),848013033);
INSERT INTO "events" VALUES(2199023255585,1798758981.875,1860.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_b17e401517f2","name":"ada"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory","busy"],"model":"x","effort":"high","variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),4014763432);
INSERT INTO "events" VALUES(2199023255586,1798758981.875,1860.0,NULL,CAST('{"type":"AgentSettingsChosen","member":"mem_b17e401517f2","before":{"model":"unlisted"},"is_unlisted":true}' AS BLOB),2967144300);
INSERT INTO "events" VALUES(2199023255587,1798758981.875,1860.0,NULL,CAST('{"type":"AgentSettingsRefused","member":{"id":"mem_b17e401517f2","name":"ada"},"refused":["model"],"text":"ada has no model \"x\". Choose from: small, large, plain. Its model stays unlisted."}' AS BLOB),2152903495);
INSERT INTO "events" VALUES(2199023255588,1798758981.875,1860.0,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_b17e401517f2","revision":4}' AS BLOB),2602157506);
INSERT INTO "events" VALUES(2199023255589,1798758981.875,1860.0,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_b17e401517f2","revision":5}' AS BLOB),1560574273);
INSERT INTO "events" VALUES(2199023255590,1798758981.875,1860.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_b17e401517f2","name":"ada"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory","busy"],"model":"plain","effort":"high","variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),2159056212);
INSERT INTO "events" VALUES(2199023255591,1798758981.875,1860.0,NULL,CAST('{"type":"AgentSettingsChosen","member":"mem_b17e401517f2","before":{"model":"unlisted"}}' AS BLOB),3579372552);
INSERT INTO "events" VALUES(2199023255592,1798758981.875,1860.0,NULL,CAST('{"type":"AgentOffered","member":"mem_b17e401517f2","offer":{"commands":[{"name":"model","description":"Switch the model","hint":"NAME"},{"name":"trust","description":"Ask for nothing"}],"modes":[{"value":"plan","label":"plan"},{"value":"default","label":"default"},{"value":"acceptEdits","label":"acceptEdits"},{"value":"bypass","label":"bypass"}],"models":[{"value":"small","label":"small"},{"value":"large","label":"large"},{"value":"plain","label":"plain"}],"images":true}}' AS BLOB),3410998826);
INSERT INTO "events" VALUES(2199023255593,1798758981.875,1860.0,NULL,CAST('{"type":"AgentSettingsReported","member":"mem_b17e401517f2","in_force":{"model":"plain","mode":"default"}}' AS BLOB),1849392284);
INSERT INTO "events" VALUES(2199023255594,1798758981.875,1860.0,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_b17e401517f2","revision":6}' AS BLOB),1210773594);
INSERT INTO "events" VALUES(2199023255595,1798760841.875,3720.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m43","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_b17e401517f2","name":"ada"}],"kind":"message","text":"hold /scratch/fifo","task":3,"hop":1}}' AS BLOB),1998215842);
INSERT INTO "events" VALUES(2199023255596,1798760841.875,3720.0,NULL,CAST('{"type":"RoundStarted","member":"mem_b17e401517f2","messages":["m43"]}' AS BLOB),330518898);
INSERT INTO "events" VALUES(2199023255597,1798760841.875,3720.0,NULL,CAST('{"type":"WatchTimed","due":4020.0}' AS BLOB),1929273928);
INSERT INTO "events" VALUES(2199023255598,1798760841.875,3720.0,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_b17e401517f2","name":"ada"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory","busy"],"model":"large","effort":"high","variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),4231807976);
INSERT INTO "events" VALUES(2199023255599,1798760841.875,3720.0,NULL,CAST('{"type":"AgentSettingsChosen","member":"mem_b17e401517f2","before":{"model":"plain"}}' AS BLOB),3664033735);
INSERT INTO "events" VALUES(2199023255600,1798760841.875,3720.0,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_b17e401517f2","revision":7,"deferred":true}' AS BLOB),1905894271);
INSERT INTO "events" VALUES(2199023255601,1798760841.875,3720.0,NULL,CAST('{"type":"ContextMeasured","member":"mem_b17e401517f2","context":{"used":2000,"size":8000}}' AS BLOB),4034203971);
INSERT INTO "events" VALUES(2199023255602,1798760841.875,3720.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_b17e401517f2","name":"ada"},"round":"r44","task":3,"outcome":"done","text":"plain high default","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.0}' AS BLOB),4191465997);
INSERT INTO "events" VALUES(2199023255603,1798760841.875,3720.0,3,CAST('{"type":"DeliveryEnded","member":{"id":"mem_b17e401517f2","name":"ada"},"message":"m43","sender":{"id":"owner","name":"owner"},"task":3,"outcome":"done","reply":"m50"}' AS BLOB),1175560237);
INSERT INTO "events" VALUES(2199023255604,1798760841.875,3720.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m52","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_b17e401517f2","name":"ada"}],"kind":"message","text":"show","task":4,"hop":1}}' AS BLOB),3220526109);
INSERT INTO "events" VALUES(2199023255605,1798760841.875,3720.0,NULL,CAST('{"type":"RoundStarted","member":"mem_b17e401517f2","messages":["m52"]}' AS BLOB),2423730634);
INSERT INTO "events" VALUES(2199023255606,1798760841.875,3720.0,NULL,CAST('{"type":"AgentOffered","member":"mem_b17e401517f2","offer":{"commands":[{"name":"model","description":"Switch the model","hint":"NAME"},{"name":"trust","description":"Ask for nothing"}],"modes":[{"value":"plan","label":"plan"},{"value":"default","label":"default"},{"value":"acceptEdits","label":"acceptEdits"},{"value":"bypass","label":"bypass"}],"models":[{"value":"small","label":"small"},{"value":"large","label":"large"},{"value":"plain","label":"plain"}],"efforts":[{"value":"low","label":"low"},{"value":"high","label":"high"}],"images":true}}' AS BLOB),454037798);
INSERT INTO "events" VALUES(2199023255607,1798760841.875,3720.0,NULL,CAST('{"type":"AgentSettingsReported","member":"mem_b17e401517f2","in_force":{"model":"large","effort":"high","mode":"default"}}' AS BLOB),1478195954);
INSERT INTO "events" VALUES(2199023255608,1798760841.875,3720.0,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_b17e401517f2","revision":7}' AS BLOB),1965773653);
INSERT INTO "events" VALUES(2199023255609,1798760841.875,3720.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_b17e401517f2","name":"ada"},"round":"r53","task":4,"outcome":"done","text":"large high default","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.0}' AS BLOB),3117775314);
INSERT INTO "events" VALUES(2199023255610,1798760841.875,3720.0,4,CAST('{"type":"DeliveryEnded","member":{"id":"mem_b17e401517f2","name":"ada"},"message":"m52","sender":{"id":"owner","name":"owner"},"task":4,"outcome":"done","reply":"m57"}' AS BLOB),2551991059);
INSERT INTO "events" VALUES(2199023255611,1798760841.875,3720.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_b17e401517f2","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),3342837908);
INSERT INTO "events" VALUES(3298534883329,1798757121.875,0.0,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory","busy"],"effort":"high","variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),1200602364);
INSERT INTO "events" VALUES(3298534883330,1798757121.875,0.0,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB),345661878);
INSERT INTO "events" VALUES(3298534883331,1798757121.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB),3754261979);
INSERT INTO "events" VALUES(3298534883332,1798757121.875,0.0,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":28461,"started":2031.01,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"}}' AS BLOB),3515279867);
INSERT INTO "events" VALUES(3298534883333,1798757121.875,0.0,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB),190862893);
INSERT INTO "events" VALUES(3298534883334,1798757121.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB),2769104713);
INSERT INTO "events" VALUES(3298534883335,1798757121.875,0.0,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":28461,"started":2031.01,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"}}' AS BLOB),3981948271);
INSERT INTO "events" VALUES(3298534883336,1798760841.875,3720.0,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB),3411940233);
INSERT INTO "events" VALUES(3298534883337,1798760841.875,3720.0,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB),2204725844);
INSERT INTO "events" VALUES(3298534883338,1798760841.875,3720.0,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r53","outcome":"done","text":"large high default","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.004,"context":{"used":2000,"size":8000}}}' AS BLOB),69755661);
INSERT INTO "events" VALUES(3298534883339,1798760841.875,3720.0,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB),2094380092);
INSERT INTO "events" VALUES(4398046511105,1798758981.875,1860.0,NULL,CAST('{"type":"DigestTimed","due":1798786800,"look":false}' AS BLOB),1161039514);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('906856a09b6874874889431dbc90a326',0,'847c23224e86');
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','inode 2596923 changed 1798757121343793138',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
CREATE TABLE listings_checksum (checksum INTEGER NOT NULL);
INSERT INTO "listings_checksum" VALUES(8150466115);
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
INSERT INTO "receipts" VALUES(2,'0663f5c74155d972fbc4ab725d','owner:',X'B692250976EC7E96F632153F',CAST('{"name":"ada","id":"mem_b17e401517f2","room":"project","coordinator":true,"first_task":null}' AS BLOB),1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c754a884f66bae3f30a1','bridge:mem_b17e401517f2',X'A512634895C59E80164AA1CF',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c754c7abb997c66004e9','bridge:mem_b17e401517f2',X'43BA8E48B70954B3369D9D82',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c754cf061e264d7e6b67','bridge:mem_b17e401517f2',X'1007E7B74E40870C9A82F8E1',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c7550157c3b3a16cee90','bridge:mem_b17e401517f2',X'D4647967794E6F58E9FA5924',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c7552032003688dc50b0','owner:',X'1BEA768159488A01D1253161',CAST('{"name":"ada","id":"mem_b17e401517f2","kind":"acp","agent":null,"role":"","cwd":"/scratch/project","model":"larg","effort":"high","mode":null,"coordinator":true,"state":"wait","state_reason":"","presence":"up","removed":false,"trouble":"","round":null,"task":null,"since":1798757121.9026358,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":0,"usage":null,"worktree":null,"limit":null,"on":null,"unreachable":false,"work":[],"in_force":{"model":"small","effort":"high","mode":"default"},"context":null,"offer":null,"settings_due":"soon","refusal":"","grants":[]}' AS BLOB),1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c755382037c342ad4afb','owner:',X'89DAAF0D183228619965DFCD',CAST('{"id":"m13","task":1,"status":"sent","deliveries":[{"member":"ada","state":"queued"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c755541b786f2a396c26','bridge:mem_b17e401517f2',X'57F1C3DC0E1E3E791996ECEC',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c75580f95b1b64677c42','bridge:mem_b17e401517f2',X'D6EA2FFC15BFDB6275E0A21D',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c755e61b9c73be42bea8','bridge:mem_b17e401517f2',X'485575F221CCF00701C3B64E',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c7561b470a6483d83cd4','bridge:mem_b17e401517f2',X'2B6EDA0D3A28C6C8459E73A9',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c7563a0aa26906c7b088','owner:',X'FD5CB5E96F51C5773818AE67',CAST('{"name":"ada","id":"mem_b17e401517f2","kind":"acp","agent":null,"role":"","cwd":"/scratch/project","model":"unlisted","effort":"high","mode":null,"coordinator":true,"state":"wait","state_reason":"","presence":"up","removed":false,"trouble":"","round":null,"task":null,"since":1798757121.9026358,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":1,"usage":{"input_tokens":7,"output_tokens":3},"worktree":null,"limit":null,"on":null,"unreachable":false,"work":[],"in_force":{"model":"small","effort":"high","mode":"default"},"context":null,"offer":null,"settings_due":"soon","refusal":"","grants":[]}' AS BLOB),1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c75661f63396a13a7492','bridge:mem_b17e401517f2',X'36D0D476ECA7AF714B0151F9',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c7566655f6f45e9efb9f','bridge:mem_b17e401517f2',X'4C9EE74C5FFA15A5E81B3288',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c7568c8468597f2187f7','owner:',X'89DAAF0D183228619965DFCD',CAST('{"id":"m26","task":2,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c757001696563dcda91d','bridge:mem_b17e401517f2',X'8BD96DA0A3EC78E71C7D3019',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c75b9de3840a8935a530','owner:',X'42D1E46E1975032D4BC5D054',CAST('{"name":"ada","id":"mem_b17e401517f2","kind":"acp","agent":null,"role":"","cwd":"/scratch/project","model":"x","effort":"high","mode":null,"coordinator":true,"state":"wait","state_reason":"parked","presence":"up","removed":false,"trouble":"","round":null,"task":null,"since":1798757121.9026358,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":2,"usage":{"input_tokens":14,"output_tokens":6},"worktree":null,"limit":null,"on":null,"unreachable":false,"work":[],"in_force":{"model":"unlisted","effort":"high","mode":"default"},"context":null,"offer":null,"settings_due":"soon","refusal":"","grants":[]}' AS BLOB),1.79875898190263581273e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c75d1a0308550879f76e','bridge:mem_b17e401517f2',X'E5DB1AE7E108FE91C9227249',X'6E756C6C',1.79875898190263581273e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c7600f689adea6c7c4db','bridge:mem_b17e401517f2',X'F139081A5098FF332F3E7C2C',X'6E756C6C',1.79875898190263581273e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c760b3fb25335b8d61a6','owner:',X'B41497644ABDAD75D10F61DE',CAST('{"name":"ada","id":"mem_b17e401517f2","kind":"acp","agent":null,"role":"","cwd":"/scratch/project","model":"plain","effort":"high","mode":null,"coordinator":true,"state":"wait","state_reason":"parked","presence":"up","removed":false,"trouble":"","round":null,"task":null,"since":1798757121.9026358,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":2,"usage":{"input_tokens":14,"output_tokens":6},"worktree":null,"limit":null,"on":null,"unreachable":false,"work":[],"in_force":{"model":"unlisted","effort":"high","mode":"default"},"context":null,"offer":null,"settings_due":"soon","refusal":"","grants":[]}' AS BLOB),1.79875898190263581273e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c7634d5963d2da176bbb','bridge:mem_b17e401517f2',X'6E6EF06E59DC9D017691D9DC',X'6E756C6C',1.79875898190263581273e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c7634d7ba6dc51da6154','bridge:mem_b17e401517f2',X'8F6C96A781052F0CF41F6AB8',X'6E756C6C',1.79875898190263581273e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c764d6c97b585b27004b','owner:',X'F93B2CD429C4E278FC5E323D',CAST('{"id":"m43","task":3,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79876084190263581274e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c769eaa3737923aad47d','owner:',X'C24CAA7BEF82544E18CFDF4A',CAST('{"name":"ada","id":"mem_b17e401517f2","kind":"acp","agent":null,"role":"","cwd":"/scratch/project","model":"large","effort":"high","mode":null,"coordinator":true,"state":"active","state_reason":"","presence":"up","removed":false,"trouble":"","round":"r44","task":3,"since":1798760841.9026358,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":3,"usage":{"input_tokens":14,"output_tokens":6},"worktree":null,"limit":null,"on":null,"unreachable":false,"work":[{"message":"m43","task":3,"sender":"owner","title":"hold /scratch/fifo","state":"running","since":1798760841.9026358,"waits_for":[]}],"in_force":{"model":"plain","mode":"default"},"context":null,"offer":null,"settings_due":"soon","refusal":"","grants":[]}' AS BLOB),1.79876084190263581274e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c76a07cf11ea419fc87b','bridge:mem_b17e401517f2',X'DA71E2871251C12638F250E5',X'6E756C6C',1.79876084190263581274e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c76a7362e0e902702332','bridge:mem_b17e401517f2',X'A002C0B3D341F35D2F672B7D',X'6E756C6C',1.79876084190263581274e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c76a8571725c21f26e73','owner:',X'89DAAF0D183228619965DFCD',CAST('{"id":"m52","task":4,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79876084190263581274e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c76a88da6e99f984ff53','bridge:mem_b17e401517f2',X'B455B6273BCB4C8DB929A8C7',X'6E756C6C',1.79876084190263581274e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c76a9cc6a8f710eaaf13','bridge:mem_b17e401517f2',X'20D1F62AF34B2CB23AB48F2B',X'6E756C6C',1.79876084190263581274e+09);
INSERT INTO "receipts" VALUES(2,'0663f5c76ab2027134c347fd43','bridge:mem_b17e401517f2',X'D7BD84A76371FEC0B206ED8C',X'6E756C6C',1.79876084190263581274e+09);
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_b17e401517f2',X'0D3BDC9986668755B36D32BA',X'6E756C6C',1.79876084190263581274e+09);
INSERT INTO "receipts" VALUES(3,'0663f5c7532fe147d30ac1b613','bridge:mem_b17e401517f2',X'7143959F6E1B1C933622C10D',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_b17e401517f2','actor:room/project',X'27D551096F8C6AE313A9201E',X'6E756C6C',1.79875712190263581271e+09);
INSERT INTO "receipts" VALUES(4,'0663f5c749c6ce28363078ce40:1','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C',1.79875898190263581273e+09);
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, archive_rows INTEGER NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,4020.0,0);
INSERT INTO "streams" VALUES(3,'member/mem_b17e401517f2',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'chief',1798786800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
CREATE TRIGGER archive_goes_with_snapshot AFTER DELETE ON snapshots
BEGIN DELETE FROM archive WHERE stream = old.stream; END;
COMMIT;
