"""Who an admin means by a reply or an @username.

A basic group tells the bot what a command replies to only if that is one of the bot's messages,
and no bot can look up a username. So the bot keeps both in mind for a while, in memory only.
"""

from collections.abc import Iterable

from cachetools import LRUCache, TTLCache
from telegram import Message, User

from bot.casino.caller import Person
from bot.frontends.telegram import incoming

_MOST_REMEMBERED = 5_000
_USERNAME_SECONDS = 24 * 60 * 60  # A username can pass to someone else.


class Players:
    def __init__(self) -> None:
        self._by_message: LRUCache[tuple[int, int], int] = LRUCache(_MOST_REMEMBERED)
        self._by_username: TTLCache[tuple[int, str], int] = TTLCache(
            _MOST_REMEMBERED, _USERNAME_SECONDS
        )

    def note_user(self, chat: int, user: User) -> None:
        if user.username and chat < 0:
            self._by_username[chat, user.username.lower()] = user.id

    def note_message(self, chat: int, player: int | None, message: int | None) -> None:
        """This message of the bot's is about that player."""
        if player and message and chat < 0:
            self._by_message[chat, message] = player

    def replied_to(self, message: Message, bot: int) -> Person | None:
        earlier = incoming.replied_to(message)
        author = earlier and incoming.author(earlier)
        if not (earlier and author):
            return None
        if author.id != bot:
            return incoming.person(author)
        player = self._by_message.get((message.chat.id, earlier.id)) or incoming.owner(earlier)
        return Person(user=player, name="") if player else None

    def with_username(self, chat: int, mention: str, users: Iterable[User | None]) -> Person | None:
        wanted = mention.removeprefix("@").lower()
        if user := next((u for u in users if u and (u.username or "").lower() == wanted), None):
            return incoming.person(user)
        player = self._by_username.get((chat, wanted))
        return Person(user=player, name="") if player else None
