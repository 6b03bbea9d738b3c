"""SQLite, with group commit: the work that is waiting shares one transaction and one flush.

A statement takes microseconds and a hop to aiosqlite's thread takes far longer, so a player's
statements run on the event loop. Whatever waits for the disk runs on the thread.
"""

import asyncio
import sqlite3
import sys
import time
import warnings
from collections import deque
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from bot.errors import UsageError
from bot.store.database import (
    STREAM_ROWS,
    Conflict,
    Row,
    T,
    Transaction,
    Unavailable,
    Work,
    summed_adds,
)

_OLDEST_VERSION = (3, 31)
_LARGEST_BATCH = 128
# Actions that run together share a flush and warm CPU caches. So while they overlap, they wait a
# moment for a few more: briefly at the first overlap, and longer once a crowd shows. Actions that
# come one at a time never wait.
_FIRST_GATHER_SECONDS, _GATHER_SECONDS = 0.003, 0.02
_ENOUGH_GATHERED = 12
_LOCK_PATIENCE_SECONDS = 1.0
_SETTINGS = ("synchronous = FULL", "secure_delete = ON", "temp_store = MEMORY")

if (3, 12) <= sys.version_info < (3, 12, 4):
    warnings.filterwarnings("ignore", r"binding \d+ .* is a named parameter", DeprecationWarning)

_Job = tuple[Work[Any], asyncio.Future[Any]]


@lru_cache(maxsize=1024)
def _dialect(sql: str) -> str:
    return sql.replace("$", "?")


def _connect(address: Path | str, **options: Any) -> aiosqlite.Connection:
    # If aiosqlite opens a file and fails, its thread can outlive the loop and print a traceback.
    opened = sqlite3.connect(address, isolation_level=None, check_same_thread=False, **options)
    return aiosqlite.Connection(lambda: opened, STREAM_ROWS)


class SQLite:
    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._lock = filelock.FileLock(f"{path.resolve()}.lock", thread_local=False)
        self._thread: aiosqlite.Connection | None = None
        self._waiting: deque[_Job] = deque()
        self._gathered = asyncio.Event()
        self._worker: asyncio.Task[None] | None = None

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
                self._execute = cursor.connection.execute
            journal = ["journal_mode = WAL"] if shared else []
            for setting in (*journal, *_SETTINGS, "busy_timeout = 0"):
                await self._thread.execute_fetchall(f"PRAGMA {setting}")
        except filelock.Timeout:
            raise UsageError(f"Another twentyone is using {self._path}. Stop that first.") from None
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(str(error)) from None

    @property
    def expected_wait(self) -> float:
        return len(self._waiting) * 0.002

    async def run(self, work: Work[T], turn: Hashable = None) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        if self._worker is None:
            self._worker = asyncio.create_task(self._work_through())
        elif len(self._waiting) >= _ENOUGH_GATHERED:
            self._gathered.set()
        return await done

    async def _work_through(self) -> None:
        try:
            while self._waiting:
                size = min(len(self._waiting), _LARGEST_BATCH)
                await self._run_batch([self._waiting.popleft() for _ in range(size)])
                if size > 1 or self._waiting:
                    await self._gather(_GATHER_SECONDS if size > 1 else _FIRST_GATHER_SECONDS)
        finally:
            self._worker = None

    async def _gather(self, seconds: float) -> None:
        await asyncio.sleep(0)  # Lets the answers go out, even if the next batch is full.
        if len(self._waiting) < _ENOUGH_GATHERED:
            self._gathered.clear()
            timer = asyncio.get_running_loop().call_later(seconds, self._gathered.set)
            await self._gathered.wait()
            timer.cancel()

    async def _run_batch(self, batch: list[_Job]) -> None:
        assert self._thread is not None
        results: list[object] = []
        try:
            for work, _ in batch:
                results.append(await self._attempt(work))
            if self._thread.in_transaction:
                await self._thread.commit()
        except sqlite3.Error as error:
            # Even work that only read may have seen what is now undone.
            results = [Unavailable(str(error))] * len(batch)
            if self._thread.in_transaction:
                await self._thread.rollback()
        for (_, done), result in zip(batch, results, strict=True):
            if done.cancelled():
                continue
            if isinstance(result, Exception):
                done.set_exception(result)
            else:
                done.set_result(result)

    async def _attempt(self, work: Work[T]) -> T | Exception:
        """The work's result or its own failure. A failure of the database fails the batch."""
        transaction = Transaction(self._fetch)
        try:
            result = await work(transaction)
            if transaction.writes or transaction.adds:
                await self._begin()
                self._apply(transaction)
        except sqlite3.OperationalError:
            raise
        except Exception as error:
            return error
        return result

    async def _fetch(self, sql: str, *args: object) -> Sequence[Row]:
        return self._execute(_dialect(sql), args).fetchall()

    async def _begin(self) -> None:
        assert self._thread is not None
        patience = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while not self._thread.in_transaction:
            try:
                self._execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > patience:
                    raise
                await asyncio.sleep(0.02)  # busy_timeout would wait with the loop stopped.

    def _apply(self, transaction: Transaction) -> None:
        execute = self._execute
        execute("SAVEPOINT work")
        try:
            for sql, args, must in transaction.writes:
                if not execute(_dialect(sql), args).rowcount and must:
                    raise Conflict(sql)
            for sql, args in summed_adds([transaction]):
                execute(_dialect(sql), args)
        except sqlite3.OperationalError:
            raise
        except Exception:
            execute("ROLLBACK TO work")
            raise
        execute("RELEASE work")

    @asynccontextmanager
    async def reading(self) -> AsyncIterator["_Connection"]:
        if not self._path.is_file():
            raise UsageError(f"There is no database at {self._path}.")
        try:
            address = f"{self._path.as_uri()}?mode=ro"
            async with _connect(address, uri=True) as reader:
                await reader.execute("BEGIN")
                yield _Connection(reader)
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from None

    @asynccontextmanager
    async def writing(self) -> AsyncIterator["_Connection"]:
        assert self._thread is not None
        try:
            await self._begin()
            yield _Connection(self._thread)
            await self._thread.commit()
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from None
        finally:
            await self._thread.rollback()

    async def aclose(self) -> None:
        if self._worker:
            await self._worker
        if self._thread:
            await self._thread.close()
        self._lock.release()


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

    async def load(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        await self._thread.executemany(sql, map(tuple, rows))

    async def tables(self) -> set[str]:
        sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        return {row[0] for row in await self._thread.execute_fetchall(sql)}
