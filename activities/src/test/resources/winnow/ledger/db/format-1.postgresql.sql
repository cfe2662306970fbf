-- A dump of a ledger that release 0.1.0 wrote on 2027-01-01. Never edit it.
CREATE TABLE act (
    id bigint NOT NULL,
    acted_at bigint NOT NULL,
    acted_by text NOT NULL,
    action text NOT NULL,
    note text,
    workflow_id text,
    attempt_id text,
    user_key text,
    collection_date text NOT NULL
);
CREATE TABLE attempt (
    id text NOT NULL,
    list_id bigint NOT NULL,
    batch integer NOT NULL,
    round integer NOT NULL,
    entries integer NOT NULL,
    state text NOT NULL,
    sends integer NOT NULL,
    claimed_at bigint NOT NULL,
    deadline bigint NOT NULL,
    resend_until bigint,
    key_until bigint,
    key_scope text,
    verdict text,
    why text,
    charged_on text,
    decision text,
    decided_by text,
    decided_at bigint
);
CREATE TABLE batch (
    list_id bigint NOT NULL,
    number integer NOT NULL,
    workflow_id text NOT NULL,
    round integer DEFAULT 0 NOT NULL,
    filtered_round integer DEFAULT 0 NOT NULL,
    stopped_by text,
    not_before bigint,
    failing_since bigint,
    failures integer DEFAULT 0 NOT NULL,
    closed_days integer DEFAULT 0 NOT NULL,
    contradicted text,
    total integer NOT NULL,
    open integer NOT NULL,
    collected integer DEFAULT 0 NOT NULL,
    rejected integer DEFAULT 0 NOT NULL,
    invalid integer DEFAULT 0 NOT NULL,
    skipped integer DEFAULT 0 NOT NULL,
    cancelled integer DEFAULT 0 NOT NULL,
    finished_at bigint
);
CREATE TABLE list (
    id bigint NOT NULL,
    run_id text NOT NULL,
    workflow_id text NOT NULL,
    daily boolean NOT NULL,
    due_date text NOT NULL,
    collection_date text NOT NULL,
    batches integer NOT NULL,
    stored_at bigint,
    purged_at bigint
);
CREATE VIEW batch_now AS
 SELECT b.list_id,
    b.number,
    b.workflow_id,
    b.round,
    b.filtered_round,
    b.stopped_by,
    b.not_before,
    b.failing_since,
    b.failures,
    b.closed_days,
    b.contradicted,
    b.total,
    b.open,
    b.collected,
    b.rejected,
    b.invalid,
    b.skipped,
    b.cancelled,
    b.finished_at,
    l.run_id,
    l.workflow_id AS list_workflow_id,
    l.daily,
    l.due_date,
    l.collection_date,
    l.stored_at,
    a.id AS attempt_id,
        CASE
            WHEN (a.state = ANY (ARRAY['calling'::text, 'resending'::text, 'in_doubt'::text])) THEN 0
            ELSE b.open
        END AS pending,
        CASE
            WHEN (a.state = ANY (ARRAY['calling'::text, 'resending'::text, 'in_doubt'::text])) THEN b.open
            ELSE 0
        END AS in_doubt
   FROM ((list l
     JOIN batch b ON ((b.list_id = l.id)))
     LEFT JOIN attempt a ON (((a.list_id = b.list_id) AND (a.batch = b.number) AND (a.round = b.round))))
  WHERE (l.stored_at IS NOT NULL);
CREATE TABLE control (
    writes bigint NOT NULL,
    created_at bigint NOT NULL,
    brake text,
    bad_calls integer NOT NULL,
    healthy_at bigint NOT NULL,
    adopted_at bigint,
    purged_before text,
    schedule text,
    schedule_since bigint
);
CREATE TABLE day (
    collection_date text NOT NULL,
    last_charged_on text
);
CREATE TABLE debt (
    reference text NOT NULL,
    user_key text,
    collected_by text
);
CREATE TABLE entry (
    list_id bigint NOT NULL,
    batch integer NOT NULL,
    "position" integer NOT NULL,
    collection_date text NOT NULL,
    user_key text NOT NULL,
    user_id text NOT NULL,
    reference text,
    fields text,
    outcome text NOT NULL,
    reason text,
    round integer,
    late_round integer
);
CREATE VIEW entry_now AS
 SELECT e.list_id,
    e.batch,
    e."position",
    e.collection_date,
    e.user_key,
    e.user_id,
    e.reference,
    e.fields,
    e.reason,
    e.outcome AS stored,
    b.workflow_id,
    l.run_id,
    l.workflow_id AS list_workflow_id,
    l.daily,
    l.due_date,
    a.id AS attempt_id,
    a.state AS attempt_state,
    a.deadline,
        CASE
            WHEN (e.outcome = 'collected'::text) THEN a.charged_on
            ELSE NULL::text
        END AS charged_on,
        CASE
            WHEN ((e.outcome = 'pending'::text) AND (a.state = ANY (ARRAY['calling'::text, 'resending'::text, 'in_doubt'::text]))) THEN 'in_doubt'::text
            ELSE e.outcome
        END AS outcome
   FROM (((entry e
     JOIN list l ON ((l.id = e.list_id)))
     JOIN batch b ON (((b.list_id = e.list_id) AND (b.number = e.batch))))
     LEFT JOIN attempt a ON (((a.list_id = e.list_id) AND (a.batch = e.batch) AND (a.round = COALESCE(e.round, b.round)))))
  WHERE (l.stored_at IS NOT NULL);
CREATE TABLE event (
    id text NOT NULL,
    target text NOT NULL,
    type text NOT NULL,
    list_id bigint,
    body text NOT NULL,
    created_at bigint NOT NULL,
    tries integer DEFAULT 0 NOT NULL,
    next_at bigint,
    problem text
);
CREATE TABLE flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE hold (
    user_key text NOT NULL,
    held_by text NOT NULL,
    held_at bigint NOT NULL
);
CREATE TABLE reply (
    attempt_id text NOT NULL,
    send integer NOT NULL,
    received_at bigint NOT NULL,
    verdict text NOT NULL,
    why text NOT NULL,
    status integer,
    body bytea
);
CREATE TABLE request (
    attempt_id text NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE worker (
    identity text NOT NULL,
    started_at bigint NOT NULL
);
INSERT INTO act VALUES (8, 1798800154151, 'ops', 'hold', NULL, NULL, NULL, '9', '2027-01-01');
INSERT INTO act VALUES (12, 1798800158639, 'ops', 'pause', NULL, NULL, NULL, NULL, '2027-01-01');
INSERT INTO attempt VALUES ('a7a8a704-7938-4b49-be29-c719952cafda', 3, 1, 1, 5, 'settled', 1, 1798800150415, 1798800180415, NULL, NULL, NULL, 'named', 'The provider named 1 entry and charged nobody.', NULL, NULL, NULL, NULL);
INSERT INTO attempt VALUES ('ff7d2fad-03e9-45c8-aedb-615ed2a139b3', 3, 1, 2, 4, 'settled', 1, 1798800151814, 1798800181814, NULL, NULL, NULL, 'accepted', 'The provider accepted the call.', '2027-01-01', NULL, NULL, NULL);
INSERT INTO attempt VALUES ('c3184f70-3824-400c-ad81-35e1d6e82625', 9, 1, 1, 1, 'in_doubt', 1, 1798800155950, 1798800185950, NULL, NULL, NULL, 'unclear', 'The request left, and no whole reply came: the connection was dropped.', NULL, NULL, NULL, NULL);
INSERT INTO batch VALUES (3, 1, 'daily-2027-01-01-701294382ab1-batch-1', 2, 1, NULL, NULL, NULL, 0, 0, NULL, 5, 0, 4, 1, 0, 0, 0, 1798800151937);
INSERT INTO batch VALUES (9, 1, 'case-2', 1, 0, NULL, NULL, NULL, 0, 0, NULL, 1, 1, 0, 0, 0, 0, 0, NULL);
INSERT INTO batch VALUES (13, 1, 'case-3', 0, 0, NULL, NULL, NULL, 0, 0, NULL, 3, 3, 0, 0, 0, 0, 0, NULL);
INSERT INTO control VALUES (13, 1798800141864, 'paused by ops', 1, 1798800151937, NULL, NULL, NULL, NULL);
INSERT INTO day VALUES ('2027-01-01', '2027-01-01');
INSERT INTO debt VALUES ('bounced', '2', NULL);
INSERT INTO debt VALUES ('März', '4', 'daily-2027-01-01-701294382ab1-batch-1');
INSERT INTO debt VALUES (' spaced ', '3', 'daily-2027-01-01-701294382ab1-batch-1');
INSERT INTO debt VALUES ('paid', '1', 'daily-2027-01-01-701294382ab1-batch-1');
INSERT INTO debt VALUES ('unsure', '6', NULL);
INSERT INTO entry VALUES (3, 1, 2, '2027-01-01', '2', '2', 'bounced', '{"user_id":2,"reference":"bounced","amount":"5.00","currency":"EUR"}', 'rejected', 'AM04', 1, NULL);
INSERT INTO entry VALUES (3, 1, 1, '2027-01-01', '1', '1', 'paid', '{"user_id":1,"reference":"paid","amount":"19.90","currency":"EUR"}', 'collected', NULL, 2, NULL);
INSERT INTO entry VALUES (3, 1, 3, '2027-01-01', '3', '3', ' spaced ', '{"user_id":3,"reference":" spaced ","amount":"7.00","currency":"EUR"}', 'collected', NULL, 2, NULL);
INSERT INTO entry VALUES (3, 1, 4, '2027-01-01', '4', '4', 'März', '{"user_id":4,"reference":"März","amount":-3,"currency":"EUR"}', 'collected', NULL, 2, NULL);
INSERT INTO entry VALUES (3, 1, 5, '2027-01-01', '5', '5', NULL, NULL, 'collected', NULL, 2, NULL);
INSERT INTO entry VALUES (9, 1, 1, '2027-01-01', '6', '6', 'unsure', '{"user_id":6,"reference":"unsure","amount":"10.00","currency":"EUR"}', 'pending', NULL, NULL, NULL);
INSERT INTO entry VALUES (13, 1, 1, '2027-01-01', '7', '7', 'waits', '{"user_id":7,"reference":"waits","amount":"1.50","currency":"EUR"}', 'pending', NULL, NULL, NULL);
INSERT INTO entry VALUES (13, 1, 2, '2027-01-01', '8', '8', NULL, NULL, 'pending', NULL, NULL, NULL);
INSERT INTO entry VALUES (13, 1, 3, '2027-01-01', '3', '3', 'spaced', '{"user_id":3,"reference":"spaced","amount":"7.00","currency":"EUR"}', 'pending', NULL, NULL, NULL);
INSERT INTO flyway_schema_history VALUES (1, '1', 'ledger', 'SQL', 'V1__ledger.sql', 1038619621, 'winnow', '2027-01-01 10:42:22.550946', 356, true);
INSERT INTO hold VALUES ('9', 'ops', 1798800154151);
INSERT INTO list VALUES (3, '01a2d0d8-07f8-743a-99d3-701294382ab1', 'case-1', true, '2027-01-01', '2027-01-01', 1, 1798800149685, NULL);
INSERT INTO list VALUES (9, '01a2d0d8-242d-7ccf-8823-f387133322e6', 'case-2', false, '2027-01-01', '2027-01-01', 1, 1798800155742, NULL);
INSERT INTO list VALUES (13, '01a2d0d8-3480-7adb-b24c-e2c1f6ec8533', 'case-3', false, '2027-01-01', '2027-01-01', 1, 1798800159987, NULL);
INSERT INTO reply VALUES ('a7a8a704-7938-4b49-be29-c719952cafda', 1, 1798800150475, 'named', 'The provider named 1 entry and charged nobody.', 200, '\x7b22737461747573223a20224572726f72222c20226572726f7273223a205b7b227265666572656e6365223a2022626f756e636564222c2022636f6465223a2022414d3034227d5d7d');
INSERT INTO reply VALUES ('ff7d2fad-03e9-45c8-aedb-615ed2a139b3', 1, 1798800151912, 'accepted', 'The provider accepted the call.', 200, '\x7b22737461747573223a202253756363657373227d');
INSERT INTO reply VALUES ('c3184f70-3824-400c-ad81-35e1d6e82625', 1, 1798800156048, 'unclear', 'The request left, and no whole reply came: the connection was dropped.', NULL, NULL);
INSERT INTO request VALUES ('a7a8a704-7938-4b49-be29-c719952cafda', '\x7b226b6579223a2261376138613730342d373933382d346234392d626532392d633731393935326361666461222c22646562697473223a5b7b22757365725f6964223a312c227265666572656e6365223a2270616964222c22616d6f756e74223a2231392e3930222c2263757272656e6379223a22455552227d2c7b22757365725f6964223a322c227265666572656e6365223a22626f756e636564222c22616d6f756e74223a22352e3030222c2263757272656e6379223a22455552227d2c7b22757365725f6964223a332c227265666572656e6365223a222073706163656420222c22616d6f756e74223a22372e3030222c2263757272656e6379223a22455552227d2c7b22757365725f6964223a342c227265666572656e6365223a224d61cc88727a222c22616d6f756e74223a2d332c2263757272656e6379223a22455552227d2c7b22757365725f6964223a357d5d7d');
INSERT INTO request VALUES ('ff7d2fad-03e9-45c8-aedb-615ed2a139b3', '\x7b226b6579223a2266663764326661642d303365392d343563382d616564622d363135656432613133396233222c22646562697473223a5b7b22757365725f6964223a312c227265666572656e6365223a2270616964222c22616d6f756e74223a2231392e3930222c2263757272656e6379223a22455552227d2c7b22757365725f6964223a332c227265666572656e6365223a222073706163656420222c22616d6f756e74223a22372e3030222c2263757272656e6379223a22455552227d2c7b22757365725f6964223a342c227265666572656e6365223a224d61cc88727a222c22616d6f756e74223a2d332c2263757272656e6379223a22455552227d2c7b22757365725f6964223a357d5d7d');
INSERT INTO request VALUES ('c3184f70-3824-400c-ad81-35e1d6e82625', '\x7b226b6579223a2263333138346637302d333832342d343030632d616438312d333565316436653832363235222c22646562697473223a5b7b22757365725f6964223a362c227265666572656e6365223a22756e73757265222c22616d6f756e74223a2231302e3030222c2263757272656e6379223a22455552227d5d7d');
INSERT INTO worker VALUES ('winnow-worker 1', 1798800145231);
ALTER TABLE ONLY act
    ADD CONSTRAINT act_pkey PRIMARY KEY (id);
ALTER TABLE ONLY attempt
    ADD CONSTRAINT attempt_list_id_batch_round_key UNIQUE (list_id, batch, round);
ALTER TABLE ONLY attempt
    ADD CONSTRAINT attempt_pkey PRIMARY KEY (id);
ALTER TABLE ONLY batch
    ADD CONSTRAINT batch_pkey PRIMARY KEY (list_id, number);
ALTER TABLE ONLY day
    ADD CONSTRAINT day_pkey PRIMARY KEY (collection_date);
ALTER TABLE ONLY debt
    ADD CONSTRAINT debt_pkey PRIMARY KEY (reference);
ALTER TABLE ONLY entry
    ADD CONSTRAINT entry_pkey PRIMARY KEY (list_id, batch, "position");
ALTER TABLE ONLY event
    ADD CONSTRAINT event_pkey PRIMARY KEY (id, target);
ALTER TABLE ONLY flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY hold
    ADD CONSTRAINT hold_pkey PRIMARY KEY (user_key);
ALTER TABLE ONLY list
    ADD CONSTRAINT list_pkey PRIMARY KEY (id);
ALTER TABLE ONLY list
    ADD CONSTRAINT list_run_id_key UNIQUE (run_id);
ALTER TABLE ONLY reply
    ADD CONSTRAINT reply_pkey PRIMARY KEY (attempt_id, send);
ALTER TABLE ONLY request
    ADD CONSTRAINT request_pkey PRIMARY KEY (attempt_id);
ALTER TABLE ONLY worker
    ADD CONSTRAINT worker_pkey PRIMARY KEY (identity);
CREATE INDEX act_by_date ON act USING btree (collection_date);
CREATE INDEX attempt_by_state ON attempt USING btree (state);
CREATE INDEX batch_by_workflow ON batch USING btree (workflow_id);
CREATE INDEX batch_open ON batch USING btree (list_id, number) WHERE ((finished_at IS NULL) OR (contradicted IS NOT NULL));
CREATE INDEX entry_by_day_and_user ON entry USING btree (((collection_date || user_key)));
CREATE INDEX event_undelivered ON event USING btree (target, next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX flyway_schema_history_s_idx ON flyway_schema_history USING btree (success);
CREATE INDEX list_by_date ON list USING btree (collection_date);
CREATE INDEX list_by_workflow ON list USING btree (workflow_id);
