# Each runbook link is relative to the repository's root. Test with: promtool test rules alerts_test.yml
# winnow_problems counts what `winnow status` lists. Every worker reports the same, so the rules fold the workers together.
groups:
  - name: winnow
    rules:
      # Every kind of problem that has no rule of its own below.
      - alert: WinnowNeedsAttention
        expr: >-
          max by (job, cause) (label_replace(
            winnow_problems{kind!~"ledger|temporal|no_worker|source|brake|missing_list|overdue|calendar|undelivered_events|archive"},
            "cause", "$1", "kind", "(.+)")) > 0
        labels: {severity: page}
        annotations:
          summary: "Problems of the kind {{ $labels.cause }} that wait for a person: {{ $value }}. See `winnow status`."
          runbook_url: "docs/how-to/runbook.md#{{ $labels.cause }}"

      # A frozen ledger gives no list of problems, so winnow_ledger_up counts too.
      - alert: WinnowLedgerDown
        expr: max by (job) (winnow_problems{kind="ledger"}) > 0 or min by (job) (winnow_ledger_up) == 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: A worker cannot write to the ledger, and sends nothing.
          runbook_url: docs/how-to/runbook.md#ledger

      - alert: WinnowTemporalDown
        expr: max by (job) (winnow_problems{kind="temporal"}) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: Temporal is out of reach while entries are open, or has lost a search attribute or a schedule.
          runbook_url: docs/how-to/runbook.md#temporal

      - alert: WinnowSourceDown
        expr: max by (job) (winnow_problems{kind="source"}) > 0
        labels: {severity: page}
        annotations:
          summary: The daily list cannot be fetched.
          runbook_url: docs/how-to/runbook.md#source

      - alert: WinnowBrakeOn
        expr: max by (job) (winnow_problems{kind="brake"}) > 0
        labels: {severity: page}
        annotations:
          summary: The brake is on. Nothing is sent until `winnow resume`.
          runbook_url: docs/how-to/runbook.md#brake

      # A worker that is gone, or that cannot reach Temporal, collects nothing and may report no problem.
      - alert: WinnowNoWorker
        expr: >-
          (absent(winnow_ready == 1) or max(winnow_problems{kind="no_worker"}) > 0)
          unless on () winnow_ledger_up == 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: No worker is running and in touch with Temporal.
          runbook_url: docs/how-to/runbook.md#no_worker

      - alert: WinnowDayMissing
        expr: max by (job) (winnow_problems{kind="missing_list"}) > 0
        labels: {severity: page}
        annotations:
          summary: "Scheduled dates that have no list: {{ $value }}."
          runbook_url: docs/how-to/runbook.md#missing_list

      # The second gauge adds the date.
      - alert: WinnowDayLate
        expr: max by (job, date) (winnow_day_overdue) == 1 and on (job) winnow_problems{kind="overdue"} > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "The hours of {{ $labels.date }} are over, and entries are still open."
          runbook_url: docs/how-to/runbook.md#overdue

      - alert: WinnowCalendarEnding
        expr: max by (job) (winnow_problems{kind="calendar"}) > 0
        labels: {severity: ticket}
        annotations:
          summary: The holiday files end within a month.
          runbook_url: docs/how-to/runbook.md#calendar

      - alert: WinnowEventsUndelivered
        expr: max by (job) (winnow_problems{kind="undelivered_events"}) > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: A notify target has not taken its events for 15 minutes.
          runbook_url: docs/how-to/runbook.md#undelivered_events

      - alert: WinnowArchiveProblem
        expr: max by (job) (winnow_problems{kind="archive"}) > 0
        labels: {severity: ticket}
        annotations:
          summary: The lake is behind, or lacks records. See `winnow status`.
          runbook_url: docs/how-to/runbook.md#archive

      # A small lag is normal on a topic whose producers use transactions.
      - alert: WinnowArchiveLag
        expr: max by (job, topic) (winnow_archive_lag) > 10000
        for: 3h
        labels: {severity: ticket}
        annotations:
          summary: "The lake has not caught up with the topic {{ $labels.topic }} for three hours."
          runbook_url: docs/how-to/runbook.md#archive

      # An unmatched return pages through WinnowNeedsAttention.
      - alert: WinnowReturnRateHigh
        expr: >-
          (max by (job) (delta(winnow_bank_entries{bank="returned"}[7d])) >= 20)
            > 0.05 * max by (job) (delta(winnow_entries{outcome="collected"}[7d]))
        for: 1h
        labels: {severity: ticket}
        annotations:
          summary: Over 5% of the last week's debits came back.
          runbook_url: docs/how-to/runbook.md#return_rate
