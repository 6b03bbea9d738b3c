"""What a user can do, and what they see in answer."""

import re
import time
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .markup import units
from .methods import START_LINK
from .world import Chat, Content, Message, World

SECONDS = 20  # To wait for an answer before TimeoutError.


class Button(NamedTuple):
    label: str
    data: str | None
    url: str | None


@dataclass(frozen=True, repr=False)
class Reply:
    """A message as it looked at one moment, or a pop-up."""

    world: World
    content: Content
    message: Message | None = None
    update: dict | None = None  # What it answers.

    def __repr__(self):
        return f"Reply({self.text!r}, {[button.label for button in self.buttons]})"

    @property
    def text(self):
        return self.content.text

    @property
    def pop_up(self):
        return self.message is None

    @property
    def buttons(self):
        buttons = [button for row in self.content.keyboard for button in row]
        return [Button(one["text"], one.get("callback_data"), one.get("url")) for one in buttons]

    def button(self, label):
        """The one with this label, to which an emoji or an amount may have been added."""
        wanted = re.compile(rf"\W*{re.escape(label)}(\W+\d[\d,.]*)?\W*", re.IGNORECASE)
        return next((one for one in self.buttons if wanted.fullmatch(one.label)), None)

    def marked(self, *types):
        """The text of each entity of these types, whether sent or found by Telegram."""
        return [self.text[e.start : e.end] for e in self.content.entities if e.type in types]

    def latest(self):
        return replace(self, content=self.message.versions[-1])

    async def until(self, wanted):
        """The message, once it looks as `wanted`."""
        await self.world.until(self.message.chat.id, lambda: wanted(self.latest()), SECONDS)
        return self.latest()

    def delete(self):
        del self.message.chat.messages[self.message.id]


@dataclass(frozen=True)
class User:
    world: World = field(repr=False)
    wire: dict
    chat: Chat
    topic: int | None = None

    @property
    def id(self):
        return self.wire["id"]

    @property
    def direct(self):
        """The same person, in their private chat with the bot."""
        return self.at(self.world.chats[self.id])

    @property
    def inbox(self):
        """Every message of the bot's in this chat, as it looks now."""
        return [Reply(self.world, one.versions[-1], one) for one in self.chat.messages.values()]

    def at(self, chat, topic=None):
        return replace(self, chat=chat, topic=topic)

    def compose(self, text, *, reply_to=None, mention=None, file=None, **fields):
        """A message. The text holds the name of the user `mention`, and is the caption of `file`.

        `reply_to` is a user, a Reply of the bot's, or a message that this method made.
        """
        message = {"message_id": next(self.chat.ids), "date": int(time.time()), "text": text}
        message |= {"chat": self.chat.wire, "from": self.wire, "entities": []}
        if command := re.match(r"/\w+(@\w+)?", text, re.ASCII):
            message["entities"].append(_entity("bot_command", text, command[0]))
        if mention:
            name = mention.wire["first_name"]
            message["entities"].append(_entity("text_mention", text, name, user=mention.wire))
        if file:
            message["caption"], message["caption_entities"] = map(message.pop, ("text", "entities"))
            message["document"] = self._upload(*file)
        if isinstance(reply_to, Reply):
            message["reply_to_message"] = reply_to.message.wire()
        elif reply_to and self.chat.type != "group":  # There, privacy mode withholds it.
            is_user = isinstance(reply_to, User)
            earlier = reply_to.at(self.chat).compose("Hello") if is_user else reply_to
            message |= {"reply_to_message": earlier, "message_thread_id": earlier["message_id"]}
        if self.topic:
            message |= {"message_thread_id": self.topic, "is_topic_message": True}
        return message | fields

    def post(self, text, **how):
        """Send without waiting, and return the update."""
        if self.chat.type == "private":
            self.chat.started, self.chat.closed = True, False
        return self.world.push("message", self.compose(text, **how))

    async def send(self, text, **how):
        """The bot's reply. In a private chat, that is its next message."""
        update = self.post(text, **how)
        asked = update["message"]["message_id"]

        def answer():
            return next(self._since(asked, None if self.chat.type == "private" else asked), None)

        message = await self.world.until(self.chat.id, answer, SECONDS)
        return Reply(self.world, message.versions[0], message, update)

    async def slash(self, name, /, **options):
        """`slash("house give", player=bob, chips=5)`: as on Discord, with options in order."""
        words = [
            option if value is True else str(value.id if isinstance(value, User) else value)
            for option, value in options.items()
        ]
        return await self.send(" ".join([f"/{name}", *words]))

    async def follow(self, link):
        """Open a t.me link to the bot, which sends /start in the private chat."""
        return await self.direct.send(f"/start {START_LINK.fullmatch(link)[1]}")

    def push(self, reply, data):
        """Press without waiting, with any data, and return the update."""
        number = f"{self.chat.id}/{self.id}/{next(self.world.numbers)}"
        self.world.answers[number], self.world.pressed_at[number] = None, time.monotonic()
        query = {"id": number, "from": self.wire, "chat_instance": "1", "data": data}
        return self.world.push("callback_query", query | {"message": reply.message.wire()})

    async def answer_to(self, update):
        """The pop-up or toast, once the button has stopped spinning."""
        number = update["callback_query"]["id"]
        return await self.world.until(self.chat.id, lambda: self.world.answers[number], SECONDS)

    async def tap(self, reply, label):
        """Press, and wait only for the button to stop spinning: for one that may change nothing."""
        return await self.answer_to(self.push(reply, reply.button(label).data))

    async def click(self, reply, label):
        """Press a button as `reply` showed it. Gives the pop-up, next edit or new message.

        A link to the bot is followed, and gives the answer in the private chat.
        """
        assert reply.button(label), f"no {label!r} button on {reply!r}"
        _, data, url = reply.button(label)
        return await (self.follow(url) if url else self.forge(reply, data))

    async def forge(self, reply, data):
        pressed, newest = reply.message, next(reversed(self.chat.messages))
        versions, update = len(pressed.versions), self.push(reply, data)
        answer = await self.answer_to(update)
        if answer["url"]:
            return await self.follow(answer["url"])
        if answer["alert"]:
            return Reply(self.world, Content(answer["text"]), None, update)

        def result():
            if len(pressed.versions) > versions:
                return pressed
            return next(self._since(newest, None if self.chat.id > 0 else pressed.id), None)

        message = await self.world.until(self.chat.id, result, SECONDS)
        return Reply(self.world, message.versions[-1], message, update)

    def _upload(self, name, content):
        file_id = f"file{next(self.world.numbers)}"
        self.world.files[file_id] = content
        sizes = {"file_name": name, "file_size": len(content)}
        return {"file_id": file_id, "file_unique_id": file_id} | sizes

    def _since(self, earlier, reply_to):
        later = (one for one in self.chat.messages.values() if one.id > earlier)
        return (one for one in later if reply_to in (None, one.reply_to))


def _entity(kind, text, part, **fields):
    offset = units(text[: text.index(part)])
    return {"type": kind, "offset": offset, "length": units(part), **fields}
