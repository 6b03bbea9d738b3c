"""Chats, messages and the queue of updates."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field

from . import spec
from .markup import Entity, units

BOT_USERNAME = "twenty_one_bot"
BOT = {"id": 4242, "is_bot": True, "first_name": "Twenty-One", "username": BOT_USERNAME}


@dataclass(frozen=True)
class Content:
    text: str
    entities: tuple[Entity, ...] = ()
    keyboard: list = field(default_factory=list)
    image: str | None = None
    file: tuple[str, bytes] | None = None
    photo: bytes | None = None  # Then `text` is its caption.


@dataclass(eq=False)
class Chat:
    id: int
    type: str
    admins: list = field(default_factory=list, repr=False)
    messages: dict = field(default_factory=dict, repr=False)  # The bot's, by id.
    ids: itertools.count = field(default_factory=lambda: itertools.count(1), repr=False)
    title: str = ""
    started: bool = True  # A private chat is not, until its user writes in it.
    closed: bool = False  # To the bot: blocked or kicked.
    direct_messages: bool = False  # Those to a channel, which count as a supergroup.
    moved_to: int | None = None

    @property
    def wire(self):
        more = {"title": self.title, "is_direct_messages": self.direct_messages}
        return {"id": self.id, "type": self.type} | {k: v for k, v in more.items() if v}


@dataclass(eq=False)
class Message:
    """One of the bot's."""

    chat: Chat
    id: int
    versions: list[Content]
    topic: int | None = None
    reply_to: int | None = None

    def wire(self, content=None):
        content = content or self.versions[-1]
        fields = {"message_id": self.id, "date": int(time.time()), "chat": self.chat.wire}
        fields |= {"from": BOT, "caption" if content.photo else "text": content.text}
        if content.photo:
            fields["photo"] = [{"file_id": "p", "file_unique_id": "p", "width": 1, "height": 1}]
        fields["caption_entities" if content.photo else "entities"] = [
            {
                "type": entity.type,
                "offset": units(content.text[: entity.start]),
                "length": units(content.text[entity.start : entity.end]),
            }
            for entity in content.entities
        ]
        if content.keyboard:
            fields["reply_markup"] = {"inline_keyboard": content.keyboard}
        if self.topic:
            fields |= {"message_thread_id": self.topic, "is_topic_message": True}
        return fields


class World:
    def __init__(self):
        self.chats: dict[int, Chat] = {}
        self.updates: list[dict] = []  # Those that the bot has not confirmed.
        self.answers: dict[str, dict | None] = {}  # To each press; None while its button spins.
        self.pressed_at: dict[str, float] = {}
        self.press_seconds = 15  # After this long, a press can no longer be answered.
        self.menus: dict[tuple[str, str], dict[str, str]] = {}  # By scope and language.
        self.files: dict[str, bytes] = {}  # What users have sent, by file id.
        self.numbers = itertools.count(700_000)
        self._watchers: dict[object, asyncio.Event] = {}

    def add_chat(self, chat):
        return self.chats.setdefault(chat.id, chat)

    def push(self, kind, payload):
        update = {"update_id": next(self.numbers), kind: payload}
        faults = spec.faults_in_value("update", update, "Update")
        assert not faults, faults
        self.updates.append(update)
        self.changed("updates")
        return update

    def changed(self, *topics):
        for topic in topics:
            if event := self._watchers.pop(topic, None):
                event.set()

    async def until(self, topic, check, seconds):
        """`topic` is "updates" or a chat's id. Gives what `check` gives, once that is true."""
        async with asyncio.timeout(seconds):
            while not (result := check()):
                await self._watchers.setdefault(topic, asyncio.Event()).wait()
        return result
