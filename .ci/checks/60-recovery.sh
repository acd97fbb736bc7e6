#!/usr/bin/env bash
# Two runbooks against a running topology: a bad deployment is found and undone, and a person leaves the bundle.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source .ci/lib.sh
export JAVA_OPTS=-XX:TieredStopAtLevel=1
live=$WORK/live
start_dev --load sample/events.jsonl --output "$live" --window 200ms --grace 0 --tasks 2

await() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || { cat "$WORK/dev.err" >&2 && fail "never true: $*"; }
    sleep 0.2
  done
}

# The digest of each table file that the block "a quill" names.
digests() {
  python - "$live/a_quill" <<'PYTHON'
import hashlib, json, pathlib, sys

dataset = pathlib.Path(sys.argv[1])
try:
    for key, path in sorted(json.loads((dataset / "manifest.json").read_bytes())["paths"].items()):
        print(key, hashlib.sha256((dataset / path).read_bytes()).hexdigest())
except FileNotFoundError:
    print("between generations")
PYTHON
}

has() { grep -Eqs "$1" "$live/a_quill/manifest.json"; }
is_restored() { [[ $(digests) == "$good" ]]; }
is_running() { [[ $(bin/byline status "${CLUSTER[@]}") == *"running on 1 instance"*": 2 tasks"* ]]; }
is_gone() { ! grep -rqaF "$1" "$live"; }

bin/byline replay --output "$WORK/good" --block "a quill" "${CLUSTER[@]}" >/dev/null
good=$(live=$WORK/good digests)
[[ $good == *cluster_seeds* ]] || fail "the sample's block has no seeds"
await is_restored

echo "A bad deployment, with versions, is explained"
since=$(python -c 'import time; print(time.time_ns() // 1_000_000)')
bin/byline ingest - "${CLUSTER[@]}" <<'EVENTS'
{"block": "a quill", "type": "signature", "signature_id": "s1", "paper_id": "lost", "author_position": 0, "version": 7}
{"block": "a quill", "type": "paper", "paper_id": "p2", "deleted": true}
{"block": "a quill", "type": "seed", "signature_id": "s6", "cluster_id": "wrong", "version": 7}
EVENTS
await has '"signature_count": ?4'
bin/byline inspect "$live" --block "a quill" --signature s1 "${CLUSTER[@]}" | tee "$WORK/why"
grep -q '^signature "s1" is withheld: it waits for metadata of the paper "lost"' "$WORK/why" || fail "no explanation"

echo "A block's summary loads no Kafka or cloud class"
JAVA_OPTS="-Xlog:class+load:file=$WORK/classes" bin/byline inspect "$live" --block "a quill" "${CLUSTER[@]}"
grep -q byline.cli.operate.BlockReport "$WORK/classes" || fail "the loaded classes were not logged"
if grep -E 'org\.apache\.kafka|software\.amazon|com\.google\.cloud' "$WORK/classes"; then fail "inspect loads those"; fi

echo "Its revert restores every byte"
bin/byline revert --since "$since" "${CLUSTER[@]}" | bin/byline ingest - "${CLUSTER[@]}"
await is_restored
await is_running

echo "Deletes take a person's text out of every file of the bundle"
if is_gone ada-quill; then fail "there is nothing to erase"; fi
bin/byline revert --since 0 --block "a quill" "${CLUSTER[@]}" | grep -E 'signature_id":"(s1|s3)"' |
  bin/byline ingest - "${CLUSTER[@]}"
await is_gone ada-quill
await has '"signature_count": ?4'
