"""The tables' deadlines. They are stored, and timers here only say when to go and look."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from bot.casino.background import log_fault
from bot.casino.sitting import Sitting
from bot.casino.visit import Floor
from bot.screens.model import Screen
from bot.store import tables
from bot.store.database import Unavailable
from bot.store.records import Table

if TYPE_CHECKING:
    from bot.casino.service import Casino

Redraw = Callable[[Screen], Coroutine[Any, Any, None]]
_RETRY_SECONDS = 5


def _due(table: Table, floor: Floor) -> float:
    """A table from an earlier season is void, and should say so at once."""
    assert table.deadline is not None
    return table.deadline if table.season == floor.community.season else 0


class Clock:
    def __init__(self, casino: "Casino") -> None:
        self._casino = casino
        self._redraws: dict[str, Redraw] = {}
        self._timers: dict[tuple[int, int], tuple[float, asyncio.TimerHandle]] = {}

    async def attach(self, platform: str, redraw: Redraw, serves: Callable[[int], bool]) -> None:
        """Have `redraw` show a table's changes that answer no press, in the chats it `serves`.

        The first time, each round that was in play gets its full time again.
        """
        first = platform not in self._redraws
        running = await self._casino.transact(lambda books: tables.running_on(books, platform))
        self._redraws[platform] = redraw
        for chat, community, table in running:
            if first and serves(chat):
                await self._tick(community, table, restart=True)

    def follow(self, floor: Floor) -> None:
        """Watch every deadline that an action has seen. An early timer just looks again."""
        for table in floor.tables.values():
            if table and table.deadline is not None:
                self._wake_at(_due(table, floor), table.community, table.id)

    def announce(self, floor: Floor) -> None:
        if redraw := self._redraws.get(floor.community.platform):
            for screen in floor.announcements:
                self._casino.background.start(redraw(screen))

    def stop(self) -> None:
        for _, timer in self._timers.values():
            timer.cancel()

    def _wake_at(self, deadline: float, community: int, table: int) -> None:
        key = (community, table)
        if key in self._timers:
            if self._timers[key][0] <= deadline:
                return
            self._timers[key][1].cancel()

        def ring() -> None:
            del self._timers[key]
            self._casino.background.start(self._tick(community, table))

        delay = max(deadline - time.time(), 0) + 0.01
        self._timers[key] = deadline, asyncio.get_running_loop().call_later(delay, ring)

    async def _tick(self, community: int, table_id: int, restart: bool = False) -> None:
        async def tick(floor: Floor) -> None:
            table = await floor.table(table_id)
            if not table or table.deadline is None:
                return
            if restart or _due(table, floor) <= floor.now:
                sitting = await Sitting.resume(floor, table)
                if table.deadline is not None:  # A new season may just have closed it.
                    (sitting.restart_clock if restart else sitting.time_out)()
                floor.announcements.append(sitting.screen())

        try:
            await self._casino.on_floor(community, tick, turn=table_id)
        except Unavailable as error:
            log_fault(error)
            self._wake_at(time.time() + _RETRY_SECONDS, community, table_id)
