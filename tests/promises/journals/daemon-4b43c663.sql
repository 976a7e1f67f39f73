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
INSERT INTO "events" VALUES(1099511627777,1798757499.1875,3.625,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB),1863239574);
INSERT INTO "events" VALUES(1099511627778,1798757499.1875,3.625,NULL,CAST('{"type":"FingerprintNoted","room":"project","fingerprint":"inode 2761276 changed 1798757492935267212"}' AS BLOB),363519084);
INSERT INTO "events" VALUES(2199023255553,1798757499.25,3.6875,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_cfa0458f9808","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),370465538);
INSERT INTO "events" VALUES(2199023255554,1798757499.25,3.6875,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_cfa0458f9808","name":"ada"}}' AS BLOB),1180455855);
INSERT INTO "events" VALUES(2199023255555,1798757499.25,3.6875,NULL,CAST('{"type":"LaunchOrdered","member":"mem_cfa0458f9808","epoch":1}' AS BLOB),2735743675);
INSERT INTO "events" VALUES(2199023255556,1798757499.25,3.75,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_cfa0458f9808"}' AS BLOB),2613031072);
INSERT INTO "events" VALUES(2199023255557,1798757500.0625,4.5625,NULL,CAST('{"type":"AgentOffered","member":"mem_cfa0458f9808","offer":{"commands":[{"name":"model","description":"Switch the model","hint":"NAME"},{"name":"trust","description":"Ask for nothing"}]}}' AS BLOB),4158934554);
INSERT INTO "events" VALUES(2199023255558,1798757500.0625,4.5625,NULL,CAST('{"type":"AgentOffered","member":"mem_cfa0458f9808","offer":{"commands":[{"name":"model","description":"Switch the model","hint":"NAME"},{"name":"trust","description":"Ask for nothing"}],"modes":[{"value":"plan","label":"plan"},{"value":"default","label":"default"},{"value":"acceptEdits","label":"acceptEdits"},{"value":"bypass","label":"bypass"}],"models":[{"value":"small","label":"small"},{"value":"large","label":"large"},{"value":"plain","label":"plain"}],"efforts":[{"value":"low","label":"low"},{"value":"high","label":"high"}],"images":true}}' AS BLOB),3701889259);
INSERT INTO "events" VALUES(2199023255559,1798757500.0625,4.5625,NULL,CAST('{"type":"AgentSettingsReported","member":"mem_cfa0458f9808","in_force":{"model":"small","effort":"low","mode":"default"}}' AS BLOB),1927351546);
INSERT INTO "events" VALUES(2199023255560,1798757500.0625,4.5625,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_cfa0458f9808","revision":0}' AS BLOB),2610864033);
INSERT INTO "events" VALUES(2199023255561,1798757500.125,4.5625,NULL,CAST('{"type":"BridgeAttached","member":"mem_cfa0458f9808","run":"0663f5dd8f040298820203236b","files":true}' AS BLOB),1422592280);
INSERT INTO "events" VALUES(2199023255562,1798757500.125,4.5625,NULL,CAST('{"type":"WatchTimed","due":1804.563906198}' AS BLOB),2238850313);
INSERT INTO "events" VALUES(2199023255563,1798757500.125,4.5625,NULL,CAST('{"type":"MessageSent","message":{"id":"m11","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_cfa0458f9808","name":"ada"}],"kind":"message","text":"run <b>make</b>","task":1,"hop":1}}' AS BLOB),1542040307);
INSERT INTO "events" VALUES(2199023255564,1798757500.125,4.5625,NULL,CAST('{"type":"RoundStarted","member":"mem_cfa0458f9808","messages":["m11"]}' AS BLOB),3219224843);
INSERT INTO "events" VALUES(2199023255565,1798757500.125,4.5625,NULL,CAST('{"type":"WatchTimed","due":304.57163066500016}' AS BLOB),986947148);
INSERT INTO "events" VALUES(2199023255566,1798757500.125,4.5625,NULL,CAST('{"type":"ToolCalled","member":{"id":"mem_cfa0458f9808","name":"ada"},"call":{"id":"0","title":"<b>make</b>","arguments":"{\"command\": \"<b>make</b>\"}"}}' AS BLOB),2673019329);
INSERT INTO "events" VALUES(2199023255567,1798757500.125,4.625,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"approval","text":"ada wants to run: <b>make</b>\nin /scratch/project","options":["yes","always","no"],"labels":["Allow this call only","For a time that cosd does not know: allow this and perhaps more (\"Allow for this session\")","Refuse this call"],"room":"project","member":"ada","member_id":"mem_cfa0458f9808","raised_at":1798757500.1419759,"subject":"1","task":1,"expires_at":null,"questions":[],"topic":"","arguments":"{\"command\": \"<b>make</b>\"}"}}' AS BLOB),3915786910);
INSERT INTO "events" VALUES(2199023255568,1798757500.1875,4.625,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"allowed-always","about":"ada","answer":"always"}' AS BLOB),1431762130);
INSERT INTO "events" VALUES(2199023255569,1798757500.1875,4.625,NULL,CAST('{"type":"PermissionDecided","member":"mem_cfa0458f9808","key":"1","verdict":{"option":"always"}}' AS BLOB),1361683028);
INSERT INTO "events" VALUES(2199023255570,1798757500.1875,4.625,NULL,CAST('{"type":"GrantKept","member":"mem_cfa0458f9808","grant":{"id":"g1","answer":"Allow for this session","title":"<b>make</b>","digest":"e1af0c604d35355e1b4e5a436142391f"}}' AS BLOB),2692641760);
INSERT INTO "events" VALUES(2199023255571,1798757500.1875,4.6875,NULL,CAST('{"type":"Remarked","member":{"id":"mem_cfa0458f9808","name":"ada"},"text":"[cosd] /checkout/.venv/bin/python has not loaded the room''s tools, so it can answer but not delegate. `cos doctor` tries cosd''s MCP server. If that works, look in the agent''s own log."}' AS BLOB),3294369138);
INSERT INTO "events" VALUES(2199023255572,1798757500.25,4.6875,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_cfa0458f9808","name":"ada"},"round":"r12","task":1,"outcome":"done","text":"allow_always","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.13}' AS BLOB),520185026);
INSERT INTO "events" VALUES(2199023255573,1798757500.25,4.6875,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_cfa0458f9808","name":"ada"},"message":"m11","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m20"}' AS BLOB),1341910942);
INSERT INTO "events" VALUES(2199023255574,1798757501.9375,6.375,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_cfa0458f9808","name":"ada"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory"],"model":"larg","variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),3294498595);
INSERT INTO "events" VALUES(2199023255575,1798757501.9375,6.375,NULL,CAST('{"type":"AgentSettingsChosen","member":"mem_cfa0458f9808","before":{"model":null},"is_unlisted":true}' AS BLOB),2526803422);
INSERT INTO "events" VALUES(2199023255576,1798757501.9375,6.375,NULL,CAST('{"type":"AgentSettingsRefused","member":{"id":"mem_cfa0458f9808","name":"ada"},"refused":["model"],"text":"ada has no model \"larg\". Choose from: small, large, plain. Its model stays the default."}' AS BLOB),457595009);
INSERT INTO "events" VALUES(2199023255577,1798757501.9375,6.375,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_cfa0458f9808","revision":1}' AS BLOB),77142017);
INSERT INTO "events" VALUES(2199023255578,1798757501.9375,6.375,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_cfa0458f9808","revision":2}' AS BLOB),2513361861);
INSERT INTO "events" VALUES(2199023255579,1798757502.9375,7.375,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_cfa0458f9808","name":"ada"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]},"relaunch":true}' AS BLOB),458561191);
INSERT INTO "events" VALUES(2199023255580,1798757502.9375,7.375,NULL,CAST('{"type":"GrantsDropped","member":{"id":"mem_cfa0458f9808","name":"ada"},"ids":["g1"]}' AS BLOB),1519284523);
INSERT INTO "events" VALUES(2199023255581,1798757502.9375,7.375,NULL,CAST('{"type":"StopOrdered","member":"mem_cfa0458f9808"}' AS BLOB),3941964153);
INSERT INTO "events" VALUES(2199023255582,1798757502.9375,7.375,NULL,CAST('{"type":"DebtSettled","id":"29:member.stop:member/mem_cfa0458f9808"}' AS BLOB),3918250628);
INSERT INTO "events" VALUES(2199023255583,1798757503.0625,7.5625,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_cfa0458f9808","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),1693920199);
INSERT INTO "events" VALUES(2199023255584,1798757503.0625,7.5625,NULL,CAST('{"type":"LaunchOrdered","member":"mem_cfa0458f9808","epoch":2}' AS BLOB),3425539624);
INSERT INTO "events" VALUES(2199023255585,1798757503.125,7.5625,NULL,CAST('{"type":"DebtSettled","id":"32:member.launch:member/mem_cfa0458f9808"}' AS BLOB),3268283437);
INSERT INTO "events" VALUES(2199023255586,1798757503.875,8.3125,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_cfa0458f9808","revision":0}' AS BLOB),2976925403);
INSERT INTO "events" VALUES(2199023255587,1798757503.875,8.3125,NULL,CAST('{"type":"BridgeAttached","member":"mem_cfa0458f9808","run":"0663f5dd8f040298820203236b","files":true}' AS BLOB),693562363);
INSERT INTO "events" VALUES(2199023255588,1798757504.0625,8.5,NULL,CAST('{"type":"MemberUpdated","member":{"id":"mem_cfa0458f9808","name":"ada"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory"],"model":"large","mode":"acceptEdits","variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),1509143708);
INSERT INTO "events" VALUES(2199023255589,1798757504.0625,8.5,NULL,CAST('{"type":"AgentSettingsChosen","member":"mem_cfa0458f9808","before":{"model":null,"mode":null}}' AS BLOB),1213198341);
INSERT INTO "events" VALUES(2199023255590,1798757504.0625,8.5625,NULL,CAST('{"type":"AgentSettingsReported","member":"mem_cfa0458f9808","in_force":{"model":"large","effort":"low","mode":"acceptEdits"}}' AS BLOB),1506890974);
INSERT INTO "events" VALUES(2199023255591,1798757504.0625,8.5625,NULL,CAST('{"type":"AgentSettingsApplied","member":"mem_cfa0458f9808","revision":3}' AS BLOB),968791265);
INSERT INTO "events" VALUES(2199023255592,1798757504.6875,9.1875,NULL,CAST('{"type":"MessageSent","message":{"id":"m40","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_cfa0458f9808","name":"ada"}],"kind":"message","text":"hold /scratch/empty","task":2,"hop":1}}' AS BLOB),894032425);
INSERT INTO "events" VALUES(2199023255593,1798757504.6875,9.1875,NULL,CAST('{"type":"RoundStarted","member":"mem_cfa0458f9808","messages":["m40"]}' AS BLOB),1916772703);
INSERT INTO "events" VALUES(2199023255594,1798757504.75,9.1875,NULL,CAST('{"type":"Remarked","member":{"id":"mem_cfa0458f9808","name":"ada"},"text":"[cosd] /checkout/.venv/bin/python has not loaded the room''s tools, so it can answer but not delegate. `cos doctor` tries cosd''s MCP server. If that works, look in the agent''s own log."}' AS BLOB),92811227);
INSERT INTO "events" VALUES(2199023255595,1798757504.75,9.25,NULL,CAST('{"type":"ContextMeasured","member":"mem_cfa0458f9808","context":{"used":2000,"size":8000}}' AS BLOB),1337924174);
INSERT INTO "events" VALUES(2199023255596,1798757504.75,9.25,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_cfa0458f9808","name":"ada"},"round":"r41","task":2,"outcome":"done","text":"large low acceptEdits","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.055}' AS BLOB),227270757);
INSERT INTO "events" VALUES(2199023255597,1798757504.75,9.25,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_cfa0458f9808","name":"ada"},"message":"m40","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m44"}' AS BLOB),3645045925);
INSERT INTO "events" VALUES(2199023255598,1798757505.75,10.1875,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_cfa0458f9808","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB),2562860047);
INSERT INTO "events" VALUES(3298534883329,1798757499.25,3.6875,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),3118304998);
INSERT INTO "events" VALUES(3298534883330,1798757499.25,3.6875,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB),1861704312);
INSERT INTO "events" VALUES(3298534883331,1798757499.3125,3.75,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB),1031219241);
INSERT INTO "events" VALUES(3298534883332,1798757499.3125,3.75,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":20248,"started":2408.21,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"}}' AS BLOB),3983120447);
INSERT INTO "events" VALUES(3298534883333,1798757499.3125,3.75,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB),2649956080);
INSERT INTO "events" VALUES(3298534883334,1798757499.3125,3.8125,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB),2951748955);
INSERT INTO "events" VALUES(3298534883335,1798757499.875,4.3125,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":20248,"started":2408.21,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"}}' AS BLOB),4130795446);
INSERT INTO "events" VALUES(3298534883336,1798757502.9375,7.375,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB),4263698987);
INSERT INTO "events" VALUES(3298534883337,1798757503.0625,7.5625,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB),2099112047);
INSERT INTO "events" VALUES(3298534883338,1798757503.0625,7.5625,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r12","outcome":"done","text":"allow_always","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.104,"context":{}}}' AS BLOB),1209094853);
INSERT INTO "events" VALUES(3298534883339,1798757503.125,7.5625,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB),2345674099);
INSERT INTO "events" VALUES(3298534883340,1798757503.125,7.5625,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":2,"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/settable_acp.py","/scratch/memory"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB),3905726802);
INSERT INTO "events" VALUES(3298534883341,1798757503.125,7.5625,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB),2261524711);
INSERT INTO "events" VALUES(3298534883342,1798757503.125,7.625,NULL,CAST('{"type":"DebtSettled","id":"13:effects.spawn:effects"}' AS BLOB),2634478683);
INSERT INTO "events" VALUES(3298534883343,1798757503.125,7.625,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":20332,"started":2412.05,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"}}' AS BLOB),1083266969);
INSERT INTO "events" VALUES(3298534883344,1798757503.125,7.625,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB),1924552648);
INSERT INTO "events" VALUES(3298534883345,1798757503.125,7.625,NULL,CAST('{"type":"DebtSettled","id":"16:effects.look:effects"}' AS BLOB),4005742865);
INSERT INTO "events" VALUES(3298534883346,1798757503.75,8.25,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":20332,"started":2412.05,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"}}' AS BLOB),2447761950);
INSERT INTO "events" VALUES(3298534883347,1798757505.5,10.0,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB),837628550);
INSERT INTO "events" VALUES(3298534883348,1798757505.6875,10.1875,NULL,CAST('{"type":"DebtSettled","id":"19:effects.end:effects"}' AS BLOB),2436059079);
INSERT INTO "events" VALUES(3298534883349,1798757505.6875,10.1875,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r41","outcome":"done","text":"large low acceptEdits","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.018,"context":{"used":2000,"size":8000}}}' AS BLOB),641438303);
INSERT INTO "events" VALUES(3298534883350,1798757505.75,10.1875,NULL,CAST('{"type":"DebtSettled","id":"21:room.launch_ended:room/project"}' AS BLOB),3793948988);
INSERT INTO "events" VALUES(4398046511105,1798757501.25,5.75,NULL,CAST('{"type":"DigestTimed","due":1798786800,"look":false}' AS BLOB),111598239);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('7894ad17d217ac941b60cf2bf9f2092c',0,'c995f53a9d19');
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','inode 2761276 changed 1798757492935267212',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
CREATE TABLE listings_checksum (checksum INTEGER NOT NULL);
INSERT INTO "listings_checksum" VALUES(9473790770);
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
INSERT INTO "receipts" VALUES(2,'0663f5ddc61a36ba378b32af37','owner:',X'7A48C9CA9C194E5091FF05F1',CAST('{"name":"ada","id":"mem_cfa0458f9808","room":"project","coordinator":true,"first_task":null}' AS BLOB),1.79875749922220277781e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddd448d68ad7e97990eb','bridge:mem_cfa0458f9808',X'A512634895C59E80164AA1CF',X'6E756C6C',1.79875750008011412624e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddd45873ca9318686444','bridge:mem_cfa0458f9808',X'9D58F4AFB657B103D0F50C36',X'6E756C6C',1.79875750008819603915e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddd458c35f310d8fb38f','bridge:mem_cfa0458f9808',X'1007E7B74E40870C9A82F8E1',X'6E756C6C',1.79875750009373807907e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddd4a81fe4285510fe37','bridge:mem_cfa0458f9808',X'D4647967794E6F58E9FA5924',X'6E756C6C',1.79875750010296678541e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddd4bbf420f5a87e9f89','owner:',X'34D3A55673797215044E2965',CAST('{"id":"m11","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79875750011069107051e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddd505aecee9cd420de8','bridge:mem_cfa0458f9808',X'1FA20256379AFCEED030B13D',X'6E756C6C',1.79875750012898731229e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddd5254d662fcd877acf','bridge:mem_cfa0458f9808',X'07E4E970EB0194D567E69194',X'6E756C6C',1.79875750014197587967e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddd57c0ee2f8cd6ad524','owner:',X'1790A54EEBD23F8B45455F17',CAST('{"code":"a18","answer":"always","ending":"allowed-always"}' AS BLOB),1.79875750015861129767e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddd5a53f685afd6e54ac','bridge:mem_cfa0458f9808',X'93232AA59B08D14E92D6DA9F',X'6E756C6C',1.7987575001726379395e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddd6285c160a404b7eac','bridge:mem_cfa0458f9808',X'485575F221CCF00701C3B64E',X'6E756C6C',1.79875750021557760235e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddd69aac50510aa04cf7','bridge:mem_cfa0458f9808',X'D40C56CF035D3788EC7610B3',X'6E756C6C',1.79875750024058365817e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddf05cc608898344d00f','owner:console',X'FEDF27D154F2D4A21C812E39',CAST('{"name":"ada","id":"mem_cfa0458f9808","kind":"acp","agent":null,"role":"","cwd":"/scratch/project","model":"larg","effort":null,"mode":null,"coordinator":true,"state":"wait","state_reason":"","presence":"up","removed":false,"trouble":"","round":null,"task":null,"since":1798757500.2405837,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":1,"usage":{"input_tokens":7,"output_tokens":3},"worktree":null,"limit":null,"on":null,"unreachable":false,"work":[],"in_force":{"model":"small","effort":"low","mode":"default"},"context":null,"offer":null,"settings_due":"soon","refusal":"","grants":[{"id":"g1","answer":"Allow for this session","title":"<b>make</b>","digest":"e1af0c604d35355e1b4e5a436142391f"}]}' AS BLOB),1.7987575019190685749e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddf08c5e2b7c927ec821','bridge:mem_cfa0458f9808',X'57F1C3DC0E1E3E791996ECEC',X'6E756C6C',1.79875750193318939204e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddf0aa136fab6a28e8e7','bridge:mem_cfa0458f9808',X'D6EA2FFC15BFDB6275E0A21D',X'6E756C6C',1.7987575019395124912e+09);
INSERT INTO "receipts" VALUES(2,'0663f5ddff95e9237b5116e703','owner:console',X'929FC742E427D9ED0E032CD7',CAST('{"name":"ada","id":"mem_cfa0458f9808","kind":"acp","agent":null,"role":"","cwd":"/scratch/project","model":null,"effort":null,"mode":null,"coordinator":true,"state":"wait","state_reason":"stopping","presence":"stopping","removed":false,"trouble":"","round":null,"task":null,"since":1798757500.2405837,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":1,"usage":{"input_tokens":7,"output_tokens":3},"worktree":null,"limit":null,"on":null,"unreachable":false,"work":[],"in_force":{"model":"small","effort":"low","mode":"default"},"context":null,"offer":null,"settings_due":"soon","refusal":"ada has no model \"larg\". Choose from: small, large, plain. Its model stays the default.","grants":[]}' AS BLOB),1.79875750291716861731e+09);
INSERT INTO "receipts" VALUES(2,'0663f5de0dcda0a9756d913832','bridge:mem_cfa0458f9808',X'1007E7B74E40870C9A82F8E1',X'6E756C6C',1.79875750385321140287e+09);
INSERT INTO "receipts" VALUES(2,'0663f5de0df10fee9559e0c428','bridge:mem_cfa0458f9808',X'D4647967794E6F58E9FA5924',X'6E756C6C',1.79875750385733485219e+09);
INSERT INTO "receipts" VALUES(2,'0663f5de10fa5c51636c9d1b3b','owner:console',X'BCD8836B8E3028A581E7E928',CAST('{"name":"ada","id":"mem_cfa0458f9808","kind":"acp","agent":null,"role":"","cwd":"/scratch/project","model":"large","effort":null,"mode":"acceptEdits","coordinator":true,"state":"wait","state_reason":"","presence":"up","removed":false,"trouble":"","round":null,"task":null,"since":1798757500.2405837,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":1,"usage":{"input_tokens":7,"output_tokens":3},"worktree":null,"limit":null,"on":null,"unreachable":false,"work":[],"in_force":{"model":"small","effort":"low","mode":"default"},"context":null,"offer":null,"settings_due":"soon","refusal":"","grants":[]}' AS BLOB),1.79875750405639219277e+09);
INSERT INTO "receipts" VALUES(2,'0663f5de114db23b54f73ba503','bridge:mem_cfa0458f9808',X'8787367908F718C948912F51',X'6E756C6C',1.79875750407910418512e+09);
INSERT INTO "receipts" VALUES(2,'0663f5de1152b143aa57411e92','bridge:mem_cfa0458f9808',X'4C9EE74C5FFA15A5E81B3288',X'6E756C6C',1.7987575040858602524e+09);
INSERT INTO "receipts" VALUES(2,'0663f5de1ab8d4bb49db8e86f8','owner:',X'899E1E1C27B347DCBE2A8769',CAST('{"id":"m40","task":2,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79875750470452523232e+09);
INSERT INTO "receipts" VALUES(2,'0663f5de1b501d0473c5770e4b','bridge:mem_cfa0458f9808',X'485575F221CCF00701C3B64E',X'6E756C6C',1.79875750475012660027e+09);
INSERT INTO "receipts" VALUES(2,'0663f5de1b73488e37b0cfef61','bridge:mem_cfa0458f9808',X'1CE244F9927D6BB9A8C8FB96',X'6E756C6C',1.79875750475930786128e+09);
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_cfa0458f9808',X'941C174274FAE758F68E08C4',X'6E756C6C',1.79875750308239388468e+09);
INSERT INTO "receipts" VALUES(2,'21:room.launch_ended:room/project','actor:member/mem_cfa0458f9808',X'0E8CE9BA8C6534E191853B04',X'6E756C6C',1.7987575057295336723e+09);
INSERT INTO "receipts" VALUES(3,'0663f5ddd0b9f780c859b72279','bridge:mem_cfa0458f9808',X'7143959F6E1B1C933622C10D',X'6E756C6C',1.79875749985259079932e+09);
INSERT INTO "receipts" VALUES(3,'0663f5de0cb2ddf96540f3b570','bridge:mem_cfa0458f9808',X'7143959F6E1B1C933622C10D',X'6E756C6C',1.79875750377887272833e+09);
INSERT INTO "receipts" VALUES(3,'29:member.stop:member/mem_cfa0458f9808','actor:room/project',X'613725257D2D165ED6AF83BC',X'6E756C6C',1.79875750292476677899e+09);
INSERT INTO "receipts" VALUES(3,'32:member.launch:member/mem_cfa0458f9808','actor:room/project',X'16ED44B0045FBEF38354CC1B',X'6E756C6C',1.79875750309431028366e+09);
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_cfa0458f9808','actor:room/project',X'5B69B0008EDF700C10790916',X'6E756C6C',1.79875749924199318887e+09);
INSERT INTO "receipts" VALUES(4,'0663f5dd8f040298820203236b:5','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C',1.79875750126339650153e+09);
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, archive_rows INTEGER NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,3.04571630665000157031e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_cfa0458f9808',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'chief',1798786800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
CREATE TRIGGER archive_goes_with_snapshot AFTER DELETE ON snapshots
BEGIN DELETE FROM archive WHERE stream = old.stream; END;
COMMIT;
