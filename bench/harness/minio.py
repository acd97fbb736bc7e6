"""A MinIO server on loopback, with one bucket."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx


@contextmanager
def bucket(folder: Path) -> Iterator[str]:
    """Yields the bucket's URI. The variables that reach it are set for child processes."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    user, secret = "byline-bench", "byline-bench-secret"
    (folder / "data/bench").mkdir(parents=True)
    for name in ("AWS_SESSION_TOKEN", "AWS_PROFILE"):
        os.environ.pop(name, None)
    os.environ.update(
        AWS_ENDPOINT_URL=f"http://{address}", AWS_REGION="us-east-1", AWS_EC2_METADATA_DISABLED="true",
        AWS_ACCESS_KEY_ID=user, AWS_SECRET_ACCESS_KEY=secret, MINIO_ROOT_USER=user, MINIO_ROOT_PASSWORD=secret,
        MINIO_UPDATE="off", MINIO_BROWSER="off", MINIO_CALLHOME_ENABLE="off",
    )
    command = ["minio", "server", "--address", address, "--certs-dir", str(folder / "certs"), str(folder / "data")]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            with httpx.Client(transport=httpx.HTTPTransport(retries=8), trust_env=False) as client:
                while client.get(f"http://{address}/minio/health/cluster").is_error:
                    time.sleep(0.1)
            yield "s3://bench"
        finally:
            server.terminate()
