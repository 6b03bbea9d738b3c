"""Whatever an earlier release stored opens whole, and play goes on from the buttons it posted."""

import asyncio
import sys
import time
from operator import attrgetter

import asyncpg
import pytest
from msgspec.structs import replace

from bot import store
from bot.casino import registry
from bot.casino.boards import BOARDS
from bot.screens.confirm import Confirmation
from bot.screens.model import Button, Screen
from bot.screens.notice import Refusal
from bot.store import schema
from bot.store.address import read_address
from bot.store.records import DAY_SECONDS, RECORDS
from tests.store import formats
from tests.support.command_line import bare_environment, twentyone
from tests.support.databases import audited, query, reading, tamper
from tests.support.lounge import button, open_lounge, text
from tests.support.reading import eventually, replayed

ANN, BOB, EVE, GUS, HAL = 1001, 1002, 1005, 1007, 1008
FORGOTTEN, TABLE_DELETED = 1100, 1102
RENAMED = {"events": "handled_events", "remnants": "tombstones", "writer": "attempt"}
# The upgrade changes these, and each has a test of its own.
REWORKED = {"version", "removed_at", "style", "win_rate", "accuracy", "playing", "staked"}


@pytest.fixture
async def played(url):
    await formats.restore("1-played", url)
    return url


def member(lounge, user, name="someone", chat=500, platform="discord"):
    return lounge.member(user, name, chat, admin=name == "boss", platform=platform)


def showing(press):
    """A screen with the button that was posted."""
    found, _ = registry.read(press["data"])
    if isinstance(found, Confirmation):  # Like the sample's other times, it is brought up to now.
        found = replace(found, asked_at=int(time.time()))
    return Screen("", [], [[Button(press["label"], found)]])


async def upgrade(url):
    async with store.connect(read_address(url)):
        pass


async def contents(url):
    """Every table, as a list of its rows by column."""
    async with reading(url) as connection:
        layout = schema.layout(await schema.stored_format(connection))
        assert await connection.tables() == layout.keys()
        return {
            table: [
                dict(zip(columns, row, strict=True))
                async for rows in connection.stream(f"SELECT {', '.join(columns)} FROM {table}")
                for row in rows
            ]
            for table, columns in layout.items()
        }


def in_order(rows, columns):
    return sorted(([row[column] for column in columns] for row in rows), key=repr)


def test_each_records_fields_are_its_tables_columns():
    layout = dict(schema.layout(schema.FORMAT))
    del layout[schema.SETTINGS_TABLE]
    fields = {kind.TABLE: sorted(kind.__struct_fields__) for kind in RECORDS}
    assert fields == {table: sorted(columns) for table, columns in layout.items()}


@pytest.mark.parametrize("format", sorted(file.stem for file in formats.FOLDER.glob("?.sql")))
async def test_every_released_format_opens_with_its_unfinished_rounds(format, url):
    await formats.restore(format, url)
    async with open_lounge(url) as lounge:
        ann, bob, admin = lounge.ann, lounge.bob, lounge.admin
        assert replayed(await ann.says("fair"))["net"] == 37.5
        split, account = await ann.run("deal"), await ann.account()
        assert (account.staked, account.balance) == (2000, 13375)
        await ann.finish(split)
        assert not (await ann.account()).playing

        table = await bob.run("deal")
        await bob.press(table, "Stand")
        await admin.press(table, "Stand")
        assert (await bob.balance(), await admin.balance()) == (1050, 950)


async def test_no_stored_value_is_lost(played):
    before = await contents(played)
    await upgrade(played)
    after = await contents(played)
    assert all(before.values())
    for table in before.keys() - {"tallies", schema.SETTINGS_TABLE}:
        kept = [column for column in before[table][0] if column not in REWORKED]
        now = in_order(after[RENAMED.get(table, table)], [RENAMED.get(c, c) for c in kept])
        assert now == in_order(before[table], kept), table

    stakes = ("community", "user_id", "playing", "staked")
    for account in before["accounts"]:
        if account["user_id"] == TABLE_DELETED:
            account.update(playing=0, staked=0)
    assert in_order(after["accounts"], stakes) == in_order(before["accounts"], stakes)

    removed = {row["chat"]: row["removed_at"] for row in before["communities"] if row["removed_at"]}
    days_kept = {
        row["chat"]: (row["erase_at"] - removed[row["chat"]]) / DAY_SECONDS
        for row in after["communities"]
        if row["erase_at"]
    }
    assert days_kept == {700: 365, -701: 30}
    assert (await audited(played)).examples == []


async def test_the_buttons_already_posted_do_what_they_did(played):
    async with open_lounge(played) as lounge:
        assert formats.PLAYED["hash_promised_to_ann"] in await member(lounge, ANN).says("fair")
        for press in formats.PLAYED["presses"]:
            presser = member(lounge, press["user"], press["name"])
            answer = await presser.facts_of_press(showing(press), press["label"])
            assert not isinstance(answer, Refusal), press
            if expected := press["chips_and_stake_after"]:
                account = await presser.account()
                assert [account.chips, account.staked] == expected, press


async def test_bans_breaks_settings_and_seasons_still_hold(played):
    async with open_lounge(played) as lounge:
        for user, why in ((GUS, "banned"), (FORGOTTEN, "banned"), (HAL, "on a break")):
            assert why in await member(lounge, user).says("deal", bet="1")
        assert await member(lounge, FORGOTTEN).balance() == 1500
        assert await member(lounge, FORGOTTEN, chat=FORGOTTEN).balance() == 993
        assert await member(lounge, ANN, chat=ANN).balance() == 990
        assert await member(lounge, 4242).balance() == 2000

        ann, eve = member(lounge, ANN), await member(lounge, EVE).account()
        chips = await ann.balance()
        await ann.run("daily")
        assert await ann.balance() == chips
        assert isinstance(await ann.facts("deal", bet="901"), Refusal)
        assert eve.style == "words" and eve.practice_scores()["charlie"][1] == 2

        stranded = member(lounge, TABLE_DELETED)
        assert await stranded.balance() == 2000
        await stranded.play(bet="1")
        assert (await stranded.account()).rounds == 1

        last_season = member(lounge, 2001, chat=-600, platform="telegram")
        assert await last_season.balance() == 1000
        await last_season.play(bet="1")

        await lounge.casino.finish_grading()
        assert await query(played, "SELECT 1 FROM ledger WHERE ungraded = 1") == []
        assert (await member(lounge, BOB).account()).decisions == 115


async def test_ranks_are_right_under_the_new_thresholds(played):
    async with open_lounge(played) as lounge:
        await lounge.casino.finish_grading()
        members = [member(lounge, user) for user in (*range(ANN, 1020), 1999, TABLE_DELETED)]
        accounts = [await one.account() for one in members]
        listed = [account for account in accounts if account.ranked and not account.banned]
        for by, score, enough in (
            ("chips", attrgetter("chips"), listed),
            ("wins", attrgetter("wins"), listed),
            ("streak", attrgetter("best_streak"), listed),
            ("win-rate", lambda a: a.wins / a.rounds, accounts[:2]),
            ("accuracy", lambda a: a.best_decisions / a.decisions, accounts[:3]),
        ):
            for one, account in zip(members, accounts, strict=True):
                own = (await one.facts("leaderboard", by=by)).own
                if account in enough:
                    assert own.rank == 1 + sum(score(other) > score(account) for other in enough)
                else:
                    assert own is None, (by, account.name)


async def test_the_terminal_goes_on_with_its_round(tmp_path):
    (folder := tmp_path / "twentyone").mkdir()
    await formats.restore("1-played", url := f"sqlite:///{folder / 'play.db'}")
    env = {"XDG_DATA_HOME": str(tmp_path)}
    done = await asyncio.to_thread(twentyone, "play", "--name", "Tess", env=env, input="r\n")
    assert done.returncode == 0, done.stderr
    assert await query(url, "SELECT chips, staked FROM accounts WHERE name = 'Tess'") == [
        (10150, 0)
    ]


async def test_an_old_backup_is_restored_and_left_as_it_was(url, tmp_path):
    file = tmp_path / "backup.db"
    await formats.restore("1-played", backup := f"sqlite:///{file}")
    before = file.read_bytes()
    done = await asyncio.to_thread(twentyone, "copy", backup, url)
    assert done.returncode == 0, done.stderr
    assert file.read_bytes() == before
    old, new = await contents(backup), await contents(url)
    columns = list(old["ledger"][0])
    assert in_order(new["ledger"], columns) == in_order(old["ledger"], columns)
    async with open_lounge(url) as lounge:
        assert "on a break" in await member(lounge, HAL).says("deal")
        assert "hand 2" in text(split := await member(lounge, 1010).run("deal"))
        assert button(split, "Stand")


async def test_check_audits_an_old_format_and_changes_nothing(played):
    async def check():
        return await asyncio.to_thread(twentyone, "check", env={"DATABASE_URL": played})

    before, sound = await contents(played), (await check()).stdout
    assert "will be upgraded" in sound and "27 accounts" in sound
    assert "Every balance adds up" in sound and "return 1 stake" in sound
    assert await contents(played) == before
    await tamper(played, f"UPDATE accounts SET chips = chips + 10 WHERE user_id = {BOB}")
    unsound = await check()
    assert unsound.returncode == 1 and f"player {BOB}" in unsound.stdout


async def test_the_audit_counts_every_board_again(url):
    async with open_lounge(url) as lounge:
        await lounge.ann.play(bet="10")
    for board in BOARDS.values():
        number = board.ranking.number
        await tamper(url, f"UPDATE rank_buckets SET band = band + 1 WHERE board = {number}")
    problems = [example.partition(": ")[2] for example in (await audited(url)).examples]
    assert sorted(problems) == [
        f"the ranks on board {number} differ from the scores" for number in (0, 1, 3, 5)
    ]


async def test_an_upgrade_that_is_killed_changes_nothing(played):
    before = await contents(played)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.store.stalling_upgrade", played),
        env=bare_environment(),
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        assert await process.stdout.readline() == b"migrated\n"
    finally:
        process.kill()
        await process.wait()
    assert await contents(played) == before
    await upgrade(played)
    assert (await audited(played)).examples == []


async def test_the_old_release_cannot_act_on_an_upgraded_database(postgres_url):
    """It reads rows by position. These are its ways in, and the guards on all that it writes."""
    await formats.restore("1-played", postgres_url)
    old = await asyncpg.connect(postgres_url)
    try:
        guards = {
            table: await old.fetch(f"SELECT {key}, version FROM {table}")
            for table, key in (
                ("communities", "id"),
                ("accounts", "community, user_id"),
                ("tables", "community, id"),
            )
        }
        async with old.transaction():  # An action that is under way is waited for.
            await old.execute(f"UPDATE accounts SET name = 'Annie' WHERE user_id = {ANN}")
            upgrading = asyncio.create_task(upgrade(postgres_url))
            await eventually(lambda: old.fetch("SELECT 1 FROM pg_locks WHERE NOT granted"))
        await upgrading
        assert await old.fetchval(f"SELECT name FROM accounts WHERE user_id = {ANN}") == "Annie"

        for table, rows in guards.items():
            now = await old.fetch(f"SELECT {', '.join(rows[0].keys())} FROM {table}")
            assert not {*map(tuple, rows)} & {*map(tuple, now)}, table
        for gone in ("writer FROM events", "removed_at FROM communities", "1 FROM tallies"):
            with pytest.raises((asyncpg.UndefinedTableError, asyncpg.UndefinedColumnError)):
                await old.fetch(f"SELECT {gone}")
    finally:
        await old.close()
