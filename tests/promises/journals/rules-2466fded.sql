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
INSERT INTO "events" VALUES(1099511627777,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_6e975841ba1a","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1000000.0,0.0,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_6e975841ba1a","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_6e975841ba1a","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627780,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_6e975841ba1a"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627781,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_6e975841ba1a","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627782,1000000.0,0.0,NULL,CAST('{"type":"WatchTimed","due":1800.0}' AS BLOB));
INSERT INTO "events" VALUES(1099511627783,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e8feee7f0053","name":"bill"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627784,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e8feee7f0053","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627785,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"8:member.launch:member/mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627786,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_e8feee7f0053","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627787,1000000.0,0.0,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_286cfff562bf","name":"cleo"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"acp","cwd":"/project","argv":["agent"]}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627788,1000000.0,0.0,NULL,CAST('{"type":"LaunchOrdered","member":"mem_286cfff562bf","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(1099511627789,1000000.0,0.0,NULL,CAST('{"type":"DebtSettled","id":"12:member.launch:member/mem_286cfff562bf"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627790,1000000.0,0.0,NULL,CAST('{"type":"BridgeAttached","member":"mem_286cfff562bf","run":"first"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627791,1003600.0,3600.0,NULL,CAST('{"type":"WatchTimed","due":null}' AS BLOB));
INSERT INTO "events" VALUES(1099511627792,1003600.0,3600.0,NULL,CAST('{"type":"MemberParked","member":"mem_6e975841ba1a"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627793,1003600.0,3600.0,NULL,CAST('{"type":"MemberParked","member":"mem_e8feee7f0053"}' AS BLOB));
INSERT INTO "events" VALUES(1099511627794,1003600.0,3600.0,NULL,CAST('{"type":"MemberParked","member":"mem_286cfff562bf"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1000000.0,0.0,NULL,CAST('{"type":"ChatOpened","key":"78a3bd228b9526d6","id":"c1","channel":"work","facts":{"status":"pending","name":"Drop it?","people":["ou_alice"],"expires_at":1003600,"created_at":1000000},"allowed":true,"inquiry":{"channel":"work","people":["ou_alice"],"name":"Drop it?","text":"Drop it?","options":[],"expires_at":1003600,"asker":"cosd''s owner"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1000000.0,0.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"make","name":"Drop it?"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1003600.0,3600.0,NULL,CAST('{"type":"ChatEnded","key":"78a3bd228b9526d6","outcome":"unanswered","reason":"Its deadline came before it was active.","dissolve":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1003600.0,3600.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1003600.0,3600.0,NULL,CAST('{"type":"DebtSettled","id":"4:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1003600.0,3600.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1007200.0,7200.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1007200.0,7200.0,NULL,CAST('{"type":"DebtSettled","id":"7:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1007200.0,7200.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":2}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1010800.0,10800.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1010800.0,10800.0,NULL,CAST('{"type":"DebtSettled","id":"10:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1010800.0,10800.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":4}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1014400.0,14400.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1014400.0,14400.0,NULL,CAST('{"type":"DebtSettled","id":"13:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1014400.0,14400.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":8}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1018000.0,18000.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1018000.0,18000.0,NULL,CAST('{"type":"DebtSettled","id":"16:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1018000.0,18000.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":16}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1021600.0,21600.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1021600.0,21600.0,NULL,CAST('{"type":"DebtSettled","id":"19:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1021600.0,21600.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":32}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1025200.0,25200.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1025200.0,25200.0,NULL,CAST('{"type":"DebtSettled","id":"22:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1025200.0,25200.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":64}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1028800.0,28800.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1028800.0,28800.0,NULL,CAST('{"type":"DebtSettled","id":"25:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1028800.0,28800.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":128}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1032400.0,32400.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1032400.0,32400.0,NULL,CAST('{"type":"DebtSettled","id":"28:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1032400.0,32400.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":256}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1036000.0,36000.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1036000.0,36000.0,NULL,CAST('{"type":"DebtSettled","id":"31:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1036000.0,36000.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":512}' AS BLOB));
INSERT INTO "events" VALUES(2199023255586,1039600.0,39600.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255587,1039600.0,39600.0,NULL,CAST('{"type":"DebtSettled","id":"34:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255588,1039600.0,39600.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":1024}' AS BLOB));
INSERT INTO "events" VALUES(2199023255589,1043200.0,43200.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255590,1043200.0,43200.0,NULL,CAST('{"type":"DebtSettled","id":"37:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255591,1043200.0,43200.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":2048}' AS BLOB));
INSERT INTO "events" VALUES(2199023255592,1046800.0,46800.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255593,1046800.0,46800.0,NULL,CAST('{"type":"DebtSettled","id":"40:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255594,1046800.0,46800.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255595,1050400.0,50400.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255596,1050400.0,50400.0,NULL,CAST('{"type":"DebtSettled","id":"43:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255597,1050400.0,50400.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255598,1054000.0,54000.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255599,1054000.0,54000.0,NULL,CAST('{"type":"DebtSettled","id":"46:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255600,1054000.0,54000.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255601,1057600.0,57600.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255602,1057600.0,57600.0,NULL,CAST('{"type":"DebtSettled","id":"49:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255603,1057600.0,57600.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255604,1061200.0,61200.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255605,1061200.0,61200.0,NULL,CAST('{"type":"DebtSettled","id":"52:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255606,1061200.0,61200.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255607,1064800.0,64800.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255608,1064800.0,64800.0,NULL,CAST('{"type":"DebtSettled","id":"55:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255609,1064800.0,64800.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255610,1068400.0,68400.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255611,1068400.0,68400.0,NULL,CAST('{"type":"DebtSettled","id":"58:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255612,1068400.0,68400.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255613,1072000.0,72000.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255614,1072000.0,72000.0,NULL,CAST('{"type":"DebtSettled","id":"61:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255615,1072000.0,72000.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255616,1075600.0,75600.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255617,1075600.0,75600.0,NULL,CAST('{"type":"DebtSettled","id":"64:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255618,1075600.0,75600.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255619,1079200.0,79200.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255620,1079200.0,79200.0,NULL,CAST('{"type":"DebtSettled","id":"67:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255621,1079200.0,79200.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255622,1082800.0,82800.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255623,1082800.0,82800.0,NULL,CAST('{"type":"DebtSettled","id":"70:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255624,1082800.0,82800.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255625,1086400.0,86400.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255626,1086400.0,86400.0,NULL,CAST('{"type":"DebtSettled","id":"73:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255627,1086400.0,86400.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255628,1090000.0,90000.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255629,1090000.0,90000.0,NULL,CAST('{"type":"DebtSettled","id":"76:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255630,1090000.0,90000.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255631,1093600.0,93600.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255632,1093600.0,93600.0,NULL,CAST('{"type":"DebtSettled","id":"79:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255633,1093600.0,93600.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255634,1097200.0,97200.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255635,1097200.0,97200.0,NULL,CAST('{"type":"DebtSettled","id":"82:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255636,1097200.0,97200.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255637,1100800.0,100800.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255638,1100800.0,100800.0,NULL,CAST('{"type":"DebtSettled","id":"85:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255639,1100800.0,100800.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255640,1104400.0,104400.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255641,1104400.0,104400.0,NULL,CAST('{"type":"DebtSettled","id":"88:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255642,1104400.0,104400.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255643,1108000.0,108000.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255644,1108000.0,108000.0,NULL,CAST('{"type":"DebtSettled","id":"91:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255645,1108000.0,108000.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255646,1111600.0,111600.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255647,1111600.0,111600.0,NULL,CAST('{"type":"DebtSettled","id":"94:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255648,1111600.0,111600.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255649,1115200.0,115200.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255650,1115200.0,115200.0,NULL,CAST('{"type":"DebtSettled","id":"97:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255651,1115200.0,115200.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255652,1118800.0,118800.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255653,1118800.0,118800.0,NULL,CAST('{"type":"DebtSettled","id":"100:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255654,1118800.0,118800.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255655,1122400.0,122400.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255656,1122400.0,122400.0,NULL,CAST('{"type":"DebtSettled","id":"103:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255657,1122400.0,122400.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255658,1126000.0,126000.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255659,1126000.0,126000.0,NULL,CAST('{"type":"DebtSettled","id":"106:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255660,1126000.0,126000.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255661,1129600.0,129600.0,NULL,CAST('{"type":"JobOrdered","key":"78a3bd228b9526d6","job":"dissolve"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255662,1129600.0,129600.0,NULL,CAST('{"type":"DebtSettled","id":"109:activator.dissolve:activator"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255663,1129600.0,129600.0,NULL,CAST('{"type":"JobFailed","key":"78a3bd228b9526d6","error":"no scope","pause":3600}' AS BLOB));
INSERT INTO "events" VALUES(2199023255664,1129600.0,129600.0,NULL,CAST('{"type":"SearchAbandoned","key":"78a3bd228b9526d6"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255665,1129600.0,129600.0,NULL,CAST('{"type":"ChatForgotten","key":"78a3bd228b9526d6","view":{"id":"c1","status":"expired","outcome":"unanswered","reason":"Its deadline came before it was active.","channel":"work","name":"Drop it?","people":["ou_alice"],"question":"Drop it?","options":[],"response":null,"group":null,"created_at":1000000,"expires_at":1003600,"attempts":0,"error":"no scope","busy":false,"dissolved":false,"path":null,"file":null,"warnings":[]}}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'room/demo',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'chats',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
