"""Waiting for a stored job, which any process may be carrying out."""

import asyncio
import time

from bot.casino.runner import Runner
from bot.store.records import Job

_LONGEST_SECONDS = 600  # Discord takes no answer after 15 minutes.


async def job_ends(runner: Runner, community: int, kind: str, number: int) -> bool:
    """False if it is still going on when an answer can wait no longer."""
    began = time.monotonic()
    while await runner.transact(lambda db: db.get(Job, community, kind, number)):
        if (waited := time.monotonic() - began) > _LONGEST_SECONDS:
            return False
        await asyncio.sleep(min(0.01 + waited / 10, 1))
    return True
