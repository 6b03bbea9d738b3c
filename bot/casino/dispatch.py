"""Takes one action from its arrival to its screen, through the one error boundary."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable

from bot.casino import private_chat
from bot.casino.caller import Caller
from bot.casino.faults import log_fault
from bot.casino.player import PlayerContext
from bot.casino.registry import Access, Action
from bot.casino.runner import Runner, Slow
from bot.casino.solutions import Unsolved
from bot.screens import refusals
from bot.screens.model import Facts, Screen, render
from bot.screens.notice import Notice, Refusal
from bot.screens.surroundings import InSurroundings
from bot.store.database import Duplicate, T
from bot.store.unit_of_work import UnitOfWork

LONGEST_WAIT_SECONDS = 8  # Past this, an action is refused at once.
MOST_FOR_ONE_PLAYER = 50
_LONGEST_SLOW_SECONDS = 600  # Discord takes no answer after 15 minutes.

UseCase = Callable[[PlayerContext], Awaitable[T]]


class Dispatcher:
    def __init__(self, runner: Runner, on_arrival: Callable[[PlayerContext], None]) -> None:
        self._runner = runner
        self._on_arrival = on_arrival
        self._waiting_for: Counter[tuple[str, int]] = Counter()
        self._one_at_a_time, self._drawing = asyncio.Lock(), asyncio.Lock()
        self._slow_in: set[int] = set()

    async def answer(
        self,
        caller: Caller,
        action: Action,
        use_case: UseCase[Facts | Slow],
        table: int | None = None,
    ) -> Screen:
        player = caller.platform, caller.user
        if self._waiting_for[player] >= MOST_FOR_ONE_PLAYER:
            return render(Notice(refusals.BUSY), caller.locale)
        if self._runner.database.expected_wait > LONGEST_WAIT_SECONDS:
            self._runner.note_fault()
            return render(Notice(refusals.BUSY), caller.locale)
        seen: list[PlayerContext] = []  # Even a failed action knows its reader's language.
        self._waiting_for[player] += 1
        try:
            return await self._answer(caller, action, use_case, table, seen)
        except Refusal as refusal:
            return _screen(refusal, seen[-1])
        except Exception as error:
            log_fault(error)
            fault = Notice(refusals.FAULT)
            return _screen(fault, seen[-1]) if seen else render(fault, caller.locale)
        finally:
            self._waiting_for[player] -= 1
            if not self._waiting_for[player]:
                del self._waiting_for[player]

    async def _answer(
        self,
        caller: Caller,
        action: Action,
        use_case: UseCase[Facts | Slow],
        table: int | None,
        seen: list[PlayerContext],
    ) -> Screen:
        async def run(ctx: PlayerContext) -> Facts | Slow:
            seen.append(ctx)
            return private_chat.lapsed(ctx, action) or await use_case(ctx)

        try:
            ctx, facts = await self.visit(caller, run, table, repeatable=action.repeatable)
            repeated = False
        except Duplicate:
            ctx, facts = await self.visit(caller, action.when_repeated or _already_done, table)
            repeated = True
        if isinstance(facts, Slow):
            facts = await self._run_slow(facts, ctx.community.id)
        screen = _screen(facts, ctx, action)
        screen.acted, screen.repeated = ctx.acted, repeated
        if screen.draw:
            async with self._drawing:  # One at a time, for the sake of memory.
                screen.picture = await asyncio.to_thread(screen.draw)
        return screen

    async def visit(
        self,
        caller: Caller,
        use_case: UseCase[T],
        table: int | None = None,
        *,
        repeatable: bool = True,
    ) -> tuple[PlayerContext, T]:
        """Run a use case in one transaction, once any rules that it needs are solved."""
        runner = self._runner
        platform, user = caller.platform, caller.user
        person = runner.person(platform, user)

        async def work(db: UnitOfWork) -> tuple[PlayerContext, T]:
            found = await db.arrive(platform, caller.chat, user, person, caller.event, table)
            link = None
            if found.linked_to:
                link, chat = await private_chat.follow(db, caller, found.linked_to)
                if chat != caller.chat:
                    found = await db.arrive(platform, chat, user, person, caller.event, table)
            ctx = PlayerContext(db, caller, found, runner.solutions, runner.person)
            ctx.link = link
            # Even if another process answers, this one may be left to run the table's clock.
            self._on_arrival(ctx)
            if found.handled_by is not None and not repeatable:
                raise Duplicate(found.handled_by)
            await ctx.begin()
            result = await use_case(ctx)
            ctx.end(repeatable=repeatable)
            return ctx, result

        while True:
            try:
                ctx, result = await runner.transact(work, table or user)
            except Unsolved as unsolved:
                await runner.solutions.solve(unsolved.rules, (platform, caller.chat))
            else:
                runner.follow_up(ctx)
                return ctx, result

    async def _run_slow(self, slow: Slow, community: int) -> Facts:
        if not slow.exclusive:
            return await slow.work(self._runner)
        if community in self._slow_in:
            raise Refusal(refusals.ALREADY_AT_WORK)
        self._slow_in.add(community)
        try:
            async with asyncio.timeout(_LONGEST_SLOW_SECONDS), self._one_at_a_time:
                return await slow.work(self._runner)
        finally:
            self._slow_in.remove(community)


async def _already_done(_: PlayerContext) -> Facts:
    return Notice(refusals.ALREADY_DONE)


def _screen(facts: Facts, ctx: PlayerContext, action: Action | None = None) -> Screen:
    # What an admin looks up on Telegram arrives in the private chat, so they may type on there.
    by_admin = action is not None and action.access is not Access.PLAYER
    own_house = by_admin and ctx.community.direct and ctx.caller.platform == "telegram"
    if ctx.link or ctx.left_a_group or own_house or ctx.out_of_place or ctx.caller.crowded:
        facts = InSurroundings(
            facts=facts,
            group=ctx.link.title if ctx.link else None,
            own_chips=ctx.left_a_group,
            own_house=own_house,
            home=ctx.community.settings.channel if ctx.out_of_place else None,
            crowded=ctx.caller.crowded,
        )
    language = ctx.shared_language if action and action.for_all else ctx.language
    return render(facts, language.code, ctx.style)
