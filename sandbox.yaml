# For `./winnow sandbox` only. It has a task queue and a ledger of its own, so that nothing tried
# here counts against a real provider. Write a new winnow.yaml for that: see docs/reference/configuration.md.
task_queue: sandbox
provider:
  url: http://127.0.0.1:8750/process-user-ids
  request: '{debits: $debits}'
  reply:
    # The sandbox also says why it names a user. The default protocol needs no `reply`.
    rejected: '.user_ids_with_error[] as $id | {user_id: $id, reason: .reasons[$id | tostring]}'
    others: not_charged
source:
  url: http://127.0.0.1:8750/debts?date={date}
statements:
  url: http://127.0.0.1:8750/statement
retries:
  reasons: [AM04]
  after: [1m]
calendar:
  zone: UTC
  weekend: [] # The sandbox never closes.
ledger:
  url: jdbc:sqlite:sandbox.db
