rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: each cause pages once, however many workers report it
    interval: 1m
    input_series:
      - series: 'winnow_batches_needing_attention{job="winnow", instance="a", cause="in_doubt"}'
        values: 0 2 2 0
      - series: 'winnow_batches_needing_attention{job="winnow", instance="b", cause="in_doubt"}'
        values: 0 2 2 0
      - series: 'winnow_batches_needing_attention{job="winnow", instance="a", cause="refused"}'
        values: 0 0 1 0
      - series: 'winnow_batches_needing_attention{job="winnow", instance="a", cause="contradicted"}'
        values: 0 0 1 0
    alert_rule_test:
      - {eval_time: 0m, alertname: WinnowNeedsAttention, exp_alerts: []}
      - eval_time: 2m
        alertname: WinnowNeedsAttention
        exp_alerts:
          - exp_labels: {job: winnow, severity: page, cause: in_doubt}
            exp_annotations:
              summary: "Batches that wait for a person, cause in_doubt: 2. See `winnow status`."
              runbook_url: docs/runbook.md#in_doubt
          - exp_labels: {job: winnow, severity: page, cause: refused}
            exp_annotations:
              summary: "Batches that wait for a person, cause refused: 1. See `winnow status`."
              runbook_url: docs/runbook.md#refused
          - exp_labels: {job: winnow, severity: page, cause: contradicted}
            exp_annotations:
              summary: "Batches that wait for a person, cause contradicted: 1. See `winnow status`."
              runbook_url: docs/runbook.md#contradicted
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
              summary: "A worker cannot read the ledger, and sends nothing."
              runbook_url: docs/runbook.md#ledger

  - name: a source that stays down pages
    interval: 1m
    input_series:
      - series: 'temporal_activity_execution_failed_total{job="winnow", instance="a", activity_type="Fetch"}'
        values: 1+0.2x40
    alert_rule_test:
      - eval_time: 30m
        alertname: WinnowSourceDown
        exp_alerts:
          - exp_labels: {job: winnow, severity: page}
            exp_annotations:
              summary: "The daily list cannot be fetched."
              runbook_url: docs/runbook.md#source

  - name: a source that comes back does not page
    interval: 1m
    input_series:
      - series: 'temporal_activity_execution_failed_total{job="winnow", instance="a", activity_type="Fetch"}'
        values: 1 2 3 4x40
    alert_rule_test:
      - {eval_time: 10m, alertname: WinnowSourceDown, exp_alerts: []}
      - {eval_time: 30m, alertname: WinnowSourceDown, exp_alerts: []}

  - name: the brake pages
    interval: 1m
    input_series:
      - series: 'winnow_brake{job="winnow", instance="a"}'
        values: 0 1
    alert_rule_test:
      - {eval_time: 0m, alertname: WinnowBrakeOn, exp_alerts: []}
      - eval_time: 1m
        alertname: WinnowBrakeOn
        exp_alerts:
          - exp_labels: {job: winnow, severity: page}
            exp_annotations:
              summary: "The brake is on. Nothing is sent until `winnow resume`."
              runbook_url: docs/runbook.md#the-brake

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
              runbook_url: docs/runbook.md#no-worker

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
              runbook_url: docs/runbook.md#no-worker

  - name: a day that never ran pages
    interval: 1m
    input_series:
      - series: 'winnow_scheduled_list_missing{job="winnow", instance="a"}'
        values: 0 1
    alert_rule_test:
      - {eval_time: 0m, alertname: WinnowDayMissing, exp_alerts: []}
      - eval_time: 1m
        alertname: WinnowDayMissing
        exp_alerts:
          - exp_labels: {job: winnow, severity: page}
            exp_annotations:
              summary: "The last scheduled date has no list."
              runbook_url: docs/runbook.md#a-day-is-late-or-missing

  - name: a late day pages by its date
    interval: 1m
    input_series:
      - series: 'winnow_day_overdue{job="winnow", instance="a", date="2027-01-04"}'
        values: 1x10
      - series: 'winnow_day_overdue{job="winnow", instance="a", date="2027-01-05"}'
        values: 0x10
    alert_rule_test:
      - eval_time: 6m
        alertname: WinnowDayLate
        exp_alerts:
          - exp_labels: {job: winnow, severity: page, date: "2027-01-04"}
            exp_annotations:
              summary: "The hours of 2027-01-04 are over, and entries are still open."
              runbook_url: docs/runbook.md#a-day-is-late-or-missing

  - name: an event that waits for 15 minutes makes a ticket
    interval: 1m
    input_series:
      - series: 'winnow_oldest_undelivered_event_age_seconds{job="winnow", instance="a"}'
        values: 0+60x20
    alert_rule_test:
      - {eval_time: 14m, alertname: WinnowEventsUndelivered, exp_alerts: []}
      - eval_time: 16m
        alertname: WinnowEventsUndelivered
        exp_alerts:
          - exp_labels: {job: winnow, severity: ticket}
            exp_annotations:
              summary: "A notify target has left an event untaken for 15 minutes."
              runbook_url: docs/runbook.md#undelivered-events
