#!/usr/bin/env bash
# One history, sent in parts under three partitioners, gives the same tables through `run`, with a restart and lost
# state on the way, and through `replay`.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source .ci/lib.sh
live=$WORK/live window=1

# send PART PARTITIONER: also adds the part to the history so far.
send() {
  python "$SHARED/tools/produce.py" "$WORK/$1" --partitioner "$2" "${CLUSTER[@]}"
  cat "$WORK/$1" >>"$WORK/history"
}

matches() {
  python "$SHARED/tools/check_bundle.py" "$1" --events "$2"
}

bundles() {
  python .ci/checks/bundles.py "$@"
}

# Every file of a bundle, with what any write would change.
files() {
  find "$1" -type f -not -name '.*' -printf '%P %i %s %T@\n' | sort
}

python "$SHARED/tools/workload.py" --signatures 1200 --blocks 40 --churn 1 >"$WORK/events"
split -n l/3 -d "$WORK/events" "$WORK/part"
# shellcheck disable=SC2119 # it needs no option
start_dev
run=(bin/byline run --output "$live" --state-dir "$WORK/state" --tasks 4 "${CLUSTER[@]}")

echo "A live run publishes the first part"
"${run[@]}" --window "${window}s" >"$WORK/run.out" 2>"$WORK/run.err" &
run_pid=$!
trap 'kill "$run_pid" 2>/dev/null || true; stop_servers' EXIT
send part00 murmur2_random
await_server "$run_pid" "$WORK/run.err" test -f "$live/manifest.json"
await_server "$run_pid" "$WORK/run.err" matches "$live" "$WORK/history" >/dev/null

echo "A seed change on an idle topic writes the seed table and the manifest, and no more"
PYTHONPATH=$SHARED/tools python .ci/checks/idle_seed.py "$live" --window "$window" "${CLUSTER[@]}" >>"$WORK/history"
cp "$WORK/history" "$WORK/early-history"

echo "SIGTERM stops it cleanly"
kill "$run_pid"
wait "$run_pid" || fail "SIGTERM ended run with status $?: $(cat "$WORK/run.err")"
grep -q '^datasets' "$WORK/run.out" || fail "run printed no summary"
! grep -E 'ERROR|Exception' "$WORK/run.err" || fail "run logged an error"
bundles digests "$live" >"$WORK/early-digests"
cut=$(python -c 'from datetime import UTC, datetime; print(datetime.now(UTC).isoformat(timespec="milliseconds"))')

echo "A restart takes up the second part, and one without its state folder the third"
send part01 consistent_random
"${run[@]}" --once >/dev/null
matches "$live" "$WORK/history"
send part02 fnv1a_random
rm -r "$WORK/state"
"${run[@]}" --once >/dev/null
matches "$live" "$WORK/history"
bundles spread "$live" || fail "no block came through several partitions of a topic, so the partitioners were not tried"

echo "A second run --once writes nothing"
files "$live" >"$WORK/files"
"${run[@]}" --once >/dev/null
files "$live" | diff "$WORK/files" - || fail "a run with nothing new wrote files"

echo "replay gives the same bytes"
bin/byline replay --output "$WORK/replayed" "${CLUSTER[@]}" >/dev/null
matches "$WORK/replayed" "$WORK/history"
bundles digests "$live" >"$WORK/digests"
bundles digests "$WORK/replayed" | diff "$WORK/digests" - || fail "run and replay wrote different tables"

echo "replay --until gives what run had published then"
bin/byline replay --output "$WORK/early" --until "$cut" "${CLUSTER[@]}" >/dev/null
matches "$WORK/early" "$WORK/early-history"
bundles digests "$WORK/early" | diff "$WORK/early-digests" - || fail "replay --until wrote other tables than run had"

echo "replay --block gives that block alone"
block=$(head -1 "$WORK/history" | cut -d'"' -f4)
grep -F "{\"block\": \"$block\"," "$WORK/history" >"$WORK/block-history"
bin/byline replay --output "$WORK/one" --block "$block" "${CLUSTER[@]}" >/dev/null
matches "$WORK/one" "$WORK/block-history" | grep -x '1 datasets, 0 faults' || fail "replay --block wrote something else"
bundles digests "$WORK/one" >"$WORK/block-digests"
! grep -vxFf "$WORK/digests" "$WORK/block-digests" || fail "replay --block wrote other tables than run"
