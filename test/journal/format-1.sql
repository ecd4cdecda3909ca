-- stage: sensing
BEGIN TRANSACTION;
CREATE TABLE checkpoint (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        seq INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        cursors TEXT NOT NULL,
        state TEXT NOT NULL
    );
INSERT INTO "checkpoint" VALUES(1,1000042,1000040,1.80152040000000095371e+09,'{"dialogue": 1000047}','{"active":{"hob":true,"fridge":true,"box":false,"door":true},"reach":{"offline":[],"silent":[],"silent_at":{}},"robot":{"until":{},"last_moving":null},"off_at":{},"absences":{"door":{"closed":null,"life":{}}}}');
CREATE TABLE events (
        seq INTEGER NOT NULL,
        place INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        type TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (seq, place)
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES(1000001,0,0,1801504800.0,'Watch','{"time":1801504800.0,"watching":true}');
INSERT INTO "events" VALUES(1000002,0,1000001,1801512000.0,'SensorChange','{"time":1801512000.0,"sensor":"hob","active":true,"snapshot":false,"life":false}');
INSERT INTO "events" VALUES(1000003,0,1000002,1801512060.0,'SensorChange','{"time":1801512060.0,"sensor":"fridge","active":true,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000024,0,1000003,1801516200.0,'SensorChange','{"time":1801516200.0,"sensor":"box","active":true,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000027,0,1000024,1801516260.0,'SensorChange','{"time":1801516260.0,"sensor":"box","active":false,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000033,0,1000027,1801519200.0,'SensorChange','{"time":1801519200.0,"sensor":"door","active":true,"snapshot":false,"life":false}');
INSERT INTO "events" VALUES(1000033,1,1000027,1801519200.0,'Presence','{"time":1801519200.0,"possibly_out":true,"door_open":true}');
INSERT INTO "events" VALUES(1000040,0,1000033,1801519800.0,'Acknowledgement','{"time":1801519800.0,"rule":"night","episode":"","pause":0.0}');
CREATE INDEX events_by_type ON events (type, time)
    ;
COMMIT;
-- stage: recognition
BEGIN TRANSACTION;
CREATE TABLE checkpoint (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        seq INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        cursors TEXT NOT NULL,
        state TEXT NOT NULL
    );
INSERT INTO "checkpoint" VALUES(1,1000038,1000035,1.80152040000000095371e+09,'{"sensing": 1000042}','{"activity":"out","recogniser":"b21adc27c5a3a83d9f448a1b","cold":{"scene":{"minute":30025335,"room":"hall","moved":false,"started":"","outside":true,"active_until":{"hob":1801519200.0}},"belief":["<f8",[48],"AA9qOaUzIz7HLabN2BEjPlb7xP4JByM+/Oxcb9gEIz6Pe+3B4zHEPXGvHD2ZIcQ9fhedlawdxD1AVe90Vx7EPWvc8QdizNM9C3TW+3jG0z05JYCVMsXTPV6nFL1zxdM932akT1tayz7S6ZjcAO+uPrHWIHxef4Q+S9toeWc/Uz491ou/r2zHPmZg7dDKdKk+njP7Sn/dYT5ZcIikIu0kPjMX+HOJcJ8+q+7BOqtHsz4yMd6gjSisPlcddzZ8lH0+PIRkPdKCzD+y8k1JJbnQP1/qZiTHPdE/pAEHQvKOzz/8VY7XrXKrPuqSoZxviY8+N/O8NgFOeD4W3uoA0ANMPoBlKAac70A+4waO7fWnQD4E60mpXplAPqvLDKWOmEA+nv3qNPryQz5bHkx6s9dAPkqxocG53EA+Pw2SttH6Qz6eKUJQ+IA1PpT/qO1qdzM+wO/CD6d7Mz6tmiXeu4Y1PvGGQrBu7QA+0oT7057LAD76KxIiH8gAPrPlRn2M4QA+"],"sensor":"door","heard":1801519200.0,"due":1801521060.0},"trained":{"memory":{"choice":null,"belief":null,"summary":null,"progress":null},"guess":null,"settles":null,"lapses":null}}');
CREATE TABLE events (
        seq INTEGER NOT NULL,
        place INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        type TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (seq, place)
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES(1000001,0,0,1801504800.0,'Watch','{"time":1801504800.0,"watching":true}');
INSERT INTO "events" VALUES(1000002,0,1000001,1801512000.0,'SensorChange','{"time":1801512000.0,"sensor":"hob","active":true,"snapshot":false,"life":false}');
INSERT INTO "events" VALUES(1000003,0,1000002,1801512060.0,'SensorChange','{"time":1801512060.0,"sensor":"fridge","active":true,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000007,0,1000003,1.80151248000000095365e+09,'ActivityEstimate','{"time":1801512480.0,"activity":"eating","probability":0.964}');
INSERT INTO "events" VALUES(1000007,1,1000003,1.80151248000000095365e+09,'Decision','{"time":1801512480.0,"kind":"activity","concern":"activity","rule":"eating","why":"The last sign of the person was fridge, 7 min ago.","text":"","to":"","status":"","episode":"","expires":0.0,"urgent":false,"lead_to":"","witness":""}');
INSERT INTO "events" VALUES(1000011,0,1000007,1.80151332000000095369e+09,'ActivityEstimate','{"time":1801513320.0,"activity":"other","probability":1.0}');
INSERT INTO "events" VALUES(1000011,1,1000007,1.80151332000000095369e+09,'Decision','{"time":1801513320.0,"kind":"activity","concern":"activity","rule":"other","why":"The last sign of the person was fridge, 21 min ago. No activity fits that well.","text":"","to":"","status":"","episode":"","expires":0.0,"urgent":false,"lead_to":"","witness":""}');
INSERT INTO "events" VALUES(1000023,0,1000011,1801516200.0,'SensorChange','{"time":1801516200.0,"sensor":"box","active":true,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000025,0,1000023,1801516260.0,'SensorChange','{"time":1801516260.0,"sensor":"box","active":false,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000025,1,1000023,1801516260.0,'ActivityEstimate','{"time":1801516260.0,"activity":"eating","probability":0.923}');
INSERT INTO "events" VALUES(1000025,2,1000023,1801516260.0,'Decision','{"time":1801516260.0,"kind":"activity","concern":"activity","rule":"eating","why":"The last sign of the person was box, just now.","text":"","to":"","status":"","episode":"","expires":0.0,"urgent":false,"lead_to":"","witness":""}');
INSERT INTO "events" VALUES(1000029,0,1000025,1.80151746000000095374e+09,'ActivityEstimate','{"time":1801517460.0,"activity":"other","probability":1.0}');
INSERT INTO "events" VALUES(1000029,1,1000025,1.80151746000000095374e+09,'Decision','{"time":1801517460.0,"kind":"activity","concern":"activity","rule":"other","why":"The last sign of the person was box, 21 min ago. No activity fits that well.","text":"","to":"","status":"","episode":"","expires":0.0,"urgent":false,"lead_to":"","witness":""}');
INSERT INTO "events" VALUES(1000031,0,1000029,1801519200.0,'SensorChange','{"time":1801519200.0,"sensor":"door","active":true,"snapshot":false,"life":false}');
INSERT INTO "events" VALUES(1000031,1,1000029,1801519200.0,'Presence','{"time":1801519200.0,"possibly_out":true,"door_open":true}');
INSERT INTO "events" VALUES(1000035,0,1000031,1.80151962000000095366e+09,'ActivityEstimate','{"time":1801519620.0,"activity":"out","probability":1.0}');
INSERT INTO "events" VALUES(1000035,1,1000031,1.80151962000000095366e+09,'Decision','{"time":1801519620.0,"kind":"activity","concern":"activity","rule":"out","why":"Too little has moved since the door was used to show that anyone is in.","text":"","to":"","status":"","episode":"","expires":0.0,"urgent":false,"lead_to":"","witness":""}');
CREATE INDEX events_by_type ON events (type, time)
    ;
COMMIT;
-- stage: tracking
BEGIN TRANSACTION;
CREATE TABLE checkpoint (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        seq INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        cursors TEXT NOT NULL,
        state TEXT NOT NULL
    );
INSERT INTO "checkpoint" VALUES(1,1000038,1000035,1.80152040000000095371e+09,'{"recognition": 1000038}','{"fingerprint":1958549544,"hypotheses":[[1.0,[],true]],"told":{},"active":{"hob":true,"fridge":true},"unavailable":[],"everyday":"out","room":"kitchen","entered":"kitchen","settles":null}');
CREATE TABLE events (
        seq INTEGER NOT NULL,
        place INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        type TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (seq, place)
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES(1000001,0,0,1801504800.0,'Watch','{"time":1801504800.0,"watching":true}');
INSERT INTO "events" VALUES(1000002,0,1000001,1801512000.0,'SensorChange','{"time":1801512000.0,"sensor":"hob","active":true,"snapshot":false,"life":false}');
INSERT INTO "events" VALUES(1000003,0,1000002,1801512060.0,'SensorChange','{"time":1801512060.0,"sensor":"fridge","active":true,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000007,0,1000003,1.80151248000000095365e+09,'ActivityEstimate','{"time":1801512480.0,"activity":"eating","probability":0.964}');
INSERT INTO "events" VALUES(1000011,0,1000007,1.80151332000000095369e+09,'ActivityEstimate','{"time":1801513320.0,"activity":"other","probability":1.0}');
INSERT INTO "events" VALUES(1000023,0,1000011,1801516200.0,'SensorChange','{"time":1801516200.0,"sensor":"box","active":true,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000025,0,1000023,1801516260.0,'SensorChange','{"time":1801516260.0,"sensor":"box","active":false,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000025,1,1000023,1801516260.0,'ActivityEstimate','{"time":1801516260.0,"activity":"eating","probability":0.923}');
INSERT INTO "events" VALUES(1000029,0,1000025,1.80151746000000095374e+09,'ActivityEstimate','{"time":1801517460.0,"activity":"other","probability":1.0}');
INSERT INTO "events" VALUES(1000031,0,1000029,1801519200.0,'SensorChange','{"time":1801519200.0,"sensor":"door","active":true,"snapshot":false,"life":false}');
INSERT INTO "events" VALUES(1000031,1,1000029,1801519200.0,'Presence','{"time":1801519200.0,"possibly_out":true,"door_open":true}');
INSERT INTO "events" VALUES(1000035,0,1000031,1.80151962000000095366e+09,'ActivityEstimate','{"time":1801519620.0,"activity":"out","probability":1.0}');
CREATE INDEX events_by_type ON events (type, time)
    ;
COMMIT;
-- stage: diagnosis
BEGIN TRANSACTION;
CREATE TABLE checkpoint (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        seq INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        cursors TEXT NOT NULL,
        state TEXT NOT NULL
    );
INSERT INTO "checkpoint" VALUES(1,1000038,1000035,1.80152040000000095371e+09,'{"tracking": 1000038}','{"said":{},"running":{},"location":{"belief":{"kitchen":0.9989901884017237},"at":1801516260.0,"possibly_out":true,"told":""},"health":{"records":{"hob":{"changed":1801512000.0,"active":true,"contrary":0,"agreed":0,"today":true,"streak":0,"quiet_days":0},"fridge":{"changed":1801512060.0,"active":true,"contrary":0,"agreed":0,"today":true,"streak":0,"quiet_days":0},"box":{"changed":1801516260.0,"active":false,"contrary":0,"agreed":0,"today":true,"streak":0,"quiet_days":0},"door":{"changed":1801519200.0,"active":true,"contrary":0,"agreed":0,"today":true,"streak":0,"quiet_days":0}},"stuck":[],"signs_today":3},"diary":{"today":{"meals":0.0},"days":{},"unusual":{},"activity":"out","since":1801519620.0,"last_meal":1801516260.0,"meal_length":60.0,"last_visit":0.0,"gaps":{},"spoilt":["sleep","meals","night-time bathroom visits"]},"unavailable":[],"active":{"hob":true,"fridge":true},"day_ends":1801569600.0}');
CREATE TABLE events (
        seq INTEGER NOT NULL,
        place INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        type TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (seq, place)
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES(1000001,0,0,1801504800.0,'Watch','{"time":1801504800.0,"watching":true}');
INSERT INTO "events" VALUES(1000002,0,1000001,1801512000.0,'SensorChange','{"time":1801512000.0,"sensor":"hob","active":true,"snapshot":false,"life":false}');
INSERT INTO "events" VALUES(1000003,0,1000002,1801512060.0,'SensorChange','{"time":1801512060.0,"sensor":"fridge","active":true,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000003,1,1000002,1801512060.0,'Whereabouts','{"time":1801512060.0,"room":"kitchen","probability":0.9659459459459458,"rooms":["hall","kitchen","bedroom"],"belief":[0.0006949806949806958,0.9659459459459458,0.0006949806949806958]}');
INSERT INTO "events" VALUES(1000006,0,1000003,1.80151236000000095367e+09,'Finding','{"time":1801512360.0,"kind":"left_on","subject":"fridge","why":"''fridge'' has been open since 20:01, which is 5 minutes.","activity":"","episode":"","probability":1.0}');
INSERT INTO "events" VALUES(1000006,1,1000003,1.80151236000000095367e+09,'Decision','{"time":1801512360.0,"kind":"finding","concern":"activity","rule":"fridge","why":"''fridge'' has been open since 20:01, which is 5 minutes.","text":"","to":"","status":"left_on","episode":"","expires":0.0,"urgent":false,"lead_to":"","witness":""}');
INSERT INTO "events" VALUES(1000007,0,1000006,1.80151248000000095365e+09,'ActivityEstimate','{"time":1801512480.0,"activity":"eating","probability":0.964}');
INSERT INTO "events" VALUES(1000011,0,1000007,1.80151332000000095369e+09,'ActivityEstimate','{"time":1801513320.0,"activity":"other","probability":1.0}');
INSERT INTO "events" VALUES(1000023,0,1000011,1801516200.0,'SensorChange','{"time":1801516200.0,"sensor":"box","active":true,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000025,0,1000023,1801516260.0,'SensorChange','{"time":1801516260.0,"sensor":"box","active":false,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000025,1,1000023,1801516260.0,'ActivityEstimate','{"time":1801516260.0,"activity":"eating","probability":0.923}');
INSERT INTO "events" VALUES(1000029,0,1000025,1.80151746000000095374e+09,'ActivityEstimate','{"time":1801517460.0,"activity":"other","probability":1.0}');
INSERT INTO "events" VALUES(1000031,0,1000029,1801519200.0,'SensorChange','{"time":1801519200.0,"sensor":"door","active":true,"snapshot":false,"life":false}');
INSERT INTO "events" VALUES(1000031,1,1000029,1801519200.0,'Presence','{"time":1801519200.0,"possibly_out":true,"door_open":true}');
INSERT INTO "events" VALUES(1000031,2,1000029,1801519200.0,'Whereabouts','{"time":1801519200.0,"room":"","probability":0.6183414280875716,"rooms":["hall","kitchen","bedroom"],"belief":[0.000390243150799396,0.3808780856108296,0.000390243150799396]}');
INSERT INTO "events" VALUES(1000034,0,1000031,1.80151950000000095359e+09,'Finding','{"time":1801519500.0,"kind":"left_on","subject":"hob","why":"''hob'' has been on since 20:00, which is 2 hours 5 minutes.","activity":"","episode":"","probability":1.0}');
INSERT INTO "events" VALUES(1000034,1,1000031,1.80151950000000095359e+09,'Decision','{"time":1801519500.0,"kind":"finding","concern":"activity","rule":"hob","why":"''hob'' has been on since 20:00, which is 2 hours 5 minutes.","text":"","to":"","status":"left_on","episode":"","expires":0.0,"urgent":false,"lead_to":"","witness":""}');
INSERT INTO "events" VALUES(1000035,0,1000034,1.80151962000000095366e+09,'ActivityEstimate','{"time":1801519620.0,"activity":"out","probability":1.0}');
CREATE INDEX events_by_type ON events (type, time)
    ;
COMMIT;
-- stage: planning
BEGIN TRANSACTION;
CREATE TABLE checkpoint (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        seq INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        cursors TEXT NOT NULL,
        state TEXT NOT NULL
    );
INSERT INTO "checkpoint" VALUES(1,1000038,1000035,1.80152040000000095371e+09,'{"diagnosis": 1000038}','{"tasks":{},"hints":{},"left_on":{},"active":{"hob":true,"fridge":true},"steps":[],"order":[],"room":"kitchen","last_life":1801516260.0,"last_guess":0.0,"possibly_out":true}');
CREATE TABLE events (
        seq INTEGER NOT NULL,
        place INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        type TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (seq, place)
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES(1000003,0,0,1801512060.0,'Whereabouts','{"time":1801512060.0,"room":"kitchen","probability":0.9659459459459458,"rooms":["hall","kitchen","bedroom"],"belief":[0.0006949806949806958,0.9659459459459458,0.0006949806949806958]}');
INSERT INTO "events" VALUES(1000006,0,1000003,1.80151236000000095367e+09,'Finding','{"time":1801512360.0,"kind":"left_on","subject":"fridge","why":"''fridge'' has been open since 20:01, which is 5 minutes.","activity":"","episode":"","probability":1.0}');
INSERT INTO "events" VALUES(1000007,0,1000006,1.80151248000000095365e+09,'ActivityEstimate','{"time":1801512480.0,"activity":"eating","probability":0.964}');
INSERT INTO "events" VALUES(1000011,0,1000007,1.80151332000000095369e+09,'ActivityEstimate','{"time":1801513320.0,"activity":"other","probability":1.0}');
INSERT INTO "events" VALUES(1000025,0,1000011,1801516260.0,'ActivityEstimate','{"time":1801516260.0,"activity":"eating","probability":0.923}');
INSERT INTO "events" VALUES(1000029,0,1000025,1.80151746000000095374e+09,'ActivityEstimate','{"time":1801517460.0,"activity":"other","probability":1.0}');
INSERT INTO "events" VALUES(1000031,0,1000029,1801519200.0,'Whereabouts','{"time":1801519200.0,"room":"","probability":0.6183414280875716,"rooms":["hall","kitchen","bedroom"],"belief":[0.000390243150799396,0.3808780856108296,0.000390243150799396]}');
INSERT INTO "events" VALUES(1000034,0,1000031,1.80151950000000095359e+09,'Finding','{"time":1801519500.0,"kind":"left_on","subject":"hob","why":"''hob'' has been on since 20:00, which is 2 hours 5 minutes.","activity":"","episode":"","probability":1.0}');
INSERT INTO "events" VALUES(1000035,0,1000034,1.80151962000000095366e+09,'ActivityEstimate','{"time":1801519620.0,"activity":"out","probability":1.0}');
CREATE INDEX events_by_type ON events (type, time)
    ;
COMMIT;
-- stage: care
BEGIN TRANSACTION;
CREATE TABLE checkpoint (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        seq INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        cursors TEXT NOT NULL,
        state TEXT NOT NULL
    );
INSERT INTO "checkpoint" VALUES(1,1000047,1000045,1.80152040000000095371e+09,'{"sensing": 1000042, "planning": 1000038}','{"time":1801519800.0,"situation":{"first_start":1801504800.0,"down_since":null,"clock_trusted":true,"voice_from":0.0,"sensors":{"":{"active_since":null,"opened":null,"opened_extra":null,"unavailable_since":null,"unwatched_since":null,"last_gap":null,"long_gap_ended":null},"hall":{"active_since":null,"opened":null,"opened_extra":null,"unavailable_since":null,"unwatched_since":null,"last_gap":null,"long_gap_ended":null},"fridge":{"active_since":1801512060.0,"opened":1801512060.0,"opened_extra":null,"unavailable_since":null,"unwatched_since":null,"last_gap":null,"long_gap_ended":null},"bedroom":{"active_since":null,"opened":null,"opened_extra":null,"unavailable_since":null,"unwatched_since":null,"last_gap":null,"long_gap_ended":null},"coat":{"active_since":null,"opened":null,"opened_extra":null,"unavailable_since":null,"unwatched_since":null,"last_gap":null,"long_gap_ended":null},"door":{"active_since":1801519200.0,"opened":1801519200.0,"opened_extra":null,"unavailable_since":null,"unwatched_since":null,"last_gap":null,"long_gap_ended":null},"back door":{"active_since":null,"opened":null,"opened_extra":null,"unavailable_since":null,"unwatched_since":null,"last_gap":null,"long_gap_ended":null},"box":{"active_since":null,"opened":1801516200.0,"opened_extra":null,"unavailable_since":null,"unwatched_since":null,"last_gap":null,"long_gap_ended":null},"kitchen":{"active_since":null,"opened":null,"opened_extra":null,"unavailable_since":null,"unwatched_since":null,"last_gap":null,"long_gap_ended":null},"hob":{"active_since":1801512000.0,"opened":1801512000.0,"opened_extra":null,"unavailable_since":null,"unwatched_since":null,"last_gap":null,"long_gap_ended":null}},"last_life":1801516260.0,"life_by_room":{"kitchen":1801516260.0},"out_since":1801519200.0,"door_open":true,"pauses":{},"activity":"out","activity_ended":{"":1801512480.000001,"eating":1801517460.000001,"other":1801519620.000001}},"records":{"medications":{"pills":{"dose":{"id":"medication/pills/1801517400.000","at":1801517400.0,"calls":{"due":1801519200.0,"state":"calling","made":0,"notified":[],"unreached":[]},"prompts":0,"state":"taken","start":1801513800.0,"end":1801524600.0,"doubt":"","waiting":false,"shown":0,"look_on_at":null},"last":null,"sensor":"box","stale":false}},"boxes":{"box":{"counted":1801516200.0,"extra":false}},"reminders":{"teeth":{"done_through":1801515600.0,"under_way":null}},"alerts":{"night":{"alarm":{"id":"alert/night/1801519200.000","at":1801519200.0,"calls":{"due":1801523400.0,"state":"paused","made":1,"notified":["ann"],"unreached":[]},"prompts":1,"since":1801519200.0,"once":false,"emergency_from":1801523400.0},"watches":"exit door"}},"hazards":{},"sensors":{"door":{"outage":null,"low_battery":false},"back door":{"outage":null,"low_battery":false},"box":{"outage":null,"low_battery":false},"fridge":{"outage":null,"low_battery":false},"hob":{"outage":null,"low_battery":false},"coat":{"outage":null,"low_battery":false},"hall":{"outage":null,"low_battery":false},"kitchen":{"outage":null,"low_battery":false},"bedroom":{"outage":null,"low_battery":false}},"faults":{},"help":{"alarm":null,"watches":""},"summary":{"sent":null,"taken":0,"notes":[],"standing":{}}},"outgoing":{"held":[],"prompted":{},"dropped":[]}}');
CREATE TABLE events (
        seq INTEGER NOT NULL,
        place INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        type TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (seq, place)
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES(1000002,0,0,1801512000.0,'SensorChange','{"time":1801512000.0,"sensor":"hob","active":true,"snapshot":false,"life":false}');
INSERT INTO "events" VALUES(1000003,0,1000002,1801512060.0,'SensorChange','{"time":1801512060.0,"sensor":"fridge","active":true,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000026,0,1000003,1.80151560000000095368e+09,'Decision','{"time":1801515600.0,"kind":"prompt","concern":"reminder","rule":"teeth","why":"It was due at 21:00.","text":"Teeth.","to":"","status":"","episode":"reminder/teeth/1801515600.000","expires":1801516200.0,"urgent":false,"lead_to":"","witness":""}');
INSERT INTO "events" VALUES(1000027,0,1000026,1801516200.0,'SensorChange','{"time":1801516200.0,"sensor":"box","active":true,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000027,1,1000026,1801516200.0,'Decision','{"time":1801516200.0,"kind":"dose","concern":"medication","rule":"pills","why":"box opened at 21:10, inside the dose''s window.","text":"","to":"","status":"taken","episode":"medication/pills/1801517400.000","expires":0.0,"urgent":false,"lead_to":"","witness":"box"}');
INSERT INTO "events" VALUES(1000028,0,1000027,1.80151620000000095376e+09,'PromptStanding','{"time":1801516200.0,"episode":"reminder/teeth/1801515600.000","standing":"over"}');
INSERT INTO "events" VALUES(1000029,0,1000028,1801516260.0,'SensorChange','{"time":1801516260.0,"sensor":"box","active":false,"snapshot":false,"life":true}');
INSERT INTO "events" VALUES(1000037,0,1000029,1801519200.0,'SensorChange','{"time":1801519200.0,"sensor":"door","active":true,"snapshot":false,"life":false}');
INSERT INTO "events" VALUES(1000037,1,1000029,1801519200.0,'Decision','{"time":1801519200.0,"kind":"prompt","concern":"alert","rule":"night","why":"door opened at 22:00, and nothing has shown since that Dad is indoors.","text":"Dad, it is 22:00. Please stay indoors, and close the door.","to":"","status":"","episode":"alert/night/1801519200.000","expires":1801519500.0,"urgent":true,"lead_to":"","witness":""}');
INSERT INTO "events" VALUES(1000041,0,1000037,1.80151950000000095359e+09,'Decision','{"time":1801519500.0,"kind":"notify","concern":"alert","rule":"night","why":"door opened at 22:00, and nothing has shown since that Dad is indoors.","text":"Dad may be out: door opened 22:00, no sign of return. Please check now.","to":"ann","status":"","episode":"alert/night/1801519200.000","expires":0.0,"urgent":true,"lead_to":"","witness":""}');
INSERT INTO "events" VALUES(1000045,0,1000041,1801519800.0,'Decision','{"time":1801519800.0,"kind":"finding","concern":"alert","rule":"night","why":"A caregiver acknowledged the call.","text":"","to":"","status":"acknowledged","episode":"alert/night/1801519200.000","expires":0.0,"urgent":false,"lead_to":"","witness":""}');
CREATE INDEX events_by_type ON events (type, time)
    ;
COMMIT;
-- stage: dialogue
BEGIN TRANSACTION;
CREATE TABLE checkpoint (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        seq INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        cursors TEXT NOT NULL,
        state TEXT NOT NULL
    );
INSERT INTO "checkpoint" VALUES(1,1000047,1000041,1.80152040000000095371e+09,'{"care": 1000047, "planning": 1000038}','{"unsaid":{},"room":"kitchen","deliveries":2,"pace":{"said":[1801515600.0],"held":{},"told":{"teeth":"reminder/teeth/1801515600.000"},"asked":0.0,"reviewed":1801515600.0,"activity":"out","phones":[]},"talk":{"manager":{"evidence":{}},"topic":{"prompt":{"time":1801519200.0,"id":"1801519200-2","voice":"speaker","concern":"alert","rule":"night","episode":"alert/night/1801519200.000","text":"Dad, it is 22:00. Please stay indoors, and close the door.","room":"","expires":1801519500.0,"urgent":true,"lead_to":"","by":0.0},"spoken":null,"sent":[{"time":1801515600.0,"id":"1801515600-1","voice":"speaker","concern":"reminder","rule":"teeth","episode":"reminder/teeth/1801515600.000","text":"Teeth.","room":"kitchen","expires":1801516200.0,"urgent":false,"lead_to":"","by":0.0},{"time":1801519200.0,"id":"1801519200-2","voice":"speaker","concern":"alert","rule":"night","episode":"alert/night/1801519200.000","text":"Dad, it is 22:00. Please stay indoors, and close the door.","room":"","expires":1801519500.0,"urgent":true,"lead_to":"","by":0.0}],"doses":{}},"exchange":null,"names":{},"until":null,"unanswered":null,"microphone":false,"chatter":0.0,"forecast":null}}');
CREATE TABLE events (
        seq INTEGER NOT NULL,
        place INTEGER NOT NULL,
        previous INTEGER NOT NULL,
        time REAL NOT NULL,
        type TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (seq, place)
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES(1000026,0,0,1.80151560000000095368e+09,'Delivery','{"time":1801515600.0,"id":"1801515600-1","voice":"speaker","concern":"reminder","rule":"teeth","episode":"reminder/teeth/1801515600.000","text":"Teeth.","room":"kitchen","expires":1801516200.0,"urgent":false,"lead_to":"","by":0.0}');
INSERT INTO "events" VALUES(1000028,0,1000026,1.80151620000000095376e+09,'Recall','{"time":1801516200.0,"id":"1801515600-1"}');
INSERT INTO "events" VALUES(1000037,0,1000028,1801519200.0,'Delivery','{"time":1801519200.0,"id":"1801519200-2","voice":"speaker","concern":"alert","rule":"night","episode":"alert/night/1801519200.000","text":"Dad, it is 22:00. Please stay indoors, and close the door.","room":"","expires":1801519500.0,"urgent":true,"lead_to":"","by":0.0}');
INSERT INTO "events" VALUES(1000041,0,1000037,1.80151950000000095359e+09,'Recall','{"time":1801519500.0,"id":"1801519200-2"}');
CREATE INDEX events_by_type ON events (type, time)
    ;
COMMIT;
