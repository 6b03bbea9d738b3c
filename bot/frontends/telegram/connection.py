"""Logging in and long polling, through outages.

The library's own poller cannot say whether it is connected, queues without bound, and is stuck
for a day on an update that it cannot read.
"""

import asyncio
import logging
import time
import warnings
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from telegram import Bot, Update
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError
from telegram.request import HTTPXRequest

from bot.errors import UsageError
from bot.frontends.telegram.errors import describe, seconds_asked, warn
from bot.retry import keep_trying
from bot.settings import Settings

T = TypeVar("T")
log = logging.getLogger(__name__)

_API_URL = "https://api.telegram.org"
_WANTED = [Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER]
# Short enough to notice that Telegram has gone silent before a table's time runs out.
_POLL_SECONDS, _CALL_SECONDS = 10, 10
_LONGEST_PAUSE_SECONDS, _CONFLICT_PAUSE_SECONDS = 5, 1
_CONNECTIONS = 32
_REJECTED = (
    "Telegram rejected TELEGRAM_TOKEN. Send /token to @BotFather, and copy the one it gives."
)


class Connection:
    def __init__(self, settings: Settings) -> None:
        # It logs a traceback for each error page of an outage, and then raises the same news.
        logging.getLogger("telegram.request").setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", "Please use 'Bot.* instead of 'Bot.do_api_request")
        request = HTTPXRequest(
            _CONNECTIONS,
            read_timeout=_CALL_SECONDS,
            pool_timeout=_CALL_SECONDS,
            media_write_timeout=60,
        )
        server = settings.telegram_api_url or _API_URL
        self.bot = Bot(
            token=settings.telegram_token or "",
            base_url=f"{server}/bot",
            base_file_url=f"{server}/file/bot",
            request=request,
            get_updates_request=request,
        )
        self.connected = False
        self._settings = settings
        self._offset: int | None = None
        self._in_outage = False
        self._outage_ended = 0.0

    @property
    def last_out_of_reach(self) -> float:
        """As a Unix time, which is now if Telegram still is."""
        return time.time() if self._in_outage else self._outage_ended

    async def log_in(self) -> None:
        try:
            await self.bot.initialize()
        except InvalidToken:  # Its text holds the token. Any 404 is taken for it too.
            also = " Check TELEGRAM_API_URL too." if self._settings.telegram_api_url else ""
            raise self._rejected(also) from None

    async def open(self) -> None:
        await self._insist(self.log_in)
        await self._insist(self.bot.delete_webhook)  # One left by other software bars polling.

    async def close(self) -> None:
        self.connected = self._in_outage = False
        await asyncio.wait([asyncio.create_task(self.bot.shutdown())], timeout=1)

    async def next_updates(self) -> list[Update]:
        """Asking also tells Telegram that the last batch has arrived."""
        updates = []
        for fields in await self._insist(self._poll):
            self._offset = fields["update_id"] + 1
            try:
                updates.append(Update.de_json(fields, self.bot))
            except Exception as error:
                warn("Skipped an update from Telegram that could not be read: %r", error)
        return updates

    async def _poll(self) -> Any:
        # A quick answer shows that an outage is over.
        wait = _POLL_SECONDS if self.connected else 0
        try:
            return await self.bot.do_api_request(
                "getUpdates",
                {"offset": self._offset, "timeout": wait, "allowed_updates": _WANTED},
                read_timeout=wait + _CALL_SECONDS,
            )
        except Conflict as error:
            # Still healthy, or a host would never stop the old process in favour of this one.
            warn("Another process uses TELEGRAM_TOKEN, as in a deploy: %s", describe(error))
            await asyncio.sleep(_CONFLICT_PAUSE_SECONDS)
            return []

    async def _insist(self, call: Callable[[], Awaitable[T]]) -> T:
        attempt = partial(self._attempt, call)
        result = await keep_trying("A call to Telegram", attempt, _LONGEST_PAUSE_SECONDS)
        if self._in_outage:
            log.info("Telegram is back.")
            self._in_outage, self._outage_ended = False, time.time()
        self.connected = True
        return result

    async def _attempt(self, call: Callable[[], Awaitable[T]]) -> T:
        try:
            return await call()
        except TelegramError as error:
            # The library words a revoked token and a proxy's passing 404 alike.
            if str(error.__cause__ or error).startswith("Unauthorized"):
                raise self._rejected() from None
            self.connected, self._in_outage = False, True
            if isinstance(error, RetryAfter):
                await asyncio.sleep(seconds_asked(error))
            raise ConnectionError(f"Telegram is out of reach: {describe(error)}") from None

    def _rejected(self, also: str = "") -> UsageError:
        return UsageError(f"{_REJECTED}{also} {self._settings.rejected('TELEGRAM_TOKEN')}")
