-- A database of version 2, as a server wrote it. Every later version must open it: never edit it.
PRAGMA application_id = 0x4A554447;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE instance (name TEXT NOT NULL);
INSERT INTO "instance" VALUES('6c3818dbbdc33d48');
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
INSERT INTO "results" VALUES(1,1,1798717902556,'d540712d11fa1ef59ef38b1d17b4b842a7de26027d96438302d62c964f03f2e0','WA',NULL,NULL,14.994,3156,'{"schema":1,"problem":"echo","submission":"29027062a1e5e48f","language":"python3","verdict":"WA","message":"secret/1: line 1: expected \"1\", found \"0\"","score":null,"max_score":null,"time_ms":14.994,"memory_kib":3156,"limits":{"time_ms":1000,"memory_kib":2097152,"output_kib":8192,"time_derived":false},"isolation":{"sandbox":"namespaces","resources":"cgroup1"},"compile":{"ok":true,"cached":false,"time_ms":0.0,"output":""},"groups":[{"name":"secret","verdict":"WA","score":null,"max_score":null}],"deciding_test":0,"tests":[{"name":"secret/1","verdict":"WA","time_ms":14.994,"wall_ms":16.674,"memory_kib":3156,"exit_code":0,"signal":null,"message":"line 1: expected \"1\", found \"0\"","public_message":"","score":null,"metrics":{},"sample":false,"excerpts":{"input":"1\n","output":"0\n","output_line":1,"output_mark":{"start":0,"length":1},"answer":"1\n","answer_line":1,"answer_mark":{"start":0,"length":1},"stderr":""}}]}');
INSERT INTO "results" VALUES(1,2,1798717902582,'d540712d11fa1ef59ef38b1d17b4b842a7de26027d96438302d62c964f03f2e0','WA',NULL,NULL,15.619,3328,'{"schema":1,"problem":"echo","submission":"29027062a1e5e48f","language":"python3","verdict":"WA","message":"secret/1: line 1: expected \"1\", found \"0\"","score":null,"max_score":null,"time_ms":15.619,"memory_kib":3328,"limits":{"time_ms":1000,"memory_kib":2097152,"output_kib":8192,"time_derived":false},"isolation":{"sandbox":"namespaces","resources":"cgroup1"},"compile":{"ok":true,"cached":false,"time_ms":0.0,"output":""},"groups":[{"name":"secret","verdict":"WA","score":null,"max_score":null}],"deciding_test":0,"tests":[{"name":"secret/1","verdict":"WA","time_ms":15.619,"wall_ms":17.534,"memory_kib":3328,"exit_code":0,"signal":null,"message":"line 1: expected \"1\", found \"0\"","public_message":"","score":null,"metrics":{},"sample":false,"excerpts":{"input":"1\n","output":"0\n","output_line":1,"output_mark":{"start":0,"length":1},"answer":"1\n","answer_line":1,"answer_mark":{"start":0,"length":1},"stderr":""}}]}');
CREATE TABLE sources (hash TEXT PRIMARY KEY, text BLOB NOT NULL);
INSERT INTO "sources" VALUES('83886bbc5808db2ba6af44f6b236f39a741752dd47909a1b906a59a6d1adb0e0',X'7072696E74283029');
INSERT INTO "sources" VALUES('04d9dec166c0e3f5551b29d67faf3c07d01c69345960c858f3028d9b159e1591',X'64656620662861293A2072657475726E2061');
INSERT INTO "sources" VALUES('6357ef1b798683834f81631439f2806378c1411c2e5e762836f791ab02c68b9e',X'7B22636865636B65725F61726773223A5B5D2C22757365223A7B7D2C22746573745F636F6465223A6E756C6C2C2266756E6374696F6E223A2266222C2263616C6C73223A5B7B2261726773223A5B315D2C2272657475726E73223A317D5D2C2274696D655F6C696D6974223A6E756C6C2C226D656D6F72795F6C696D6974223A6E756C6C7D');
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
, tests TEXT REFERENCES sources);
INSERT INTO "submissions" VALUES(1,'29027062a1e5e48f','echo','python3','Zoë','83886bbc5808db2ba6af44f6b236f39a741752dd47909a1b906a59a6d1adb0e0','key',1798717902520,2,'done',1798717902559,1,'',0,0,NULL);
INSERT INTO "submissions" VALUES(2,'0a8302a3b67b0a37','inline','python3','','04d9dec166c0e3f5551b29d67faf3c07d01c69345960c858f3028d9b159e1591',NULL,1798717902661,1,'queued',1798717902661,0,'',0,0,'6357ef1b798683834f81631439f2806378c1411c2e5e762836f791ab02c68b9e');
CREATE INDEX submissions_by_status ON submissions (status, queued_at);
CREATE INDEX submissions_by_author ON submissions (author);
CREATE INDEX submissions_to_publish ON submissions (queued_at) WHERE status != 'done' AND NOT published;
CREATE VIEW summaries AS
SELECT id, problem, language, author, source, status, created_at, s.generation, number,
       verdict, score, max_score, time_ms, memory_kib, idempotency_key, tests
FROM submissions AS s LEFT JOIN results AS r ON submission = number AND r.generation = s.generation;
COMMIT;
