"""Communities that come, move and go, and rows that have had their time.

Nothing here polls: it runs at start-up, when players are active anyway, or when something is due.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

from bot.casino.background import log, log_fault
from bot.casino.visit import DAY_SECONDS
from bot.store import erasure
from bot.store.books import Books
from bot.store.records import Community

if TYPE_CHECKING:
    from bot.casino.service import Casino

DAYS_KEPT_AFTER_REMOVAL = 30
EVENT_MEMORY_SECONDS = 20 * 60  # A front end ignores any command older than this.
_SWEEP_EVERY_SECONDS = 60


class Upkeep:
    def __init__(self, casino: "Casino") -> None:
        self._casino = casino
        self._wanted = asyncio.Event()
        self._last_sweep = time.time()

    def note_activity(self, now: float) -> None:
        if now - self._last_sweep > _SWEEP_EVERY_SECONDS:
            self._wanted.set()

    async def set_present(self, platform: str, chat: int, present: bool) -> None:
        """Note that the bot was added to a chat or removed from it. An outage is neither."""

        async def note(books: Books) -> None:
            if community := await erasure.community_at(books, platform, chat):
                community.removed_at = None if present else community.removed_at or int(time.time())

        await self._casino.transact(note)
        self._wanted.set()

    async def reconcile(
        self, platform: str, present: Collection[int], serves: Callable[[int], bool]
    ) -> None:
        """Catch up with the chats that added or removed the bot while it was not running."""
        known = await self._casino.transact(lambda books: erasure.groups_on(books, platform))
        for chat, was_present in known.items():
            if serves(chat) and was_present != (chat in present):
                await self.set_present(platform, chat, not was_present)
                if was_present:
                    days = DAYS_KEPT_AFTER_REMOVAL
                    log.warning(
                        "No longer in %s %s. Its data goes in %s days.", platform, chat, days
                    )

    async def move(self, platform: str, old_chat: int, new_chat: int) -> None:
        """A chat has a new id, and keeps everything. Doing it again changes nothing."""

        async def make_room(books: Books) -> None:
            new = await erasure.community_at(books, platform, new_chat)
            old = await erasure.community_at(books, platform, old_chat)
            if new and old:
                # Either may be the stray: begun by an early command, or by a press after the move.
                lesser = await erasure.entries_in(books, old) < await erasure.entries_in(books, new)
                _retire(old if lesser else new)

        async def rekey(books: Books) -> None:
            if community := await erasure.community_at(books, platform, old_chat):
                community.chat, community.removed_at = new_chat, None

        await self._casino.transact(make_room)
        await self._casino.transact(rekey)

    async def run(self) -> None:
        while True:
            self._wanted.clear()
            self._last_sweep, due = time.time(), None
            try:
                due = await self._sweep()
            except Exception as error:
                log_fault(error)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(None if due is None else max(due - time.time(), 0) + 1):
                    await self._wanted.wait()

    async def _sweep(self) -> float | None:
        """Delete what is past its time, in small steps, and say when more will be."""
        transact, now = self._casino.transact, int(time.time())
        cutoffs = {
            "events": now - EVENT_MEMORY_SECONDS,
            "tables": now - DAY_SECONDS,
            "breaks": now,
            "remnants": now,
        }
        while await transact(partial(erasure.erase_some_expired, cutoffs=cutoffs)):
            pass
        while (removal_due := await transact(_erase_some_of_longest_gone)) == 0:
            pass
        dues = [removal_due, await transact(erasure.next_expiry)]
        return min((due for due in dues if due is not None), default=None)


def _retire(community: Community) -> None:
    """Put a community out of reach, so that it can be erased bit by bit."""
    community.platform, community.chat, community.removed_at = erasure.ERASED, community.id, 0


async def _erase_some_of_longest_gone(books: Books) -> int | None:
    """0 after a step of erasing; else when there will be one to take, if ever."""
    community = await erasure.longest_gone(books)
    if community is None or community.removed_at is None:
        return None
    due = community.removed_at + DAYS_KEPT_AFTER_REMOVAL * DAY_SECONDS
    if due > time.time():
        return due
    if community.platform == erasure.ERASED:
        await erasure.erase_some_of(books, community)
    else:
        _retire(community)
    return 0
