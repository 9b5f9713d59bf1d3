-- A database of version 3, as a server wrote it. Every later version must open it: never edit it.
PRAGMA application_id = 0x4A554447;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE callbacks (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    url TEXT NOT NULL,
    origin TEXT NOT NULL,
    -- That of the result which it is to announce.
    generation INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'delivered', 'failed')),
    -- Null unless there is something to send.
    due_at INTEGER,
    attempts INTEGER NOT NULL DEFAULT 0,
    last_failure TEXT NOT NULL DEFAULT ''
);
INSERT INTO "callbacks" VALUES(4,'https://site.example/hooks/1','https://site.example',0,'pending',NULL,0,'');
CREATE TABLE counts (
    kind TEXT, status TEXT, rejudging INTEGER, count INTEGER NOT NULL,
    PRIMARY KEY (kind, status, rejudging)
) WITHOUT ROWID;
INSERT INTO "counts" VALUES('judge0','done',0,1);
INSERT INTO "counts" VALUES('judge0','queued',0,0);
INSERT INTO "counts" VALUES('judge0','running',0,0);
INSERT INTO "counts" VALUES('run','done',0,1);
INSERT INTO "counts" VALUES('run','queued',0,0);
INSERT INTO "counts" VALUES('run','running',0,0);
INSERT INTO "counts" VALUES('submission','done',0,1);
INSERT INTO "counts" VALUES('submission','queued',0,1);
INSERT INTO "counts" VALUES('submission','queued',1,0);
INSERT INTO "counts" VALUES('submission','running',0,0);
INSERT INTO "counts" VALUES('submission','running',1,0);
CREATE TABLE details (submission INTEGER PRIMARY KEY REFERENCES submissions, document TEXT NOT NULL);
INSERT INTO "details" VALUES(2,'{"stdin":"run","limits":{"time_ms":2000.0,"memory_kib":262144.0,"output_kib":65536.0},"use":{},"raw_tests":false}');
INSERT INTO "details" VALUES(3,'{"language_id":71,"additional_files":null,"stdin":"anVkZ2Uw","expected_output":null,"number_of_runs":1,"cpu_time_limit":5,"cpu_extra_time":1,"wall_time_limit":10,"memory_limit":128000,"stack_limit":64000,"max_processes_and_or_threads":60,"max_file_size":1024,"enable_per_process_and_thread_time_limit":false,"enable_per_process_and_thread_memory_limit":false,"redirect_stderr_to_stdout":false,"enable_network":false,"compiler_options":null,"command_line_arguments":null,"callback_url":null}');
INSERT INTO "details" VALUES(4,'{"files":{"main.py":"import one","one.py":"print(1)"}}');
CREATE TABLE instance (name TEXT NOT NULL, highest_deleted INTEGER NOT NULL DEFAULT 0);
INSERT INTO "instance" VALUES('7ba74e032ae39ec2',0);
CREATE TABLE results (
    submission INTEGER NOT NULL REFERENCES submissions,
    generation INTEGER NOT NULL,
    graded_at INTEGER NOT NULL,
    problem_hash TEXT NOT NULL,
    verdict TEXT NOT NULL,
    score REAL,
    max_score REAL,
    time_ms REAL NOT NULL,
    memory_kib INTEGER NOT NULL,
    -- The whole verdict as JSON, secret tests and all.
    document TEXT NOT NULL,
    PRIMARY KEY (submission, generation)
);
INSERT INTO "results" VALUES(1,1,1798756888150,'90447f97a9135ca93a089d5e9cc76ce130933c638932043d7e62d0684ca0f139','WA',NULL,NULL,22.376,3072,'{"schema":1,"problem":"echo","submission":"38f62e03d0a787c4","language":"python3","verdict":"WA","message":"secret/1: line 1: expected \"1\", found \"0\"","score":null,"max_score":null,"time_ms":22.376,"memory_kib":3072,"limits":{"time_ms":1000,"memory_kib":2097152,"output_kib":8192,"time_derived":false},"isolation":{"sandbox":"namespaces","resources":"cgroup1"},"compile":{"ok":true,"cached":false,"time_ms":0.0,"output":""},"groups":[{"name":"secret","verdict":"WA","score":null,"max_score":null}],"deciding_test":0,"tests":[{"name":"secret/1","verdict":"WA","time_ms":22.376,"wall_ms":33.884,"memory_kib":3072,"exit_code":0,"signal":null,"message":"line 1: expected \"1\", found \"0\"","public_message":"","score":null,"metrics":{},"sample":false,"excerpts":{"input":"1\n","output":"0\n","output_line":1,"output_mark":{"start":0,"length":1},"answer":"1\n","answer_line":1,"answer_mark":{"start":0,"length":1},"stderr":""}}]}');
INSERT INTO "results" VALUES(1,2,1798756888217,'90447f97a9135ca93a089d5e9cc76ce130933c638932043d7e62d0684ca0f139','WA',NULL,NULL,26.104,3096,'{"schema":1,"problem":"echo","submission":"38f62e03d0a787c4","language":"python3","verdict":"WA","message":"secret/1: line 1: expected \"1\", found \"0\"","score":null,"max_score":null,"time_ms":26.104,"memory_kib":3096,"limits":{"time_ms":1000,"memory_kib":2097152,"output_kib":8192,"time_derived":false},"isolation":{"sandbox":"namespaces","resources":"cgroup1"},"compile":{"ok":true,"cached":false,"time_ms":0.0,"output":""},"groups":[{"name":"secret","verdict":"WA","score":null,"max_score":null}],"deciding_test":0,"tests":[{"name":"secret/1","verdict":"WA","time_ms":26.104,"wall_ms":47.6,"memory_kib":3096,"exit_code":0,"signal":null,"message":"line 1: expected \"1\", found \"0\"","public_message":"","score":null,"metrics":{},"sample":false,"excerpts":{"input":"1\n","output":"0\n","output_line":1,"output_mark":{"start":0,"length":1},"answer":"1\n","answer_line":1,"answer_mark":{"start":0,"length":1},"stderr":""}}]}');
INSERT INTO "results" VALUES(2,1,1798756888252,'','AC',NULL,NULL,22.746,3328,'{"schema":1,"submission":"3852093757d0f6b9","language":"python3","verdict":"AC","time_ms":22.746,"memory_kib":3328,"limits":{"time_ms":2000,"memory_kib":262144,"output_kib":65536,"time_derived":false},"isolation":{"sandbox":"namespaces","resources":"cgroup1"},"compile":{"ok":true,"cached":false,"time_ms":0.0,"output":""},"message":"","wall_ms":23.343,"exit_code":0,"signal":null,"stdout":"run\n","stderr":""}');
INSERT INTO "results" VALUES(3,1,1798756888302,'','AC',NULL,NULL,23.36,3328,'{"status_id":3,"compile_output":null,"stdout":"anVkZ2UwCg==","stderr":null,"time":0.023,"wall_time":0.039,"memory":3328,"exit_code":0,"exit_signal":null,"message":""}');
CREATE TABLE sources (hash TEXT PRIMARY KEY, text BLOB NOT NULL);
INSERT INTO "sources" VALUES('83886bbc5808db2ba6af44f6b236f39a741752dd47909a1b906a59a6d1adb0e0',X'7072696E74283029');
INSERT INTO "sources" VALUES('945eadd832c01a48d6e9f8e5e79bc811a9f64ea987fc004b372e500254d5979e',X'7072696E7428696E707574282929');
INSERT INTO "sources" VALUES('e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',X'');
CREATE TABLE submissions (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    author TEXT NOT NULL,
    source TEXT NOT NULL REFERENCES sources,
    idempotency_key TEXT UNIQUE,
    created_at INTEGER NOT NULL,

    -- The job. Each rejudging is a new generation, and only the latest may store a result.
    generation INTEGER NOT NULL DEFAULT 1,
    status TEXT NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'running', 'done')),
    queued_at INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    last_failure TEXT NOT NULL DEFAULT '',
    -- Whether NATS has it, and how often NATS has lost it.
    published INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0
, tests TEXT REFERENCES sources, kind TEXT NOT NULL DEFAULT 'submission', rejudging INTEGER NOT NULL DEFAULT 0, turn INTEGER NOT NULL DEFAULT 0, started_at INTEGER, shown INTEGER, verdict TEXT);
INSERT INTO "submissions" VALUES(1,'38f62e03d0a787c4','echo','python3','Zoë','83886bbc5808db2ba6af44f6b236f39a741752dd47909a1b906a59a6d1adb0e0','key',1798756888101,2,'done',1798756888158,1,'',0,0,NULL,'submission',0,0,1798756888161,2,'WA');
INSERT INTO "submissions" VALUES(2,'3852093757d0f6b9','','python3','','945eadd832c01a48d6e9f8e5e79bc811a9f64ea987fc004b372e500254d5979e',NULL,1798756888221,1,'done',1798756888221,1,'',0,0,NULL,'run',0,2,1798756888223,1,'AC');
INSERT INTO "submissions" VALUES(3,'140dfaa2-7948-4332-a204-ecc8d7a075cf','','python3','','945eadd832c01a48d6e9f8e5e79bc811a9f64ea987fc004b372e500254d5979e',NULL,1798756888255,1,'done',1798756888255,1,'',0,0,NULL,'judge0',0,3,1798756888257,1,'AC');
INSERT INTO "submissions" VALUES(4,'bb3f9222f2259670','echo','python3','','e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',NULL,1798756888578,1,'queued',1798756888578,0,'',1,0,NULL,'submission',0,1,NULL,NULL,NULL);
CREATE INDEX submissions_by_status ON submissions (status, queued_at);
CREATE INDEX submissions_by_author ON submissions (author);
CREATE INDEX submissions_in_order ON submissions (language, rejudging, turn) WHERE status = 'queued';
CREATE INDEX submissions_of_waiting_authors ON submissions (author, turn) WHERE status != 'done' AND NOT rejudging;
CREATE INDEX submissions_in_nats ON submissions (language) WHERE status != 'done' AND published;
CREATE INDEX submissions_by_source ON submissions (source);
CREATE INDEX submissions_by_tests ON submissions (tests) WHERE tests IS NOT NULL;
CREATE INDEX callbacks_due ON callbacks (origin, due_at) WHERE due_at IS NOT NULL;
CREATE TRIGGER count_insert AFTER INSERT ON submissions BEGIN
    INSERT INTO counts VALUES (new.kind, new.status, new.rejudging, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER count_update AFTER UPDATE OF status, rejudging ON submissions BEGIN
    UPDATE counts SET count = count - 1 WHERE (kind, status, rejudging) = (old.kind, old.status, old.rejudging);
    INSERT INTO counts VALUES (new.kind, new.status, new.rejudging, 1) ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER clean_up_after_delete AFTER DELETE ON submissions BEGIN
    UPDATE counts SET count = count - 1 WHERE (kind, status, rejudging) = (old.kind, old.status, old.rejudging);
    UPDATE instance SET highest_deleted = old.number WHERE highest_deleted < old.number;
    DELETE FROM results WHERE submission = old.number;
    DELETE FROM details WHERE submission = old.number;
    DELETE FROM callbacks WHERE submission = old.number;
    DELETE FROM sources WHERE hash IN (old.source, old.tests)
        AND NOT EXISTS (SELECT 1 FROM submissions WHERE source = hash)
        AND NOT EXISTS (SELECT 1 FROM submissions WHERE tests = hash);
END;
CREATE VIEW summaries AS
SELECT id, problem, language, author, source, status, created_at, s.generation, number,
       s.verdict, score, max_score, time_ms, memory_kib, idempotency_key, tests,
       kind, rejudging, shown, started_at, graded_at, attempts
FROM submissions AS s LEFT JOIN results AS r ON submission = number AND r.generation = shown;
COMMIT;
