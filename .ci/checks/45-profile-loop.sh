#!/usr/bin/env bash
# The example loop against a running topology: predictions arrive, people overrule them, and the loop comes to rest.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source .ci/lib.sh
example=examples/profile-loop
start_dev --load sample/events.jsonl --output "$WORK/live" --window 500ms

python "$example/loop.py" "$WORK/live" --copy "$WORK/copy" "${CLUSTER[@]}" >"$WORK/loop.log" 2>&1 &
loop=$!
trap 'kill "$loop" || true; stop_servers' EXIT

# holds CONDITION: whether all signatures have a seed, and a Python condition holds of `seed`, their clusters by id.
holds() {
  python - "$WORK/live" "$1" <<'PYTHON'
import json, pathlib, sys
import pyarrow as pa

seed, signatures = {}, 0
for path in pathlib.Path(sys.argv[1]).glob("*/manifest.json"):
    manifest = json.loads(path.read_bytes())
    signatures += manifest["signature_count"]
    if "cluster_seeds" in manifest["paths"]:
        rows = pa.ipc.open_file(path.parent / manifest["paths"]["cluster_seeds"]).read_all().to_pydict()
        seed.update(zip(rows["signature_id"], rows["cluster_id"]))
sys.exit(not (len(seed) == signatures == 16 and eval(sys.argv[2])))
PYTHON
}

await() {
  local deadline=$((SECONDS + 120))
  until holds "$1"; do
    if ! kill -0 "$loop" || ((SECONDS > deadline)); then
      cat "$WORK/loop.log" "$WORK/dev.err" >&2
      fail "the loop did not reach: $1"
    fi
    sleep 0.5
  done
}

echo "Every signature gets a profile, claimed ids stay, and reused cluster numbers join no strangers"
await 'seed["s11"] == "arlo-quill" and seed["s4"] == "bo-nib" and seed["s6"] == seed["s12"] and len(set(seed.values())) == 9'

echo "A claim overrules a prediction, and a removed paper is predicted again, elsewhere"
cat "$example"/*.jsonl | bin/byline ingest - "${CLUSTER[@]}"
await 'seed["s6"] == "ada-quill" != seed["s12"] and seed["s8"] == "arlo-quill" != seed["s11"]'

echo "Nothing is left to predict"
bin/byline pull "$WORK/live" --to "$WORK/end" --incremental | tee "$WORK/needs"
[[ $(grep -c ': none$' "$WORK/needs") == 4 ]] || fail "a block still needs a prediction"
grep -q '^z blotter: full prediction of 3 ' "$WORK/loop.log" || fail "the block without seeds had no full prediction"
bin/byline validate "$WORK/live"
