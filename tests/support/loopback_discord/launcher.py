"""Start, measure, kill and restart a bot's process."""

import asyncio
import contextlib
import os
import signal
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import psutil

from . import wire
from .server import Discord

# Nothing else is inherited, so real tokens and proxy settings stay out of the bot's environment.
_INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "TZ")


class LaunchError(Exception):
    """The bot exited, or was not ready in time."""


class Bot:
    """`args` is what follows `python`, e.g. `["-m", "bot"]`. Use with `async with`.

    `ports` names the caller's other servers on 127.0.0.1 that the bot may reach.
    """

    def __init__(
        self,
        discord: Discord,
        args: Sequence[str],
        *,
        cwd: str | Path | None = None,
        env: Mapping[str, str] | None = None,
        python: str = sys.executable,
        ports: Sequence[int] = (),
        timeout: float = 30.0,
    ) -> None:
        self.seconds_to_ready = 0.0
        self._discord, self._cwd, self._timeout = discord, cwd, timeout
        self._argv = [
            python,
            str(Path(__file__).with_name("redirect.py")),
            ",".join(map(str, [discord.port, *ports])),
            *args,
        ]
        self._env = {key: os.environ[key] for key in _INHERITED if key in os.environ}
        self._env |= {
            "DISCORD_TOKEN": wire.TOKEN,
            "PYTHONUNBUFFERED": "1",
            **(env or {}),
        }
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (closed in __aexit__)
        self._process: asyncio.subprocess.Process | None = None

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
        self._log.close()

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    @property
    def pid(self) -> int:
        if self._process is None:
            raise LaunchError("the bot has not been started")
        return self._process.pid

    @property
    def log(self) -> str:
        """Everything the bot has printed, across restarts."""
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    @property
    def cpu_seconds(self) -> float:
        """User and system time of all the process's threads."""
        if sys.platform == "linux":  # clock_getcpuclockid(3): finer than psutil's 10 ms ticks.
            with contextlib.suppress(OSError):
                return time.clock_gettime(~self.pid << 3 | 2)
        times = psutil.Process(self.pid).cpu_times()
        return times.user + times.system

    @property
    def rss_mb(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 2**20

    async def start(self) -> None:
        """Return once every shard is connected and Discord knows some command."""
        if self.running:
            raise LaunchError("the bot is already running")
        world, began = self._discord.world, time.monotonic()
        earlier = world.gateway.identifies
        self._process = await asyncio.create_subprocess_exec(
            *self._argv,
            cwd=self._cwd,
            env=self._env,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
        )
        try:
            while not (
                world.gateway.identifies > earlier
                and world.gateway.connected
                and any(world.commands.values())
            ):
                if not self.running or time.monotonic() - began > self._timeout:
                    why = "was not ready in time" if self.running else "exited"
                    raise LaunchError(f"the bot {why}:\n{self.log[-4000:]}")
                await asyncio.sleep(0.005)
        except BaseException:
            await self.kill()
            raise
        self.seconds_to_ready = time.monotonic() - began

    async def kill(self, sig: signal.Signals = signal.SIGKILL) -> int | None:
        """Signal the bot (kill -9 by default), wait for it to go and return its exit status."""
        if self._process is None:
            return None
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                self._process.send_signal(sig)
        return await asyncio.wait_for(self._process.wait(), self._timeout)

    async def restart(self) -> None:
        """kill -9, then start again. Messages and synced commands stay."""
        await self.kill()
        await self.start()
