#!/usr/bin/env bash
# `ingest` against Confluent's Python client, on a bundle that pyarrow wrote, and on real S2AND files.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source .ci/lib.sh
start_dev "$@"

# ingest PREFIX ARGUMENT...: prints the summary as JSON.
ingest() {
  bin/byline ingest "${CLUSTER[@]}" --json --topic-prefix "$@"
}

# records PREFIX: each record's topic, partition, key and Avro bytes, in order. The schema ids differ, and are left out.
records() {
  python - "$BOOTSTRAP" "$1" <<'PYTHON'
import sys
from confluent_kafka import Consumer, TopicPartition

servers, prefix = sys.argv[1:]
consumer = Consumer({"bootstrap.servers": servers, "group.id": "check", "enable.auto.commit": False,
                     "enable.partition.eof": True, "fetch.wait.max.ms": 10})
parts = [TopicPartition(prefix + name, n, 0) for name in ("signatures", "papers", "seed-changes") for n in range(12)]
consumer.assign(parts)
rows, unfinished = [], len(parts)
while unfinished:
    message = consumer.poll(30)
    if message.error():
        unfinished -= 1
    else:
        rows.append((message.topic().removeprefix(prefix), message.partition(), message.offset(), message.key(),
                     message.value()[5:].hex()))
for row in sorted(rows):
    print(*row)
PYTHON
}

echo "JSON Lines give the very bytes, partitions and order that Python's serializer gives"
python "$SHARED/tools/workload.py" --signatures 1000 --blocks 10 --churn 1 >"$WORK/events.jsonl"
python "$SHARED/tools/produce.py" "$WORK/events.jsonl" "${CLUSTER[@]}"
gzip -1 <"$WORK/events.jsonl" | ingest java. -
records byline. >"$WORK/python.txt"
records java. >"$WORK/java.txt"
[[ $(wc -l <"$WORK/java.txt") == $(wc -l <"$WORK/events.jsonl") ]] || fail "ingest lost or repeated events"
cmp "$WORK/python.txt" "$WORK/java.txt" || fail "ingest and produce.py sent different records"

echo "A bundle that pyarrow wrote, ingested from S3 and built again, has the same tables"
python "$SHARED/tools/baseline.py" --bootstrap-servers "$BOOTSTRAP" --output "$WORK/first"
start_minio bucket
python - "$WORK/first" <<'PYTHON'
import json, os, sys
from pathlib import Path
from pyarrow.fs import S3FileSystem

store = S3FileSystem(endpoint_override=os.environ["AWS_ENDPOINT_URL"], region="us-east-1",
                     access_key=os.environ["AWS_ACCESS_KEY_ID"], secret_key=os.environ["AWS_SECRET_ACCESS_KEY"])
for file in [*Path(sys.argv[1]).glob("*/*.arrow"), *Path(sys.argv[1]).glob("*/manifest.json")]:
    content = file.read_bytes()
    if file.suffix == ".json":  # The baseline does not name its manifests' schema.
        content = json.dumps(json.loads(content) | {"schema": "feature_block_arrow_v2"}).encode()
    with store.open_output_stream(f"bucket/bundle/{file.parent.name}/{file.name}") as out:
        out.write(content)
PYTHON
ingest arrow. s3://bucket/bundle
python "$SHARED/tools/baseline.py" --bootstrap-servers "$BOOTSTRAP" --topic-prefix arrow. --output "$WORK/second"
diff -r "$WORK/first" "$WORK/second" || fail "the bundle changed on its way through ingest"

echo "Real S2AND folders are sent whole"
ingest real. "$SHARED/data/s2-papers" | grep '"signatures":8051,"papers":8005,' || fail "s2-papers was not sent whole"
ingest real. "$SHARED/data/dummy" | grep '"signatures":9,"papers":7,"vectors":0,"seeds":3,' || fail "dummy was not sent whole"
ingest real. "$SHARED/data/qian" | grep '"signatures":6542,.*no papers.json.*withheld' || fail "qian needs its note"
