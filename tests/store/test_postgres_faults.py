"""PostgreSQL when it is far away, silent, read-only, locked or behind a pooler."""

import asyncio
import os
import shutil
import socket
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import asyncpg
import pytest

from bot import store
from bot.store import schema
from bot.store.address import read_address
from bot.store.database import Duplicate, Unavailable, all_rows
from tests.support.counting import NEW_PURSE, counting, paying
from tests.support.databases import POSTGRES, query, tamper
from tests.support.ports import free_port
from tests.support.reading import eventually
from tests.support.relay import Relay


@asynccontextmanager
async def holding(url, sql):
    """Another program's open transaction."""
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(f"BEGIN; {sql}")
        yield connection
    finally:
        await connection.close()


async def test_a_crowd_shares_round_trips_on_few_connections(postgres_url):
    async with Relay(postgres_url, 0.005) as relay, counting(relay.url, 1000) as database:
        assert await asyncio.gather(*(database.run(paying(n)) for n in range(1000))) == [1] * 1000
        assert relay.messages_sent < 200 and relay.most_connections <= 9


async def test_the_result_is_that_of_the_attempt_that_was_stored(postgres_url):
    attempts = []

    async def deal(transaction):
        stored = await transaction.fetch("SELECT coins FROM purses")
        if stored and len(attempts) > 1:  # The second attempt read too early to see the first.
            raise Duplicate(stored[0][0])
        attempts.append(transaction.attempt)
        transaction.write(NEW_PURSE, (0, transaction.attempt, "lose the answer"), must=True)
        relay.cut_after = b"lose the answer"
        return transaction.attempt

    async with Relay(postgres_url) as relay, counting(relay.url) as database:
        assert await database.run(deal) == attempts[0] != attempts[1]
        assert await query(postgres_url, "SELECT coins FROM purses") == [(attempts[0],)]
        with pytest.raises(Duplicate):
            await database.run(deal)


async def test_every_wait_ends_but_slow_work_is_not_cut_off(postgres_url):
    """The cases run side by side, since each takes as long as the limit that it tests."""

    async def silent(relay, database):
        async def export():
            async with database.reading() as connection:
                relay.silent = True
                began.set()
                await connection.tables()

        began = asyncio.Event()
        exporting = asyncio.create_task(export())
        await began.wait()
        runs = [database.run(paying(n), turn=1 + n % 50) for n in range(200)]
        async with asyncio.timeout(15):
            results = await asyncio.gather(exporting, *runs, return_exceptions=True)
        assert all(isinstance(result, Unavailable) for result in results)
        relay.silent = False
        assert database.expected_wait == 0
        assert await asyncio.wait_for(database.run(paying(0), turn=1), 5) == 1

    async def forgotten(relay, database):
        await asyncio.gather(*(database.run(paying(n)) for n in range(200, 500)))
        relay.forget_all()
        assert await database.run(paying(200)) == 2

    async def slow(_, database):
        async with database.writing() as connection:
            await connection.script("SELECT pg_sleep(13)")

    async def run(case):
        async with (
            Relay(postgres_url) as relay,
            store.connect(read_address(relay.url), "read") as database,
        ):
            await case(relay, database)

    async with counting(postgres_url, 500):
        await asyncio.gather(*map(run, (silent, forgotten, slow)))
    assert await query(postgres_url, "SELECT coins FROM totals") == [(302,)]


async def test_play_resumes_once_the_database_is_writable_again(postgres_url):
    alter = f"ALTER DATABASE {postgres_url.rpartition('/')[2]}"
    async with counting(postgres_url, 1) as database:
        await tamper(POSTGRES, f"{alter} SET default_transaction_read_only = on")
        with pytest.raises(Unavailable, match="read-only"):
            await database.run(paying(0))
        await tamper(POSTGRES, f"{alter} RESET default_transaction_read_only")
        assert await database.run(paying(0)) == 1


async def test_a_locked_row_holds_up_only_its_own_work(postgres_url):
    async with counting(postgres_url, 16) as database:
        async with holding(postgres_url, "SELECT 1 FROM purses WHERE id = 0 FOR UPDATE"):
            stuck, *others = [asyncio.create_task(database.run(paying(n))) for n in range(16)]
            assert await asyncio.gather(*others) == [1] * 15 and not stuck.done()
        assert await stuck == 1


async def test_two_processes_on_the_same_rows_lose_nothing(postgres_url):
    async with (
        counting(postgres_url, 100) as one,
        store.connect(read_address(postgres_url)) as other,
    ):
        runs = [one.run(paying(n)) for n in range(100)]
        runs += [other.run(paying(n)) for n in reversed(range(100))]
        assert sorted(await asyncio.gather(*runs)) == [1] * 100 + [2] * 100
    assert await query(postgres_url, "SELECT coins FROM totals") == [(200,)]


async def test_an_upgrade_that_deadlocks_with_the_old_process_is_tried_again(
    postgres_url, monkeypatch, caplog
):
    async def start():
        async with store.connect(read_address(postgres_url)):
            pass

    waiting = (
        "SELECT 1 FROM pg_stat_activity"
        " WHERE datname = current_database() AND wait_event_type = 'Lock'"
    )
    await start()
    migration = "ALTER TABLE accounts ADD COLUMN extra TEXT;"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, migration])
    monkeypatch.setattr(schema, "FORMAT", schema.FORMAT + 1)
    # The longer deadlock_timeout makes the upgrade the one that has to give way.
    playing = "SET LOCAL deadlock_timeout = '1min'; SELECT 1 FROM accounts"
    async with holding(postgres_url, playing) as old:
        upgrade = asyncio.create_task(start())
        await eventually(lambda: query(postgres_url, waiting))
        await old.execute("SELECT 1 FROM communities")
    await upgrade
    assert "deadlock" in caplog.text
    assert await query(postgres_url, "SELECT extra FROM accounts") == []


@asynccontextmanager
async def pooler(url, folder):
    """PgBouncer in transaction mode, with two connections for all of its clients."""
    server = urlsplit(url)
    port = free_port()
    password = f"password={server.password}" if server.password else ""
    (settings := folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={server.hostname} port={server.port} user={server.username} "
        f"{password}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
        "unix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
        f"server_round_robin = 1\n{'user = nobody' if os.geteuid() == 0 else ''}\n"
    )

    def listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    process = await asyncio.create_subprocess_exec("pgbouncer", "--quiet", settings)
    try:
        await eventually(listening)
        yield server._replace(netloc=f"{server.username}@127.0.0.1:{port}").geturl()
    finally:
        process.kill()
        await process.wait()


@pytest.mark.skipif(not shutil.which("pgbouncer"), reason="PgBouncer is not installed.")
async def test_behind_a_transaction_pooler(postgres_url, tmp_path):
    async with pooler(postgres_url, tmp_path) as url, counting(url, 300) as database:
        for _ in range(2):
            runs = [database.run(paying(n % 300), turn=1 + n) for n in range(330)]
            await asyncio.gather(*runs)
            await database.run(paying(0))
        async with database.reading() as connection:
            assert (await all_rows(connection, "SELECT coins FROM totals"))[0][0] == 662
