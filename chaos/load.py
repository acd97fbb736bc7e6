"""Sends a seeded workload at a steady rate until SIGTERM, and keeps a copy of what it sent."""

import argparse
import json
import signal
import threading
from collections.abc import Iterator
from pathlib import Path

from events import Event
from produce import add_cluster_options, produce
from workload import Workload

EVENTS_PER_SECOND = 20
BLOCKS = 6
DIMENSION = 16


def paced(seed: int, copy: Path) -> Iterator[Event]:
    stopped = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopped.set())
    shape = argparse.Namespace(
        seed=seed, signatures=10**9, blocks=BLOCKS, skew=0.7, authors=3, dimension=DIMENSION, churn=2
    )
    # The same keys under every seed, since each task must own a block for its instance to be seen at work.
    keys: dict[str, str] = {}
    with copy.open("w") as lines:
        for event in Workload(shape).events():
            event["block"] = keys.setdefault(event["block"], f"a quill{len(keys)}")
            if stopped.wait(1 / EVENTS_PER_SECOND):
                return
            lines.write(json.dumps(event) + "\n")
            yield event


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--copy", type=Path, required=True)
    add_cluster_options(parser, required=True)
    args = parser.parse_args()
    produce(paced(args.seed, args.copy), args)
