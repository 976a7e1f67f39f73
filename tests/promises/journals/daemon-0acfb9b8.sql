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
INSERT INTO "events" VALUES(1099511627777,1.79827498460637927053e+09,3.98811100000102669582e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827498464203119283e+09,7.55332850000058897421e-02,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"lead"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827498464203119283e+09,7.55332850000058897421e-02,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"lead"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827498464203119283e+09,7.55332850000058897421e-02,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827498467084288596e+09,1.04344487999924240284e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827498469429111478e+09,1.27792753999983688117e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"06638585a9dd17a03abc366a3e"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827498471413731572e+09,1.4763896399995246611e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_23493c7029ad","name":"quick"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827498471413731572e+09,1.4763896399995246611e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_23493c7029ad","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827498472311544421e+09,1.56617557000004126166e-01,NULL,CAST('{"type":"DebtSettled","id":"7:member.launch:member/mem_23493c7029ad"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827498475009322164e+09,1.83594668999944587994e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_23493c7029ad","run":"06638585a9dd17a03abc366a3e"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827498475432229043e+09,1.87823614999956589599e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_913e1b05344c","name":"slow"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827498475432229043e+09,1.87823614999956589599e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_913e1b05344c","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827498476366782185e+09,1.97169122999980572785e-01,NULL,CAST('{"type":"DebtSettled","id":"11:member.launch:member/mem_913e1b05344c"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827498478363513945e+09,2.17136532999916198605e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_913e1b05344c","run":"06638585a9dd17a03abc366a3e"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.7982749848034720421e+09,2.36973298999942016962e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m14","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"lead"}],"kind":"message","text":"go","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.7982749848034720421e+09,2.36973298999942016962e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m14"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79827498481429123877e+09,2.47792512999922109884e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m16","sender":{"id":"mem_e55260540f4d","name":"lead"},"to":[{"id":"mem_23493c7029ad","name":"quick"},{"id":"mem_913e1b05344c","name":"slow"}],"kind":"delegate","text":"your part","task":1,"hop":2}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79827498481429123877e+09,2.47792512999922109884e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_23493c7029ad","messages":["m16"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79827498481429123877e+09,2.47792512999922109884e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_913e1b05344c","messages":["m16"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79827498482179403303e+09,2.55296488999988469004e-01,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"lead"},"round":"r15","task":1,"outcome":"done","seconds":0.018}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79827498482179403303e+09,2.55296488999988469004e-01,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"lead"},"message":"m14","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m19"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79827498482359433179e+09,2.57095527999922524031e-01,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_23493c7029ad","name":"quick"},"round":"r17","task":1,"outcome":"done","text":"early","reported":true,"seconds":0.009}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.79827498482359433179e+09,2.57095527999922524031e-01,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_23493c7029ad","name":"quick"},"message":"m16","sender":{"id":"mem_e55260540f4d","name":"lead"},"task":1,"outcome":"done","reply":"m21","reported":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79827498482359433179e+09,2.57095527999922524031e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m23","sender":{"id":"mem_23493c7029ad","name":"quick"},"to":[{"id":"mem_e55260540f4d","name":"lead"}],"kind":"report","text":"early","task":1,"hop":3,"in_reply_to":"m16","outcome":"done"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79827498482359433179e+09,2.57095527999922524031e-01,NULL,CAST('{"type":"ReportHeld","member":"mem_e55260540f4d","message":"m23","due":180.25709552799992}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1798274986.00906,2.91216029999873171618e-01,NULL,CAST('{"type":"ReportsReleased","member":"mem_e55260540f4d","why":"the daemon was restarted"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.79827498612994098664e+09,4.12097227999879578419e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_913e1b05344c","run":"06638585bf5bb6c39c399bcd18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1.79827498613414764406e+09,4.16304239999931269267e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"06638585bf5bb6c39c399bcd18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1.79827498613414764406e+09,4.16304239999931269267e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m23"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1.79827498613414764406e+09,4.16304239999931269267e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_23493c7029ad","run":"06638585bf5bb6c39c399bcd18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1.79827498614702153208e+09,4.29178013999944596434e-01,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_913e1b05344c","name":"slow"},"reason":"its program left","task":1,"seconds":0.181}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1.79827498614702153208e+09,4.29178013999944596434e-01,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"interrupted","text":"slow was interrupted: its program left. It may have done part of m16 from lead: your part","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"slow","member_id":"mem_913e1b05344c","raised_at":1798274986.1470215,"subject":"r18","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1.79827498614702153208e+09,4.29178013999944596434e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m32","sender":{"id":"mem_913e1b05344c","name":"slow"},"to":[{"id":"mem_e55260540f4d","name":"lead"}],"kind":"notice","text":"slow was interrupted while working on m16: its program left. The owner decides how it goes on, and you will get the report then. Do not send it again.","task":1,"hop":3,"in_reply_to":"m16"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1.79827498614702153208e+09,4.29178013999944596434e-01,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_913e1b05344c","name":"slow"},"cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255586,1.79827498618616032598e+09,4.68316501999879619688e-01,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_23493c7029ad","name":"quick"},"cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255587,1.79827498622209811214e+09,0.504254190999859,NULL,CAST('{"type":"RoundInterrupted","member":{"id":"mem_e55260540f4d","name":"lead"},"reason":"its program left","task":1,"seconds":0.088}' AS BLOB));
INSERT INTO "events" VALUES(2199023255588,1.79827498622209811214e+09,0.504254190999859,NULL,CAST('{"type":"AskRaised","ask":{"code":"a26","kind":"interrupted","text":"lead was interrupted: its program left. It may have done part of m23 from quick: early","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"lead","member_id":"mem_e55260540f4d","raised_at":1798274986.222098,"subject":"r28","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255589,1.79827498622209811214e+09,0.504254190999859,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"lead"},"cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.7982749846580886841e+09,9.15906230000018695136e-02,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.7982749846580886841e+09,9.15906230000018695136e-02,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827498467773747451e+09,1.11239329999989422503e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827498601407122615e+09,2.96228462999920338916e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827498604880905153e+09,3.30965334999859805975e-01,NULL,CAST('{"type":"DebtSettled","id":"4:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827498612341189383e+09,0.405568358999858,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79827498621962594991e+09,5.01782112999876517278e-01,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827498621962594991e+09,5.01782112999876517278e-01,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79827498622413659099e+09,5.0629318699986924912e-01,NULL,CAST('{"type":"DebtSettled","id":"8:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.7982749847194364071e+09,1.52937546999964979477e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511106,1.7982749847194364071e+09,1.52937546999964979477e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511107,1.79827498474179840086e+09,1.7530122199991637899e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511108,1.79827498601149249075e+09,0.293648909999888,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511109,1.7982749860479829311e+09,3.3013902799984862213e-01,NULL,CAST('{"type":"DebtSettled","id":"4:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511110,1.79827498612654423709e+09,4.08700296999882084492e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511111,1.79827498618385124206e+09,4.66007415999911245307e-01,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511112,1.79827498618385124206e+09,4.66007415999911245307e-01,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511113,1.79827498618841648096e+09,4.70572659999902498384e-01,NULL,CAST('{"type":"DebtSettled","id":"8:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138881,1798274984.76185,1.95351464999930612975e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(5497558138882,1798274984.76185,1.95351464999930612975e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138883,1.79827498477842807767e+09,2.11929915999917284352e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(5497558138884,1.79827498599808216096e+09,2.80239981999898191133e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138885,1.79827498604107260697e+09,3.2322876399985034368e-01,NULL,CAST('{"type":"DebtSettled","id":"4:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138886,1.79827498611705374718e+09,3.99210283999877901806e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(5497558138887,1.79827498614137411118e+09,4.2353068399984294956e-01,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138888,1.79827498614137411118e+09,4.2353068399984294956e-01,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138889,1.79827498614991927142e+09,4.32075513999848226376e-01,NULL,CAST('{"type":"DebtSettled","id":"8:room.launch_ended:room/project"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('ask','a18',CAST('{"code":"a18","kind":"interrupted","text":"slow was interrupted: its program left. It may have done part of m16 from lead: your part","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"slow","member_id":"mem_913e1b05344c","raised_at":1798274986.1470215,"subject":"r18","task":1,"expires_at":null,"questions":[]}' AS BLOB));
INSERT INTO "listings" VALUES('ask','a26',CAST('{"code":"a26","kind":"interrupted","text":"lead was interrupted: its program left. It may have done part of m23 from quick: early","options":["continue","done","failed","cancel"],"labels":["it checks what it had done, and goes on","count it as done","count it as failed","drop it"],"room":"project","member":"lead","member_id":"mem_e55260540f4d","raised_at":1798274986.222098,"subject":"r28","task":1,"expires_at":null,"questions":[]}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(2,'066385859f6e3ab8c801b3ca0b','owner:',X'4BD91D27AB882E8593F4E095',CAST('{"name":"lead","id":"mem_e55260540f4d","room":"project","epoch":1}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638585ab61c478faba0bbf56','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638585ac16856f044ce6d9c4','owner:',X'B9BD908020EE8BB3284A1540',CAST('{"name":"quick","id":"mem_23493c7029ad","room":"project","epoch":1}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638585ac4d3eae54417176f0','bridge:mem_23493c7029ad',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638585acbb97508d39d1f892','owner:',X'7AA0D7F2207C99F6EE1B3500',CAST('{"name":"slow","id":"mem_913e1b05344c","room":"project","epoch":1}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638585ad0b75ffef3f962cf2','bridge:mem_913e1b05344c',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638585ad7aa74a22e4ccaef0','owner:',X'4332D76A2CAFDED4B649101E',CAST('{"id":"m14","task":1,"status":"sent","deliveries":[{"member":"lead","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638585ad96dac7eb340cdd0f','member:mem_e55260540f4d',X'38B5E717864E9FEEFB6E7A1A',CAST('{"id":"m16","task":1,"status":"sent","deliveries":[{"member":"quick","state":"running"},{"member":"slow","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638585adadcfeb9082118d85','bridge:mem_e55260540f4d',X'7AF10F5521AA93F51115B630',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638585adaf08face892ba483','bridge:mem_23493c7029ad',X'6F4DAD86E9F913EE4D05DD76',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638585c17d08bff547b8185b','bridge:mem_913e1b05344c',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638585c1858ccc165f5bff5b','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638585c18b4124609bb19b30','bridge:mem_23493c7029ad',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'8:room.launch_ended:room/project','actor:member/mem_23493c7029ad',X'AADBFC44B41A0BDEAE04B960',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'8:room.launch_ended:room/project','actor:member/mem_913e1b05344c',X'D733865D0EDD664F278738BC',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'8:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'64ADB60596D0A5C7B2E0FEC1',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'06638585ab61bdeed33e5a570b','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'06638585c1857b37614f4e0b92','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'06638585c314bd81ebcb419eeb','bridge:mem_e55260540f4d',X'FE89CEBB0186D50C9EC0BFCA',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'F1F1AC0F0749F16F1024FA75',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'06638585ac4d379ec1e70332be','bridge:mem_23493c7029ad',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'06638585c18b387a657899f12c','bridge:mem_23493c7029ad',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'06638585c288fbf6eaa398887f','bridge:mem_23493c7029ad',X'FE89CEBB0186D50C9EC0BFCA',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'7:member.launch:member/mem_23493c7029ad','actor:room/project',X'F1F1AC0F0749F16F1024FA75',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'06638585ad0b6545b6927b893f','bridge:mem_913e1b05344c',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'06638585c17cee451c5ae3c427','bridge:mem_913e1b05344c',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'06638585c1d782300147c8bf75','bridge:mem_913e1b05344c',X'FE89CEBB0186D50C9EC0BFCA',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'11:member.launch:member/mem_913e1b05344c','actor:room/project',X'F1F1AC0F0749F16F1024FA75',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,NULL,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'member/mem_23493c7029ad',NULL,NULL,0);
INSERT INTO "streams" VALUES(5,'member/mem_913e1b05344c',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
