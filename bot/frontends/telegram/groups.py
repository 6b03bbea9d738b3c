"""Says which group an answer in an admin's private chat is about.

A press there does not bring the group's name, so names are kept for a while, in memory only.
"""

from cachetools import LRUCache
from msgspec.structs import replace
from telegram import Chat

from bot.screens import telegram as text
from bot.screens.language import speaking
from bot.screens.markup import Name
from bot.screens.model import Screen

_MOST_REMEMBERED = 5_000


class Groups:
    def __init__(self) -> None:
        self._names: LRUCache[int, str] = LRUCache(_MOST_REMEMBERED)

    def note(self, chat: Chat) -> None:
        if chat.title:
            self._names[chat.id] = chat.title

    def named_in(self, screen: Screen, chat: int) -> Screen:
        if chat not in self._names:
            return screen
        with speaking(screen.language):
            heading = text.FOR_GROUP(group=Name(self._names[chat]))
        return replace(screen, parts=[heading, *screen.parts])
