"""Act on each update: beside the others, or in its turn where it changes the chat itself."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from telegram import Bot, ChatMember, ChatMemberRestricted, ChatMemberUpdated, Message, Update

from bot.casino import Casino
from bot.casino.background import Background, log_fault
from bot.casino.upkeep import EVENT_MEMORY_SECONDS
from bot.frontends.telegram.answers import PLATFORM, Answers
from bot.frontends.telegram.faults import warn
from bot.frontends.telegram.live import LiveTables
from bot.frontends.telegram.outbox import Outbox
from bot.store.database import Unavailable

# An older one may have been acted on, and forgotten since. The margin is for a clock that is off.
OLDEST_COMMAND_SECONDS = EVENT_MEMORY_SECONDS // 2
_MOST_AT_ONCE = 256
_RETRY_SECONDS = 2
_LONGEST_HOLD_UP_SECONDS = 5


class Router:
    def __init__(self, bot: Bot, casino: Casino) -> None:
        self._upkeep = casino.upkeep
        self._outbox = Outbox(bot, self._move)
        self.tables = LiveTables(self._outbox, casino)
        self._answers = Answers(bot, casino, self._outbox, self.tables)
        self._work = Background()
        self._chats: dict[asyncio.Task[None], int] = {}  # Of the updates being acted on.

    async def accept(self, update: Update) -> None:
        """No later update is looked at until this returns. An edited message is passed over."""
        if (query := update.callback_query) is not None:
            self._start(query.message.chat.id if query.message else 0, self._answers.press(query))
        elif update.message:
            await self._message(update.message)
        elif update.my_chat_member:
            await self._membership(update.my_chat_member)
        while len(self._chats) >= _MOST_AT_ONCE:  # Meanwhile Telegram holds the rest.
            await asyncio.wait(self._chats, return_when=asyncio.FIRST_COMPLETED)

    async def drain(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (self._chats or self._outbox.sending) and time.monotonic() < until:
            await asyncio.sleep(0.02)
        stopping = [self._work.finish(0), self._outbox.close()]
        await asyncio.wait(map(asyncio.create_task, stopping), timeout=1)

    async def _message(self, message: Message) -> None:
        chat = message.chat.id
        if message.migrate_to_chat_id or message.migrate_from_chat_id:
            old, new = message.migrate_from_chat_id or chat, message.migrate_to_chat_id or chat
            await self._finish_with(old)
            await self._move(old, new)
        elif not message.text or message.forward_origin:
            return
        elif time.time() - message.date.timestamp() > OLDEST_COMMAND_SECONDS:
            warn("Ignoring Telegram messages over %s s old by this clock.", OLDEST_COMMAND_SECONDS)
        else:
            self._start(chat, self._answers.message(message))

    async def _membership(self, change: ChatMemberUpdated) -> None:
        if change.chat.type == change.chat.PRIVATE:  # Blocking the bot is no request to erase.
            return
        member = change.new_chat_member
        present = member.status not in (ChatMember.LEFT, ChatMember.BANNED)
        if isinstance(member, ChatMemberRestricted):
            present = member.is_member
        await self._finish_with(change.chat.id)
        await _store(partial(self._upkeep.set_present, PLATFORM, change.chat.id, present))

    async def _move(self, old: int, new: int) -> None:
        await _store(partial(self._upkeep.move, PLATFORM, old, new))

    def _start(self, chat: int, work: Coroutine[Any, Any, None]) -> None:
        task = self._work.start(work)
        self._chats[task] = chat
        task.add_done_callback(self._chats.pop)

    async def _finish_with(self, chat: int) -> None:
        """Let what came earlier in a chat take effect before the chat itself changes."""
        if earlier := [task for task, its_chat in self._chats.items() if its_chat == chat]:
            await asyncio.wait(earlier, timeout=_LONGEST_HOLD_UP_SECONDS)


async def _store(change: Callable[[], Awaitable[None]]) -> None:
    """Telegram tells of such a change only once, so wait for a database that is down."""
    while True:
        try:
            return await change()
        except Unavailable as error:
            log_fault(error)
            await asyncio.sleep(_RETRY_SECONDS)
