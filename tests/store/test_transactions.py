import asyncio

import pytest

from bot import store
from bot.store.address import read_address
from bot.store.books import Books
from bot.store.records import RECORDS, Account, Break
from tests.support.databases import query


def adding(*records):
    async def work(transaction):
        books = Books(transaction)
        for record in records:
            books.add(record)
        books.save()

    return work


@pytest.fixture
async def database(url):
    async with store.connect(read_address(url)) as opened:
        yield opened


async def test_columns_stand_in_the_order_of_their_records(sqlite_url):
    async with store.connect(read_address(sqlite_url)):
        for kind in RECORDS:
            columns = await query(sqlite_url, f"SELECT name FROM pragma_table_info('{kind.TABLE}')")
            assert tuple(name for (name,) in columns) == kind.__struct_fields__


async def test_work_that_fails_undoes_itself_and_no_other(database, url):
    overdrawn = Account(1, 1, 0, "ann", 1, chips=5, staked=6)
    jobs = [adding(Break(1, 0)), adding(Break(2, 0), overdrawn), adding(Break(3, 0))]
    results = await asyncio.gather(*map(database.run, jobs), return_exceptions=True)
    assert [isinstance(result, Exception) for result in results] == [False, True, False]
    assert await query(url, "SELECT person FROM breaks ORDER BY 1") == [(1,), (3,)]


async def test_no_update_is_lost_when_work_races(database, url):
    async def add_a_chip(transaction):
        books = Books(transaction)
        (await books.get(Account, 1, 1)).chips += 1
        books.save()

    await database.run(adding(Account(1, 1, 0, "ann", 1, chips=0)))
    await asyncio.gather(*(database.run(add_a_chip, turn=1 + n % 4) for n in range(40)))
    assert await query(url, "SELECT chips, version FROM accounts") == [(40, 40)]


async def test_sqlite_flushes_every_commit(sqlite_url):
    async with store.connect(read_address(sqlite_url)) as database:
        full = 2
        assert await database.run(lambda t: t.fetch("PRAGMA synchronous")) == [(full,)]
