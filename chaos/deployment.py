"""A broker, MinIO, two instances of Byline, a producer and a verifier, all on loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from bucket import Away, Bucket
from load import BLOCKS, DIMENSION
from processes import Process, Processes, free_ports

HERE = Path(__file__).resolve().parent
BYLINE = HERE.parent / "bin" / "byline"
GRACE_SECONDS = 10
SESSION_SECONDS = 2
KEY, SECRET = "byline-chaos", "byline-chaos-secret"

STREAMS = f"""
num.standby.replicas=1
num.stream.threads=1
consumer.session.timeout.ms={SESSION_SECONDS * 1000}
producer.transaction.timeout.ms=3000
"""
# Starts are most of the cost, so the JVM is tuned for a short life.
JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms256m -Xmx512m -XX:-BytecodeVerificationRemote" + "".join(
    f" -Dorg.slf4j.simpleLogger.{setting}"
    for setting in (
        "defaultLogLevel=warn", "log.org.apache.kafka.clients=error", "showDateTime=true", "dateTimeFormat=HH:mm:ss.SSS"
    )
)


class Deployment:
    def __init__(self, work: Path, seed: int) -> None:
        self.work, self.processes = work, Processes(work)
        broker, registry, minio = free_ports(3)
        self.bootstrap, self.endpoint = f"127.0.0.1:{broker}", f"http://127.0.0.1:{minio}"
        self.cluster = ["--bootstrap-servers", self.bootstrap, "--schema-registry", f"http://127.0.0.1:{registry}"]
        self.sent = work / "sent.jsonl"
        url = f"{self.endpoint}/chaos/live"
        self.bucket = Bucket(url)
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("AWS_", "BYLINE_", "MINIO_"))
        } | {
            "AWS_ENDPOINT_URL": self.endpoint, "AWS_REGION": "us-east-1", "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_ACCESS_KEY_ID": KEY, "AWS_SECRET_ACCESS_KEY": SECRET,
            "MINIO_ROOT_USER": KEY, "MINIO_ROOT_PASSWORD": SECRET,
            "MINIO_UPDATE": "off", "MINIO_BROWSER": "off", "MINIO_CALLHOME_ENABLE": "off",
            "BYLINE_EMBEDDING_DIMENSION": str(DIMENSION), "JAVA_OPTS": JAVA,
        }
        (work / "minio" / "chaos").mkdir(parents=True)
        (work / "streams.properties").write_text(STREAMS)
        self.broker = self.add(
            "broker", BYLINE, "dev", "--data-dir", work / "dev", "--port", broker, "--registry-port", registry
        )
        self.minio = self.add(
            "minio", "minio", "server", "--address", f"127.0.0.1:{minio}", "--certs-dir", work / "certs", work / "minio"
        )
        self.instances = [self.instance("first"), self.instance("second")]
        self.load = self.add("load", sys.executable, HERE / "load.py", "--seed", seed, "--copy", self.sent, *self.cluster)
        self.verifier = self.add("verifier", sys.executable, HERE / "verifier.py", url, "--grace", GRACE_SECONDS)

    def add(self, name: str, *command: object) -> Process:
        return self.processes.add(name, command, self.environment)

    def instance(self, name: str) -> Process:
        command = [
            BYLINE, "run", "--output", "s3://chaos/live", "--state-dir", self.work / f"{name}-state", "--tasks", 2,
            "--window", "1s", "--grace", f"{GRACE_SECONDS}s", "--config", self.work / "streams.properties",
        ]
        # On a terminal, the progress that tells when an instance is at work comes several times a second.
        java = f"{JAVA} -Dbyline.terminal=true -Djava.io.tmpdir={self.work}/{name}-tmp"
        return self.processes.add(name, command + list(self.cluster), self.environment | {"JAVA_OPTS": java})

    def start(self) -> None:
        self.minio.start()
        self.start_broker()
        self.processes.until("MinIO allows anonymous reads", self.allow_reads)
        self.load.start()
        self.verifier.start()
        for instance in self.instances:
            self.start_instance(instance)
        self.await_fresh_blocks()

    def start_broker(self) -> None:
        self.broker.start()
        self.processes.until("the broker is ready", lambda: "\nready " in "\n" + self.broker.output())

    def start_instance(self, instance: Process) -> None:
        temporary = self.work / f"{instance.name}-tmp"
        shutil.rmtree(temporary, ignore_errors=True)
        temporary.mkdir()
        instance.start()

    def delete_state(self, instance: Process) -> None:
        shutil.rmtree(self.work / f"{instance.name}-state", ignore_errors=True)

    def await_started(self, instance: Process) -> None:
        """Until it has passed its first checks and reports progress."""
        self.processes.until(f"{instance.name} has started", lambda: " published" in instance.output())

    def await_working(self, instance: Process) -> None:
        """Until it has committed a generation since its latest start."""
        self.processes.until(
            f"{instance.name} publishes", lambda: re.search(r" [1-9][\d,]* published", instance.output())
        )

    def await_fresh_blocks(self) -> None:
        """Until every block has a generation that it does not have now."""
        self.processes.until("every block is published", lambda: len(self.generations()) == BLOCKS)
        before = self.generations()

        def refreshed() -> bool:
            now = self.generations()
            return len(now) == BLOCKS and all(now[name] > before.get(name, 0) for name in now)

        self.processes.until("every block is refreshed", refreshed)

    def generations(self) -> dict[str, int]:
        try:
            manifests = {name: self.bucket.manifest(name) for name in self.bucket.datasets()}
        except Away:
            return {}
        return {name: manifest["byline"]["generation"] for name, manifest in manifests.items() if manifest}

    def allow_reads(self) -> bool:
        statement = {"Effect": "Allow", "Principal": "*", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::chaos/*"}
        return 0 == subprocess.call([
            "curl", "-fs", "--noproxy", "*", "--aws-sigv4", "aws:amz:us-east-1:s3", "--user", f"{KEY}:{SECRET}",
            "-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", "-X", "PUT", f"{self.endpoint}/chaos?policy=",
            "--data-binary", json.dumps({"Version": "2012-10-17", "Statement": [statement]}),
        ])
