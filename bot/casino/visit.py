"""One action's view of one community: its settings, accounts and tables, loaded as needed."""

import secrets
import time
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from bot.casino import bank, typed
from bot.casino.solutions import Solutions
from bot.errors import Refusal
from bot.screens.model import Screen
from bot.screens.words import Daily, moment, tidy_name
from bot.store import tables
from bot.store.books import Arrival, Books
from bot.store.database import Conflict
from bot.store.people import PersonKey
from bot.store.records import Account, Community, Entry, Remnant, Table
from engine import Rules

DAY_SECONDS = 86_400


class Caller(Struct, frozen=True, gc=False):
    """Who is acting, and where. In a direct message, `chat` is the user's own id."""

    platform: str
    chat: int
    user: int
    name: str
    event: str  # The platform's id for this command or press; the same if it is sent again.
    admin: bool = False
    channel: int = 0

    @property
    def place(self) -> tuple[str, int]:
        return self.platform, self.chat


class Person(NamedTuple):
    """A player named in a command. `name` is empty if the platform does not say."""

    user: int
    name: str


class Floor:
    """What any action on a community needs, whether a player's or the clock's."""

    def __init__(self, books: Books, community: Community, solutions: Solutions) -> None:
        self.books = books
        self.community = community
        self.solutions = solutions
        self.now = time.time()
        self.tables: dict[int, Table | None] = {}
        self.announcements: list[Screen] = []  # Tables to redraw, besides any answer.
        self.ungraded = False
        self._accounts: dict[int, Account] = {}

    async def table(self, table_id: int) -> Table | None:
        if table_id not in self.tables:
            self.tables[table_id] = await self.books.get(Table, self.community.id, table_id)
        return self.tables[table_id]

    def new_table(self, table_id: int) -> Table:
        table = self.tables[table_id] = Table(self.community.id, table_id, 0, self.community.season)
        self.books.add(table)
        return table

    async def accounts(self, users: Sequence[int]) -> list[Account | None]:
        if missing := [user for user in users if user and user not in self._accounts]:
            for account in await tables.accounts_of(self.books, self.community.id, missing):
                self._admit(account)
        return [self._accounts.get(user) for user in users]

    def daily_of(self, account: Account) -> Daily:
        if not self.community.daily:
            return "off"
        return "claimed" if account.last_daily >= self.now // DAY_SECONDS else "waiting"

    def _admit(self, account: Account) -> Account:
        # A new season costs one write however many play: each account catches up when next used.
        if account.season < self.community.season:
            bank.start_over(self.books, self.community, account, self.now)
        elif account.season > self.community.season:
            raise Conflict("a season began between two reads")
        self._accounts[account.user_id] = account
        return account


class Visit(Floor):
    """A player's command or press. A newcomer is stored only once something of theirs changes."""

    account: Account

    def __init__(
        self, books: Books, caller: Caller, found: Arrival, person: PersonKey, solutions: Solutions
    ) -> None:
        super().__init__(books, found.community or _founded(caller, person), solutions)
        self.caller = caller
        self.person = person
        self.break_ends = found.break_ends
        self.repeatable = False  # Set where doing it twice is harmless, to save noting the event.
        self._found = found
        self._new_community = None if found.community else astuple(self.community)
        self._newcomers: list[tuple[Account, tuple[object, ...], Entry, Remnant | None]] = []
        if found.table:
            self.tables[found.table.id] = found.table

    async def begin(self) -> None:
        if self._found.duplicate:
            raise self._found.duplicate
        self.community.removed_at = None
        if self._found.account:
            self.account = self._admit(self._found.account)
            self.account.name = tidy_name(self.caller.name)
        else:
            self.account = await self._newcomer(Person(self.caller.user, self.caller.name))

    async def account_of(self, player: Person, *, even_unknown: bool = False) -> Account:
        """A bare id that has never played here is more likely a slip than a player."""
        if self.community.direct and player.user != self.caller.user:
            raise Refusal("No one else plays in your direct messages. Try that in a group.")
        (account,) = await self.accounts([player.user])
        if not (account or player.name or even_unknown):
            raise Refusal(f"No one with the id {player.user} has played here.")
        return account or await self._newcomer(player)

    async def _newcomer(self, player: Person) -> Account:
        community = self.community
        name = tidy_name(player.name or f"Player {player.user}")
        account = Account(community.id, player.user, 0, name, community.season, community.starting)
        key = self.person(self.caller.platform, player.user)
        remnant = await self.books.get(Remnant, key, community.id)
        if remnant and remnant.ends > self.now:
            account.banned, account.last_daily = remnant.banned, remnant.last_daily
            if remnant.chips is not None and remnant.season >= community.season:
                account.chips = min(account.chips, remnant.chips)
        opening = bank.opening_entry(account, self.now)
        self._newcomers.append((account, astuple(account), opening, remnant))
        return self._admit(account)

    def require_free_to_play(self) -> None:
        if self.break_ends and self.break_ends > self.now:
            raise Refusal(f"You are on a break until {moment(self.break_ends)}.")
        if self.account.banned:
            raise Refusal("An admin has banned you from playing here.")

    def stake(self, bet: str | None, rules: Rules) -> int:
        account = self.account
        return typed.bet(bet, rules, account.balance, account.last_bet, self.daily_of(account))

    def end(self) -> None:
        enrolled = False
        for account, untouched, opening, remnant in self._newcomers:
            if astuple(account) != untouched:
                enrolled = True
                self.books.add(account)
                self.books.add(opening)
                if remnant:
                    self.books.remove(remnant)
        if self._new_community and (enrolled or astuple(self.community) != self._new_community):
            self.books.add(self.community)
        if self.books.save() and not self.repeatable:
            self.books.claim(self.caller.event, self.now)


def _founded(caller: Caller, person: PersonKey) -> Community:
    # /forget erases a direct community. Its id must come back the same, to find the remnant.
    direct = caller.chat == caller.user
    number = person(caller.platform, caller.user) if direct else secrets.randbits(47)
    return Community(number, 0, caller.platform, caller.chat, int(direct))
