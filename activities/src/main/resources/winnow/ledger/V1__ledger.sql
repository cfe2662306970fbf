-- One schema for SQLite and PostgreSQL. Times are milliseconds since 1970, and dates ISO text.

-- One row. Every writing transaction updates it first, so writers run one at a time.
CREATE TABLE control (
  writes BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  brake TEXT,                    -- why it is on, or null
  bad_calls INTEGER NOT NULL,    -- calls in a row that needed attention
  healthy_at BIGINT NOT NULL,    -- when the provider last gave a clear answer, or the brake was lifted
  adopted_at BIGINT,
  purged_before TEXT,
  schedule TEXT,
  schedule_since BIGINT
);
INSERT INTO control (writes, created_at, bad_calls, healthy_at) VALUES (0, ${now}, 0, 0);

-- Each worker that has run on this ledger. One that polls Temporal and is not here has another.
CREATE TABLE worker (
  identity TEXT PRIMARY KEY,
  started_at BIGINT NOT NULL
);

-- Each collection date that has a list.
CREATE TABLE day (
  collection_date TEXT PRIMARY KEY,
  last_charged_on TEXT           -- later than the date itself if a batch was held up
);

CREATE TABLE list (
  id BIGINT PRIMARY KEY,
  run_id TEXT NOT NULL UNIQUE,   -- the original run ID of the run that received it
  workflow_id TEXT NOT NULL,
  daily BOOLEAN NOT NULL,
  due_date TEXT NOT NULL,
  collection_date TEXT NOT NULL,
  batches INTEGER NOT NULL,
  stored_at BIGINT,              -- null while it is being written, when it counts for nothing
  purged_at BIGINT
);
CREATE INDEX list_by_date ON list (collection_date);
CREATE INDEX list_by_workflow ON list (workflow_id);

CREATE TABLE batch (
  list_id BIGINT NOT NULL,
  number INTEGER NOT NULL,
  workflow_id TEXT NOT NULL,
  round INTEGER NOT NULL DEFAULT 0,           -- how many attempts it has had
  filtered_round INTEGER NOT NULL DEFAULT 0,  -- the last of them that rejected somebody
  stopped_by TEXT,                            -- who cancelled it
  not_before BIGINT,                          -- when it may be sent again
  failing_since BIGINT,                       -- the start of a run of calls that were not taken
  failures INTEGER NOT NULL DEFAULT 0,        -- and their number
  closed_days INTEGER NOT NULL DEFAULT 0,     -- replies in a row that said the bank is closed
  contradicted TEXT,                          -- an attempt whose late reply contradicts a decision
  total INTEGER NOT NULL,
  open INTEGER NOT NULL,
  collected INTEGER NOT NULL DEFAULT 0,
  rejected INTEGER NOT NULL DEFAULT 0,
  invalid INTEGER NOT NULL DEFAULT 0,
  skipped INTEGER NOT NULL DEFAULT 0,
  cancelled INTEGER NOT NULL DEFAULT 0,
  finished_at BIGINT,
  PRIMARY KEY (list_id, number)
) ${clustered};
CREATE INDEX batch_open ON batch (list_id, number) WHERE finished_at IS NULL OR contradicted IS NOT NULL;
CREATE INDEX batch_by_workflow ON batch (workflow_id);

-- A batch's attempt holds all its pending entries, so a claim writes nothing here.
CREATE TABLE entry (
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,     -- in the list, from 1
  collection_date TEXT NOT NULL,
  user_key TEXT NOT NULL,        -- what IDs are compared by
  user_id TEXT NOT NULL,         -- JSON, as it came
  reference TEXT,                -- what references are compared by
  fields TEXT,                   -- JSON: the whole entry, if it came as an object
  outcome TEXT NOT NULL,
  reason TEXT,
  round INTEGER,                 -- the last attempt that held it: 0 for none, null while pending
  late_round INTEGER,            -- an attempt that was settled without it, and whose late reply says it was charged
  PRIMARY KEY (list_id, batch, position)
) ${clustered};
-- The date comes first, so that a day's claims cost the same however many days went before. One
-- key, not two columns: PostgreSQL would scan a whole day that it has no statistics for yet.
CREATE INDEX entry_by_day_and_user ON entry ((collection_date || user_key));

-- Each reference that was ever sent.
CREATE TABLE debt (
  reference TEXT PRIMARY KEY,
  user_key TEXT,                 -- null once purged
  collected_by TEXT              -- a workflow ID
) ${clustered};

CREATE TABLE attempt (
  id TEXT PRIMARY KEY,
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  round INTEGER NOT NULL,
  entries INTEGER NOT NULL,
  state TEXT NOT NULL,           -- calling, resending, in_doubt, refused or settled
  sends INTEGER NOT NULL,
  claimed_at BIGINT NOT NULL,
  deadline BIGINT NOT NULL,      -- of its latest send
  resend_until BIGINT,           -- null if it may never be resent
  key_until BIGINT,              -- when the provider may forget the idempotency key
  key_scope TEXT,                -- where that key means something
  verdict TEXT,
  why TEXT,                      -- Winnow's own words, never the provider's
  charged_on TEXT,
  decision TEXT,
  decided_by TEXT,
  decided_at BIGINT,
  UNIQUE (list_id, batch, round)
);
CREATE INDEX attempt_by_state ON attempt (state);

CREATE TABLE request (
  attempt_id TEXT PRIMARY KEY,
  body BYTEA NOT NULL
);

-- What came of each send. Status and body are null where there was no reply.
CREATE TABLE reply (
  attempt_id TEXT NOT NULL,
  send INTEGER NOT NULL,
  received_at BIGINT NOT NULL,
  verdict TEXT NOT NULL,
  why TEXT NOT NULL,
  status INTEGER,
  body BYTEA,
  PRIMARY KEY (attempt_id, send)
);

CREATE TABLE hold (
  user_key TEXT PRIMARY KEY,
  held_by TEXT NOT NULL,
  held_at BIGINT NOT NULL
);

-- Every act of a person.
CREATE TABLE act (
  id BIGINT PRIMARY KEY,
  acted_at BIGINT NOT NULL,
  acted_by TEXT NOT NULL,
  action TEXT NOT NULL,
  note TEXT,
  workflow_id TEXT,
  attempt_id TEXT,
  user_key TEXT,
  collection_date TEXT NOT NULL  -- of the batch, or else the day of the act
);
CREATE INDEX act_by_date ON act (collection_date);

-- The outbox: one row for each event and target.
CREATE TABLE event (
  id TEXT NOT NULL,
  target TEXT NOT NULL,          -- a digest of the target's URL, which may be a secret
  type TEXT NOT NULL,
  list_id BIGINT,
  body TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  tries INTEGER NOT NULL DEFAULT 0,
  next_at BIGINT,                -- null once delivered
  problem TEXT,
  PRIMARY KEY (id, target)
);
CREATE INDEX event_undelivered ON event (target, next_at) WHERE next_at IS NOT NULL;

-- Batches and entries as they stand now. A claimed entry is in doubt until a reply or a person
-- says otherwise, so a crash needs no recovery.
CREATE VIEW batch_now AS
SELECT b.*, l.run_id, l.workflow_id AS list_workflow_id, l.daily, l.due_date, l.collection_date,
       l.stored_at, a.id AS attempt_id,
       CASE WHEN a.state IN ('calling', 'resending', 'in_doubt') THEN 0 ELSE b.open END AS pending,
       CASE WHEN a.state IN ('calling', 'resending', 'in_doubt') THEN b.open ELSE 0 END AS in_doubt
FROM list l
JOIN batch b ON b.list_id = l.id
LEFT JOIN attempt a ON a.list_id = b.list_id AND a.batch = b.number AND a.round = b.round
WHERE l.stored_at IS NOT NULL;

CREATE VIEW entry_now AS
SELECT e.list_id, e.batch, e.position, e.collection_date, e.user_key, e.user_id, e.reference,
       e.fields, e.reason, e.outcome AS stored, b.workflow_id, l.run_id, l.workflow_id AS list_workflow_id, l.daily,
       l.due_date, a.id AS attempt_id, a.state AS attempt_state, a.deadline,
       CASE WHEN e.outcome = 'collected' THEN a.charged_on END AS charged_on,
       CASE WHEN e.outcome = 'pending' AND a.state IN ('calling', 'resending', 'in_doubt')
            THEN 'in_doubt' ELSE e.outcome END AS outcome
FROM entry e
JOIN list l ON l.id = e.list_id
JOIN batch b ON b.list_id = e.list_id AND b.number = e.batch
LEFT JOIN attempt a
  ON a.list_id = e.list_id AND a.batch = e.batch AND a.round = COALESCE(e.round, b.round)
WHERE l.stored_at IS NOT NULL;
