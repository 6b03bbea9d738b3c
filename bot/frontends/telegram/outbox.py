"""All that the bot posts or edits: a paced queue for each chat, in which edits are merged."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import IO, NamedTuple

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
from bot.frontends.telegram.faults import describe, seconds_asked, warn
from bot.frontends.telegram.pace import Pace
from bot.screens.model import Screen

MOST_WAITING = 1_000  # In all chats together.
_GIVE_UP_SECONDS = 600
_LONGEST_RETRY_SECONDS = 15


class Place(NamedTuple):
    chat: int
    topic: int | None = None
    reply_to: int | None = None


@dataclass(eq=False, slots=True)
class Post:
    """A new message, an edit of one, or a file."""

    place: Place
    screen: Screen
    edits: int | None = None
    file: tuple[str, IO[bytes]] | None = None
    # Called with the message's id, or None if it failed; not if a later post takes its place.
    then: Callable[[int | None], object] = lambda message: None
    plain: bool = False  # Without its image.
    failures: int = 0
    made: float = field(default_factory=time.monotonic)


class Outbox:
    def __init__(self, bot: Bot, move: Callable[[int, int], Awaitable[None]]) -> None:
        self._bot = bot
        self._move = move
        self._queues: dict[int, dict[Hashable, Post]] = {}  # Each has one task that sends from it.
        self._expected: dict[int, int] = {}
        self._waiting = 0
        self._paces: TTLCache[int, Pace] = TTLCache(10_000, _GIVE_UP_SECONDS)
        self._overall = Pace("overall")
        self._senders = Background()
        self._closed = False

    @property
    def sending(self) -> bool:
        return bool(self._queues)

    def has_room(self, chat: int, most: int) -> bool:
        backlog = len(self._queues.get(chat, ())) + self._expected.get(chat, 0)
        return backlog < most and self._waiting < MOST_WAITING

    @contextmanager
    def expecting(self, chat: int) -> Iterator[None]:
        """Count an answer that is still being worked out towards the chat's backlog."""
        self._expected[chat] = self._expected.get(chat, 0) + 1
        try:
            yield
        finally:
            self._expected[chat] -= 1
            if not self._expected[chat]:
                del self._expected[chat]

    def is_held_up(self, chat: int) -> bool:
        return self._pace(chat).wait > 1

    def put(self, post: Post, key: Hashable = None) -> None:
        """It takes the place of any that still waits to edit the same message, or has this key."""
        chat = post.place.chat
        if self._closed or self._waiting >= 2 * MOST_WAITING:  # Then not even "busy" is said.
            post.then(None)
            return
        if chat not in self._queues:
            self._queues[chat] = {}
            self._senders.start(self._send_all(chat))
        queue, key = self._queues[chat], post.edits or key or post
        self._waiting += key not in queue
        queue[key] = post

    async def deliver(self, post: Post) -> bool:
        """Put a new message, and wait to hear whether it arrived."""
        results: asyncio.Queue[int | None] = asyncio.Queue()
        post.then = results.put_nowait
        self.put(post)
        return await results.get() is not None

    async def close(self) -> None:
        self._closed = True
        await self._senders.finish(0)

    def _pace(self, chat: int) -> Pace:
        pace = self._paces.get(chat) or Pace("private" if chat > 0 else "group")
        self._paces[chat] = pace
        return pace

    async def _send_all(self, chat: int) -> None:
        queue, table_next = self._queues[chat], True
        try:
            while queue:
                pace = self._pace(chat)
                if wait := pace.wait:
                    await asyncio.sleep(wait)
                if wait := self._overall.take_turn():
                    await asyncio.sleep(wait)
                pace.take_turn()
                # A table's clock is running, so tables get every other turn.
                due = (key for key, post in queue.items() if bool(post.screen.live) == table_next)
                key = next(due, next(iter(queue)))
                post = queue.pop(key)
                self._waiting -= 1
                table_next = not post.screen.live
                if (pause := await self._attempt(post)) is not None:
                    pace.hold(pause)
                    self._waiting += key not in queue
                    queue = self._queues[chat] = {key: post} | queue
        finally:
            self._waiting -= len(self._queues.pop(chat))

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
                return min(0.25 * 2.0**post.failures, _LONGEST_RETRY_SECONDS)
            warn("Gave up on a message to Telegram: %s", describe(error))
        post.then(message)
        return None

    async def _call(self, post: Post) -> int:
        bot, (chat, topic, reply_to) = self._bot, post.place
        if post.file:
            name, file = post.file
            file.seek(0)
            document = InputFile(file, name, read_file_handle=False)
            return (await bot.send_document(chat, document, message_thread_id=topic)).id
        # The library's own methods would build objects for the keyboard, and parse it back again.
        content = render.message(post.screen, with_image=not post.plain) | {"chat_id": chat}
        if post.edits:
            await bot.do_api_request("editMessageText", content | {"message_id": post.edits})
            return post.edits
        reply = ReplyParameters(reply_to, allow_sending_without_reply=True) if reply_to else None
        where = {"message_thread_id": topic, "reply_parameters": reply}
        return int((await bot.do_api_request("sendMessage", content | where))["message_id"])
