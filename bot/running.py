"""The bot's process: start each platform, keep it going, and stop cleanly when asked."""

import asyncio
import gc
import signal
import sys
import time
from contextlib import AsyncExitStack

from bot import frontends
from bot.casino import Casino
from bot.casino.background import log
from bot.errors import UsageError
from bot.settings import Settings
from engine import PRESETS

_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 2, 600


def run(settings: Settings) -> None:
    if sys.platform == "win32":
        asyncio.run(_until_signalled(settings))
    else:
        import uvloop

        uvloop.run(_until_signalled(settings))


async def _until_signalled(settings: Settings) -> None:
    serving = asyncio.create_task(_serve(settings))

    def stop() -> None:
        if not serving.cancelling():  # Hosts repeat the signal, which must not cut the end short.
            log.info("Stopping.")
            serving.cancel()

    if sys.platform != "win32":  # There, Ctrl-C cancels this task, and that one with it.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop)
    try:
        await serving
    except asyncio.CancelledError:
        for number in (signal.SIGTERM, signal.SIGINT):
            if sys.platform != "win32":
                asyncio.get_running_loop().remove_signal_handler(number)
            signal.signal(number, signal.SIG_IGN)


async def _serve(settings: Settings) -> None:
    platforms = {name: frontends.platform(name, settings) for name in settings.platforms}
    async with AsyncExitStack() as stack:
        # All that can be wrong here is found before any login, which Discord rations.
        casino = await stack.enter_async_context(Casino.open(settings.database))
        if settings.port:
            from bot import health

            await stack.enter_async_context(health.serving(settings.port, platforms))
        log.info("Using the database %s.", settings.database)
        casino.background.start(casino.solutions.solve(PRESETS["casino"], asker=None))
        # What is loaded by now lives for ever, and a click's objects die young.
        gc.freeze()
        gc.set_threshold(20_000, 10, 10)
        try:
            async with asyncio.TaskGroup() as group:
                for name, platform in platforms.items():
                    group.create_task(_keep_serving(name, platform, casino))
        except ExceptionGroup as failures:  # Before Python 3.11.4, except* would wrap it again.
            raise failures.exceptions[0] from None


async def _keep_serving(name: str, platform: frontends.Platform, casino: Casino) -> None:
    """A platform's outage stops neither the process, which a host would restart, nor the other."""
    pause = _FIRST_RETRY_SECONDS
    while True:
        began = time.monotonic()
        try:
            await platform.serve(casino)
        except UsageError:
            raise
        except Exception as error:
            if time.monotonic() - began > _LONGEST_RETRY_SECONDS:
                pause = _FIRST_RETRY_SECONDS
            cause = f"{type(error).__name__}: {error}"
            log.error("%s is out of reach (%s). Trying again in %s s.", name.title(), cause, pause)
        await asyncio.sleep(pause)
        pause = min(pause * 2, _LONGEST_RETRY_SECONDS)
