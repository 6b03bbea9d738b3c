"""Shares a simulation among processes. Each batch has its own seed, whichever one plays it."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection

from bot.errors import UsageError
from engine import Rules
from engine.odds import Solution
from engine.odds.simulation import Tally, play_rounds

BATCH_ROUNDS = 10_000


@dataclass(frozen=True)
class Job:
    rules: Rules
    solution: Solution
    rounds: int
    seed: int

    @property
    def starts(self) -> range:
        return range(0, self.rounds, BATCH_ROUNDS)

    def play(self, start: int) -> Tally:
        rounds = min(BATCH_ROUNDS, self.rounds - start)
        return play_rounds(self.rules, self.solution.best, rounds, f"{self.seed}:{start}")


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def playing(job: Job, processes: int) -> Iterator[Iterator[Tally]]:
    """Each batch's tally. The processes start on entering, and end on leaving."""
    processes = min(processes, len(job.starts))
    if processes == 1:
        yield map(job.play, job.starts)
        return
    # Plain pipes rather than a pool: if either end dies, the other finds out and stops.
    with ExitStack() as workers:
        pipes = [_start_worker(workers) for _ in range(processes)]
        try:
            for number, pipe in enumerate(pipes):
                pipe.send((job, job.starts[number::processes]))
            yield (pipes[batch % processes].recv() for batch in range(len(job.starts)))
        except (EOFError, ConnectionError):
            raise UsageError("One of the simulation's processes was ended from outside.") from None


def _start_worker(workers: ExitStack) -> Connection:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    worker = context.Process(target=_work, args=(theirs,), daemon=True)
    # Ctrl-C is for the parent alone. The worker inherits this, so it is deaf while it starts.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        worker.start()
        workers.callback(worker.join)
        workers.callback(worker.terminate)
    finally:
        signal.signal(signal.SIGINT, handler)
        theirs.close()
    return ours


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass it on.
    with suppress(EOFError, OSError):
        job, starts = pipe.recv()
        for start in starts:
            pipe.send(job.play(start))
