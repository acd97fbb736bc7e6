"""Fails if the peak memory of pull, validate or export grows with a block that is ten times as large. Argument: FOLDER"""

import json
import os
import subprocess
import sys
from pathlib import Path

SIZES = (8_000, 80_000)
# A heap that grows would measure garbage. This one is fixed at about a third of the larger block, so a command that
# keeps its input fails, and any growth of the process is memory outside the heap.
HEAP = "-Xms96m -Xmx96m -XX:+AlwaysPreTouch"
MOST_GROWTH = 1.4


def write_block(folder: Path, count: int) -> None:
    # Imported in a process of its own, since a child's peak starts from its parent's size.
    import numpy as np
    import pyarrow as pa
    from contract import COLUMNS, INDEXED

    ids = [f"{number:012}" for number in range(count)]
    values = np.random.default_rng(1).random(count * 768, dtype=np.float32)
    given: dict[str, dict[str, list[str] | list[int]]] = {
        "signatures": {"signature_id": ids, "paper_id": ids, "author_position": [0] * count},
        "papers": {"paper_id": ids, "title": ids},
        "paper_authors": {"paper_id": ids, "position": [0] * count, "author_name": ids},
    }
    tables = {
        name: pa.table({key: pa.array(columns.get(key, [None] * count), kind) for key, kind in COLUMNS[name].items()})
        for name, columns in given.items()
    }
    tables["specter"] = pa.table({"paper_id": ids, "embedding": pa.FixedSizeListArray.from_arrays(values, 768)})
    folder.mkdir(parents=True)
    for name, table in tables.items():
        with pa.ipc.new_file(folder / f"{name}.arrow", table.schema) as file:
            file.write_table(table, max_chunksize=INDEXED[name][1])
    (folder / "manifest.json").write_text(json.dumps({
        "schema": "feature_block_arrow_v2", "dataset": folder.name, "signature_count": count, "paper_count": count,
        "name_tuples": "default packaged filtered aliases", "paths": {name: f"{name}.arrow" for name in tables},
    }))


def peak_megabytes(*words: str | Path) -> float:
    process = subprocess.Popen(["bin/byline", *words], env=os.environ | {"JAVA_OPTS": HEAP}, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"byline {words[0]} failed"
    return usage.ru_maxrss / 1024


def measure(folder: Path, count: int) -> dict[str, float]:
    tools = {"PYTHONPATH": f"{os.environ['SHARED']}/tools"}
    subprocess.run([sys.executable, __file__, folder / "block", str(count)], env=os.environ | tools, check=True)
    return {
        "pull": peak_megabytes("pull", folder / "block", "--to", folder / "copy"),
        "validate": peak_megabytes("validate", folder / "copy"),
        "export": peak_megabytes("export", folder / "copy", "--to", folder / "artifact.json"),
    }


def main() -> None:
    folder = Path(sys.argv[1])
    if len(sys.argv) > 2:
        write_block(folder, int(sys.argv[2]))
        return
    small, large = (measure(folder / str(count), count) for count in SIZES)
    for command in small:
        print(f"{command}: {small[command]:.0f} MB resident, then {large[command]:.0f} MB")
    sys.exit(any(large[command] > MOST_GROWTH * small[command] for command in small))


if __name__ == "__main__":
    main()
