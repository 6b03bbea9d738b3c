"""The front ends' one way in: a command or a press goes in, and a screen comes out."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager

from bot import store
from bot.casino import house, lobby
from bot.casino.background import Background, log_fault
from bot.casino.catalogue import BUTTONS, COMMANDS, ROUND_BUTTONS
from bot.casino.clock import Clock
from bot.casino.export import Job
from bot.casino.grader import Grader
from bot.casino.solutions import Solutions, Unsolved
from bot.casino.upkeep import Upkeep
from bot.casino.visit import Caller, Floor, Visit
from bot.errors import Refusal
from bot.screens import buttons
from bot.screens.model import Live, Screen, notice
from bot.store import schema, tables
from bot.store.address import Address
from bot.store.books import Books
from bot.store.database import Database, Duplicate, T, Transaction
from bot.store.people import PersonKey
from bot.store.records import Community, to_json
from engine import RuleError, Rules

MOST_ACTIONS_WAITING = 600
MOST_FOR_ONE_PLAYER = 50
BUSY = "The dealer is busy. Nothing has changed: try again in a moment."
_FAULT = (
    "Something went wrong on our side, and that may not have gone through. "
    "Your chips are safe: try again, or use /deal to see your round."
)


class Casino:
    """`command` and `press` never raise. None means that the event already has its answer."""

    def __init__(self, database: Database, person: PersonKey) -> None:
        self.background = Background()
        self.solutions = Solutions()
        self.clock = Clock(self)
        self.upkeep = Upkeep(self)
        self._grader = Grader(self)
        self._database = database
        self._person = person
        self._waiting = 0
        self._waiting_for: Counter[tuple[str, int]] = Counter()
        self._job = asyncio.Lock()
        self._jobs_for: set[tuple[str, int]] = set()

    @classmethod
    @asynccontextmanager
    async def open(cls, address: Address) -> AsyncIterator["Casino"]:
        async with store.connect(address) as database:
            async with database.reading() as connection:
                casino = cls(database, PersonKey(await schema.hash_key(connection)))
            casino.background.start(casino._grader.run())
            casino.background.start(casino.upkeep.run())
            try:
                yield casino
            finally:
                casino.clock.stop()
                await casino.background.finish(0)
                await casino.solutions.aclose()

    async def command(self, caller: Caller, name: str, /, **options: object) -> Screen | None:
        """`name` is a key of COMMANDS. An option that is None was left out."""
        given = {option: value for option, value in options.items() if value is not None}

        def use_case(visit: Visit) -> Awaitable[Screen | Job]:
            if name.startswith("house "):
                house.require_admin(visit)
            return COMMANDS[name].run(visit, **given)

        return await self._answer(caller, use_case, None)

    async def press(self, caller: Caller, data: str) -> Screen | None:
        verb, numbers = buttons.read(data) or ("", [])
        run, count = BUTTONS.get(verb, (None, 0))
        if run is None or len(numbers) != count:
            return notice("That is not one of this game's buttons, so nothing has changed.")
        table = numbers[0] if verb in ROUND_BUTTONS else None
        return await self._answer(caller, lambda visit: run(visit, *numbers), table)

    async def set_rules(self, caller: Caller, rules: Rules) -> None:
        """For a front end that makes its own communities: no admin, and no wait for the solver."""

        async def set_rules(visit: Visit) -> None:
            visit.community.house = to_json(rules.values)

        await self._visit(caller, set_rules, None)

    async def purse(self, caller: Caller) -> lobby.Purse:
        """For a front end that asks for the bet before it deals."""
        return await self._visit(caller, lobby.purse, None)

    async def finish_grading(self) -> None:
        """Wait until the rounds played so far count in accuracy and luck."""
        try:
            await self._grader.grade_some()
        except Exception as error:
            log_fault(error)

    async def pin(self, live: Live, channel: int, message: int) -> None:
        """Remember which message shows a table, so that it can be edited after a restart."""

        async def pin(books: Books) -> None:
            tables.pin(books, live.community, live.table, channel, message)

        await self.transact(pin)

    async def transact(self, work: Callable[[Books], Awaitable[T]], turn: Hashable = None) -> T:
        async def with_books(transaction: Transaction) -> T:
            books = Books(transaction)
            result = await work(books)
            books.save()
            return result

        return await self._database.run(with_books, turn)

    async def on_floor(
        self, community_id: int, work: Callable[[Floor], Awaitable[None]], turn: Hashable
    ) -> None:
        """Act on a community with no player asking."""

        async def with_floor(books: Books) -> Floor | None:
            community = await books.get(Community, community_id)
            if community is None:
                return None
            floor = Floor(books, community, self.solutions)
            await work(floor)
            return floor

        if floor := await self.transact(with_floor, turn):
            self.clock.follow(floor)
            self._follow_up(floor)

    async def _answer(
        self,
        caller: Caller,
        use_case: Callable[[Visit], Awaitable[Screen | Job]],
        table: int | None,
    ) -> Screen | None:
        """The one error boundary."""
        user = caller.platform, caller.user
        if self._waiting >= MOST_ACTIONS_WAITING or self._waiting_for[user] >= MOST_FOR_ONE_PLAYER:
            return notice(BUSY)
        self._waiting_for[user] += 1
        try:
            while True:
                try:
                    result = await self._visit(caller, use_case, table)
                    return result if isinstance(result, Screen) else await self._run(result, caller)
                except Unsolved as unsolved:
                    await self.solutions.solve(unsolved.rules, caller.place)
        except Duplicate:
            return None
        except (Refusal, RuleError) as refusal:
            return notice(str(refusal))
        except Exception as error:
            log_fault(error)
            return notice(_FAULT)
        finally:
            self._waiting_for[user] -= 1
            if not self._waiting_for[user]:
                del self._waiting_for[user]

    async def _visit(
        self, caller: Caller, use_case: Callable[[Visit], Awaitable[T]], table: int | None
    ) -> T:
        person = self._person(caller.platform, caller.user)

        async def work(transaction: Transaction) -> tuple[Visit, T]:
            books = Books(transaction)
            found = await books.arrive(
                caller.platform, caller.chat, caller.user, person, caller.event, table
            )
            visit = Visit(books, caller, found, self._person, self.solutions)
            # Even if another process answers, this one may be left to run the table's clock.
            self.clock.follow(visit)
            await visit.begin()
            result = await use_case(visit)
            visit.end()
            return visit, result

        self._waiting += 1
        try:
            visit, result = await self._database.run(work, table or caller.user)
        finally:
            self._waiting -= 1
        self.clock.follow(visit)
        self._follow_up(visit)
        return result

    def _follow_up(self, floor: Floor) -> None:
        if floor.announcements:
            self.clock.announce(floor)
        if floor.ungraded:
            self._grader.wanted.set()
        self.upkeep.note_activity(floor.now)

    async def _run(self, job: Job, caller: Caller) -> Screen:
        if caller.place in self._jobs_for:
            raise Refusal("An export is already being made here. Wait for that one.")
        self._jobs_for.add(caller.place)
        try:
            async with self._job:
                return await job(self._database)
        finally:
            self._jobs_for.remove(caller.place)
