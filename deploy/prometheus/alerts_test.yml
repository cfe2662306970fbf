rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: each cause pages once, however many workers report it
    interval: 1m
    input_series:
      - series: 'winnow_problems{job="winnow", instance="a", kind="in_doubt"}'
        values: 0 2 2 0
      - series: 'winnow_problems{job="winnow", instance="b", kind="in_doubt"}'
        values: 0 2 2 0
      - series: 'winnow_problems{job="winnow", instance="a", kind="refused"}'
        values: 0 0 1 0
      - series: 'winnow_problems{job="winnow", instance="a", kind="contradicted"}'
        values: 0 0 1 0
    alert_rule_test:
      - {eval_time: 0m, alertname: WinnowNeedsAttention, exp_alerts: []}
      - eval_time: 2m
        alertname: WinnowNeedsAttention
        exp_alerts:
          - exp_labels: {job: winnow, severity: page, cause: in_doubt}
            exp_annotations:
              summary: "Problems of the kind in_doubt that wait for a person: 2. See `winnow status`."
              runbook_url: docs/how-to/runbook.md#in_doubt
          - exp_labels: {job: winnow, severity: page, cause: refused}
            exp_annotations:
              summary: "Problems of the kind refused that wait for a person: 1. See `winnow status`."
              runbook_url: docs/how-to/runbook.md#refused
          - exp_labels: {job: winnow, severity: page, cause: contradicted}
            exp_annotations:
              summary: "Problems of the kind contradicted that wait for a person: 1. See `winnow status`."
              runbook_url: docs/how-to/runbook.md#contradicted
      - {eval_time: 3m, alertname: WinnowNeedsAttention, exp_alerts: []}

  - name: a ledger that stays down pages, and a blip does not
    interval: 1m
    input_series:
      - series: 'winnow_ledger_up{job="winnow", instance="a"}'
        values: 1 0 0 1 0x10
      - series: 'winnow_ready{job="winnow", instance="a"}'
        values: 1 0 0 1 0x10
    alert_rule_test:
      - {eval_time: 10m, alertname: WinnowNoWorker, exp_alerts: []}
      - {eval_time: 2m, alertname: WinnowLedgerDown, exp_alerts: []}
      - eval_time: 10m
        alertname: WinnowLedgerDown
        exp_alerts:
          - exp_labels: {job: winnow, severity: page}
            exp_annotations:
              summary: "A worker cannot write to the ledger, and sends nothing."
              runbook_url: docs/how-to/runbook.md#ledger

  - name: a ledger that can be read but not written pages
    interval: 1m
    input_series:
      - series: 'winnow_problems{job="winnow", instance="a", kind="ledger"}'
        values: 0 1x10
    alert_rule_test:
      - {eval_time: 3m, alertname: WinnowLedgerDown, exp_alerts: []}
      - {eval_time: 7m, alertname: WinnowNeedsAttention, exp_alerts: []}
      - eval_time: 7m
        alertname: WinnowLedgerDown
        exp_alerts:
          - exp_labels: {job: winnow, severity: page}
            exp_annotations:
              summary: "A worker cannot write to the ledger, and sends nothing."
              runbook_url: docs/how-to/runbook.md#ledger

  - name: a shortfall pages, as does any kind without a rule of its own
    interval: 1m
    input_series:
      - series: 'winnow_problems{job="winnow", instance="a", kind="shortfall"}'
        values: 0 1
    alert_rule_test:
      - {eval_time: 0m, alertname: WinnowNeedsAttention, exp_alerts: []}
      - eval_time: 1m
        alertname: WinnowNeedsAttention
        exp_alerts:
          - exp_labels: {job: winnow, cause: shortfall, severity: page}
            exp_annotations:
              summary: "Problems of the kind shortfall that wait for a person: 1. See `winnow status`."
              runbook_url: docs/how-to/runbook.md#shortfall

  - name: a Temporal that stays down pages, and a blip does not
    interval: 1m
    input_series:
      - series: 'winnow_problems{job="winnow", instance="a", kind="temporal"}'
        values: 1 1 0 1x10
    alert_rule_test:
      - {eval_time: 6m, alertname: WinnowTemporalDown, exp_alerts: []}
      - {eval_time: 9m, alertname: WinnowNeedsAttention, exp_alerts: []}
      - eval_time: 9m
        alertname: WinnowTemporalDown
        exp_alerts:
          - exp_labels: {job: winnow, severity: page}
            exp_annotations:
              summary: "Temporal is out of reach while entries are open, or has lost a search attribute or a schedule."
              runbook_url: docs/how-to/runbook.md#temporal

  - name: a source that is down past give_up_after pages
    interval: 1m
    input_series:
      - series: 'winnow_problems{job="winnow", instance="a", kind="source"}'
        values: 0 1
    alert_rule_test:
      - {eval_time: 0m, alertname: WinnowSourceDown, exp_alerts: []}
      - {eval_time: 1m, alertname: WinnowNeedsAttention, exp_alerts: []}
      - eval_time: 1m
        alertname: WinnowSourceDown
        exp_alerts:
          - exp_labels: {job: winnow, severity: page}
            exp_annotations:
              summary: "The daily list cannot be fetched."
              runbook_url: docs/how-to/runbook.md#source

  - name: holiday files that are about to end make a ticket
    interval: 1m
    input_series:
      - series: 'winnow_problems{job="winnow", instance="a", kind="calendar"}'
        values: 0 1
    alert_rule_test:
      - {eval_time: 0m, alertname: WinnowCalendarEnding, exp_alerts: []}
      - {eval_time: 1m, alertname: WinnowNeedsAttention, exp_alerts: []}
      - eval_time: 1m
        alertname: WinnowCalendarEnding
        exp_alerts:
          - exp_labels: {job: winnow, severity: ticket}
            exp_annotations:
              summary: "The holiday files end within a month."
              runbook_url: docs/how-to/runbook.md#calendar

  - name: the brake pages
    interval: 1m
    input_series:
      - series: 'winnow_problems{job="winnow", instance="a", kind="brake"}'
        values: 0 1
    alert_rule_test:
      - {eval_time: 0m, alertname: WinnowBrakeOn, exp_alerts: []}
      - eval_time: 1m
        alertname: WinnowBrakeOn
        exp_alerts:
          - exp_labels: {job: winnow, severity: page}
            exp_annotations:
              summary: "The brake is on. Nothing is sent until `winnow resume`."
              runbook_url: docs/how-to/runbook.md#brake

  - name: only the death of the last worker pages
    interval: 1m
    input_series:
      - series: 'winnow_ready{job="winnow", instance="a"}'
        values: 1 1 stale
      - series: 'winnow_ready{job="winnow", instance="b"}'
        values: 1x10 stale
    alert_rule_test:
      - {eval_time: 10m, alertname: WinnowNoWorker, exp_alerts: []}
      - eval_time: 17m
        alertname: WinnowNoWorker
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "No worker is running and in touch with Temporal."
              runbook_url: docs/how-to/runbook.md#no_worker

  - name: a worker that is cut off from Temporal is no worker
    interval: 1m
    input_series:
      - series: 'winnow_ready{job="winnow", instance="a"}'
        values: 1 0x10
    alert_rule_test:
      - eval_time: 7m
        alertname: WinnowNoWorker
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations:
              summary: "No worker is running and in touch with Temporal."
              runbook_url: docs/how-to/runbook.md#no_worker

  - name: a day that never ran pages
    interval: 1m
    input_series:
      - series: 'winnow_problems{job="winnow", instance="a", kind="missing_list"}'
        values: 0 1
    alert_rule_test:
      - {eval_time: 0m, alertname: WinnowDayMissing, exp_alerts: []}
      - eval_time: 1m
        alertname: WinnowDayMissing
        exp_alerts:
          - exp_labels: {job: winnow, severity: page}
            exp_annotations:
              summary: "Scheduled dates that have no list: 1."
              runbook_url: docs/how-to/runbook.md#missing_list

  - name: a late day pages by its date
    interval: 1m
    input_series:
      - series: 'winnow_day_overdue{job="winnow", instance="a", date="2027-01-04"}'
        values: 1x10
      - series: 'winnow_day_overdue{job="winnow", instance="a", date="2027-01-05"}'
        values: 0x10
      - series: 'winnow_problems{job="winnow", instance="a", kind="overdue"}'
        values: 1x10
    alert_rule_test:
      - eval_time: 6m
        alertname: WinnowDayLate
        exp_alerts:
          - exp_labels: {job: winnow, severity: page, date: "2027-01-04"}
            exp_annotations:
              summary: "The hours of 2027-01-04 are over, and entries are still open."
              runbook_url: docs/how-to/runbook.md#overdue

  - name: a target that fails for 15 minutes makes a ticket
    interval: 1m
    input_series:
      - series: 'winnow_problems{job="winnow", instance="a", kind="undelivered_events"}'
        values: 1x20
    alert_rule_test:
      - {eval_time: 14m, alertname: WinnowEventsUndelivered, exp_alerts: []}
      - {eval_time: 16m, alertname: WinnowNeedsAttention, exp_alerts: []}
      - eval_time: 16m
        alertname: WinnowEventsUndelivered
        exp_alerts:
          - exp_labels: {job: winnow, severity: ticket}
            exp_annotations:
              summary: "A notify target has not taken its events for 15 minutes."
              runbook_url: docs/how-to/runbook.md#undelivered_events

  - name: the lake's problems and a lasting lag make tickets
    interval: 1m
    input_series:
      - series: 'winnow_problems{job="winnow", instance="a", kind="archive"}'
        values: 1x200
      - series: 'winnow_archive_lag{job="winnow", instance="a", topic="clicks"}'
        values: 50000x200
      - series: 'winnow_archive_lag{job="winnow", instance="a", topic="orders"}'
        values: 3x200
    alert_rule_test:
      - {eval_time: 2h, alertname: WinnowArchiveLag, exp_alerts: []}
      - {eval_time: 2h, alertname: WinnowNeedsAttention, exp_alerts: []}
      - eval_time: 2h
        alertname: WinnowArchiveProblem
        exp_alerts:
          - exp_labels: {job: winnow, severity: ticket}
            exp_annotations:
              summary: The lake is behind, or lacks records. See `winnow status`.
              runbook_url: docs/how-to/runbook.md#archive
      - eval_time: 3h5m
        alertname: WinnowArchiveLag
        exp_alerts:
          - exp_labels: {job: winnow, severity: ticket, topic: clicks}
            exp_annotations:
              summary: "The lake has not caught up with the topic clicks for three hours."
              runbook_url: docs/how-to/runbook.md#archive

  - name: a return rate over 5% is a ticket, and one under it is not
    interval: 1m
    input_series:
      - series: 'winnow_entries{job="winnow", outcome="collected"}'
        values: 0+100x200
      - series: 'winnow_bank_entries{job="winnow", bank="returned"}'
        values: 0+2x80 200+40x119
    alert_rule_test:
      - {eval_time: 80m, alertname: WinnowReturnRateHigh, exp_alerts: []}
      - eval_time: 200m
        alertname: WinnowReturnRateHigh
        exp_alerts:
          - exp_labels: {job: winnow, severity: ticket}
            exp_annotations:
              summary: Over 5% of the last week's debits came back.
              runbook_url: docs/how-to/runbook.md#return_rate
