"""Sends events to a live application, and sees when its manifests cover them."""

import io
import json
import struct
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import fastavro
from cluster import Cluster
from confluent_kafka import KafkaError, KafkaException, Message, Producer
from confluent_kafka.schema_registry import Schema, SchemaRegistryClient
from contract import dataset_name
from events import DEFAULTS, SCHEMAS, TOPICS, Event

PATIENCE_SECONDS = 600


@dataclass
class Change:
    block: str
    sent: float
    topic: str
    partition: int
    offset: int
    seen: float = 0


class Feed:
    def __init__(self, cluster: Cluster, prefix: str, bundle: Path) -> None:
        self.prefix, self.bundle = prefix, bundle
        self.producer = Producer({"bootstrap.servers": cluster.brokers, "partitioner": "murmur2_random"})
        registry = SchemaRegistryClient({"url": cluster.registry})
        self.schema_ids = {
            kind: registry.register_schema(f"{prefix}{topic}-value", Schema(json.dumps(SCHEMAS[kind]), "AVRO"))
            for kind, topic in TOPICS.items()
        }
        self.schemas = {kind: fastavro.parse_schema(schema) for kind, schema in SCHEMAS.items()}
        self.waiting: dict[str, deque[Change]] = {}
        self.read_at: dict[str, int] = {}
        self.seen: list[Change] = []

    def encode(self, event: Event) -> tuple[str, str, bytes]:
        kind, value = event["type"], io.BytesIO()
        value.write(struct.pack(">bI", 0, self.schema_ids[kind]))
        fastavro.schemaless_writer(value, self.schemas[kind], DEFAULTS[kind] | event)
        return self.prefix + TOPICS[kind], event["block"], value.getvalue()

    def send(self, encoded: Iterable[tuple[str, str, bytes]]) -> None:
        for topic, block, value in encoded:
            self.producer.produce(topic, value, block.encode(), on_delivery=partial(self.delivered, block, time.time()))
        self.producer.flush()

    def delivered(self, block: str, sent: float, error: KafkaError | None, message: Message) -> None:
        if error:
            raise KafkaException(error)
        change = Change(block, sent, str(message.topic()), message.partition() or 0, message.offset() or 0)
        self.waiting.setdefault(block, deque()).append(change)
        self.read_at.pop(block, None)

    def manifest(self, block: str) -> Any:
        return json.loads((self.bundle / dataset_name(block) / "manifest.json").read_bytes())

    def look(self) -> None:
        for block, changes in list(self.waiting.items()):
            try:
                written = (self.bundle / dataset_name(block) / "manifest.json").stat().st_mtime_ns
            except FileNotFoundError:
                continue
            if self.read_at.get(block) == written:
                continue
            self.read_at[block] = written
            covered = {
                (source["topic"], span["partition"]): span["last"]
                for source in self.manifest(block)["byline"]["sources"]
                for span in source["offsets"]
            }
            for change in list(changes):
                if covered.get((change.topic, change.partition), -1) >= change.offset:
                    change.seen = time.time()
                    changes.remove(change)
                    self.seen.append(change)
            if not changes:
                del self.waiting[block]

    def drain(self) -> list[Change]:
        """Waits until all that was sent is visible, and returns those changes."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.waiting:
            if time.monotonic() > deadline:
                raise SystemExit(f"changes to {len(self.waiting)} blocks never became visible")
            time.sleep(0.02)
            self.look()
        seen, self.seen = self.seen, []
        return seen
