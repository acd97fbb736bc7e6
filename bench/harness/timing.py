"""Runs whole processes against the clock."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BYLINE = ROOT / "bin/byline"
SHARED = Path(os.environ["SHARED"])
TOOLS = SHARED / "tools"


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float = 0
    output: str = ""


def timed(*command: object) -> Timing:
    """The peak is that of the largest process, so it understates a command that forks workers."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors, tempfile.NamedTemporaryFile() as peak:
        # A child of this process would count this one's memory as its own; one of GNU time does not.
        words = ["time", "-f", "%M", "-o", peak.name, *map(str, command)]
        start = time.perf_counter()
        status = subprocess.call(words, stdin=subprocess.DEVNULL, stdout=out, stderr=errors)
        seconds = time.perf_counter() - start
        out.seek(0)
        errors.seek(0)
        if status:
            raise SystemExit(f"{words[5:]} ended with {status}:\n{(out.read() + errors.read())[-3000:].decode()}")
        return Timing(seconds, int(peak.read()) / 1024, out.read().decode())


def side_by_side(repeat: int, jobs: Mapping[str, Callable[[], Timing]]) -> dict[str, Timing]:
    """Takes turns, so that a slow minute falls on all. Gives each job's median time and highest peak."""
    rounds = [{name: job() for name, job in jobs.items()} for _ in range(repeat)]
    return {
        name: Timing(statistics.median(each[name].seconds for each in rounds), max(each[name].peak_mb for each in rounds))
        for name in jobs
    }
