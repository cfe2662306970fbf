# Works as it is with `./winnow sandbox`. docs/configuration.md lists every setting.
provider:
  url: http://127.0.0.1:8750/process-user-ids
  reply:
    # The sandbox also says why it names a user. The default protocol needs no `reply`.
    rejected: '.user_ids_with_error[] as $id | {user_id: $id, reason: .reasons[$id | tostring]}'
    others: not_charged
source:
  url: http://127.0.0.1:8750/get-list-of-user-ids
calendar:
  zone: UTC
  weekend: [] # The sandbox never closes. For a real bank, remove this line and list its holidays.
ledger:
  url: jdbc:sqlite:winnow.db
