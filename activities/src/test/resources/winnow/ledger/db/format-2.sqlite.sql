-- A dump of a ledger that release 0.2.0 wrote, with its clock at 2027-01-07. Never edit it.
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
INSERT INTO flyway_schema_history VALUES (1,'1','ledger','SQL','V1__ledger.sql',1038619621,'','2027-01-02 14:17:25.955',2,1);
INSERT INTO flyway_schema_history VALUES (2,'2','money','SQL','V2__money.sql',674710862,'','2027-01-02 14:17:25.982',11,1);
INSERT INTO flyway_schema_history VALUES (3,'3','stored entries','JDBC','winnow.ledger.db.StoredEntriesMigration',NULL,'','2027-01-02 14:17:25.987',2,1);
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
, namespace TEXT, task_queue TEXT, zone TEXT, origin TEXT, set_up BOOLEAN NOT NULL DEFAULT FALSE, subscriptions TEXT, upgraded_at BIGINT, lookups_wait_until BIGINT NOT NULL DEFAULT 0, statements_fetched_on TEXT);
INSERT INTO control VALUES (71,1799056800000,NULL,0,1799229600000,NULL,'2027-01-05',NULL,NULL,NULL,NULL,NULL,'https://bank.example:443',0,NULL,NULL,0,NULL);
CREATE TABLE worker (
  identity TEXT PRIMARY KEY,
  started_at BIGINT NOT NULL
);
CREATE TABLE day (
  collection_date TEXT PRIMARY KEY,
  last_charged_on TEXT           -- later than the date itself if a batch was held up
);
INSERT INTO day VALUES ('2027-01-04','2027-01-04');
INSERT INTO day VALUES ('2027-01-05','2027-01-05');
INSERT INTO day VALUES ('2027-01-06','2027-01-06');
INSERT INTO day VALUES ('2027-01-07',NULL);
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
, kind TEXT, started_by TEXT
  CHECK (kind IS NOT NULL AND kind IN ('daily', 'given', 'recollect', 'retry', 'import')), scheduled BOOLEAN NOT NULL DEFAULT FALSE, written_at BIGINT, stored_serial BIGINT NOT NULL DEFAULT 0, digest BIGINT, review TEXT, over_day_limit BOOLEAN NOT NULL DEFAULT FALSE, needs_second_person BOOLEAN NOT NULL DEFAULT FALSE, approved_by TEXT, smallest_usual BIGINT);
INSERT INTO list VALUES (1,'w1','w1',0,'2027-01-04','2027-01-04',1,1799056800000,1799143200000,'given',NULL,0,1799056800000,2,3830796542832892003,NULL,0,0,NULL,NULL);
INSERT INTO list VALUES (6,'w2','w2',0,'2027-01-04','2027-01-04',1,1799056800000,1799143200000,'given',NULL,0,1799056800000,7,-5952313377431442424,NULL,0,0,NULL,NULL);
INSERT INTO list VALUES (15,'w3','w3',0,'2027-01-04','2027-01-04',1,1799056800000,1799143200000,'given',NULL,0,1799056800000,16,-3494559147847387114,NULL,0,0,NULL,NULL);
INSERT INTO list VALUES (20,'w4','w4',0,'2027-01-04','2027-01-04',1,1799056800000,1799143200000,'given',NULL,0,1799056800000,21,-3494559147847387114,NULL,0,0,NULL,NULL);
INSERT INTO list VALUES (25,'w5','w5',0,'2027-01-04','2027-01-04',1,1799056800000,1799143200000,'given',NULL,0,1799056800000,26,4564121589079259840,NULL,0,0,NULL,NULL);
INSERT INTO list VALUES (42,'w6','w6',1,'2027-01-05','2027-01-05',1,1799143200000,NULL,'daily',NULL,0,1799143200000,43,5460878613075264627,NULL,0,0,NULL,NULL);
INSERT INTO list VALUES (51,'w7','w7',0,'2027-01-05','2027-01-05',1,1799143200000,NULL,'given',NULL,0,1799143200000,52,-6415738131320219358,NULL,0,0,NULL,NULL);
INSERT INTO list VALUES (55,'retries1','retries1',0,'2027-01-06','2027-01-06',1,1799229600000,NULL,'retry','schedule',1,1799229600000,56,-4790668261690328692,NULL,0,0,NULL,NULL);
INSERT INTO list VALUES (64,'waiting-retry','waiting-retry',0,'2027-01-07','2027-01-07',1,1799316000000,NULL,'retry','schedule',1,1799316000000,65,-4804522753605619113,NULL,0,0,NULL,NULL);
INSERT INTO list VALUES (70,'waiting-recollect','waiting-recollect',0,'2027-01-05','2027-01-05',1,1799316000000,NULL,'recollect','ops',0,1799316000000,71,1678485365849731663,NULL,0,0,NULL,NULL);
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
  finished_at BIGINT, amounts TEXT
  CHECK (total = open + collected + rejected + invalid + skipped + cancelled), amounts_open INTEGER, invalid_seen INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (list_id, number)
) WITHOUT ROWID;
INSERT INTO batch VALUES (1,1,'w1',1,0,NULL,NULL,NULL,0,0,NULL,1,0,1,0,0,0,0,1799056800000,'{"sums":[{"currency":"EUR","outcome":"collected","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}',0,0);
INSERT INTO batch VALUES (6,1,'w2',1,0,NULL,NULL,NULL,0,0,NULL,1,0,1,0,0,0,0,1799056800000,'{"sums":[{"currency":"EUR","outcome":"collected","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}',0,0);
INSERT INTO batch VALUES (15,1,'w3',1,1,NULL,NULL,NULL,0,0,NULL,1,0,0,1,0,0,0,1799056800000,'{"sums":[{"currency":"EUR","outcome":"rejected","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}',0,0);
INSERT INTO batch VALUES (20,1,'w4',1,1,NULL,NULL,NULL,0,0,NULL,1,0,0,1,0,0,0,1799056800000,'{"sums":[{"currency":"EUR","outcome":"rejected","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}',0,0);
INSERT INTO batch VALUES (25,1,'w5',0,0,NULL,NULL,NULL,0,0,NULL,1,0,0,0,1,0,0,1799056800000,'{"sums":[{"currency":"EUR","outcome":"invalid","entries":1,"amount":"0.00"}],"unreadable":0,"without_amount":0}',0,0);
INSERT INTO batch VALUES (42,1,'daily-2027-01-05-w6-batch-1',1,0,NULL,NULL,NULL,0,0,NULL,6,0,6,0,0,0,0,1799143200000,'{"sums":[{"currency":"EUR","outcome":"collected","entries":6,"amount":"60.00"}],"unreadable":0,"without_amount":0}',0,0);
INSERT INTO batch VALUES (51,1,'w7',0,0,NULL,NULL,NULL,0,0,NULL,3,0,0,0,1,2,0,1799143200000,'{"sums":[{"currency":"EUR","outcome":"invalid","entries":1,"amount":"0.00"},{"currency":"EUR","outcome":"skipped","entries":2,"amount":"23.00"}],"unreadable":0,"without_amount":0}',0,0);
INSERT INTO batch VALUES (55,1,'collect-2027-01-06-retries1-batch-1',1,0,NULL,NULL,NULL,0,0,NULL,1,0,1,0,0,0,0,1799229600000,'{"sums":[{"currency":"EUR","outcome":"collected","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}',0,0);
INSERT INTO batch VALUES (64,1,'collect-2027-01-07-aiting-retry-batch-1',0,0,NULL,NULL,NULL,0,0,NULL,1,1,0,0,0,0,0,NULL,'{"sums":[{"currency":"EUR","outcome":"pending","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}',1,0);
INSERT INTO batch VALUES (70,1,'waiting-recollect',0,0,NULL,NULL,NULL,0,0,NULL,1,1,0,0,0,0,0,NULL,'{"sums":[{"currency":"EUR","outcome":"pending","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}',1,0);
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
  late_round INTEGER, slot INTEGER
  CHECK (outcome = 'pending' OR outcome = 'collected' OR outcome = 'rejected'
    OR outcome = 'invalid' OR outcome = 'skipped' OR outcome = 'cancelled'), amount TEXT, currency TEXT, follows_list BIGINT, follows_batch INTEGER, follows_position INTEGER, due_date TEXT, screen_from TEXT, try_number INTEGER, bank TEXT CHECK (bank IN ('settled', 'returned')), return_code TEXT,            -- an attempt that was settled without it, and whose late reply says it was charged
  PRIMARY KEY (list_id, batch, position)
) WITHOUT ROWID;
INSERT INTO entry VALUES (42,1,1,'2027-01-05','4','4','settled','{"user_id":4,"reference":"settled","amount":10,"currency":"EUR"}','collected',NULL,1,NULL,0,'10.00','EUR',NULL,NULL,NULL,NULL,NULL,NULL,'settled',NULL);
INSERT INTO entry VALUES (42,1,2,'2027-01-05','5','5','retried','{"user_id":5,"reference":"retried","amount":10,"currency":"EUR"}','collected',NULL,1,NULL,1,'10.00','EUR',NULL,NULL,NULL,NULL,NULL,NULL,'returned','AM04');
INSERT INTO entry VALUES (42,1,3,'2027-01-05','6','6','planned','{"user_id":6,"reference":"planned","amount":10,"currency":"EUR"}','collected',NULL,1,NULL,2,'10.00','EUR',NULL,NULL,NULL,NULL,NULL,NULL,'returned','AM04');
INSERT INTO entry VALUES (42,1,4,'2027-01-05','7','7','listed','{"user_id":7,"reference":"listed","amount":10,"currency":"EUR"}','collected',NULL,1,NULL,3,'10.00','EUR',NULL,NULL,NULL,NULL,NULL,NULL,'returned','AM04');
INSERT INTO entry VALUES (42,1,5,'2027-01-05','8','8','changed','{"user_id":8,"reference":"changed","amount":10,"currency":"EUR"}','collected',NULL,1,NULL,4,'10.00','EUR',NULL,NULL,NULL,NULL,NULL,NULL,'returned','AM04');
INSERT INTO entry VALUES (42,1,6,'2027-01-05','9','9','again','{"user_id":9,"reference":"again","amount":10,"currency":"EUR"}','collected',NULL,1,NULL,5,'10.00','EUR',NULL,NULL,NULL,NULL,NULL,NULL,'returned','MS03');
INSERT INTO entry VALUES (51,1,1,'2027-01-05','8','8','changed','{"user_id":8,"reference":"changed","amount":12,"currency":"EUR"}','skipped','already collected by daily-2027-01-05-w6-batch-1',0,NULL,0,'12.00','EUR',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO entry VALUES (51,1,2,'2027-01-05','4','4','settled','{"user_id":4,"reference":"settled","amount":11,"currency":"EUR"}','skipped','already collected by daily-2027-01-05-w6-batch-1',0,NULL,1,'11.00','EUR',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO entry VALUES (51,1,3,'2027-01-05','21','21','bad','{"user_id":21,"reference":"bad","amount":0,"currency":"EUR"}','invalid','the amount is not above zero',0,NULL,2,'0.00','EUR',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO entry VALUES (55,1,1,'2027-01-06','5','5','retried','{"user_id":5,"reference":"retried","amount":10,"currency":"EUR"}','collected',NULL,1,NULL,0,'10.00','EUR',42,1,2,'2027-01-05','2027-01-05',2,NULL,NULL);
INSERT INTO entry VALUES (64,1,1,'2027-01-07','7','7','listed','{"user_id":7,"reference":"listed","amount":10,"currency":"EUR"}','pending',NULL,NULL,NULL,0,'10.00','EUR',42,1,4,'2027-01-05','2027-01-05',2,NULL,NULL);
INSERT INTO entry VALUES (70,1,1,'2027-01-05','9','9','again','{"user_id":9,"reference":"again","amount":10,"currency":"EUR"}','pending',NULL,NULL,NULL,0,'10.00','EUR',42,1,6,'2027-01-05','2027-01-05',1,NULL,NULL);
CREATE TABLE debt (
  reference TEXT PRIMARY KEY,
  collected_by TEXT              -- a workflow ID
, amount TEXT, currency TEXT, returned BOOLEAN NOT NULL DEFAULT FALSE) WITHOUT ROWID;
INSERT INTO debt VALUES ('old','w1','10.00','EUR',0);
INSERT INTO debt VALUES ('oldback','w2','10.00','EUR',1);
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
  decided_at BIGINT, debit_tag TEXT
  CHECK (state IN ('calling', 'resending', 'submitted', 'in_doubt', 'refused', 'settled')), origin TEXT, value_date TEXT, reordered BOOLEAN NOT NULL DEFAULT FALSE, result_due BIGINT, holds_users BOOLEAN
  GENERATED ALWAYS AS (state IN ('calling', 'resending', 'submitted', 'in_doubt')) VIRTUAL,
  UNIQUE (list_id, batch, round)
);
INSERT INTO attempt VALUES ('7f263b0e-97a9-403f-8cf4-64cde1dba9f3',1,1,1,1,'settled',1,1799056800000,1799056830000,NULL,NULL,NULL,'accepted','The provider accepted the call.','2027-01-04',NULL,NULL,NULL,'0G7SLF375F','https://bank.example:443','2027-01-04',0,NULL);
INSERT INTO attempt VALUES ('56226a9a-ffc1-44b0-a4bc-92ffd36be3ac',6,1,1,1,'settled',1,1799056800000,1799056830000,NULL,NULL,NULL,'accepted','The provider accepted the call.','2027-01-04',NULL,NULL,NULL,'PXOXC9DBCC','https://bank.example:443','2027-01-04',0,NULL);
INSERT INTO attempt VALUES ('66696b2c-1e30-4ee1-a5e0-27bf0cf3021d',15,1,1,1,'settled',1,1799056800000,1799056830000,NULL,NULL,NULL,'named','The provider named 1 entry and charged nobody.',NULL,NULL,NULL,NULL,'62263WJSBH','https://bank.example:443','2027-01-04',0,NULL);
INSERT INTO attempt VALUES ('877da4e5-813b-479b-a026-4b44811fe69f',20,1,1,1,'settled',1,1799056800000,1799056830000,NULL,NULL,NULL,'named','The provider named 1 entry and charged nobody.',NULL,NULL,NULL,NULL,'BEETATB5PB','https://bank.example:443','2027-01-04',0,NULL);
INSERT INTO attempt VALUES ('e53eb0ec-ad09-4000-b8b6-346919c848c8',42,1,1,6,'settled',1,1799143200000,1799143230000,NULL,NULL,NULL,'accepted','The provider accepted the call.','2027-01-05',NULL,NULL,NULL,'EFVV1SHCCO','https://bank.example:443','2027-01-05',0,NULL);
INSERT INTO attempt VALUES ('51ef5eae-a736-40f8-93ba-74c05e5c83c0',55,1,1,1,'settled',1,1799229600000,1799229630000,NULL,NULL,NULL,'accepted','The provider accepted the call.','2027-01-06',NULL,NULL,NULL,'IFI64ZL5TS','https://bank.example:443','2027-01-06',0,NULL);
CREATE TABLE request (
  attempt_id TEXT PRIMARY KEY,
  body BYTEA NOT NULL
);
INSERT INTO request VALUES ('e53eb0ec-ad09-4000-b8b6-346919c848c8',X'7B226974656D73223A5B7B22757365725F6964223A342C227265666572656E6365223A22736574746C6564222C22616D6F756E74223A31302C2263757272656E6379223A22455552227D2C7B22757365725F6964223A352C227265666572656E6365223A2272657472696564222C22616D6F756E74223A31302C2263757272656E6379223A22455552227D2C7B22757365725F6964223A362C227265666572656E6365223A22706C616E6E6564222C22616D6F756E74223A31302C2263757272656E6379223A22455552227D2C7B22757365725F6964223A372C227265666572656E6365223A226C6973746564222C22616D6F756E74223A31302C2263757272656E6379223A22455552227D2C7B22757365725F6964223A382C227265666572656E6365223A226368616E676564222C22616D6F756E74223A31302C2263757272656E6379223A22455552227D2C7B22757365725F6964223A392C227265666572656E6365223A22616761696E222C22616D6F756E74223A31302C2263757272656E6379223A22455552227D5D7D');
INSERT INTO request VALUES ('51ef5eae-a736-40f8-93ba-74c05e5c83c0',X'7B226974656D73223A5B7B22757365725F6964223A352C227265666572656E6365223A2272657472696564222C22616D6F756E74223A31302C2263757272656E6379223A22455552227D5D7D');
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
INSERT INTO reply VALUES ('e53eb0ec-ad09-4000-b8b6-346919c848c8',1,1799143200000,'accepted','The provider accepted the call.',200,X'7B22737461747573223A202253756363657373227D');
INSERT INTO reply VALUES ('51ef5eae-a736-40f8-93ba-74c05e5c83c0',1,1799229600000,'accepted','The provider accepted the call.',200,X'7B22737461747573223A202253756363657373227D');
CREATE TABLE "user_hold" (
  user_key TEXT PRIMARY KEY,
  held_by TEXT NOT NULL,
  held_at BIGINT NOT NULL
);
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
INSERT INTO act VALUES (29,1799143200000,'ops','purge','before 2027-01-05',NULL,NULL,NULL,'2027-01-05');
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
INSERT INTO event VALUES ('msg_fd14af6f-2df6-4180-9543-6ee45ad10e27','target','batch.finished',1,'{"type":"batch.finished","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w1","list_workflow_id":"w1","collection_date":"2027-01-04","correction":false,"part":1,"parts":1,"entries":[{"user_id":1,"outcome":"collected","reason":null,"workflow_id":"w1","amount":"10.00","currency":"EUR","debit_id":"W0G7SLF375F000U","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"old"}]}}',1799056800000,0,1799056800000,NULL);
INSERT INTO event VALUES ('msg_e03eb150-0df6-4db0-be13-d33c9a1c70f9','target','batch.finished',6,'{"type":"batch.finished","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w2","list_workflow_id":"w2","collection_date":"2027-01-04","correction":false,"part":1,"parts":1,"entries":[{"user_id":2,"outcome":"collected","reason":null,"workflow_id":"w2","amount":"10.00","currency":"EUR","debit_id":"WPXOXC9DBCC0000","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"oldback"}]}}',1799056800000,0,1799056800000,NULL);
INSERT INTO event VALUES ('msg_54015cb8-1d13-43ad-a7b8-2e33fd2eef7e','target','entries.returned',6,'{"type":"entries.returned","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w2","list_workflow_id":"w2","collection_date":"2027-01-04","part":1,"parts":1,"entries":[{"user_id":2,"outcome":"collected","reason":null,"workflow_id":"w2","amount":"10.00","currency":"EUR","debit_id":"WPXOXC9DBCC0000","bank":"returned","return_code":"MS03","try_number":1,"retry_on":null,"reference":"oldback"}]}}',1799056800000,0,1799056800000,NULL);
INSERT INTO event VALUES ('msg_6f18df5b-fbe8-42b4-9ee7-c60ea33c9ee9','target','batch.finished',15,'{"type":"batch.finished","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w3","list_workflow_id":"w3","collection_date":"2027-01-04","correction":false,"part":1,"parts":1,"entries":[{"user_id":3,"outcome":"rejected","reason":"AM04","workflow_id":"w3","amount":"10.00","currency":"EUR","debit_id":"W62263WJSBH000R","bank":null,"return_code":null,"try_number":1,"retry_on":"2027-01-05","reference":"spent"}]}}',1799056800000,0,1799056800000,NULL);
INSERT INTO event VALUES ('msg_4d7c79bf-5103-42e5-80f4-d40f71e2d7d3','target','batch.finished',20,'{"type":"batch.finished","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w4","list_workflow_id":"w4","collection_date":"2027-01-04","correction":false,"part":1,"parts":1,"entries":[{"user_id":3,"outcome":"rejected","reason":"XX","workflow_id":"w4","amount":"10.00","currency":"EUR","debit_id":"WBEETATB5PB000Y","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"spent"}]}}',1799056800000,0,1799056800000,NULL);
INSERT INTO event VALUES ('msg_0faed024-d6f1-4019-be7f-078877dcf2e0','target','batch.finished',25,'{"type":"batch.finished","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w5","list_workflow_id":"w5","collection_date":"2027-01-04","correction":false,"part":1,"parts":1,"entries":[{"user_id":20,"outcome":"invalid","reason":"the amount is not above zero","workflow_id":"w5","amount":"0.00","currency":"EUR","debit_id":null,"bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"oldbad"}]}}',1799056800000,0,1799056800000,NULL);
INSERT INTO event VALUES ('msg_01eec076-041f-41eb-9791-966c9cd5be38','target','batch.finished',42,'{"type":"batch.finished","timestamp":"2027-01-05T10:00:00Z","data":{"workflow_id":"daily-2027-01-05-w6-batch-1","list_workflow_id":"w6","collection_date":"2027-01-05","correction":false,"part":1,"parts":1,"entries":[{"user_id":4,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO000X","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"settled"},{"user_id":5,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO001V","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"retried"},{"user_id":6,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO002T","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"planned"},{"user_id":7,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO003R","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"listed"},{"user_id":8,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO004P","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"changed"},{"user_id":9,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO005N","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"again"}]}}',1799143200000,0,1799143200000,NULL);
INSERT INTO event VALUES ('msg_be8a5539-fa72-42b0-89ef-f4eed2e50610','target','entries.settled',42,'{"type":"entries.settled","timestamp":"2027-01-05T10:00:00Z","data":{"workflow_id":"daily-2027-01-05-w6-batch-1","list_workflow_id":"w6","collection_date":"2027-01-05","part":1,"parts":1,"entries":[{"user_id":4,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO000X","bank":"settled","return_code":null,"try_number":1,"retry_on":null,"reference":"settled"}]}}',1799143200000,0,1799143200000,NULL);
INSERT INTO event VALUES ('msg_d6890498-f966-456c-8602-28facb5eeacb','target','entries.returned',42,'{"type":"entries.returned","timestamp":"2027-01-05T10:00:00Z","data":{"workflow_id":"daily-2027-01-05-w6-batch-1","list_workflow_id":"w6","collection_date":"2027-01-05","part":1,"parts":1,"entries":[{"user_id":5,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO001V","bank":"returned","return_code":"AM04","try_number":1,"retry_on":"2027-01-06","reference":"retried"},{"user_id":8,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO004P","bank":"returned","return_code":"AM04","try_number":1,"retry_on":"2027-01-06","reference":"changed"},{"user_id":9,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO005N","bank":"returned","return_code":"MS03","try_number":1,"retry_on":null,"reference":"again"}]}}',1799143200000,0,1799143200000,NULL);
INSERT INTO event VALUES ('msg_a451d679-849d-46ef-8511-77ce85d9aa0d','target','batch.finished',51,'{"type":"batch.finished","timestamp":"2027-01-05T10:00:00Z","data":{"workflow_id":"w7","list_workflow_id":"w7","collection_date":"2027-01-05","correction":false,"part":1,"parts":1,"entries":[{"user_id":8,"outcome":"skipped","reason":"already collected by daily-2027-01-05-w6-batch-1","workflow_id":"w7","amount":"12.00","currency":"EUR","debit_id":null,"bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"changed"},{"user_id":4,"outcome":"skipped","reason":"already collected by daily-2027-01-05-w6-batch-1","workflow_id":"w7","amount":"11.00","currency":"EUR","debit_id":null,"bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"settled"},{"user_id":21,"outcome":"invalid","reason":"the amount is not above zero","workflow_id":"w7","amount":"0.00","currency":"EUR","debit_id":null,"bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"bad"}]}}',1799143200000,0,1799143200000,NULL);
INSERT INTO event VALUES ('msg_b041ef47-5e8a-4b8d-8d5c-c7810db0a8f6','target','batch.finished',55,'{"type":"batch.finished","timestamp":"2027-01-06T10:00:00Z","data":{"workflow_id":"collect-2027-01-06-retries1-batch-1","list_workflow_id":"retries1","collection_date":"2027-01-06","correction":false,"part":1,"parts":1,"entries":[{"user_id":5,"outcome":"collected","reason":null,"workflow_id":"collect-2027-01-06-retries1-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIFI64ZL5TS000F","bank":null,"return_code":null,"try_number":2,"retry_on":null,"reference":"retried"}]}}',1799229600000,0,1799229600000,NULL);
INSERT INTO event VALUES ('msg_77fae460-b7f2-4638-bc78-5605e8d508ae','target','entries.returned',42,'{"type":"entries.returned","timestamp":"2027-01-06T10:00:00Z","data":{"workflow_id":"daily-2027-01-05-w6-batch-1","list_workflow_id":"w6","collection_date":"2027-01-05","part":1,"parts":1,"entries":[{"user_id":7,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO003R","bank":"returned","return_code":"AM04","try_number":1,"retry_on":"2027-01-07","reference":"listed"}]}}',1799229600000,0,1799229600000,NULL);
INSERT INTO event VALUES ('msg_541e3378-9a44-4165-8e56-5c58652ae62b','target','entries.returned',42,'{"type":"entries.returned","timestamp":"2027-01-07T10:00:00Z","data":{"workflow_id":"daily-2027-01-05-w6-batch-1","list_workflow_id":"w6","collection_date":"2027-01-05","part":1,"parts":1,"entries":[{"user_id":6,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WEFVV1SHCCO002T","bank":"returned","return_code":"AM04","try_number":1,"retry_on":"2027-01-08","reference":"planned"}]}}',1799316000000,0,1799316000000,NULL);
CREATE TABLE reply_location (
  attempt_id TEXT NOT NULL,
  send INTEGER NOT NULL,
  location TEXT NOT NULL,
  PRIMARY KEY (attempt_id, send)
);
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
CREATE TABLE lookup_page (
  attempt_id TEXT NOT NULL,
  number INTEGER NOT NULL,
  sends INTEGER NOT NULL,        -- how often the call had been sent when the look-up began
  status INTEGER NOT NULL,
  body BYTEA NOT NULL,
  PRIMARY KEY (attempt_id, number)
);
CREATE TABLE twin (
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  position INTEGER NOT NULL,
  other_list BIGINT NOT NULL,
  other_batch INTEGER NOT NULL,
  other_position INTEGER NOT NULL,
  PRIMARY KEY (list_id, batch, position, other_list, other_batch, other_position)
) WITHOUT ROWID;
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
) WITHOUT ROWID;
INSERT INTO risky_skip VALUES (51,1,1,'other_debt',42,1,5);
INSERT INTO risky_skip VALUES (51,1,2,'other_debt',42,1,1);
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
) WITHOUT ROWID;
INSERT INTO bank_fact VALUES (42,1,1,1,'settled','',NULL,1799143200000,0,0,1);
INSERT INTO bank_fact VALUES (42,1,2,1,'returned','AM04',NULL,1799143200000,0,0,1);
INSERT INTO bank_fact VALUES (42,1,3,1,'returned','AM04',NULL,1799316000000,0,0,1);
INSERT INTO bank_fact VALUES (42,1,4,1,'returned','AM04',NULL,1799229600000,0,0,1);
INSERT INTO bank_fact VALUES (42,1,5,1,'returned','AM04',NULL,1799143200000,0,0,1);
INSERT INTO bank_fact VALUES (42,1,6,1,'returned','MS03',NULL,1799143200000,0,0,1);
CREATE TABLE bank_sum (
  list_id BIGINT NOT NULL,
  batch INTEGER NOT NULL,
  bank TEXT NOT NULL,
  currency TEXT NOT NULL,        -- empty for none
  summed BOOLEAN NOT NULL,       -- false for the entries that have no amount
  entries INTEGER NOT NULL,
  amount TEXT NOT NULL,
  PRIMARY KEY (list_id, batch, bank, currency, summed)
) WITHOUT ROWID;
INSERT INTO bank_sum VALUES (6,1,'returned','EUR',1,1,'10.00');
INSERT INTO bank_sum VALUES (42,1,'returned','EUR',1,5,'50.00');
INSERT INTO bank_sum VALUES (42,1,'settled','EUR',1,1,'10.00');
CREATE TABLE statement (
  id BIGINT PRIMARY KEY,
  name TEXT NOT NULL,
  digest TEXT,                   -- of its lines. Null until it is stored whole, when it counts
  repeated BOOLEAN NOT NULL DEFAULT FALSE,
  touched_at BIGINT NOT NULL
);
INSERT INTO statement VALUES (11,'file','b5fef6f9285d9ef8680bb57b494134fc2df44d2357f9d610f8c14c96ebf190cc',0,1799056800000);
INSERT INTO statement VALUES (47,'file','42fd848e9fc2335a51c4de8696409ad787b12076c3915365b5ecd5610a97ce4e',0,1799143200000);
INSERT INTO statement VALUES (60,'file','11db1cbf1f8940722f1dad82fdc97e6efd435e45034602ad2b08afb198be1f3a',0,1799229600000);
INSERT INTO statement VALUES (66,'file','311e1a2c878c95a85424be4be4163256e9a024558089636dca0389863d9ea319',0,1799316000000);
CREATE TABLE statement_part (
  statement_id BIGINT NOT NULL,
  number INTEGER NOT NULL,
  lines TEXT NOT NULL,           -- JSON. The row is deleted by the transaction that applies them
  PRIMARY KEY (statement_id, number)
);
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
INSERT INTO bank_line VALUES (1,'02fcb169ae400ec555da84482424a391',11,1,'matched',1799056800000,NULL,NULL);
INSERT INTO bank_line VALUES (2,'0d09fff99acd2d615e195542a428edb2',47,1,'matched',1799143200000,NULL,NULL);
INSERT INTO bank_line VALUES (3,'92f90111df6f14667a5865370bd549fc',47,1,'matched',1799143200000,NULL,NULL);
INSERT INTO bank_line VALUES (4,'73f27df42feb21b5007bb198ccc9f1ca',47,1,'matched',1799143200000,NULL,NULL);
INSERT INTO bank_line VALUES (5,'b2547cf5b596d585a871f1b602986c9a',60,1,'matched',1799229600000,NULL,NULL);
INSERT INTO bank_line VALUES (6,'728d69de96e927d3a695a09fd113dca5',66,1,'matched',1799316000000,NULL,NULL);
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
) WITHOUT ROWID;
INSERT INTO retry VALUES ('changed',42,1,5,'ended',1,1799143200000,'2027-01-05',1799229600000,'2027-01-06',1801562400000,1799143200000,'a list brought the reference with another amount or currency');
INSERT INTO retry VALUES ('listed',42,1,4,'planned',1,1799143200000,'2027-01-05',1799316000000,'2027-01-07',1801562400000,NULL,NULL);
INSERT INTO retry VALUES ('planned',42,1,3,'planned',1,1799143200000,'2027-01-05',1799402400000,'2027-01-08',1801562400000,NULL,NULL);
INSERT INTO retry VALUES ('retried',42,1,2,'over',1,1799143200000,'2027-01-05',1799229600000,'2027-01-06',1801562400000,NULL,NULL);
INSERT INTO retry VALUES ('spent',20,1,1,'over',2,1799056800000,'2027-01-04',1799056800000,'2027-01-04',1801476000000,NULL,NULL);
CREATE TABLE schedule_period (
  id BIGINT PRIMARY KEY,
  since BIGINT NOT NULL,
  cron TEXT NOT NULL,            -- empty while there was no schedule
  lead_days INTEGER NOT NULL
);
CREATE TABLE announced_problem (
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  seen_at BIGINT NOT NULL,       -- when a worker last found it
  PRIMARY KEY (kind, subject)
);
CREATE TABLE operator_update (
  digest TEXT PRIMARY KEY,       -- of its name, ID and input
  received_at BIGINT NOT NULL,
  done BOOLEAN NOT NULL          -- false if it was refused, or its worker failed halfway
) WITHOUT ROWID;
CREATE TABLE paused_target (
  target TEXT PRIMARY KEY,
  resume_at BIGINT               -- null after a 410
);
CREATE TABLE archive_source (
  name TEXT PRIMARY KEY,
  lag BIGINT NOT NULL,
  good_at BIGINT NOT NULL,       -- when it last had no failure, or else when it was first tried
  tried_at BIGINT NOT NULL,
  failure TEXT
);
CREATE TABLE archive_loss (
  text TEXT PRIMARY KEY,
  found_at BIGINT NOT NULL
);
CREATE INDEX "flyway_schema_history_s_idx" ON "flyway_schema_history" ("success");
CREATE INDEX list_by_date ON list (collection_date);
CREATE INDEX list_by_workflow ON list (workflow_id);
CREATE INDEX batch_open ON batch (list_id, number) WHERE finished_at IS NULL OR contradicted IS NOT NULL;
CREATE INDEX batch_by_workflow ON batch (workflow_id);
CREATE INDEX entry_by_day_and_user ON entry ((collection_date || user_key));
CREATE INDEX attempt_by_state ON attempt (state);
CREATE INDEX act_by_date ON act (collection_date);
CREATE INDEX event_undelivered ON event (target, next_at) WHERE next_at IS NOT NULL;
CREATE INDEX list_by_due_date ON list (due_date);
CREATE INDEX list_by_serial ON list (stored_serial);
CREATE INDEX entry_by_reference ON entry (reference) WHERE reference IS NOT NULL;
CREATE UNIQUE INDEX attempt_by_debit_tag ON attempt (debit_tag);
CREATE INDEX attempt_holding_users ON attempt (list_id) WHERE holds_users;
CREATE INDEX attempt_by_decision ON attempt (decided_at) WHERE decided_at IS NOT NULL;
CREATE INDEX twin_by_other ON twin (other_list, other_batch);
CREATE INDEX bank_fact_waiting ON bank_fact (applied, list_id, batch, position, round) WHERE applied = FALSE;
CREATE INDEX statement_by_digest ON statement (digest);
CREATE INDEX bank_line_by_fingerprint ON bank_line (fingerprint, seen_in);
CREATE INDEX bank_line_unmatched ON bank_line (id) WHERE state = 'unmatched';
CREATE INDEX retry_planned ON retry (expires_at) WHERE state = 'planned';
CREATE INDEX retry_lost ON retry (lost_at) WHERE lost_at IS NOT NULL;
CREATE INDEX entry_by_follows ON entry (follows_list, follows_batch, follows_position) WHERE follows_list IS NOT NULL;
CREATE INDEX batch_with_unseen_invalid ON batch (list_id) WHERE invalid > invalid_seen;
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
