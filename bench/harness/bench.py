"""What every suite works with."""

from collections.abc import Callable
from dataclasses import dataclass

from cluster import Cluster
from report import Report
from timing import Timing, side_by_side


@dataclass(frozen=True)
class Bench:
    cluster: Cluster
    report: Report
    repeat: int

    def compare(self, subject: str, jobs: dict[str, Callable[[], Timing]]) -> dict[str, float]:
        timings = side_by_side(self.repeat, jobs)
        self.report.times(subject, timings)
        return {name: timing.seconds for name, timing in timings.items()}
