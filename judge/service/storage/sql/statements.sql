-- name: instance
SELECT name FROM instance;

-- name: by_id
SELECT * FROM summaries WHERE id = ?1;

-- name: by_key
SELECT * FROM summaries WHERE idempotency_key = ?1;

-- name: list
SELECT * FROM summaries
WHERE number < ?1 AND (?2 IS NULL OR problem = ?2 COLLATE NOCASE) AND (?3 IS NULL OR author = ?3)
    AND (?4 IS NULL OR language = ?4) AND (?5 IS NULL OR status = ?5) AND (?6 IS NULL OR verdict = ?6)
ORDER BY number DESC LIMIT ?7;

-- name: list_unfinished
-- The same, for the few rows that an index can find in a long history.
SELECT * FROM summaries
WHERE number IN (SELECT number FROM submissions WHERE status = ?5) AND number < ?1
    AND (?2 IS NULL OR problem = ?2 COLLATE NOCASE) AND (?3 IS NULL OR author = ?3)
    AND (?4 IS NULL OR language = ?4) AND (?6 IS NULL OR verdict = ?6)
ORDER BY number DESC LIMIT ?7;

-- name: list_by_author
SELECT * FROM summaries
WHERE author = ?3 AND number < ?1 AND (?2 IS NULL OR problem = ?2 COLLATE NOCASE)
    AND (?4 IS NULL OR language = ?4) AND (?5 IS NULL OR status = ?5) AND (?6 IS NULL OR verdict = ?6)
ORDER BY number DESC LIMIT ?7;

-- name: results
SELECT generation, graded_at, problem_hash, document FROM results WHERE submission = ?1 ORDER BY generation;

-- name: source
SELECT text FROM sources WHERE hash = ?1;

-- name: count
SELECT count(*), min(queued_at) FROM submissions WHERE status = ?1;

-- name: count_done
-- No submission is ever removed, so the last one's number counts them.
SELECT (SELECT max(number) FROM submissions) - count(*), 0 FROM submissions WHERE status IN ('queued', 'running');

-- name: add_source
INSERT OR IGNORE INTO sources VALUES (?1, CAST(?2 AS BLOB));

-- name: add
INSERT INTO submissions (id, problem, language, author, source, idempotency_key, created_at, queued_at, tests)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?7, ?8);

-- name: rejudge
UPDATE submissions
SET generation = generation + 1, status = 'queued', queued_at = ?2, attempts = 0, last_failure = '', published = 0
WHERE id = ?1;

-- name: next_queued
SELECT id, generation FROM submissions
WHERE status = 'queued' AND (attempts = 0 OR queued_at <= ?1)
    AND instr(?2, '/' || problem || '/') = 0
ORDER BY queued_at, number LIMIT 1;

-- name: start
UPDATE submissions SET status = 'running', attempts = attempts + 1
WHERE id = ?1 AND generation = ?2 AND status != 'done'
RETURNING problem, language, source, queued_at, attempts, last_failure, tests;

-- name: fail
-- It waits 1, 2, 4 and 8 s between tries.
UPDATE submissions SET status = 'queued', last_failure = ?3, queued_at = ?4 + (500 << attempts)
WHERE id = ?1 AND generation = ?2 AND status != 'done'
RETURNING problem, language, source, queued_at, attempts, last_failure, tests;

-- name: finish
UPDATE submissions SET status = 'done' WHERE id = ?1 AND generation = ?2 AND status != 'done'
RETURNING number;

-- name: add_result
INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10);

-- name: requeue_running
UPDATE submissions SET status = 'queued', attempts = 0 WHERE status = 'running';

-- name: unpublished
SELECT id, generation, language, losses FROM submissions INDEXED BY submissions_to_publish
WHERE status != 'done' AND NOT published ORDER BY queued_at, number LIMIT 200;

-- name: mark_published
UPDATE submissions SET published = 1 WHERE id = ?1 AND generation = ?2;

-- name: awaited_languages
SELECT DISTINCT language FROM submissions WHERE status IN ('queued', 'running') AND published;

-- name: mark_lost
UPDATE submissions SET published = 0, losses = losses + 1
WHERE status IN ('queued', 'running') AND published AND language = ?1
RETURNING id;
