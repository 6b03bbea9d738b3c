"""Solved rules, from a child process: no click waits for NumPy or pays for its memory."""

import asyncio
import pickle
import sys
from collections.abc import Hashable
from pathlib import Path
from subprocess import PIPE, Popen

from cachetools import LRUCache

from bot.screens import refusals
from bot.screens.notice import Refusal
from engine import Rules
from engine.odds import Solution

SOLUTIONS_KEPT = 48
_QUEUED_FOR_ONE_ASKER = 3
_LONGEST_SOLVE_SECONDS = 60  # It takes under one on a whole core, and a free host gives a tenth.
_CHILD = """
import os, pickle, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
hasattr(os, "nice") and os.nice(10)  # Players' clicks come first.
from bot.solving import solved
pickle.dump(solved(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
"""


class Unsolved(Exception):
    """Raised out of a use case, which is run again once these rules are solved."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules


class Solutions:
    """One solve runs at a time, and those who ask take turns."""

    def __init__(self) -> None:
        self._solved: LRUCache[Rules, Solution] = LRUCache(SOLUTIONS_KEPT)
        self._solving: dict[Rules, asyncio.Task[Solution]] = {}
        self._queued: dict[Hashable, list[asyncio.Task[Solution]]] = {}
        self._child = asyncio.Lock()

    def ready(self, rules: Rules) -> Solution | None:
        return self._solved.get(rules.play)

    def keep(self, rules: Rules, solution: Solution) -> Solution:
        self._solved[rules.play] = solution
        return solution

    def require(self, rules: Rules) -> Solution:
        solution = self.ready(rules)
        if solution is None:
            raise Unsolved(rules)
        return solution

    async def solve(self, rules: Rules, asker: Hashable) -> Solution:
        rules = rules.play
        if solution := self.ready(rules):
            return solution
        if rules not in self._solving:
            queue = self._queued.setdefault(asker, [])
            if len(queue) >= _QUEUED_FOR_ONE_ASKER:
                raise Refusal(refusals.COACH_BUSY)
            task = asyncio.create_task(self._solve(rules, asker, queue[-1] if queue else None))
            queue.append(task)
            self._solving[rules] = task
        return await asyncio.shield(self._solving[rules])

    async def _solve(
        self, rules: Rules, asker: Hashable, after: asyncio.Task[Solution] | None
    ) -> Solution:
        try:
            if after:
                await asyncio.wait([after])
            async with self._child:
                return self.keep(rules, await _in_child(rules))
        finally:
            self._queued[asker].remove(self._solving.pop(rules))
            if not self._queued[asker]:
                del self._queued[asker]

    async def aclose(self) -> None:
        tasks = list(self._solving.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _in_child(rules: Rules) -> Solution:
    # Waiting for one of asyncio's own subprocesses never ends if some of its output is unread.
    child = Popen(
        [sys.executable, "-c", _CHILD],
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        cwd=Path(__file__).parents[2],  # The folder that holds bot/ and engine/.
        start_new_session=True,  # Or Ctrl-C could reach it before it ignores that.
    )
    try:
        async with asyncio.timeout(_LONGEST_SOLVE_SECONDS):
            output, errors = await asyncio.to_thread(child.communicate, pickle.dumps(rules))
    finally:
        child.kill()
    if child.returncode:
        raise RuntimeError(f"the solver ended with status {child.returncode}: {errors.decode()}")
    solution: Solution = pickle.loads(output)
    return solution
