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
INSERT INTO "events" VALUES(1099511627777,1798757267.875,0.0,NULL,CAST('{"type":"SessionSeen","session":"cli_bebeb43f","kind":"cli","agent":"claude","native":"e037fee0-783f-42f2-bc5e-12eaba13f295","where":{"host":{"pid":5990,"started":2176.83,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"},"terminals":[{"pid":5990,"started":2176.83,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"}],"room":"/scratch/project"},"cwd":"/scratch/project","transcript":"/scratch/e037fee0-783f-42f2-bc5e-12eaba13f295.jsonl","inbox":"/scratch/inbox","attended":true,"at":1798757268.0478258}' AS BLOB),3677866089);
INSERT INTO "events" VALUES(1099511627778,1798757267.875,0.0,NULL,CAST('{"type":"JoinWanted","session":"cli_bebeb43f","room":"/scratch/project","name":"claude"}' AS BLOB),1294107811);
INSERT INTO "events" VALUES(1099511627779,1798757267.875,0.0,NULL,CAST('{"type":"InboxHoldChanged","session":"cli_bebeb43f","holds":true}' AS BLOB),3945379238);
INSERT INTO "events" VALUES(1099511627780,1798757267.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"2:rooms.open:rooms"}' AS BLOB),1993002286);
INSERT INTO "events" VALUES(1099511627781,1798757267.875,0.0,NULL,CAST('{"type":"RoomFound","session":"cli_bebeb43f","room":"project"}' AS BLOB),3087827367);
INSERT INTO "events" VALUES(1099511627782,1798757267.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"5:room.enlist:room/project"}' AS BLOB),1017175271);
INSERT INTO "events" VALUES(1099511627783,1798757267.875,0.0,NULL,CAST('{"type":"SessionSeated","session":"cli_bebeb43f","seat":{"room":"project","member":"mem_b6f69012323e","name":"claude"},"briefing":{"room":"project","name":"claude","coordinator":"claude"}}' AS BLOB),69471933);
INSERT INTO "events" VALUES(1099511627784,1798757267.875,0.0,NULL,CAST('{"type":"ParcelQueued","session":"cli_bebeb43f","parcel":"ddcf96d4","order":{"id":"r6","letters":[{"id":"m5","sender":"owner","kind":"message","text":"count them","task":1}],"briefing":{"room":"project","name":"claude","coordinator":"claude"}}}' AS BLOB),2323538470);
INSERT INTO "events" VALUES(1099511627785,1798757267.875,0.0,NULL,CAST('{"type":"ParcelTaken","session":"cli_bebeb43f"}' AS BLOB),76694693);
INSERT INTO "events" VALUES(1099511627786,1798757267.875,0.0,NULL,CAST('{"type":"TurnMoved","session":"cli_bebeb43f","turn":"working","at":1798757268.3673966}' AS BLOB),1878884258);
INSERT INTO "events" VALUES(1099511627787,1798757267.875,0.0,NULL,CAST('{"type":"StandingTold","session":"cli_bebeb43f","standing":{"state":"active"}}' AS BLOB),2575771769);
INSERT INTO "events" VALUES(1099511627788,1798757267.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"11:room.standing:room/project"}' AS BLOB),2538295472);
INSERT INTO "events" VALUES(1099511627789,1798757267.875,0.0,NULL,CAST('{"type":"InboxHoldChanged","session":"cli_bebeb43f","holds":false}' AS BLOB),1332463381);
INSERT INTO "events" VALUES(1099511627790,1798757267.875,0.0,NULL,CAST('{"type":"ParcelEnded","session":"cli_bebeb43f","parcel":"ddcf96d4","result":{"round":"r6","outcome":"done","text":"Seven.","ended_at":1798757268.503723}}' AS BLOB),423082547);
INSERT INTO "events" VALUES(1099511627791,1798757267.875,0.0,NULL,CAST('{"type":"TurnMoved","session":"cli_bebeb43f","turn":"idle","at":1798757268.503723,"summary":"Seven."}' AS BLOB),4194965773);
INSERT INTO "events" VALUES(1099511627792,1798757267.875,0.0,NULL,CAST('{"type":"StandingTold","session":"cli_bebeb43f","standing":{}}' AS BLOB),1546994911);
INSERT INTO "events" VALUES(1099511627793,1798757267.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"14:room.session_result:room/project"}' AS BLOB),3300025362);
INSERT INTO "events" VALUES(1099511627794,1798757267.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"16:room.standing:room/project"}' AS BLOB),1667951516);
INSERT INTO "events" VALUES(1099511627795,1798757267.875,0.0,NULL,CAST('{"type":"ParcelQueued","session":"cli_bebeb43f","parcel":"b9343b3d","order":{"id":"r13","letters":[{"id":"m12","sender":"owner","kind":"message","text":"count again","task":2}],"briefing":{"room":"project","name":"claude","coordinator":"claude"}}}' AS BLOB),2718543817);
INSERT INTO "events" VALUES(1099511627796,1798757267.875,0.0,NULL,CAST('{"type":"ParcelPushed","session":"cli_bebeb43f","text":"[cosd b9343b3d]\n[cosd] Message from the owner (m12, task 2):\ncount again"}' AS BLOB),2198192793);
INSERT INTO "events" VALUES(1099511627797,1798757267.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"20:effects.inject:effects"}' AS BLOB),3315149835);
INSERT INTO "events" VALUES(1099511627798,1798757267.875,0.0,NULL,CAST('{"type":"ParcelTaken","session":"cli_bebeb43f"}' AS BLOB),3324014321);
INSERT INTO "events" VALUES(1099511627799,1798757267.875,0.0,NULL,CAST('{"type":"TurnMoved","session":"cli_bebeb43f","turn":"working","at":1798757268.7369254}' AS BLOB),3486667128);
INSERT INTO "events" VALUES(1099511627800,1798757267.875,0.0,NULL,CAST('{"type":"StandingTold","session":"cli_bebeb43f","standing":{"state":"active"}}' AS BLOB),748569072);
INSERT INTO "events" VALUES(1099511627801,1798757267.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"24:room.standing:room/project"}' AS BLOB),838716941);
INSERT INTO "events" VALUES(2199023255553,1798757267.875,0.0,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB),1307765490);
INSERT INTO "events" VALUES(2199023255554,1798757267.875,0.0,NULL,CAST('{"type":"FingerprintNoted","room":"project","fingerprint":"inode 2655041 changed 1798757267081766492"}' AS BLOB),3474190218);
INSERT INTO "events" VALUES(3298534883329,1798757267.875,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_b6f69012323e","name":"claude"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"attached","cwd":"/scratch/project","agent":"claude","session":"cli_bebeb43f"}}' AS BLOB),3977813211);
INSERT INTO "events" VALUES(3298534883330,1798757267.875,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_b6f69012323e","epoch":1}' AS BLOB),3535854039);
INSERT INTO "events" VALUES(3298534883331,1798757267.875,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_b6f69012323e","run":"0663f5cffd120cda5269a4d30a"}' AS BLOB),3722724088);
INSERT INTO "events" VALUES(3298534883332,1798757267.875,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_b6f69012323e","name":"claude"}}' AS BLOB),3399098673);
INSERT INTO "events" VALUES(3298534883333,1798757267.875,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m5","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_b6f69012323e","name":"claude"}],"kind":"message","text":"count them","task":1,"hop":1}}' AS BLOB),3544131213);
INSERT INTO "events" VALUES(3298534883334,1798757267.875,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_b6f69012323e","messages":["m5"]}' AS BLOB),2493559353);
INSERT INTO "events" VALUES(3298534883335,1798757267.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"6:terminals.hand:terminals"}' AS BLOB),3080002380);
INSERT INTO "events" VALUES(3298534883336,1798757267.875,0.0,NULL,CAST('{"type":"TerminalChanged","member":"mem_b6f69012323e","standing":{"state":"active"}}' AS BLOB),2987162331);
INSERT INTO "events" VALUES(3298534883337,1798757267.875,0.0,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_b6f69012323e","name":"claude"},"round":"r6","task":1,"outcome":"done","text":"Seven.","seconds":0.0}' AS BLOB),1894181085);
INSERT INTO "events" VALUES(3298534883338,1798757267.875,0.0,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_b6f69012323e","name":"claude"},"message":"m5","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m9"}' AS BLOB),2034591176);
INSERT INTO "events" VALUES(3298534883339,1798757267.875,0.0,NULL,CAST('{"type":"TerminalChanged","member":"mem_b6f69012323e","standing":{}}' AS BLOB),4229772883);
INSERT INTO "events" VALUES(3298534883340,1798757267.875,0.0,NULL,CAST('{"type":"MessageSent","message":{"id":"m12","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_b6f69012323e","name":"claude"}],"kind":"message","text":"count again","task":2,"hop":1}}' AS BLOB),651130830);
INSERT INTO "events" VALUES(3298534883341,1798757267.875,0.0,NULL,CAST('{"type":"RoundStarted","member":"mem_b6f69012323e","messages":["m12"]}' AS BLOB),4159217946);
INSERT INTO "events" VALUES(3298534883342,1798757267.875,0.0,NULL,CAST('{"type":"DebtSettled","id":"13:terminals.hand:terminals"}' AS BLOB),3109686011);
INSERT INTO "events" VALUES(3298534883343,1798757267.875,0.0,NULL,CAST('{"type":"TerminalChanged","member":"mem_b6f69012323e","standing":{"state":"active"}}' AS BLOB),2355835696);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('0e76e0eaeb4fd049c6f9ebe0dd4efb99',0,'cfcc4b92f69f');
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','inode 2655041 changed 1798757267081766492',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('session','cli_bebeb43f',CAST('{"id":"cli_bebeb43f","kind":"cli","agent":"claude","native":"e037fee0-783f-42f2-bc5e-12eaba13f295","where":{"host":{"pid":5990,"started":2176.83,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"},"terminals":[{"pid":5990,"started":2176.83,"boot":"455b13d9-c575-4242-94a1-689df2f890c9"}],"room":"project"},"cwd":"/scratch/project","title":"claude","transcript":"/scratch/e037fee0-783f-42f2-bc5e-12eaba13f295.jsonl","inbox":"/scratch/inbox","live":true,"standing":{"state":"active"},"in_turn":true,"has_work":true,"summary":"Seven.","at":1798757268.7369254,"seat":{"room":"project","member":"mem_b6f69012323e","name":"claude"}}' AS BLOB));
CREATE TABLE listings_checksum (checksum INTEGER NOT NULL);
INSERT INTO "listings_checksum" VALUES(9805664476);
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
INSERT INTO "receipts" VALUES(1,'0663f5cfffff7c481e084d8ca6','hook:',X'E4E34F0BF9FBE9CEBE4E43D3',CAST('{"text":"","parcel":null,"wait":null,"patient":false,"verdict":null,"answers":{},"refusal":""}' AS BLOB),1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(1,'0663f5d004b5e7b765f0fdffa2','hook:',X'99CCBA9B2887E1D78EAB44ED',X'6E756C6C',1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(1,'0663f5d007eb3c07b857d201c4','hook:',X'E131672E91634B8EFDFF88CB',CAST('{"text":"","parcel":null,"wait":null,"patient":false,"verdict":null,"answers":{},"refusal":""}' AS BLOB),1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(1,'0663f5d00ad67c5eebe30946bd','hook:',X'9F5F8AFBCAB58BF9D1D5BE15',CAST('{"text":"","parcel":null,"wait":null,"patient":false,"verdict":null,"answers":{},"refusal":""}' AS BLOB),1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(1,'13:terminals.hand:terminals','actor:room/project',X'B4BB057BC6ECBD9FB3A84F48',X'6E756C6C',1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(1,'6:terminals.hand:terminals','actor:room/project',X'C31ADCB38A7DF8216F565121',X'6E756C6C',1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(2,'2:rooms.open:rooms','actor:terminals',X'49CF41FDFCF20F8CF440FE8A',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB),1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(3,'0663f5d00203ce1f629317209f','owner:',X'3671A9E84A28CC02CB2BAF78',CAST('{"id":"m5","task":1,"status":"sent","deliveries":[{"member":"claude","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(3,'0663f5d0084e48235dce3a9a25','owner:',X'E1624A424EE0CC1F6947C715',CAST('{"id":"m12","task":2,"status":"sent","deliveries":[{"member":"claude","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB),1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(3,'11:room.standing:room/project','actor:terminals',X'5D6936B4D7DEBE710C2F1D81',X'6E756C6C',1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(3,'14:room.session_result:room/project','actor:terminals',X'ECB0F841BB8BAF4E61527537',X'6E756C6C',1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(3,'16:room.standing:room/project','actor:terminals',X'D34AC2BEBA5F778F91E4C618',X'6E756C6C',1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(3,'24:room.standing:room/project','actor:terminals',X'5D6936B4D7DEBE710C2F1D81',X'6E756C6C',1.79875726787066531186e+09);
INSERT INTO "receipts" VALUES(3,'5:room.enlist:room/project','actor:terminals',X'8C23D4BE8E40CC8BB1374906',CAST('{"seat":{"room":"project","member":"mem_b6f69012323e","name":"claude"},"briefing":{"room":"project","name":"claude","coordinator":"claude"}}' AS BLOB),1.79875726787066531186e+09);
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, archive_rows INTEGER NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'terminals',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(3,'room/project',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
CREATE TRIGGER archive_goes_with_snapshot AFTER DELETE ON snapshots
BEGIN DELETE FROM archive WHERE stream = old.stream; END;
COMMIT;
