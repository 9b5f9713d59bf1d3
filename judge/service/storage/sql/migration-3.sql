-- Besides submissions, the table now holds every other kind of job. See `Kind` in records.hpp.
ALTER TABLE submissions ADD COLUMN kind TEXT NOT NULL DEFAULT 'submission';
-- Unfinished jobs are graded in the order of these two, and then of their numbers.
ALTER TABLE submissions ADD COLUMN rejudging INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD COLUMN started_at INTEGER;
-- The generation whose result stands, and that result's verdict, so that a filter needs no join.
ALTER TABLE submissions ADD COLUMN shown INTEGER;
ALTER TABLE submissions ADD COLUMN verdict TEXT;

-- A number is never given twice, so one that was read earlier cannot name another's submission.
ALTER TABLE instance ADD COLUMN highest_deleted INTEGER NOT NULL DEFAULT 0;

DROP VIEW summaries;
DROP INDEX submissions_to_publish;

UPDATE submissions SET shown = r.generation, verdict = r.verdict
FROM results AS r WHERE r.submission = number AND r.generation = submissions.generation;
UPDATE submissions
SET rejudging = EXISTS (SELECT 1 FROM results WHERE submission = submissions.number), turn = places.turn
FROM (SELECT number, row_number() OVER (PARTITION BY author ORDER BY number) AS turn
      FROM submissions WHERE status != 'done') AS places
WHERE places.number = submissions.number;

CREATE INDEX submissions_in_order ON submissions (language, rejudging, turn) WHERE status = 'queued';
CREATE INDEX submissions_of_waiting_authors ON submissions (author, turn) WHERE status != 'done' AND NOT rejudging;
CREATE INDEX submissions_in_nats ON submissions (language) WHERE status != 'done' AND published;
-- To tell whether a text is still needed when a submission is deleted.
CREATE INDEX submissions_by_source ON submissions (source);
CREATE INDEX submissions_by_tests ON submissions (tests) WHERE tests IS NOT NULL;

-- What came with the source, as JSON: more files, an input, limits.
CREATE TABLE details (submission INTEGER PRIMARY KEY REFERENCES submissions, document TEXT NOT NULL);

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
CREATE INDEX callbacks_due ON callbacks (origin, due_at) WHERE due_at IS NOT NULL;

-- Counting a million rows would take too long for a post, or for each reading of the metrics.
CREATE TABLE counts (
    kind TEXT, status TEXT, rejudging INTEGER, count INTEGER NOT NULL,
    PRIMARY KEY (kind, status, rejudging)
) WITHOUT ROWID;
INSERT INTO counts SELECT kind, status, rejudging, count(*) FROM submissions GROUP BY 1, 2, 3;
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
