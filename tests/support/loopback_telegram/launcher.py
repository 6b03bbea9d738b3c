"""Start, measure, kill and restart a bot's process that serves only the stand-in."""

import asyncio
import contextlib
import signal
import sys
import tempfile
import time

import psutil

from tests.support.command_line import bare_environment

from .server import TOKEN


class LaunchError(Exception):
    """The bot exited, or was not ready in time."""


class Bot:
    """`args` is what follows `python`. Use with `async with`.

    Unless `paced`, the process runs without the waits that keep it within Telegram's limits.
    """

    def __init__(self, telegram, args=("-m", "bot"), *, cwd, env=None, paced=False):
        self._telegram, self._cwd = telegram, cwd
        if not paced:
            assert args[0] == "-m", "only a module can be run without pacing"
            args = ["-m", f"{__package__}.unpaced", *args[1:]]
        self._argv = [sys.executable, *args]
        self.env = bare_environment(**{"TELEGRAM_TOKEN": TOKEN, **(env or {})})
        self.env["TELEGRAM_API_URL"] = telegram.url
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (closed in __aexit__)
        self._process = None

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.close()

    async def close(self):
        await self.kill()
        self._log.close()

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def pid(self):
        return self._process.pid

    @property
    def log(self):
        """Everything that the bot has printed, across restarts."""
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    @property
    def cpu_seconds(self):
        if sys.platform == "linux":  # clock_getcpuclockid(3): finer than psutil's 10 ms ticks.
            return time.clock_gettime(~self.pid << 3 | 2)
        return sum(psutil.Process(self.pid).cpu_times()[:2])

    @property
    def rss_mb(self):
        return psutil.Process(self.pid).memory_info().rss / 2**20

    async def start(self, ready="getUpdates"):
        """Return once the bot has called that method."""
        earlier, began = len(self._telegram.called(ready)), time.monotonic()
        self._process = await asyncio.create_subprocess_exec(
            *self._argv,
            cwd=self._cwd,
            env=self.env,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
        )
        try:
            while len(self._telegram.called(ready)) == earlier:
                if not self.running or time.monotonic() - began > 60:
                    raise LaunchError(f"the bot never called {ready}:\n{self.log[-4000:]}")
                await asyncio.sleep(0.01)
        except BaseException:
            await self.kill()
            raise

    async def kill(self, sig=signal.SIGKILL):
        """Signal the bot, wait for it to go, and return its exit status."""
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                self._process.send_signal(sig)
        return await self.exited()

    async def exited(self):
        return self._process and await asyncio.wait_for(self._process.wait(), 30)

    async def restart(self):
        await self.kill()
        await self.start()
