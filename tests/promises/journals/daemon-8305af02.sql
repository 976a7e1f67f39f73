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
INSERT INTO "events" VALUES(1099511627777,1.79827503078671646118e+09,0.0522168549999833,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827503081936383244e+09,8.4864230999983192305e-02,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827503081936383244e+09,8.4864230999983192305e-02,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827503081936383244e+09,8.4864230999983192305e-02,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827503086121344563e+09,1.26713851999966209405e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827503249939012522e+09,1.76489233899997088883e+00,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"066385886a550836c3ccfc56d3"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827503249939012522e+09,1.76489233899997088883e+00,NULL,CAST('{"type":"WatchTimed","due":1801.764892339}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827503250435042376e+09,1.76985077699998782918e+00,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_20461772b44e","name":"bill"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827503250435042376e+09,1.76985077699998782918e+00,NULL,CAST('{"type":"LaunchOrdered","member":"mem_20461772b44e","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.798275032516169548e+09,1.7816700159999072639e+00,NULL,CAST('{"type":"DebtSettled","id":"8:member.launch:member/mem_20461772b44e"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827503388810563088e+09,3.15360592499996528204e+00,NULL,CAST('{"type":"BridgeAttached","member":"mem_20461772b44e","run":"066385886a550836c3ccfc56d3"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827503389302897451e+09,3.15852900999993835284e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m11","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"ask make","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827503389302897451e+09,3.15852900999993835284e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m11"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827503389302897451e+09,3.15852900999993835284e+00,NULL,CAST('{"type":"WatchTimed","due":303.15852900999994}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79827503390827894216e+09,3.17377952099991489376e+00,NULL,CAST('{"type":"ToolCalled","member":{"id":"mem_e55260540f4d","name":"ada"},"call":{"id":"t","title":"Shell","arguments":"{\"command\": \"make\"}"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79827503391189575188e+09,3.17739614799995706562e+00,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"approval","text":"ada wants to run: Shell\n  command: make\nin /scratch/project","options":["yes","always","no"],"labels":["allow once","allow always","reject once"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798275033.9118958,"subject":"1","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79827503391533160214e+09,3.1808317459999670973e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m16","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_20461772b44e","name":"bill"}],"kind":"message","text":"ask make clean","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79827503391533160214e+09,3.1808317459999670973e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_20461772b44e","messages":["m16"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79827503392787504195e+09,3.19337557999995169666e+00,NULL,CAST('{"type":"ToolCalled","member":{"id":"mem_20461772b44e","name":"bill"},"call":{"id":"t","title":"Shell","arguments":"{\"command\": \"make clean\"}"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79827503393127918242e+09,3.19677933099990241316e+00,NULL,CAST('{"type":"AskRaised","ask":{"code":"a26","kind":"approval","text":"bill wants to run: Shell\n  command: make clean\nin /scratch/project","options":["yes","always","no"],"labels":["allow once","allow always","reject once"],"room":"project","member":"bill","member_id":"mem_20461772b44e","raised_at":1798275033.9312792,"subject":"1","task":2,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79827503416236305234e+09,3.42786362599997573852e+00,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"allowed-always","about":"ada","answer":"always"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79827503416236305234e+09,3.42786362599997573852e+00,NULL,CAST('{"type":"PermissionDecided","member":"mem_e55260540f4d","key":"1","verdict":{"option":"always"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.7982750341733393669e+09,3.43884069499995348451e+00,NULL,CAST('{"type":"RoundSpent","member":"mem_e55260540f4d","usage":{"input_tokens":7,"output_tokens":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79827503418084597586e+09,3.44634768499997790058e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r12","task":1,"outcome":"done","text":"got id-allow_always","usage":{"input_tokens":7,"output_tokens":3},"seconds":0.288}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79827503418084597586e+09,3.44634768499997790058e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m11","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m23"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.7982750341898751259e+09,3.45537703299999066075e+00,NULL,CAST('{"type":"AskClosed","code":"a26","ending":"rejected","about":"bill","answer":"no","reason":"say keep the cache"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.7982750341898751259e+09,3.45537703299999066075e+00,NULL,CAST('{"type":"PermissionDecided","member":"mem_20461772b44e","key":"1","verdict":{"option":"no","reason":"say keep the cache"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1.79827503420042133326e+09,3.46592297299991969339e+00,NULL,CAST('{"type":"RoundSpent","member":"mem_20461772b44e","usage":{"input_tokens":7,"output_tokens":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1.79827503420637702935e+09,3.47187850000000253203e+00,NULL,CAST('{"type":"Remarked","member":{"id":"mem_20461772b44e","name":"bill"},"text":"got id-reject_once"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1.79827503421281313894e+09,3.47831327399990186677e+00,NULL,CAST('{"type":"RoundSpent","member":"mem_20461772b44e","usage":{"input_tokens":14,"output_tokens":6}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1.79827503421720242497e+09,3.48270384399995691637e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_20461772b44e","name":"bill"},"round":"r17","task":2,"outcome":"done","text":"keep the cache","usage":{"input_tokens":14,"output_tokens":6},"seconds":0.302}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1.79827503421720242497e+09,3.48270384399995691637e+00,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_20461772b44e","name":"bill"},"message":"m16","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m30"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1.79827503437873411178e+09,3.6442346879999831799e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_20461772b44e","name":"bill"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1.79827503444015550609e+09,3.70565565099991545139e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827503085163927076e+09,0.117141437999976,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827503085163927076e+09,0.117141437999976,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827503088653969766e+09,1.52040294999892466876e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827503088653969766e+09,1.52040294999892466876e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":22252,"started":899.52,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827503088653969766e+09,1.52040294999892466876e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1798275030.90335,1.68850419999898804235e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79827503244763898856e+09,1.71313936199999261589e+00,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":22252,"started":899.52,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827503423250341417e+09,3.49800353799992080894e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.798275034428689003e+09,3.69419007699991652771e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.798275034428689003e+09,3.69419007699991652771e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r12","outcome":"done","text":"got id-allow_always","usage":{"input_tokens":7,"output_tokens":3}}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827503444618391984e+09,3.71168411700000433484e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827503251236844056e+09,1.77786871499995413614e+00,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"acp","cwd":"/scratch/project","argv":["/checkout/.venv/bin/python","-I","/checkout/tests/support/fake_acp.py"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511106,1.79827503251236844056e+09,1.77786871499995413614e+00,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511107,1.79827503252067947385e+09,1.78617995799993423133e+00,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511108,1.79827503252067947385e+09,1.78617995799993423133e+00,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":22312,"started":901.17,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511109,1.79827503252067947385e+09,1.78617995799993423133e+00,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511110,1.79827503252257299426e+09,1.78807329699998263095e+00,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511111,1.79827503383286046978e+09,3.09836066599996229342e+00,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":22312,"started":901.17,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511112,1.79827503423220849037e+09,3.49770925099994656193e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511113,1.79827503436578178407e+09,3.63128364499993949721e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511114,1.79827503436578178407e+09,3.63128364499993949721e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r17","outcome":"done","text":"keep the cache","usage":{"input_tokens":14,"output_tokens":6}}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511115,1.79827503438228869436e+09,3.64779030899990175385e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138881,1.79827503285792326924e+09,2.12342530199998691387e+00,NULL,CAST('{"type":"DigestTimed","due":1798354800,"look":false}' AS BLOB));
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
INSERT INTO "receipts" VALUES(2,'066385885f36a6e826e6671ca6','owner:',X'6749BFCF2CFF111719F6EA37',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638588854045b4f252e150e7','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638588855678d26232c86995','owner:',X'E648A065DD725C70E044CF8F',CAST('{"name":"bill","id":"mem_20461772b44e","room":"project","coordinator":false,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385889a73111d5e965925f2','bridge:mem_20461772b44e',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385889a85a5c1551d10b40b','owner:',X'92C6B8552333CA5E54CABB19',CAST('{"id":"m11","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385889ac0ba071086831cf1','bridge:mem_e55260540f4d',X'35619FFF728A3D2BBA4972D0',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385889ac119d7d9b14af20f','bridge:mem_e55260540f4d',X'233A9A2817B2E2AD4F38D1D7',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385889ade9daf9d573ab209','owner:',X'83E706BDDCA819975C5E9AA2',CAST('{"id":"m16","task":2,"status":"sent","deliveries":[{"member":"bill","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385889b0ef682ee1fbd4845','bridge:mem_20461772b44e',X'C861213113B5314DE5797CA4',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385889b12a47f2720711916','bridge:mem_20461772b44e',X'89C0B0671A4E0BA1714B72C8',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385889e969bced53631be41','owner:',X'1790A54EEBD23F8B45455F17',CAST('{"code":"a18","answer":"always","ending":"allowed-always"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385889ecbd5b4cca7f862da','bridge:mem_e55260540f4d',X'469C87A5774D199BA77E41D4',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385889ed32029be4ca505a9','bridge:mem_e55260540f4d',X'759C05F11C10F080D63EF05B',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385889f00d8dc445c17526c','owner:',X'21C6BBD17EAFB41A2FE21376',CAST('{"code":"a26","answer":"no","ending":"rejected"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385889f34235f81818053e0','bridge:mem_20461772b44e',X'2257248803735FD411E93845',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385889f38b7f34c796ae9ec','bridge:mem_20461772b44e',X'890E4BE3B3F3C24019326368',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385889f4110dcd6870e77be','bridge:mem_20461772b44e',X'A58EC2D41A4948838BC8EA59',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385889f55e9a207fe2ad6c9','bridge:mem_20461772b44e',X'FC6461A0780DBC00CC594F86',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_20461772b44e',X'034372D4C2DC658D3C3EC510',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'4CC114FAD7600B71837F988E',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'066385888472897eb97931df8d','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'58DDA128551AAD9B8040877C',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'0663858899988df6fb41e7e042','bridge:mem_20461772b44e',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'8:member.launch:member/mem_20461772b44e','actor:room/project',X'58DDA128551AAD9B8040877C',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'066385886a550836c3ccfc56d3:1','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,3.03158529009999938358e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'member/mem_20461772b44e',NULL,NULL,0);
INSERT INTO "streams" VALUES(5,'chief',1798354800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
