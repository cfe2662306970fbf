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

-- Bank lines in question, the inbox, and money by its booking date.

-- The entries that each undecided bank line may mean. Their debts are not sent again until a person
-- has decided the line, which deletes its rows.
CREATE TABLE questioned_debt (
  line_id BIGINT NOT NULL,
  user_key TEXT NOT NULL,
  reference TEXT,
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  PRIMARY KEY (line_id, list_id, batch, position)
) ${clustered};
CREATE INDEX questioned_debt_by_reference ON questioned_debt (reference);
CREATE INDEX questioned_debt_by_entry ON questioned_debt (list_id, batch, position);

-- These are null for a line that matched by itself.
ALTER TABLE bank_line ADD COLUMN statement_id BIGINT;  -- the first that had it
ALTER TABLE bank_line ADD COLUMN statement TEXT;       -- and its name
ALTER TABLE bank_line ADD COLUMN question TEXT;        -- null for an unmatched return
ALTER TABLE bank_line ADD COLUMN booked_on TEXT;
-- The line_id of its rows in questioned_debt, which equal lines share. Null if it stops no debt.
ALTER TABLE bank_line ADD COLUMN debts_of BIGINT;
ALTER TABLE bank_line ADD COLUMN known_as TEXT;        -- what it names, if the ledger knows that
ALTER TABLE bank_line ADD COLUMN user_key TEXT;        -- the user's ID that it may hold, until a purge
ALTER TABLE bank_line ADD COLUMN user_is_known BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE bank_line SET statement_id = seen_in,
  statement = COALESCE((SELECT name FROM statement WHERE id = seen_in), 'earlier statements')
WHERE state = 'unmatched';
CREATE INDEX bank_line_by_statement ON bank_line (statement_id, id) WHERE state = 'unmatched';
CREATE INDEX bank_line_by_debts ON bank_line (debts_of) WHERE state = 'unmatched';
CREATE INDEX bank_line_by_question ON bank_line (question, state, booked_on) WHERE question IS NOT NULL;
CREATE INDEX bank_line_by_user ON bank_line (user_key) WHERE user_key IS NOT NULL;

ALTER TABLE statement ADD COLUMN feed BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE statement SET feed = TRUE WHERE name = 'The statements feed';

-- The batches whose facts a statement has stored and not yet applied.
CREATE TABLE statement_batch (
  statement_id BIGINT NOT NULL,
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  PRIMARY KEY (statement_id, list_id, batch)
) ${clustered};

-- The day on which the money moved. Of a debit's facts of one state, at most one has it.
ALTER TABLE bank_fact ADD COLUMN booked_on TEXT;
-- True of a return that only a pain.002 has reported, which moved no money.
ALTER TABLE bank_fact ADD COLUMN rejection BOOLEAN NOT NULL DEFAULT FALSE;
-- The line's own, if the entry has none.
ALTER TABLE bank_fact ADD COLUMN amount TEXT;
ALTER TABLE bank_fact ADD COLUMN currency TEXT;
CREATE INDEX bank_fact_by_booking ON bank_fact (booked_on) WHERE booked_on IS NOT NULL;

-- Each return that a person has undone. Its row is gone from bank_fact.
CREATE TABLE undone_return (
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  round INTEGER NOT NULL,
  line_id BIGINT NOT NULL,       -- the bank line that undid it
  code TEXT NOT NULL,
  returned_on TEXT,              -- its booked_on
  undone_on TEXT NOT NULL,
  moved_money BOOLEAN NOT NULL,  -- false if what was undone was a rejection
  amount TEXT,
  currency TEXT,
  PRIMARY KEY (list_id, batch, position, round, line_id)
) ${clustered};

-- The booking dates of which some lines are no movement.
CREATE TABLE unlisted_day (
  booked_on TEXT NOT NULL,
  cause TEXT NOT NULL CHECK (cause IN ('unmatched', 'purged')),
  PRIMARY KEY (booked_on, cause)
) ${clustered};
-- Null if no line was read before there were movements.
ALTER TABLE control ADD COLUMN movements_since BIGINT;
UPDATE control SET movements_since = ${now} WHERE EXISTS (SELECT 1 FROM bank_sum);

-- True until the bank has said something of the call. Calls from before this format expect nothing.
ALTER TABLE attempt ADD COLUMN awaits_bank BOOLEAN NOT NULL DEFAULT TRUE;
UPDATE attempt SET awaits_bank = FALSE;
CREATE INDEX attempt_awaiting_bank ON attempt (claimed_at) WHERE awaits_bank AND charged_on IS NOT NULL;
-- When the first call was made that a settlement was read for.
ALTER TABLE control ADD COLUMN first_settled_call BIGINT;
UPDATE control SET first_settled_call = 0 WHERE EXISTS (SELECT 1 FROM bank_sum WHERE bank = 'settled');

-- Each file of the inbox that was taken, or could not be read.
CREATE TABLE inbox_file (
  name TEXT PRIMARY KEY,
  version TEXT NOT NULL,
  found_at BIGINT NOT NULL,      -- when this version was first tried
  problem TEXT                   -- null once it is taken
) ${clustered};
CREATE INDEX inbox_file_with_problem ON inbox_file (found_at) WHERE problem IS NOT NULL;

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

-- Whether the brake has been on since adopt-ledger. Only `winnow resume` lifts it then, and no update.
ALTER TABLE control ADD COLUMN brake_since_adoption BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE control SET brake_since_adoption = TRUE
WHERE brake IS NOT NULL AND adopted_at IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM act WHERE action = 'resume' AND acted_at > control.adopted_at);

-- When the look-up that follows the last readable answer was due. A failed one does not move it.
ALTER TABLE lookup ADD COLUMN due_since BIGINT;
UPDATE lookup SET due_since = next_at WHERE NOT ended;

-- A debt is worked out from its entries, so no entry is rewritten here.

-- Each of these is marked with Tx.version when it changes, and a debt's version is the highest of
-- its own. An entry that is collected or pending takes that of its attempt.
ALTER TABLE list ADD COLUMN version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE attempt ADD COLUMN version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE entry ADD COLUMN version BIGINT;
-- No debt's version is lower. A purge and adopt-ledger raise it.
ALTER TABLE control ADD COLUMN least_version BIGINT NOT NULL DEFAULT 0;
UPDATE control SET version = CAST(${now} AS BIGINT) * 1000, least_version = CAST(${now} AS BIGINT) * 1000 WHERE write_count > 0;

-- For a copy: a digest of its debt's details when it was chosen.
ALTER TABLE entry ADD COLUMN details BIGINT;
-- For a recollect: whether a person named its debts, and why it must be held for review.
ALTER TABLE list ADD COLUMN named BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE list ADD COLUMN recollect_review TEXT;
-- Whether a person cancelled a batch of it while it was held for review.
ALTER TABLE list ADD COLUMN cancelled_in_review BOOLEAN NOT NULL DEFAULT FALSE;

-- Whether the source has ever listed a returned debt again, and any other debt.
ALTER TABLE control ADD COLUMN source_confirmed_returned BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE control ADD COLUMN source_confirmed_others BOOLEAN NOT NULL DEFAULT FALSE;

-- The charges and rejections whose entries a purge has removed.
CREATE TABLE purged_try (
  reference TEXT NOT NULL,
  list_id BIGINT NOT NULL,       -- 0 if an earlier release purged it
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  result TEXT NOT NULL,
  code TEXT,
  kind TEXT NOT NULL,
  workflow_id TEXT NOT NULL,
  sent_at BIGINT NOT NULL,
  version BIGINT NOT NULL,
  due_date TEXT NOT NULL,
  amount TEXT,
  currency TEXT,
  PRIMARY KEY (reference, list_id, batch, position)
) ${clustered};

-- Earlier releases kept one charge of each purged reference, and the number of a retried one's tries.
INSERT INTO purged_try
SELECT reference, 0, 0, 0, CASE WHEN returned THEN 'returned' ELSE 'collected' END, NULL, 'daily', collected_by, 1, 0,
       (SELECT COALESCE(purged_before, '1970-01-01') FROM control), amount, currency
FROM debt;
WITH RECURSIVE forgotten (reference, first_date, n) AS (
  SELECT reference, first_date, tries - (SELECT COUNT(*) FROM debt d WHERE d.reference = r.reference)
    - (SELECT COUNT(*) FROM entry e WHERE e.reference = r.reference AND e.outcome IN ('collected', 'rejected'))
  FROM retry r
  UNION ALL SELECT reference, first_date, n - 1 FROM forgotten WHERE n > 1)
INSERT INTO purged_try
SELECT reference, 0, 0, n, 'rejected', NULL, 'daily', '', 0, 0, first_date, NULL, NULL FROM forgotten WHERE n > 0;
DROP TABLE debt;

-- What is known of a reference that none of its entries shows. DebtRow explains the columns.
CREATE TABLE debt (
  reference TEXT PRIMARY KEY,
  version BIGINT NOT NULL DEFAULT 0,
  import_noted BIGINT NOT NULL DEFAULT 0,
  announced TEXT,
  daily_list BIGINT,
  daily_due TEXT,

  withdrawn_by TEXT,
  withdrawn_at BIGINT,
  withdrawn_version BIGINT,

  retry TEXT,
  failed_list BIGINT,
  failed_batch INTEGER,
  failed_position INTEGER,
  first_tried_at BIGINT,
  first_date TEXT,
  due_at BIGINT,
  retry_on TEXT,
  expires_at BIGINT,

  -- The source's last answer, and the entry that it gave.
  asked_about BIGINT,
  asked_on TEXT,
  listed BOOLEAN,
  problem TEXT,
  user_key TEXT,
  user_id TEXT,
  fields TEXT,
  amount TEXT,
  currency TEXT
) ${clustered};
INSERT INTO debt (reference, retry, failed_list, failed_batch, failed_position, first_tried_at, first_date, due_at, retry_on, expires_at)
SELECT reference, state, list_id, batch, position, first_tried_at, first_date, due_at, retry_on, expires_at FROM retry;
CREATE INDEX debt_unlisted ON debt (reference) WHERE NOT listed;
CREATE INDEX debt_with_retry ON debt (reference) WHERE retry = 'planned';
CREATE INDEX debt_by_retry_expiry ON debt (expires_at) WHERE retry = 'planned';

-- Each entry for which money may not have been collected. ShortfallRow explains the columns.
CREATE TABLE shortfall (
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  cause TEXT NOT NULL,
  for_list BIGINT NOT NULL,      -- 0 unless it was skipped for another entry
  for_batch INTEGER NOT NULL,
  for_position INTEGER NOT NULL,
  version BIGINT NOT NULL,
  closed TEXT,                   -- why a row that is kept is no problem: seen, withdrawn or held
  held_user TEXT,                -- for "held": the user_key of the hold whose end makes it one
  PRIMARY KEY (list_id, batch, position, cause)
) ${clustered};
CREATE INDEX shortfall_by_held_user ON shortfall (held_user) WHERE held_user IS NOT NULL;

INSERT INTO shortfall (list_id, batch, position, cause, for_list, for_batch, for_position, version)
SELECT s.list_id, s.batch, s.position,
       CASE WHEN s.kind = 'other_debt' AND e.reference IS NOT NULL AND (s.for_list = 0 OR o.reference = e.reference)
            THEN 'other_amount' ELSE s.kind END,
       s.for_list, s.for_batch, s.for_position, 0
FROM risky_skip s
LEFT JOIN entry e ON e.list_id = s.list_id AND e.batch = s.batch AND e.position = s.position
LEFT JOIN entry o ON o.list_id = s.for_list AND o.batch = s.for_batch AND o.position = s.for_position;
DROP TABLE risky_skip;

INSERT INTO shortfall (list_id, batch, position, cause, for_list, for_batch, for_position, version)
SELECT list_id, batch, position,
       CASE WHEN lost_why LIKE 'retries.within%' THEN 'retry_expired' WHEN lost_why LIKE 'a list%' THEN 'retry_changed'
            WHEN lost_why LIKE 'the retry%' THEN 'retry_not_sent' ELSE 'retry_adopted' END, 0, 0, 0, 0
FROM retry WHERE lost_at IS NOT NULL;
DROP TABLE retry;

-- A batch had only the number of its invalid entries that nobody had seen, which are its newest.
INSERT INTO shortfall (list_id, batch, position, cause, for_list, for_batch, for_position, version)
SELECT list_id, batch, position, 'invalid', 0, 0, 0, 0
FROM (SELECT e.list_id, e.batch, e.position, b.invalid - b.invalid_seen AS unseen,
             ROW_NUMBER() OVER (PARTITION BY e.list_id, e.batch ORDER BY e.round DESC, e.position) AS newness
      FROM batch b JOIN entry e ON e.list_id = b.list_id AND e.batch = b.number
      WHERE b.invalid > b.invalid_seen AND e.outcome = 'invalid') AS invalid_entries
WHERE newness <= unseen;
WITH RECURSIVE purged (list_id, batch, n) AS (
  SELECT list_id, number, invalid - invalid_seen FROM batch b
  WHERE invalid > invalid_seen AND NOT EXISTS (SELECT 1 FROM entry e WHERE e.list_id = b.list_id AND e.batch = b.number AND e.outcome = 'invalid')
  UNION ALL SELECT list_id, batch, n - 1 FROM purged WHERE n > 1)
INSERT INTO shortfall (list_id, batch, position, cause, for_list, for_batch, for_position, version)
SELECT list_id, batch, -n, 'invalid', 0, 0, 0, 0 FROM purged;

-- The newest charge of each debt for which a customer may have paid too much.
CREATE TABLE overpayment (
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  reference TEXT,
  twice BOOLEAN NOT NULL,        -- false if it was charged once, after it was withdrawn
  seen BOOLEAN NOT NULL,
  PRIMARY KEY (list_id, batch, position)
) ${clustered};

DROP VIEW batch_now;
DROP INDEX batch_with_unseen_invalid;
ALTER TABLE batch DROP COLUMN invalid_seen;
-- A list's stored_serial. Overlap explains it.
ALTER TABLE batch ADD COLUMN no_overlap_as_of BIGINT;

-- The lists that count. One that is still being written is not among them.
CREATE VIEW stored_list AS SELECT * FROM list WHERE stored_at IS NOT NULL;

-- Batches as they stand now. "+ 0" fixes the order of the joins, as winnow.ledger.db explains.
CREATE VIEW batch_now AS
SELECT b.*, l.run_id, l.workflow_id AS list_workflow_id, l.daily, l.kind, l.due_date,
       l.collection_date, l.stored_at, a.id AS attempt_id,
       CASE WHEN l.approved_by IS NULL THEN l.review END AS held_for,
       CASE WHEN a.holds_users AND a.state <> 'submitted' THEN 0 ELSE b.open END AS pending,
       CASE WHEN a.holds_users AND a.state <> 'submitted' THEN b.open ELSE 0 END AS in_doubt,
       -- Those of the pending entries that the provider has, and gives its result for later.
       CASE WHEN a.state = 'submitted' THEN b.open ELSE 0 END AS submitted,
       -- When nothing was left to send. The time that the provider then takes makes no day late.
       CASE WHEN a.state = 'submitted'
              OR (b.open = 0 AND a.result_due IS NOT NULL AND a.verdict IN ('accepted', 'named'))
            THEN a.claimed_at WHEN b.open = 0 THEN COALESCE(b.finished_at, l.stored_at) END AS sent_at
FROM list l
JOIN batch b ON b.list_id = l.id
LEFT JOIN attempt a ON a.list_id = b.list_id + 0 AND a.batch = b.number + 0 AND a.round = b.round
WHERE l.stored_at IS NOT NULL;
