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
INSERT INTO "events" VALUES(1099511627777,1.79827473586025428776e+09,2.0421369600001071376e-01,NULL,CAST('{"type":"SessionSeen","session":"cli_ef7eefd2","kind":"cli","agent":"claude","native":"3ccc2a22-4620-4531-a421-b68c4478d81f","where":{"host":{"pid":9726,"started":604.32,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"},"terminals":[{"pid":9726,"started":604.32,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}],"room":"/scratch/project"},"cwd":"/scratch/project","transcript":"/scratch/3ccc2a22-4620-4531-a421-b68c4478d81f.jsonl","inbox":"/scratch/inbox","attended":true,"at":1798274735.81503}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1.79827473586025428776e+09,2.0421369600001071376e-01,NULL,CAST('{"type":"JoinWanted","session":"cli_ef7eefd2","room":"/scratch/project","name":"claude"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1798274735.93236,2.7632018199994945462e-01,NULL,CAST('{"type":"DebtSettled","id":"2:rooms.open:rooms"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627780,1798274735.93236,2.7632018199994945462e-01,NULL,CAST('{"type":"RoomFound","session":"cli_ef7eefd2","room":"project"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627781,1.79827473601364207266e+09,0.357601155999987,NULL,CAST('{"type":"DebtSettled","id":"4:room.enlist:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627782,1.79827473601364207266e+09,0.357601155999987,NULL,CAST('{"type":"SessionSeated","session":"cli_ef7eefd2","seat":{"room":"project","member":"mem_e55260540f4d","name":"claude"},"briefing":{"room":"project","name":"claude","coordinator":"claude"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627783,1.79827476567816472051e+09,3.00221259329999838887e+01,NULL,CAST('{"type":"SessionNamed","session":"cli_ef7eefd2","title":"hello"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627784,1.79827476567816472051e+09,3.00221259329999838887e+01,NULL,CAST('{"type":"TurnMoved","session":"cli_ef7eefd2","turn":"working","at":1798274736.2636487}' AS BLOB));
INSERT INTO "events" VALUES(1099511627785,1.79827476567816472051e+09,3.00221259329999838887e+01,NULL,CAST('{"type":"StandingTold","session":"cli_ef7eefd2","standing":{"state":"active"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627786,1.79827476567816472051e+09,3.00221259329999838887e+01,NULL,CAST('{"type":"AskRaised","ask":{"code":"y17","kind":"terminal","text":"claude wants to run: Bash\n  command: make\nin /scratch/project\nAnswer in its terminal, in /scratch/project.","options":["seen"],"labels":["take it off this list; the terminal still waits"],"room":"project","member":"claude","member_id":"mem_e55260540f4d","raised_at":1798274765.6781647,"subject":"cli_ef7eefd2","task":null,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627787,1.79827476567816472051e+09,3.00221259329999838887e+01,NULL,CAST('{"type":"PromptShown","session":"cli_ef7eefd2","code":"y17","tool":"Bash","fingerprint":"59e270006367fdb0","at":1798274737.8135319}' AS BLOB));
INSERT INTO "events" VALUES(1099511627788,1.79827476567816472051e+09,3.00221259329999838887e+01,NULL,CAST('{"type":"TurnMoved","session":"cli_ef7eefd2","turn":"waiting","at":1798274737.8135319}' AS BLOB));
INSERT INTO "events" VALUES(1099511627789,1.79827476567816472051e+09,3.00221259329999838887e+01,NULL,CAST('{"type":"StandingTold","session":"cli_ef7eefd2","standing":{"state":"you","reason":"at a prompt y17"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627790,1.7982747657149620056e+09,3.00589214550000178856e+01,NULL,CAST('{"type":"DebtSettled","id":"9:room.standing:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627791,1.79827476574296236033e+09,3.00869222000000036132e+01,NULL,CAST('{"type":"DebtSettled","id":"13:room.standing:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1.79827476619445657734e+09,3.05384158949999573451e+01,NULL,CAST('{"type":"AskClosed","code":"y17","ending":"cancelled","about":"claude","reason":"its turn ended"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1.79827476619445657734e+09,3.05384158949999573451e+01,NULL,CAST('{"type":"PromptEnded","session":"cli_ef7eefd2","code":"y17"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1.79827476619445657734e+09,3.05384158949999573451e+01,NULL,CAST('{"type":"TurnMoved","session":"cli_ef7eefd2","turn":"idle","at":1798274766.1535547,"summary":"Done."}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1.79827476619445657734e+09,3.05384158949999573451e+01,NULL,CAST('{"type":"StandingTold","session":"cli_ef7eefd2","standing":{}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1.79827476621894097328e+09,3.05629003079999392875e+01,NULL,CAST('{"type":"DebtSettled","id":"19:room.standing:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827473591187095638e+09,2.55830572000036227109e-01,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827473599895906446e+09,3.42918142000030456983e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"claude"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"attached","cwd":"/scratch/project","agent":"claude","session":"cli_ef7eefd2"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827473599895906446e+09,3.42918142000030456983e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827473599895906446e+09,3.42918142000030456983e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"06638576d3ca9d812206416c22"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827473599895906446e+09,3.42918142000030456983e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"claude"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827476569891357423e+09,3.00428743420000046162e+01,NULL,CAST('{"type":"TerminalChanged","member":"mem_e55260540f4d","standing":{"state":"active"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827476572664618492e+09,3.00706064339999556978e+01,NULL,CAST('{"type":"TerminalChanged","member":"mem_e55260540f4d","standing":{"state":"you","reason":"at a prompt y17"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79827476620624136923e+09,3.05502002719999836703e+01,NULL,CAST('{"type":"TerminalChanged","member":"mem_e55260540f4d","standing":{}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827473792882537844e+09,2.27278433399999357789e+00,NULL,CAST('{"type":"DigestTimed","due":1798354800,"look":false}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('session','cli_ef7eefd2',CAST('{"id":"cli_ef7eefd2","kind":"cli","agent":"claude","native":"3ccc2a22-4620-4531-a421-b68c4478d81f","where":{"host":{"pid":9726,"started":604.32,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"},"terminals":[{"pid":9726,"started":604.32,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}],"room":"project"},"cwd":"/scratch/project","title":"claude","transcript":"/scratch/3ccc2a22-4620-4531-a421-b68c4478d81f.jsonl","inbox":"/scratch/inbox","live":true,"standing":{},"in_turn":false,"has_work":false,"summary":"Done.","at":1798274766.1535547,"seat":{"room":"project","member":"mem_e55260540f4d","name":"claude"}}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(1,'06638576d6ab1e76b649276756','hook:',X'773C841F826E62FABBD2AF30',CAST('{"text":"","parcel":null,"wait":null,"patient":false,"verdict":null,"answers":{}}' AS BLOB));
INSERT INTO "receipts" VALUES(1,'06638578a5bfe9ef09cc6913c8','hook:',X'C348723272E710D5463321A4',CAST('{"text":"","parcel":null,"wait":null,"patient":false,"verdict":null,"answers":{}}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'2:rooms.open:rooms','actor:terminals',X'C268997C01DB1AEC71B34485',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "receipts" VALUES(3,'13:room.standing:room/project','actor:terminals',X'1239A843AD80EBD1324C9F6F',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'19:room.standing:room/project','actor:terminals',X'F945587CE73DA63CF02A276D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'4:room.enlist:room/project','actor:terminals',X'CA0B99019C0131FB15E32A76',CAST('{"seat":{"room":"project","member":"mem_e55260540f4d","name":"claude"},"briefing":{"room":"project","name":"claude","coordinator":"claude"}}' AS BLOB));
INSERT INTO "receipts" VALUES(3,'9:room.standing:room/project','actor:terminals',X'857BE2EC3C90AA66E4EF702B',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'06638576d3ca9d812206416c22:3','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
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
INSERT INTO "streams" VALUES(4,'chief',1798354800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
