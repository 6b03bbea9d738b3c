import asyncio
import os
import subprocess

import pytest

from bot.store.address import read_address
from bot.store.snapshot import read_round
from tests.support.command_line import COMMAND, bare_environment, twentyone
from tests.support.databases import audited, query, reading, tamper
from tests.support.lounge import open_lounge, text
from tests.support.server import serving


async def copy(source, target):
    return await asyncio.to_thread(twentyone, "copy", source, target)


@pytest.fixture
def backup(tmp_path):
    return f"sqlite:///{tmp_path / 'backup.db'}"


async def test_a_copy_made_under_load_is_whole_and_holds_no_unused_secret(url, backup):
    async with open_lounge(url) as lounge:
        unfinished = await lounge.ann.deal("T 9 T T", bet="100")
        await lounge.ann.run("fair")
        await lounge.bob.run("table")
        await lounge.admin.run("break", time="1 day")

        async def play(member):
            while True:
                await member.play(bet="1")
                await asyncio.sleep(0.01)

        players = [asyncio.create_task(play(lounge.member(n, f"m{n}"))) for n in range(1, 9)]
        done = await copy(url, backup)
        for player in players:
            player.cancel()
        await asyncio.gather(*players, return_exceptions=True)
    assert done.returncode == 0 and "Copied" in done.stdout
    assert (await audited(backup)).examples == []

    unused = "SELECT next_secret FROM accounts WHERE next_secret IS NOT NULL"
    assert await query(url, unused) and not await query(backup, unused)
    lobbies = [await query(db, "SELECT snapshot FROM tables WHERE id < 0") for db in (url, backup)]
    assert len({read_round(rows[0][0]).secret for rows in lobbies}) == 2
    async with open_lounge(backup) as restored:
        assert "You won 100" in text(await restored.ann.press(unfinished, "Stand"))
        assert "on a break" in await restored.admin.says("deal")


async def test_a_terminal_shows_the_copys_progress(sqlite_url, backup):
    async with open_lounge(sqlite_url) as lounge:
        await lounge.ann.run("daily")
    screen, terminal = os.openpty()
    command = [*COMMAND, "copy", sqlite_url, backup]
    subprocess.run(command, env=bare_environment(TERM="xterm"), stderr=terminal, check=True)
    shown = os.read(screen, 1 << 16)
    os.close(screen)
    os.close(terminal)
    assert b"Copying" in shown and b"100%" in shown


async def test_a_target_that_holds_data_and_a_missing_source_are_refused(url, backup):
    missing = await copy(backup, url)
    assert missing.returncode == 2 and "no database" in missing.stderr
    assert not read_address(backup).exists()
    for database in (url, backup):
        async with open_lounge(database) as lounge:
            await lounge.ann.run("daily")
    before = await query(url, "SELECT * FROM accounts, twentyone")
    refused = await copy(backup, url)
    assert refused.returncode == 2 and "already holds data" in refused.stderr
    assert await query(url, "SELECT * FROM accounts, twentyone") == before


async def test_another_programs_tables_are_left_alone(url, backup):
    async with open_lounge(backup):
        pass
    await tamper(url, "CREATE TABLE notes (line TEXT)")
    assert "already holds data" in (await copy(backup, url)).stderr
    async with reading(url) as connection:
        assert await connection.tables() == {"notes"}
    await tamper(url, "CREATE TABLE accounts (line TEXT)")
    checked = await asyncio.to_thread(twentyone, "check", env={"DATABASE_URL": url})
    assert checked.returncode == 2 and "another program's table named accounts" in checked.stderr


async def test_a_backup_is_one_file_that_is_read_without_writing_beside_it(sqlite_url, backup):
    async with open_lounge(sqlite_url) as lounge:
        await lounge.ann.run("daily")
    await copy(sqlite_url, backup)
    file = read_address(backup)
    before = set(file.parent.glob(f"{file.name}*"))
    assert (await audited(backup)).accounts == 1
    assert set(file.parent.glob(f"{file.name}*")) == before


async def test_a_database_from_a_newer_release_is_refused_untouched(url):
    async with open_lounge(url):
        pass
    await tamper(url, "UPDATE twentyone SET value = '99' WHERE name = 'format'")
    file = read_address(url) if url.startswith("sqlite") else None
    before = file and file.read_bytes()
    async with serving(url, start=False) as server:
        status, log = await server.run_to_end()
    assert status == 2 and "newer release" in log
    assert before == (file and file.read_bytes())


async def test_a_file_that_is_no_database_is_refused_untouched(sqlite_url):
    read_address(sqlite_url).write_text("my notes " * 100)
    async with serving(sqlite_url, start=False) as server:
        status, log = await server.run_to_end()
    assert status == 2 and "not a database" in log
    assert read_address(sqlite_url).read_text() == "my notes " * 100
