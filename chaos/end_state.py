"""Once the load has stopped, the live bundle must become what a replay gives and what the events mean."""

import hashlib
import json
import sys
from pathlib import Path

import check_bundle
from bucket import Bucket
from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, TopicPartition
from deployment import BYLINE, Deployment
from processes import Failure


def check(deployment: Deployment) -> str:
    replayed, copy = deployment.work / "replayed", deployment.work / "copy"
    run(deployment, "replay", BYLINE, "replay", "--output", replayed, *deployment.cluster)
    wanted = {path.parent.name: json.loads(path.read_bytes()) for path in replayed.glob("*/manifest.json")}

    def caught_up() -> bool:
        live = {name: deployment.bucket.manifest(name) for name in deployment.bucket.datasets()}
        return live.keys() == wanted.keys() and all(
            manifest and manifest["byline"]["sources"] == wanted[name]["byline"]["sources"]
            for name, manifest in live.items()
        )

    deployment.processes.until("every block covers the offsets that the replay does", caught_up)
    download(deployment.bucket, "manifest.json", copy)
    for name, manifest in wanted.items():
        paths = json.loads(download(deployment.bucket, f"{name}/manifest.json", copy))["paths"]
        live = {key: download(deployment.bucket, f"{name}/{path}", copy) for key, path in paths.items()}
        if live != {key: (replayed / name / path).read_bytes() for key, path in manifest["paths"].items()}:
            raise Failure(f"the tables of {name} in {copy} are not those in {replayed}")

    digests = {
        manifest["byline"]["block"].encode(): hashlib.sha256((copy / name / "manifest.json").read_bytes()).hexdigest()
        for name, manifest in wanted.items()
    }

    def announced() -> bool:
        latest = latest_records(deployment.bootstrap, "byline.published")
        return all(digest.encode() in latest.get(block, b"") for block, digest in digests.items())

    deployment.processes.until("each block's latest published event names its manifest", announced)
    if latest_records(deployment.bootstrap, "byline.dead-letters"):
        raise Failure("valid events became dead letters")
    return run(deployment, "check", sys.executable, check_bundle.__file__, copy, "--events", deployment.sent)


def run(deployment: Deployment, name: str, *command: object) -> str:
    process = deployment.add(name, *command)
    process.start()
    return process.finish()


def download(bucket: Bucket, path: str, folder: Path) -> bytes:
    content = bucket.read(path)
    if content is None:
        raise Failure(f"{path} is missing")
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(content)
    return content


def latest_records(bootstrap: str, topic: str) -> dict[bytes, bytes]:
    """The last committed value for each key of a topic with one partition."""
    consumer = Consumer({
        "bootstrap.servers": bootstrap, "group.id": "chaos", "enable.auto.commit": False,
        "enable.partition.eof": True, "isolation.level": "read_committed", "fetch.wait.max.ms": 10,
    })
    latest: dict[bytes, bytes] = {}
    try:
        consumer.assign([TopicPartition(topic, 0, OFFSET_BEGINNING)])
        while message := consumer.poll(120):
            if error := message.error():
                if error.code() == KafkaError._PARTITION_EOF:
                    return latest
                break
            latest[message.key() or b""] = message.value() or b""
        raise Failure(f"cannot read {topic}")
    finally:
        consumer.close()
