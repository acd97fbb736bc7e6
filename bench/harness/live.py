"""A live `run` over corpus and giant together: how soon changes appear, and how soon it is back after a crash."""

import argparse
import itertools
import signal
import statistics
import subprocess
import time
from collections.abc import Iterator
from dataclasses import replace

from cluster import CORPUS, GIANT, Workload
from contract import dataset_name
from events import Event
from feed import Feed
from jobs import copy_and_hash
from timing import BYLINE, Timing, timed
from workload import Workload as Generator

from bench import Bench

WINDOW = 5
EVENTS_A_SECOND = 500
LOAD_SECONDS = 60
SESSION_TIMEOUT = 15
# After a costly refresh a block rests for twice its cost. That wait is not the cost of the next one.
REST_SECONDS = 90


def more_events(workload: Workload, seed: int) -> Iterator[Event]:
    """New mentions in the workload's blocks, in the same proportions."""
    for event in Generator(argparse.Namespace(seed=seed, churn=0, **vars(workload))).events():
        yield event | {name: f"{event[name]}-new" for name in ("signature_id", "paper_id") if name in event}


class Live:
    def __init__(self, bench: Bench) -> None:
        self.bench, cluster = bench, bench.cluster
        prefix = cluster.create_topics(f"{cluster.name()}.")
        for workload in (CORPUS, GIANT):
            cluster.copy_topics(cluster.load(workload), prefix)
        self.bundle = cluster.folder()
        self.command = [BYLINE, "run", "--output", self.bundle, "--state-dir", cluster.folder(), *cluster.on(prefix)]
        self.feed = Feed(cluster, prefix, self.bundle)
        self.giant_events = more_events(GIANT, cluster.seed)
        self.giant = next(more_events(GIANT, cluster.seed))["block"]
        self.small = next(more_events(CORPUS, cluster.seed))["block"]
        self.numbers = itertools.count()

    def start(self, window: str) -> float:
        """Returns the seconds until the new process has published a change to a small block and one to giant."""
        started = time.time()
        self.process = subprocess.Popen([*map(str, self.command), "--window", window], stdout=subprocess.DEVNULL)
        self.catch_up()
        return time.time() - started

    def catch_up(self) -> None:
        """Blocks are served in order, so the second change to a small one comes after all of the backlog."""
        for block in (self.giant, self.small):
            self.send([self.seed_change(block, 0)])
            self.feed.drain()

    def stop(self, how: signal.Signals) -> None:
        self.process.send_signal(how)
        self.process.wait()

    def send(self, events: list[Event]) -> None:
        self.feed.send(map(self.feed.encode, events))

    def seed_change(self, block: str, number: int) -> Event:
        cluster = f"claim-{next(self.numbers)}"
        return {"block": block, "type": "seed", "signature_id": f"s{number}", "cluster_id": cluster, "version": 9}

    def mention_in_giant(self) -> list[Event]:
        wanted = next(event for event in self.giant_events if event["type"] == "signature")
        parts = [wanted, next(self.giant_events)]
        vector = {"part": "SPECTER2", "embedding": [0.5] * GIANT.dimension}
        return [*parts, {"block": self.giant, "type": "paper", "paper_id": wanted["paper_id"]} | vector]

    def after_window(self, events: list[Event]) -> float:
        """The seconds from the end of the events' window until they are visible."""
        time.sleep(WINDOW - (time.time() - 1) % WINDOW)
        end = (time.time() // WINDOW + 1) * WINDOW
        self.send(events)
        return max(change.seen for change in self.feed.drain()) - end

    def seed_in_giant(self) -> None:
        delay = statistics.median(self.after_window([self.seed_change(self.giant, 100 + n)]) for n in range(5))
        self.bench.report.at_most("giant: seconds from a window's end to its seed change", delay, 1)

    def signature_in_giant(self) -> None:
        time.sleep(REST_SECONDS)
        delay = self.after_window(self.mention_in_giant())
        generation = self.feed.manifest(self.giant)["paths"]["signatures"].split("/")[0]
        floor = copy_and_hash(self.bench.cluster, self.bundle / dataset_name(self.giant) / generation)
        self.bench.report.times("giant", {"a new signature": Timing(delay), "copy and hash its files": floor})
        self.bench.report.at_most("giant: a new signature / copy and hash", delay / floor.seconds, 2)

    def freshness(self) -> None:
        events = more_events(replace(CORPUS, signatures=EVENTS_A_SECOND * LOAD_SECONDS), self.bench.cluster.seed)
        load = [self.feed.encode(event) for event in itertools.islice(events, EVENTS_A_SECOND * LOAD_SECONDS)]
        started, step = time.time(), EVENTS_A_SECOND // 5
        for sent in range(0, len(load), step):
            time.sleep(max(0, started + sent / EVENTS_A_SECOND - time.time()))
            self.feed.send(load[sent : sent + step])
            if sent % (EVENTS_A_SECOND * WINDOW) == 0:
                self.send(self.mention_in_giant())
            self.feed.look()
        changes = self.feed.drain()
        sizes = {block: self.feed.manifest(block)["signature_count"] for block in {change.block for change in changes}}
        delays = [change.seen - change.sent for change in changes if sizes[change.block] < 1_000]
        slowest = statistics.quantiles(delays, n=100)[-1]
        self.bench.report.at_most(f"freshness: seconds for 99% of changes, {WINDOW} s window", slowest, WINDOW + 2)

    def restarts(self) -> None:
        """The kill comes first, so that no clean stop has flushed the state."""
        time.sleep(WINDOW)
        self.stop(signal.SIGKILL)
        time.sleep(SESSION_TIMEOUT)
        crashed = self.start("100ms")
        self.stop(signal.SIGTERM)
        clean = self.start("100ms")
        self.bench.report.times("start until both blocks are served", {"after SIGTERM": Timing(clean), "after kill -9": Timing(crashed)})
        self.bench.report.at_most("restart after kill -9 / clean start", crashed / clean, 2)


def live(bench: Bench) -> None:
    application = Live(bench)
    try:
        application.start(f"{WINDOW}s")
        application.catch_up()
        application.seed_in_giant()
        application.signature_in_giant()
        application.freshness()
        application.restarts()
    finally:
        application.stop(signal.SIGTERM)
    timed(BYLINE, "validate", application.bundle)
