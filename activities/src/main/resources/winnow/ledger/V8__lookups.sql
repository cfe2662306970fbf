-- Ledger format 3.

-- When the look-up that follows the last readable answer was due. A failed one does not move it.
ALTER TABLE lookup ADD COLUMN due_since BIGINT;
UPDATE lookup SET due_since = next_at WHERE NOT ended;
