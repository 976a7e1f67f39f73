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
INSERT INTO "events" VALUES(1099511627777,1.79827484728625059122e+09,0.0,NULL,CAST('{"type":"ChatOpened","key":"635b54f58a52c64a","id":"c1","channel":"work","facts":{"status":"pending","name":"Drop it?","people":["UALICE"],"expires_at":1798278448,"created_at":1798274847},"allowed":true,"inquiry":{"channel":"work","people":["UALICE"],"name":"Drop it?","text":"Drop it?","options":[],"expires_at":1798278448,"asker":"cosd''s owner"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1.79827484728625059122e+09,0.0,NULL,CAST('{"type":"JobOrdered","key":"635b54f58a52c64a","job":"make","name":"Drop it?"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1.79827484728625059122e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"2:activator.make:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627780,1.79827484728625059122e+09,0.0,NULL,CAST('{"type":"GroupMade","key":"635b54f58a52c64a","group":{"id":"C0"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627781,1.79827484728625059122e+09,0.0,NULL,CAST('{"type":"JobOrdered","key":"635b54f58a52c64a","job":"post","post":{"key":"635b54f58a52c64a-q","text":"cosd''s owner asks:\n\nDrop it?\n\nThe first answer here counts, until 2026-12-26T09:47:28Z.","first":true}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627782,1.79827484728625059122e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"5:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627783,1.79827484728625059122e+09,0.0,NULL,CAST('{"type":"QuestionPosted","key":"635b54f58a52c64a","posted":{"id":"1798274848.355000","at":1798274848.355}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627784,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"ChatActivated","key":"635b54f58a52c64a"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627785,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"DeadlineCame","key":"635b54f58a52c64a","until":3600.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627786,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"JobOrdered","key":"635b54f58a52c64a","job":"check"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627787,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"ChannelConnected","channel":"work"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627788,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"10:activator.fetch:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627789,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"CaughtUp","key":"635b54f58a52c64a","connection":0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627790,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"NoteOrdered","key":"635b54f58a52c64a","post":{"key":"635b54f58a52c64a-n0","text":"Not recorded: only the people who were asked can answer.","note":true},"to":"UMALLORY"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627791,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"ChatAnswered","key":"635b54f58a52c64a","response":{"content":"In time.","responder":"UALICE","at":1798274848},"message":"1798274848.406000"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"NoteOrdered","key":"635b54f58a52c64a","post":{"key":"635b54f58a52c64a-a","text":"Recorded: In time.\nThank you. This question is closed.","note":true}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"ChatEnded","key":"635b54f58a52c64a","outcome":"answered","reason":"It was answered.","dissolve":false}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"14:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1.79828204728625059127e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"16:activator.post:activator"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(1,'0663857d69be958a1eb5f0b302','owner:',X'8C936FB93BCF301FEF363ECA',CAST('{"id":"c1","status":"pending","outcome":null,"reason":"","channel":"work","name":"Drop it?","people":["UALICE"],"question":"Drop it?","options":[],"response":null,"group":null,"created_at":1798274847,"expires_at":1798278448,"attempts":0,"error":null,"busy":true,"dissolved":false,"path":null,"file":"{\n  \"id\": \"c1\",\n  \"status\": \"pending\",\n  \"chatId\": null,\n  \"createdAt\": \"2026-12-26T08:47:27Z\",\n  \"activatedAt\": null,\n  \"expiresAt\": \"2026-12-26T09:47:28Z\",\n  \"expiredAt\": null,\n  \"createGroup\": {\n    \"name\": \"Drop it?\",\n    \"members\": [\n      \"UALICE\"\n    ]\n  },\n  \"context\": {},\n  \"response\": null,\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n","warnings":[]}' AS BLOB));
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'chats',1798285647.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
