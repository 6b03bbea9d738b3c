"""Read a message: its command, the players that it points to, and where an answer belongs."""

from typing import NamedTuple

from telegram import MaybeInaccessibleMessage, Message, MessageEntity, User

from bot.casino import registry
from bot.casino.caller import Person
from bot.frontends.telegram.chat_queue import Place


class Typed(NamedTuple):
    name: str  # The word after the slash. Empty for text that is no command.
    words: str
    mentioned: Person | None
    addressed: bool  # To this bot and no other.


def command(message: Message, own_username: str) -> Typed | None:
    """From the text, or a document's caption. None if it is for another bot."""
    private = message.chat.type == message.chat.PRIVATE
    entities = message.entities or message.caption_entities
    first = next((e for e in entities if e.type == MessageEntity.BOT_COMMAND), None)
    if first is None or first.offset:
        return Typed(name="", words="", mentioned=None, addressed=private)
    units = (message.text or message.caption or "").encode("utf-16-le")  # Entities count in these.
    name, _, bot = units[2 : 2 * first.length].decode("utf-16-le").lower().partition("@")
    if bot not in ("", own_username.lower()):
        return None
    mentioned = None
    if mention := next((e for e in entities if e.type == MessageEntity.TEXT_MENTION), None):
        mentioned = person(mention.user)
        units = units[: 2 * mention.offset] + units[2 * (mention.offset + mention.length) :]
    words = units[2 * first.length :].decode("utf-16-le", "ignore").strip()
    return Typed(name=name, words=words, mentioned=mentioned, addressed=private or bool(bot))


def person(user: User | None) -> Person | None:
    return Person(user=user.id, name=user.full_name, is_bot=user.is_bot) if user else None


def author(message: Message) -> User | None:
    """Anonymous admins and channels all share a few made-up users."""
    return None if message.sender_chat else message.from_user


def replied_to(message: Message) -> Message | None:
    earlier = message.reply_to_message
    # Any message in a topic is a reply to the one that opened the topic.
    return None if earlier is None or earlier.forum_topic_created else earlier


def buttons(message: Message) -> list[str]:
    """The data of each."""
    rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
    return [str(button.callback_data) for row in rows for button in row]


def owner(message: Message) -> int | None:
    """The player whose buttons are on one of the bot's messages."""
    presses = (found[0] for found in map(registry.read, buttons(message)) if found)
    # A player's own table has their id. Any other has a negative one.
    named = (getattr(press, "owner", getattr(press, "table", 0)) for press in presses)
    return next((user for user in named if user > 0), None)


def place(message: MaybeInaccessibleMessage) -> Place:
    # A plain reply has a thread id too, which Telegram would not take back.
    topic = None
    if isinstance(message, Message) and message.is_topic_message:
        topic = message.message_thread_id
    private = message.chat.type == message.chat.PRIVATE
    return Place(message.chat.id, topic, reply_to=None if private else message.message_id)
