"""What answering a command and answering a press both need."""

from telegram import Bot, MaybeInaccessibleMessage, User

from bot.casino.caller import Caller
from bot.frontends.telegram.callers import caller_of
from bot.frontends.telegram.groups import Groups
from bot.frontends.telegram.outbox import Outbox
from bot.frontends.telegram.players import Players
from bot.frontends.telegram.tables import LiveTables
from bot.service import Casino


class Handler:
    def __init__(
        self,
        bot: Bot,
        casino: Casino,
        outbox: Outbox,
        tables: LiveTables,
        players: Players,
        groups: Groups,
    ) -> None:
        self._bot = bot
        self._casino = casino
        self._outbox = outbox
        self._tables = tables
        self._players = players
        self._groups = groups

    def _caller(self, user: User, message: MaybeInaccessibleMessage, event: str) -> Caller:
        """Also notes their username and the group's name, which later updates may not bring."""
        self._players.note_user(message.chat.id, user)
        self._groups.note(message.chat)
        return caller_of(self._bot, user, message, event)
