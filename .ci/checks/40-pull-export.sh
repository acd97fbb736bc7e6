#!/usr/bin/env bash
# Copies pass the independent checker, Hugging Face reads the exported rows, and memory does not follow the input.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source .ci/lib.sh
export HF_HOME=$WORK/hf HF_HUB_OFFLINE=1 HF_DATASETS_OFFLINE=1 HF_DATASETS_DISABLE_PROGRESS_BARS=1

check_bundle() {
  python "$SHARED/tools/check_bundle.py" "$@"
}

python "$SHARED/tools/workload.py" --signatures 600 --blocks 12 --churn 1 --dimension 16 >"$WORK/events.jsonl"
bin/byline dev --data-dir "$WORK/dev" --port 0 --registry-port 0 --embedding-dimension 16 \
  --load "$WORK/events.jsonl" --output "$WORK/live" --once
bin/byline validate "$WORK/live"

for format in s2and-0.51 s2and-1; do
  echo "Copies for $format pass the checker and validate, block by block and merged"
  bin/byline pull "$WORK/live" --to "$WORK/$format" --format "$format" --incremental --tar --json >"$WORK/$format.json"
  bin/byline pull "$WORK/live" --to "$WORK/$format" --format "$format" --merge all
  check_bundle "$WORK/$format"
  bin/byline validate "$WORK/$format" --require-embeddings
done

echo "Copies and every exported split hold the live bundle's rows"
bin/byline export "$WORK/live" --to "$WORK/an artifact/data.json" >"$WORK/reference.json"
bin/byline validate "$WORK/an artifact/data.json"
python .ci/checks/compare_copies.py "$WORK/live" "$WORK/reference.json" "$WORK/s2and-0.51.json" "$WORK/s2and-1.json"

echo "Memory stays flat when the input grows tenfold"
python .ci/checks/reader_memory.py "$WORK/memory"
