"""Every command, and awkward shapes of input, at one size and at ten times that size."""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import agreement
import minio
from cluster import CORPUS, Cluster, Workload
from events import Event, read_jsonl
from timing import BYLINE, Timing, timed

from bench import Bench

Timings = dict[str, Timing]


def compare_sizes(bench: Bench, subject: str, small: int, measure: Callable[[int], Timings]) -> None:
    timings = []
    for size in (small, 10 * small):
        timings.append(measure(size))
        bench.report.times(subject.format(f"{size:,}"), timings[-1])
    growth = {name: timings[1][name].seconds / timing.seconds for name, timing in timings[0].items()}
    worst = max(growth, key=lambda name: growth[name])
    bench.report.at_most(f"{subject.format('10× the')}: the worst growth ({worst})", growth[worst], 10)


def write_s2and_json(lines: Path, folder: Path) -> Path:
    """Writes a folder of S2AND JSON, and returns a service request with the same signatures and papers."""
    signatures: dict[str, Any] = {}
    papers: dict[str, Any] = {}
    for event in read_jsonl(lines):
        if event["type"] == "signature":
            names = ("first", "middle", "last", "suffix", "affiliations", "position")
            author = {name: event[f"author_{name}"] for name in names} | {"block": event["block"]}
            signatures[event["signature_id"]] = {name: event[name] for name in ("signature_id", "paper_id")}
            signatures[event["signature_id"]]["author_info"] = author
        elif event["type"] == "paper" and event["part"] == "METADATA":
            names = ("paper_id", "title", "venue", "journal_name", "year", "authors")
            papers[event["paper_id"]] = {name: event[name] for name in names}
    folder.mkdir()
    (folder / "signatures.json").write_text(json.dumps(signatures))
    (folder / "papers.json").write_text(json.dumps(papers))
    request = folder.with_suffix(".json")
    request.write_text(json.dumps({"signatures": list(signatures.values()), "papers": list(papers.values())}))
    return request


def drivers_and_readers(cluster: Cluster, prefix: str, root: str) -> Timings:
    """Leaves the replayed bundle in `root`/replay. The state and the copy go at once, to save disk."""
    application, bundle, local = cluster.name(), f"{root}/replay", cluster.folder()

    def alone(*command: object) -> Timing:
        os.sync()
        timing = timed(BYLINE, *command)
        shutil.rmtree(local, ignore_errors=True)
        return timing

    run = ["run", "--once", "--output", f"{root}/run", "--application-id", application, "--state-dir", local, *cluster.on(prefix)]
    timings = {"run --once": alone(*run), "restore lost state": alone(*run)}
    cluster.delete_topics(f"{application}-")
    return timings | {
        "replay": alone("replay", "--output", bundle, *cluster.on(prefix)),
        "validate": alone("validate", bundle),
        "pull": alone("pull", bundle, "--to", local),
        "export": alone("export", bundle, "--to", f"{root}/export"),
        "gc": alone("gc", bundle),
    }


def every_command(cluster: Cluster, bucket: str, signatures: int) -> Timings:
    def ingest(path: Path | str) -> Timing:
        return timed(BYLINE, "ingest", path, *cluster.on(f"{cluster.name()}."))

    lines, prefix, folder = cluster.lines(Workload("", signatures, signatures // 100)), f"{cluster.name()}.", cluster.folder()
    request = write_s2and_json(lines, folder)
    timings = {"ingest JSON Lines": timed(BYLINE, "ingest", lines, *cluster.on(prefix))}
    timings |= {"ingest S2AND JSON": ingest(folder), "ingest service JSON": ingest(request)}
    for store, root in (("disk", str(cluster.folder())), ("MinIO", f"{bucket}/{cluster.name()}")):
        found = drivers_and_readers(cluster, prefix, root)
        timings |= {f"{command}, {store}": timing for command, timing in found.items()}
        timings[f"ingest Arrow, {store}"] = ingest(f"{root}/replay")
    return timings


def wide(bench: Bench) -> None:
    with minio.bucket(bench.cluster.folder()) as bucket:
        compare_sizes(bench, "{} signatures", 5_000, partial(every_command, bench.cluster, bucket))


def copies_of_corpus(cluster: Cluster, copies: int) -> Timings:
    prefix = cluster.create_topics(f"{cluster.name()}.")
    for copy in range(copies):
        cluster.copy_topics(cluster.load(CORPUS), prefix, b"x%d" % copy)
    timings = drivers_and_readers(cluster, prefix, str(cluster.folder()))
    cluster.clear()
    return timings


def tenfold(bench: Bench) -> None:
    compare_sizes(bench, "{} copies of corpus", 1, partial(copies_of_corpus, bench.cluster))


def mention(block: str, number: int, authors: int = 1) -> Iterator[Event]:
    ids = {"block": block, "paper_id": f"p{number}"}
    yield ids | {"type": "signature", "signature_id": f"s{number}", "author_position": 0, "author_last": "Quill"}
    yield ids | {"type": "paper", "authors": [{"position": n, "author_name": f"Author {n}"} for n in range(authors)]}


def many_blocks(count: int) -> Iterable[Event]:
    return (event for number in range(count) for event in mention(f"a block{number}", number))


def many_deletes(count: int) -> Iterable[Event]:
    yield from mention("a block", -1)
    yield from ({"block": "a block", "type": "signature", "signature_id": f"s{n}", "deleted": True} for n in range(count))


def many_authors(count: int) -> Iterable[Event]:
    return (event for number in range(count) for event in mention(f"a block{number % 10}", number, 10_000))


def both_drivers(cluster: Cluster, shape: Callable[[int], Iterable[Event]], count: int) -> Timings:
    lines, on = cluster.folder().with_suffix(".jsonl"), cluster.on(f"{cluster.name()}.")
    with lines.open("w") as out:
        out.writelines(json.dumps(event) + "\n" for event in shape(count))
    timings = {"ingest": timed(BYLINE, "ingest", lines, *on)}
    outputs = {"replay": cluster.folder(), "run": cluster.folder()}
    for name, options in (("replay", []), ("run", ["--once", "--state-dir", cluster.folder()])):
        os.sync()
        timings[name] = timed(BYLINE, name, *options, "--output", outputs[name], "--embeddings", "none", *on)
    timings["validate"] = timed(BYLINE, "validate", outputs["run"])
    agreement.same_listing(outputs["replay"], outputs["run"])
    cluster.clear()
    return timings


def shapes(bench: Bench) -> None:
    compare_sizes(bench, "{} deletes in one block", 100_000, partial(both_drivers, bench.cluster, many_deletes))
    compare_sizes(bench, "{} papers of 10,000 authors", 100, partial(both_drivers, bench.cluster, many_authors))


def blocks(bench: Bench) -> None:
    compare_sizes(bench, "{} blocks", 50_000, partial(both_drivers, bench.cluster, many_blocks))
