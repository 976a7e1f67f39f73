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
INSERT INTO "events" VALUES(1099511627777,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FolderUsed","folder":"/scratch/project/workspace/chats","channel":"local","trusted":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"ChatOpened","key":"06480b076313ef75","id":"pr-1","channel":"local","facts":{"status":"pending","name":"Review","people":["ou_alice"],"expires_at":4078116000,"created_at":1798274887},"allowed":false,"folder":"/scratch/project/workspace/chats","template":"{\"context\": {}}"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"ChatAllowed","key":"06480b076313ef75"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627780,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"GroupMade","key":"06480b076313ef75","group":{"id":"local_06480b076313ef75"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627781,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"ChatActivated","key":"06480b076313ef75"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627782,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileOrdered","key":"06480b076313ef75","text":"{\n  \"id\": \"pr-1\",\n  \"status\": \"active\",\n  \"chatId\": \"local_06480b076313ef75\",\n  \"createdAt\": \"2026-12-26T08:48:07Z\",\n  \"activatedAt\": \"2026-12-26T08:48:07Z\",\n  \"expiresAt\": \"2099-03-25T10:00:00Z\",\n  \"expiredAt\": null,\n  \"createGroup\": {\n    \"name\": \"Review\",\n    \"members\": [\n      \"ou_alice\"\n    ]\n  },\n  \"context\": {},\n  \"response\": null,\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627783,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"6:folders.write:folders"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627784,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileWritten","key":"06480b076313ef75"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627785,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileSkipped","folder":"/scratch/project/workspace/chats","id":"pr-1","problem":"it is not valid JSON: Unterminated string starting at at line 1"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627786,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileStuck","key":"06480b076313ef75","problem":"it is not valid JSON: Unterminated string starting at at line 1"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627787,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileSkipped","folder":"/scratch/project/workspace/chats","id":"local-time","problem":"its expiresAt, ''2099-03-25T10:00:00+08:00'', is not a real date in UTC Z-suffix format"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627788,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileSkipped","folder":"/scratch/project/workspace/chats","id":"link","problem":"it is a link that leads out of the folder"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627789,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileSkipped","folder":"/scratch/project/workspace/chats","id":"pipe","problem":"it is not a plain file"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627790,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileSkipped","folder":"/scratch/project/workspace/chats","id":"pr-1","problem":""}' AS BLOB));
INSERT INTO "events" VALUES(1099511627791,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileStuck","key":"06480b076313ef75","problem":""}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileSeen","key":"06480b076313ef75","text":"{\"id\": \"pr-1\", \"status\": \"active\", \"chatId\": \"local_06480b076313ef75\", \"createdAt\": \"2026-12-26T08:48:07Z\", \"activatedAt\": \"2026-12-26T08:48:07Z\", \"expiresAt\": \"2099-03-25T10:00:00Z\", \"expiredAt\": null, \"createGroup\": {\"name\": \"Review\", \"members\": [\"ou_alice\"]}, \"context\": {}, \"response\": null, \"activationAttempts\": 0, \"lastActivationError\": null, \"failedAt\": null}","facts":{"status":"active","name":"Review","people":["ou_alice"],"expires_at":4078116000.0,"created_at":1798274887.0,"group":"local_06480b076313ef75","activated_at":1798274887.0}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"ChatAnswered","key":"06480b076313ef75","response":{"content":"x","responder":"ou_a","at":1798274887}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileOrdered","key":"06480b076313ef75","text":"{\n  \"id\": \"pr-1\",\n  \"status\": \"active\",\n  \"chatId\": \"local_06480b076313ef75\",\n  \"createdAt\": \"2026-12-26T08:48:07Z\",\n  \"activatedAt\": \"2026-12-26T08:48:07Z\",\n  \"expiresAt\": \"2099-03-25T10:00:00Z\",\n  \"expiredAt\": null,\n  \"createGroup\": {\n    \"name\": \"Review\",\n    \"members\": [\n      \"ou_alice\"\n    ]\n  },\n  \"context\": {},\n  \"response\": {\n    \"content\": \"x\",\n    \"responder\": \"ou_a\",\n    \"repliedAt\": \"2026-12-26T08:48:07Z\"\n  },\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"18:folders.write:folders"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1.79827488755679535869e+09,0.0,NULL,CAST('{"type":"FileWritten","key":"06480b076313ef75"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('chat-folder','/scratch/project/workspace/chats',CAST('{}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(1,'0663857fe217cde2cee124481a','owner:',X'E3883E765A73A1BE8F8B5D5D',CAST('{"id":"pr-1","status":"active","outcome":null,"reason":"","channel":"local","name":"Review","people":["ou_alice"],"question":null,"options":[],"response":null,"group":"local_06480b076313ef75","created_at":1798274887,"expires_at":4078116000,"attempts":0,"error":null,"busy":false,"dissolved":false,"path":"/scratch/project/workspace/chats/pr-1.json","file":"{\n  \"id\": \"pr-1\",\n  \"status\": \"active\",\n  \"chatId\": \"local_06480b076313ef75\",\n  \"createdAt\": \"2026-12-26T08:48:07Z\",\n  \"activatedAt\": \"2026-12-26T08:48:07Z\",\n  \"expiresAt\": \"2099-03-25T10:00:00Z\",\n  \"expiredAt\": null,\n  \"createGroup\": {\n    \"name\": \"Review\",\n    \"members\": [\n      \"ou_alice\"\n    ]\n  },\n  \"context\": {},\n  \"response\": null,\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n","warnings":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(1,'0663857fe52335d65323c09a4a','owner:',X'E35F175ED9A9540A49C4D35C',CAST('{"id":"pr-1","status":"active","outcome":"answered","reason":"","channel":"local","name":"Review","people":["ou_alice"],"question":null,"options":[],"response":{"content":"x","responder":"ou_a","at":1798274887},"group":"local_06480b076313ef75","created_at":1798274887,"expires_at":4078116000,"attempts":0,"error":null,"busy":false,"dissolved":false,"path":"/scratch/project/workspace/chats/pr-1.json","file":"{\n  \"id\": \"pr-1\",\n  \"status\": \"active\",\n  \"chatId\": \"local_06480b076313ef75\",\n  \"createdAt\": \"2026-12-26T08:48:07Z\",\n  \"activatedAt\": \"2026-12-26T08:48:07Z\",\n  \"expiresAt\": \"2099-03-25T10:00:00Z\",\n  \"expiredAt\": null,\n  \"createGroup\": {\n    \"name\": \"Review\",\n    \"members\": [\n      \"ou_alice\"\n    ]\n  },\n  \"context\": {},\n  \"response\": {\n    \"content\": \"x\",\n    \"responder\": \"ou_a\",\n    \"repliedAt\": \"2026-12-26T08:48:07Z\"\n  },\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n","warnings":[]}' AS BLOB));
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'chats',4078116000.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
