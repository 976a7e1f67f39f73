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
INSERT INTO "events" VALUES(1099511627777,1.7982750120472307205e+09,2.10211489999210243695e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827501206139254573e+09,3.51827529999582111486e-02,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","echo ''Try again in 2h'' >&2; exit 75"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827501206139254573e+09,3.51827529999582111486e-02,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827501206139254573e+09,3.51827529999582111486e-02,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.7982750120736019612e+09,4.73922359999505715677e-02,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827501224760532378e+09,2.21395672999960879678e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"066385874cddc2d65cd037970e"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827501225490450856e+09,2.28694548999897051544e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_23493c7029ad","name":"bill"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827501225490450856e+09,2.28694548999897051544e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_23493c7029ad","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827501226147103306e+09,2.35260962999973344267e-01,NULL,CAST('{"type":"DebtSettled","id":"7:member.launch:member/mem_23493c7029ad"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827501252705454831e+09,5.00844876999963162234e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_23493c7029ad","run":"066385874cddc2d65cd037970e"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827501253654479978e+09,5.1033512999993035919e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m10","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"the work","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827501253654479978e+09,5.1033512999993035919e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m10"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827501253654479978e+09,5.1033512999993035919e-01,NULL,CAST('{"type":"WatchTimed","due":300.51033512999993}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827501256396913523e+09,5.37759134999987509218e-01,NULL,CAST('{"type":"MemberLimited","member":{"id":"mem_e55260540f4d","name":"ada"},"limit":{"reason":"Try again in 2h","resets_at":1798282212.5497296},"retry_at":1798282225.5497296}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79827501256396913523e+09,5.37759134999987509218e-01,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"limited","text":"ada is at a usage limit, which resets in 2 h 0 min. Its work waits, and goes on by itself. `cos move ada NAME` gives it to another member.\nTry again in 2h","options":["yes","no"],"labels":["try again now","let it wait"],"room":"project","member":"cosd","member_id":"cosd","raised_at":1798275012.5639691,"subject":"mem_e55260540f4d","task":null,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79827501256396913523e+09,5.37759134999987509218e-01,NULL,CAST('{"type":"RoundCancelling","member":"mem_e55260540f4d","due":20.537759134999988,"requeue":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79827501256396913523e+09,5.37759134999987509218e-01,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r11","task":1,"outcome":"cancelled","error":"It exited with status 75: Try again in 2h","reported":true,"seconds":0.027}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79827501256396913523e+09,5.37759134999987509218e-01,NULL,CAST('{"type":"DeliveriesSuspended","member":"mem_e55260540f4d","messages":["m10"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79827501256396913523e+09,5.37759134999987509218e-01,NULL,CAST('{"type":"DeliveriesResumed","member":"mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79827501403653907774e+09,2.01032941299990852712e+00,NULL,CAST('{"type":"DeliveryMoved","member":{"id":"mem_23493c7029ad","name":"bill"},"source":{"id":"mem_e55260540f4d","name":"ada"},"message":"m10"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79827501403653907774e+09,2.01032941299990852712e+00,NULL,CAST('{"type":"MemberTold","member":"mem_23493c7029ad","text":"The owner moved m10 from ada to you. It may have done part of m10, in /scratch/project. Look there first."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79827501403653907774e+09,2.01032941299990852712e+00,NULL,CAST('{"type":"MemberTold","member":"mem_e55260540f4d","text":"The owner moved m10 to bill. Do no more for it."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.79827501403653907774e+09,2.01032941299990852712e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_23493c7029ad","messages":["m10"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79827501413492870331e+09,2.10872175399993,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"round":"r22","task":1,"outcome":"done","text":"the work","seconds":0.098}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79827501413492870331e+09,2.10872175399993,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"message":"m10","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m23"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.7982750144504950047e+09,2.42428573999995933263e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.79827501448942899701e+09,2.46321906399998624692e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827501206987071039e+09,4.36607240000057572615e-02,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","echo ''Try again in 2h'' >&2; exit 75"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827501206987071039e+09,4.36607240000057572615e-02,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827501208656311037e+09,6.03532139999742867075e-02,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827501208656311037e+09,6.03532139999742867075e-02,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":21853,"started":880.73,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827501208656311037e+09,6.03532139999742867075e-02,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827501209481406215e+09,0.0686040679998996,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.7982750122376043797e+09,2.11394487000006847665e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":21853,"started":880.73,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827501418583536154e+09,2.15962519999993673991e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79827501443388390548e+09,2.40767571699996096867e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79827501443388390548e+09,2.40767571699996096867e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r11","outcome":"failed","error":"It exited with status 75: Try again in 2h","limit":{"reason":"Try again in 2h","resets_at":1798282212.5497296}}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827501448880195614e+09,2.46259264399998301087e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827501225682425496e+09,2.30614317999993545527e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cat"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511106,1.79827501225682425496e+09,2.30614317999993545527e-01,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511107,1.79827501227027606962e+09,2.44066669999938312685e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511108,1.79827501227027606962e+09,2.44066669999938312685e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":21864,"started":880.92,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511109,1.79827501227027606962e+09,2.44066669999938312685e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511110,1.7982750122749156952e+09,2.48705768999911924765e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511111,1.79827501252016568183e+09,4.93955959999993865494e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":21864,"started":880.92,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511112,1.79827501418542289729e+09,2.15921288899994578969e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511113,1.79827501443958449366e+09,2.41337661099998967983e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511114,1.79827501443958449366e+09,2.41337661099998967983e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r22","outcome":"done","text":"the work"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511115,1.79827501450733590127e+09,2.48112621600000693433e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138881,1.79827501412126517293e+09,2.09505536399990432983e+00,NULL,CAST('{"type":"DigestTimed","due":1798354800,"look":false}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('ask','a18',CAST('{"code":"a18","kind":"limited","text":"ada is at a usage limit, which resets in 2 h 0 min. Its work waits, and goes on by itself. `cos move ada NAME` gives it to another member.\nTry again in 2h","options":["yes","no"],"labels":["try again now","let it wait"],"room":"project","member":"cosd","member_id":"cosd","raised_at":1798275012.5639691,"subject":"mem_e55260540f4d","task":null,"expires_at":null,"questions":[]}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(2,'0663858747cb1e0a90bb410b38','owner:',X'0CD9A22817D16390C5E88C13',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638587503de97ac83b083e0e','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638587505aff5444f0a1aa17','owner:',X'D13FD33690D571679C5CF9CD',CAST('{"name":"bill","id":"mem_23493c7029ad","room":"project","coordinator":false,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638587547ea679475853e128','bridge:mem_23493c7029ad',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663858754a2ce969f4a1b4216','owner:',X'4F07B35320A4761DD33E524A',CAST('{"id":"m10","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638587550fd256743c80cdf3','bridge:mem_e55260540f4d',X'F876FFB6DE4958453DC88251',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385876b4b5c203a306b7646','owner:',X'EFDED1145E2148F85742B0F3',CAST('{"source":"ada","target":"bill","messages":["m10"],"steps":[],"done":true}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385876c92073c80b3e4b131','bridge:mem_23493c7029ad',X'8EAF0F361675ABBB3E9E2199',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_23493c7029ad',X'D3240AF4F8CCED6AD29BC152',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'EB7908F315E11238B2197712',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'06638587501397442fc439d306','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'E74BD8F9A84E3D4676E57D1D',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'06638587545858219433c8a19d','bridge:mem_23493c7029ad',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'7:member.launch:member/mem_23493c7029ad','actor:room/project',X'F7A20E16546818F625DCD0EE',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'066385874cddc2d65cd037970e:1','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',1.79828222554972958564e+09,3.0051033512999993035e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'member/mem_23493c7029ad',NULL,NULL,0);
INSERT INTO "streams" VALUES(5,'chief',1798354800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
