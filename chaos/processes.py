"""Starts, signals and watches child processes, each with a log of its own."""

import random
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

PATIENCE_SECONDS = 600


class Failure(Exception):
    pass


def free_ports(count: int) -> list[int]:
    """Ports below those that the system hands out, so that they stay free while their server is down."""
    ports: list[int] = []
    while len(ports) < count:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        if port not in ports:
            ports.append(port)
    return ports


class Process:
    """One command, which can be started again after it was ended."""

    def __init__(self, log: Path, command: Sequence[object], environment: Mapping[str, str]) -> None:
        self.name, self.log = log.stem, log
        self.command, self.environment = [str(word) for word in command], dict(environment)
        self.child: subprocess.Popen[bytes] | None = None
        self.born_at = 0

    def start(self) -> None:
        with self.log.open("ab") as log:
            log.write(f"--- started at {time.strftime('%H:%M:%S')}\n".encode())
            log.flush()
            self.born_at = log.tell()
            self.child = subprocess.Popen(
                self.command, env=self.environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def output(self) -> str:
        """What it has printed since its latest start."""
        with self.log.open("rb") as log:
            log.seek(self.born_at)
            return log.read().decode(errors="replace")

    def send(self, number: signal.Signals) -> None:
        if self.child:
            self.child.send_signal(number)

    def kill(self) -> None:
        if self.child:
            self.child.kill()
            self.child.wait()
            self.child = None

    def finish(self) -> str:
        """Waits for it to end with status 0, and returns its output."""
        assert self.child
        if self.child.wait(PATIENCE_SECONDS) != 0:
            self.check_alive()
        self.child = None
        return self.output()

    def stop(self) -> str:
        self.send(signal.SIGTERM)
        return self.finish()

    def check_alive(self) -> None:
        if self.child and self.child.poll() is not None:
            raise Failure(f"{self.name} ended with status {self.child.returncode}:\n{self.output()[-3000:]}")


class Processes:
    """None may end unless it was told to."""

    def __init__(self, logs: Path) -> None:
        self.logs = logs
        self.all: list[Process] = []

    def add(self, name: str, command: Sequence[object], environment: Mapping[str, str]) -> Process:
        self.all.append(Process(self.logs / f"{name}.log", command, environment))
        return self.all[-1]

    def until(self, what: str, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            for process in self.all:
                process.check_alive()
            if holds():
                return
            if time.monotonic() > deadline:
                raise Failure(f"waited {PATIENCE_SECONDS} s until {what}")
            time.sleep(0.1)

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)
        self.until("all are seen to be alive", lambda: True)

    def kill(self) -> None:
        for process in reversed(self.all):
            process.kill()
