-- Ledger format 2. StoredEntriesMigration, which follows, fills the new columns of stored entries.
--
-- SQLite cannot add a constraint to a table, so each CHECK comes with one of the new columns.
-- A worker of format 1 that is still running must be able to store a reply, so the columns that it
-- reads and writes for that are all still there. It must not claim a batch or store a list.

DROP VIEW entry_now;
DROP VIEW batch_now;

-- Every claim and resend of format 1 reads the table "hold", and so fails from here on.
ALTER TABLE hold RENAME TO user_hold;

-- What the ledger belongs to. The first worker or embedded run sets the first three, and the first
-- call that may have charged sets the origin.
ALTER TABLE control ADD COLUMN namespace TEXT;
ALTER TABLE control ADD COLUMN task_queue TEXT;
ALTER TABLE control ADD COLUMN zone TEXT;
ALTER TABLE control ADD COLUMN origin TEXT;
-- Whether check, a worker or adopt-ledger has opened it. An embedded run takes no other ledger.
ALTER TABLE control ADD COLUMN set_up BOOLEAN NOT NULL DEFAULT FALSE;
-- JSON: the notify targets of the last worker that started, or null before the first.
ALTER TABLE control ADD COLUMN subscriptions TEXT;
-- When the ledger came from format 1, or null if it was made in a later format.
ALTER TABLE control ADD COLUMN upgraded_at BIGINT;
UPDATE control SET set_up = TRUE, upgraded_at = ${now} WHERE writes > 0;

-- Lists that were never stored whole count for nothing, and their runs store them again.
DELETE FROM entry WHERE list_id IN (SELECT id FROM list WHERE stored_at IS NULL);
DELETE FROM batch WHERE list_id IN (SELECT id FROM list WHERE stored_at IS NULL);
DELETE FROM list WHERE stored_at IS NULL;

ALTER TABLE list ADD COLUMN kind TEXT;
UPDATE list SET kind = CASE WHEN daily THEN 'daily' ELSE 'given' END;
-- A name as it was given, "schedule", or null.
ALTER TABLE list ADD COLUMN started_by TEXT
  CHECK (kind IS NOT NULL AND kind IN ('daily', 'given', 'recollect', 'retry', 'import'));
ALTER TABLE list ADD COLUMN scheduled BOOLEAN NOT NULL DEFAULT FALSE;
-- When its last entry was written. A command's list then waits for its workflow to set stored_at.
ALTER TABLE list ADD COLUMN written_at BIGINT;
-- control.writes when stored_at was set.
ALTER TABLE list ADD COLUMN stored_serial BIGINT NOT NULL DEFAULT 0;
-- The same for any two lists that have the same users, references and amounts, in any order.
ALTER TABLE list ADD COLUMN digest BIGINT;
-- Why it was held for review. It is held for as long as approved_by is null.
ALTER TABLE list ADD COLUMN review TEXT;
ALTER TABLE list ADD COLUMN over_day_limit BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE list ADD COLUMN needs_second_person BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE list ADD COLUMN approved_by TEXT;
CREATE INDEX list_by_due_date ON list (due_date);
CREATE INDEX list_by_serial ON list (stored_serial);

-- JSON: its amounts by currency and outcome, which outlive a purge. Null if no entry has an amount.
ALTER TABLE batch ADD COLUMN amounts TEXT
  CHECK (total = open + collected + rejected + invalid + skipped + cancelled);
-- The value of "open" when they were added up. They are out of date if it has changed since.
ALTER TABLE batch ADD COLUMN amounts_open INTEGER;

-- Its place in its batch, from 0, for its debit IDs. The check has no "IN", for which SQLite would
-- build a table at each insert.
ALTER TABLE entry ADD COLUMN slot INTEGER
  CHECK (outcome = 'pending' OR outcome = 'collected' OR outcome = 'rejected'
    OR outcome = 'invalid' OR outcome = 'skipped' OR outcome = 'cancelled');
-- A plain decimal in major units. Empty if the entry's amount is no number, and null if it has none.
ALTER TABLE entry ADD COLUMN amount TEXT;
ALTER TABLE entry ADD COLUMN currency TEXT;
-- These are null unless a recollect or a retry copied the entry from the one that it follows.
ALTER TABLE entry ADD COLUMN follows_list BIGINT;
ALTER TABLE entry ADD COLUMN follows_batch INTEGER;
ALTER TABLE entry ADD COLUMN follows_position INTEGER;
ALTER TABLE entry ADD COLUMN due_date TEXT;
ALTER TABLE entry ADD COLUMN screen_from TEXT;
ALTER TABLE entry ADD COLUMN try_number INTEGER;
-- PostgreSQL indexes every entry. While its statistics know no reference, it takes a partial
-- index for empty and reads all of it for each entry of a claim.
CREATE INDEX entry_by_reference ON entry (reference) ${with_reference};

-- Entries now say which references were collected. This table keeps those of purged entries.
DELETE FROM debt WHERE collected_by IS NULL
  OR EXISTS (SELECT 1 FROM entry e WHERE e.reference = debt.reference AND e.outcome = 'collected');
ALTER TABLE debt DROP COLUMN user_key;
-- As in "entry". A list that brings the reference with another amount has a shortfall.
ALTER TABLE debt ADD COLUMN amount TEXT;
ALTER TABLE debt ADD COLUMN currency TEXT;

-- The start of its debit IDs. Null if it gave none out.
ALTER TABLE attempt ADD COLUMN debit_tag TEXT
  CHECK (state IN ('calling', 'resending', 'submitted', 'in_doubt', 'refused', 'settled'));
ALTER TABLE attempt ADD COLUMN origin TEXT;       -- where it was sent
ALTER TABLE attempt ADD COLUMN value_date TEXT;   -- when its money is taken
ALTER TABLE attempt ADD COLUMN reordered BOOLEAN NOT NULL DEFAULT FALSE;
-- Set once the provider has said "submitted". With no result by then, the attempt is a doubt.
ALTER TABLE attempt ADD COLUMN result_due BIGINT;
-- While this is true the call may charge, so no other list may send its users. Its entries count
-- as in doubt, unless it is submitted.
ALTER TABLE attempt ADD COLUMN holds_users BOOLEAN
  GENERATED ALWAYS AS (state IN ('calling', 'resending', 'submitted', 'in_doubt')) ${generated};
CREATE UNIQUE INDEX attempt_by_debit_tag ON attempt (debit_tag);
CREATE INDEX attempt_holding_users ON attempt (list_id) WHERE holds_users;
CREATE INDEX attempt_by_decision ON attempt (decided_at) WHERE decided_at IS NOT NULL;

-- The Location header of a 2xx reply. Workers of format 1 need "reply" to keep its columns.
CREATE TABLE reply_location (
  attempt_id TEXT NOT NULL,
  send INTEGER NOT NULL,
  location TEXT NOT NULL,
  PRIMARY KEY (attempt_id, send)
);

-- Each attempt that was submitted or looked up. LookupRow explains the columns.
CREATE TABLE lookup (
  attempt_id TEXT PRIMARY KEY,
  made INTEGER NOT NULL DEFAULT 0,
  next_at BIGINT,
  after_submitted_reply BOOLEAN NOT NULL DEFAULT FALSE,
  ended BOOLEAN NOT NULL DEFAULT FALSE,
  answered_at BIGINT,
  why TEXT,
  failed BOOLEAN NOT NULL DEFAULT FALSE,
  give_up_after BIGINT           -- in milliseconds, so that a purge knows how long look-ups go on
);

-- The pages of an attempt's newest look-up that got them all.
CREATE TABLE lookup_page (
  attempt_id TEXT NOT NULL,
  number INTEGER NOT NULL,
  sends INTEGER NOT NULL,        -- how often the call had been sent when the look-up began
  status INTEGER NOT NULL,
  body BYTEA NOT NULL,
  PRIMARY KEY (attempt_id, number)
);

-- The end of the provider's last Retry-After for look-ups.
ALTER TABLE control ADD COLUMN lookups_wait_until BIGINT NOT NULL DEFAULT 0;

-- Entries of two lists that may be one debt, and that differ in amount or currency. Each pair is
-- here in both directions, until one of the two has an outcome.
CREATE TABLE twin (
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  other_list BIGINT NOT NULL,
  other_batch INTEGER NOT NULL,
  other_position INTEGER NOT NULL,
  PRIMARY KEY (list_id, batch, position, other_list, other_batch, other_position)
) ${clustered};
CREATE INDEX twin_by_other ON twin (other_list, other_batch);

-- Each skipped entry whose skip may have cost money, and the entry that it was skipped for. A row is
-- deleted once its debt was collected or sent again, or a person has seen it.
CREATE TABLE risky_skip (
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  -- other_debt: the two are not plainly the same debt.
  -- unconfirmed: they are, but the other was only in a call or a doubt.
  kind TEXT NOT NULL CHECK (kind IN ('other_debt', 'unconfirmed')),
  for_list BIGINT NOT NULL,
  for_batch INTEGER NOT NULL,
  for_position INTEGER NOT NULL,
  PRIMARY KEY (list_id, batch, position)
) ${clustered};

-- What the bank says of a collected entry. Both follow from bank_fact, and spare reports the join.
ALTER TABLE entry ADD COLUMN bank TEXT CHECK (bank IN ('settled', 'returned'));
ALTER TABLE entry ADD COLUMN return_code TEXT;

-- What the bank has said of each debit: an entry in one round. Only a purge removes a row.
CREATE TABLE bank_fact (
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  round INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('settled', 'returned')),
  code TEXT NOT NULL,            -- empty for none
  bank_date TEXT,
  recorded_at BIGINT NOT NULL,
  named BOOLEAN NOT NULL,        -- whether the bank gave the debit's ID or its call's
  -- True of a named settlement until its call has ended and it has been compared with the record.
  unchecked BOOLEAN NOT NULL,
  -- False until the entry is on record as collected by this debit, which may be never.
  applied BOOLEAN NOT NULL DEFAULT FALSE,
  PRIMARY KEY (list_id, batch, position, round, state, code)
) ${clustered};
-- With "applied" in front, SQLite prefers this to the primary key, which has all of a batch's facts.
CREATE INDEX bank_fact_waiting ON bank_fact (applied, list_id, batch, position, round) WHERE applied = FALSE;

-- Each batch's settled and returned entries, added up. They outlive a purge.
CREATE TABLE bank_sum (
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  bank TEXT NOT NULL,
  currency TEXT NOT NULL,        -- empty for none
  summed BOOLEAN NOT NULL,       -- false for the entries that have no amount
  entries INTEGER NOT NULL,
  amount TEXT NOT NULL,
  PRIMARY KEY (list_id, batch, bank, currency, summed)
) ${clustered};

-- Each bank file or fetch. Its lines are stored first and applied afterwards, a part at a time.
CREATE TABLE statement (
  id BIGINT PRIMARY KEY,
  name TEXT NOT NULL,
  digest TEXT,                   -- of its lines. Null until it is stored whole, when it counts
  repeated BOOLEAN NOT NULL DEFAULT FALSE,
  touched_at BIGINT NOT NULL
);
CREATE INDEX statement_by_digest ON statement (digest);

CREATE TABLE statement_part (
  statement_id BIGINT NOT NULL,
  number INTEGER NOT NULL,
  lines TEXT NOT NULL,           -- JSON. The row is deleted by the transaction that applies them
  PRIMARY KEY (statement_id, number)
);

-- Each return and batch credit that was read, so that it is known when it is read again.
CREATE TABLE bank_line (
  id BIGINT PRIMARY KEY,
  fingerprint TEXT NOT NULL,
  seen_in BIGINT NOT NULL,       -- the last statement that had it
  candidates INTEGER NOT NULL,   -- how many entries it could have meant then
  state TEXT NOT NULL CHECK (state IN ('matched', 'unmatched', 'ignored')),
  found_at BIGINT NOT NULL,
  line TEXT,                     -- JSON, if it did not match by itself. A purge clears it
  why TEXT
);
CREATE INDEX bank_line_by_fingerprint ON bank_line (fingerprint, seen_in);
CREATE INDEX bank_line_unmatched ON bank_line (id) WHERE state = 'unmatched';

ALTER TABLE control ADD COLUMN statements_fetched_on TEXT;

-- Each reference that failed for a reason in retries.reasons, with its newest failure.
CREATE TABLE retry (
  reference TEXT PRIMARY KEY,
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  -- over: no retry for this failure. ended: none ever again.
  state TEXT NOT NULL CHECK (state IN ('planned', 'over', 'ended')),
  tries INTEGER NOT NULL,
  first_tried_at BIGINT NOT NULL,
  first_date TEXT NOT NULL,      -- the collection date of the first try
  due_at BIGINT NOT NULL,
  retry_on TEXT NOT NULL,
  expires_at BIGINT NOT NULL,
  lost_at BIGINT,                -- when its retries ended early, as a shortfall
  lost_why TEXT
) ${clustered};
CREATE INDEX retry_planned ON retry (expires_at) WHERE state = 'planned';
CREATE INDEX retry_lost ON retry (lost_at) WHERE lost_at IS NOT NULL;
CREATE INDEX entry_by_follows ON entry (follows_list, follows_batch, follows_position) WHERE follows_list IS NOT NULL;

-- Whether every purged charge of the reference was returned, so that a retry may still send it.
ALTER TABLE debt ADD COLUMN returned BOOLEAN NOT NULL DEFAULT FALSE;

-- How many of its invalid entries a person has acknowledged. The rest are a shortfall, unless their
-- date had finished before the upgrade.
ALTER TABLE batch ADD COLUMN invalid_seen INTEGER NOT NULL DEFAULT 0;
UPDATE batch SET invalid_seen = invalid WHERE invalid > 0 AND list_id IN (
  SELECT id FROM list WHERE collection_date NOT IN (
    SELECT l.collection_date FROM list l JOIN batch b ON b.list_id = l.id WHERE b.open > 0));
CREATE INDEX batch_with_unseen_invalid ON batch (list_id) WHERE invalid > invalid_seen;

-- For a daily list under half the usual size: the smallest usual size, until a person has seen it.
ALTER TABLE list ADD COLUMN smallest_usual BIGINT;

-- Each setting that the schedule has had.
CREATE TABLE schedule_period (
  id BIGINT PRIMARY KEY,
  since BIGINT NOT NULL,
  cron TEXT NOT NULL,            -- empty while there was no schedule
  lead_days INTEGER NOT NULL
);
INSERT INTO schedule_period
SELECT 0, schedule_since, schedule, 0 FROM control WHERE schedule IS NOT NULL;

-- The problems for which attention.needed has been raised, until they end.
CREATE TABLE announced_problem (
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  seen_at BIGINT NOT NULL,       -- when a worker last found it
  PRIMARY KEY (kind, subject)
);

-- Each update that a workflow has received, so that a reset repeats none.
CREATE TABLE operator_update (
  digest TEXT PRIMARY KEY,       -- of its name, ID and input
  received_at BIGINT NOT NULL,
  done BOOLEAN NOT NULL          -- false if it was refused, or its worker failed halfway
) ${clustered};

-- Batches and entries as they stand now. A claimed entry is in doubt until a reply or a person
-- says otherwise, so a crash needs no recovery.
--
-- Every entry has its batch. "LEFT" and "+ 0" fix the order of the joins, as winnow.ledger.db
-- explains, so a query on entry_now must select by a column of entry.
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

CREATE VIEW entry_now AS
SELECT e.list_id, e.batch, e.position, e.slot, e.collection_date, e.user_key, e.user_id,
       e.follows_list, e.reference, e.fields, e.amount, e.currency, e.reason, e.outcome AS stored, e.bank, e.return_code,
       COALESCE(e.due_date, l.due_date) AS due_date, COALESCE(e.try_number, 1) AS try_number,
       b.workflow_id, a.id AS attempt_id, a.debit_tag, a.state AS attempt_state, a.holds_users,
       a.deadline,
       CASE WHEN e.outcome = 'collected' THEN a.charged_on END AS charged_on,
       -- Whether it is in a call that may charge it: in flight, submitted or in doubt.
       (e.outcome = 'pending' AND COALESCE(a.holds_users, FALSE)) AS may_be_charged,
       CASE WHEN e.outcome = 'pending' AND a.holds_users AND a.state <> 'submitted'
            THEN 'in_doubt' ELSE e.outcome END AS outcome
FROM entry e
JOIN list l ON l.id = e.list_id + 0
LEFT JOIN batch b ON b.list_id = e.list_id + 0 AND b.number = e.batch + 0
LEFT JOIN attempt a
  ON a.list_id = e.list_id + 0 AND a.batch = e.batch + 0 AND a.round = COALESCE(e.round, b.round)
WHERE l.stored_at IS NOT NULL;

-- A notify target that asked for a wait, or answered 410 Gone.
CREATE TABLE paused_target (
  target TEXT PRIMARY KEY,
  resume_at BIGINT               -- null after a 410
);

-- How the last pass over the lake went, for each topic and for the pass's other parts.
CREATE TABLE archive_source (
  name TEXT PRIMARY KEY,
  lag BIGINT NOT NULL,
  good_at BIGINT NOT NULL,       -- when it last had no failure, or else when it was first tried
  tried_at BIGINT NOT NULL,
  failure TEXT
);

-- Each time that records were gone from Kafka before they were copied.
CREATE TABLE archive_loss (
  text TEXT PRIMARY KEY,
  found_at BIGINT NOT NULL
);
