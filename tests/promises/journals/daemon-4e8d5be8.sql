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
INSERT INTO "events" VALUES(1099511627777,1.7985606611850590706e+09,9.95830589999968651682e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79856066129886364938e+09,2.13388892000011765048e-01,NULL,CAST('{"type":"SettingsChanged","changes":{"hop_limit":4}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79856066135882973673e+09,2.73353639000106340972e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_33024cfa68cf","name":"ping"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cos say \"@pong again\""],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79856066135882973673e+09,2.73353639000106340972e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_33024cfa68cf","name":"ping"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79856066135882973673e+09,2.73353639000106340972e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_33024cfa68cf","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79856066140274977686e+09,0.317272862000209,NULL,CAST('{"type":"DebtSettled","id":"4:member.launch:member/mem_33024cfa68cf"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79856066174634861946e+09,6.60871487000122215249e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_33024cfa68cf","run":"0663c8094f9bdd70a523b798b4"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79856066175388073918e+09,6.68403710000120554468e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_20461772b44e","name":"pong"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cos say \"@ping again\""],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79856066175388073918e+09,6.68403710000120554468e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_20461772b44e","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1798560661.76524,6.79762969000194061663e-01,NULL,CAST('{"type":"DebtSettled","id":"8:member.launch:member/mem_20461772b44e"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79856066224425125126e+09,1.15877423500000986678e+00,NULL,CAST('{"type":"BridgeAttached","member":"mem_20461772b44e","run":"0663c8094f9bdd70a523b798b4"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79856066274660158152e+09,1.66112461000011535361e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m11","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_33024cfa68cf","name":"ping"}],"kind":"message","text":"go","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79856066274660158152e+09,1.66112461000011535361e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_33024cfa68cf","messages":["m11"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79856066274660158152e+09,1.66112461000011535361e+00,NULL,CAST('{"type":"WatchTimed","due":301.6611246100001}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.7985606631795303821e+09,2.09405385500008378585e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m14","sender":{"id":"mem_33024cfa68cf","name":"ping"},"to":[{"id":"mem_20461772b44e","name":"pong"}],"kind":"delegate","text":"again","task":1,"hop":2}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.7985606631795303821e+09,2.09405385500008378585e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_20461772b44e","messages":["m14"],"words":["m11"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79856066322610926629e+09,2.14063228600002730672e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"round":"r12","task":1,"outcome":"done","text":"sent #m14, task 1: pong is on it.","seconds":0.48,"waits_for":["pong"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79856066322610926629e+09,2.14063228600002730672e+00,1,CAST('{"type":"DeliveryWaiting","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m11","task":1,"reply":"m16","text":"sent #m14, task 1: pong is on it."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79856066360043835637e+09,2.51496147800003200245e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m18","sender":{"id":"mem_20461772b44e","name":"pong"},"to":[{"id":"mem_33024cfa68cf","name":"ping"}],"kind":"delegate","text":"again","task":1,"hop":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79856066360043835637e+09,2.51496147800003200245e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_33024cfa68cf","messages":["m18"],"words":["m11"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79856066364583563801e+09,2.5603584260002207884e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_20461772b44e","name":"pong"},"round":"r15","task":1,"outcome":"done","text":"sent #m18, task 1: ping is on it.","reported":true,"seconds":0.466,"waits_for":["ping"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79856066364583563801e+09,2.5603584260002207884e+00,1,CAST('{"type":"DeliveryWaiting","member":{"id":"mem_20461772b44e","name":"pong"},"message":"m14","task":1,"reply":"m20","text":"sent #m18, task 1: ping is on it."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.79856066407935452459e+09,2.99387776900016433501e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m22","sender":{"id":"mem_33024cfa68cf","name":"ping"},"to":[{"id":"mem_20461772b44e","name":"pong"}],"kind":"delegate","text":"again","task":1,"hop":4}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79856066407935452459e+09,2.99387776900016433501e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_20461772b44e","messages":["m22"],"words":["m11"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79856066412834739685e+09,3.04287059000012050091e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"round":"r19","task":1,"outcome":"done","text":"sent #m22, task 1: pong is on it. You had sent the same as m14, which is still open, so it will be done twice. If that is not what you want: room_withdraw(message=\"m22\").","reported":true,"seconds":0.528,"waits_for":["pong"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.79856066412834739685e+09,3.04287059000012050091e+00,1,CAST('{"type":"DeliveryWaiting","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m18","task":1,"reply":"m24","text":"sent #m22, task 1: pong is on it. You had sent the same as m14, which is still open, so it will be done twice. If that is not what you want: room_withdraw(message=\"m22\")."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.79856066453691101078e+09,3.45143507000011595664e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m26","sender":{"id":"mem_20461772b44e","name":"pong"},"to":[{"id":"mem_33024cfa68cf","name":"ping"}],"kind":"delegate","text":"again","task":1,"hop":5},"hold":"hop-limit"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1.79856066453691101078e+09,3.45143507000011595664e+00,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"held-message","text":"pong''s delegate m26 to ping is held, because the chain of messages has passed the hop limit of 4.\nagain","options":["yes","no"],"labels":["deliver it, and let its task go on","dismiss it, and all of its task that is past the limit"],"room":"project","member":"pong","member_id":"mem_20461772b44e","raised_at":1798560664.536911,"subject":"m26","task":1,"expires_at":null,"questions":[],"topic":""}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1.79856066457533383365e+09,3.48985819600011382135e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_20461772b44e","name":"pong"},"round":"r23","task":1,"outcome":"done","text":"pending-confirm #m26: it waits for the owner, because the chain of messages has passed the hop limit of 4.","reported":true,"seconds":0.496,"waits_for":["ping"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1.79856066457533383365e+09,3.48985819600011382135e+00,1,CAST('{"type":"DeliveryWaiting","member":{"id":"mem_20461772b44e","name":"pong"},"message":"m22","task":1,"reply":"m28","text":"pending-confirm #m26: it waits for the owner, because the chain of messages has passed the hop limit of 4."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1.79856066515627312663e+09,4.07079725900007360905e+00,NULL,CAST('{"type":"TaskStopped","task":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1.79856066515627312663e+09,4.07079725900007360905e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m11","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"cancelled","reason":"The owner stopped task 1.","abandons":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1.79856066515627312663e+09,4.07079725900007360905e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_20461772b44e","name":"pong"},"message":"m14","sender":{"id":"mem_33024cfa68cf","name":"ping"},"task":1,"outcome":"cancelled","reason":"The owner stopped task 1.","abandons":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1.79856066515627312663e+09,4.07079725900007360905e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m18","sender":{"id":"mem_20461772b44e","name":"pong"},"task":1,"outcome":"cancelled","reason":"The owner stopped task 1.","abandons":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255586,1.79856066515627312663e+09,4.07079725900007360905e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_20461772b44e","name":"pong"},"message":"m22","sender":{"id":"mem_33024cfa68cf","name":"ping"},"task":1,"outcome":"cancelled","reason":"The owner stopped task 1.","abandons":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255587,1.79856066515627312663e+09,4.07079725900007360905e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m26","sender":{"id":"mem_20461772b44e","name":"pong"},"task":1,"outcome":"cancelled","reason":"The owner stopped task 1."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255588,1.79856066515627312663e+09,4.07079725900007360905e+00,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"cancelled","about":"pong","reason":"The owner stopped task 1."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255589,1.79856066515627312663e+09,4.07079725900007360905e+00,NULL,CAST('{"type":"MemberTold","member":"mem_33024cfa68cf","text":"The owner stopped task 1. No reports will come for it."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255590,1.79856066515627312663e+09,4.07079725900007360905e+00,NULL,CAST('{"type":"MemberTold","member":"mem_20461772b44e","text":"The owner stopped task 1. No reports will come for it."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255591,1.79856066515627312663e+09,4.07079725900007360905e+00,NULL,CAST('{"type":"WaitsCancelled","member":"mem_33024cfa68cf","message":"m11"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255592,1.79856066515627312663e+09,4.07079725900007360905e+00,NULL,CAST('{"type":"WaitsCancelled","member":"mem_20461772b44e","message":"m14"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255593,1.79856066515627312663e+09,4.07079725900007360905e+00,NULL,CAST('{"type":"WaitsCancelled","member":"mem_33024cfa68cf","message":"m18"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255594,1.79856066515627312663e+09,4.07079725900007360905e+00,NULL,CAST('{"type":"WaitsCancelled","member":"mem_20461772b44e","message":"m22"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255595,1.79856066627739119524e+09,5.19191575100012414623e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255596,1.79856066632531428339e+09,5.23983897400012210709e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_20461772b44e","name":"pong"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79856066139034891128e+09,3.04872960000011516967e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cos say \"@pong again\""],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79856066139034891128e+09,3.04872960000011516967e-01,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79856066142734360695e+09,3.41866769000034764758e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79856066142734360695e+09,3.41866769000034764758e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":32077,"started":1218.26,"boot":"0c78badc-d2c9-429d-88de-c88559aebe41"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79856066142734360695e+09,3.41866769000034764758e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.7985606614350652695e+09,3.49588499000219599111e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79856066174335718155e+09,6.57880281000188915641e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":32077,"started":1218.26,"boot":"0c78badc-d2c9-429d-88de-c88559aebe41"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79856066589646339413e+09,4.81098689400005241623e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79856066625837421419e+09,5.17289738900012707745e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79856066625837421419e+09,5.17289738900012707745e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r19","outcome":"done","text":"sent #m22, task 1: pong is on it. You had sent the same as m14, which is still open, so it will be done twice. If that is not what you want: room_withdraw(message=\"m22\")."}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79856066628895974162e+09,5.20348292900007436401e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79856066175715470318e+09,6.7167783300010341918e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cos say \"@ping again\""],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511106,1.79856066175715470318e+09,6.7167783300010341918e-01,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511107,1.79856066177941083909e+09,6.93934021000131906475e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511108,1.79856066177941083909e+09,6.93934021000131906475e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":32089,"started":1218.62,"boot":"0c78badc-d2c9-429d-88de-c88559aebe41"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511109,1.79856066177941083909e+09,6.93934021000131906475e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511110,1.79856066179020905497e+09,7.047335140000541287e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511111,1.79856066223645949366e+09,1.15098261900016041181e+00,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":32089,"started":1218.62,"boot":"0c78badc-d2c9-429d-88de-c88559aebe41"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511112,1.79856066589746761315e+09,4.81199106500002926622e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511113,1.79856066631625223159e+09,5.23077580900007887976e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511114,1.79856066631625223159e+09,5.23077580900007887976e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r23","outcome":"done","text":"pending-confirm #m26: it waits for the owner, because the chain of messages has passed the hop limit of 4."}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511115,1.79856066634117722508e+09,5.25570050000010269286e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138881,1.79856066335187220577e+09,2.26639542100019752979e+00,NULL,CAST('{"type":"DigestTimed","due":1798614000,"look":false}' AS BLOB));
INSERT INTO "events" VALUES(5497558138882,1.79856066562894392011e+09,4.54346876400018118147e+00,NULL,CAST('{"type":"NoticeRaised","notice":{"kind":"finished","session":"mem_20461772b44e","title":"pong","text":"pending-confirm #m26: it waits for the owner, because the chain of messages has passed the hop limit of 4.","number":2,"at":1798560665.628944},"on_desktop":true}' AS BLOB));
INSERT INTO "events" VALUES(5497558138883,1.79856066564210057261e+09,4.55662366600017776363e+00,NULL,CAST('{"type":"DebtSettled","id":"2:effects.notify:effects"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(2,'0663c8093f852cc854536224af','owner:',X'D62A8BF3165066A7EA8C4412',CAST('{"paused":false,"member_messages":"free","hop_limit":4,"sends_per_round":20,"report_timing":"batch","report_wait_minutes":3,"interrupted":"ask","auto_task_filing":true,"help_reminder_minutes":30,"worktrees":false,"setup_command":"","check_command":"","check_minutes":20,"check_each_commit":true,"landing":"ask","stuck_minutes":10,"park_minutes":30,"background_minutes":30}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c80953b07b38de077f630c','owner:',X'AA2CA1FF45A40E2BED07AF70',CAST('{"name":"ping","id":"mem_33024cfa68cf","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c80959b0d3f7a5537298e3','bridge:mem_33024cfa68cf',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c80959ce362401e5201cac','owner:',X'385804B65A1BFD7A16ABA84D',CAST('{"name":"pong","id":"mem_20461772b44e","room":"project","coordinator":false,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c809614a1c62591352ba9b','bridge:mem_20461772b44e',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c80968c30b17904a4b7680','owner:',X'4332D76A2CAFDED4B649101E',CAST('{"id":"m11","task":1,"status":"sent","deliveries":[{"member":"ping","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c8096f7240f856dcb9bb8e','member:mem_33024cfa68cf',X'5309747988FD70DC1933EBCE',CAST('{"id":"m14","task":1,"status":"sent","deliveries":[{"member":"pong","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c8097044106cf0b83ae4d5','bridge:mem_33024cfa68cf',X'2C25A35050E4DCAB309FE340',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c80975dda249a93c0ba276','member:mem_20461772b44e',X'538E50DAF6618998709F5DFE',CAST('{"id":"m18","task":1,"status":"sent","deliveries":[{"member":"ping","state":"running"}],"reason":"","hint":"","cancelled":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c80976ab8c61d5f550a1a2','bridge:mem_20461772b44e',X'5B073287F775EDB82CB9A513',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c8097d210656a0ca019e03','member:mem_33024cfa68cf',X'5309747988FD70DC1933EBCE',CAST('{"id":"m22","task":1,"status":"sent","deliveries":[{"member":"pong","state":"running"}],"reason":"","hint":"You had sent the same as m14, which is still open, so it will be done twice. If that is not what you want: room_withdraw(message=\"m22\").","cancelled":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c8097e04e96a2601e6a02e','bridge:mem_33024cfa68cf',X'219450D40B5686BE6859E82F',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c8098411f24bab055f724a','member:mem_20461772b44e',X'538E50DAF6618998709F5DFE',CAST('{"id":"m26","task":1,"status":"pending-confirm","deliveries":[{"member":"ping","state":"held"}],"reason":"the chain of messages has passed the hop limit of 4","hint":"You had sent the same as m18, which is still open, so it will be done twice. If that is not what you want: room_withdraw(message=\"m26\").","cancelled":[]}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663c80984d6a1d9e1476abe96','bridge:mem_20461772b44e',X'98FA0286AA58C92030195910',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663c8098d93fe78795cb64fd4','owner:',X'345410DB4DEF2F8AB016B4C8',CAST('{"number":1,"title":"go","status":"stopped","request":"m11"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_20461772b44e',X'2F9E0E0C294BA34BE44D0CB4',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_33024cfa68cf',X'FE240E6D9C227D16E7264E17',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663c809599913d08307637c5f','bridge:mem_33024cfa68cf',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'4:member.launch:member/mem_33024cfa68cf','actor:room/project',X'90F6678F9008443336C8B982',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'0663c8096124e43b390ca48a3f','bridge:mem_20461772b44e',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'8:member.launch:member/mem_20461772b44e','actor:room/project',X'F19F9540AE9B05B03228A493',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'0663c8094f9bdd70a523b798b4:1','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'0663c8094f9bdd70a523b798b4:3','actor:sessions',X'2534DF3BED60CFA375834ADA',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,3.01661124610000115349e+02,0);
INSERT INTO "streams" VALUES(3,'member/mem_33024cfa68cf',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'member/mem_20461772b44e',NULL,NULL,0);
INSERT INTO "streams" VALUES(5,'chief',1798614000.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
