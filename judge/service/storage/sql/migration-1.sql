-- Times are milliseconds since 1970, in UTC.

-- Its name keeps this database's queue apart from any other on the same NATS.
CREATE TABLE instance (name TEXT NOT NULL);
INSERT INTO instance VALUES (lower(hex(randomblob(8))));

CREATE TABLE sources (hash TEXT PRIMARY KEY, text BLOB NOT NULL);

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
);
CREATE INDEX submissions_by_status ON submissions (status, queued_at);
CREATE INDEX submissions_by_author ON submissions (author);
CREATE INDEX submissions_to_publish ON submissions (queued_at) WHERE status != 'done' AND NOT published;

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

CREATE VIEW summaries AS
SELECT id, problem, language, author, source, status, created_at, s.generation, number,
       verdict, score, max_score, time_ms, memory_kib, idempotency_key
FROM submissions AS s LEFT JOIN results AS r ON submission = number AND r.generation = s.generation;
