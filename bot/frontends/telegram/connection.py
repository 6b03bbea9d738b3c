"""Logging in and long polling, through outages.

The library's own poller cannot say whether it is connected, queues without bound, and is stuck
for a day on an update that it cannot read.
"""

import asyncio
import logging
import warnings
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from telegram import Bot, Update
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError
from telegram.request import HTTPXRequest

from bot.casino.background import log
from bot.errors import UsageError
from bot.frontends.telegram.faults import describe, seconds_asked, warn
from bot.settings import Settings

T = TypeVar("T")

_API_URL = "https://api.telegram.org"
_WANTED = [Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER]
_POLL_SECONDS, _CALL_SECONDS = 25, 10
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.25, 15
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
        self._own_server = settings.telegram_api_url is not None
        url = f"{settings.telegram_api_url or _API_URL}/bot"
        self.bot = Bot(
            settings.telegram_token or "", url, request=request, get_updates_request=request
        )
        self.connected = False
        self._offset: int | None = None

    async def log_in(self) -> None:
        try:
            await self.bot.initialize()
        except InvalidToken:  # Its text holds the token. Any 404 is taken for it too.
            also = " Check TELEGRAM_API_URL too." if self._own_server else ""
            raise UsageError(_REJECTED + also) from None

    async def open(self) -> None:
        await self._insist(self.log_in)
        await self._insist(self.bot.delete_webhook)  # One left by other software bars polling.

    async def close(self) -> None:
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
        return await self.bot.do_api_request(
            "getUpdates",
            {"offset": self._offset, "timeout": wait, "allowed_updates": _WANTED},
            read_timeout=wait + _CALL_SECONDS,
        )

    async def _insist(self, call: Callable[[], Awaitable[T]]) -> T:
        pause, outage = _FIRST_RETRY_SECONDS, False
        while True:
            try:
                result = await call()
            except RetryAfter as error:
                await asyncio.sleep(seconds_asked(error))
                continue
            except Conflict as error:
                # Still healthy, or a host would never stop the old process in favour of this one.
                self.connected = True
                warn("Another process uses TELEGRAM_TOKEN, as in a deploy: %s", describe(error))
            except TelegramError as error:
                self.connected = False
                # The library words a revoked token and a proxy's passing 404 alike.
                if str(error.__cause__ or error).startswith("Unauthorized"):
                    raise UsageError(_REJECTED) from None
                if not outage:
                    log.error("Telegram is out of reach (%s). Still trying.", describe(error))
                outage = True
            else:
                if outage:
                    log.info("Telegram is back.")
                self.connected = True
                return result
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LONGEST_RETRY_SECONDS)
