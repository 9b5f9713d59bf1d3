-- name: begin
BEGIN IMMEDIATE;

-- name: commit
COMMIT;

-- name: size
SELECT page_count * page_size FROM pragma_page_count, pragma_page_size;

-- name: instance
SELECT name FROM instance;

-- name: by_id
SELECT * FROM summaries WHERE id = ?1;

-- name: by_key
SELECT * FROM summaries WHERE idempotency_key = ?1;

-- name: by_number
SELECT * FROM summaries WHERE number = ?1;

-- name: filter
-- The store puts in each of its ways of finding the rows to look at.
SELECT number, problem FROM submissions
WHERE {rows} AND number < ?1 AND (?2 IS NULL OR problem = ?2 COLLATE NOCASE) AND (?3 IS NULL OR author = ?3)
    AND (?4 IS NULL OR language = ?4) AND (?5 IS NULL OR status = ?5) AND (?6 IS NULL OR verdict = ?6)
    AND (?7 IS NULL OR id = ?7) AND kind = ?8
    AND (?9 IS NULL OR author LIKE ?9 ESCAPE '\' OR problem LIKE ?9 ESCAPE '\' OR id LIKE ?9 ESCAPE '\'
         OR language LIKE ?9 ESCAPE '\')
ORDER BY number DESC LIMIT ?10 OFFSET ?11;

-- name: results
SELECT generation, graded_at, problem_hash, document FROM results WHERE submission = ?1 ORDER BY generation;

-- name: source
SELECT text FROM sources WHERE hash = ?1;

-- name: details
SELECT document FROM details WHERE submission = ?1;

-- name: counts
SELECT kind, status, rejudging, count FROM counts;

-- name: add_source
INSERT OR IGNORE INTO sources VALUES (?1, CAST(?2 AS BLOB));

-- name: add
-- An author's job comes one turn after the present one, or after that author's last.
INSERT INTO submissions (number, id, problem, language, author, source, idempotency_key, created_at, queued_at, tests, kind, turn)
VALUES (1 + max((SELECT ifnull(max(number), 0) FROM submissions), (SELECT highest_deleted FROM instance)),
        ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?7, ?8, ?9,
        1 + max(?10, (SELECT ifnull(max(turn), 0) FROM submissions INDEXED BY submissions_of_waiting_authors
                      WHERE author = ?4 AND status != 'done' AND NOT rejudging)))
RETURNING number;

-- name: add_details
INSERT INTO details VALUES (?1, ?2);

-- name: remove
DELETE FROM submissions WHERE id = ?1;

-- name: expired
SELECT id FROM submissions INDEXED BY submissions_by_status
WHERE status = 'done' AND queued_at < ?1
    AND NOT EXISTS (SELECT 1 FROM results WHERE submission = number AND graded_at >= ?1)
    AND NOT EXISTS (SELECT 1 FROM callbacks WHERE submission = number AND due_at >= ?1)
LIMIT 100;

-- name: remove_expired
DELETE FROM submissions WHERE id = ?1 AND status = 'done' AND queued_at < ?2;

-- name: judge0_counts
SELECT json_extract(details.document, '$.language_id'),
       CASE status WHEN 'queued' THEN 1 WHEN 'running' THEN 2
           ELSE ifnull(json_extract(r.document, '$.status_id'), 13) END,
       date(max(created_at / 1000, ?1), 'unixepoch'), count(*)
FROM submissions JOIN details ON details.submission = number
    LEFT JOIN results AS r ON r.submission = number AND r.generation = shown
WHERE kind = 'judge0' GROUP BY 1, 2, 3;
