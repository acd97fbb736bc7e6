"""Holds pulled copies and an exported artifact against a live bundle. Arguments: BUNDLE REFERENCE PULL_RESULT..."""

import hashlib
import json
import sys
import tarfile
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from datasets import Dataset, Features

Rows = list[dict[str, Any]]


def read(path: Path | str) -> Rows:
    rows: Rows = pa.ipc.open_file(path).read_all().to_pylist()
    return rows


def read_live(root: Path) -> dict[str, dict[str, Rows]]:
    """Each block's tables by path key, in the order of the datasets' names."""
    blocks = {}
    for path in sorted(root.glob("*/manifest.json")):
        manifest = json.loads(path.read_bytes())
        tables = {key: read(path.parent / file) for key, file in manifest["paths"].items() if file.endswith(".arrow")}
        blocks[manifest["byline"]["block"]] = tables
    return blocks


def pairs(rows: Rows) -> set[frozenset[str]]:
    return {frozenset(row.values()) for row in rows}


def check_copy(live: dict[str, Rows], copy: dict[str, Any], older: bool) -> None:
    paths = copy["arrow_paths"]
    seeded = {row["signature_id"] for row in live.get("cluster_seeds", [])}
    queries = [row["signature_id"] for row in live["signatures"] if row["signature_id"] not in seeded]
    wanted = {key: rows for key, rows in live.items() if key not in ("specter2", "cluster_seed_disallows")}
    disallows = pairs(live.get("cluster_seed_disallows", []))
    if older:
        wanted["query_signatures"] = [{"signature_id": id_, "query_view": "auto", "query_author": ""} for id_ in queries]
        disallows |= pairs([row for row in live.get("profile_exclusions", []) if row["anchor_signature_id"] in seeded])
    else:
        wanted["papers"] = [row | {"predicted_language": None, "is_reliable": None} for row in live["papers"]]
        assert copy["query_signature_ids"] == queries
    for key, rows in wanted.items():
        assert read(paths[key]) == rows, f"{paths[key]} differs"
    assert pairs(read(paths["cluster_seed_disallows"]) if "cluster_seed_disallows" in paths else []) == disallows
    assert copy["prediction"] == ("none" if not queries else "incremental" if seeded else "full")
    with tarfile.open(copy["archive"]) as archive:
        vectors = archive.extractfile("specter.arrow")
        assert vectors and vectors.read() == Path(paths["specter"]).read_bytes()


def fetch(uri: str, sha256: str) -> Path:
    path = Path(uri.removeprefix("file://"))
    assert hashlib.sha256(path.read_bytes()).hexdigest() == sha256, f"{uri} has another digest"
    return path


def check_artifact(live: dict[str, dict[str, Rows]], reference: dict[str, Any]) -> None:
    manifest = json.loads(fetch(reference["uri"], reference["fingerprint"]).read_bytes())
    assert manifest["splits"].keys() >= {key for tables in live.values() for key in tables} - {"specter"}
    for name, split in manifest["splits"].items():
        assert reference["splits"][name].items() <= split.items()
        file = fetch(split["uri"], split["sha256"])
        features = Features.from_dict(split["features"])
        wanted = [
            row if name == "signatures" else row | {"block": block}
            for block, tables in live.items() for row in tables.get(name, [])
        ]
        assert len(wanted) == split["rows"] == pq.read_metadata(file).num_rows
        assert Features.from_arrow_schema(pq.read_schema(file)) == features, f"{name} declares other features"
        if wanted:  # Some releases cannot read a file with no rows.
            dataset = Dataset.from_parquet(str(file), features=features)
            assert dataset.column_names == split["feature_order"] and dataset.to_list() == wanted, f"{name} differs"
        print(f"{name}: {len(wanted)} rows")


def main() -> None:
    root, reference, *results = map(Path, sys.argv[1:])
    live = read_live(root)
    check_artifact(live, json.loads(reference.read_bytes()))
    for path in results:
        result = json.loads(path.read_bytes())
        assert [copy["block"] for copy in result["datasets"]] == [block for block in live if live[block]["signatures"]]
        for copy in result["datasets"]:
            check_copy(live[copy["block"]], copy, older=result["format"] == "s2and-0.51")


if __name__ == "__main__":
    main()
