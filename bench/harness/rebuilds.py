"""`replay` and `run --once` against Flink, the baseline and the floor."""

from functools import partial

import agreement
from cluster import BIG, CORPUS, GIANT, TAIL
from jobs import Jobs
from timing import BYLINE, side_by_side, timed

from bench import Bench

BY_TOPIC, BY_BLOCK = "Flink, a folder for each topic", "Flink, a folder for each block"


def corpus(bench: Bench) -> None:
    jobs = Jobs(bench.cluster, CORPUS)
    took = bench.compare("corpus", {
        "replay": jobs.replay, "run --once": jobs.run_once, BY_TOPIC: partial(jobs.flink, "topics"),
        BY_BLOCK: partial(jobs.flink, "blocks"), "baseline.py": jobs.baseline, "floor": jobs.floor,
    })
    check(jobs)
    agreement.same_bytes(jobs.outputs["replay"], jobs.outputs["run"])
    bench.report.sizes("corpus", jobs.sizes)
    fastest = min(took[BY_TOPIC], took[BY_BLOCK], took["baseline.py"])
    bench.report.at_least("corpus: fastest peer / replay", fastest / took["replay"], 2)
    bench.report.at_least("corpus: Flink by block / run --once", took[BY_BLOCK] / took["run --once"], 2)


def big(bench: Bench) -> None:
    jobs = Jobs(bench.cluster, BIG)
    took = bench.compare("big", {
        "replay": jobs.replay, BY_TOPIC: partial(jobs.flink, "topics"), "baseline.py": jobs.baseline, "floor": jobs.floor,
    })
    check(jobs)
    bench.report.at_least("big: fastest peer / replay", min(took[BY_TOPIC], took["baseline.py"]) / took["replay"], 2)


def tail(bench: Bench) -> None:
    jobs = Jobs(bench.cluster, TAIL)
    took = bench.compare("tail", {"replay": jobs.replay, "baseline.py": jobs.baseline, "floor": jobs.floor})
    by_block = jobs.flink("sorted_blocks")
    bench.report.times("tail", {f"{BY_BLOCK}, once": by_block})
    check(jobs)
    bench.report.at_most("tail: replay / floor", took["replay"] / took["floor"], 1.3)
    bench.report.at_least("tail: baseline.py / replay", took["baseline.py"] / took["replay"], 1)
    bench.report.at_least("tail: Flink by block / replay", by_block.seconds / took["replay"], 10)


def giant(bench: Bench) -> None:
    small, large = Jobs(bench.cluster, BIG), Jobs(bench.cluster, GIANT)
    for name, job in (("replay", Jobs.replay), ("run --once", Jobs.run_once)):
        timings = side_by_side(1, {"big": partial(job, small), "giant": partial(job, large)})
        bench.report.times(f"{name}, once", timings)
        bench.report.at_most(f"giant: {name}, GB resident", timings["giant"].peak_mb / 1024, 2)
        bench.report.at_most(f"giant / big: {name}", timings["giant"].seconds / timings["big"].seconds, 5.5)
    timed(BYLINE, "validate", large.outputs["replay"])
    agreement.same_bytes(large.outputs["replay"], large.outputs["run"])


def check(jobs: Jobs) -> None:
    timed(BYLINE, "validate", jobs.outputs["replay"])
    agreement.same_rows(jobs.outputs["replay"], jobs.outputs["baseline"])
    events = int(jobs.read_topics().output)
    for layout in jobs.outputs.keys() & {"topics", "blocks", "sorted_blocks"}:
        agreement.has_every_event(jobs.outputs[layout], events)
