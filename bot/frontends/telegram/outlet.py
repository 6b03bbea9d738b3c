"""What the casino asks of Telegram when it has no command or press to answer."""

from bot.frontends.telegram import delivery
from bot.frontends.telegram.chat_queue import NO_ONE, Place
from bot.frontends.telegram.connection import Connection
from bot.frontends.telegram.outbox import Outbox
from bot.frontends.telegram.tables import LiveTables
from bot.screens.model import Screen


class TelegramOutlet:
    def __init__(self, connection: Connection, outbox: Outbox, tables: LiveTables) -> None:
        self._connection = connection
        self._outbox = outbox
        self._tables = tables

    def serves(self, chat: int) -> bool:
        return True  # Only one process can poll with a token.

    async def redraw(self, screen: Screen) -> None:
        self._tables.redraw(screen)

    async def post(self, chat: int, channel: int, screen: Screen) -> None:
        delivery.post(self._outbox, screen, Place(chat, topic=channel or None), NO_ONE)

    async def pass_role(self, chat: int, role: int, old: int | None, new: int | None) -> None:
        """Telegram has no roles."""

    def last_disrupted(self, chat: int, table: int) -> float:
        if self._outbox.closed:  # As after a revoked token, which is no passing fault.
            return 0
        return max(self._connection.last_out_of_reach, self._tables.last_behind(chat, table))
