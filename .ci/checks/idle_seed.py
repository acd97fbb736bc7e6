"""Sends one assignment to an idle topic, waits for it, and checks what was written. Prints the event as a JSON line."""

import argparse
import contextlib
import json
import sys
import time
from pathlib import Path
from typing import Any

import pyarrow as pa
from produce import add_cluster_options, produce

PATIENCE_SECONDS = 120


def files(root: Path) -> set[tuple[Path, int]]:
    return {(path, path.stat().st_mtime_ns) for path in root.rglob("[!.]*") if path.is_file()}


def manifest(dataset: Path) -> Any:
    return json.loads((dataset / "manifest.json").read_bytes())


def column(dataset: Path, table: str, name: str) -> list[str]:
    path = manifest(dataset)["paths"].get(table)
    return list(pa.ipc.open_file(dataset / path).read_all()[name].to_pylist()) if path else []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("--window", type=float, required=True, help="that of the live run, in seconds")
    add_cluster_options(parser, required=True)
    args = parser.parse_args()

    dataset = max((path.parent for path in args.root.glob("*/manifest.json")), key=lambda d: manifest(d)["signature_count"])
    event = {
        "block": column(dataset, "signatures", "author_block")[0], "type": "seed", "version": 1000,
        "signature_id": column(dataset, "signatures", "signature_id")[0], "cluster_id": "claimed",
    }
    before = files(args.root)
    with contextlib.redirect_stdout(sys.stderr):
        produce([event], args)
    sent = time.monotonic()
    while "claimed" not in column(dataset, "cluster_seeds", "cluster_id"):
        if time.monotonic() - sent > PATIENCE_SECONDS:
            sys.exit("the assignment never became visible")
        time.sleep(0.02)
    print(f"visible {time.monotonic() - sent:.2f} s after it was sent, with a window of {args.window} s", file=sys.stderr)

    paths = manifest(dataset)["paths"]
    needed = {dataset / "manifest.json", dataset / paths["cluster_seeds"]}
    # A new seed can also release an altered mark or a pair that was withheld.
    others = ("altered_cluster_signatures", "cluster_seed_disallows", "profile_exclusions")
    allowed = needed | {dataset / paths[table] for table in others if table in paths}
    written = {path for path, _ in files(args.root) - before}
    if not needed <= written <= allowed:
        sys.exit(f"a seed change wrote {sorted(map(str, written))}")
    print(json.dumps(event))


if __name__ == "__main__":
    main()
