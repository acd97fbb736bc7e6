#!/usr/bin/env bash
# `ingest` against Confluent's Python client, and on real S2AND files.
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
python "$SHARED/tools/workload.py" --signatures 1000 --churn 1 >"$WORK/events.jsonl"
python "$SHARED/tools/produce.py" "$WORK/events.jsonl" "${CLUSTER[@]}"
gzip -1 <"$WORK/events.jsonl" | ingest java. -
records byline. >"$WORK/python.txt"
records java. >"$WORK/java.txt"
[[ $(wc -l <"$WORK/java.txt") == $(wc -l <"$WORK/events.jsonl") ]] || fail "ingest lost or repeated events"
cmp "$WORK/python.txt" "$WORK/java.txt" || fail "ingest and produce.py sent different records"

echo "Real S2AND folders are sent whole"
ingest real. "$SHARED/data/s2-papers" | grep '"signatures":8051,"papers":8005,' || fail "s2-papers was not sent whole"
ingest real. "$SHARED/data/dummy" | grep '"signatures":9,"papers":7,"vectors":0,"seeds":3,' || fail "dummy was not sent whole"
ingest real. "$SHARED/data/qian" | grep '"signatures":6542,.*no papers.json.*withheld' || fail "qian needs its note"
