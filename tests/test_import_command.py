"""`twentyone import`, run as an owner would run it."""

import asyncio
import json
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from bot import store
from bot.store import schema
from bot.store.address import read_address
from tests.casino.test_import import (
    ANN,
    BOB,
    MANY,
    NEW,
    WIN,
    balances,
    begin_by_hand,
    forget,
    table,
)
from tests.support.command_line import ROOT, twentyone
from tests.support.databases import audited
from tests.support.lounge import open_lounge

SERVER, GROUP = ("--discord", 800000000000000000), ("--telegram", -1001234567890)


async def run(url, folder, content, *args):
    (folder / "in.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    call = partial(twentyone, "import", "in.csv", *args, cwd=folder, env={"DATABASE_URL": url})
    return await asyncio.to_thread(call)


def in_the_group(lounge):
    for name in ("ann", "bob", "admin"):
        setattr(lounge, name, getattr(lounge, name).but(platform="telegram", chat=GROUP[1]))
    return lounge


async def test_a_preview_makes_nothing_and_yes_can_be_undone(url, tmp_path):
    file = f"id;coins\n{ANN};1200\n{BOB};50,5\n{NEW};-4\n"
    shown = await run(url, tmp_path, file, *GROUP, "--json")
    skipped = [{"where": "line 4", "why": "The balance is a debt."}]
    assert json.loads(shown.stdout) == {"players": 2, "chips": 1250.5, "skipped": skipped}
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]

    done = await run(url, tmp_path, file, *GROUP, "--yes", "--json")
    assert (done.returncode, done.stdout) == (0, shown.stdout)
    assert await balances(url) == {ANN: 1200, BOB: 50.5}
    (replaced,) = tmp_path.glob("replaced-balances-*.csv")
    assert replaced.name in done.stderr
    undone = await run(url, tmp_path, replaced.read_bytes(), *GROUP, "--yes")
    assert "It set 2 balances" in undone.stdout
    assert await balances(url) == {ANN: 1000, BOB: 1000}
    assert (await audited(url)).examples == []


async def test_a_preview_does_not_upgrade_the_database(sqlite_url, tmp_path):
    path = read_address(sqlite_url)
    async with store.connect(path, "fill") as database, database.writing() as connection:
        await schema.migrate(connection, to=1)
    before = path.read_bytes()
    shown = await run(sqlite_url, tmp_path, f"id,chips\n{ANN},5", *GROUP)
    assert "1 player" in shown.stdout and "--yes" in shown.stdout
    assert path.read_bytes() == before


async def test_beside_a_running_bot(url, tmp_path):
    async with open_lounge(url) as lounge:
        await in_the_group(lounge).ann.deal(WIN, bet="10")
        await forget(lounge.bob)
        file = f"id,chips\n{ANN},1\n{BOB},2\n{NEW},3"
        shown = await run(url, tmp_path, file, *GROUP, "--json")
        assert [row["where"] for row in json.loads(shown.stdout)["skipped"]] == ["line 2", "line 3"]
        done = await run(url, tmp_path, file, *GROUP, "--json", "--yes")
        if url.startswith("sqlite"):
            assert done.returncode == 2 and "Stop the bot" in done.stderr
            assert await balances(url) == {ANN: 1000}
        else:
            assert done.stdout == shown.stdout
            assert await balances(url) == {ANN: 1000, NEW: 3}
            assert "on the command line" in await lounge.admin.says("house log")


async def test_running_it_again_finishes_what_was_interrupted(sqlite_url, tmp_path):
    file = table(dict.fromkeys(MANY, 50))
    async with open_lounge(sqlite_url) as lounge:
        await begin_by_hand(in_the_group(lounge), file, steps=1)
        winner = min(await balances(sqlite_url))
        await lounge.member(winner, "w", GROUP[1], platform="telegram").play(WIN, bet="10")
    done = await run(sqlite_url, tmp_path, await file.read(), *GROUP, "--yes", "--json")
    assert json.loads(done.stdout)["players"] == len(MANY)
    assert await balances(sqlite_url) == dict.fromkeys(MANY, 50) | {winner: 60}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("missing.csv", *SERVER), "missing.csv cannot be read"),
        ((__file__,), "--discord --telegram is required"),
        ((__file__, "--telegram", "12"), "not a group's id"),
        ((Path(__file__).with_name("conftest.py"), *SERVER, "--yes"), "such as user_id,chips,"),
    ],
)
def test_a_mistake_is_one_message(args, cause):
    result = twentyone("import", *args)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


async def test_the_manuals_query_for_nadeko(sqlite_url, tmp_path):
    manual = (ROOT / "docs/importing.md").read_text(encoding="utf-8")
    (line,) = (line for line in manual.splitlines() if line.startswith("sqlite3 "))
    with closing(sqlite3.connect(":memory:")) as nadeko:
        nadeko.executescript("""
            CREATE TABLE DiscordUser (Id, UserId, Username, CurrencyAmount);
            CREATE TABLE BankUsers (Id, UserId, Balance);
            INSERT INTO DiscordUser VALUES (1, 900000000000000101, 'ann', 200),
                (2, 900000000000000102, 'bob', 40), (3, 900000000000000103, 'idle', 0);
            INSERT INTO BankUsers VALUES (2, 900000000000000101, 1000);
        """)
        found = nadeko.execute(line.split('"')[1])
        rows = [[column[0] for column in found.description], *found]
    file = "\n".join(",".join(map(str, row)) for row in rows)
    shown = await run(sqlite_url, tmp_path, file, *SERVER)
    assert "2 players" in shown.stdout and "ann · 1,200\nbob · 40" in shown.stdout
