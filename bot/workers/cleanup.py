"""Deletes rows that have had their time, and communities that the bot has left, in small steps."""

import time
from functools import partial

from bot.store import communities, erasure
from bot.store.records import DAY_SECONDS, Community
from bot.store.records.community import ERASED
from bot.store.unit_of_work import UnitOfWork
from bot.workers.worker import Worker


class Cleanup(Worker):
    _clock_was = (time.time(), time.monotonic())

    async def work(self) -> float | None:
        transact, now = self.runner.transact, self._cautious_time()
        while await transact(partial(erasure.erase_some_expired, now=now)):
            pass
        while (erasure_due := await transact(partial(_erase_some_of_next, now=now))) == 0:
            pass
        dues = [due for due in (erasure_due, await transact(erasure.next_expiry)) if due]
        return min(dues) + 1 + time.time() - now if dues else None

    def _cautious_time(self) -> int:
        """A clock that leaps ahead may be wrong, so nothing is erased by it until a day later."""
        was, then = self._clock_was
        elapsed = time.monotonic() - then
        if time.time() > was + elapsed + DAY_SECONDS and elapsed < DAY_SECONDS:
            return int(was + elapsed)
        self._clock_was = time.time(), time.monotonic()
        return int(time.time())


def retire(community: Community) -> None:
    """Put a community out of reach, so that it can be erased bit by bit."""
    community.platform, community.chat, community.erase_at = ERASED, community.id, 0


async def _erase_some_of_next(db: UnitOfWork, now: int) -> int | None:
    """0 after a step of erasing; else when there will be one to take, if ever."""
    community = await communities.next_to_erase(db)
    if community is None or community.erase_at is None:
        return None
    if community.erase_at > now:
        return community.erase_at
    if community.platform == ERASED:
        await erasure.erase_some_of(db, community)
    else:
        retire(community)
    return 0
