"""What the rest of the program knows of a database, whichever one it is."""

from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Row = Sequence[Any]
STREAM_ROWS = 500


class Conflict(Exception):
    """Someone else changed a row between its reading and its writing."""


class Unavailable(Exception):
    """The database is locked, full or out of reach. The message holds no stored value."""


class Duplicate(Exception):
    """This event has been acted on already. `here` says whether by this process."""

    def __init__(self, here: bool) -> None:
        self.here = here


class Transaction:
    """Reads happen at once. Writes are gathered, and then take effect all together or not at all.

    So a piece of work reads, decides and writes, in that order, and writes each row once.
    """

    __slots__ = ("fetch", "writes")

    def __init__(self, fetch: Callable[..., Awaitable[Sequence[Row]]]) -> None:
        self.fetch = fetch
        self.writes: list[tuple[str, Sequence[object], bool]] = []

    def write(self, sql: str, args: Sequence[object], *, must: bool = False) -> None:
        """With `must`, changing no row is a Conflict."""
        self.writes.append((sql, args, must))


Work = Callable[[Transaction], Awaitable[T]]


class Connection(Protocol):
    """One long transaction, for work on a whole database or community."""

    def stream(self, sql: str, *args: object) -> AsyncIterator[Sequence[Row]]:
        """The rows, a few hundred at a time."""

    async def execute(self, sql: str, *args: object) -> None: ...

    async def load(self, table: str, rows: Sequence[Row]) -> None: ...

    async def tables(self) -> set[str]:
        """Their names, whichever program made them."""


class Database(Protocol):
    async def run(self, work: Work[T], turn: Hashable = None) -> T:
        """Run `work`, and return its result once its writes are durable.

        Work with the same `turn` runs in order. It may be run again, and awaits only `fetch`.
        """

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        """The database as it is at one moment, without holding up any player."""

    def writing(self) -> AbstractAsyncContextManager[Connection]:
        """One transaction at a time across all processes, before any player is served."""

    async def aclose(self) -> None: ...


async def all_rows(connection: Connection, sql: str, *args: object) -> list[Row]:
    return [row async for rows in connection.stream(sql, *args) for row in rows]
