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
INSERT INTO "events" VALUES(1099511627777,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"FolderUsed","folder":"/scratch/project/workspace/chats","channel":"local","trusted":true}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"ChatOpened","key":"3aee38eff325f3cb","id":"c1","channel":"local","facts":{"status":"pending","name":"Drop it?","people":[],"expires_at":1798361298,"created_at":1798274897},"allowed":true,"folder":"/scratch/project/workspace/chats","template":"{\"context\": {\"question\": \"Drop it?\", \"options\": []}}","inquiry":{"channel":"local","people":[],"name":"Drop it?","text":"Drop it?","options":[],"expires_at":1798361298,"asker":"cosd''s owner"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"GroupMade","key":"3aee38eff325f3cb","group":{"id":"local_3aee38eff325f3cb"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627780,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"ChatActivated","key":"3aee38eff325f3cb"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627781,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"AskRaised","ask":{"code":"x13","kind":"chat","text":"cosd''s owner asks you, in chat c1:\nq1: Drop it?","options":[],"labels":[],"room":"","member":"cosd''s owner","member_id":"","raised_at":1798274897.790462,"subject":"3aee38eff325f3cb","task":null,"expires_at":1798361298,"questions":[{"text":"Drop it?","id":"q1","header":"","options":[],"multi_select":false}]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627782,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"FileOrdered","key":"3aee38eff325f3cb","text":"{\n  \"id\": \"c1\",\n  \"status\": \"active\",\n  \"chatId\": \"local_3aee38eff325f3cb\",\n  \"createdAt\": \"2026-12-26T08:48:17Z\",\n  \"activatedAt\": \"2026-12-26T08:48:17Z\",\n  \"expiresAt\": \"2026-12-27T08:48:18Z\",\n  \"expiredAt\": null,\n  \"createGroup\": {\n    \"name\": \"Drop it?\",\n    \"members\": []\n  },\n  \"context\": {\n    \"question\": \"Drop it?\",\n    \"options\": []\n  },\n  \"response\": null,\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627783,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"6:folders.write:folders"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627784,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"FileWritten","key":"3aee38eff325f3cb"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627785,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"ChatOpened","key":"0e210a59497fd116","id":"pr-1","channel":"local","facts":{"status":"pending","name":"Review","people":["ou_alice"],"expires_at":4078116000,"created_at":1798274897},"allowed":false,"folder":"/scratch/project/workspace/chats","template":"{\"context\": {}}"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627786,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"ChatAllowed","key":"0e210a59497fd116"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627787,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"GroupMade","key":"0e210a59497fd116","group":{"id":"local_0e210a59497fd116"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627788,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"ChatActivated","key":"0e210a59497fd116"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627789,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"FileOrdered","key":"0e210a59497fd116","text":"{\n  \"id\": \"pr-1\",\n  \"status\": \"active\",\n  \"chatId\": \"local_0e210a59497fd116\",\n  \"createdAt\": \"2026-12-26T08:48:17Z\",\n  \"activatedAt\": \"2026-12-26T08:48:17Z\",\n  \"expiresAt\": \"2099-03-25T10:00:00Z\",\n  \"expiredAt\": null,\n  \"createGroup\": {\n    \"name\": \"Review\",\n    \"members\": [\n      \"ou_alice\"\n    ]\n  },\n  \"context\": {},\n  \"response\": null,\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627790,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"13:folders.write:folders"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627791,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"FileWritten","key":"0e210a59497fd116"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"AskClosed","code":"x13","ending":"answered","about":"cosd''s owner","answer":"Keep it"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"ChatAnswered","key":"3aee38eff325f3cb","response":{"content":"Keep it","responder":"owner","at":1798274897}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"ChatEnded","key":"3aee38eff325f3cb","outcome":"answered","reason":"It was answered.","dissolve":false}' AS BLOB));
INSERT INTO "events" VALUES(1099511627795,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"FileOrdered","key":"3aee38eff325f3cb","text":"{\n  \"id\": \"c1\",\n  \"status\": \"expired\",\n  \"chatId\": \"local_3aee38eff325f3cb\",\n  \"createdAt\": \"2026-12-26T08:48:17Z\",\n  \"activatedAt\": \"2026-12-26T08:48:17Z\",\n  \"expiresAt\": \"2026-12-27T08:48:18Z\",\n  \"expiredAt\": \"2026-12-26T08:48:17Z\",\n  \"createGroup\": {\n    \"name\": \"Drop it?\",\n    \"members\": []\n  },\n  \"context\": {\n    \"question\": \"Drop it?\",\n    \"options\": []\n  },\n  \"response\": {\n    \"content\": \"Keep it\",\n    \"responder\": \"owner\",\n    \"repliedAt\": \"2026-12-26T08:48:17Z\"\n  },\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627796,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"19:folders.write:folders"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627797,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"FileNotWritten","key":"3aee38eff325f3cb"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627798,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"FileStuck","key":"3aee38eff325f3cb","problem":"it is locked by pid 5943","pause":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627799,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"FileStuck","key":"3aee38eff325f3cb","problem":"it is locked by pid 5943","pause":0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627800,1.79827489779046201701e+09,0.0,NULL,CAST('{"type":"FileOrdered","key":"3aee38eff325f3cb","text":"{\n  \"id\": \"c1\",\n  \"status\": \"expired\",\n  \"chatId\": \"local_3aee38eff325f3cb\",\n  \"createdAt\": \"2026-12-26T08:48:17Z\",\n  \"activatedAt\": \"2026-12-26T08:48:17Z\",\n  \"expiresAt\": \"2026-12-27T08:48:18Z\",\n  \"expiredAt\": \"2026-12-26T08:48:17Z\",\n  \"createGroup\": {\n    \"name\": \"Drop it?\",\n    \"members\": []\n  },\n  \"context\": {\n    \"question\": \"Drop it?\",\n    \"options\": []\n  },\n  \"response\": {\n    \"content\": \"Keep it\",\n    \"responder\": \"owner\",\n    \"repliedAt\": \"2026-12-26T08:48:17Z\"\n  },\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627801,1.7982748991625833511e+09,0.0,NULL,CAST('{"type":"DebtSettled","id":"24:folders.write:folders"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627802,1.7982748991625833511e+09,0.0,NULL,CAST('{"type":"FileWritten","key":"3aee38eff325f3cb"}' AS BLOB));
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
INSERT INTO "receipts" VALUES(1,'066385807e3a0057f0a9f28e18','owner:',X'691C1934D5D81374EC652402',CAST('{"id":"c1","status":"active","outcome":null,"reason":"","channel":"local","name":"Drop it?","people":[],"question":"Drop it?","options":[],"response":null,"group":"local_3aee38eff325f3cb","created_at":1798274897,"expires_at":1798361298,"attempts":0,"error":null,"busy":false,"dissolved":false,"path":"/scratch/project/workspace/chats/c1.json","file":"{\n  \"id\": \"c1\",\n  \"status\": \"active\",\n  \"chatId\": \"local_3aee38eff325f3cb\",\n  \"createdAt\": \"2026-12-26T08:48:17Z\",\n  \"activatedAt\": \"2026-12-26T08:48:17Z\",\n  \"expiresAt\": \"2026-12-27T08:48:18Z\",\n  \"expiredAt\": null,\n  \"createGroup\": {\n    \"name\": \"Drop it?\",\n    \"members\": []\n  },\n  \"context\": {\n    \"question\": \"Drop it?\",\n    \"options\": []\n  },\n  \"response\": null,\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n","warnings":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(1,'0663858081364c342c95b8398f','owner:',X'C6FAF99C16BC095DE7FFEDAD',CAST('{"id":"pr-1","status":"active","outcome":null,"reason":"","channel":"local","name":"Review","people":["ou_alice"],"question":null,"options":[],"response":null,"group":"local_0e210a59497fd116","created_at":1798274897,"expires_at":4078116000,"attempts":0,"error":null,"busy":false,"dissolved":false,"path":"/scratch/project/workspace/chats/pr-1.json","file":"{\n  \"id\": \"pr-1\",\n  \"status\": \"active\",\n  \"chatId\": \"local_0e210a59497fd116\",\n  \"createdAt\": \"2026-12-26T08:48:17Z\",\n  \"activatedAt\": \"2026-12-26T08:48:17Z\",\n  \"expiresAt\": \"2099-03-25T10:00:00Z\",\n  \"expiredAt\": null,\n  \"createGroup\": {\n    \"name\": \"Review\",\n    \"members\": [\n      \"ou_alice\"\n    ]\n  },\n  \"context\": {},\n  \"response\": null,\n  \"activationAttempts\": 0,\n  \"lastActivationError\": null,\n  \"failedAt\": null\n}\n","warnings":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(1,'0663858082297b84b8bd960085','owner:',X'FE1C11BC3EE73C59FE188DD2',CAST('{"code":"x13","answer":"Keep it","ending":"answered"}' AS BLOB));
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'chats',1798278497.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
