"""The front ends' one way in: a command or a press goes in, and a screen comes out."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from bot import store
from bot.casino import registry
from bot.casino.caller import Caller
from bot.casino.dispatch import Dispatcher
from bot.casino.faults import log_fault
from bot.casino.outlet import Outlet
from bot.casino.player import PlayerContext
from bot.casino.registry import Action
from bot.casino.runner import Runner
from bot.commands import COMMANDS, access, private_chat
from bot.screens import refusals
from bot.screens.model import Facts, Live, Screen, render
from bot.screens.notice import Notice, Refusal
from bot.store import schema, tables
from bot.store.address import Address
from bot.store.database import T
from bot.store.people import PersonKey
from bot.store.unit_of_work import UnitOfWork
from bot.workers.chats import Chats
from bot.workers.cleanup import Cleanup
from bot.workers.deadlines import Deadlines
from bot.workers.grader import Grader
from bot.workers.jobs import Jobs


class Casino:
    """The methods that give a screen never raise, and give it in the caller's language."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.background, self.solutions = runner.background, runner.solutions
        self.deadlines = Deadlines(runner)
        self.grader, self.cleanup, self.jobs = Grader(runner), Cleanup(runner), Jobs(runner)
        self.chats = Chats(self.cleanup)
        self._dispatcher = Dispatcher(runner, on_arrival=self.deadlines.follow)

    @classmethod
    @asynccontextmanager
    async def open(cls, address: Address) -> AsyncIterator["Casino"]:
        async with store.connect(address) as database:
            async with database.reading() as connection:
                casino = cls(Runner(database, PersonKey(await schema.hash_key(connection))))
            for worker in (casino.grader, casino.cleanup, casino.jobs):
                casino.background.start(worker.run())
            try:
                yield casino
            finally:
                casino.deadlines.stop()
                await casino.background.finish(0)
                await casino.solutions.aclose()

    def attach(self, platform: str, outlet: Outlet) -> None:
        """Call it on each connection to a platform, before serving anyone there."""
        self.runner.outlets[platform] = outlet
        self.deadlines.take_over(platform)
        self.jobs.wanted.set()

    async def command(self, caller: Caller, name: str, /, **options: object) -> Screen:
        """`name` is a key of COMMANDS. An option that is None was left out."""
        command = COMMANDS[name]
        given = {option: value for option, value in options.items() if value is not None}
        return await self._dispatcher.answer(
            caller, command, lambda ctx: access.run_command(ctx, command, given)
        )

    async def press(self, caller: Caller, data: str) -> Screen:
        if (found := registry.read(data)) is None:
            return await self.show(caller, Refusal(refusals.NOT_A_BUTTON))
        press, action = found
        return await self._dispatcher.answer(
            caller,
            action,
            lambda ctx: access.run_button(ctx, action, press),
            table=getattr(press, "table", None),
        )

    async def start(self, caller: Caller, payload: str = "") -> Screen:
        """Someone has opened their private chat with the bot, perhaps by a screen's start_link."""
        if (link := private_chat.read_payload(payload)) is None:
            return await self.command(caller, "help")
        group, name = link
        try:
            await self.act(caller, partial(private_chat.follow_link, group=group))
        except Refusal as refusal:
            return await self.show(caller, refusal)
        except Exception as error:
            log_fault(error)
            return render(Notice(refusals.FAULT), caller.locale)
        welcome = partial(private_chat.welcome, name=name)
        return await self._dispatcher.answer(caller, Action(run=welcome), welcome)

    async def show(self, caller: Caller, facts: Facts) -> Screen:
        """For something that a front end has to say itself."""

        async def nothing(_: PlayerContext) -> Facts:
            return facts

        return await self._dispatcher.answer(caller, Action(run=nothing, repeatable=True), nothing)

    async def act(self, caller: Caller, use_case: Callable[[PlayerContext], Awaitable[T]]) -> T:
        """Run a use case for its result, with no screen. This raises whatever that does."""
        return (await self._dispatcher.visit(caller, use_case))[1]

    async def finish_grading(self) -> None:
        """Wait until the rounds played so far count in accuracy and luck."""
        try:
            await self.grader.work()
        except Exception as error:
            log_fault(error)

    async def pin(self, live: Live, channel: int, message: int) -> None:
        """Remember which message shows a table, so that it can be edited after a restart."""

        async def pin(db: UnitOfWork) -> None:
            tables.pin(db, live.community, live.table, channel, message)

        await self.runner.transact(pin)
