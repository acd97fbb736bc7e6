"""Prints times and targets as Markdown tables."""

from collections.abc import Mapping

from timing import Timing


class Report:
    """Times appear as they are taken, and the targets at the end."""

    def __init__(self) -> None:
        self.targets: list[str] = []
        print("| Job | Seconds | Peak MB |\n| --- | --- | --- |")

    def times(self, subject: str, timings: Mapping[str, Timing]) -> None:
        for name, timing in timings.items():
            peak = f"{timing.peak_mb:.0f}" if timing.peak_mb else ""
            print(f"| {subject}: {name} | {timing.seconds:.2f} | {peak} |", flush=True)

    def sizes(self, subject: str, megabytes: Mapping[str, float]) -> None:
        self.targets += [f"| {subject}: MB of {name} | {size:.0f} | | |" for name, size in megabytes.items()]

    def at_least(self, what: str, value: float, target: float) -> None:
        self.add(what, value, f"at least {target:g}", value >= target)

    def at_most(self, what: str, value: float, target: float) -> None:
        self.add(what, value, f"at most {target:g}", value <= target)

    def add(self, what: str, value: float, target: str, met: bool) -> None:
        self.targets.append(f"| {what} | {value:.2f} | {target} | {'met' if met else '**short**'} |")

    def finish(self) -> None:
        print("\n| Measure | Result | Target | |\n| --- | --- | --- | --- |", *self.targets, sep="\n")
