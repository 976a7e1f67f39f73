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
INSERT INTO "events" VALUES(1099511627777,1.79827488216003918653e+09,8.58492930000238629872e-02,NULL,CAST('{"type":"ChatOpened","key":"c5a94c83a02f81ee","id":"c1","channel":"work","facts":{"status":"pending","name":"Drop it?","people":["UALICE","UBOB"],"expires_at":1798361283,"created_at":1798274882},"allowed":true,"inquiry":{"channel":"work","people":["UALICE","UBOB"],"name":"Drop it?","text":"Drop it?","options":[],"expires_at":1798361283,"asker":"cosd''s owner"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1.79827488216003918653e+09,8.58492930000238629872e-02,NULL,CAST('{"type":"JobOrdered","key":"c5a94c83a02f81ee","job":"make","name":"Drop it?"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1.79827488266063880923e+09,5.86448630999939268804e-01,NULL,CAST('{"type":"DebtSettled","id":"2:activator.make:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627780,1.79827488266063880923e+09,5.86448630999939268804e-01,NULL,CAST('{"type":"GroupMade","key":"c5a94c83a02f81ee","group":{"id":"C0"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627781,1.79827488266063880923e+09,5.86448630999939268804e-01,NULL,CAST('{"type":"JobOrdered","key":"c5a94c83a02f81ee","job":"post","post":{"key":"c5a94c83a02f81ee-q","text":"cosd''s owner asks:\n\nDrop it?\n\nThe first answer here counts, until 2026-12-27T08:48:03Z.","first":true}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627782,1.7982748826779692173e+09,6.03778818000023420609e-01,NULL,CAST('{"type":"DebtSettled","id":"5:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627783,1.7982748826779692173e+09,6.03778818000023420609e-01,NULL,CAST('{"type":"QuestionPosted","key":"c5a94c83a02f81ee","posted":{"id":"1798274882.674000","at":1798274882.674}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627784,1.7982748826779692173e+09,6.03778818000023420609e-01,NULL,CAST('{"type":"ChatActivated","key":"c5a94c83a02f81ee"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627785,1.79827488323444700238e+09,1.1602568250000331318e+00,NULL,CAST('{"type":"ChannelConnected","channel":"work"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627786,1.79827488323444700238e+09,1.1602568250000331318e+00,NULL,CAST('{"type":"JobOrdered","key":"c5a94c83a02f81ee","job":"fetch"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627787,1.79827488325915503496e+09,1.18496469900003376096e+00,NULL,CAST('{"type":"DebtSettled","id":"10:activator.fetch:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627788,1.79827488325915503496e+09,1.18496469900003376096e+00,NULL,CAST('{"type":"CaughtUp","key":"c5a94c83a02f81ee","connection":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627789,1.79827488519638967515e+09,3.12219941599994399439e+00,NULL,CAST('{"type":"ChannelConnected","channel":"work"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627790,1.79827488519638967515e+09,3.12219941599994399439e+00,NULL,CAST('{"type":"JobOrdered","key":"c5a94c83a02f81ee","job":"fetch"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627791,1.79827488522141218192e+09,3.14722164699992390524e+00,NULL,CAST('{"type":"HeardEarly","key":"c5a94c83a02f81ee","heard":{"id":"1798274885.214000","group":"C0","sender":"UBOB","text":"heard live","at":1798274885.214}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1.79827488522141218192e+09,3.14722164699992390524e+00,NULL,CAST('{"type":"DebtSettled","id":"14:activator.fetch:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1.79827488522141218192e+09,3.14722164699992390524e+00,NULL,CAST('{"type":"CaughtUp","key":"c5a94c83a02f81ee","connection":2}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1.79827488522141218192e+09,3.14722164699992390524e+00,NULL,CAST('{"type":"ChatAnswered","key":"c5a94c83a02f81ee","response":{"content":"missed","responder":"UALICE","at":1798274883},"message":"1798274883.276000"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1.79827488522141218192e+09,3.14722164699992390524e+00,NULL,CAST('{"type":"NoteOrdered","key":"c5a94c83a02f81ee","post":{"key":"c5a94c83a02f81ee-a","text":"Recorded: missed\nThank you. This question is closed.","note":true}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1.79827488522141218192e+09,3.14722164699992390524e+00,NULL,CAST('{"type":"ChatEnded","key":"c5a94c83a02f81ee","outcome":"answered","reason":"It was answered.","dissolve":false}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1.79827488522141218192e+09,3.14722164699992390524e+00,NULL,CAST('{"type":"NoteOrdered","key":"c5a94c83a02f81ee","post":{"key":"c5a94c83a02f81ee-n0","text":"Not recorded: this question already has its answer.","note":true},"to":"UBOB"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627798,1.79827488523541164397e+09,3.161221501,NULL,CAST('{"type":"DebtSettled","id":"19:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627799,1.79827488524850201607e+09,3.1743117859999756547e+00,NULL,CAST('{"type":"DebtSettled","id":"21:activator.post:activator"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627800,1.79827488525118637085e+09,3.17699617999994643469e+00,NULL,CAST('{"type":"NoteOrdered","key":"c5a94c83a02f81ee","post":{"key":"c5a94c83a02f81ee-n1","text":"Not recorded: only the people who were asked can answer.","note":true},"to":"UMALLORY"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627801,1.7982748852695844173e+09,3.19539427099994099989e+00,NULL,CAST('{"type":"DebtSettled","id":"24:activator.post:activator"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(1,'0663857f7f050a221e834eb590','owner:',X'3F15C3FA943AFD38087058C6',CAST('{"id":"c1","status":"pending","outcome":null,"reason":"","channel":"work","name":"Drop it?","people":["UALICE","UBOB"],"question":"Drop it?","options":[],"response":null,"group":null,"created_at":1798274882,"expires_at":1798361283,"attempts":0,"error":null,"busy":true,"dissolved":false,"path":null,"file":"{\n  \"id\": \"c1\",\n  \"status\": \"pending\",\n  \"chatId\": null,\n  \"createdAt\": \"2026-12-26T08:48:02Z\",\n  \"activatedAt\": null,\n  \"expiresAt\": \"2026-12-27T08:48:03Z\",\n  \"expiredAt\": null,\n  \"createGroup\": {\n    \"name\": \"Drop it?\",\n    \"members\": [\n      \"UALICE\",\n      \"UBOB\"\n    ]\n  },\n  \"context\": {},\n  \"response\": null,\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n","warnings":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(1,'0663857fbdef1351d86f2c7b4f','channel:work',X'F6F8D67A612DA8629D4026E5',X'6E756C6C');
INSERT INTO "receipts" VALUES(1,'0663857fbe6e3ffb5dbc099775','channel:work',X'024567ABCFCA337048391966',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'chats',1798364883.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
