#!/usr/bin/env bash
# `byline dev` serves Confluent's own clients, keeps its topics and schemas through kill -9, and stops cleanly.
set -euo pipefail
source .ci/lib.sh

python "$SHARED/tools/workload.py" --signatures 200 --churn 1 >"$WORK/events.jsonl"
start_dev
python "$SHARED/tools/produce.py" "$WORK/events.jsonl" "${CLUSTER[@]}"
kill -9 "$DEV_PID"
wait "$DEV_PID" 2>/dev/null || true

start_dev --output "$WORK/out" --window 1s
await_server "$DEV_PID" "$WORK/dev.err" test -f "$WORK/out/manifest.json"
stop_dev || fail "SIGTERM did not end dev with status 0: $(cat "$WORK/dev.err")"

bin/byline dev --data-dir "$WORK/dev" --port 0 --registry-port 0 --output "$WORK/out" --once
python "$SHARED/tools/check_bundle.py" "$WORK/out" --events "$WORK/events.jsonl"
