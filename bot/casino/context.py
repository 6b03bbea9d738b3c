"""One transaction's view of one community: its accounts and tables, loaded as they are needed."""

import time
from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any

from msgspec.structs import astuple

from bot.casino import bank
from bot.casino.outlet import Outlet
from bot.casino.solutions import Solutions
from bot.screens.markup import tidy_name
from bot.screens.model import Facts, render
from bot.store.database import Conflict
from bot.store.people import PersonKey
from bot.store.records import DAY_SECONDS, Account, Community, Job, Table, Tombstone
from bot.store.unit_of_work import UnitOfWork


class CommunityContext:
    """What any use case needs, whether a player asked for it or a worker did."""

    def __init__(
        self, db: UnitOfWork, community: Community, solutions: Solutions, person: PersonKey
    ) -> None:
        self.db = db
        self.community = community
        self.solutions = solutions
        self.person = person
        self.now = time.time()
        self.today = int(self.now) // DAY_SECONDS
        self.tables: dict[int, Table | None] = {}
        # For after the commit: calls to the platform, and news for the workers.
        self.afterwards: list[Callable[[Outlet], Coroutine[Any, Any, None]]] = []
        self.left_ungraded = self.changed_jobs = False
        self._accounts: dict[int, Account] = {}
        self._newcomers: dict[int, tuple[tuple[object, ...] | None, int]] = {}

    async def table(self, table_id: int) -> Table | None:
        if table_id not in self.tables:
            self.tables[table_id] = await self.db.get(Table, self.community.id, table_id)
        return self.tables[table_id]

    def new_table(self, table_id: int) -> Table:
        table = Table(community=self.community.id, id=table_id, season=self.community.season)
        self.tables[table_id] = table
        self.db.add(table)
        return table

    def adopt(self, tables: Iterable[Table]) -> list[Table]:
        """For the results of a query, which may hold a table that is already loaded."""
        return [self.tables.setdefault(table.id, table) or table for table in tables]

    async def accounts(self, users: Sequence[int]) -> list[Account | None]:
        if missing := [user for user in users if user and user not in self._accounts]:
            here = self.community.id
            for account in await self.db.among(Account, "user_id", missing, "community = $1", here):
                self.admit(account)
        return [self._accounts.get(user) for user in users]

    def admit(self, account: Account) -> Account:
        # A new season costs one write however many play: each account catches up when next used.
        if account.season < self.community.season:
            bank.start_over(self.db, self.community, account, self.now)
        elif account.season > self.community.season:
            raise Conflict("a season began between two reads")
        self._accounts[account.user_id] = account
        return account

    def newcomer(self, user: int, name: str, tombstone: Tombstone | None) -> Account:
        """A new account, which is stored only if something in it changes, or by `enrol`."""
        account = bank.new_account(self.community, user, tidy_name(name))
        if tombstone and tombstone.ends > self.now:
            account.banned, account.last_daily = tombstone.banned, tombstone.last_daily
            account.puzzle_day, account.tournament = tombstone.puzzle_day, tombstone.tournament
            if tombstone.chips is not None and tombstone.season >= self.community.season:
                account.chips = min(account.chips, tombstone.chips)
        self._newcomers[user] = astuple(account), account.chips
        return self.admit(account)

    def enrol(self, account: Account) -> None:
        """Make sure that the account is stored, as it must be if it is to own another row."""
        if account.user_id in self._newcomers:
            self._newcomers[account.user_id] = None, self._newcomers[account.user_id][1]

    def discard_changes(self) -> None:
        self._newcomers.clear()
        self.db.discard_changes()

    def finish(self) -> bool:
        """Add the newcomers who are to be stored, and say whether there are any."""
        enrolled = False
        for user, (untouched, opening_chips) in self._newcomers.items():
            if astuple(account := self._accounts[user]) != untouched:
                bank.open_account(self.db, account, opening_chips, self.now)
                enrolled = True
        return enrolled

    async def schedule(
        self, kind: str, due: float | None, number: int = 0, state: str = ""
    ) -> None:
        """Have a declared job begin at `due`, in place of any like it. None cancels it."""
        self.changed_jobs = True
        job = await self.db.get(Job, self.community.id, kind, number)
        if due is None:
            if job:
                self.db.remove(job)
        elif job:
            job.due, job.state = due, state
        else:
            here = self.community.id
            self.db.add(Job(community=here, kind=kind, number=number, due=due, state=state))

    def redraw(self, table: Facts) -> None:
        """Show a shared table's change that is not the answer to a press on its message."""
        self.afterwards.append(lambda outlet: outlet.redraw(render(table)))

    def post(self, facts: Facts, channel: int | None = None, language: str = "") -> None:
        """Post to the casino's channel, or else to this one, or else where an admin set it up."""
        chat, settings = self.community.chat, self.community.settings
        where = next(c for c in (settings.channel, channel, settings.set_up_in) if c is not None)
        code = settings.language or language or settings.set_up_language
        self.afterwards.append(
            lambda outlet: outlet.post(chat, where, render(facts, code, settings.style))
        )
