"""A stand-in for S2AND that only compares first names. It shows what a model reads and returns, and is no use on real data."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import pyarrow as pa


def read_rows(arrow_paths: Mapping[str, str], table: str, *columns: str) -> list[tuple[Any, ...]]:
    """Some columns of a table. A seed table with no rows is left out of a dataset."""
    if table not in arrow_paths:
        return []
    with pa.memory_map(arrow_paths[table]) as file:
        rows = pa.ipc.open_file(file).read_all()
        return list(zip(*(rows[column].to_pylist() for column in columns), strict=True))


def predict_by_first_name(arrow_paths: Mapping[str, str]) -> dict[str, list[str]]:
    """Keeps every seed, and puts each other signature into the first cluster that has its first name and may take it."""
    first_names = dict(read_rows(arrow_paths, "signatures", "signature_id", "author_first"))
    seeds = dict(read_rows(arrow_paths, "cluster_seeds", "signature_id", "cluster_id"))
    pairs = read_rows(arrow_paths, "cluster_seed_disallows", "signature_id_1", "signature_id_2")
    pairs += read_rows(arrow_paths, "profile_exclusions", "anchor_signature_id", "excluded_signature_id")
    apart = {frozenset(pair) for pair in pairs}

    seeded: dict[str, list[str]] = defaultdict(list)
    for signature, cluster in seeds.items():
        seeded[cluster].append(signature)
    clusters = list(seeded.values())

    def fits(signature: str, members: list[str]) -> bool:
        same_name = any(first_names[member] == first_names[signature] for member in members)
        return same_name and not any(frozenset((signature, member)) in apart for member in members)

    for signature in first_names:
        if signature not in seeds:
            home = next((members for members in clusters if fits(signature, members)), None)
            if home is None:
                clusters.append([signature])
            else:
                home.append(signature)
    # Like S2AND, it numbers clusters afresh on each call. `byline ingest --predicted-from` gives them lasting ids.
    return {str(number): members for number, members in enumerate(clusters)}
