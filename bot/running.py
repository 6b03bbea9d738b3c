"""The bot's process: start each platform, keep it going, and stop cleanly when asked."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress

from bot import frontends
from bot.errors import UsageError
from bot.frontends import Platform
from bot.retry import keep_trying
from bot.service import Casino
from bot.settings import Settings
from engine import PRESETS

log = logging.getLogger(__name__)

# Docker kills a process 10 seconds after asking it to stop.
STOP_SECONDS = 9
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_START_UP_SECONDS = 60
# Each try may spend one of the 1,000 logins that Discord allows in a day.
_LONGEST_PAUSE_SECONDS = 600
_REMINDER_SECONDS = 3600


def run(settings: Settings) -> None:
    if sys.platform == "win32":
        asyncio.run(_until_signalled(settings))
    else:
        import uvloop

        uvloop.run(_until_signalled(settings))


async def _until_signalled(settings: Settings) -> None:
    serving = asyncio.create_task(_serve(settings))
    # A thread, since what hangs may be the event loop, or Python's own wait for other threads.
    deadline = threading.Timer(STOP_SECONDS, _exit_at_once)
    deadline.daemon = True
    stopping = False

    def stop(*_: object) -> None:
        nonlocal stopping
        if not stopping:  # Hosts repeat the signal, which must not cut the end short.
            stopping = True
            deadline.start()
            serving.get_loop().call_soon_threadsafe(log.info, "Stopping.")
            serving.get_loop().call_soon_threadsafe(serving.cancel)

    for number in _STOP_SIGNALS:
        signal.signal(number, stop)
    try:
        with suppress(asyncio.CancelledError):
            await serving
    finally:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN if stopping else signal.SIG_DFL)


def _exit_at_once() -> None:
    """Every move is stored before it is shown, so this loses no chips."""
    log.warning("Something has not closed after %s s. Stopping without it.", STOP_SECONDS)
    os._exit(0)


async def _serve(settings: Settings) -> None:
    platforms = {name: frontends.platform(name, settings) for name in settings.platforms}
    stopped: list[str] = []
    async with AsyncExitStack() as stack:
        # All that can be wrong here is found before any login, which Discord rations.
        casino = await stack.enter_async_context(Casino.open(settings.database))
        if settings.port:
            from bot import health

            await stack.enter_async_context(health.serving(settings.port, platforms, stopped))
        log.info("Using the database %s.", settings.database)
        casino.background.start(casino.solutions.solve(PRESETS["casino"], asker=None))
        # What is loaded by now lives for ever, and a click's objects die young.
        gc.freeze()
        gc.set_threshold(50_000, 10, 10)
        await _serve_platforms(platforms, casino, stopped)


async def _serve_platforms(
    platforms: Mapping[str, Platform], casino: Casino, stopped: list[str]
) -> None:
    """A rejected token ends the program at start-up. Later, it stops only its own platform."""

    async def serve(name: str, platform: Platform) -> None:
        start_up = group.create_task(_wait_for_start_up(platform))
        try:
            await _keep_serving(name.title(), platform, casino)
        except UsageError as error:
            stopped.append(name)
            if not start_up.done() or len(stopped) == len(platforms):
                raise
            while True:
                log.error("%s is stopped until the bot is restarted. %s", name.title(), error)
                await asyncio.sleep(_REMINDER_SECONDS)

    try:
        async with asyncio.TaskGroup() as group:
            for name, platform in platforms.items():
                group.create_task(serve(name, platform))
    except ExceptionGroup as failures:  # Before Python 3.11.4, except* would wrap it again.
        raise failures.exceptions[0] from None


async def _wait_for_start_up(platform: Platform) -> None:
    ends = time.monotonic() + _START_UP_SECONDS
    while not platform.connected and time.monotonic() < ends:
        await asyncio.sleep(0.02)


async def _keep_serving(name: str, platform: Platform, casino: Casino) -> None:
    """A platform's outage stops neither the process, which a host would restart, nor the other."""

    async def serve() -> None:
        """Only a connection that lasted counts as a success, and makes the pauses short again."""
        began = time.monotonic()
        try:
            await platform.serve(casino)
            raise ConnectionError("the connection was closed")
        except Exception as error:
            if isinstance(error, UsageError) or time.monotonic() - began < _LONGEST_PAUSE_SECONDS:
                raise
            log.error("Lost %s (%s: %s). Connecting again.", name, type(error).__name__, error)

    while True:
        await keep_trying(f"Connecting to {name}", serve, _LONGEST_PAUSE_SECONDS)
