"""Telegram, on python-telegram-bot."""

import asyncio
import logging

from telegram.error import TelegramError

from bot.errors import UsageError
from bot.frontends import DRAIN_SECONDS
from bot.frontends.telegram import menu
from bot.frontends.telegram.callers import PLATFORM
from bot.frontends.telegram.connection import Connection
from bot.frontends.telegram.errors import describe
from bot.frontends.telegram.outlet import TelegramOutlet
from bot.frontends.telegram.router import Router
from bot.logs import redacted
from bot.service import Casino
from bot.settings import Settings

log = logging.getLogger(__name__)


class Frontend:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._connection: Connection | None = None

    @property
    def connected(self) -> bool:
        return self._connection is not None and self._connection.connected

    async def check(self) -> list[str]:
        connection = Connection(self._settings)
        try:
            await connection.log_in()
        except TelegramError as error:
            cause = redacted(describe(error), self._settings.secrets)
            raise UsageError(f"Telegram is out of reach: {cause}") from None
        finally:
            await connection.close()
        bot = connection.bot
        return [
            f"Telegram: the token is {bot.name}'s. Play at {bot.link}, or add it to a group with:",
            f"{bot.link}?startgroup=true",
        ]

    async def serve(self, casino: Casino) -> None:
        self._connection = connection = Connection(self._settings)
        router = Router(connection.bot, casino)
        # In a task of its own, so that stopping never waits for a request to notice.
        polling = asyncio.create_task(_poll(connection, router, casino))
        try:
            await asyncio.shield(polling)
        finally:
            self._connection = None
            polling.cancel()
            await router.drain(DRAIN_SECONDS)
            await connection.close()


async def _poll(connection: Connection, router: Router, casino: Casino) -> None:
    bot = connection.bot
    await connection.open()
    casino.attach(PLATFORM, TelegramOutlet(connection, router.outbox, router.tables))
    registering = casino.background.start(menu.register(bot))
    log.info("Logged in to Telegram as %s. Play at %s", bot.name, bot.link)
    try:
        while True:
            for update in await connection.next_updates():
                await router.accept(update)
    finally:
        registering.cancel()
