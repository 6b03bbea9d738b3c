"""The solver's child process."""

import asyncio

import psutil

from bot.casino.solutions import Solutions
from engine import PRESETS
from tests.support.processes import has_ended, is_computing
from tests.support.reading import eventually


async def test_stopping_does_not_hang_on_a_solver_that_is_halfway_through_its_answer():
    def children():
        return {*psutil.Process().children()} - earlier

    async def busy_loop():
        """Each time round, the child gets to fill its pipe."""
        while True:
            while any(map(is_computing, started)):
                pass
            await asyncio.sleep(0)

    earlier, solutions = {*psutil.Process().children()}, Solutions()
    solving = asyncio.create_task(solutions.solve(PRESETS["casino"], asker=1))
    await eventually(lambda: children() or solving.done())
    started, busy = children(), asyncio.create_task(busy_loop())
    await asyncio.sleep(0)
    closing = asyncio.create_task(solutions.aclose())
    await eventually(lambda: closing.done() and solving.done() and all(map(has_ended, started)))
    busy.cancel()
