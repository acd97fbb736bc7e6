"""Reads a live bundle over and over, as a user would, until SIGTERM. Exits with 1 at the first broken guarantee."""

import argparse
import hashlib
import json
import signal
import sys
import threading
import time
from collections.abc import Callable

from bucket import Away, Bucket, Manifest


class Broken(Exception):
    pass


def offsets(manifest: Manifest) -> dict[tuple[str, int], int]:
    sources = manifest["byline"]["sources"]
    return {(json.dumps(source | {"offsets": None}), span["partition"]): span["last"]
            for source in sources for span in source["offsets"]}


class Verifier:
    def __init__(self, read: Callable[[str], bytes | None], grace: float) -> None:
        self.read, self.grace = read, grace
        self.latest: dict[str, bytes] = {}
        self.generations = self.files = 0

    def check(self, dataset: str) -> None:
        asked = time.monotonic()
        stored = self.read(f"{dataset}/manifest.json")
        if stored is None:
            raise Broken(f"{dataset} is listed or was published, and has no manifest")
        if stored == self.latest.get(dataset):
            return
        manifest = json.loads(stored)
        if dataset in self.latest:
            self.check_order(dataset, json.loads(self.latest[dataset]), manifest)
        self.check_files(dataset, manifest, asked)
        self.latest[dataset] = stored
        self.generations += 1

    def check_order(self, dataset: str, before: Manifest, after: Manifest) -> None:
        old, new = before["byline"]["generation"], after["byline"]["generation"]
        if new <= old:
            raise Broken(f"{dataset} went from generation {old} to another manifest of generation {new}")
        covered = offsets(after)
        for source, last in offsets(before).items():
            if covered.get(source, -1) < last:
                raise Broken(f"{dataset} went back from offset {last} of {source} in generation {new}")

    def check_files(self, dataset: str, manifest: Manifest, asked: float) -> None:
        listed = {(path, manifest["byline"]["files"][key]["sha256"]) for key, path in manifest["paths"].items()}
        for path, digest in sorted(listed):
            content = self.read(f"{dataset}/{path}")
            if content is None:
                if time.monotonic() - asked > self.grace:
                    raise Away("this reader outlasted the grace period")
                raise Broken(f"{dataset}/{path} is named by a manifest and missing")
            if hashlib.sha256(content).hexdigest() != digest:
                raise Broken(f"{dataset}/{path} does not have its manifest's digest")
            self.files += 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--grace", type=float, required=True, help="the writers' grace period, in seconds")
    args = parser.parse_args()
    stopped = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopped.set())
    bucket = Bucket(args.url)
    verifier = Verifier(bucket.read, args.grace)
    while not stopped.wait(0.4):
        try:
            for dataset in sorted({*bucket.datasets(), *verifier.latest}):
                verifier.check(dataset)
        except Away:
            continue
        except Broken as broken:
            print(broken)
            return 1
    print(f"verified {verifier.generations} generations of {len(verifier.latest)} blocks, {verifier.files} files")
    return 0 if verifier.generations > len(verifier.latest) else 1


if __name__ == "__main__":
    sys.exit(main())
