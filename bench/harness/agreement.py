"""Checks that what was timed wrote the right thing."""

import hashlib
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq


def files(bundle: Path) -> dict[tuple[str, str], Path]:
    return {
        (manifest.parent.name, key): manifest.parent / path
        for manifest in bundle.glob("*/manifest.json")
        for key, path in json.loads(manifest.read_bytes())["paths"].items()
    }


def tables(bundle: Path) -> dict[tuple[str, str], Path]:
    return {name: path for name, path in files(bundle).items() if path.suffix == ".arrow" and name[1] != "specter"}


def sorted_columns(path: Path) -> list[pa.ChunkedArray]:
    table = pa.ipc.open_file(pa.memory_map(str(path))).read_all()
    keys = [(field.name, "ascending") for field in list(table.schema)[:2] if not pa.types.is_nested(field.type)]
    return list(table.sort_by(keys).columns)


def same_rows(ours: Path, baseline: Path) -> None:
    """The baseline shares no code with Byline, and leaves out empty tables."""
    theirs = tables(baseline)
    require(bool(theirs), f"{baseline} has no table")
    for name, path in tables(ours).items():
        found = sorted_columns(path)
        wanted = sorted_columns(theirs.pop(name)) if name in theirs else [column[:0] for column in found]
        require(found == [column.cast(mine.type) for column, mine in zip(wanted, found, strict=True)], f"{name} differs")
    require(not theirs, f"{ours} lacks {list(theirs)[:5]}")


def same_bytes(one: Path, other: Path) -> None:
    def digests(bundle: Path) -> dict[tuple[str, str], bytes]:
        return {name: hashlib.sha256(path.read_bytes()).digest() for name, path in files(bundle).items()}

    require(bool(files(one)) and digests(one) == digests(other), f"{one} and {other} hold different tables")


def same_listing(one: Path, other: Path) -> None:
    """Both root manifests list every dataset's folder."""
    for bundle in (one, other):
        listed = json.loads((bundle / "manifest.json").read_bytes())["datasets"]
        require(bool(listed), f"{bundle} lists nothing")
        require(sorted(listed) == sorted(path.name for path in one.iterdir() if path.is_dir()), f"{bundle} lists others")


def has_every_event(parquet: Path, events: int) -> None:
    rows = sum(pq.read_metadata(path).num_rows for path in parquet.rglob("part-*"))
    require(rows == events, f"{parquet} has {rows} of {events} events")


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise SystemExit(f"wrong output: {otherwise}")
