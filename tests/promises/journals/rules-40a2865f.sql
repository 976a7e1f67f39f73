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
INSERT INTO "events" VALUES(1099511627777,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"zz16","kind":"stuck","text":"It failed.","options":["retry","dismiss"],"labels":["Send it again now. If that keeps failing, cosd asks again","Give it up, so that it ends as failed"],"room":"shop","member":"cosd","member_id":"","raised_at":1000000.0,"subject":"room/shop\t7:member.launch:member/mem_1","task":null,"expires_at":null,"questions":[],"topic":"set-aside"}}' AS BLOB),1648857256);
INSERT INTO "events" VALUES(1099511627778,1000000.0,0.0,NULL,CAST('{"type":"AskClosed","code":"zz16","ending":"answered","about":"cosd","answer":"retry"}' AS BLOB),3589772885);
INSERT INTO "events" VALUES(1099511627779,1000000.0,0.0,NULL,CAST('{"type":"IncidentAnswered","incident":{"address":"room/shop","part":"7:member.launch:member/mem_1"},"retry":true}' AS BLOB),1581452731);
INSERT INTO "events" VALUES(1099511627780,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"zz27","kind":"stuck","text":"It failed.","options":["retry","dismiss"],"labels":["Send it again now. If that keeps failing, cosd asks again","Give it up, so that it ends as failed"],"room":"shop","member":"cosd","member_id":"","raised_at":1000000.0,"subject":"room/shop\t7:member.launch:member/mem_1","task":null,"expires_at":null,"questions":[],"topic":"set-aside"}}' AS BLOB),2042141556);
INSERT INTO "events" VALUES(1099511627781,1000000.0,0.0,NULL,CAST('{"type":"AskClosed","code":"zz27","ending":"answered","about":"cosd","answer":"dismiss"}' AS BLOB),3806933918);
INSERT INTO "events" VALUES(1099511627782,1000000.0,0.0,NULL,CAST('{"type":"IncidentAnswered","incident":{"address":"room/shop","part":"7:member.launch:member/mem_1"},"retry":false}' AS BLOB),2847394576);
INSERT INTO "events" VALUES(1099511627783,1000000.0,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"zz34","kind":"stuck","text":"It failed.","options":["dismiss"],"labels":["Close this ask. cosd keeps starting it again"],"room":"","member":"cosd","member_id":"","raised_at":1000000.0,"subject":"effects\tactor","task":null,"expires_at":null,"questions":[],"topic":"set-aside"}}' AS BLOB),2019017982);
CREATE TABLE identity (id TEXT NOT NULL, migrated INTEGER NOT NULL, home TEXT NOT NULL);
INSERT INTO "identity" VALUES('e3fc0df0d9788120808f74425e384200',0,'');
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
CREATE TABLE listings_checksum (checksum INTEGER NOT NULL);
INSERT INTO "listings_checksum" VALUES(0);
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
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL, checksum INTEGER NOT NULL, archive_rows INTEGER NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'incidents',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
CREATE TRIGGER archive_goes_with_snapshot AFTER DELETE ON snapshots
BEGIN DELETE FROM archive WHERE stream = old.stream; END;
COMMIT;
