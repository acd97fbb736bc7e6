"""Runs two instances under load through seeded crashes and outages, and checks all that they publish."""

import argparse
import random
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import end_state
from deployment import SESSION_SECONDS, Deployment
from processes import Failure, Process

KILLS_PER_OUTAGE = 50
STARTED = time.monotonic()


def say(words: str) -> None:
    print(f"{time.strftime('%H:%M:%S')} {time.monotonic() - STARTED:6.0f} s  {words.strip()}", flush=True)


class Faults:
    """The seed fixes the order and kind of the faults. What the processes are doing at that moment is up to them."""

    def __init__(self, deployment: Deployment, seed: int) -> None:
        self.deployment, self.random = deployment, random.Random(seed)
        self.pause = deployment.processes.pause
        self.kills = 0
        self.flushed: set[Process] = set()

    def schedule(self, kills: int) -> list[Callable[[], None]]:
        outages = [self.freeze, self.restart_broker, self.restart_store]
        steps = [self.kill] * kills + outages * max(1, kills // KILLS_PER_OUTAGE)
        self.random.shuffle(steps)
        return steps

    def kill(self) -> None:
        """Mostly the instances take turns, so that one is killed at work while the other starts."""
        self.kills += 1
        victim = self.deployment.instances[(self.kills + (self.random.random() < 0.2)) % 2]
        at_work, takeover, forget = (self.random.random() < share for share in (0.7, 0.05, 0.05))
        if victim not in self.flushed and self.random.random() < 0.5:
            self.restart_cleanly(victim)
        if at_work:
            self.deployment.await_working(victim)
        else:
            self.deployment.await_started(victim)
        self.pause(self.random.uniform(0, 0.6))
        victim.kill()
        say(f"kill {self.kills}: {victim.name}" + ", at work" * at_work + ", with its state" * forget
            + ", until the other has taken over" * takeover)
        if forget:
            self.deployment.delete_state(victim)
            self.flushed.discard(victim)
        if takeover:
            self.deployment.await_fresh_blocks()
        self.deployment.start_instance(victim)

    def restart_cleanly(self, instance: Process) -> None:
        """This flushes its state, so that later lives recover from RocksDB's files and not from the changelog alone."""
        self.deployment.await_working(instance)
        say(f"SIGTERM: {instance.name}")
        instance.stop()
        self.flushed.add(instance)
        self.deployment.start_instance(instance)

    def freeze(self) -> None:
        """The other instance takes over and moves every block on. Then the zombie wakes, with its old snapshots."""
        zombie = self.random.choice(self.deployment.instances)
        self.deployment.await_working(zombie)
        # Windows end on the second, and the uploads follow.
        self.pause(1 - time.time() % 1 + self.random.uniform(0, 0.15))
        say(f"SIGSTOP: {zombie.name}")
        zombie.send(signal.SIGSTOP)
        self.pause(SESSION_SECONDS + 1)
        self.deployment.await_fresh_blocks()
        zombie.send(signal.SIGCONT)

    def restart_broker(self) -> None:
        """By SIGTERM: a lone broker that was killed can lose a transaction's markers, which blocks every reader."""
        self.await_both()
        say("the broker and the registry are restarted")
        self.deployment.broker.stop()
        self.deployment.start_broker()
        self.deployment.await_fresh_blocks()

    def restart_store(self) -> None:
        self.await_both()
        say("MinIO is killed")
        self.deployment.minio.kill()
        self.pause(self.random.uniform(2, 5))
        self.deployment.minio.start()
        self.deployment.await_fresh_blocks()

    def await_both(self) -> None:
        """An instance that starts during an outage says so and exits, so outages wait for those that are starting."""
        for instance in self.deployment.instances:
            self.deployment.await_started(instance)


def run(deployment: Deployment, seed: int, kills: int) -> None:
    deployment.start()
    say("every block is published")
    faults = Faults(deployment, seed)
    for step in faults.schedule(kills):
        step()
    say(deployment.load.stop().splitlines()[-1])
    say("the end state equals a replay; the checker found " + end_state.check(deployment))
    verified = deployment.verifier.stop()
    for instance in deployment.instances:
        deployment.await_started(instance)
        instance.stop()
    say(f"passed {kills} kills with seed {seed}; {verified}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="chaos/run", description=__doc__)
    parser.add_argument("--kills", type=int, default=3, help="how many times to kill -9 an instance")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    work = Path(tempfile.mkdtemp(prefix="byline-chaos-"))
    say(f"logs and data are in {work}, and stay there after a failure")
    deployment = Deployment(work, args.seed)
    try:
        run(deployment, args.seed, args.kills)
    except Failure as failure:
        say(f"FAILED: {failure}")
        return 1
    except KeyboardInterrupt:
        say("FAILED: interrupted")
        return 1
    finally:
        deployment.processes.kill()
    shutil.rmtree(work)
    return 0


if __name__ == "__main__":
    sys.exit(main())
