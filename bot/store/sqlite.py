"""SQLite, with group commit: the work that is waiting shares one transaction and one flush.

A statement takes microseconds and a hop to aiosqlite's thread takes far longer, so a player's
statements run on the event loop. Whatever waits for the disk runs on the thread.
"""

import asyncio
import re
import sqlite3
import sys
import time
import warnings
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from bot.errors import UsageError
from bot.store.backlog import Backlog
from bot.store.batching import Batcher
from bot.store.database import (
    STREAM_ROWS,
    Conflict,
    Outage,
    Row,
    T,
    Transaction,
    Unavailable,
    Work,
)
from bot.store.sums import Sums

_OLDEST_VERSION = (3, 31)
_LOCK_PATIENCE_SECONDS = 1.0
_ENOUGH_FOR_A_FLUSH = 32
_SETTINGS = ("synchronous = FULL", "secure_delete = ON", "temp_store = MEMORY")

if (3, 12) <= sys.version_info < (3, 12, 4):
    warnings.filterwarnings("ignore", r"binding \d+ .* is a named parameter", DeprecationWarning)


@lru_cache(maxsize=1024)
def _dialect(sql: str) -> str:
    return sql.replace("$", "?")


@lru_cache(maxsize=1024)
def _words(sql: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", sql))


def _connect(address: Path | str, **options: Any) -> aiosqlite.Connection:
    # If aiosqlite opens a file and fails, its thread can outlive the loop and print a traceback.
    opened = sqlite3.connect(address, isolation_level=None, check_same_thread=False, **options)
    return aiosqlite.Connection(lambda: opened, STREAM_ROWS)


class SQLite:
    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._lock = filelock.FileLock(f"{path.resolve()}.lock", thread_local=False)
        self._thread: aiosqlite.Connection | None = None
        self._batcher = Batcher(self._run_batch, enough=_ENOUGH_FOR_A_FLUSH)
        self._backlog = Backlog()
        self._sums = Sums()

    async def open_for_writing(self, shared: bool) -> None:
        """A file `shared` with readers keeps a WAL, which cannot be read in a read-only folder."""
        if sqlite3.sqlite_version_info < _OLDEST_VERSION:
            raise UsageError(
                f"SQLite {sqlite3.sqlite_version} is too old: 3.31 or later is needed."
            )
        if not self._path.parent.is_dir():
            raise UsageError(f"The database's folder {self._path.parent} does not exist.")
        try:
            self._lock.acquire(blocking=False)
            self._path.touch(0o600)  # It holds the secrets of rounds in play.
            self._thread = await _connect(self._path, cached_statements=512)
            async with self._thread.cursor() as cursor:
                self._direct = cursor.connection
            journal = ["journal_mode = WAL"] if shared else []
            for setting in (*journal, *_SETTINGS, "busy_timeout = 0"):
                await self._thread.execute_fetchall(f"PRAGMA {setting}")
        except filelock.Timeout:
            raise UsageError(f"Another twentyone is using {self._path}. Stop that first.") from None
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(str(error)) from None

    @property
    def expected_wait(self) -> float:
        return self._backlog.expected_wait()

    async def run(self, work: Work[T], turn: Hashable = None) -> T:
        with self._backlog:
            result: T = await self._batcher.submit(work, background=turn is None)
        return result

    async def _run_batch(self, works: list[Work[Any]]) -> list[object]:
        """A failed write undoes the batch. That is rare, and savepoints would cost every action."""
        assert self._thread is not None
        self._sums = Sums()
        try:
            try:
                results = [await self._attempt(work) for work in works]
                if self._thread.in_transaction:
                    self._write_sums()
                    await self._thread.commit()
            finally:
                if self._thread.in_transaction:
                    await self._thread.rollback()
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.Error as error:
            one_statement = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
            raise (Unavailable if one_statement else Outage)(str(error)) from None
        return results

    async def _attempt(self, work: Work[T]) -> T | Exception:
        """The work's result, or what it raised."""
        transaction = Transaction(self._fetch)
        try:
            result = await work(transaction)
        except sqlite3.Error:
            raise
        except Exception as error:
            return error
        if transaction.writes or transaction.adds:
            if not self._direct.in_transaction:
                await self._begin()
            for sql, args, must in transaction.writes:
                if not self._execute(sql, args).rowcount and must:
                    raise Conflict(sql)
            self._sums.include(transaction)
        return result

    async def _fetch(self, sql: str, *args: object) -> Sequence[Row]:
        return self._execute(sql, args).fetchall()

    def _execute(self, sql: str, args: Row) -> sqlite3.Cursor:
        if not self._sums.tables.isdisjoint(_words(sql)):  # It must see what earlier work added.
            self._write_sums()
        return self._direct.execute(_dialect(sql), args)

    def _write_sums(self) -> None:
        for sql, rows in self._sums.statements():
            self._direct.executemany(_dialect(sql), rows)
        self._sums = Sums()

    async def _begin(self) -> None:
        assert self._thread is not None
        patience = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while not self._thread.in_transaction:
            try:
                self._direct.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > patience:
                    raise
                await asyncio.sleep(0.02)  # busy_timeout would wait with the loop stopped.

    @asynccontextmanager
    async def reading(self) -> AsyncIterator["_Connection"]:
        if not self._path.is_file():
            raise UsageError(f"There is no database at {self._path}.")
        try:
            address = f"{self._path.as_uri()}?mode=ro"
            async with _connect(address, uri=True) as reader:
                await reader.execute("BEGIN")
                async with _interruptible(reader) as connection:
                    yield connection
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from None

    @asynccontextmanager
    async def writing(self) -> AsyncIterator["_Connection"]:
        assert self._thread is not None
        try:
            await self._begin()
            async with _interruptible(self._thread) as connection:
                yield connection
            await self._thread.commit()
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from None
        finally:
            await self._thread.rollback()

    async def aclose(self) -> None:
        await self._batcher.finish()
        if self._thread:
            await self._thread.close()
        self._lock.release()


@asynccontextmanager
async def _interruptible(thread: aiosqlite.Connection) -> AsyncIterator["_Connection"]:
    try:
        yield _Connection(thread)
    except asyncio.CancelledError:
        await thread.interrupt()  # Otherwise stopping would wait for a long statement.
        raise


class _Connection:
    def __init__(self, thread: aiosqlite.Connection) -> None:
        self._thread = thread

    async def stream(self, sql: str, *args: object) -> AsyncIterator[Sequence[Row]]:
        cursor = await self._thread.execute(_dialect(sql), args)
        while rows := list(await cursor.fetchmany(STREAM_ROWS)):
            yield rows

    async def execute(self, sql: str, *args: object) -> None:
        await self._thread.execute(_dialect(sql), args)

    async def script(self, sql: str) -> None:
        # executescript would commit. SQLite itself says which semicolons end a statement.
        start = 0
        for end, character in enumerate(sql, 1):
            if end == len(sql) or (character == ";" and sqlite3.complete_statement(sql[start:end])):
                await self._thread.execute_fetchall(sql[start:end])
                start = end

    async def lock(self, tables: Sequence[str]) -> None:
        """A writer has the whole file to itself already."""

    async def load(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        await self._thread.executemany(sql, map(tuple, rows))

    async def tables(self) -> set[str]:
        sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        return {row[0] for row in await self._thread.execute_fetchall(sql)}
