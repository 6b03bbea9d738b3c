"""The loop that the workers share."""

import asyncio
import contextlib
import time
from abc import ABC, abstractmethod

from bot import retry
from bot.casino.context import CommunityContext
from bot.casino.runner import Runner

_LONGEST_REST_IN_PLAY_SECONDS = 60


class Worker(ABC):
    """It works at start-up, when something is due, and now and then while players are active."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.wanted = asyncio.Event()
        self._last_worked = time.time()
        runner.listeners.append(self._after_commit)

    @abstractmethod
    async def work(self) -> float | None:
        """Do what is due, and say when more will be."""

    def is_wanted_by(self, ctx: CommunityContext) -> bool:
        return False

    def _after_commit(self, ctx: CommunityContext) -> None:
        rested = abs(ctx.now - self._last_worked) > _LONGEST_REST_IN_PLAY_SECONDS
        if rested or self.is_wanted_by(ctx):
            self.wanted.set()

    async def run(self) -> None:
        while True:
            self.wanted.clear()
            self._last_worked = time.time()
            due = await retry.keep_trying(type(self).__name__, self.work, longest=4)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(None if due is None else max(due - time.time(), 0)):
                    await self.wanted.wait()
