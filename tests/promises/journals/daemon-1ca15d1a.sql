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
INSERT INTO "events" VALUES(1099511627777,1.79827535924955821036e+09,3.72333121999872673768e-01,NULL,CAST('{"type":"SessionSeen","session":"cli_d680df95","kind":"cli","agent":"claude","native":"d22da0e6-d93f-477b-bc9e-86059f14f779","where":{"host":{"pid":27469,"started":1227.55,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"},"terminals":[{"pid":27469,"started":1227.55,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}],"room":"/scratch/project"},"cwd":"/scratch/project","transcript":"/scratch/d22da0e6-d93f-477b-bc9e-86059f14f779.jsonl","inbox":"/scratch/inbox","attended":false,"at":1798275359.174096}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1.79827535944343781465e+09,5.66212703000019246246e-01,NULL,CAST('{"type":"SessionEnded","session":"cli_d680df95","reason":"it was exited"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1.79827535944343781465e+09,5.66212703000019246246e-01,NULL,CAST('{"type":"SessionForgotten","session":"cli_d680df95"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(1,'0663859bfea5d95bc433150d38','hook:',X'89577B54570A83E28D7FEDDF',CAST('{"text":"","parcel":null,"wait":null,"patient":false,"verdict":null,"answers":{}}' AS BLOB));
INSERT INTO "receipts" VALUES(1,'0663859c0204dd72434fe58eea','hook:',X'06E7508623F40DA4082A0397',CAST('{"text":"","parcel":null,"wait":null,"patient":false,"verdict":null,"answers":{}}' AS BLOB));
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'terminals',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
