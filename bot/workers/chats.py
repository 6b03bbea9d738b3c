"""Notes the chats that add the bot, remove it, or change their id.

A platform says so only once, so each of these waits for a database that is down.
"""

import logging
import time
from collections.abc import Awaitable, Callable, Collection
from functools import partial

from bot import retry
from bot.casino import presence
from bot.store import communities
from bot.store.database import T
from bot.store.records import DAY_SECONDS, Community
from bot.store.unit_of_work import UnitOfWork
from bot.workers.cleanup import Cleanup, retire

log = logging.getLogger(__name__)


class Chats:
    """`bot` is the id of this application, since another may share the database."""

    def __init__(self, cleanup: Cleanup) -> None:
        self._cleanup = cleanup

    async def set_present(self, platform: str, chat: int, bot: int, present: bool) -> None:
        """Note that the bot was added to a chat or removed from it. An outage is neither."""

        async def note(db: UnitOfWork) -> None:
            community = await communities.at(db, platform, chat)
            if community and present:
                presence.add_bot(community, bot)
            elif community:
                presence.remove_bot(community, bot, time.time())

        await self._store(note)

    async def reconcile(
        self, platform: str, bot: int, present: Collection[int], serves: Callable[[int], bool]
    ) -> None:
        """Catch up with the chats that added or removed the bot while it was not running."""
        for community in await self._store(partial(communities.groups_on, platform=platform)):
            chat, was_present = community.chat, presence.has_bot(community, bot)
            if serves(chat) and was_present != (chat in present):
                await self.set_present(platform, chat, bot, not was_present)
                if was_present:
                    days = presence.DAYS_KEPT_AFTER_REMOVAL
                    log.warning(
                        "No longer in %s %s. Its data goes in %s days.", platform, chat, days
                    )
            elif serves(chat) and not community.bots and community.erase_at is None:
                await self._store(partial(_note_idle, community_id=community.id))

    async def move(self, platform: str, old_chat: int, new_chat: int) -> None:
        """A chat has a new id, and keeps everything. Doing it again changes nothing."""

        async def make_room(db: UnitOfWork) -> None:
            new = await communities.at(db, platform, new_chat)
            old = await communities.at(db, platform, old_chat)
            if new and old:
                # Either may be the stray: begun by an early command, or by a press after the move.
                sizes = [await communities.ledger_size(db, one) for one in (old, new)]
                retire(old if sizes[0] < sizes[1] else new)

        async def rekey(db: UnitOfWork) -> None:
            if community := await communities.at(db, platform, old_chat):
                community.chat, community.erase_at = new_chat, None

        await self._store(make_room)
        await self._store(rekey)

    async def _store(self, work: Callable[[UnitOfWork], Awaitable[T]]) -> T:
        transact = partial(self._cleanup.runner.transact, work, turn=self)
        result = await retry.keep_trying("Noting which chats the bot is in", transact, longest=4)
        self._cleanup.wanted.set()
        return result


async def _note_idle(db: UnitOfWork, community_id: int) -> None:
    """For an upgraded server that this bot is not in. Format 1 did not store whose it was."""
    if community := await db.get(Community, community_id):
        presence.note_use(community, bot=0, today=int(time.time()) // DAY_SECONDS)
