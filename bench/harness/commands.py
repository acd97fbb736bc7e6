"""`ingest`, the readers, and start-up."""

import json
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from cluster import BIG, CORPUS, TAIL, Cluster
from jobs import Jobs, copy_and_hash, empty_jvm
from timing import BYLINE, TOOLS, Timing, timed

from bench import Bench


def send(cluster: Cluster, lines: Path, *program: object) -> Timing:
    """Reads the file beforehand, so that neither program finds more of it in the page cache than the other."""
    timed("cksum", lines)
    prefix = cluster.create_topics(f"{cluster.name()}.")
    timing = timed(*program, lines, *cluster.on(prefix))
    cluster.delete_topics(prefix)
    return timing


def pull(cluster: Cluster, bundle: Path) -> Timing:
    return timed(BYLINE, "pull", bundle, "--to", cluster.folder())


def ingest(bench: Bench) -> None:
    for workload in (CORPUS, TAIL):
        lines = bench.cluster.lines(workload)
        took = replace(bench, repeat=1).compare(f"{workload.name}, once", {
            "ingest": partial(send, bench.cluster, lines, BYLINE, "ingest"),
            "produce.py": partial(send, bench.cluster, lines, sys.executable, TOOLS / "produce.py"),
        })
        bench.report.at_least(f"{workload.name}: produce.py / ingest", took["produce.py"] / took["ingest"], 5)


def readers(bench: Bench) -> None:
    for workload in (CORPUS, BIG):
        jobs = Jobs(bench.cluster, workload)
        jobs.replay()
        bundle = jobs.outputs["replay"]
        took = bench.compare(workload.name, {
            "validate": partial(timed, BYLINE, "validate", bundle), "pull": partial(pull, bench.cluster, bundle),
            "copy and hash": partial(copy_and_hash, bench.cluster, bundle),
        })
        for command in ("validate", "pull"):
            bench.report.at_most(f"{workload.name}: {command} / copy and hash", took[command] / took["copy and hash"], 2)


def start(bench: Bench) -> None:
    jobs = Jobs(bench.cluster, CORPUS)
    jobs.replay()
    bundle = jobs.outputs["replay"]
    block = json.loads(min(bundle.glob("*/manifest.json")).read_bytes())["byline"]["block"]
    took = replace(bench, repeat=15).compare("start", {
        "--help": partial(timed, BYLINE, "--help"), "inspect": partial(timed, BYLINE, "inspect", bundle, "--block", block),
        "empty JVM": empty_jvm,
    })
    for command in ("--help", "inspect"):
        bench.report.at_most(f"{command} / empty JVM", took[command] / took["empty JVM"], 10)
