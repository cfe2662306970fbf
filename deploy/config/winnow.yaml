# The worker's configuration under Compose. docs/reference/configuration.md lists every setting.
provider:
  url: ${PROVIDER_URL}
  headers:
    Authorization: Bearer ${PROVIDER_TOKEN}
  timeout: 30s # If you raise it, raise stop_grace_period in compose.yaml too.
source:
  url: ${SOURCE_URL}
calendar:
  zone: ${CALENDAR_ZONE}
  holidays: [] # List your bank's, or put a file in this folder and name it under `ics`.
# Once this is set, money is collected every day with nobody asking.
# schedule:
#   cron: "0 9 * * *"
ledger:
  url: jdbc:postgresql://postgres/winnow?user=winnow&password=${POSTGRES_PASSWORD}
monitoring:
  listen: 0.0.0.0:9464
# With `docker compose --profile lake up`, this fills the bucket `lake` in MinIO. See docs/how-to/lake.md.
# lake:
#   url: s3://lake/winnow
#   topics: ".*"
# kafka:
#   bootstrap.servers: kafka:19092
