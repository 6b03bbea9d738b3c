"""Sends all that the bot posts or edits, within Telegram's limits, and tries again if it fails."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from cachetools import TTLCache
from telegram import Bot, InputFile, ReplyParameters
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    RetryAfter,
    TelegramError,
    TimedOut,
)

from bot.casino.background import Background
from bot.frontends.telegram import render
from bot.frontends.telegram.chat_queue import TABLES, ChatQueue, Place, Post
from bot.frontends.telegram.errors import describe, seconds_asked, warn
from bot.frontends.telegram.rate_limit import RateLimit
from bot.retry import pause_after

# How many answers may wait for one member in one chat. Presses get more room than commands, so
# that a member's own commands cannot stall their round.
COMMANDS_A_MEMBER, PRESSES_A_MEMBER = 12, 24
# In a chat with this many waiting, a member's command is taken only if none of them is theirs.
_LONG_QUEUE = 40
_FULL_QUEUE = 150  # As many as a group is sent before the last is given up.
_MOST_WAITING = 1_000  # In all chats together.
_GIVE_UP_SECONDS = 600


class Outbox:
    def __init__(self, bot: Bot, move: Callable[[int, int], Awaitable[None]]) -> None:
        self._bot = bot
        self._move = move
        self._queues: dict[int, ChatQueue] = {}  # Each has one task that sends from it.
        self._expected: Counter[tuple[int, int]] = Counter()
        self._limits: TTLCache[int, RateLimit] = TTLCache(10_000, _GIVE_UP_SECONDS)
        self._overall = RateLimit("overall")
        self._senders = Background()
        self.closed = False

    @property
    def sending(self) -> bool:
        return bool(self._queues)

    def has_room_for_command(self, chat: int, member: int) -> bool:
        waiting = len(self._queues.get(chat, ()))
        share = COMMANDS_A_MEMBER if waiting < _LONG_QUEUE else 1
        return waiting < _FULL_QUEUE and self._has_room(chat, member, share)

    def has_room_for_press(self, chat: int, member: int, message: int | None) -> bool:
        merges = message in self._queues.get(chat, ())
        return merges or self._has_room(chat, member, PRESSES_A_MEMBER)

    @contextmanager
    def expecting(self, chat: int, member: int) -> Iterator[None]:
        """Count an answer that is still being worked out towards the member's share."""
        self._expected[chat, member] += 1
        try:
            yield
        finally:
            self._expected[chat, member] -= 1
            if not self._expected[chat, member]:
                del self._expected[chat, member]

    def is_held_up(self, chat: int) -> bool:
        """Whether a message put now would have to wait noticeably."""
        return self._limit(chat).wait(spare=len(self._queues.get(chat, ()))) > 1

    def put(self, post: Post, key: Hashable = None) -> None:
        """It takes the place of any that still waits to edit the same message, or has this key."""
        chat = post.place.chat
        overflowing = post.member != TABLES and self._waiting() >= 2 * _MOST_WAITING
        if self.closed or overflowing:  # Then not even "busy" is said.
            post.then(None)
            return
        if chat not in self._queues:
            self._queues[chat] = ChatQueue(self._limit(chat), shared=chat < 0)
            self._senders.start(self._send_all(chat))
        self._queues[chat].add(post.edits or key or post, post)

    async def deliver(self, post: Post) -> bool:
        """Put a new message, and wait to hear whether it arrived."""
        results: asyncio.Queue[int | None] = asyncio.Queue()
        post.then = results.put_nowait
        self.put(post)
        return await results.get() is not None

    async def close(self) -> None:
        self.closed = True
        await self._senders.finish(0)

    def _has_room(self, chat: int, member: int, share: int) -> bool:
        queued = self._queues[chat].waiting_for[member] if chat in self._queues else 0
        return queued + self._expected[chat, member] < share and self._waiting() < _MOST_WAITING

    def _waiting(self) -> int:
        return sum(map(len, self._queues.values()))

    def _limit(self, chat: int) -> RateLimit:
        if chat in self._queues:
            limit = self._queues[chat].limit
        else:
            limit = self._limits.get(chat) or RateLimit("private" if chat > 0 else "group")
        self._limits[chat] = limit
        return limit

    async def _send_all(self, chat: int) -> None:
        queue = self._queues[chat]
        try:
            while queue:
                await queue.wait_for_turn()
                if wait := self._overall.take_turn():
                    await asyncio.sleep(wait)
                key, post = queue.take()
                if (pause := await self._attempt(post)) is not None:
                    queue.limit.hold(pause)
                    queue.put_back(key, post)
        finally:
            self._limits[chat] = self._queues.pop(chat).limit

    async def _attempt(self, post: Post) -> float | None:
        """None when that is the end of it; else how long to wait before trying again."""
        message, chat = None, post.place.chat
        try:
            message = await self._call(post)
        except ChatMigrated as moved:
            await self._move(chat, moved.new_chat_id)
            self.put(replace(post, place=Place(moved.new_chat_id), edits=None))
            return None
        except RetryAfter as error:
            warn("Telegram asks the bot to slow down: %s", describe(error))
            return seconds_asked(error)
        except (BadRequest, Forbidden) as error:
            if "message is not modified" in error.message.lower():
                message = post.edits
            elif post.screen.image and not post.plain:
                post.plain = True
                return 0
            else:
                warn("Telegram refused a message: %s", describe(error))
        except TelegramError as error:
            post.plain, post.failures = True, post.failures + 1
            # One that timed out may have been posted, and each new try could post another copy.
            copying = isinstance(error, TimedOut) and not post.edits and post.failures > 1
            if not copying and time.monotonic() - post.made < _GIVE_UP_SECONDS:
                return pause_after(post.failures)
            warn("Gave up on a message to Telegram: %s", describe(error))
        post.then(message)
        return None

    async def _call(self, post: Post) -> int:
        bot, screen, (chat, topic, reply_to) = self._bot, post.screen, post.place
        if post.file:
            name, file = post.file
            file.seek(0)
            document = InputFile(file, name, read_file_handle=False)
            return (await bot.send_document(chat, document, message_thread_id=topic)).id
        # The library's own methods would build objects for the keyboard, and parse it back again.
        if screen.picture:
            method, content = "sendPhoto", render.photo(screen, chat)
        else:
            method, content = "sendMessage", render.message(screen, chat, with_gif=not post.plain)
        if post.edits:
            await bot.do_api_request("editMessageText", content | {"message_id": post.edits})
            return post.edits
        reply = ReplyParameters(reply_to, allow_sending_without_reply=True) if reply_to else None
        where = {"message_thread_id": topic, "reply_parameters": reply}
        return int((await bot.do_api_request(method, content | where))["message_id"])
