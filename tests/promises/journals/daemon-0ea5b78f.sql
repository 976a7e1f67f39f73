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
INSERT INTO "events" VALUES(1099511627777,1.79827497704590249065e+09,6.10785150000765497679e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.7982749770820469856e+09,9.72227360000488260993e-02,NULL,CAST('{"type":"SettingsChanged","changes":{"hop_limit":4}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827497713301920887e+09,1.48194558000000142783e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_33024cfa68cf","name":"ping"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cos say \"@pong again\""],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827497713301920887e+09,1.48194558000000142783e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_33024cfa68cf","name":"ping"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827497713301920887e+09,1.48194558000000142783e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_33024cfa68cf","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827497715476632123e+09,1.69941880000010314688e-01,NULL,CAST('{"type":"DebtSettled","id":"4:member.launch:member/mem_33024cfa68cf"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827497757409095766e+09,5.89265931999989334144e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_33024cfa68cf","run":"06638585362d723ac1f58d2664"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827497758690810205e+09,6.020832520000567456e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_20461772b44e","name":"pong"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cos say \"@ping again\""],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827497758690810205e+09,6.020832520000567456e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_20461772b44e","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827497759786272052e+09,6.13037617000031787029e-01,NULL,CAST('{"type":"DebtSettled","id":"8:member.launch:member/mem_20461772b44e"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827497787382125857e+09,8.88997729000038816593e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_20461772b44e","run":"06638585362d723ac1f58d2664"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827497823417472837e+09,1.24935013200001776567e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m11","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_33024cfa68cf","name":"ping"}],"kind":"message","text":"go","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827497823417472837e+09,1.24935013200001776567e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_33024cfa68cf","messages":["m11"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827497823417472837e+09,1.24935013200001776567e+00,NULL,CAST('{"type":"WatchTimed","due":301.249350132}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79827497848862099651e+09,1.50379635500007680093e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m14","sender":{"id":"mem_33024cfa68cf","name":"ping"},"to":[{"id":"mem_20461772b44e","name":"pong"}],"kind":"delegate","text":"again","task":1,"hop":2}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79827497848862099651e+09,1.50379635500007680093e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_20461772b44e","messages":["m14"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79827497853205919269e+09,1.54723404300000311195e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"round":"r12","task":1,"outcome":"done","text":"sent #m14, task 1: pong is on it.","seconds":0.298}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79827497853205919269e+09,1.54723404300000311195e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m11","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m16"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79827497873220038416e+09,1.74737610700003642705e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m18","sender":{"id":"mem_20461772b44e","name":"pong"},"to":[{"id":"mem_33024cfa68cf","name":"ping"}],"kind":"delegate","text":"again","task":1,"hop":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79827497873220038416e+09,1.74737610700003642705e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_33024cfa68cf","messages":["m18"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79827497876040554047e+09,1.77558065499999884195e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_20461772b44e","name":"pong"},"round":"r15","task":1,"outcome":"done","text":"sent #m18, task 1: ping is on it.","reported":true,"seconds":0.272}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79827497876040554047e+09,1.77558065499999884195e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_20461772b44e","name":"pong"},"message":"m14","sender":{"id":"mem_33024cfa68cf","name":"ping"},"task":1,"outcome":"done","reply":"m20","reported":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.79827497876040554047e+09,1.77558065499999884195e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m22","sender":{"id":"mem_20461772b44e","name":"pong"},"to":[{"id":"mem_33024cfa68cf","name":"ping"}],"kind":"report","text":"sent #m18, task 1: ping is on it.","task":1,"hop":3,"in_reply_to":"m14","outcome":"done"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79827497876040554047e+09,1.77558065499999884195e+00,NULL,CAST('{"type":"ReportHeld","member":"mem_33024cfa68cf","message":"m22","due":181.775580655}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79827497895700764659e+09,1.97218285200006,NULL,CAST('{"type":"MessageSent","message":{"id":"m24","sender":{"id":"mem_33024cfa68cf","name":"ping"},"to":[{"id":"mem_20461772b44e","name":"pong"}],"kind":"delegate","text":"again","task":1,"hop":4}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.79827497895700764659e+09,1.97218285200006,NULL,CAST('{"type":"RoundStarted","member":"mem_20461772b44e","messages":["m24"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.79827497901489186289e+09,2.03006700700007058912e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"round":"r19","task":1,"outcome":"done","text":"sent #m24, task 1: pong is on it.","reported":true,"seconds":0.283}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1.79827497901489186289e+09,2.03006700700007058912e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m18","sender":{"id":"mem_20461772b44e","name":"pong"},"task":1,"outcome":"done","reply":"m26","reported":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1.79827497901489186289e+09,2.03006700700007058912e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m28","sender":{"id":"mem_33024cfa68cf","name":"ping"},"to":[{"id":"mem_20461772b44e","name":"pong"}],"kind":"report","text":"sent #m24, task 1: pong is on it.","task":1,"hop":4,"in_reply_to":"m18","outcome":"done"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1.79827497901489186289e+09,2.03006700700007058912e+00,NULL,CAST('{"type":"ReportHeld","member":"mem_20461772b44e","message":"m28","due":182.03006700700007}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1.79827497922975063321e+09,2.24492568900006972398e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m30","sender":{"id":"mem_20461772b44e","name":"pong"},"to":[{"id":"mem_33024cfa68cf","name":"ping"}],"kind":"delegate","text":"again","task":1,"hop":5},"hold":"hop-limit"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1.79827497922975063321e+09,2.24492568900006972398e+00,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"held-message","text":"pong''s delegate m30 to ping is held, because the chain of messages has passed the hop limit of 4.\nagain","options":["yes","no"],"labels":["deliver it, and let its task go on","dismiss it, and all of its task that is past the limit"],"room":"project","member":"pong","member_id":"mem_20461772b44e","raised_at":1798274979.2297506,"subject":"m30","task":1,"expires_at":null,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1.79827497925804185869e+09,2.27321683100001337152e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_20461772b44e","name":"pong"},"round":"r25","task":1,"outcome":"done","text":"pending-confirm #m30: it waits for the owner, because the chain of messages has passed the hop limit of 4.","reported":true,"seconds":0.301}' AS BLOB));
INSERT INTO "events" VALUES(2199023255585,1.79827497925804185869e+09,2.27321683100001337152e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_20461772b44e","name":"pong"},"message":"m24","sender":{"id":"mem_33024cfa68cf","name":"ping"},"task":1,"outcome":"done","reply":"m32","reported":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255586,1.79827497925804185869e+09,2.27321683100001337152e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m34","sender":{"id":"mem_20461772b44e","name":"pong"},"to":[{"id":"mem_33024cfa68cf","name":"ping"}],"kind":"report","text":"pending-confirm #m30: it waits for the owner, because the chain of messages has passed the hop limit of 4.","task":1,"hop":5,"in_reply_to":"m24","outcome":"done"},"hold":"hop-limit"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255587,1.79827497925804185869e+09,2.27321683100001337152e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_33024cfa68cf","messages":["m22"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255588,1.79827497942866110797e+09,2.44383634600001187209e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m36","sender":{"id":"mem_33024cfa68cf","name":"ping"},"to":[{"id":"mem_20461772b44e","name":"pong"}],"kind":"delegate","text":"again","task":1,"hop":4}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255589,1.79827497942866110797e+09,2.44383634600001187209e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_20461772b44e","messages":["m28","m36"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255590,1.79827497945271968845e+09,2.46789456700003029254e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"round":"r35","task":1,"outcome":"done","text":"sent #m36, task 1: pong is on it.","seconds":0.195}' AS BLOB));
INSERT INTO "events" VALUES(2199023255591,1.79827497945271968845e+09,2.46789456700003029254e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m22","sender":{"id":"mem_20461772b44e","name":"pong"},"task":1,"outcome":"done","reply":"m38"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255592,1.79827497964372110365e+09,2.65889669800003503041e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m40","sender":{"id":"mem_20461772b44e","name":"pong"},"to":[{"id":"mem_33024cfa68cf","name":"ping"}],"kind":"delegate","text":"again","task":1,"hop":5},"hold":"hop-limit"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255593,1798274979.67871,2.6938855490000150894e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_20461772b44e","name":"pong"},"round":"r37","task":1,"outcome":"done","text":"pending-confirm #m40: it waits for the owner, because the chain of messages has passed the hop limit of 4.","reported":true,"seconds":0.25}' AS BLOB));
INSERT INTO "events" VALUES(2199023255594,1798274979.67871,2.6938855490000150894e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_20461772b44e","name":"pong"},"message":"m28","sender":{"id":"mem_33024cfa68cf","name":"ping"},"task":1,"outcome":"done","reply":"m41"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255595,1798274979.67871,2.6938855490000150894e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_20461772b44e","name":"pong"},"message":"m36","sender":{"id":"mem_33024cfa68cf","name":"ping"},"task":1,"outcome":"done","reply":"m41","reported":true}' AS BLOB));
INSERT INTO "events" VALUES(2199023255596,1798274979.67871,2.6938855490000150894e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m44","sender":{"id":"mem_20461772b44e","name":"pong"},"to":[{"id":"mem_33024cfa68cf","name":"ping"}],"kind":"report","text":"pending-confirm #m40: it waits for the owner, because the chain of messages has passed the hop limit of 4.","task":1,"hop":5,"in_reply_to":"m36","outcome":"done"},"hold":"hop-limit"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255597,1.79827498003281307224e+09,3.04798885900004279392e+00,NULL,CAST('{"type":"TaskStopped","task":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255598,1.79827498003281307224e+09,3.04798885900004279392e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m30","sender":{"id":"mem_20461772b44e","name":"pong"},"task":1,"outcome":"cancelled","reason":"The owner stopped task 1."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255599,1.79827498003281307224e+09,3.04798885900004279392e+00,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"cancelled","about":"pong","reason":"The owner stopped task 1."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255600,1.79827498003281307224e+09,3.04798885900004279392e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m34","sender":{"id":"mem_20461772b44e","name":"pong"},"task":1,"outcome":"cancelled","reason":"The owner stopped task 1."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255601,1.79827498003281307224e+09,3.04798885900004279392e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m40","sender":{"id":"mem_20461772b44e","name":"pong"},"task":1,"outcome":"cancelled","reason":"The owner stopped task 1."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255602,1.79827498003281307224e+09,3.04798885900004279392e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"message":"m44","sender":{"id":"mem_20461772b44e","name":"pong"},"task":1,"outcome":"cancelled","reason":"The owner stopped task 1."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255603,1.79827498003281307224e+09,3.04798885900004279392e+00,NULL,CAST('{"type":"MemberTold","member":"mem_20461772b44e","text":"The owner stopped task 1. No reports will come for it."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255604,1.79827498069466805465e+09,3.7098429800000758405e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_33024cfa68cf","name":"ping"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255605,1.7982749807429685593e+09,3.75814366400004473689e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_20461772b44e","name":"pong"},"cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.79827497715008950227e+09,1.65264674000013656041e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cos say \"@pong again\""],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.79827497715008950227e+09,1.65264674000013656041e-01,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827497717450618744e+09,1.89681340999982239736e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827497717450618744e+09,1.89681340999982239736e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":21141,"started":845.81,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827497717450618744e+09,1.89681340999982239736e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827497718206405635e+09,1.97239467000031254428e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.79827497757193017005e+09,5.87105205000057139841e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":21141,"started":845.81,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.79827498055866193769e+09,3.57383698900002855225e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79827498069040179248e+09,3.70557690999999067571e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883338,1.79827498069040179248e+09,3.70557690999999067571e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r35","outcome":"done","text":"sent #m36, task 1: pong is on it."}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883339,1.79827498070214056961e+09,3.71731584899998779292e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827497759183311458e+09,6.07008169999971869401e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"command","cwd":"/scratch/project","argv":["/scratch/sh","-c","cos say \"@ping again\""],"variables":["HOME","LANG","PATH","PYTEST_CURRENT_TEST","SHELL","TMPDIR"]}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511106,1.79827497759183311458e+09,6.07008169999971869401e-01,NULL,CAST('{"type":"SpawnOrdered"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511107,1.79827497761466932298e+09,6.29844577000085337203e-01,NULL,CAST('{"type":"DebtSettled","id":"2:effects.spawn:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511108,1.79827497761466932298e+09,6.29844577000085337203e-01,NULL,CAST('{"type":"BridgeSpawned","process":{"pid":21145,"started":846.26,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511109,1.79827497761466932298e+09,6.29844577000085337203e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"crashed"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511110,1.79827497762594556811e+09,6.41121311000006244285e-01,NULL,CAST('{"type":"DebtSettled","id":"5:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511111,1.79827497786701869962e+09,8.82193913000037355232e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":21145,"started":846.26,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511112,1.79827498055898928638e+09,3.57416442400005962554e+00,NULL,CAST('{"type":"EndingBegan","cause":"stopped","detail":"it was stopped"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511113,1.79827498073517203329e+09,3.75034726500007309368e+00,NULL,CAST('{"type":"DebtSettled","id":"8:effects.end:effects"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511114,1.79827498073517203329e+09,3.75034726500007309368e+00,NULL,CAST('{"type":"LaunchEnded","cause":"stopped","detail":"it was stopped","result":{"round":"r37","outcome":"done","text":"pending-confirm #m40: it waits for the owner, because the chain of messages has passed the hop limit of 4."}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511115,1.79827498075436782842e+09,3.76954265000006216723e+00,NULL,CAST('{"type":"DebtSettled","id":"10:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138881,1.79827497911796665196e+09,2.13314168600004450127e+00,NULL,CAST('{"type":"DigestTimed","due":1798354800,"look":false}' AS BLOB));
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
INSERT INTO "receipts" VALUES(2,'066385852e3f29c18209f65b80','owner:',X'D62A8BF3165066A7EA8C4412',CAST('{"paused":false,"member_messages":"free","hop_limit":4,"sends_per_round":20,"report_timing":"batch","report_wait_minutes":3,"interrupted":"ask","auto_task_filing":true,"help_reminder_minutes":30,"worktrees":false,"setup_command":"","check_command":"","check_minutes":20,"check_each_commit":true,"landing":"ask","stuck_minutes":10,"park_minutes":30}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385853866b06268884fcb5a','owner:',X'66F18AE4AF16DD64565957D8',CAST('{"name":"ping","id":"mem_33024cfa68cf","room":"project","coordinator":true,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385853f2b556bc9f178dc95','bridge:mem_33024cfa68cf',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385853f5bc8b7ba3deb3476','owner:',X'08671CC39464C70CB2AD6C20',CAST('{"name":"pong","id":"mem_20461772b44e","room":"project","coordinator":false,"first_task":null}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858543abc01f1af812a3a8','bridge:mem_20461772b44e',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638585491d08dcad57e8373f','owner:',X'4332D76A2CAFDED4B649101E',CAST('{"id":"m11","task":1,"status":"sent","deliveries":[{"member":"ping","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385854d05bda94336425a41','member:mem_33024cfa68cf',X'5309747988FD70DC1933EBCE',CAST('{"id":"m14","task":1,"status":"sent","deliveries":[{"member":"pong","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385854dba526ee653c2d350','bridge:mem_33024cfa68cf',X'2C25A35050E4DCAB309FE340',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663858550cfa23d6607f68505','member:mem_20461772b44e',X'538E50DAF6618998709F5DFE',CAST('{"id":"m18","task":1,"status":"sent","deliveries":[{"member":"ping","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638585513f14bb0becd30150','bridge:mem_20461772b44e',X'5B073287F775EDB82CB9A513',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638585543c334d7d240150ec','member:mem_33024cfa68cf',X'5309747988FD70DC1933EBCE',CAST('{"id":"m24","task":1,"status":"sent","deliveries":[{"member":"pong","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858555177b41ea50bce336','bridge:mem_33024cfa68cf',X'7674172EA5BB878A1DA34199',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385855865e409a1ac0a5d02','member:mem_20461772b44e',X'538E50DAF6618998709F5DFE',CAST('{"id":"m30","task":1,"status":"pending-confirm","deliveries":[{"member":"ping","state":"held"}],"reason":"the chain of messages has passed the hop limit of 4"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858558db372d3ca0321565','bridge:mem_20461772b44e',X'18608E6364630A825AAA0873',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385855b6e48f9726be26611','member:mem_33024cfa68cf',X'5309747988FD70DC1933EBCE',CAST('{"id":"m36","task":1,"status":"sent","deliveries":[{"member":"pong","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385855bd2e9e04aa649540b','bridge:mem_33024cfa68cf',X'47620E57AEDA15CA86483DA7',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'066385855ea6f28ff8e715f1b7','member:mem_20461772b44e',X'538E50DAF6618998709F5DFE',CAST('{"id":"m40","task":1,"status":"pending-confirm","deliveries":[{"member":"ping","state":"held"}],"reason":"the chain of messages has passed the hop limit of 4"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'066385855f46bae9134afe61de','bridge:mem_20461772b44e',X'C3CC50900DBB1E49C6DB8B08',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638585647b5a4ee269107609','owner:',X'345410DB4DEF2F8AB016B4C8',CAST('{"number":1,"title":"go","status":"stopped"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_20461772b44e',X'56BA0F67A6E6E5D2DDFA4584',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'10:room.launch_ended:room/project','actor:member/mem_33024cfa68cf',X'B27A5B59D3DD2BDFF12D9EA0',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'066385853f1ec0939a9b92d7ab','bridge:mem_33024cfa68cf',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'4:member.launch:member/mem_33024cfa68cf','actor:room/project',X'F4D120E064E07A8BE5EFC21A',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'066385854394d11074e5ba4995','bridge:mem_20461772b44e',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'8:member.launch:member/mem_20461772b44e','actor:room/project',X'F24B1C81985FD0F66ECD238B',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'06638585362d723ac1f58d2664:1','actor:sessions',X'19677087C17B759072EFF0F4',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,301.249350132,0);
INSERT INTO "streams" VALUES(3,'member/mem_33024cfa68cf',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'member/mem_20461772b44e',NULL,NULL,0);
INSERT INTO "streams" VALUES(5,'chief',1798354800.0,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
