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
INSERT INTO "events" VALUES(1099511627777,1.79827500963046789167e+09,3.05969329999697947641e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827500965001058574e+09,5.01395129999764321837e-02,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","[ \"$COSD_KIND\" = notice ] && echo woken || cos claim --resource ''the suite'' --reason testing --wait"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827500965001058574e+09,5.01395129999764321837e-02,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827500965001058574e+09,5.01395129999764321837e-02,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827500967569661139e+09,7.58257289999164640903e-02,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827500989900660515e+09,2.99135612999975819548e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"0663858727d783ac246315cdd5"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1798275009.9036,3.0372871800000211806e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_23493c7029ad","name":"bill"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","[ \"$COSD_KIND\" = notice ] && echo woken || cos claim --resource ''the suite'' --reason testing --wait"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1798275009.9036,3.0372871800000211806e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_23493c7029ad","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827500992988657951e+09,3.30017007999913403182e-01,NULL,CAST('{"type":"DebtSettled","id":"7:member.launch:member/mem_23493c7029ad"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827501016013383862e+09,5.60262702999921202717e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_23493c7029ad","run":"0663858727d783ac246315cdd5"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827501016501545899e+09,5.65144416999942222901e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m10","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"go","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827501016501545899e+09,5.65144416999942222901e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m10"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827501016501545899e+09,5.65144416999942222901e-01,NULL,CAST('{"type":"WatchTimed","due":300.56514441699994}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827501036399793618e+09,7.64126870999916718574e-01,NULL,CAST('{"type":"ClaimGranted","claim":{"id":"c1","holder":{"id":"mem_e55260540f4d","name":"ada"},"paths":[],"resource":"the suite","reason":"testing","minutes":30}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.7982750103845689297e+09,0.784697686999948,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r11","task":1,"outcome":"done","text":"ada holds the suite (c1) for another 30 min: ''testing''","seconds":0.22}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.7982750103845689297e+09,0.784697686999948,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m10","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m14"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79827501038864397998e+09,7.8877293399989412137e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m16","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_23493c7029ad","name":"bill"}],"kind":"message","text":"go","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79827501038864397998e+09,7.8877293399989412137e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_23493c7029ad","messages":["m16"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79827501055897831915e+09,9.59107085999903574702e-01,NULL,CAST('{"type":"ClaimAwaited","claim":{"id":"c2","holder":{"id":"mem_23493c7029ad","name":"bill"},"paths":[],"resource":"the suite","reason":"testing","minutes":30},"task":2,"hop":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79827501057858824733e+09,9.78716824999992240918e-01,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"round":"r17","task":2,"outcome":"done","text":"bill waits for the suite (c2)\nada holds the suite (c1) for another 30 min: ''testing''","seconds":0.19}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79827501057858824733e+09,9.78716824999992240918e-01,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"message":"m16","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m19"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79827501087232160571e+09,1.27245045099994058546e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"crashed","detail":"its process is gone"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.79827501087232160571e+09,1.27245045099994058546e+00,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":2}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79827501087232160571e+09,1.27245045099994058546e+00,NULL,CAST('{"type":"ClaimEnded","claim":{"id":"c1","holder":{"id":"mem_e55260540f4d","name":"ada"},"paths":[],"resource":"the suite","reason":"testing","minutes":30},"why":"its holder''s process has ended"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79827501087232160571e+09,1.27245045099994058546e+00,NULL,CAST('{"type":"MemberTold","member":"mem_e55260540f4d","text":"Your claim c1 on the suite is over: its holder''s process has ended."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.79827501087232160571e+09,1.27245045099994058546e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m25","sender":{"id":"cosd","name":"cosd"},"to":[{"id":"mem_23493c7029ad","name":"bill"}],"kind":"notice","text":"Your claim c2 on the suite is granted, for 30 minutes. Go on with: testing","task":2,"hop":2}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.79827501087232160571e+09,1.27245045099994058546e+00,NULL,CAST('{"type":"ClaimGranted","claim":{"id":"c2","holder":{"id":"mem_23493c7029ad","name":"bill"},"paths":[],"resource":"the suite","reason":"testing","minutes":30}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1.79827501087232160571e+09,1.27245045099994058546e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_23493c7029ad","messages":["m25"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1.79827501088094210629e+09,1.28107074299998657807e+00,NULL,CAST('{"type":"DebtSettled","id":"22:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1.79827501090799236295e+09,1.30812169499995434307e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"round":"r27","task":2,"outcome":"done","text":"woken","seconds":0.036}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1.79827501090799236295e+09,1.30812169499995434307e+00,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"message":"m25","sender":{"id":"cosd","name":"cosd"},"task":2,"outcome":"done","reply":"m29"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1.79827501120796084399e+09,1.60808987199993680405e+00,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"0663858727d783ac246315cdd5"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1.79827501124820089339e+09,1.64833009500000571279e+00,NULL,CAST('{"type":"ClaimEnded","claim":{"id":"c2","holder":{"id":"mem_23493c7029ad","name":"bill"},"paths":[],"resource":"the suite","reason":"testing","minutes":30},"why":"owner released it"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1.79827501124820089339e+09,1.64833009500000571279e+00,NULL,CAST('{"type":"MemberTold","member":"mem_23493c7029ad","text":"Your claim c2 on the suite is over: owner released it."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255586,1.79827501162537193302e+09,2.02550114599989683483e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_23493c7029ad","name":"bill"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255587,1.79827501162596297256e+09,2.02609220299996195535e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827500966100168222e+09,6.11306929999955173116e-02,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","[ \"$COSD_KIND\" = notice ] && echo woken || cos claim --resource ''the suite'' --reason testing --wait"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827500966100168222e+09,6.11306929999955173116e-02,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827500970155692095e+09,1.01687455999922349292e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827500970155692095e+09,1.01687455999922349292e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":21769,"started":878.33,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827500970155692095e+09,1.01687455999922349292e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827500971422028536e+09,1.14350656999931743484e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.7982750098952529431e+09,2.95381722000001900596e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":21769,"started":878.33,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827501084819173812e+09,1.24832050499992419645e+00,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed","patience":2}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79827501085054063797e+09,1.2506692399999792542e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79827501085054063797e+09,1.2506692399999792542e+00,NULL,CAST('{"type":"EndingBegan","cause":"crashed","detail":"its process is gone"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827501087079262738e+09,1.27092165299995940586e+00,NULL,CAST('{"type":"DebtSettled","id":"10:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883340,1.79827501087079262738e+09,1.27092165299995940586e+00,NULL,CAST('{"type":"LaunchEnded","cause":"crashed","detail":"its process is gone","result":{"round":"r11","outcome":"done","text":"ada holds the suite (c1) for another 30 min: ''testing''"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883341,1.79827501087492609027e+09,1.27505495599996265809e+00,NULL,CAST('{"type":"DebtSettled","id":"12:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883342,1.79827501087492609027e+09,1.27505495599996265809e+00,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":2,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","[ \"$COSD_KIND\" = notice ] && echo woken || cos claim --resource ''the suite'' --reason testing --wait"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883343,1.79827501087492609027e+09,1.27505495599996265809e+00,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883344,1.79827501089835190776e+09,1.29848062799999297567e+00,NULL,CAST('{"type":"DebtSettled","id":"15:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883345,1.79827501089835190776e+09,1.29848062799999297567e+00,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":21814,"started":879.54,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883346,1.79827501089835190776e+09,1.29848062799999297567e+00,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883347,1.79827501090756821638e+09,1.30769858700000440876e+00,NULL,CAST('{"type":"DebtSettled","id":"18:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883348,1.79827501120205426217e+09,1.60218305699993379676e+00,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":21814,"started":879.54,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883349,1.79827501152693104745e+09,1.92705971699990641354e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883350,1.79827501162286210057e+09,2.02299072099992827133e+00,NULL,CAST('{"type":"DebtSettled","id":"21:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883351,1.79827501162286210057e+09,2.02299072099992827133e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883352,1.79827501162941455837e+09,2.02954342399993947765e+00,NULL,CAST('{"type":"DebtSettled","id":"23:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827500991783189774e+09,3.17961187999912908708e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","[ \"$COSD_KIND\" = notice ] && echo woken || cos claim --resource ''the suite'' --reason testing --wait"],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511106,1.79827500991783189774e+09,3.17961187999912908708e-01,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511107,1.79827500993961977957e+09,3.39750050999896302528e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511108,1.79827500993961977957e+09,3.39750050999896302528e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":21775,"started":878.58,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511109,1.79827500993961977957e+09,3.39750050999896302528e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511110,1.79827500995396924021e+09,3.54099082999937309068e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511111,1.79827501015745854374e+09,5.57587252999951488163e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":21775,"started":878.58,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511112,1.79827501152667021747e+09,1.92679917999998906452e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511113,1.7982750116226301193e+09,2.02275900699999056087e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511114,1.7982750116226301193e+09,2.02275900699999056087e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r27","outcome":"done","text":"woken"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511115,1.79827501162876486782e+09,2.02889357999993080738e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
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
INSERT INTO "receipts" VALUES(2,'0663858720081f992554f38535','owner:',X'630AE0500DC0C976FAC5C936',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385872c66afed358a613ee5','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385872c7981b3bc3da47a67','owner:',X'5C1524938722776FB70A1740',CAST('{"name":"bill","id":"mem_23493c7029ad","room":"project","coordinator":false,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385873064cc695d4e684303','bridge:mem_23493c7029ad',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385873076c04261519403d1','owner:',X'1D4EA2DDBBBED151C849E5D0',CAST('{"id":"m10","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385873377d02ecb71848448','member:mem_e55260540f4d',X'87B11A4F057AFA22CBCFEB02',CAST('{"claim":{"id":"c1","holder":"ada","paths":[],"resource":"the suite","reason":"testing","expires_at":1798276810.363998,"waits_for":[]},"rivals":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858733cb92dfe3037a9e63','bridge:mem_e55260540f4d',X'7188CADE8C38F9BAB82A7BFF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663858733e14c050ee2d31332','owner:',X'0D98339807330E4F41542A7E',CAST('{"id":"m16","task":2,"status":"sent","deliveries":[{"member":"bill","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385873670884ef245a23c36','member:mem_23493c7029ad',X'87B11A4F057AFA22CBCFEB02',CAST('{"claim":{"id":"c2","holder":"bill","paths":[],"resource":"the suite","reason":"testing","expires_at":null,"waits_for":["c1"]},"rivals":[{"id":"c1","holder":"ada","paths":[],"resource":"the suite","reason":"testing","expires_at":1798276810.363998,"waits_for":[]}]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858736bc70feb382edfc04','bridge:mem_23493c7029ad',X'E3D839744C8B107C1BA4A81D',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385873bb77148b4b7b15f21','bridge:mem_23493c7029ad',X'2D9E2D75DACC2741EA62547F',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385874061217d277f275096','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663858740e8ff12a24d0c67f2','owner:',X'4AB26111CB370A8CFB1F5976',CAST('{"claims":[{"id":"c2","holder":"bill","paths":[],"resource":"the suite","reason":"testing","expires_at":1798276810.8723216,"waits_for":[]}]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_23493c7029ad',X'6EC744F4D36330DA588F0110',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'12:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'72DB8FD76C7CD5A809275C43',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'23:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'0159A0E67532E520FC831EA7',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'066385872c534739c080bf7444','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'066385874046182a5d163b3eeb','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'22:member.launch:member/mem_e55260540f4d','actor:room/project',X'B0EC0EC0D2C6F959E0FE3D26',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'D58691C022845F0ECBFEE1F0',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'0663858730561327fbaa56a7c2','bridge:mem_23493c7029ad',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'7:member.launch:member/mem_23493c7029ad','actor:room/project',X'D58691C022845F0ECBFEE1F0',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,3.00565144416999942213e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'member/mem_23493c7029ad',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
