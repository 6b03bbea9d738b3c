"""PostgreSQL, where round trips are the cost, so waiting actions share them.

Reads of one statement go together, and so do the writes of many actions. Each row's version
guards it, and work that loses a race is run again.
"""

import asyncio
import random
from collections.abc import Hashable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import lru_cache, partial
from weakref import WeakValueDictionary

from bot.retry import pause_after
from bot.store.address import PostgresAddress
from bot.store.backlog import Backlog
from bot.store.batching import Batcher
from bot.store.database import (
    Blocked,
    Conflict,
    Connection,
    Duplicate,
    Outage,
    Row,
    T,
    Transaction,
    Work,
)
from bot.store.postgres import statements
from bot.store.postgres.long_transactions import LongTransactions
from bot.store.postgres.pool import Pool
from bot.store.postgres.server import PATIENCE_SECONDS, SILENT, Server

_BATCHES_AT_ONCE = 3
_MOST_OUTAGES = 5  # With the pauses between them, about three seconds of refusals.
_LONGEST_PAUSE_SECONDS = 1


class PostgreSQL:
    def __init__(self, address: PostgresAddress) -> None:
        self._server = Server(address)
        self._pool = Pool(self._server)
        self._long = LongTransactions(self._server, self._fetch)
        self._backlog = Backlog()
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._reads_of = lru_cache(maxsize=256)(self._new_reads)
        # Writes need not wait for company: those whose reads went together are ready together.
        write = partial(self._pool.run, statements.write)
        self._shared_writes = Batcher(write, enough=0, at_once=_BATCHES_AT_ONCE)
        self._lone_writes = Batcher(write, enough=0, largest=1, at_once=_BATCHES_AT_ONCE)

    async def open(self) -> None:
        await self._server.probe()

    @property
    def expected_wait(self) -> float:
        return self._backlog.expected_wait()

    async def run(self, work: Work[T], turn: Hashable = None) -> T:
        try:
            with self._backlog:
                async with (
                    asyncio.timeout(PATIENCE_SECONDS),
                    self._turns.setdefault(turn or object(), asyncio.Lock()),
                ):
                    return await self._run(work)
        except TimeoutError:
            raise Outage(f"{SILENT}, or kept a row locked") from None

    async def _run(self, work: Work[T]) -> T:
        unconfirmed: dict[int, T] = {}
        conflicts = blocks = outages = 0
        while True:
            transaction = Transaction(self._fetch)
            try:
                result = unconfirmed[transaction.attempt] = await work(transaction)
                if transaction.writes or transaction.adds:
                    shared = not blocks and statements.can_share(transaction)
                    await (self._shared_writes if shared else self._lone_writes).submit(transaction)
                return result
            except Duplicate as duplicate:
                # The answer to a commit was lost, and this is the proof that it took effect.
                if duplicate.attempt in unconfirmed:
                    return unconfirmed[duplicate.attempt]
                raise
            except Conflict:
                pause = random.random() * 0.002 * conflicts
                conflicts += 1
            except Blocked:
                blocks += 1
                pause = random.random() * pause_after(blocks, _LONGEST_PAUSE_SECONDS)
            except Outage:
                if outages == _MOST_OUTAGES:
                    raise
                # The first is most often a connection that the server closed while it was idle.
                pause = pause_after(outages, _LONGEST_PAUSE_SECONDS) if outages else 0
                outages += 1
            finally:
                transaction.discard()  # If the caller has given up, what is unsent stays unsent.
            await asyncio.sleep(pause)

    def _fetch(self, sql: str, *args: object) -> asyncio.Future[Sequence[Row]]:
        return self._reads_of(sql).submit(args)

    def _new_reads(self, sql: str) -> Batcher[Row]:
        read = partial(self._pool.run, partial(statements.read, sql))
        return Batcher(read, at_once=_BATCHES_AT_ONCE)

    def reading(self) -> AbstractAsyncContextManager[Connection]:
        return self._long.reading()

    def writing(self) -> AbstractAsyncContextManager[Connection]:
        return self._long.writing()

    async def aclose(self) -> None:
        self._pool.close()
