# One machine: Winnow, PostgreSQL, Temporal with its Web UI, and Prometheus. See docs/how-to/deployment.md.
name: winnow

x-password: &password ${POSTGRES_PASSWORD:?Set it in deploy/.env}

services:
  worker:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    # Above provider.timeout plus 20 s. A worker that is killed in a call leaves its batch in doubt.
    stop_grace_period: 60s
    mem_limit: 1g
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      POSTGRES_PASSWORD: *password
      PROVIDER_URL: ${PROVIDER_URL:?Set it in deploy/.env}
      PROVIDER_TOKEN: ${PROVIDER_TOKEN:?Set it in deploy/.env}
      SOURCE_URL: ${SOURCE_URL:?Set it in deploy/.env}
      CALENDAR_ZONE: ${CALENDAR_ZONE:?Set it in deploy/.env}
      # These point at the MinIO of the lake profile, and are used only if `lake` is configured.
      AWS_ENDPOINT_URL: http://minio:9000
      AWS_REGION: us-east-1
      AWS_ACCESS_KEY_ID: winnow
      AWS_SECRET_ACCESS_KEY: ${MINIO_PASSWORD:-}
      AWS_EC2_METADATA_DISABLED: "true"
    volumes:
      - ./config:/etc/winnow:ro
    depends_on:
      # These also make Compose stop the worker first, so that it can store its last replies.
      postgres:
        condition: service_healthy
      temporal:
        condition: service_started
      temporal-namespace:
        condition: service_completed_successfully

  postgres:
    image: postgres:16
    restart: unless-stopped
    # Temporal may take 60 connections, as limited below. A worker or a command takes up to 11.
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: winnow
      POSTGRES_PASSWORD: *password
    configs:
      - source: databases
        target: /docker-entrypoint-initdb.d/databases.sql
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that runs the first scripts listens only on its socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, winnow]
      interval: 3s
      retries: 40

  temporal-schema:
    image: temporalio/admin-tools:1.31.0
    environment:
      SQL_PASSWORD: *password
    entrypoint: [sh, -ec]
    command:
      - |
        migrate() {
          tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u winnow --db $$1"
          $$tool setup-schema -v 0.0
          $$tool update-schema -d /etc/temporal/schema/postgresql/v12/$$2/versioned
        }
        migrate temporal temporal
        migrate temporal_visibility visibility
    depends_on:
      postgres:
        condition: service_healthy

  temporal:
    image: temporalio/server:1.31.0
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: winnow
      POSTGRES_PWD: *password
      # For each of its four services. The defaults add up to 120, and could shut the ledger out.
      SQL_MAX_CONNS: 10
      SQL_MAX_IDLE_CONNS: 10
      SQL_VIS_MAX_CONNS: 5
      SQL_VIS_MAX_IDLE_CONNS: 5
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/dynamic.yaml
    configs:
      - source: temporal
        target: /etc/temporal/dynamic.yaml
    # Whoever reaches Temporal can start a collection, and it asks for no password.
    ports: ["127.0.0.1:7233:7233"]
    depends_on:
      temporal-schema:
        condition: service_completed_successfully

  temporal-namespace:
    image: temporalio/admin-tools:1.31.0
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    entrypoint: [sh, -c]
    command:
      - |
        for try in $$(seq 60); do
          temporal operator namespace describe --namespace default >/dev/null && exit
          temporal operator namespace create --namespace default --retention 720h
          sleep 2
        done
        exit 1
    depends_on: [temporal]

  temporal-ui:
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    ports: ["127.0.0.1:8233:8080"]
    depends_on: [temporal]

  prometheus:
    image: prom/prometheus:v2.42.0
    restart: unless-stopped
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]

  kafka:
    profiles: [lake]
    image: apache/kafka:4.1.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes:
      - kafka:/var/lib/kafka/data
    ports: ["127.0.0.1:9092:9092"]

  minio:
    profiles: [lake]
    image: quay.io/minio/minio:RELEASE.2025-04-22T22-12-26Z
    restart: unless-stopped
    environment:
      MINIO_ROOT_USER: winnow
      MINIO_ROOT_PASSWORD: ${MINIO_PASSWORD:-}
    # A folder in its data folder is a bucket.
    entrypoint: [sh, -ec]
    command:
      - |
        : "$${MINIO_ROOT_PASSWORD:?Set MINIO_PASSWORD in deploy/.env}"
        mkdir -p /data/lake
        exec minio server /data
    volumes:
      - minio:/data
    ports: ["127.0.0.1:9000:9000"]

configs:
  databases:
    content: |
      CREATE DATABASE temporal;
      CREATE DATABASE temporal_visibility;
  temporal:
    # Each refusal is a new run of one workflow, and by default those are a second apart.
    # An eager activity goes straight to the worker that asked for it, without a turn on the queue.
    content: |
      history.workflowIdReuseMinimalInterval:
        - value: 0s
      system.enableActivityEagerExecution:
        - value: true

volumes:
  postgres:
  prometheus:
  kafka:
  minio:
