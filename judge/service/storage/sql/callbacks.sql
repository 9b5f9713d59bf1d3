-- name: add_callback
INSERT INTO callbacks (submission, url, origin) VALUES (?1, ?2, ?3);

-- name: callback
SELECT url, status, attempts, last_failure FROM callbacks WHERE submission = ?1;

-- name: schedule_callback
UPDATE callbacks SET generation = ?2, status = 'pending', due_at = ?3, attempts = 0, last_failure = ''
WHERE submission = ?1
RETURNING submission;

-- name: due_callback
-- One whose submission is being rejudged waits for the end of that.
SELECT submission FROM callbacks JOIN submissions ON number = submission
WHERE origin = ?1 AND due_at <= ?2 AND submissions.status = 'done' ORDER BY due_at LIMIT 1;

-- name: claim_callback
UPDATE callbacks SET due_at = ?3, attempts = attempts + 1 WHERE submission = ?1 AND due_at <= ?2
RETURNING (SELECT id FROM submissions WHERE number = ?1), generation, url, attempts;

-- name: settle_callback
UPDATE callbacks SET status = ?3, due_at = ?4, last_failure = ?5
WHERE submission = (SELECT number FROM submissions WHERE id = ?1) AND generation = ?2;

-- name: count_due_callbacks
SELECT count(*) FROM callbacks WHERE due_at IS NOT NULL;
