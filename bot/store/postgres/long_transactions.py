"""Exports, copies and upgrades, each on a new connection that takes none from the players.

A statement here may rightly take minutes, so it has no fixed limit. While it runs, the server is
asked over another connection whether it is still at work on it.
"""

import asyncio
import random
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any

from bot.store.database import STREAM_ROWS, Connection, Fetch, Outage, Row, T, Unavailable
from bot.store.postgres.server import (
    PATIENCE_SECONDS,
    SILENT,
    SUSPICIOUS_SECONDS,
    Link,
    Server,
    own_errors,
)

_AT_ONCE = 2
_WRITING_LOCK = 21_21_21
# If this process vanishes, the server must not hold its locks for ever.
_LIMITS = "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '10min'"
_READING = f"SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s'"
# Another process's upgrade is waited for. A table is not for long: players queue behind the wait.
_WRITING = f"SELECT pg_advisory_xact_lock({_WRITING_LOCK}); SET LOCAL lock_timeout = '3s'"
_AT_WORK = """
SELECT 1 FROM pg_stat_activity WHERE pid = $1 AND wait_event_type IS DISTINCT FROM 'Client'
"""


class LongTransactions:
    def __init__(self, server: Server, fetch: Fetch) -> None:
        self._server = server
        self._fetch = fetch
        self._room = asyncio.Semaphore(_AT_ONCE)

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        return self._transaction("REPEATABLE READ READ ONLY", _READING)

    def writing(self) -> AbstractAsyncContextManager[Connection]:
        return self._transaction("READ COMMITTED", _WRITING)

    @asynccontextmanager
    async def _transaction(self, isolation: str, first: str) -> AsyncIterator[Connection]:
        link = await self._connect()
        try:
            connection = _Connection(link, self._fetch)
            await connection.begin(isolation)
            await connection.script(first)
            yield connection
            await connection.script("COMMIT")
        finally:
            link.terminate()
            self._room.release()

    async def _connect(self) -> Link:
        try:
            await asyncio.wait_for(self._room.acquire(), PATIENCE_SECONDS)
        except TimeoutError:
            raise Unavailable("other exports are using its connections") from None
        try:
            return await self._server.connect(prepared=False)
        except BaseException:
            self._room.release()
            raise


class _Connection:
    def __init__(self, link: Link, fetch_elsewhere: Fetch) -> None:
        self._link = link
        self._fetch_elsewhere = fetch_elsewhere
        self._pid: int | None = None

    async def begin(self, isolation: str) -> None:
        await self.script(f"BEGIN ISOLATION LEVEL {isolation}; {_LIMITS}")
        self._pid = await self._watch(self._link.fetchval("SELECT pg_backend_pid()"))

    async def stream(self, sql: str, *args: object) -> AsyncIterator[Sequence[Row]]:
        # A cursor declared in SQL ends with its transaction, so it is safe behind a pooler.
        name = f"rows_{random.getrandbits(48)}"
        await self.execute(f"DECLARE {name} NO SCROLL CURSOR FOR {sql}", *args)
        while rows := await self._watch(self._link.fetch(f"FETCH {STREAM_ROWS} FROM {name}")):
            yield rows
        await self.execute(f"CLOSE {name}")  # A table with an open cursor cannot be altered.

    async def execute(self, sql: str, *args: object) -> None:
        await self._watch(self._link.execute(sql, *args))

    async def script(self, sql: str) -> None:
        await self.execute(sql)

    async def lock(self, tables: Sequence[str]) -> None:
        await self.execute(f"LOCK TABLE {', '.join(tables)}")

    async def load(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        await self._watch(self._link.copy_records_to_table(table, columns=columns, records=rows))

    async def tables(self) -> set[str]:
        sql = (
            "SELECT relname FROM pg_class WHERE relkind IN ('r', 'p') AND pg_table_is_visible(oid)"
            " AND relnamespace <> 'pg_catalog'::regnamespace"
            " AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')"  # An extension's.
        )
        return {row[0] for row in await self._watch(self._link.fetch(sql))}

    async def _watch(self, statement: Coroutine[Any, Any, T]) -> T:
        task = asyncio.create_task(statement)
        try:
            while not await _ends_soon(task):
                # If it is not at work, its answer may still be on the way.
                if not await self._at_work() and not await _ends_soon(task):
                    raise Outage(SILENT)
        except BaseException:
            task.cancel()
            self._link.terminate()
            raise
        with own_errors(self._link):
            return task.result()

    async def _at_work(self) -> bool:
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(SUSPICIOUS_SECONDS):
                return bool(await self._fetch_elsewhere(_AT_WORK, self._pid))
        return False


async def _ends_soon(task: asyncio.Task[Any]) -> bool:
    await asyncio.wait([task], timeout=SUSPICIOUS_SECONDS)
    return task.done()
