# Each runbook link is relative to the repository's root. Test with: promtool test rules alerts_test.yml
# Every worker reports the same ledger, so the rules fold the workers together.
groups:
  - name: winnow
    rules:
      - alert: WinnowNeedsAttention
        expr: max by (job, cause) (winnow_batches_needing_attention) > 0
        labels: {severity: page}
        annotations:
          summary: "Batches that wait for a person, cause {{ $labels.cause }}: {{ $value }}. See `winnow status`."
          runbook_url: "docs/runbook.md#{{ $labels.cause }}"

      - alert: WinnowLedgerDown
        expr: min by (job) (winnow_ledger_up) == 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: A worker cannot read the ledger, and sends nothing.
          runbook_url: docs/runbook.md#ledger

      # A fetch that fails is made again at least every 5 minutes.
      - alert: WinnowSourceDown
        expr: sum by (job) (increase(temporal_activity_execution_failed_total{job="winnow", activity_type="Fetch"}[10m])) > 0
        for: 20m
        labels: {severity: page}
        annotations:
          summary: The daily list cannot be fetched.
          runbook_url: docs/runbook.md#source

      - alert: WinnowBrakeOn
        expr: max by (job) (winnow_brake) == 1
        labels: {severity: page}
        annotations:
          summary: The brake is on. Nothing is sent until `winnow resume`.
          runbook_url: docs/runbook.md#the-brake

      # A worker that is gone, or that cannot reach Temporal, collects nothing and reports no trouble.
      - alert: WinnowNoWorker
        expr: absent(winnow_ready == 1) unless on () winnow_ledger_up == 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: No worker is running and in touch with Temporal.
          runbook_url: docs/runbook.md#no-worker

      - alert: WinnowDayMissing
        expr: max by (job) (winnow_scheduled_list_missing) == 1
        labels: {severity: page}
        annotations:
          summary: The last scheduled date has no list.
          runbook_url: docs/runbook.md#a-day-is-late-or-missing

      - alert: WinnowDayLate
        expr: max by (job, date) (winnow_day_overdue) == 1
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "The hours of {{ $labels.date }} are over, and entries are still open."
          runbook_url: docs/runbook.md#a-day-is-late-or-missing

      - alert: WinnowEventsUndelivered
        expr: max by (job) (winnow_oldest_undelivered_event_age_seconds) > 900
        labels: {severity: ticket}
        annotations:
          summary: A notify target has left an event untaken for 15 minutes.
          runbook_url: docs/runbook.md#undelivered-events
