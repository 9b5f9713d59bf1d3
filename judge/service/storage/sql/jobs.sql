-- name: queued_languages
-- Steps from one language to the next in the index, without reading the jobs between.
WITH RECURSIVE found(code) AS (
    SELECT min(language) FROM submissions INDEXED BY submissions_in_order WHERE status = 'queued'
    UNION ALL
    SELECT (SELECT min(language) FROM submissions INDEXED BY submissions_in_order
            WHERE status = 'queued' AND language > code)
    FROM found WHERE code IS NOT NULL
)
SELECT code FROM found WHERE code IS NOT NULL;

-- name: first_queued
-- Of the rejudgings it looks at only the first, since a million may wait for one problem.
SELECT id, generation, rejudging, turn, number, published, losses
FROM (SELECT id, generation, rejudging, turn, number, published, losses, problem, last_failure, queued_at
      FROM submissions INDEXED BY submissions_in_order
      WHERE status = 'queued' AND language = ?1 AND rejudging = ?6
      ORDER BY turn, number LIMIT iif(?6, 1000, -1))
WHERE instr(?2, '/' || problem || '/') = 0
    AND (last_failure = '' OR (queued_at <= ?3 AND NOT (?4 AND published)))
LIMIT ?5;

-- name: running
SELECT number FROM submissions WHERE status = 'running' ORDER BY started_at LIMIT ?1;

-- name: first_turn
SELECT min(turn) - 1 FROM submissions INDEXED BY submissions_of_waiting_authors
WHERE status != 'done' AND NOT rejudging;

-- name: count_of_author
SELECT count(*) FROM submissions INDEXED BY submissions_of_waiting_authors
WHERE author = ?1 AND status != 'done' AND NOT rejudging;

-- name: oldest_queued
SELECT min(queued_at) FROM submissions WHERE status = 'queued';

-- name: rejudge
-- One that has never had a result is still new work, and keeps its turn.
UPDATE submissions
SET generation = generation + 1, status = 'queued', queued_at = ?2, started_at = NULL, attempts = 0,
    last_failure = '', published = 0, rejudging = rejudging OR status = 'done',
    turn = iif(rejudging OR status = 'done', ?3, turn), shown = iif(?4, shown, NULL), verdict = iif(?4, verdict, NULL)
WHERE number = ?1 AND kind = 'submission' AND status != 'queued';

-- name: being_rejudged
SELECT number FROM submissions WHERE status IN ('queued', 'running') AND rejudging;

-- name: cancel_rejudging
UPDATE submissions
SET status = 'done', rejudging = 0, started_at = NULL,
    (shown, verdict) = (SELECT generation, verdict FROM results WHERE submission = ?1 ORDER BY generation DESC LIMIT 1)
WHERE number = ?1 AND rejudging
RETURNING id;

-- name: start
UPDATE submissions SET status = 'running', attempts = attempts + 1, started_at = ?3
WHERE id = ?1 AND generation = ?2 AND status != 'done'
RETURNING problem, language, source, queued_at, attempts, last_failure, tests, kind, number, iif(rejudging, 0, turn);

-- name: fail
-- It waits 1, 2, 4 and 8 s between tries.
UPDATE submissions SET status = 'queued', last_failure = ?3, queued_at = ?4 + (500 << attempts), started_at = NULL
WHERE id = ?1 AND generation = ?2 AND status != 'done'
RETURNING problem, language, source, queued_at, attempts, last_failure, tests, kind, number, 0;

-- name: put_off
UPDATE submissions
SET status = 'queued', attempts = attempts - 1, last_failure = ?3, queued_at = ?4 + 2000, started_at = NULL
WHERE id = ?1 AND generation = ?2 AND status = 'running';

-- name: finish
UPDATE submissions SET status = 'done', rejudging = 0, shown = generation, verdict = ?3
WHERE id = ?1 AND generation = ?2 AND status != 'done'
RETURNING number, kind;

-- name: add_result
INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10);

-- name: requeue_running
UPDATE submissions SET status = 'queued', attempts = 0, started_at = NULL WHERE status = 'running';

-- name: requeue_unpublished
UPDATE submissions SET status = 'queued', started_at = NULL WHERE status = 'running' AND NOT published;

-- name: mark_published
UPDATE submissions SET published = 1 WHERE id = ?1 AND generation = ?2;

-- name: awaited_languages
SELECT DISTINCT language FROM submissions INDEXED BY submissions_in_nats WHERE status != 'done' AND published;

-- name: mark_lost
UPDATE submissions INDEXED BY submissions_in_nats SET status = 'queued', published = 0, losses = losses + 1
WHERE status != 'done' AND published AND language = ?1
RETURNING id;
