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
INSERT INTO "events" VALUES(1099511627777,1.79827500539293599129e+09,3.17335100000946113141e-02,NULL,CAST('{"type":"RoomRegistered","place":{"name":"project","folder":"/scratch/project","prefix":"a"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627778,1.79827500554482507706e+09,1.83622791000061624799e-01,NULL,CAST('{"type":"RoomRegistered","place":{"name":"lib","folder":null,"prefix":"b"}}' AS BLOB));
INSERT INTO "events" VALUES(1099511627779,1.79827500569231486316e+09,3.31113540000046668865e-01,NULL,CAST('{"type":"RoomRegistered","place":{"name":"secret","folder":null,"prefix":"c"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255553,1.79827500544891023632e+09,0.0877080410000417,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_e55260540f4d","name":"ada"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255554,1.79827500544891023632e+09,0.0877080410000417,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_e55260540f4d","name":"ada"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255555,1.79827500544891023632e+09,0.0877080410000417,NULL,CAST('{"type":"LaunchOrdered","member":"mem_e55260540f4d","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255556,1.79827500549902415281e+09,1.37822717000062766601e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_e55260540f4d"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255557,1.79827500551942253111e+09,1.58219835000068087538e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"06638586e72a220c20ff8ddaa5"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255558,1.79827500581962132454e+09,4.58419732000038493424e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m6","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"lib knows about paging","task":1,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255559,1.79827500581962132454e+09,4.58419732000038493424e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m6"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255560,1.79827500585371375082e+09,4.92513514000052055052e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m8","sender":{"id":"owner","name":"owner"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"message","text":"find out","task":2,"hop":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255561,1.79827500586058402066e+09,4.99383178000016414443e-01,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r7","task":1,"outcome":"done","text":"noted","seconds":0.041}' AS BLOB));
INSERT INTO "events" VALUES(2199023255562,1.79827500586058402066e+09,4.99383178000016414443e-01,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m6","sender":{"id":"owner","name":"owner"},"task":1,"outcome":"done","reply":"m9"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255563,1.79827500586058402066e+09,4.99383178000016414443e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m8"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255564,1.79827500589085102081e+09,5.2964994100000239996e-01,NULL,CAST('{"type":"HelpRequested","request":{"thread":"ha1","turn":1,"room":"project","asker":{"id":"mem_e55260540f4d","name":"ada"},"to":"secret","text":"How?","hop":2,"reminder_minutes":30},"task":2,"sends":0}' AS BLOB));
INSERT INTO "events" VALUES(2199023255565,1.79827500589085102081e+09,5.2964994100000239996e-01,NULL,CAST('{"type":"AskRaised","ask":{"code":"a18","kind":"help-go-ahead","text":"ada wants to ask the room secret for help:\nHow?","options":["yes","no"],"labels":["let this room ask secret, now and later","do not send it"],"room":"project","member":"ada","member_id":"mem_e55260540f4d","raised_at":1798275005.890851,"subject":"ha1","task":2,"expires_at":1798275605.890851,"questions":[]}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255566,1.79827500621887540824e+09,8.57672836000006100221e-01,NULL,CAST('{"type":"AskClosed","code":"a18","ending":"rejected","about":"ada","answer":"no"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255567,1.79827500621887540824e+09,8.57672836000006100221e-01,NULL,CAST('{"type":"HelpWithdrawn","thread":"ha1","reason":"The owner said no."}' AS BLOB));
INSERT INTO "events" VALUES(2199023255568,1.79827500621887540824e+09,8.57672836000006100221e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m16","sender":{"id":"cosd","name":"cosd"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"notice","text":"No help will come from the room secret. The owner said no. Go on without it.","task":2,"hop":2,"about":"ha1"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255569,1.79827500625553321836e+09,8.9433051700007126783e-01,NULL,CAST('{"type":"HelpRequested","request":{"thread":"ha2","turn":1,"room":"project","asker":{"id":"mem_e55260540f4d","name":"ada"},"to":"lib","text":"How?","hop":2,"reminder_minutes":30},"task":2,"sends":1}' AS BLOB));
INSERT INTO "events" VALUES(2199023255570,1.79827500625553321836e+09,8.9433051700007126783e-01,NULL,CAST('{"type":"HelpSent","thread":"ha2","hop":2}' AS BLOB));
INSERT INTO "events" VALUES(2199023255571,1.79827500629604673386e+09,9.34844191000024693494e-01,NULL,CAST('{"type":"DebtSettled","id":"18:help.request:help"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255572,1.79827500748974728576e+09,1.05507506500009640149e+00,NULL,CAST('{"type":"HelpHeard","news":{"thread":"ha2","turn":1,"state":"running","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255573,1.79827500766251111028e+09,1.22783757000001969572e+00,NULL,CAST('{"type":"BridgeAttached","member":"mem_e55260540f4d","run":"0663858705d14188e643030a96"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255574,1.79827500810658335683e+09,1.67190949600001204089e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r11","task":2,"outcome":"done","text":"asked","seconds":1.173}' AS BLOB));
INSERT INTO "events" VALUES(2199023255575,1.79827500810658335683e+09,1.67190949600001204089e+00,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m8","sender":{"id":"owner","name":"owner"},"task":2,"outcome":"done","reply":"m22"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255576,1.79827500810658335683e+09,1.67190949600001204089e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m16"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255577,1.7982750081082811356e+09,1.6736076560000583413e+00,NULL,CAST('{"type":"HelpHeard","news":{"thread":"ha2","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1,"hop":3}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255578,1.7982750081082811356e+09,1.6736076560000583413e+00,NULL,CAST('{"type":"MessageSent","message":{"id":"m26","sender":{"id":"room/lib","name":"lib/lee"},"to":[{"id":"mem_e55260540f4d","name":"ada"}],"kind":"help-reply","text":"With a cursor.","task":2,"hop":3,"about":"ha2"}}' AS BLOB));
INSERT INTO "events" VALUES(2199023255579,1.79827500811452746388e+09,1.67985295800008316291e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r24","task":2,"outcome":"done","text":"no help from secret","seconds":0.008}' AS BLOB));
INSERT INTO "events" VALUES(2199023255580,1.79827500811452746388e+09,1.67985295800008316291e+00,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m16","sender":{"id":"cosd","name":"cosd"},"task":2,"outcome":"done","reply":"m27"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255581,1.79827500811452746388e+09,1.67985295800008316291e+00,NULL,CAST('{"type":"RoundStarted","member":"mem_e55260540f4d","messages":["m26"]}' AS BLOB));
INSERT INTO "events" VALUES(2199023255582,1.79827500812046360968e+09,1.6857889570001134416e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"round":"r29","task":2,"outcome":"done","text":"got it","seconds":0.006}' AS BLOB));
INSERT INTO "events" VALUES(2199023255583,1.79827500812046360968e+09,1.6857889570001134416e+00,2,CAST('{"type":"DeliveryEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"message":"m26","sender":{"id":"room/lib","name":"lib/lee"},"task":2,"outcome":"done","reply":"m30"}' AS BLOB));
INSERT INTO "events" VALUES(2199023255584,1.79827500828395652767e+09,1.8492826330000298185e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_e55260540f4d","name":"ada"},"cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883329,1.7982750054805934429e+09,1.1939191700002993457e-01,NULL,CAST('{"type":"LaunchBegan","room":"project","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883330,1.7982750054805934429e+09,1.1939191700002993457e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883331,1.79827500550217914574e+09,1.40978230000087023654e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883332,1.79827500741210436819e+09,9.77432339000074534851e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883333,1.79827500745631647114e+09,1.02164162700000815675e+00,NULL,CAST('{"type":"DebtSettled","id":"4:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883334,1.79827500758375859258e+09,1.14908426700003474252e+00,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(3298534883335,1.7982750082553629875e+09,1.82068958300010308448e+00,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883336,1.7982750082553629875e+09,1.82068958300010308448e+00,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(3298534883337,1.79827500830834126474e+09,1.8736667670000315411e+00,NULL,CAST('{"type":"DebtSettled","id":"8:room.launch_ended:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511105,1.79827500556142520901e+09,2.00222413000005872163e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_43d40a27764e","name":"lee"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511106,1.79827500556142520901e+09,2.00222413000005872163e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_43d40a27764e","name":"lee"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511107,1.79827500556142520901e+09,2.00222413000005872163e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_43d40a27764e","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(4398046511108,1.79827500560008811955e+09,2.38885546000005888345e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_43d40a27764e"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511109,1.79827500566282629966e+09,3.01623680000034255499e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_43d40a27764e","run":"06638586e72a220c20ff8ddaa5"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511110,1.79827500629670381545e+09,9.3550198800005546218e-01,NULL,CAST('{"type":"MessageSent","message":{"id":"m6","sender":{"id":"room/project","name":"project/ada"},"to":[{"id":"mem_43d40a27764e","name":"lee"}],"kind":"help","text":"How?","task":1,"hop":2,"about":"ha2"}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511111,1.79827500629670381545e+09,9.3550198800005546218e-01,NULL,CAST('{"type":"HelpTaken","thread":"ha2","turn":1,"message":"m6"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511112,1.79827500629670381545e+09,9.3550198800005546218e-01,NULL,CAST('{"type":"RoundStarted","member":"mem_43d40a27764e","messages":["m6"]}' AS BLOB));
INSERT INTO "events" VALUES(4398046511113,1.79827500748098063464e+09,1.04630658300004597549e+00,NULL,CAST('{"type":"DebtSettled","id":"8:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511114,1.79827500766180324552e+09,1.22713034100002,NULL,CAST('{"type":"BridgeAttached","member":"mem_43d40a27764e","run":"0663858705d14188e643030a96"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511115,1.79827500809880566601e+09,1.66413097300005574652e+00,NULL,CAST('{"type":"RoundEnded","member":{"id":"mem_43d40a27764e","name":"lee"},"round":"r8","task":1,"outcome":"done","text":"With a cursor.","seconds":0.729}' AS BLOB));
INSERT INTO "events" VALUES(4398046511116,1.79827500809880566601e+09,1.66413097300005574652e+00,1,CAST('{"type":"DeliveryEnded","member":{"id":"mem_43d40a27764e","name":"lee"},"message":"m6","sender":{"id":"room/project","name":"project/ada"},"task":1,"outcome":"done","reply":"m11"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511117,1.79827500809880566601e+09,1.66413097300005574652e+00,NULL,CAST('{"type":"HelpAnswered","news":{"thread":"ha2","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1,"text":"With a cursor.","hop":3}}' AS BLOB));
INSERT INTO "events" VALUES(4398046511118,1.79827500810552954671e+09,1.67085479100001066399e+00,NULL,CAST('{"type":"DebtSettled","id":"13:help.news:help"}' AS BLOB));
INSERT INTO "events" VALUES(4398046511119,1.79827500819577932355e+09,1.76110463400004846334e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_43d40a27764e","name":"lee"},"cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138881,1.79827500557421731948e+09,2.13014696000072945025e-01,NULL,CAST('{"type":"LaunchBegan","room":"lib","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(5497558138882,1.79827500557421731948e+09,2.13014696000072945025e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138883,1.7982750056184597015e+09,2.57257848999984162219e-01,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(5497558138884,1.79827500742687845227e+09,9.92205732000115858681e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138885,1.79827500745720648758e+09,1.02253203800000846968e+00,NULL,CAST('{"type":"DebtSettled","id":"4:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138886,1.79827500762673425671e+09,1.1920612710000568768e+00,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(5497558138887,1.79827500819110417361e+09,1.75642942100012078299e+00,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138888,1.79827500819110417361e+09,1.75642942100012078299e+00,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(5497558138889,1.79827500821059632304e+09,1.77592180600004212465e+00,NULL,CAST('{"type":"DebtSettled","id":"8:room.launch_ended:room/lib"}' AS BLOB));
INSERT INTO "events" VALUES(6597069766657,1.79827500571556305884e+09,3.54361057999994955025e-01,NULL,CAST('{"type":"MemberInvited","member":{"id":"mem_8641aebc1944","name":"max"},"by":{"id":"owner","name":"owner"},"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(6597069766658,1.79827500571556305884e+09,3.54361057999994955025e-01,NULL,CAST('{"type":"CoordinatorChanged","member":{"id":"mem_8641aebc1944","name":"max"}}' AS BLOB));
INSERT INTO "events" VALUES(6597069766659,1.79827500571556305884e+09,3.54361057999994955025e-01,NULL,CAST('{"type":"LaunchOrdered","member":"mem_8641aebc1944","epoch":1}' AS BLOB));
INSERT INTO "events" VALUES(6597069766660,1.79827500576467204092e+09,4.03470132000052217335e-01,NULL,CAST('{"type":"DebtSettled","id":"3:member.launch:member/mem_8641aebc1944"}' AS BLOB));
INSERT INTO "events" VALUES(6597069766661,1.79827500579682731632e+09,4.35624666000080651429e-01,NULL,CAST('{"type":"BridgeAttached","member":"mem_8641aebc1944","run":"06638586e72a220c20ff8ddaa5"}' AS BLOB));
INSERT INTO "events" VALUES(6597069766662,1.79827500765495252614e+09,1.22027820300002076692e+00,NULL,CAST('{"type":"BridgeAttached","member":"mem_8641aebc1944","run":"0663858705d14188e643030a96"}' AS BLOB));
INSERT INTO "events" VALUES(6597069766663,1.79827500814581084246e+09,1.71113761200001590623e+00,NULL,CAST('{"type":"BridgeEnded","member":{"id":"mem_8641aebc1944","name":"max"},"cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(7696581394433,1.79827500574237155914e+09,3.81171171000005415407e-01,NULL,CAST('{"type":"LaunchBegan","room":"secret","epoch":1,"launch":{"kind":"client","cwd":""}}' AS BLOB));
INSERT INTO "events" VALUES(7696581394434,1.79827500574237155914e+09,3.81171171000005415407e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(7696581394435,1.79827500577031826976e+09,0.409116200000085,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(7696581394436,1.79827500741814112665e+09,9.83468416000050638103e-01,NULL,CAST('{"type":"BridgeMissed","if_dead":"vanished"}' AS BLOB));
INSERT INTO "events" VALUES(7696581394437,1.79827500745742464068e+09,1.02275003200009,NULL,CAST('{"type":"DebtSettled","id":"4:effects.look:effects"}' AS BLOB));
INSERT INTO "events" VALUES(7696581394438,1.79827500756187868115e+09,1.12720630200010418775e+00,NULL,CAST('{"type":"BridgeGreeted","process":{"pid":5940,"started":460.15,"boot":"aa7aae8a-777a-4454-a661-0650ac1aef96"}}' AS BLOB));
INSERT INTO "events" VALUES(7696581394439,1.79827500814022326466e+09,1.70554863800009570695e+00,NULL,CAST('{"type":"EndingBegan","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(7696581394440,1.79827500814022326466e+09,1.70554863800009570695e+00,NULL,CAST('{"type":"LaunchEnded","cause":"vanished","detail":"its program left"}' AS BLOB));
INSERT INTO "events" VALUES(7696581394441,1.79827500815121507646e+09,1.71654070500005673238e+00,NULL,CAST('{"type":"DebtSettled","id":"8:room.launch_ended:room/secret"}' AS BLOB));
INSERT INTO "events" VALUES(8796093022209,1.79827500628478956223e+09,9.23586857000032068754e-01,NULL,CAST('{"type":"ThreadOpened","request":{"thread":"ha2","turn":1,"room":"project","asker":{"id":"mem_e55260540f4d","name":"ada"},"to":"lib","text":"How?","hop":2,"reminder_minutes":30}}' AS BLOB));
INSERT INTO "events" VALUES(8796093022210,1.79827500743996930121e+09,1.00529574600011528673e+00,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"ha2","turn":1,"state":"running","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1}}' AS BLOB));
INSERT INTO "events" VALUES(8796093022211,1.79827500746035265919e+09,1.02567808700007390143e+00,NULL,CAST('{"type":"DebtSettled","id":"1:room.help_wanted:room/lib"}' AS BLOB));
INSERT INTO "events" VALUES(8796093022212,1.79827500752695775033e+09,1.09228565200010052649e+00,NULL,CAST('{"type":"DebtSettled","id":"2:room.help_news:room/project"}' AS BLOB));
INSERT INTO "events" VALUES(8796093022213,1.79827500810271644592e+09,1.66804163700010121829e+00,NULL,CAST('{"type":"ThreadMoved","news":{"thread":"ha2","turn":1,"state":"replied","helper":{"id":"mem_43d40a27764e","name":"lee"},"task":1,"text":"With a cursor.","hop":3}}' AS BLOB));
INSERT INTO "events" VALUES(8796093022214,1.79827500811207580564e+09,1.67740187600009,NULL,CAST('{"type":"DebtSettled","id":"5:room.help_news:room/project"}' AS BLOB));
CREATE TABLE listings (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (kind, key));
INSERT INTO "listings" VALUES('room','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','a',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('folder','/scratch/project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('used','project',CAST('{"name":"project","folder":"/scratch/project","prefix":"a"}' AS BLOB));
INSERT INTO "listings" VALUES('room','lib',CAST('{"name":"lib","folder":null,"prefix":"b"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','b',CAST('{"name":"lib","folder":null,"prefix":"b"}' AS BLOB));
INSERT INTO "listings" VALUES('used','lib',CAST('{"name":"lib","folder":null,"prefix":"b"}' AS BLOB));
INSERT INTO "listings" VALUES('room','secret',CAST('{"name":"secret","folder":null,"prefix":"c"}' AS BLOB));
INSERT INTO "listings" VALUES('prefix','c',CAST('{"name":"secret","folder":null,"prefix":"c"}' AS BLOB));
INSERT INTO "listings" VALUES('used','secret',CAST('{"name":"secret","folder":null,"prefix":"c"}' AS BLOB));
CREATE TABLE receipts (
    stream INTEGER NOT NULL,
    request TEXT NOT NULL,
    caller TEXT NOT NULL,
    digest BLOB NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (stream, request, caller)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(2,'06638586d90f37c346cf75af83','owner:',X'78596B45D2CFC7BCAF9B6F1F',CAST('{"name":"ada","id":"mem_e55260540f4d","room":"project","epoch":1}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638586e91540afcc066fa275','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638586ee1fb490c8b6bf490c','owner:',X'812E9E96B43EFF0A5A1D86CF',CAST('{"id":"m6","task":1,"status":"sent","deliveries":[{"member":"ada","state":"running"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638586ee94b9174e21e7f99d','bridge:mem_e55260540f4d',X'3A8BE413441F5DFAD0C84AD0',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638586ee94f7e3f2b3ad04ce','owner:',X'3EC507C5FFDA4E5743AC61BB',CAST('{"id":"m8","task":2,"status":"sent","deliveries":[{"member":"ada","state":"queued"}],"reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638586ef27eb732062d270d4','member:mem_e55260540f4d',X'EB78B4F2F12114224126141B',CAST('{"help":"ha1","room":"secret","status":"pending-confirm","reason":"the owner has not mentioned secret in this room"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638586f4235dc97a45b4c9da','owner:',X'02AFFAA6D501E98676156BC6',CAST('{"code":"a18","answer":"no","ending":"rejected"}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'06638586f4cf3c58e1dde1ee24','member:mem_e55260540f4d',X'48E0C73E65F0BF85EC84CF7C',CAST('{"help":"ha2","room":"lib","status":"sent","reason":""}' AS BLOB));
INSERT INTO "receipts" VALUES(2,'0663858708c62444882cb8b202','bridge:mem_e55260540f4d',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663858710ee912c0d6fadd92c','bridge:mem_e55260540f4d',X'AEBA959CA764CFCB7675CCC2',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'0663858711298438ef1176aba6','bridge:mem_e55260540f4d',X'5EC0002AE56CCB649DC27139',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'06638587113ee677cfdbf06d69','bridge:mem_e55260540f4d',X'C2F2216D957A953F3F6D114B',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'2:room.help_news:room/project','actor:help',X'02D9FFEF753EC2884E8C9347',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'5:room.help_news:room/project','actor:help',X'D7F801D82D0650851D8B8071',X'6E756C6C');
INSERT INTO "receipts" VALUES(2,'8:room.launch_ended:room/project','actor:member/mem_e55260540f4d',X'64ADB60596D0A5C7B2E0FEC1',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'06638586e9152c632da6d8be32','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'0663858708c60e3e88d6777f94','bridge:mem_e55260540f4d',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'06638587133ca03f45d3fc3c14','bridge:mem_e55260540f4d',X'FE89CEBB0186D50C9EC0BFCA',X'6E756C6C');
INSERT INTO "receipts" VALUES(3,'3:member.launch:member/mem_e55260540f4d','actor:room/project',X'F1F1AC0F0749F16F1024FA75',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'06638586e9ec3b28f2f5efafa1','owner:',X'2257887B62EDC040E8176214',CAST('{"name":"lee","id":"mem_43d40a27764e","room":"lib","epoch":1}' AS BLOB));
INSERT INTO "receipts" VALUES(4,'06638586eacf6bdb3646598cb1','bridge:mem_43d40a27764e',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'0663858708c79e8cb9e53d53cb','bridge:mem_43d40a27764e',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'0663858710eebe23e7129a8744','bridge:mem_43d40a27764e',X'96734BF102B55FAE80602471',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'1:room.help_wanted:room/lib','actor:help',X'227324371692BDCB6C3BD3AE',X'6E756C6C');
INSERT INTO "receipts" VALUES(4,'8:room.launch_ended:room/lib','actor:member/mem_43d40a27764e',X'8EB4AE456388079CA99DBF8A',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'06638586eacf57e78457a08f6b','bridge:mem_43d40a27764e',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'0663858708c7955c9d8979ca97','bridge:mem_43d40a27764e',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'066385871257f4dc87fb3f45e8','bridge:mem_43d40a27764e',X'FE89CEBB0186D50C9EC0BFCA',X'6E756C6C');
INSERT INTO "receipts" VALUES(5,'3:member.launch:member/mem_43d40a27764e','actor:room/lib',X'24DB8B7BB3703360DCF00AE8',X'6E756C6C');
INSERT INTO "receipts" VALUES(6,'06638586ec04d2cce771cb9912','owner:',X'7B2B08696F234D6F0EDF0FA0',CAST('{"name":"max","id":"mem_8641aebc1944","room":"secret","epoch":1}' AS BLOB));
INSERT INTO "receipts" VALUES(6,'06638586ed2b95d93018e124cd','bridge:mem_8641aebc1944',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(6,'06638587089a451ebf6c39a5fa','bridge:mem_8641aebc1944',X'F31D83E9B2B191559CAC82EF',X'6E756C6C');
INSERT INTO "receipts" VALUES(6,'8:room.launch_ended:room/secret','actor:member/mem_8641aebc1944',X'9DBBDDE01AF483D6AF6258D5',X'6E756C6C');
INSERT INTO "receipts" VALUES(7,'06638586ed2b738b8baa3ba270','bridge:mem_8641aebc1944',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(7,'06638587089a2b0b23cf9a6cc2','bridge:mem_8641aebc1944',X'7143959F6E1B1C933622C10D',X'6E756C6C');
INSERT INTO "receipts" VALUES(7,'066385871190ecd98e5cc11ea4','bridge:mem_8641aebc1944',X'FE89CEBB0186D50C9EC0BFCA',X'6E756C6C');
INSERT INTO "receipts" VALUES(7,'3:member.launch:member/mem_8641aebc1944','actor:room/secret',X'6025E21E001DF7F60480C5B9',X'6E756C6C');
INSERT INTO "receipts" VALUES(8,'13:help.news:help','actor:room/lib',X'8B3DEC8117714FFD83403B50',X'6E756C6C');
INSERT INTO "receipts" VALUES(8,'18:help.request:help','actor:room/project',X'FC6A84BFF2D91568ADB47CDB',X'6E756C6C');
INSERT INTO "receipts" VALUES(8,'8:help.news:help','actor:room/lib',X'632F1F0A4F7F034115887B65',X'6E756C6C');
CREATE TABLE snapshots (stream INTEGER PRIMARY KEY, format TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    due_wall REAL,
    due_awake REAL,
    owes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "streams" VALUES(1,'rooms',NULL,NULL,0);
INSERT INTO "streams" VALUES(2,'room/project',NULL,NULL,0);
INSERT INTO "streams" VALUES(3,'member/mem_e55260540f4d',NULL,NULL,0);
INSERT INTO "streams" VALUES(4,'room/lib',NULL,NULL,0);
INSERT INTO "streams" VALUES(5,'member/mem_43d40a27764e',NULL,NULL,0);
INSERT INTO "streams" VALUES(6,'room/secret',NULL,NULL,0);
INSERT INTO "streams" VALUES(7,'member/mem_8641aebc1944',NULL,NULL,0);
INSERT INTO "streams" VALUES(8,'help',NULL,NULL,0);
CREATE INDEX events_by_reference ON events (reference) WHERE reference IS NOT NULL;
COMMIT;
