"""Act on each update: beside the others, or in its turn where it changes the chat itself."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any

from cachetools import FIFOCache
from telegram import Bot, ChatMember, ChatMemberRestricted, ChatMemberUpdated, Message, Update

from bot.casino.background import Background
from bot.frontends.telegram.callers import PLATFORM
from bot.frontends.telegram.commands import Commands
from bot.frontends.telegram.errors import warn
from bot.frontends.telegram.groups import Groups
from bot.frontends.telegram.outbox import Outbox
from bot.frontends.telegram.players import Players
from bot.frontends.telegram.presses import Presses
from bot.frontends.telegram.tables import LiveTables
from bot.service import Casino
from bot.store.records.player import EVENT_MEMORY_SECONDS

# An older one may have been acted on, and forgotten since. The margin is for a clock that is off.
OLDEST_COMMAND_SECONDS = EVENT_MEMORY_SECONDS // 2
_MOST_AT_ONCE, _MOST_AT_ONCE_FOR_A_MEMBER = 256, 64
_EVENTS_REMEMBERED = 1_000  # Telegram sends again only its last batch, of up to 100.
_LONGEST_HOLD_UP_SECONDS = 5


class Router:
    def __init__(self, bot: Bot, casino: Casino) -> None:
        self._bot = bot
        self._chats = casino.chats
        self.outbox = Outbox(bot, partial(casino.chats.move, PLATFORM))
        self.tables = LiveTables(self.outbox, casino)
        players, groups = Players(), Groups()
        self._commands = Commands(bot, casino, self.outbox, self.tables, players, groups)
        self._presses = Presses(bot, casino, self.outbox, self.tables, players, groups)
        self._work = Background()
        self._under_way: dict[asyncio.Task[None], int] = {}  # Each with its chat.
        self._under_way_for: Counter[int] = Counter()
        self._seen: FIFOCache[Hashable, bool] = FIFOCache(_EVENTS_REMEMBERED)

    async def accept(self, update: Update) -> None:
        """No later update is looked at until this returns. An edited message is passed over."""
        if (query := update.callback_query) is not None:
            chat = query.message.chat.id if query.message else 0
            answer = partial(self._presses.answer, query, again=self._seen_before(query.id))
            self._start(chat, query.from_user.id, answer)
        elif update.message:
            await self._message(update.message)
        elif update.my_chat_member:
            await self._membership(update.my_chat_member)
        while len(self._under_way) >= _MOST_AT_ONCE:  # Meanwhile Telegram holds the rest.
            await asyncio.wait(self._under_way, return_when=asyncio.FIRST_COMPLETED)

    async def drain(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (self._under_way or self.outbox.sending) and time.monotonic() < until:
            await asyncio.sleep(0.02)
        stopping = [self._work.finish(0), self.outbox.close()]
        await asyncio.wait(map(asyncio.create_task, stopping), timeout=1)

    async def _message(self, message: Message) -> None:
        chat, user = message.chat.id, message.from_user
        words = message.text or (message.document and message.caption)
        if message.migrate_to_chat_id or message.migrate_from_chat_id:
            old, new = message.migrate_from_chat_id or chat, message.migrate_to_chat_id or chat
            await self._finish_with(old)
            await self._chats.move(PLATFORM, old, new)
        elif not (user and words) or message.forward_origin:
            return
        elif message.chat.is_direct_messages:
            return  # Those who write to a channel are strangers, and should share no boards.
        elif time.time() - message.date.timestamp() > OLDEST_COMMAND_SECONDS:
            warn("Ignoring Telegram messages over %s s old by this clock.", OLDEST_COMMAND_SECONDS)
        elif not self._seen_before((chat, message.id)):
            self._start(chat, user.id, partial(self._commands.answer, message, user))

    async def _membership(self, change: ChatMemberUpdated) -> None:
        if change.chat.type == change.chat.PRIVATE:  # Blocking the bot is no request to erase.
            return
        member = change.new_chat_member
        present = member.status not in (ChatMember.LEFT, ChatMember.BANNED)
        if isinstance(member, ChatMemberRestricted):
            present = member.is_member
        await self._finish_with(change.chat.id)
        await self._chats.set_present(PLATFORM, change.chat.id, self._bot.id, present)

    def _seen_before(self, event: Hashable) -> bool:
        """Then its answer is on its way. One that another process acted on may have been lost."""
        seen, self._seen[event] = event in self._seen, True
        return seen

    def _start(self, chat: int, member: int, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        if self._under_way_for[member] >= _MOST_AT_ONCE_FOR_A_MEMBER:
            return  # Even to refuse such a flood would take the others' places.
        task = self._work.start(work())
        self._under_way[task] = chat
        self._under_way_for[member] += 1
        task.add_done_callback(partial(self._finished, member))

    def _finished(self, member: int, task: "asyncio.Task[None]") -> None:
        del self._under_way[task]
        self._under_way_for[member] -= 1
        if not self._under_way_for[member]:
            del self._under_way_for[member]

    async def _finish_with(self, chat: int) -> None:
        """Let what came earlier in a chat take effect before the chat itself changes."""
        if earlier := [task for task, its_chat in self._under_way.items() if its_chat == chat]:
            await asyncio.wait(earlier, timeout=_LONGEST_HOLD_UP_SECONDS)
