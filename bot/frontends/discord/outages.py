"""The times when no one can play: a shard is disconnected, or Discord has banned this address."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import cast

import aiohttp
import discord

from bot.retry import keep_trying

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_REQUEST_SECONDS = 20  # Enough to wait out a channel's rate limit first.


class AddressBanned(ConnectionError):
    def __init__(self) -> None:
        super().__init__("Discord has banned this host's address for now, for up to a day")


def is_ban(response: aiohttp.ClientResponse) -> bool:
    """Discord's own rate limits come through its proxy. A ban comes from the firewall before it."""
    return response.status == 429 and "Via" not in response.headers


def is_passing(error: BaseException) -> bool:
    """Whether the same request may succeed later. A refusal, such as a 403 or 404, never will."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status > 499


def describe(error: BaseException) -> str:
    """aiohttp's errors can quote the URL, which holds an interaction's token."""
    quotable = isinstance(error, discord.HTTPException | AddressBanned)
    return str(error) if quotable else type(error).__name__


async def try_unless_refused(
    what: str, call: Callable[[], Awaitable[None]], longest: float = 15
) -> None:
    """Outlast a passing fault. A refusal is never repeated: too many get the address banned."""

    async def once() -> None:
        try:
            await call()
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            log.warning("%s was refused: %s", what, describe(error))

    await keep_trying(what, once, longest)


@asynccontextmanager
async def requesting(seconds: float | None = _REQUEST_SECONDS) -> AsyncIterator[None]:
    """Around requests by discord.py, which waits for minutes and quotes a ban's whole web page."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except discord.HTTPException as error:
        if is_ban(cast(aiohttp.ClientResponse, error.response)):
            raise AddressBanned from None
        raise


class Outages:
    def __init__(self) -> None:
        self.ban = asyncio.Event()
        self.stopping = False
        self._connected: set[int] = set()
        self._shards = 1
        self._last_ended = 0.0

    @property
    def may_answer(self) -> bool:
        """Under a ban a bet would commit unseen. When stopping, the next process can answer."""
        return not (self.ban.is_set() or self.stopping)

    @property
    def playable(self) -> bool:
        return self.may_answer and len(self._connected) == self._shards

    @property
    def last_unplayable(self) -> float:
        return self._last_ended if self.playable else time.time()

    def connected(self, shard: int, *, of: int) -> None:
        self._connected.add(shard)
        self._shards, self._last_ended = of, time.time()

    def disconnected(self, shard: int) -> None:
        self._connected.discard(shard)

    def requesting(self, seconds: float = _REQUEST_SECONDS) -> AbstractAsyncContextManager[None]:
        """During a ban nothing is sent, since more requests could prolong it."""
        if self.ban.is_set():
            raise AddressBanned
        return requesting(seconds)

    def note_response(self, response: aiohttp.ClientResponse) -> None:
        if is_ban(response):
            self.ban.set()

    def end_ban(self) -> None:
        self.ban.clear()
        self._last_ended = time.time()

    def tracing(self) -> aiohttp.TraceConfig:
        """Lets a ban be noticed in the requests that discord.py makes, too."""

        async def on_end(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
            self.note_response(ended.response)

        config = aiohttp.TraceConfig()
        config.on_request_end.append(on_end)
        return config
