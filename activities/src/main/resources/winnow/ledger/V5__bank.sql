-- Ledger format 3: lines in question, the inbox, and money by its booking date.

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
