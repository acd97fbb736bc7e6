"""Starts a broker, makes the workloads, times the chosen suites, checks their output, and prints the results."""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path

import commands
import growth
import live
import rebuilds
from cluster import Cluster
from report import Report

from bench import Bench

TARGETS = [
    rebuilds.corpus, rebuilds.big, rebuilds.tail, rebuilds.giant, live.live, commands.ingest, commands.readers, commands.start,
]
SUITES = {suite.__name__: suite for suite in [*TARGETS, growth.wide, growth.tenfold, growth.shapes, growth.blocks]}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("suites", nargs="*", choices=list(SUITES), help="by default all but wide, tenfold, shapes and blocks")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--repeat", type=int, default=3, help="rounds of each comparison, whose median counts")
    parser.add_argument("--work", type=Path, help="keeps the workloads for the next run; by default a temporary folder")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as spare, closing(Cluster(args.work or Path(spare), args.seed)) as cluster:
        bench = Bench(cluster, Report(), args.repeat)
        try:
            for suite in [SUITES[name] for name in args.suites] or TARGETS:
                suite(bench)
                cluster.clear()
        finally:
            bench.report.finish()


if __name__ == "__main__":
    main()
