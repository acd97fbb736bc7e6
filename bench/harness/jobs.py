"""Byline's two drivers, their peers, and the floors, each as one timed process."""

import sys
from collections.abc import Iterable
from pathlib import Path

from cluster import TOPICS, Cluster, Workload
from timing import BYLINE, ROOT, SHARED, TOOLS, Timing, timed

TARGET = ROOT / "bench/target"


def megabytes(paths: Iterable[Path]) -> float:
    return sum(path.stat().st_size for path in paths if path.is_file()) / 1e6


def java(main: str, *arguments: object) -> Timing:
    libraries = (TARGET / "classpath").read_text().strip()
    flags = ["-XX:+UseParallelGC", "-Dorg.slf4j.simpleLogger.defaultLogLevel=error"]
    return timed("java", *flags, "-cp", f"{TARGET}/classes:{libraries}", f"byline.bench.{main}", *arguments)


def empty_jvm() -> Timing:
    return timed("java", "-cp", TARGET / "classes", "byline.bench.EmptyProgram")


def copy_and_hash(cluster: Cluster, folder: Path) -> Timing:
    """The hashing is timed inside its process, and leaves out the reading, which the copy has paid for."""
    copied = timed("sh", "-c", 'cp -r "$0" "$1" && sync', folder, cluster.folder())
    hashing = float(java("HashFiles", folder).output.split()[0])
    return Timing(copied.seconds + hashing)


class Jobs:
    """Each job writes to a new folder. `outputs` has the latest of each."""

    def __init__(self, cluster: Cluster, workload: Workload) -> None:
        self.cluster, self.workload = cluster, workload
        self.prefix = cluster.load(workload)
        self.outputs: dict[str, Path] = {}
        self.sizes: dict[str, float] = {}

    def output(self, job: str) -> Path:
        self.outputs[job] = self.cluster.folder()
        return self.outputs[job]

    def replay(self) -> Timing:
        return self.byline("replay")

    def run_once(self) -> Timing:
        application, state = self.cluster.name(), self.cluster.folder()
        timing = self.byline("run", "--once", "--application-id", application, "--state-dir", state)
        logs = self.cluster.work / "dev/kafka"
        self.sizes = {
            "input topics": megabytes(logs.glob(f"{self.prefix}*/*.log")),
            "changelogs": megabytes(logs.glob(f"{application}-*-changelog-*/*.log")),
            "state": megabytes(state.rglob("*")),
            "bundle": megabytes(self.outputs["run"].rglob("*")),
        }
        self.cluster.delete_topics(f"{application}-")
        return timing

    def byline(self, command: str, *options: object) -> Timing:
        where = ["--output", self.output(command), *self.cluster.on(self.prefix)]
        return timed(BYLINE, command, *options, *where, *self.workload.embeddings())

    def flink(self, layout: str) -> Timing:
        return java("FlinkToParquet", layout, self.cluster.brokers, self.prefix, SHARED / "avro", self.output(layout))

    def baseline(self) -> Timing:
        where = ["--bootstrap-servers", self.cluster.brokers, "--topic-prefix", self.prefix]
        return timed(sys.executable, TOOLS / "baseline.py", *where, "--output", self.output("baseline"))

    def read_topics(self) -> Timing:
        return java("BareConsumer", self.cluster.brokers, *(self.prefix + topic for topic in TOPICS))

    def floor(self) -> Timing:
        """Needs a replay before it."""
        return Timing(self.read_topics().seconds + copy_and_hash(self.cluster, self.outputs["replay"]).seconds)
