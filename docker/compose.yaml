# Kafka, a schema registry, MinIO and two instances of Byline, for trying things out. Ports are open to this machine only.
name: byline

x-byline: &byline
  build:
    context: ..
    dockerfile: docker/Dockerfile
  command: [run]
  restart: on-failure
  stop_grace_period: 1m
  environment:
    BYLINE_BOOTSTRAP_SERVERS: kafka:19092
    BYLINE_SCHEMA_REGISTRY: http://registry:8081
    BYLINE_OUTPUT: s3://bundles/live
    BYLINE_WINDOW: 5s
    BYLINE_HTTP_PORT: "8080"
    BYLINE_HTTP_HOST: 0.0.0.0
    AWS_ENDPOINT_URL: http://minio:9000
    AWS_REGION: us-east-1
    AWS_ACCESS_KEY_ID: &user byline
    AWS_SECRET_ACCESS_KEY: &password ${MINIO_PASSWORD:-byline-example}
    AWS_EC2_METADATA_DISABLED: "true"
  depends_on:
    kafka: {condition: service_healthy}
    registry: {condition: service_started}
    minio: {condition: service_started}

services:
  kafka:
    image: apache/kafka:4.4.0
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,NETWORK://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,NETWORK://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,NETWORK:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: NETWORK
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 10s
      retries: 12

  registry:
    image: confluentinc/cp-schema-registry:8.0.0
    ports: ["127.0.0.1:8081:8081"]
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: kafka:19092
    depends_on:
      kafka: {condition: service_healthy}

  minio:
    image: minio/minio:RELEASE.2025-09-07T16-13-09Z
    # A folder that is there at the start is a bucket.
    entrypoint: [sh, -c, "mkdir -p /data/bundles && exec minio server /data"]
    ports: ["127.0.0.1:9000:9000"]
    volumes: ["minio:/data"]
    environment:
      MINIO_ROOT_USER: *user
      MINIO_ROOT_PASSWORD: *password

  byline-1:
    <<: *byline
    ports: ["127.0.0.1:8091:8080"]
    volumes: ["byline-1:/var/lib/byline"]

  byline-2:
    <<: *byline
    ports: ["127.0.0.1:8092:8080"]
    volumes: ["byline-2:/var/lib/byline"]

volumes:
  kafka:
  minio:
  byline-1:
  byline-2:
