PRAGMA journal_mode = OFF;
PRAGMA cache_size = -256;
CREATE TABLE lines (
    id TEXT PRIMARY KEY,
    start INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0,
    fingerprint TEXT,
    status INTEGER,
    claimed INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE TABLE withdrawn (start INTEGER, bytes INTEGER);

-- name: put
INSERT INTO lines (id, start, bytes, fingerprint, status) VALUES (?1, ?2, ?3, ?4, ?5)
ON CONFLICT (id) DO UPDATE SET start = ?2, bytes = ?3, fingerprint = ?4, status = ?5;

-- name: find
SELECT start, bytes, fingerprint, status FROM lines WHERE id = ? AND bytes > 0;

-- name: claim
INSERT INTO lines (id, claimed) VALUES (?, 1)
ON CONFLICT (id) DO UPDATE SET claimed = 1 WHERE NOT claimed RETURNING 1;

-- name: withdraw
INSERT INTO withdrawn VALUES (?, ?);

-- name: kept
SELECT start, bytes FROM lines WHERE claimed ORDER BY start;

-- name: withdrawn
SELECT start, bytes FROM withdrawn
UNION ALL SELECT start, bytes FROM lines WHERE NOT claimed ORDER BY start;

-- name: totals
SELECT sum(bytes * claimed), count(*) FILTER (WHERE NOT claimed) + (SELECT count(*) FROM withdrawn)
FROM lines;
