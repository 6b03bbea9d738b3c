"""What waits to be sent to one chat, and whose turn it is."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from bot.frontends.telegram.rate_limit import RateLimit
from bot.screens.model import Screen

# In place of a member: a table's cards, and what no one asked for.
TABLES, NO_ONE = -1, 0


class Place(NamedTuple):
    chat: int
    topic: int | None = None
    reply_to: int | None = None


@dataclass(eq=False, slots=True, kw_only=True)
class Post:
    """A new message, an edit of one, a picture or a file."""

    place: Place
    screen: Screen
    member: int = NO_ONE  # Whose share of the chat it uses.
    edits: int | None = None
    file: tuple[str, IO[bytes]] | None = None
    # Called with the message's id, or None if it failed; not if a later post takes its place.
    then: Callable[[int | None], object] = lambda message: None
    plain: bool = False  # Without its GIF.
    failures: int = 0
    made: float = field(default_factory=time.monotonic)


class ChatQueue:
    """Members take turns, so that one who asks for a lot delays only their own answers."""

    def __init__(self, limit: RateLimit, shared: bool) -> None:
        self.limit = limit
        self._shared = shared
        self._posts: dict[Hashable, Post] = {}
        self._last_turn: dict[int, int] = {}
        self._turns = 0
        self._added = asyncio.Event()
        self.waiting_for: Counter[int] = Counter()

    def __len__(self) -> int:
        return len(self._posts)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._posts

    def add(self, key: Hashable, post: Post) -> None:
        """It takes the place of any that waits under the same key."""
        if earlier := self._posts.get(key):
            self.waiting_for[earlier.member] -= 1
        self.waiting_for[post.member] += 1
        self._posts[key] = post
        self._added.set()

    def put_back(self, key: Hashable, post: Post) -> None:
        """Return a post to the front, unless a newer one has come under its key."""
        if key not in self._posts:
            self._posts = {key: post} | self._posts
            self.waiting_for[post.member] += 1

    async def wait_for_turn(self) -> None:
        # A member who keeps a group busy leaves one turn spare, for whoever comes next.
        while wait := self.limit.wait(spare=self._shared and self._same_member_again()):
            self._added.clear()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._added.wait()

    def take(self) -> tuple[Hashable, Post]:
        key = self._next()
        post = self._posts.pop(key)
        self.waiting_for[post.member] -= 1
        self._turns = self._last_turn[post.member] = self._turns + 1
        self.limit.take_turn()
        return key, post

    def _same_member_again(self) -> bool:
        member = self._posts[self._next()].member
        return member != TABLES and self._last_turn.get(member) == self._turns

    def _next(self) -> Hashable:
        """The oldest post of the member who has gone longest without a turn."""

        def priority(key: Hashable) -> int:
            member = self._posts[key].member
            turn = self._last_turn.get(member, -1)
            # Several people watch a table, so tables get every other turn.
            return -2 if member == TABLES and turn != self._turns else turn

        return min(self._posts, key=priority)
