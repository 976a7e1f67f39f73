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
INSERT INTO "events" VALUES(1099511627777,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"066385752cecbf7bda64b14d10"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m6","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"hello","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m6"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"WatchTimed","due":300.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r7","task":1,"outcome":"done","text":"hello","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827470794292306899e+09,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m6","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m9"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"MemberHalting","member":"mem_e55260540f4d","action":"act2"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"StopOrdered","member":"mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"12:member.stop:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"MemberHalting","member":"mem_e55260540f4d","action":null}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"15:chief.halted:chief"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m17","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"again","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":2}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"18:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"066385752cecbf7bda64b14d10"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m17"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r21","task":2,"outcome":"done","text":"again","seconds":0.0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79827470794292306899e+09,0.0,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m17","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m22"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"MemberHalting","member":"mem_e55260540f4d","action":"act4"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"MemberLeaving","member":"mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"StopOrdered","member":"mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"26:member.stop:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"MemberHalting","member":"mem_e55260540f4d","action":null}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"MemberRemoved","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"29:chief.halted:chief"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"MemberRestored","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255586,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":3}' AS BLOB));
INSERT INTO "events" VALUES(2199023255587,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"34:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255588,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"066385752cecbf7bda64b14d10"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255589,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":8723,"started":576.78,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":8723,"started":576.78,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r7","outcome":"done","text":"hello"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883340,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":2,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883341,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883342,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"13:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883343,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":8815,"started":579.6,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883344,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883345,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"16:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883346,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":8815,"started":579.6,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883347,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883348,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"19:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883349,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r21","outcome":"done","text":"again"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883350,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"21:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883351,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":3,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883352,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883353,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"24:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883354,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":8931,"started":583.57,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883355,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883356,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"27:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883357,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":8931,"started":583.57,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883358,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883359,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"30:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883360,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883361,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"32:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionAsked","id":"act1","by":"owner","trust":"typed","asked":"reply ada hello"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511106,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionBound","id":"act1","deed":{"verb":"reply","target":"mem_e55260540f4d","process":{"pid":8723,"started":576.78,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"},"text":"hello","title":"ada"},"parent":null}' AS BLOB));
INSERT INTO "events" VALUES(4398046511107,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionBegan","id":"act1","target":{"session":{"id":"mem_e55260540f4d","title":"ada","kind":"member","agent":"command","state":"wait","state_reason":"","live":true,"in_turn":false,"parent_id":null,"child_ids":[],"room":"project","member_id":"mem_e55260540f4d","hook_id":null,"cwd":"/scratch/project","repo":"/scratch/project","branch":"main","pr_number":null,"pr_state":null,"last_activity_at":1798274707.942923,"summary":"","needs_action":"","is_chief":false,"possibly_old":false,"archived":false,"actions":{"reply":"yes","stop":"yes","archive":"yes","open":"yes"},"action_notes":{}},"transcript":[],"before":null,"native_id":"","process":{"pid":8723,"started":576.78,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"},"inbox":"","tmux":"","pane":""},"until":1798274827.942923}' AS BLOB));
INSERT INTO "events" VALUES(4398046511108,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DigestTimed","due":1798354800,"look":false}' AS BLOB));
INSERT INTO "events" VALUES(4398046511109,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:room.relay:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511110,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionEnded","id":"act1","outcome":"done","detail":"Sent as m6, task 1."}' AS BLOB));
INSERT INTO "events" VALUES(4398046511111,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionAsked","id":"act2","by":"owner","trust":"typed","asked":"stop ada"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511112,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionBound","id":"act2","deed":{"verb":"stop","target":"mem_e55260540f4d","process":{"pid":8723,"started":576.78,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"},"title":"ada"},"parent":null}' AS BLOB));
INSERT INTO "events" VALUES(4398046511113,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionBegan","id":"act2","target":{"session":{"id":"mem_e55260540f4d","title":"ada","kind":"member","agent":"command","state":"wait","state_reason":"","live":true,"in_turn":false,"parent_id":null,"child_ids":[],"room":"project","member_id":"mem_e55260540f4d","hook_id":null,"cwd":"/scratch/project","repo":"/scratch/project","branch":"main","pr_number":null,"pr_state":null,"last_activity_at":1798274707.942923,"summary":"hello","needs_action":"","is_chief":false,"possibly_old":false,"archived":false,"actions":{"reply":"yes","stop":"yes","archive":"yes","open":"yes"},"action_notes":{}},"transcript":[],"before":null,"native_id":"","process":{"pid":8723,"started":576.78,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"},"inbox":"","tmux":"","pane":""},"until":1798274827.942923}' AS BLOB));
INSERT INTO "events" VALUES(4398046511114,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"9:room.halt:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511115,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionEnded","id":"act2","outcome":"done","detail":"Stopped. Its conversation is kept."}' AS BLOB));
INSERT INTO "events" VALUES(4398046511116,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionAsked","id":"act3","by":"owner","trust":"typed","asked":"stop ada"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511117,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionBound","id":"act3","deed":{"verb":"stop","target":"mem_e55260540f4d","title":"ada"},"parent":null}' AS BLOB));
INSERT INTO "events" VALUES(4398046511118,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionEnded","id":"act3","outcome":"refused","detail":"It is gone already, so nothing was stopped."}' AS BLOB));
INSERT INTO "events" VALUES(4398046511119,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionAsked","id":"act4","by":"owner","trust":"typed","asked":"archive ada"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511120,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionBound","id":"act4","deed":{"verb":"archive","target":"mem_e55260540f4d","process":{"pid":8815,"started":579.6,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"},"title":"ada"},"parent":null}' AS BLOB));
INSERT INTO "events" VALUES(4398046511121,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionBegan","id":"act4","target":{"session":{"id":"mem_e55260540f4d","title":"ada","kind":"member","agent":"command","state":"wait","state_reason":"","live":true,"in_turn":false,"parent_id":null,"child_ids":[],"room":"project","member_id":"mem_e55260540f4d","hook_id":null,"cwd":"/scratch/project","repo":"/scratch/project","branch":"main","pr_number":null,"pr_state":null,"last_activity_at":1798274707.942923,"summary":"again","needs_action":"","is_chief":false,"possibly_old":false,"archived":false,"actions":{"reply":"yes","stop":"yes","archive":"yes","open":"yes"},"action_notes":{}},"transcript":[],"before":null,"native_id":"","process":{"pid":8815,"started":579.6,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"},"inbox":"","tmux":"","pane":""},"until":1798274827.942923}' AS BLOB));
INSERT INTO "events" VALUES(4398046511122,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"17:room.halt:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511123,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionEnded","id":"act4","outcome":"done","detail":"Archived. `cos restore` brings it back."}' AS BLOB));
INSERT INTO "events" VALUES(4398046511124,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionAsked","id":"act5","by":"owner","trust":"typed","asked":"open ada"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511125,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionBound","id":"act5","deed":{"verb":"open","target":"mem_e55260540f4d","process":{"pid":8931,"started":583.57,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"},"title":"ada"},"parent":null}' AS BLOB));
INSERT INTO "events" VALUES(4398046511126,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionBegan","id":"act5","target":{"session":{"id":"mem_e55260540f4d","title":"ada","kind":"member","agent":"command","state":"wait","state_reason":"","live":true,"in_turn":false,"parent_id":null,"child_ids":[],"room":"project","member_id":"mem_e55260540f4d","hook_id":null,"cwd":"/scratch/project","repo":"/scratch/project","branch":"main","pr_number":null,"pr_state":null,"last_activity_at":1798274707.942923,"summary":"again","needs_action":"","is_chief":false,"possibly_old":false,"archived":false,"actions":{"reply":"yes","stop":"yes","archive":"yes","open":"yes"},"action_notes":{}},"transcript":[],"before":null,"native_id":"","process":{"pid":8931,"started":583.57,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"},"inbox":"","tmux":"","pane":""},"until":1798274827.942923}' AS BLOB));
INSERT INTO "events" VALUES(4398046511127,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"22:effects.carry_out:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511128,1.79827470794292306899e+09,0.0,NULL,CAST('{"type":"ActionEnded","id":"act5","outcome":"unsupported","detail":"Opening it takes a terminal of the owner''s.","needs_human":"Run `cos attach mem_e55260540f4d`."}' AS BLOB));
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
INSERT INTO "receipts" VALUES(2,'066385752d7ab06933e9bd8a00','owner:',X'E489968E69828CCC2728765E',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385753729035dddef25528d','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638575459d828815f149e279','bridge:mem_e55260540f4d',X'6D767DBAC18618A8CB9CF74D',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663857559f4284978670d98ec','owner:',X'E9333676638DDBDF02B865CB',CAST('{"id":"m17","task":2,"status":"sent","deliveries":[{"member":"ada","state":"queued"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663857562d2c109bdf4591344','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638575638e0af9c3e9a8a1af','bridge:mem_e55260540f4d',X'93335BF6E0B8C085CEE98B65',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663857596c6e7a97e906f6f8f','owner:',X'BA5930CB44386BBA090AFCD1',CAST('{"name":"ada","id":"mem_e55260540f4d","kind":"command","agent":null,"role":"","cwd":"/scratch/project","model":null,"effort":null,"mode":null,"coordinator":true,"state":"wait","state_reason":"starting","presence":"starting","removed":false,"trouble":"","round":null,"task":null,"since":1798274707.942923,"queued":0,"waits_for":[],"held_reports":0,"preset":null,"session":null,"rounds":2,"usage":null,"worktree":null,"limit":null,"on":null,"unreachable":false}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385759fdab9e2caedf37064','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'4D11DA342FC815B7DC006191',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'17:room.halt:room/project','actor:chief',X'0FBCB35E035205578185BE5A',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'21:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'CB2DAF609B08E4A5817C01CC',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'32:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'8B18317FB27FD39E51B8B1F3',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'3:room.relay:room/project','actor:chief',X'BF4D6EA83DA2FA3C859274A1',CAST('{"id":"m6","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'9:room.halt:room/project','actor:chief',X'535D50E166C6ECE50E4030E0',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663857537185672987d996b4a','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663857562b0e51492bf6f1d9c','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'066385759fb4155fb9787d8775','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'12:member.stop:member/mem_e55260540f4d','actor:room/project',X'613725257D2D165ED6AF83BC',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'18:member.launch:member/mem_e55260540f4d','actor:room/project',X'2EC008685CD923606C4979BD',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'26:member.stop:member/mem_e55260540f4d','actor:room/project',X'FC64AFE2473F5A6F5D4FF633',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'34:member.launch:member/mem_e55260540f4d','actor:room/project',X'E2DB69E71FF7F88270AEAFF2',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'A387AE904784EC6D213AED63',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'066385754416d2ccae0367ba3e','owner:',X'217874A9A3F9999D559CE5EC',X'226163743122');
INSERT INTO "receipts" VALUES(4,'0663857555a52420fc364d1b05','owner:',X'2EC4344A9182B03831BDE189',X'226163743222');
INSERT INTO "receipts" VALUES(4,'0663857559800438b5d9b0e225','owner:',X'2EC4344A9182B03831BDE189',X'226163743322');
INSERT INTO "receipts" VALUES(4,'0663857563b7e3aea7b2c35e32','owner:',X'AD1A2373CA84AFA826DFD4B8',X'226163743422');
INSERT INTO "receipts" VALUES(4,'06638575a0b4f62d3f3cd1925f','owner:',X'98B97EE3756A739B77F146FB',X'226163743522');
INSERT INTO "receipts" VALUES(4,'15:chief.halted:chief','actor:room/project',X'82F5C74A58102C749AC37B65',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'29:chief.halted:chief','actor:room/project',X'6B8DD38E22B2A6353A12E765',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,300.0,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'chief',1798354800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
