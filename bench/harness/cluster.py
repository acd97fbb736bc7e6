"""The broker, the workloads in its topics, and scratch folders."""

import itertools
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path

from confluent_kafka import Consumer, KafkaError, Producer, TopicPartition
from confluent_kafka.admin import AdminClient
from confluent_kafka.cimpl import NewTopic
from timing import BYLINE, TOOLS, timed

TOPICS = ("signatures", "papers", "seed-changes")


@dataclass(frozen=True)
class Workload:
    name: str
    signatures: int
    blocks: int
    skew: float = 1.0
    authors: int = 6
    dimension: int = 768

    def options(self, seed: int) -> list[str]:
        chosen = {"seed": seed} | {name: value for name, value in vars(self).items() if name != "name"}
        return [f"--{name}={value}" for name, value in chosen.items()]

    def embeddings(self) -> list[str]:
        return [] if self.dimension else ["--embeddings", "none"]


CORPUS = Workload("corpus", 200_000, 2_000)
TAIL = Workload("tail", 100_000, 30_000, skew=0.3, dimension=0)
BIG = Workload("big", 100_000, 1, authors=45)
GIANT = Workload("giant", 500_000, 1, authors=45)


class Cluster:
    """Workloads stay in the work folder's topics, so that a later run with the same seed need not make them again."""

    def __init__(self, work: Path, seed: int) -> None:
        self.work, self.seed = work, seed
        self.scratch = work / "scratch"
        self.numbers = itertools.count()
        work.mkdir(parents=True, exist_ok=True)
        command = [str(BYLINE), "dev", "--data-dir", str(work / "dev"), "--port", "0", "--registry-port", "0"]
        self.dev = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.dev.stdout
        self.options = self.dev.stdout.readline().split()[1:]
        _, self.brokers, _, self.registry = self.options
        self.admin = AdminClient({"bootstrap.servers": self.brokers, "log_level": 0})
        self.clear()

    def close(self) -> None:
        self.dev.terminate()
        self.dev.wait()

    def on(self, prefix: str) -> list[str]:
        return [*self.options, "--topic-prefix", prefix]

    def load(self, workload: Workload) -> str:
        """Returns the prefix of the topics that hold the workload."""
        prefix = f"{workload.name}-{self.seed}."
        loaded = self.work / f"{prefix}loaded"
        if not loaded.exists():
            print(f"making {workload.name}", file=sys.stderr)
            self.delete_topics(prefix)
            self.create_topics(prefix)
            timed(sys.executable, TOOLS / "workload.py", *workload.options(self.seed), *self.on(prefix))
            loaded.touch()
        return prefix

    def lines(self, workload: Workload) -> Path:
        """The workload as a file of JSON Lines."""
        path = self.folder().with_suffix(".jsonl")
        with path.open("wb") as out:
            subprocess.check_call([sys.executable, TOOLS / "workload.py", *workload.options(self.seed)], stdout=out)
        return path

    def name(self) -> str:
        """For an application, or with a dot for topics, that `clear` removes."""
        return f"scratch-{os.getpid()}-{next(self.numbers)}"

    def folder(self) -> Path:
        """A path that `clear` removes. Earlier writes are flushed, so that they are not charged to the next job."""
        os.sync()
        return self.scratch / self.name()

    def create_topics(self, prefix: str) -> str:
        for created in self.admin.create_topics([NewTopic(prefix + topic, 12) for topic in TOPICS]).values():
            created.result()
        return prefix

    def copy_topics(self, source: str, target: str, suffix: bytes = b"") -> None:
        """A suffix to the keys makes new blocks of the same sizes."""
        producer = Producer({"bootstrap.servers": self.brokers, "linger.ms": 50, "enable.idempotence": True})
        for topic in TOPICS:
            consumer = Consumer({"bootstrap.servers": self.brokers, "group.id": "unused", "enable.partition.eof": True})
            unread = len(self.admin.list_topics(source + topic).topics[source + topic].partitions)
            consumer.assign([TopicPartition(source + topic, partition, 0) for partition in range(unread)])
            while unread:
                for message in consumer.consume(10_000, 0.1):
                    error = message.error()
                    if error:
                        assert error.code() == KafkaError._PARTITION_EOF, error
                        unread -= 1
                    else:
                        key = (message.key() or b"") + suffix
                        producer.produce(target + topic, message.value(), key, message.partition() or 0)
                producer.flush()
            consumer.close()

    def delete_topics(self, prefix: str) -> None:
        names = [name for name in self.admin.list_topics(timeout=60).topics if name.startswith(prefix)]
        for deleted in self.admin.delete_topics(names).values() if names else ():
            deleted.result()

    def clear(self) -> None:
        self.delete_topics("scratch-")
        # Removing millions of files mostly waits for the disk.
        with ThreadPool(16) as pool:
            pool.map(partial(shutil.rmtree, ignore_errors=True), self.scratch.glob("*/*"))
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir()
