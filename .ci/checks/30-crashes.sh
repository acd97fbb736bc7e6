#!/usr/bin/env bash
# A short round of kill -9, SIGSTOP, a broker restart and a store outage, under a verifier that is shown to catch faults.
set -euo pipefail

python -B chaos/test_verifier.py
TMPDIR=$WORK chaos/run --kills 3 --seed 1 || {
  tail -c 4000 "$WORK"/byline-chaos-*/*.log >&2
  exit 1
}
