"""PostgreSQL, in as few round trips as can be: one to read, and one for all of the writes.

The writes go as one statement, which is a transaction by itself. Each row's version guards it,
and work that loses a race is run again.
"""

import asyncio
import random
import re
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

import asyncpg

from bot.store.address import PostgresAddress
from bot.store.database import (
    STREAM_ROWS,
    Conflict,
    Duplicate,
    Row,
    T,
    Transaction,
    Unavailable,
    Work,
    summed_adds,
)

# Two overlapping processes fit the 20 connections of the smallest paid plans. A server that allows
# many more gets a larger pool, since each connection spends its time waiting for round trips.
_SMALL_POOL, _LARGE_POOL, _ROOMY = 9, 16, 100
_PROBE = """
SELECT pg_backend_pid(), least(
    current_setting('max_connections')::int,
    (SELECT nullif(rolconnlimit, -1) FROM pg_roles WHERE rolname = session_user),
    (SELECT nullif(datconnlimit, -1) FROM pg_database WHERE datname = current_database()))
"""
_ATTEMPTS = 30
_RECONNECTIONS = _LARGE_POOL + 1  # Every connection in the pool may have been dropped.
_TIMEOUT_SECONDS = 20
_IDLE_SECONDS = 60
_WRITING_LOCK = 21_21_21

_RACE_LOST = (
    Conflict,
    asyncpg.DivisionByZeroError,
    asyncpg.UniqueViolationError,
    asyncpg.TransactionRollbackError,
)
_DROPPED = (
    ConnectionError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
_FAILED = (OSError, asyncpg.PostgresError, *_DROPPED)


def _unavailable(error: BaseException) -> Unavailable:
    # The full text of a server's error can quote a row, secret and all.
    return Unavailable(getattr(error, "message", None) or str(error) or type(error).__name__)


@lru_cache(maxsize=512)
def _as_one_statement(writes: tuple[tuple[str, int, bool], ...]) -> str:
    steps, guards, offset = [], [], 0
    for number, (sql, arity, must) in enumerate(writes):
        pieces = re.split(r"\$(\d+)", sql)
        pieces[1::2] = [f"${int(slot) + offset}" for slot in pieces[1::2]]
        steps.append(f"w{number} AS ({''.join(pieces)} RETURNING 1)")
        if must:  # Dividing by zero is how a write that found no row undoes the others.
            guards.append(f"1 / (SELECT count(*) FROM w{number})")
        offset += arity
    return f"WITH {', '.join(steps)} SELECT {' + '.join(guards) or 1}"


async def _keep_as_it_is(_: object) -> None:
    """No work leaves anything set on a connection, so the pool's reset would waste a trip."""


class PostgreSQL:
    def __init__(self, address: PostgresAddress) -> None:
        self._login: dict[str, Any] = {
            "dsn": address.url,
            "ssl": address.system_roots or None,
            "timeout": _TIMEOUT_SECONDS,
        }
        self._pool: asyncpg.Pool[Any] | None = None
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def open(self) -> None:
        try:
            pooler, allowed = await self._probe()
            self._pool = await asyncpg.create_pool(
                **self._login,
                min_size=0,
                max_size=_LARGE_POOL if allowed >= _ROOMY and not pooler else _SMALL_POOL,
                max_inactive_connection_lifetime=_IDLE_SECONDS,
                statement_cache_size=0 if pooler else 256,
                reset=_keep_as_it_is,
            )
        except (*_FAILED, ValueError) as error:
            raise _unavailable(error) from None

    async def _probe(self) -> tuple[bool, int]:
        """Whether a pooler is in the way, and how many connections the server allows.

        A pooler, which may break prepared statements, greets clients with a made-up pid.
        """
        probe = await asyncpg.connect(**self._login, statement_cache_size=0)
        try:
            ((pid, allowed),) = await probe.fetch(_PROBE)
            return pid != probe.get_server_pid(), allowed
        finally:
            await probe.close()

    @property
    def expected_wait(self) -> float:
        return len(self._turns) * 0.002

    async def run(self, work: Work[T], turn: Hashable = None) -> T:
        async with self._turns.setdefault(turn or object(), asyncio.Lock()):
            try:
                return await self._run(work)
            except _FAILED as error:
                raise _unavailable(error) from None

    async def _run(self, work: Work[T]) -> T:
        assert self._pool is not None
        unconfirmed: dict[int, T] = {}
        drops = 0
        for attempt in range(_ATTEMPTS):
            try:
                async with self._pool.acquire(timeout=_TIMEOUT_SECONDS) as connection:
                    return await self._attempt(connection, work, unconfirmed)
            except Duplicate as duplicate:
                # The connection dropped while committing, and this is the proof that it did.
                if duplicate.attempt in unconfirmed:
                    return unconfirmed[duplicate.attempt]
                raise
            except _RACE_LOST:
                await asyncio.sleep(random.random() * 0.002 * attempt)
            except _DROPPED:
                drops += 1
                if drops > _RECONNECTIONS:
                    raise
                await asyncio.sleep(0.02 * (drops - 1))
        raise Unavailable("the same rows kept changing")

    @staticmethod
    async def _attempt(connection: Any, work: Work[T], unconfirmed: dict[int, T]) -> T:
        async def fetch(sql: str, *args: object) -> Sequence[Row]:
            try:
                rows: Sequence[Row] = await connection.fetch(sql, *args, timeout=_TIMEOUT_SECONDS)
            except TimeoutError:
                connection.terminate()
                raise ConnectionResetError("the server stopped answering") from None
            return rows

        transaction = Transaction(fetch)
        result = await work(transaction)
        adds = [(sql, args, False) for sql, args in summed_adds([transaction])]
        if writes := [*transaction.writes, *adds]:
            shape = tuple([(sql, len(args), must) for sql, args, must in writes])
            try:
                await fetch(_as_one_statement(shape), *[a for _, args, _ in writes for a in args])
            except _DROPPED:
                unconfirmed[transaction.attempt] = result
                raise
        return result

    @asynccontextmanager
    async def _transaction(self, **mode: Any) -> AsyncIterator["_Connection"]:
        """On a connection of its own, so that it is fresh and takes none from the players."""
        try:
            connection = await asyncpg.connect(**self._login, statement_cache_size=0)
            try:
                async with connection.transaction(**mode):
                    yield _Connection(connection)
            finally:
                await connection.close()
        except _FAILED as error:
            raise _unavailable(error) from None

    @asynccontextmanager
    async def reading(self) -> AsyncIterator["_Connection"]:
        async with self._transaction(isolation="repeatable_read", readonly=True) as connection:
            yield connection

    @asynccontextmanager
    async def writing(self) -> AsyncIterator["_Connection"]:
        async with self._transaction() as connection:
            await connection.execute("SELECT pg_advisory_xact_lock($1)", _WRITING_LOCK)
            yield connection

    async def aclose(self) -> None:
        if self._pool:
            self._pool.terminate()


class _Connection:
    def __init__(self, connection: "asyncpg.Connection[Any]") -> None:
        self._connection = connection

    async def stream(self, sql: str, *args: object) -> AsyncIterator[Sequence[Row]]:
        # A cursor declared in SQL ends with its transaction, so it is safe behind a pooler.
        name = f"rows_{random.getrandbits(48)}"
        await self.execute(f"DECLARE {name} NO SCROLL CURSOR FOR {sql}", *args)
        while rows := await self._connection.fetch(f"FETCH {STREAM_ROWS} FROM {name}"):
            yield rows

    async def execute(self, sql: str, *args: object) -> None:
        await self._connection.execute(sql, *args)

    async def script(self, sql: str) -> None:
        await self._connection.execute(sql)

    async def load(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        await self._connection.copy_records_to_table(table, columns=columns, records=rows)

    async def tables(self) -> set[str]:
        rows = await self._connection.fetch(
            "SELECT relname FROM pg_class WHERE relkind IN ('r', 'p') AND pg_table_is_visible(oid)"
            " AND relnamespace <> 'pg_catalog'::regnamespace"
            " AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')"  # An extension's.
        )
        return {row[0] for row in rows}
