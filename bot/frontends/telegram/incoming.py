"""Read a message: its command, the players that it points to, and where an answer belongs."""

from collections.abc import Iterable
from typing import NamedTuple

from telegram import MaybeInaccessibleMessage, Message, MessageEntity, User

from bot.casino import Person
from bot.frontends.telegram.outbox import Place


class Typed(NamedTuple):
    name: str  # As in the catalogue, if it is there. Empty for text that is no command.
    words: str
    mentioned: Person | None
    addressed: bool  # To this bot and no other.


def command(message: Message, own_username: str) -> Typed | None:
    """None if it is for another bot."""
    private, entities = message.chat.type == message.chat.PRIVATE, message.entities
    first = next((e for e in entities if e.type == MessageEntity.BOT_COMMAND), None)
    if first is None or first.offset:
        return Typed("", "", None, private)
    name, _, bot = message.parse_entity(first)[1:].lower().partition("@")
    if bot not in ("", own_username.lower()):
        return None
    units, mentioned = (message.text or "").encode("utf-16-le"), None  # Entities count in these.
    if mention := next((e for e in entities if e.type == MessageEntity.TEXT_MENTION), None):
        mentioned = person(mention.user)
        units = units[: 2 * mention.offset] + units[2 * (mention.offset + mention.length) :]
    words = units[2 * first.length :].decode("utf-16-le", "ignore")
    if name in ("start", "help"):  # A link to the bot can put a word of its own after /start.
        return Typed("help", "", None, True)
    if name == "house" and words.strip():
        part, *rest = words.split()
        name, words = f"house {part.lower()}", " ".join(rest)
    return Typed(name, words, mentioned, private or bool(bot))


def person(user: User | None) -> Person | None:
    return Person(user.id, user.full_name) if user and not user.is_bot else None


def author(message: Message) -> User | None:
    """Anonymous admins and channels all share a few made-up users."""
    return None if message.sender_chat else message.from_user


def replied_to(message: Message) -> User | None:
    earlier = message.reply_to_message
    # Any message in a topic is a reply to the one that opened the topic.
    return author(earlier) if earlier and not earlier.forum_topic_created else None


def with_username(mention: str, users: Iterable[User | None]) -> Person | None:
    wanted = mention.removeprefix("@").lower()
    return person(next((u for u in users if u and (u.username or "").lower() == wanted), None))


def place(message: MaybeInaccessibleMessage) -> Place:
    # A plain reply has a thread id too, which Telegram would not take back.
    topic = None
    if isinstance(message, Message) and message.is_topic_message:
        topic = message.message_thread_id
    private = message.chat.type == message.chat.PRIVATE
    return Place(message.chat.id, topic, None if private else message.message_id)
