"""What Database promises, on both databases."""

import asyncio
import random

import pytest

from bot import store
from bot.errors import UsageError
from bot.store.address import read_address
from bot.store.database import Duplicate, all_rows
from tests.support.counting import NEW_PURSE, TOTALS, counting, paying, writing
from tests.support.databases import query


@pytest.fixture
async def database(url):
    async with counting(url, purses=1000) as opened:
        yield opened


async def together(database, works):
    return await asyncio.gather(*map(database.run, works), return_exceptions=True)


async def test_work_that_fails_undoes_itself_and_no_other(database, url):
    async def changes_its_mind(transaction):
        await paying(7)(transaction)
        raise Duplicate(1)

    async def adds_nonsense(transaction):
        await paying(11)(transaction)
        transaction.add(TOTALS, ("paid", 1), ("many", 0))

    bad = {
        3: paying(3, -1),
        5: paying(5, 2_000_000),  # The purse could hold it, but the total cannot.
        7: changes_its_mind,
        9: paying(2**70),
        11: adds_nonsense,
        13: paying(13, 2**70),
        15: writing("DELETE FROM nowhere"),
        17: lambda transaction: transaction.fetch("SELECT nothing FROM purses"),
    }
    results = await together(database, [bad.get(n) or paying(n) for n in range(60)])
    assert [n for n, result in enumerate(results) if isinstance(result, Exception)] == list(bad)
    paid = await query(url, "SELECT id FROM purses WHERE version > 0 ORDER BY id")
    assert paid == [(n,) for n in range(60) if n not in bad]
    assert await query(url, "SELECT coins, weight FROM totals") == [(52, 26.0)]


async def test_no_update_is_lost_when_work_races(database, url):
    dice = random.Random(1)
    runs = [database.run(paying(dice.randrange(10)), turn=1 + n % 25) for n in range(200)]
    await asyncio.gather(*runs)
    assert await query(url, "SELECT sum(coins), sum(version) FROM purses") == [(200, 200)]
    assert await query(url, "SELECT coins FROM totals") == [(200,)]


async def test_work_with_one_turn_runs_in_order(database):
    balances = await asyncio.gather(*(database.run(paying(0), turn="ann") for _ in range(20)))
    assert balances == list(range(1, 21))


async def test_unguarded_writes_to_one_row_all_take_effect(database, url):
    bump = "UPDATE purses SET coins = coins + 1 WHERE id = $1"
    upsert = (
        "INSERT INTO purses VALUES ($1, 0, 1, '{}')"
        " ON CONFLICT (id) DO UPDATE SET coins = purses.coins + 1"
    )
    mark = "UPDATE purses SET note = 'seen' WHERE id = $1"
    works = [writing(sql, purse) for sql, purse in [(bump, 1), (upsert, 2)] * 10]
    assert await together(database, works) == [None] * 20
    works = [writing(mark, 3), writing("DELETE FROM purses WHERE id = $1", 3)]
    assert await together(database, works) == [None] * 2
    rows = await query(url, "SELECT id, coins FROM purses WHERE id < 4 ORDER BY id")
    assert rows == [(0, 0), (1, 10), (2, 10)]


async def test_reads_that_go_together_each_get_their_own_rows_in_order(database):
    def below(limit):
        sql = "SELECT id, id FROM purses WHERE id < $1 ORDER BY 1 DESC LIMIT $2"
        return lambda transaction: transaction.fetch(sql, limit, 3)

    for limit, rows in enumerate(await together(database, map(below, range(40)))):
        assert list(map(tuple, rows)) == [(n, n) for n in reversed(range(limit))][:3]


async def test_adds_are_summed_and_what_is_discarded_is_forgotten(database, url):
    async def work(transaction):
        await paying(0)(transaction)
        transaction.discard()
        transaction.add(TOTALS, ("twice", 1), (1, 0.25))
        transaction.add(TOTALS, ("twice", 1), (2, 0))
        transaction.add(TOTALS, ("nothing", 1), (5, 0))
        transaction.add(TOTALS, ("nothing", 1), (-5, 0))
        return transaction.attempt

    assert len(set(await together(database, [work] * 20))) == 20
    assert await query(url, "SELECT name, day, coins, weight FROM totals") == [("twice", 1, 60, 5)]
    assert await query(url, "SELECT sum(coins) FROM purses") == [(0,)]


async def test_later_work_sees_what_earlier_work_added(database):
    def total(transaction):
        return transaction.fetch("SELECT coins FROM totals")

    runs = [database.run(work, turn=1) for work in (paying(0), paying(1), total)]
    assert (await asyncio.gather(*runs))[-1][0][0] == 2


async def test_work_with_thousands_of_writes_is_all_or_nothing(database, url):
    def importing(last_coins):
        async def work(transaction):
            for purse in range(1000, 13_000):
                transaction.write(NEW_PURSE, (purse, 1, "$1; {0}"), must=True)
                transaction.add(TOTALS, ("imported", purse % 3), (1, 0))
            for purse in range(500):
                coins = last_coins if purse == 499 else 1
                sql = "UPDATE purses SET coins = $2 WHERE id = $1"
                transaction.write(sql, (purse, coins), must=True)

        return work

    (failure,) = await together(database, [importing(-1)])
    assert isinstance(failure, Exception)
    assert await query(url, "SELECT count(*), sum(coins) FROM purses") == [(1000, 0)]
    await database.run(importing(1))
    assert await query(url, "SELECT count(*), sum(coins) FROM purses") == [(13_000, 12_500)]
    assert await query(url, "SELECT coins FROM totals") == [(4000,)] * 3


async def test_a_script_is_whole_and_is_undone_with_its_transaction(database, url):
    script = """
    CREATE TABLE notes (text TEXT); -- A comment; with a semicolon, and it's quoted.
    INSERT INTO notes VALUES ('a; -- b $1');
    INSERT INTO notes VALUES ('no semicolon follows')
    -- The end.
    """
    with pytest.raises(KeyError):
        async with database.writing() as connection:
            await connection.script(script)
            raise KeyError
    async with database.writing() as connection:
        assert "notes" not in await connection.tables()
        await connection.script(script)
        assert len(await all_rows(connection, "SELECT text FROM notes")) == 2
        await connection.script("ALTER TABLE notes ADD COLUMN day BIGINT;")
    notes = await query(url, "SELECT text FROM notes ORDER BY 1")
    assert notes == [("a; -- b $1",), ("no semicolon follows",)]


async def test_a_crowd_is_expected_to_wait_a_little_and_then_no_one_is(database):
    runs = asyncio.gather(*(database.run(paying(purse)) for purse in range(1000)))
    await asyncio.sleep(0)
    assert 0 < database.expected_wait < 8
    assert await runs == [1] * 1000
    assert database.expected_wait == 0


async def test_sqlite_flushes_every_commit(sqlite_url):
    async with store.connect(read_address(sqlite_url)) as database:
        full = 2
        assert await database.run(lambda t: t.fetch("PRAGMA synchronous")) == [(full,)]


@pytest.mark.parametrize("name", ["what?.db", "my\N{NO-BREAK SPACE}chips #1 100%.db"])
async def test_an_sqlite_file_may_have_any_name(tmp_path, name):
    url = f"sqlite:///{tmp_path / name}"
    async with counting(url, purses=1) as database:
        await database.run(paying(0))
    assert (tmp_path / name).is_file()
    assert await query(url, "SELECT coins FROM purses") == [(1,)]


def test_options_after_an_sqlite_file_do_not_name_a_new_file(tmp_path):
    with pytest.raises(UsageError, match="no options"):
        read_address(f"sqlite:///{tmp_path}/chips.db?timeout=5")
