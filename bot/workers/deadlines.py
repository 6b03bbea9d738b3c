"""The tables' deadlines. They are stored, and the timers here only say when to go and look."""

import asyncio
import time
from functools import partial

from bot import retry
from bot.casino.context import CommunityContext
from bot.casino.round_facts import shared_table
from bot.casino.runner import Runner
from bot.casino.table_round import TableRound
from bot.store import tables
from bot.store.records import Table

_LONGEST_TIMER_SECONDS = 600  # No phase is longer, so a later deadline was set by a wrong clock.
_SLACK_SECONDS = 0.5


class Deadlines:
    """A table's clock does not count time that was lost to a passing fault, such as a restart.

    When a deadline comes and there was a fault since the clock began, the full time is given again
    from the end of that fault.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._timers: dict[tuple[int, int], tuple[float, asyncio.TimerHandle]] = {}
        self._connected_at: dict[str, float] = {}
        runner.listeners.append(self.follow)

    def take_over(self, platform: str) -> None:
        """On connecting to a platform, give each round in play there its full time again."""
        self._connected_at[platform] = time.time()
        self._runner.background.start(self._restart_all(platform))

    async def _restart_all(self, platform: str) -> None:
        runner = self._runner
        finding = partial(runner.transact, partial(tables.running_on, platform=platform))
        for chat, community, table in await retry.keep_trying("Finding the tables", finding):
            if runner.outlets[platform].serves(chat):
                await self._look(community, table, restarted=True)

    def follow(self, ctx: CommunityContext) -> None:
        """Watch every deadline that an action has seen. An early timer just looks again."""
        for table in ctx.tables.values():
            if table and table.deadline is not None:
                self._wake_at(_due(ctx, table), table.community, table.id)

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
            self._runner.background.start(self._look(community, table))

        delay = max(deadline - time.time(), 0) + 0.01
        self._timers[key] = deadline, asyncio.get_running_loop().call_later(delay, ring)

    async def _look(self, community: int, table: int, restarted: bool = False) -> None:
        check = partial(self._check, table_id=table, restarted=restarted)
        look = partial(self._runner.in_community, community, check, turn=table)
        await retry.keep_trying("A table's clock", look, longest=4)

    async def _check(self, ctx: CommunityContext, table_id: int, restarted: bool) -> None:
        table = await ctx.table(table_id)
        if not table or table.deadline is None or not (restarted or _due(ctx, table) <= ctx.now):
            return
        at = await TableRound.resume(ctx, table)
        if table.deadline is not None:  # Or a new season has just closed it.
            outlet = self._runner.outlets.get(ctx.community.platform)
            disrupted = outlet.last_disrupted(ctx.community.chat, table_id) if outlet else 0
            connected = self._connected_at.get(ctx.community.platform, 0)
            fault_ended = min(max(connected, disrupted, self._runner.last_recovered), ctx.now)
            fair_deadline = fault_ended + at.seconds_allowed
            if restarted or table.deadline > ctx.now:
                table.deadline = ctx.now + at.seconds_allowed
            elif fair_deadline > ctx.now + _SLACK_SECONDS:
                table.deadline = fair_deadline
            else:
                at.time_out()
        ctx.redraw(shared_table(at))


def _due(ctx: CommunityContext, table: Table) -> float:
    """A table from an earlier season is void, and should say so at once."""
    assert table.deadline is not None
    sound = table.deadline < ctx.now + _LONGEST_TIMER_SECONDS + 60
    return table.deadline if sound and table.season == ctx.community.season else 0
