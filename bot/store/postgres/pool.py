"""The players' connections. They are made when needed, and dropped at the first doubt.

asyncpg's own pool waits for a silent server when it takes a connection back, and ties each caller
to one attempt to connect. Here a caller takes whichever connection is ready first.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.store.database import Blocked, Conflict, Outage, T
from bot.store.postgres.server import PATIENCE_SECONDS, SUSPICIOUS_SECONDS, Link, Server, own_errors

Items = TypeVar("Items")

# With two for long transactions that makes nine, so two overlapping processes fit the 20
# connections of the smallest paid plans.
_SIZE = 7
_IDLE_SECONDS = 60
# An attempt to connect may be waking the server or may be lost, so another joins it after this.
_NEXT_ATTEMPT_SECONDS = 2
_CLOSED = "the bot is stopping"


class Pool:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._open: set[Link] = set()
        self._idle: dict[Link, asyncio.TimerHandle] = {}
        self._waiting: deque[asyncio.Future[tuple[Link, bool]]] = deque()
        self._connecting: set[asyncio.Task[None]] = set()
        self._next_attempt = 0.0
        self._trusted: Link | None = None
        self._closed = False

    async def run(self, use: Callable[[Link, Items], Awaitable[T]], items: Items) -> T:
        link, new = await self._take()
        # A new connection has just answered, so its silence is more likely a slow statement.
        # Only one at a time is given that benefit, in case it is a pooler that answered.
        if new and self._trusted is None:
            self._trusted = link
        seconds = PATIENCE_SECONDS if link is self._trusted else SUSPICIOUS_SECONDS
        try:
            with own_errors(link):
                async with asyncio.timeout(seconds):
                    result = await use(link, items)
        except (Conflict, Blocked):
            self._offer(link)
            raise
        except BaseException as error:
            # Whatever cut this one off has probably cut off the idle ones too.
            self._drop(link, *(self._idle if isinstance(error, Outage) else ()))
            raise
        finally:
            if link is self._trusted:
                self._trusted = None
        self._offer(link)
        return result

    def close(self) -> None:
        self._closed = True
        self._fail_waiting(Outage(_CLOSED))
        self._stop_connecting()
        self._drop(*self._open)

    async def _take(self) -> tuple[Link, bool]:
        """A connection, and whether it is new."""
        if self._closed:
            raise Outage(_CLOSED)
        while self._idle:
            link, expiry = self._idle.popitem()
            expiry.cancel()
            if not link.is_closed():
                return link, False
            self._open.remove(link)
        ready: asyncio.Future[tuple[Link, bool]] = asyncio.get_running_loop().create_future()
        self._waiting.append(ready)
        while not ready.done():
            self._grow()
            await asyncio.wait([ready], timeout=_NEXT_ATTEMPT_SECONDS / 4)
        return ready.result()

    def _offer(self, link: Link, *, new: bool = False) -> None:
        if link.is_closed() or link.is_in_transaction():
            self._drop(link)
        elif self._waiting:
            self._waiting.popleft().set_result((link, new))
        else:
            expiry = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._drop, link)
            self._idle[link] = expiry

    def _drop(self, *links: Link) -> None:
        for link in links:
            if expiry := self._idle.pop(link, None):
                expiry.cancel()
            self._open.discard(link)
            link.terminate()
        self._grow()

    def _grow(self) -> None:
        """One at a time: a connection costs more CPU than a batch of actions does."""
        held, now = len(self._open) + len(self._connecting), time.monotonic()
        if self._waiting and held < _SIZE and (not held or now >= self._next_attempt):
            self._next_attempt = now + _NEXT_ATTEMPT_SECONDS
            self._connecting.add(asyncio.create_task(self._connect()))

    async def _connect(self) -> None:
        try:
            link = await self._server.connect(prepared=True)
        except Exception as error:
            if not self._open:
                self._fail_waiting(error)
            return
        finally:
            self._connecting.discard(asyncio.current_task())
        self._stop_connecting()
        self._next_attempt = 0
        self._open.add(link)
        self._offer(link, new=True)
        self._grow()

    def _stop_connecting(self) -> None:
        while self._connecting:
            self._connecting.pop().cancel()

    def _fail_waiting(self, error: Exception) -> None:
        while self._waiting:
            self._waiting.popleft().set_exception(error)
