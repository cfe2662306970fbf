-- A dump of a ledger that release 0.2.0 wrote, with its clock at 2027-01-07. Never edit it.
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
CREATE TABLE announced_problem (
    kind text NOT NULL,
    subject text NOT NULL,
    seen_at bigint NOT NULL
);
CREATE TABLE archive_loss (
    text text NOT NULL,
    found_at bigint NOT NULL
);
CREATE TABLE archive_source (
    name text NOT NULL,
    lag bigint NOT NULL,
    good_at bigint NOT NULL,
    tried_at bigint NOT NULL,
    failure text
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
    decided_at bigint,
    debit_tag text,
    origin text,
    value_date text,
    reordered boolean DEFAULT false NOT NULL,
    result_due bigint,
    holds_users boolean GENERATED ALWAYS AS ((state = ANY (ARRAY['calling'::text, 'resending'::text, 'submitted'::text, 'in_doubt'::text]))) STORED,
    CONSTRAINT attempt_state_check CHECK ((state = ANY (ARRAY['calling'::text, 'resending'::text, 'submitted'::text, 'in_doubt'::text, 'refused'::text, 'settled'::text])))
);
CREATE TABLE bank_fact (
    list_id bigint NOT NULL,
    batch integer NOT NULL,
    "position" integer NOT NULL,
    round integer NOT NULL,
    state text NOT NULL,
    code text NOT NULL,
    bank_date text,
    recorded_at bigint NOT NULL,
    named boolean NOT NULL,
    unchecked boolean NOT NULL,
    applied boolean DEFAULT false NOT NULL,
    CONSTRAINT bank_fact_state_check CHECK ((state = ANY (ARRAY['settled'::text, 'returned'::text])))
);
CREATE TABLE bank_line (
    id bigint NOT NULL,
    fingerprint text NOT NULL,
    seen_in bigint NOT NULL,
    candidates integer NOT NULL,
    state text NOT NULL,
    found_at bigint NOT NULL,
    line text,
    why text,
    CONSTRAINT bank_line_state_check CHECK ((state = ANY (ARRAY['matched'::text, 'unmatched'::text, 'ignored'::text])))
);
CREATE TABLE bank_sum (
    list_id bigint NOT NULL,
    batch integer NOT NULL,
    bank text NOT NULL,
    currency text NOT NULL,
    summed boolean NOT NULL,
    entries integer NOT NULL,
    amount text NOT NULL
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
    finished_at bigint,
    amounts text,
    amounts_open integer,
    invalid_seen integer DEFAULT 0 NOT NULL,
    CONSTRAINT batch_check CHECK ((total = (((((open + collected) + rejected) + invalid) + skipped) + cancelled)))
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
    purged_at bigint,
    kind text,
    started_by text,
    scheduled boolean DEFAULT false NOT NULL,
    written_at bigint,
    stored_serial bigint DEFAULT 0 NOT NULL,
    digest bigint,
    review text,
    over_day_limit boolean DEFAULT false NOT NULL,
    needs_second_person boolean DEFAULT false NOT NULL,
    approved_by text,
    smallest_usual bigint,
    CONSTRAINT list_kind_check CHECK (((kind IS NOT NULL) AND (kind = ANY (ARRAY['daily'::text, 'given'::text, 'recollect'::text, 'retry'::text, 'import'::text]))))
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
    b.amounts,
    b.amounts_open,
    b.invalid_seen,
    l.run_id,
    l.workflow_id AS list_workflow_id,
    l.daily,
    l.kind,
    l.due_date,
    l.collection_date,
    l.stored_at,
    a.id AS attempt_id,
        CASE
            WHEN (l.approved_by IS NULL) THEN l.review
            ELSE NULL::text
        END AS held_for,
        CASE
            WHEN (a.holds_users AND (a.state <> 'submitted'::text)) THEN 0
            ELSE b.open
        END AS pending,
        CASE
            WHEN (a.holds_users AND (a.state <> 'submitted'::text)) THEN b.open
            ELSE 0
        END AS in_doubt,
        CASE
            WHEN (a.state = 'submitted'::text) THEN b.open
            ELSE 0
        END AS submitted,
        CASE
            WHEN ((a.state = 'submitted'::text) OR ((b.open = 0) AND (a.result_due IS NOT NULL) AND (a.verdict = ANY (ARRAY['accepted'::text, 'named'::text])))) THEN a.claimed_at
            WHEN (b.open = 0) THEN COALESCE(b.finished_at, l.stored_at)
            ELSE NULL::bigint
        END AS sent_at
   FROM ((list l
     JOIN batch b ON ((b.list_id = l.id)))
     LEFT JOIN attempt a ON (((a.list_id = (b.list_id + 0)) AND (a.batch = (b.number + 0)) AND (a.round = b.round))))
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
    schedule_since bigint,
    namespace text,
    task_queue text,
    zone text,
    origin text,
    set_up boolean DEFAULT false NOT NULL,
    subscriptions text,
    upgraded_at bigint,
    lookups_wait_until bigint DEFAULT 0 NOT NULL,
    statements_fetched_on text
);
CREATE TABLE day (
    collection_date text NOT NULL,
    last_charged_on text
);
CREATE TABLE debt (
    reference text NOT NULL,
    collected_by text,
    amount text,
    currency text,
    returned boolean DEFAULT false NOT NULL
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
    late_round integer,
    slot integer,
    amount text,
    currency text,
    follows_list bigint,
    follows_batch integer,
    follows_position integer,
    due_date text,
    screen_from text,
    try_number integer,
    bank text,
    return_code text,
    CONSTRAINT entry_bank_check CHECK ((bank = ANY (ARRAY['settled'::text, 'returned'::text]))),
    CONSTRAINT entry_outcome_check CHECK (((outcome = 'pending'::text) OR (outcome = 'collected'::text) OR (outcome = 'rejected'::text) OR (outcome = 'invalid'::text) OR (outcome = 'skipped'::text) OR (outcome = 'cancelled'::text)))
);
CREATE VIEW entry_now AS
 SELECT e.list_id,
    e.batch,
    e."position",
    e.slot,
    e.collection_date,
    e.user_key,
    e.user_id,
    e.follows_list,
    e.reference,
    e.fields,
    e.amount,
    e.currency,
    e.reason,
    e.outcome AS stored,
    e.bank,
    e.return_code,
    COALESCE(e.due_date, l.due_date) AS due_date,
    COALESCE(e.try_number, 1) AS try_number,
    b.workflow_id,
    a.id AS attempt_id,
    a.debit_tag,
    a.state AS attempt_state,
    a.holds_users,
    a.deadline,
        CASE
            WHEN (e.outcome = 'collected'::text) THEN a.charged_on
            ELSE NULL::text
        END AS charged_on,
    ((e.outcome = 'pending'::text) AND COALESCE(a.holds_users, false)) AS may_be_charged,
        CASE
            WHEN ((e.outcome = 'pending'::text) AND a.holds_users AND (a.state <> 'submitted'::text)) THEN 'in_doubt'::text
            ELSE e.outcome
        END AS outcome
   FROM (((entry e
     JOIN list l ON ((l.id = (e.list_id + 0))))
     LEFT JOIN batch b ON (((b.list_id = (e.list_id + 0)) AND (b.number = (e.batch + 0)))))
     LEFT JOIN attempt a ON (((a.list_id = (e.list_id + 0)) AND (a.batch = (e.batch + 0)) AND (a.round = COALESCE(e.round, b.round)))))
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
CREATE TABLE lookup (
    attempt_id text NOT NULL,
    made integer DEFAULT 0 NOT NULL,
    next_at bigint,
    after_submitted_reply boolean DEFAULT false NOT NULL,
    ended boolean DEFAULT false NOT NULL,
    answered_at bigint,
    why text,
    failed boolean DEFAULT false NOT NULL,
    give_up_after bigint
);
CREATE TABLE lookup_page (
    attempt_id text NOT NULL,
    number integer NOT NULL,
    sends integer NOT NULL,
    status integer NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE operator_update (
    digest text NOT NULL,
    received_at bigint NOT NULL,
    done boolean NOT NULL
);
CREATE TABLE paused_target (
    target text NOT NULL,
    resume_at bigint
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
CREATE TABLE reply_location (
    attempt_id text NOT NULL,
    send integer NOT NULL,
    location text NOT NULL
);
CREATE TABLE request (
    attempt_id text NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE retry (
    reference text NOT NULL,
    list_id bigint NOT NULL,
    batch integer NOT NULL,
    "position" integer NOT NULL,
    state text NOT NULL,
    tries integer NOT NULL,
    first_tried_at bigint NOT NULL,
    first_date text NOT NULL,
    due_at bigint NOT NULL,
    retry_on text NOT NULL,
    expires_at bigint NOT NULL,
    lost_at bigint,
    lost_why text,
    CONSTRAINT retry_state_check CHECK ((state = ANY (ARRAY['planned'::text, 'over'::text, 'ended'::text])))
);
CREATE TABLE risky_skip (
    list_id bigint NOT NULL,
    batch integer NOT NULL,
    "position" integer NOT NULL,
    kind text NOT NULL,
    for_list bigint NOT NULL,
    for_batch integer NOT NULL,
    for_position integer NOT NULL,
    CONSTRAINT risky_skip_kind_check CHECK ((kind = ANY (ARRAY['other_debt'::text, 'unconfirmed'::text])))
);
CREATE TABLE schedule_period (
    id bigint NOT NULL,
    since bigint NOT NULL,
    cron text NOT NULL,
    lead_days integer NOT NULL
);
CREATE TABLE statement (
    id bigint NOT NULL,
    name text NOT NULL,
    digest text,
    repeated boolean DEFAULT false NOT NULL,
    touched_at bigint NOT NULL
);
CREATE TABLE statement_part (
    statement_id bigint NOT NULL,
    number integer NOT NULL,
    lines text NOT NULL
);
CREATE TABLE twin (
    list_id bigint NOT NULL,
    batch integer NOT NULL,
    "position" integer NOT NULL,
    other_list bigint NOT NULL,
    other_batch integer NOT NULL,
    other_position integer NOT NULL
);
CREATE TABLE user_hold (
    user_key text NOT NULL,
    held_by text NOT NULL,
    held_at bigint NOT NULL
);
CREATE TABLE worker (
    identity text NOT NULL,
    started_at bigint NOT NULL
);
INSERT INTO act VALUES (29, 1799143200000, 'ops', 'purge', 'before 2027-01-05', NULL, NULL, NULL, '2027-01-05');
INSERT INTO attempt VALUES ('29735b42-c4c4-47b4-9411-b82204033142', 1, 1, 1, 1, 'settled', 1, 1799056800000, 1799056830000, NULL, NULL, NULL, 'accepted', 'The provider accepted the call.', '2027-01-04', NULL, NULL, NULL, '8A5HCQXHKY', 'https://bank.example:443', '2027-01-04', false, NULL, DEFAULT);
INSERT INTO attempt VALUES ('4aa45fb6-768c-4936-8245-02cff0f3f902', 6, 1, 1, 1, 'settled', 1, 1799056800000, 1799056830000, NULL, NULL, NULL, 'accepted', 'The provider accepted the call.', '2027-01-04', NULL, NULL, NULL, 'FAMIJ8JV9E', 'https://bank.example:443', '2027-01-04', false, NULL, DEFAULT);
INSERT INTO attempt VALUES ('280f70b6-c64a-4285-8545-df45fb24ff8e', 15, 1, 1, 1, 'settled', 1, 1799056800000, 1799056830000, NULL, NULL, NULL, 'named', 'The provider named 1 entry and charged nobody.', NULL, NULL, NULL, NULL, 'M7EKH7Z1XQ', 'https://bank.example:443', '2027-01-04', false, NULL, DEFAULT);
INSERT INTO attempt VALUES ('aa4440fc-04c9-4648-ba6f-34b011f350ba', 20, 1, 1, 1, 'settled', 1, 1799056800000, 1799056830000, NULL, NULL, NULL, 'named', 'The provider named 1 entry and charged nobody.', NULL, NULL, NULL, NULL, 'COKJC7IBAY', 'https://bank.example:443', '2027-01-04', false, NULL, DEFAULT);
INSERT INTO attempt VALUES ('e9ccdc5a-26aa-4796-b315-cb125a7274fd', 42, 1, 1, 6, 'settled', 1, 1799143200000, 1799143230000, NULL, NULL, NULL, 'accepted', 'The provider accepted the call.', '2027-01-05', NULL, NULL, NULL, 'IBH3UODMV1', 'https://bank.example:443', '2027-01-05', false, NULL, DEFAULT);
INSERT INTO attempt VALUES ('aea62096-a4d3-4e2d-be7a-4c01738ae466', 55, 1, 1, 1, 'settled', 1, 1799229600000, 1799229630000, NULL, NULL, NULL, 'accepted', 'The provider accepted the call.', '2027-01-06', NULL, NULL, NULL, '1GBI9MWW2U', 'https://bank.example:443', '2027-01-06', false, NULL, DEFAULT);
INSERT INTO bank_fact VALUES (42, 1, 1, 1, 'settled', '', NULL, 1799143200000, false, false, true);
INSERT INTO bank_fact VALUES (42, 1, 2, 1, 'returned', 'AM04', NULL, 1799143200000, false, false, true);
INSERT INTO bank_fact VALUES (42, 1, 5, 1, 'returned', 'AM04', NULL, 1799143200000, false, false, true);
INSERT INTO bank_fact VALUES (42, 1, 6, 1, 'returned', 'MS03', NULL, 1799143200000, false, false, true);
INSERT INTO bank_fact VALUES (42, 1, 4, 1, 'returned', 'AM04', NULL, 1799229600000, false, false, true);
INSERT INTO bank_fact VALUES (42, 1, 3, 1, 'returned', 'AM04', NULL, 1799316000000, false, false, true);
INSERT INTO bank_line VALUES (1, '8ac75a46fb93ca49f157781b019241ad', 11, 1, 'matched', 1799056800000, NULL, NULL);
INSERT INTO bank_line VALUES (2, '0d09fff99acd2d615e195542a428edb2', 47, 1, 'matched', 1799143200000, NULL, NULL);
INSERT INTO bank_line VALUES (3, '92f90111df6f14667a5865370bd549fc', 47, 1, 'matched', 1799143200000, NULL, NULL);
INSERT INTO bank_line VALUES (4, '73f27df42feb21b5007bb198ccc9f1ca', 47, 1, 'matched', 1799143200000, NULL, NULL);
INSERT INTO bank_line VALUES (5, 'b2547cf5b596d585a871f1b602986c9a', 60, 1, 'matched', 1799229600000, NULL, NULL);
INSERT INTO bank_line VALUES (6, '728d69de96e927d3a695a09fd113dca5', 66, 1, 'matched', 1799316000000, NULL, NULL);
INSERT INTO bank_sum VALUES (6, 1, 'returned', 'EUR', true, 1, '10.00');
INSERT INTO bank_sum VALUES (42, 1, 'returned', 'EUR', true, 5, '50.00');
INSERT INTO bank_sum VALUES (42, 1, 'settled', 'EUR', true, 1, '10.00');
INSERT INTO batch VALUES (1, 1, 'w1', 1, 0, NULL, NULL, NULL, 0, 0, NULL, 1, 0, 1, 0, 0, 0, 0, 1799056800000, '{"sums":[{"currency":"EUR","outcome":"collected","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}', 0, 0);
INSERT INTO batch VALUES (42, 1, 'daily-2027-01-05-w6-batch-1', 1, 0, NULL, NULL, NULL, 0, 0, NULL, 6, 0, 6, 0, 0, 0, 0, 1799143200000, '{"sums":[{"currency":"EUR","outcome":"collected","entries":6,"amount":"60.00"}],"unreadable":0,"without_amount":0}', 0, 0);
INSERT INTO batch VALUES (6, 1, 'w2', 1, 0, NULL, NULL, NULL, 0, 0, NULL, 1, 0, 1, 0, 0, 0, 0, 1799056800000, '{"sums":[{"currency":"EUR","outcome":"collected","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}', 0, 0);
INSERT INTO batch VALUES (51, 1, 'w7', 0, 0, NULL, NULL, NULL, 0, 0, NULL, 3, 0, 0, 0, 1, 2, 0, 1799143200000, '{"sums":[{"currency":"EUR","outcome":"invalid","entries":1,"amount":"0.00"},{"currency":"EUR","outcome":"skipped","entries":2,"amount":"23.00"}],"unreadable":0,"without_amount":0}', 0, 0);
INSERT INTO batch VALUES (15, 1, 'w3', 1, 1, NULL, NULL, NULL, 0, 0, NULL, 1, 0, 0, 1, 0, 0, 0, 1799056800000, '{"sums":[{"currency":"EUR","outcome":"rejected","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}', 0, 0);
INSERT INTO batch VALUES (20, 1, 'w4', 1, 1, NULL, NULL, NULL, 0, 0, NULL, 1, 0, 0, 1, 0, 0, 0, 1799056800000, '{"sums":[{"currency":"EUR","outcome":"rejected","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}', 0, 0);
INSERT INTO batch VALUES (25, 1, 'w5', 0, 0, NULL, NULL, NULL, 0, 0, NULL, 1, 0, 0, 0, 1, 0, 0, 1799056800000, '{"sums":[{"currency":"EUR","outcome":"invalid","entries":1,"amount":"0.00"}],"unreadable":0,"without_amount":0}', 0, 0);
INSERT INTO batch VALUES (55, 1, 'collect-2027-01-06-retries1-batch-1', 1, 0, NULL, NULL, NULL, 0, 0, NULL, 1, 0, 1, 0, 0, 0, 0, 1799229600000, '{"sums":[{"currency":"EUR","outcome":"collected","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}', 0, 0);
INSERT INTO batch VALUES (64, 1, 'collect-2027-01-07-aiting-retry-batch-1', 0, 0, NULL, NULL, NULL, 0, 0, NULL, 1, 1, 0, 0, 0, 0, 0, NULL, '{"sums":[{"currency":"EUR","outcome":"pending","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}', 1, 0);
INSERT INTO batch VALUES (70, 1, 'waiting-recollect', 0, 0, NULL, NULL, NULL, 0, 0, NULL, 1, 1, 0, 0, 0, 0, 0, NULL, '{"sums":[{"currency":"EUR","outcome":"pending","entries":1,"amount":"10.00"}],"unreadable":0,"without_amount":0}', 1, 0);
INSERT INTO control VALUES (71, 1799056800000, NULL, 0, 1799229600000, NULL, '2027-01-05', NULL, NULL, NULL, NULL, NULL, 'https://bank.example:443', false, NULL, NULL, 0, NULL);
INSERT INTO day VALUES ('2027-01-04', '2027-01-04');
INSERT INTO day VALUES ('2027-01-05', '2027-01-05');
INSERT INTO day VALUES ('2027-01-06', '2027-01-06');
INSERT INTO day VALUES ('2027-01-07', NULL);
INSERT INTO debt VALUES ('old', 'w1', '10.00', 'EUR', false);
INSERT INTO debt VALUES ('oldback', 'w2', '10.00', 'EUR', true);
INSERT INTO entry VALUES (42, 1, 1, '2027-01-05', '4', '4', 'settled', '{"user_id":4,"reference":"settled","amount":10,"currency":"EUR"}', 'collected', NULL, 1, NULL, 0, '10.00', 'EUR', NULL, NULL, NULL, NULL, NULL, NULL, 'settled', NULL);
INSERT INTO entry VALUES (42, 1, 2, '2027-01-05', '5', '5', 'retried', '{"user_id":5,"reference":"retried","amount":10,"currency":"EUR"}', 'collected', NULL, 1, NULL, 1, '10.00', 'EUR', NULL, NULL, NULL, NULL, NULL, NULL, 'returned', 'AM04');
INSERT INTO entry VALUES (42, 1, 5, '2027-01-05', '8', '8', 'changed', '{"user_id":8,"reference":"changed","amount":10,"currency":"EUR"}', 'collected', NULL, 1, NULL, 4, '10.00', 'EUR', NULL, NULL, NULL, NULL, NULL, NULL, 'returned', 'AM04');
INSERT INTO entry VALUES (42, 1, 6, '2027-01-05', '9', '9', 'again', '{"user_id":9,"reference":"again","amount":10,"currency":"EUR"}', 'collected', NULL, 1, NULL, 5, '10.00', 'EUR', NULL, NULL, NULL, NULL, NULL, NULL, 'returned', 'MS03');
INSERT INTO entry VALUES (51, 1, 3, '2027-01-05', '21', '21', 'bad', '{"user_id":21,"reference":"bad","amount":0,"currency":"EUR"}', 'invalid', 'the amount is not above zero', 0, NULL, 2, '0.00', 'EUR', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO entry VALUES (51, 1, 1, '2027-01-05', '8', '8', 'changed', '{"user_id":8,"reference":"changed","amount":12,"currency":"EUR"}', 'skipped', 'already collected by daily-2027-01-05-w6-batch-1', 0, NULL, 0, '12.00', 'EUR', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO entry VALUES (51, 1, 2, '2027-01-05', '4', '4', 'settled', '{"user_id":4,"reference":"settled","amount":11,"currency":"EUR"}', 'skipped', 'already collected by daily-2027-01-05-w6-batch-1', 0, NULL, 1, '11.00', 'EUR', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO entry VALUES (55, 1, 1, '2027-01-06', '5', '5', 'retried', '{"user_id":5,"reference":"retried","amount":10,"currency":"EUR"}', 'collected', NULL, 1, NULL, 0, '10.00', 'EUR', 42, 1, 2, '2027-01-05', '2027-01-05', 2, NULL, NULL);
INSERT INTO entry VALUES (42, 1, 4, '2027-01-05', '7', '7', 'listed', '{"user_id":7,"reference":"listed","amount":10,"currency":"EUR"}', 'collected', NULL, 1, NULL, 3, '10.00', 'EUR', NULL, NULL, NULL, NULL, NULL, NULL, 'returned', 'AM04');
INSERT INTO entry VALUES (64, 1, 1, '2027-01-07', '7', '7', 'listed', '{"user_id":7,"reference":"listed","amount":10,"currency":"EUR"}', 'pending', NULL, NULL, NULL, 0, '10.00', 'EUR', 42, 1, 4, '2027-01-05', '2027-01-05', 2, NULL, NULL);
INSERT INTO entry VALUES (42, 1, 3, '2027-01-05', '6', '6', 'planned', '{"user_id":6,"reference":"planned","amount":10,"currency":"EUR"}', 'collected', NULL, 1, NULL, 2, '10.00', 'EUR', NULL, NULL, NULL, NULL, NULL, NULL, 'returned', 'AM04');
INSERT INTO entry VALUES (70, 1, 1, '2027-01-05', '9', '9', 'again', '{"user_id":9,"reference":"again","amount":10,"currency":"EUR"}', 'pending', NULL, NULL, NULL, 0, '10.00', 'EUR', 42, 1, 6, '2027-01-05', '2027-01-05', 1, NULL, NULL);
INSERT INTO event VALUES ('msg_09a7fa0e-814c-4d94-b488-e388f7b6202c', 'target', 'batch.finished', 1, '{"type":"batch.finished","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w1","list_workflow_id":"w1","collection_date":"2027-01-04","correction":false,"part":1,"parts":1,"entries":[{"user_id":1,"outcome":"collected","reason":null,"workflow_id":"w1","amount":"10.00","currency":"EUR","debit_id":"W8A5HCQXHKY000U","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"old"}]}}', 1799056800000, 0, 1799056800000, NULL);
INSERT INTO event VALUES ('msg_60ca22a5-686e-4add-b28f-af477dcbab02', 'target', 'batch.finished', 6, '{"type":"batch.finished","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w2","list_workflow_id":"w2","collection_date":"2027-01-04","correction":false,"part":1,"parts":1,"entries":[{"user_id":2,"outcome":"collected","reason":null,"workflow_id":"w2","amount":"10.00","currency":"EUR","debit_id":"WFAMIJ8JV9E000T","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"oldback"}]}}', 1799056800000, 0, 1799056800000, NULL);
INSERT INTO event VALUES ('msg_16e69c66-5bfe-4343-87e2-a0432eeeedc2', 'target', 'entries.returned', 6, '{"type":"entries.returned","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w2","list_workflow_id":"w2","collection_date":"2027-01-04","part":1,"parts":1,"entries":[{"user_id":2,"outcome":"collected","reason":null,"workflow_id":"w2","amount":"10.00","currency":"EUR","debit_id":"WFAMIJ8JV9E000T","bank":"returned","return_code":"MS03","try_number":1,"retry_on":null,"reference":"oldback"}]}}', 1799056800000, 0, 1799056800000, NULL);
INSERT INTO event VALUES ('msg_d2e034a8-195e-49e0-8c2b-4de918145b1e', 'target', 'batch.finished', 15, '{"type":"batch.finished","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w3","list_workflow_id":"w3","collection_date":"2027-01-04","correction":false,"part":1,"parts":1,"entries":[{"user_id":3,"outcome":"rejected","reason":"AM04","workflow_id":"w3","amount":"10.00","currency":"EUR","debit_id":"WM7EKH7Z1XQ000M","bank":null,"return_code":null,"try_number":1,"retry_on":"2027-01-05","reference":"spent"}]}}', 1799056800000, 0, 1799056800000, NULL);
INSERT INTO event VALUES ('msg_4871b17a-3f00-49e8-a03a-5d6bb3efcc1d', 'target', 'batch.finished', 20, '{"type":"batch.finished","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w4","list_workflow_id":"w4","collection_date":"2027-01-04","correction":false,"part":1,"parts":1,"entries":[{"user_id":3,"outcome":"rejected","reason":"XX","workflow_id":"w4","amount":"10.00","currency":"EUR","debit_id":"WCOKJC7IBAY0004","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"spent"}]}}', 1799056800000, 0, 1799056800000, NULL);
INSERT INTO event VALUES ('msg_23abdc5b-03d3-4338-99ce-ec53213f00c6', 'target', 'batch.finished', 25, '{"type":"batch.finished","timestamp":"2027-01-04T10:00:00Z","data":{"workflow_id":"w5","list_workflow_id":"w5","collection_date":"2027-01-04","correction":false,"part":1,"parts":1,"entries":[{"user_id":20,"outcome":"invalid","reason":"the amount is not above zero","workflow_id":"w5","amount":"0.00","currency":"EUR","debit_id":null,"bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"oldbad"}]}}', 1799056800000, 0, 1799056800000, NULL);
INSERT INTO event VALUES ('msg_f6f14a72-c9f8-4cc1-af20-087d16dfe6fb', 'target', 'batch.finished', 42, '{"type":"batch.finished","timestamp":"2027-01-05T10:00:00Z","data":{"workflow_id":"daily-2027-01-05-w6-batch-1","list_workflow_id":"w6","collection_date":"2027-01-05","correction":false,"part":1,"parts":1,"entries":[{"user_id":4,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV10007","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"settled"},{"user_id":5,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV10015","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"retried"},{"user_id":6,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV10023","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"planned"},{"user_id":7,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV10031","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"listed"},{"user_id":8,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV10040","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"changed"},{"user_id":9,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV1005Y","bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"again"}]}}', 1799143200000, 0, 1799143200000, NULL);
INSERT INTO event VALUES ('msg_4f14b581-6d44-4bde-97aa-dd9aa5c6e64f', 'target', 'entries.settled', 42, '{"type":"entries.settled","timestamp":"2027-01-05T10:00:00Z","data":{"workflow_id":"daily-2027-01-05-w6-batch-1","list_workflow_id":"w6","collection_date":"2027-01-05","part":1,"parts":1,"entries":[{"user_id":4,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV10007","bank":"settled","return_code":null,"try_number":1,"retry_on":null,"reference":"settled"}]}}', 1799143200000, 0, 1799143200000, NULL);
INSERT INTO event VALUES ('msg_fcf8458d-7542-4bd6-99ff-21e8b7d53829', 'target', 'entries.returned', 42, '{"type":"entries.returned","timestamp":"2027-01-05T10:00:00Z","data":{"workflow_id":"daily-2027-01-05-w6-batch-1","list_workflow_id":"w6","collection_date":"2027-01-05","part":1,"parts":1,"entries":[{"user_id":5,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV10015","bank":"returned","return_code":"AM04","try_number":1,"retry_on":"2027-01-06","reference":"retried"},{"user_id":8,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV10040","bank":"returned","return_code":"AM04","try_number":1,"retry_on":"2027-01-06","reference":"changed"},{"user_id":9,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV1005Y","bank":"returned","return_code":"MS03","try_number":1,"retry_on":null,"reference":"again"}]}}', 1799143200000, 0, 1799143200000, NULL);
INSERT INTO event VALUES ('msg_53da0d9e-ca4a-4e67-a0f1-f5192058f7c2', 'target', 'batch.finished', 51, '{"type":"batch.finished","timestamp":"2027-01-05T10:00:00Z","data":{"workflow_id":"w7","list_workflow_id":"w7","collection_date":"2027-01-05","correction":false,"part":1,"parts":1,"entries":[{"user_id":8,"outcome":"skipped","reason":"already collected by daily-2027-01-05-w6-batch-1","workflow_id":"w7","amount":"12.00","currency":"EUR","debit_id":null,"bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"changed"},{"user_id":4,"outcome":"skipped","reason":"already collected by daily-2027-01-05-w6-batch-1","workflow_id":"w7","amount":"11.00","currency":"EUR","debit_id":null,"bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"settled"},{"user_id":21,"outcome":"invalid","reason":"the amount is not above zero","workflow_id":"w7","amount":"0.00","currency":"EUR","debit_id":null,"bank":null,"return_code":null,"try_number":1,"retry_on":null,"reference":"bad"}]}}', 1799143200000, 0, 1799143200000, NULL);
INSERT INTO event VALUES ('msg_4902475a-afd0-417f-a91c-6ef99f13dd84', 'target', 'batch.finished', 55, '{"type":"batch.finished","timestamp":"2027-01-06T10:00:00Z","data":{"workflow_id":"collect-2027-01-06-retries1-batch-1","list_workflow_id":"retries1","collection_date":"2027-01-06","correction":false,"part":1,"parts":1,"entries":[{"user_id":5,"outcome":"collected","reason":null,"workflow_id":"collect-2027-01-06-retries1-batch-1","amount":"10.00","currency":"EUR","debit_id":"W1GBI9MWW2U000T","bank":null,"return_code":null,"try_number":2,"retry_on":null,"reference":"retried"}]}}', 1799229600000, 0, 1799229600000, NULL);
INSERT INTO event VALUES ('msg_7ec39c2c-0ead-4570-b2f5-5964db7dca71', 'target', 'entries.returned', 42, '{"type":"entries.returned","timestamp":"2027-01-06T10:00:00Z","data":{"workflow_id":"daily-2027-01-05-w6-batch-1","list_workflow_id":"w6","collection_date":"2027-01-05","part":1,"parts":1,"entries":[{"user_id":7,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV10031","bank":"returned","return_code":"AM04","try_number":1,"retry_on":"2027-01-07","reference":"listed"}]}}', 1799229600000, 0, 1799229600000, NULL);
INSERT INTO event VALUES ('msg_47c714dd-bb4a-4c1a-8145-3afc6eefc302', 'target', 'entries.returned', 42, '{"type":"entries.returned","timestamp":"2027-01-07T10:00:00Z","data":{"workflow_id":"daily-2027-01-05-w6-batch-1","list_workflow_id":"w6","collection_date":"2027-01-05","part":1,"parts":1,"entries":[{"user_id":6,"outcome":"collected","reason":null,"workflow_id":"daily-2027-01-05-w6-batch-1","amount":"10.00","currency":"EUR","debit_id":"WIBH3UODMV10023","bank":"returned","return_code":"AM04","try_number":1,"retry_on":"2027-01-08","reference":"planned"}]}}', 1799316000000, 0, 1799316000000, NULL);
INSERT INTO flyway_schema_history VALUES (1, '1', 'ledger', 'SQL', 'V1__ledger.sql', 1038619621, 'winnow', '2027-01-02 14:17:27.063497', 42, true);
INSERT INTO flyway_schema_history VALUES (2, '2', 'money', 'SQL', 'V2__money.sql', 674710862, 'winnow', '2027-01-02 14:17:27.115136', 78, true);
INSERT INTO flyway_schema_history VALUES (3, '3', 'stored entries', 'JDBC', 'winnow.ledger.db.StoredEntriesMigration', NULL, 'winnow', '2027-01-02 14:17:27.207432', 1, true);
INSERT INTO list VALUES (1, 'w1', 'w1', false, '2027-01-04', '2027-01-04', 1, 1799056800000, 1799143200000, 'given', NULL, false, 1799056800000, 2, 3830796542832892003, NULL, false, false, NULL, NULL);
INSERT INTO list VALUES (6, 'w2', 'w2', false, '2027-01-04', '2027-01-04', 1, 1799056800000, 1799143200000, 'given', NULL, false, 1799056800000, 7, -5952313377431442424, NULL, false, false, NULL, NULL);
INSERT INTO list VALUES (15, 'w3', 'w3', false, '2027-01-04', '2027-01-04', 1, 1799056800000, 1799143200000, 'given', NULL, false, 1799056800000, 16, -3494559147847387114, NULL, false, false, NULL, NULL);
INSERT INTO list VALUES (20, 'w4', 'w4', false, '2027-01-04', '2027-01-04', 1, 1799056800000, 1799143200000, 'given', NULL, false, 1799056800000, 21, -3494559147847387114, NULL, false, false, NULL, NULL);
INSERT INTO list VALUES (25, 'w5', 'w5', false, '2027-01-04', '2027-01-04', 1, 1799056800000, 1799143200000, 'given', NULL, false, 1799056800000, 26, 4564121589079259840, NULL, false, false, NULL, NULL);
INSERT INTO list VALUES (42, 'w6', 'w6', true, '2027-01-05', '2027-01-05', 1, 1799143200000, NULL, 'daily', NULL, false, 1799143200000, 43, 5460878613075264627, NULL, false, false, NULL, NULL);
INSERT INTO list VALUES (51, 'w7', 'w7', false, '2027-01-05', '2027-01-05', 1, 1799143200000, NULL, 'given', NULL, false, 1799143200000, 52, -6415738131320219358, NULL, false, false, NULL, NULL);
INSERT INTO list VALUES (55, 'retries1', 'retries1', false, '2027-01-06', '2027-01-06', 1, 1799229600000, NULL, 'retry', 'schedule', true, 1799229600000, 56, -4790668261690328692, NULL, false, false, NULL, NULL);
INSERT INTO list VALUES (64, 'waiting-retry', 'waiting-retry', false, '2027-01-07', '2027-01-07', 1, 1799316000000, NULL, 'retry', 'schedule', true, 1799316000000, 65, -4804522753605619113, NULL, false, false, NULL, NULL);
INSERT INTO list VALUES (70, 'waiting-recollect', 'waiting-recollect', false, '2027-01-05', '2027-01-05', 1, 1799316000000, NULL, 'recollect', 'ops', false, 1799316000000, 71, 1678485365849731663, NULL, false, false, NULL, NULL);
INSERT INTO reply VALUES ('e9ccdc5a-26aa-4796-b315-cb125a7274fd', 1, 1799143200000, 'accepted', 'The provider accepted the call.', 200, '\x7b22737461747573223a202253756363657373227d');
INSERT INTO reply VALUES ('aea62096-a4d3-4e2d-be7a-4c01738ae466', 1, 1799229600000, 'accepted', 'The provider accepted the call.', 200, '\x7b22737461747573223a202253756363657373227d');
INSERT INTO request VALUES ('e9ccdc5a-26aa-4796-b315-cb125a7274fd', '\x7b226974656d73223a5b7b22757365725f6964223a342c227265666572656e6365223a22736574746c6564222c22616d6f756e74223a31302c2263757272656e6379223a22455552227d2c7b22757365725f6964223a352c227265666572656e6365223a2272657472696564222c22616d6f756e74223a31302c2263757272656e6379223a22455552227d2c7b22757365725f6964223a362c227265666572656e6365223a22706c616e6e6564222c22616d6f756e74223a31302c2263757272656e6379223a22455552227d2c7b22757365725f6964223a372c227265666572656e6365223a226c6973746564222c22616d6f756e74223a31302c2263757272656e6379223a22455552227d2c7b22757365725f6964223a382c227265666572656e6365223a226368616e676564222c22616d6f756e74223a31302c2263757272656e6379223a22455552227d2c7b22757365725f6964223a392c227265666572656e6365223a22616761696e222c22616d6f756e74223a31302c2263757272656e6379223a22455552227d5d7d');
INSERT INTO request VALUES ('aea62096-a4d3-4e2d-be7a-4c01738ae466', '\x7b226974656d73223a5b7b22757365725f6964223a352c227265666572656e6365223a2272657472696564222c22616d6f756e74223a31302c2263757272656e6379223a22455552227d5d7d');
INSERT INTO retry VALUES ('spent', 20, 1, 1, 'over', 2, 1799056800000, '2027-01-04', 1799056800000, '2027-01-04', 1801476000000, NULL, NULL);
INSERT INTO retry VALUES ('changed', 42, 1, 5, 'ended', 1, 1799143200000, '2027-01-05', 1799229600000, '2027-01-06', 1801562400000, 1799143200000, 'a list brought the reference with another amount or currency');
INSERT INTO retry VALUES ('retried', 42, 1, 2, 'over', 1, 1799143200000, '2027-01-05', 1799229600000, '2027-01-06', 1801562400000, NULL, NULL);
INSERT INTO retry VALUES ('listed', 42, 1, 4, 'planned', 1, 1799143200000, '2027-01-05', 1799316000000, '2027-01-07', 1801562400000, NULL, NULL);
INSERT INTO retry VALUES ('planned', 42, 1, 3, 'planned', 1, 1799143200000, '2027-01-05', 1799402400000, '2027-01-08', 1801562400000, NULL, NULL);
INSERT INTO risky_skip VALUES (51, 1, 1, 'other_debt', 42, 1, 5);
INSERT INTO risky_skip VALUES (51, 1, 2, 'other_debt', 42, 1, 1);
INSERT INTO statement VALUES (11, 'file', '9e0943869329b8978d1540bdd46df7beb5efcf900b9f4e4d8d82a61534052e95', false, 1799056800000);
INSERT INTO statement VALUES (47, 'file', '42fd848e9fc2335a51c4de8696409ad787b12076c3915365b5ecd5610a97ce4e', false, 1799143200000);
INSERT INTO statement VALUES (60, 'file', '11db1cbf1f8940722f1dad82fdc97e6efd435e45034602ad2b08afb198be1f3a', false, 1799229600000);
INSERT INTO statement VALUES (66, 'file', '311e1a2c878c95a85424be4be4163256e9a024558089636dca0389863d9ea319', false, 1799316000000);
ALTER TABLE ONLY act
    ADD CONSTRAINT act_pkey PRIMARY KEY (id);
ALTER TABLE ONLY announced_problem
    ADD CONSTRAINT announced_problem_pkey PRIMARY KEY (kind, subject);
ALTER TABLE ONLY archive_loss
    ADD CONSTRAINT archive_loss_pkey PRIMARY KEY (text);
ALTER TABLE ONLY archive_source
    ADD CONSTRAINT archive_source_pkey PRIMARY KEY (name);
ALTER TABLE ONLY attempt
    ADD CONSTRAINT attempt_list_id_batch_round_key UNIQUE (list_id, batch, round);
ALTER TABLE ONLY attempt
    ADD CONSTRAINT attempt_pkey PRIMARY KEY (id);
ALTER TABLE ONLY bank_fact
    ADD CONSTRAINT bank_fact_pkey PRIMARY KEY (list_id, batch, "position", round, state, code);
ALTER TABLE ONLY bank_line
    ADD CONSTRAINT bank_line_pkey PRIMARY KEY (id);
ALTER TABLE ONLY bank_sum
    ADD CONSTRAINT bank_sum_pkey PRIMARY KEY (list_id, batch, bank, currency, summed);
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
ALTER TABLE ONLY user_hold
    ADD CONSTRAINT hold_pkey PRIMARY KEY (user_key);
ALTER TABLE ONLY list
    ADD CONSTRAINT list_pkey PRIMARY KEY (id);
ALTER TABLE ONLY list
    ADD CONSTRAINT list_run_id_key UNIQUE (run_id);
ALTER TABLE ONLY lookup_page
    ADD CONSTRAINT lookup_page_pkey PRIMARY KEY (attempt_id, number);
ALTER TABLE ONLY lookup
    ADD CONSTRAINT lookup_pkey PRIMARY KEY (attempt_id);
ALTER TABLE ONLY operator_update
    ADD CONSTRAINT operator_update_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY paused_target
    ADD CONSTRAINT paused_target_pkey PRIMARY KEY (target);
ALTER TABLE ONLY reply_location
    ADD CONSTRAINT reply_location_pkey PRIMARY KEY (attempt_id, send);
ALTER TABLE ONLY reply
    ADD CONSTRAINT reply_pkey PRIMARY KEY (attempt_id, send);
ALTER TABLE ONLY request
    ADD CONSTRAINT request_pkey PRIMARY KEY (attempt_id);
ALTER TABLE ONLY retry
    ADD CONSTRAINT retry_pkey PRIMARY KEY (reference);
ALTER TABLE ONLY risky_skip
    ADD CONSTRAINT risky_skip_pkey PRIMARY KEY (list_id, batch, "position");
ALTER TABLE ONLY schedule_period
    ADD CONSTRAINT schedule_period_pkey PRIMARY KEY (id);
ALTER TABLE ONLY statement_part
    ADD CONSTRAINT statement_part_pkey PRIMARY KEY (statement_id, number);
ALTER TABLE ONLY statement
    ADD CONSTRAINT statement_pkey PRIMARY KEY (id);
ALTER TABLE ONLY twin
    ADD CONSTRAINT twin_pkey PRIMARY KEY (list_id, batch, "position", other_list, other_batch, other_position);
ALTER TABLE ONLY worker
    ADD CONSTRAINT worker_pkey PRIMARY KEY (identity);
CREATE INDEX act_by_date ON act USING btree (collection_date);
CREATE UNIQUE INDEX attempt_by_debit_tag ON attempt USING btree (debit_tag);
CREATE INDEX attempt_by_decision ON attempt USING btree (decided_at) WHERE (decided_at IS NOT NULL);
CREATE INDEX attempt_by_state ON attempt USING btree (state);
CREATE INDEX attempt_holding_users ON attempt USING btree (list_id) WHERE holds_users;
CREATE INDEX bank_fact_waiting ON bank_fact USING btree (applied, list_id, batch, "position", round) WHERE (applied = false);
CREATE INDEX bank_line_by_fingerprint ON bank_line USING btree (fingerprint, seen_in);
CREATE INDEX bank_line_unmatched ON bank_line USING btree (id) WHERE (state = 'unmatched'::text);
CREATE INDEX batch_by_workflow ON batch USING btree (workflow_id);
CREATE INDEX batch_open ON batch USING btree (list_id, number) WHERE ((finished_at IS NULL) OR (contradicted IS NOT NULL));
CREATE INDEX batch_with_unseen_invalid ON batch USING btree (list_id) WHERE (invalid > invalid_seen);
CREATE INDEX entry_by_day_and_user ON entry USING btree (((collection_date || user_key)));
CREATE INDEX entry_by_follows ON entry USING btree (follows_list, follows_batch, follows_position) WHERE (follows_list IS NOT NULL);
CREATE INDEX entry_by_reference ON entry USING btree (reference);
CREATE INDEX event_undelivered ON event USING btree (target, next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX flyway_schema_history_s_idx ON flyway_schema_history USING btree (success);
CREATE INDEX list_by_date ON list USING btree (collection_date);
CREATE INDEX list_by_due_date ON list USING btree (due_date);
CREATE INDEX list_by_serial ON list USING btree (stored_serial);
CREATE INDEX list_by_workflow ON list USING btree (workflow_id);
CREATE INDEX retry_lost ON retry USING btree (lost_at) WHERE (lost_at IS NOT NULL);
CREATE INDEX retry_planned ON retry USING btree (expires_at) WHERE (state = 'planned'::text);
CREATE INDEX statement_by_digest ON statement USING btree (digest);
CREATE INDEX twin_by_other ON twin USING btree (other_list, other_batch);
