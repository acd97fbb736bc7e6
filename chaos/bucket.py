"""Reads a bundle from a bucket that allows anonymous reads, with none of Byline's code."""

import http.client
import json
from typing import Any
from urllib.parse import urlsplit

Manifest = dict[str, Any]


class Away(Exception):
    """The server did not answer."""


class Bucket:
    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self.root = parts.path
        self.connection = http.client.HTTPConnection(parts.netloc, timeout=30)

    def read(self, path: str) -> bytes | None:
        """One object from one request, or None if the server says that there is none."""
        try:
            return self.request(path)
        except Away:
            # The server may have closed a connection that was idle, so a new one gets a try.
            return self.request(path)

    def request(self, path: str) -> bytes | None:
        try:
            self.connection.request("GET", f"{self.root}/{path}")
            response = self.connection.getresponse()
            body = response.read()
        except (OSError, http.client.HTTPException) as failure:
            self.connection.close()
            raise Away(f"{path}: {failure!r}") from failure
        if response.status == 200:
            return body
        if b"<Code>NoSuchKey</Code>" in body:
            return None
        raise Away(f"{path}: status {response.status}")

    def manifest(self, dataset: str) -> Manifest | None:
        stored = self.read(f"{dataset}/manifest.json")
        return None if stored is None else json.loads(stored)

    def datasets(self) -> list[str]:
        stored = self.read("manifest.json")
        return [] if stored is None else [entry["dataset"] for entry in json.loads(stored)["dataset_manifests"]]
