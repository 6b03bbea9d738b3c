"""The one policy for trying again: wait a moment, and twice as long after each further failure."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.errors import UsageError

T = TypeVar("T")
log = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS = 0.25


def pause_after(failures: int, longest: float = 15) -> float:
    """How many seconds to wait after this many failures in a row."""
    return min(FIRST_PAUSE_SECONDS * 2.0 ** min(failures - 1, 30), longest)


async def keep_trying(what: str, call: Callable[[], Awaitable[T]], longest: float = 15) -> T:
    """Call until it succeeds. A run of failures is logged once, and a UsageError ends it."""
    failures = 0
    while True:
        try:
            return await call()
        except UsageError:
            raise
        except Exception as error:
            if not failures:
                log.error("%s failed (%s: %s). Still trying.", what, type(error).__name__, error)
        failures += 1
        await asyncio.sleep(pause_after(failures, longest))
