-- What was unusual about a daily list's size when it came.
ALTER TABLE list ADD COLUMN size_remark TEXT;
UPDATE list SET size_remark = 'The daily list due ' || due_date || ' is empty.' WHERE daily AND batches = 0 AND stored_at IS NOT NULL;
-- Whether it was too small, and a later fetch for its due date was not.
ALTER TABLE list ADD COLUMN superseded BOOLEAN NOT NULL DEFAULT FALSE;

-- The first of the two people who must approve a list that was started with no name.
ALTER TABLE list ADD COLUMN first_approver TEXT;

-- Whether `winnow collect --file` stored it. Earlier releases did not tell a file from typed IDs.
ALTER TABLE list ADD COLUMN from_file BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE list SET from_file = TRUE WHERE kind = 'given' AND workflow_id LIKE 'collect-%-cli-%';
ALTER TABLE list DROP COLUMN digest;
