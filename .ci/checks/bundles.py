"""Facts about a local bundle, for the checks to compare."""

import argparse
import hashlib
import json
import sys
from pathlib import Path
from typing import Any


def manifests(root: Path) -> dict[Path, Any]:
    found = {path.parent: json.loads(path.read_bytes()) for path in sorted(root.glob("*/manifest.json"))}
    if not found:
        sys.exit(f"{root} has no dataset")
    return found


def digests(root: Path) -> int:
    """Prints the digest of every table and index, from its bytes."""
    for folder, manifest in manifests(root).items():
        for key, path in sorted(manifest["paths"].items()):
            print(folder.name, key, hashlib.sha256((folder / path).read_bytes()).hexdigest())
    return 0


def spread(root: Path) -> int:
    """Succeeds if some block's events came through three partitions of one topic."""
    sources = (source for manifest in manifests(root).values() for source in manifest["byline"]["sources"])
    return 0 if any(len(source["offsets"]) >= 3 for source in sources) else 1


if __name__ == "__main__":
    commands = {"digests": digests, "spread": spread}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("root", type=Path)
    args = parser.parse_args()
    sys.exit(commands[args.command](args.root))
