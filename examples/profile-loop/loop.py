"""Keeps predictions fresh: waits for blocks to be published, pulls them, predicts, and sends the answers back."""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from confluent_kafka import Consumer, KafkaException
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer
from confluent_kafka.serialization import MessageField, SerializationContext
from stand_in_model import predict_by_first_name

MOST_BLOCKS_A_ROUND = 200


def byline(args: argparse.Namespace, *words: str, text: str | None = None) -> Any:
    """Runs a command with `text` as its standard input, and returns its JSON result."""
    done = subprocess.run([args.byline, *words, "--json"], input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return json.loads(done.stdout)


def predict_blocks(args: argparse.Namespace, blocks: list[str]) -> None:
    chosen = [f"--block={block}" for block in blocks]
    pulled = byline(args, "pull", args.bundle, f"--to={args.copy}", f"--format={args.format}", "--incremental", *chosen)
    for dataset in pulled["datasets"]:
        if dataset["prediction"] == "none":
            continue
        clusters = predict_by_first_name(dataset["arrow_paths"])  # The real model goes here.
        # The copy holds the seeds that the model saw, so a claim that a person has made since is not overwritten.
        byline(
            args, "ingest", "-", f"--predicted-from={dataset['path']}", f"--topic-prefix={args.topic_prefix}",
            f"--bootstrap-servers={args.bootstrap_servers}", f"--schema-registry={args.schema_registry}",
            text=json.dumps(clusters),
        )
        print(f"{dataset['block']}: {dataset['prediction']} prediction of {dataset['query_count']} signatures", flush=True)


def follow(args: argparse.Namespace, consumer: Consumer) -> None:
    topic = f"{args.topic_prefix}published"
    decode = AvroDeserializer(SchemaRegistryClient({"url": args.schema_registry}))
    consumer.subscribe([topic])
    last_news = time.monotonic()
    while args.stop_when_idle is None or time.monotonic() - last_news < args.stop_when_idle:
        messages = consumer.consume(MOST_BLOCKS_A_ROUND, timeout=0.5)
        unseeded: dict[str, int] = {}
        for message in messages:
            if message.error():
                raise KafkaException(message.error())
            published: Any = decode(message.value(), SerializationContext(topic, MessageField.VALUE))
            unseeded[(message.key() or b"").decode()] = published["unseeded_signatures"]
        # The predictions make a block's next generation, which has nothing unseeded. That ends its loop.
        if blocks := [block for block, count in unseeded.items() if count]:
            predict_blocks(args, blocks)
        if messages:
            consumer.commit(asynchronous=False)
        if messages or not consumer.assignment():
            last_news = time.monotonic()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", help="the URI that `byline run` writes to")
    parser.add_argument("--copy", type=Path, default=Path("pulled"), help="the local folder to pull into")
    parser.add_argument("--format", default="s2and-1", choices=["s2and-0.51", "s2and-1"])
    parser.add_argument("--bootstrap-servers", default="127.0.0.1:9092")
    parser.add_argument("--schema-registry", default="http://127.0.0.1:8081")
    parser.add_argument("--topic-prefix", default="byline.")
    parser.add_argument("--byline", default="bin/byline", help="the command that starts Byline")
    parser.add_argument("--stop-when-idle", type=float, metavar="SECONDS", help="exit after this long without news")
    args = parser.parse_args()

    consumer = Consumer({
        "bootstrap.servers": args.bootstrap_servers,
        "group.id": f"{args.topic_prefix}profile-loop",
        "auto.offset.reset": "earliest",
        "enable.auto.commit": False,  # A round that fails is done again at the next start.
        "max.poll.interval.ms": 6 * 3600 * 1000,  # A large block can keep the model busy for hours.
    })
    try:
        follow(args, consumer)
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)  # Byline has said why.
    except KeyboardInterrupt:
        pass
    finally:
        consumer.close()


if __name__ == "__main__":
    main()
