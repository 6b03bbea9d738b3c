"""What the rest of the program knows of a database, whichever one it is."""

import random
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol, TypeVar

T = TypeVar("T")
Row = Sequence[Any]
Fetch = Callable[..., Awaitable[Sequence[Row]]]
STREAM_ROWS = 500

_ids = random.Random()  # Its own, so that no seed set elsewhere gives two processes the same ids.


class Conflict(Exception):
    """Someone else changed a row between its reading and its writing."""


class Unavailable(Exception):
    """The database is locked, full or out of reach. The message holds no stored value."""


class Outage(Unavailable):
    """The database as a whole failed, so no one piece of work is to blame."""


class Blocked(Unavailable):
    """Another transaction held a lock. Nothing was changed, and trying again may succeed."""


class Duplicate(Exception):
    """This event has been acted on already, by the transaction with this `attempt`."""

    def __init__(self, attempt: int) -> None:
        self.attempt = attempt


class Counters(NamedTuple):
    """A table of totals that many players add to. `key` is its primary key."""

    table: str
    key: tuple[str, ...]
    columns: tuple[str, ...]


class Transaction:
    """Reads happen at once. Writes are gathered, and then take effect all together or not at all.

    So a piece of work reads, decides and writes, in that order, and writes each row once.
    `attempt` tells this run of the work from every other.
    """

    __slots__ = ("adds", "attempt", "fetch", "writes")

    def __init__(self, fetch: Fetch) -> None:
        self.fetch = fetch
        self.attempt = _ids.getrandbits(62)
        self.writes: list[tuple[str, Sequence[object], bool]] = []
        self.adds: list[tuple[Counters, tuple[int | str, ...], Sequence[int | float]]] = []

    def write(self, sql: str, args: Sequence[object], *, must: bool = False) -> None:
        """`must` is for a write to one row: changing none is then a Conflict."""
        self.writes.append((sql, args, must))

    def add(
        self, counters: Counters, key: tuple[int | str, ...], amounts: Sequence[int | float]
    ) -> None:
        """Add to a row's columns, making the row if need be. A row may be added to many times."""
        self.adds.append((counters, key, amounts))

    def discard(self) -> None:
        """Forget the writes and adds so far."""
        self.writes.clear()
        self.adds.clear()


Work = Callable[[Transaction], Awaitable[T]]


class Connection(Protocol):
    """One long transaction, for work on a whole database or community."""

    def stream(self, sql: str, *args: object) -> AsyncIterator[Sequence[Row]]:
        """The rows, a few hundred at a time."""

    async def execute(self, sql: str, *args: object) -> None: ...

    async def script(self, sql: str) -> None:
        """Run a file of statements, however long they take."""

    async def lock(self, tables: Sequence[str]) -> None:
        """Keep other processes out of these tables, taking them in this order."""

    async def load(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None: ...

    async def tables(self) -> set[str]:
        """Their names, whichever program made them."""


class Database(Protocol):
    @property
    def expected_wait(self) -> float:
        """How many seconds new work would now wait, from the queue and the recent pace."""

    async def run(self, work: Work[T], turn: Hashable = None) -> T:
        """Run `work`, and return its result once its writes are durable.

        Work with the same `turn` runs in order. It may be run again, and awaits only `fetch`.
        If it raises Duplicate for one of its own earlier attempts, that one's result is returned.
        """

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        """The database as it is at one moment, without holding up any player."""

    def writing(self) -> AbstractAsyncContextManager[Connection]:
        """One transaction at a time across all processes, before any player is served."""

    async def aclose(self) -> None: ...


async def all_rows(connection: Connection, sql: str, *args: object) -> list[Row]:
    return [row async for rows in connection.stream(sql, *args) for row in rows]
