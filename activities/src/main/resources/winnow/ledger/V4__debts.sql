-- Ledger format 3.

-- Every write of formats 1 and 2 begins by updating "writes", so their workers fail from here on.
ALTER TABLE control RENAME COLUMN writes TO write_count;

-- What the newest change was marked with. Tx.version explains it.
ALTER TABLE control ADD COLUMN version BIGINT NOT NULL DEFAULT 0;

-- The Location header of a 2xx reply.
ALTER TABLE reply ADD COLUMN location TEXT;
UPDATE reply SET location = (SELECT location FROM reply_location l WHERE l.attempt_id = reply.attempt_id AND l.send = reply.send)
WHERE attempt_id IN (SELECT attempt_id FROM reply_location);
DROP TABLE reply_location;
