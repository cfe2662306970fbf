-- A dump of a ledger that release 0.1.0 wrote on 2027-01-01. Never edit it.
BEGIN TRANSACTION;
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
INSERT INTO "act" VALUES(8,1798800080632,'ops','hold',NULL,NULL,NULL,'9','2027-01-01');
INSERT INTO "act" VALUES(12,1798800084374,'ops','pause',NULL,NULL,NULL,NULL,'2027-01-01');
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
INSERT INTO "attempt" VALUES('294c4e73-c85a-4604-8c00-fa9242748a1d',3,1,1,5,'settled',1,1798800077753,1798800107753,NULL,NULL,NULL,'named','The provider named 1 entry and charged nobody.',NULL,NULL,NULL,NULL);
INSERT INTO "attempt" VALUES('6274ba96-b69a-420a-a9de-543019edb8e7',3,1,2,4,'settled',1,1798800079020,1798800109020,NULL,NULL,NULL,'accepted','The provider accepted the call.','2027-01-01',NULL,NULL,NULL);
INSERT INTO "attempt" VALUES('afa5f63a-b9b5-4bf0-b3fb-955155d4f913',9,1,1,1,'in_doubt',1,1798800082052,1798800112052,NULL,NULL,NULL,'unclear','The request left, and no whole reply came: the connection was dropped.',NULL,NULL,NULL,NULL);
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
) WITHOUT ROWID;
INSERT INTO "batch" VALUES(3,1,'daily-2027-01-01-85331f374896-batch-1',2,1,NULL,NULL,NULL,0,0,NULL,5,0,4,1,0,0,0,1798800079083);
INSERT INTO "batch" VALUES(9,1,'case-2',1,0,NULL,NULL,NULL,0,0,NULL,1,1,0,0,0,0,0,NULL);
INSERT INTO "batch" VALUES(13,1,'case-3',0,0,NULL,NULL,NULL,0,0,NULL,3,3,0,0,0,0,0,NULL);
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
INSERT INTO "control" VALUES(13,1798800074292,'paused by ops',1,1798800079083,NULL,NULL,NULL,NULL);
CREATE TABLE day (
  collection_date TEXT PRIMARY KEY,
  last_charged_on TEXT           -- later than the date itself if a batch was held up
);
INSERT INTO "day" VALUES('2027-01-01','2027-01-01');
CREATE TABLE debt (
  reference TEXT PRIMARY KEY,
  user_key TEXT,                 -- null once purged
  collected_by TEXT              -- a workflow ID
) WITHOUT ROWID;
INSERT INTO "debt" VALUES(' spaced ','3','daily-2027-01-01-85331f374896-batch-1');
INSERT INTO "debt" VALUES('März','4','daily-2027-01-01-85331f374896-batch-1');
INSERT INTO "debt" VALUES('bounced','2',NULL);
INSERT INTO "debt" VALUES('paid','1','daily-2027-01-01-85331f374896-batch-1');
INSERT INTO "debt" VALUES('unsure','6',NULL);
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
) WITHOUT ROWID;
INSERT INTO "entry" VALUES(3,1,1,'2027-01-01','1','1','paid','{"user_id":1,"reference":"paid","amount":"19.90","currency":"EUR"}','collected',NULL,2,NULL);
INSERT INTO "entry" VALUES(3,1,2,'2027-01-01','2','2','bounced','{"user_id":2,"reference":"bounced","amount":"5.00","currency":"EUR"}','rejected','AM04',1,NULL);
INSERT INTO "entry" VALUES(3,1,3,'2027-01-01','3','3',' spaced ','{"user_id":3,"reference":" spaced ","amount":"7.00","currency":"EUR"}','collected',NULL,2,NULL);
INSERT INTO "entry" VALUES(3,1,4,'2027-01-01','4','4','März','{"user_id":4,"reference":"März","amount":-3,"currency":"EUR"}','collected',NULL,2,NULL);
INSERT INTO "entry" VALUES(3,1,5,'2027-01-01','5','5',NULL,NULL,'collected',NULL,2,NULL);
INSERT INTO "entry" VALUES(9,1,1,'2027-01-01','6','6','unsure','{"user_id":6,"reference":"unsure","amount":"10.00","currency":"EUR"}','pending',NULL,NULL,NULL);
INSERT INTO "entry" VALUES(13,1,1,'2027-01-01','7','7','waits','{"user_id":7,"reference":"waits","amount":"1.50","currency":"EUR"}','pending',NULL,NULL,NULL);
INSERT INTO "entry" VALUES(13,1,2,'2027-01-01','8','8',NULL,NULL,'pending',NULL,NULL,NULL);
INSERT INTO "entry" VALUES(13,1,3,'2027-01-01','3','3','spaced','{"user_id":3,"reference":"spaced","amount":"7.00","currency":"EUR"}','pending',NULL,NULL,NULL);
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
CREATE TABLE "flyway_schema_history" (
    "installed_rank" INT NOT NULL PRIMARY KEY,
    "version" VARCHAR(50),
    "description" VARCHAR(200) NOT NULL,
    "type" VARCHAR(20) NOT NULL,
    "script" VARCHAR(1000) NOT NULL,
    "checksum" INT,
    "installed_by" VARCHAR(100) NOT NULL,
    "installed_on" TEXT NOT NULL DEFAULT (strftime('%Y-%m-%d %H:%M:%f','now')),
    "execution_time" INT NOT NULL,
    "success" BOOLEAN NOT NULL
);
INSERT INTO "flyway_schema_history" VALUES(1,'1','ledger','SQL','V1__ledger.sql',1038619621,'','2027-01-01 10:41:14.779',2,1);
CREATE TABLE hold (
  user_key TEXT PRIMARY KEY,
  held_by TEXT NOT NULL,
  held_at BIGINT NOT NULL
);
INSERT INTO "hold" VALUES('9','ops',1798800080632);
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
INSERT INTO "list" VALUES(3,'01a2d0d6-f0c1-74fe-9c24-85331f374896','case-1',1,'2027-01-01','2027-01-01',1,1798800077421,NULL);
INSERT INTO "list" VALUES(9,'01a2d0d7-03c2-78ee-9e6b-ece501e701d1','case-2',0,'2027-01-01','2027-01-01',1,1798800081914,NULL);
INSERT INTO "list" VALUES(13,'01a2d0d7-1401-79cf-afed-8e57fe4fa86c','case-3',0,'2027-01-01','2027-01-01',1,1798800086066,NULL);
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
INSERT INTO "reply" VALUES('294c4e73-c85a-4604-8c00-fa9242748a1d',1,1798800077778,'named','The provider named 1 entry and charged nobody.',200,X'7B22737461747573223A20224572726F72222C20226572726F7273223A205B7B227265666572656E6365223A2022626F756E636564222C2022636F6465223A2022414D3034227D5D7D');
INSERT INTO "reply" VALUES('6274ba96-b69a-420a-a9de-543019edb8e7',1,1798800079080,'accepted','The provider accepted the call.',200,X'7B22737461747573223A202253756363657373227D');
INSERT INTO "reply" VALUES('afa5f63a-b9b5-4bf0-b3fb-955155d4f913',1,1798800082182,'unclear','The request left, and no whole reply came: the connection was dropped.',NULL,NULL);
CREATE TABLE request (
  attempt_id TEXT PRIMARY KEY,
  body BYTEA NOT NULL
);
INSERT INTO "request" VALUES('294c4e73-c85a-4604-8c00-fa9242748a1d',X'7B226B6579223A2232393463346537332D633835612D343630342D386330302D666139323432373438613164222C22646562697473223A5B7B22757365725F6964223A312C227265666572656E6365223A2270616964222C22616D6F756E74223A2231392E3930222C2263757272656E6379223A22455552227D2C7B22757365725F6964223A322C227265666572656E6365223A22626F756E636564222C22616D6F756E74223A22352E3030222C2263757272656E6379223A22455552227D2C7B22757365725F6964223A332C227265666572656E6365223A222073706163656420222C22616D6F756E74223A22372E3030222C2263757272656E6379223A22455552227D2C7B22757365725F6964223A342C227265666572656E6365223A224D61CC88727A222C22616D6F756E74223A2D332C2263757272656E6379223A22455552227D2C7B22757365725F6964223A357D5D7D');
INSERT INTO "request" VALUES('6274ba96-b69a-420a-a9de-543019edb8e7',X'7B226B6579223A2236323734626139362D623639612D343230612D613964652D353433303139656462386537222C22646562697473223A5B7B22757365725F6964223A312C227265666572656E6365223A2270616964222C22616D6F756E74223A2231392E3930222C2263757272656E6379223A22455552227D2C7B22757365725F6964223A332C227265666572656E6365223A222073706163656420222C22616D6F756E74223A22372E3030222C2263757272656E6379223A22455552227D2C7B22757365725F6964223A342C227265666572656E6365223A224D61CC88727A222C22616D6F756E74223A2D332C2263757272656E6379223A22455552227D2C7B22757365725F6964223A357D5D7D');
INSERT INTO "request" VALUES('afa5f63a-b9b5-4bf0-b3fb-955155d4f913',X'7B226B6579223A2261666135663633612D623962352D346266302D623366622D393535313535643466393133222C22646562697473223A5B7B22757365725F6964223A362C227265666572656E6365223A22756E73757265222C22616D6F756E74223A2231302E3030222C2263757272656E6379223A22455552227D5D7D');
CREATE TABLE worker (
  identity TEXT PRIMARY KEY,
  started_at BIGINT NOT NULL
);
INSERT INTO "worker" VALUES('winnow-worker 1',1798800076586);
CREATE INDEX "flyway_schema_history_s_idx" ON "flyway_schema_history" ("success");
CREATE INDEX list_by_date ON list (collection_date);
CREATE INDEX list_by_workflow ON list (workflow_id);
CREATE INDEX batch_open ON batch (list_id, number) WHERE finished_at IS NULL OR contradicted IS NOT NULL;
CREATE INDEX batch_by_workflow ON batch (workflow_id);
CREATE INDEX entry_by_day_and_user ON entry ((collection_date || user_key));
CREATE INDEX attempt_by_state ON attempt (state);
CREATE INDEX act_by_date ON act (collection_date);
CREATE INDEX event_undelivered ON event (target, next_at) WHERE next_at IS NOT NULL;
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
COMMIT;
