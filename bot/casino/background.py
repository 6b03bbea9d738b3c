"""Work that no player waits for, and how its faults are logged."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from bot.store.database import Unavailable

log = logging.getLogger("bot")


def log_fault(error: BaseException) -> None:
    """One failed commit is the same error for all who shared it, and is logged once."""
    if getattr(error, "logged", False):
        return
    error.logged = True  # type: ignore[attr-defined]
    if isinstance(error, Unavailable):
        log.error("The database failed: %s", error)
    else:
        log.error("Unexpected fault", exc_info=error)


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, object]) -> "asyncio.Task[Any]":
        task: asyncio.Task[Any] = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: "asyncio.Task[Any]") -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_fault(error)

    async def finish(self, seconds: float) -> None:
        """Wait this long for the work, and cancel what is left."""
        if self._tasks and seconds:
            await asyncio.wait(self._tasks, timeout=seconds)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
