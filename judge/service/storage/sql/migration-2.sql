-- The hash of the function tests that came with a submission. Null if it names a problem.
ALTER TABLE submissions ADD COLUMN tests TEXT REFERENCES sources;

DROP VIEW summaries;
CREATE VIEW summaries AS
SELECT id, problem, language, author, source, status, created_at, s.generation, number,
       verdict, score, max_score, time_ms, memory_kib, idempotency_key, tests
FROM submissions AS s LEFT JOIN results AS r ON submission = number AND r.generation = s.generation;
