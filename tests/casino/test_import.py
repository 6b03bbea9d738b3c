"""/house import, from the preview to the file that undoes it."""

import asyncio
from functools import partial

import pytest

from bot.casino.caller import Upload
from bot.casino.importing import applying
from bot.screens import balance_files
from bot.screens.admin import imports as say
from bot.screens.model import Audience
from bot.store import erasure
from bot.store.records import DAY_SECONDS
from bot.workers.jobs import take_step
from tests.support.databases import query
from tests.support.lounge import button, open_lounge, text

ANN, BOB, NEW = 7001001, 7001002, 7009001
MANY = range(8_000_001, 8_000_451)
WIN = "T T T 8"


def upload(content):
    data = content if isinstance(content, bytes) else content.encode()

    async def read():
        return data

    return Upload("balances.csv", len(data), read)


def table(balances):
    return upload("user_id,chips\n" + "".join(f"{u},{chips}\n" for u, chips in balances.items()))


async def preview(lounge, file):
    return await lounge.admin.run("house import", file=file)


async def carry_out(lounge, file):
    return await lounge.admin.press(await preview(lounge, file), "Confirm")


async def balances(url):
    return dict(await query(url, "SELECT user_id, chips / 10.0 FROM accounts"))


def attached(screen):
    ((_, file),) = screen.files
    with file:
        return file.read()


async def forget(member):
    await member.press(await member.run("forget"), "Confirm")


async def begin_by_hand(lounge, file, steps):
    """Confirm, with no worker to carry the import on, and take only so many steps."""
    runner, press = lounge.casino.runner, button(await preview(lounge, file), "Confirm").press
    runner.outlets.clear()
    number = press.asked_at * 1000 + press.millisecond
    await lounge.casino.act(lounge.admin.caller(), partial(applying.begin, number=number, admin=1))
    ((community,),) = await query(lounge.url, "SELECT id FROM communities")
    for _ in range(steps):
        await runner.in_community(community, partial(take_step, key=(community, "import", number)))


async def test_the_preview_names_players_whom_the_bot_knows(lounge):
    await lounge.ann.run("daily")
    await lounge.bob.run("daily")
    shown = text(await preview(lounge, table({ANN: 5, BOB: -1, NEW: 7})))
    assert f"{lounge.ann.person.name} · 5" in shown and f"{lounge.bob.person.name} · " in shown
    assert str(NEW) in shown and str(ANN) not in shown and str(BOB) not in shown


async def test_a_new_community_is_previewed_then_imported_once(lounge):
    shown = await preview(lounge, upload(f"name,id,coins\nZoë,{NEW},1200\n,{BOB},37.5\nX,5,-3\n"))
    assert shown.audience is Audience.SECRET
    for part in ("2 players", "1,237.5", "Zoë · 1,200", "line 4 · X · The balance is a debt."):
        assert part in text(shown)
    assert await balances(lounge.url) == {}
    assert "someone else" in text(await lounge.bob.press(shown, "Confirm"))

    assert attached(await lounge.admin.press(shown, "Confirm"))
    board = await lounge.ann.says("leaderboard")
    assert "1) Zoë" in board and f"2) {BOB}" in board
    await lounge.bob.play(WIN, bet="10")
    assert attached(await lounge.admin.press(shown, "Confirm"))
    assert await balances(lounge.url) == {NEW: 1200, BOB: 47.5}
    assert "2) bob" in await lounge.ann.says("leaderboard")
    lines = await query(lounge.url, "SELECT amount, admin FROM ledger WHERE kind = 'import'")
    assert sorted(lines) == [(-9625, 7001003), (2000, 7001003)]
    assert (await lounge.admin.says("house log")).count("boss imported 2 balances") == 1


async def test_the_replaced_balances_undo_it(lounge):
    await lounge.ann.play(WIN, bet="15")
    file = upload(f"id,name,chips\n{ANN},Other,5\n{NEW},New,7\n")
    replaced = attached(await carry_out(lounge, file))
    assert replaced.split() == [b"user_id,chips", b"'7001001,1015", b"'7009001,1000"]
    names = await query(lounge.url, "SELECT name FROM accounts ORDER BY user_id")
    assert names == [("ann",), ("New",)]
    attached(await carry_out(lounge, file))
    assert await balances(lounge.url) == {ANN: 5, NEW: 7}
    attached(await carry_out(lounge, upload(replaced)))
    assert await balances(lounge.url) == {ANN: 1015, NEW: 1000}


async def test_a_round_in_play_and_a_recent_forget_are_skipped_alike(lounge):
    dealt = await lounge.ann.deal(WIN, bet="10")
    await forget(lounge.bob)
    shown = await preview(lounge, table({ANN: 1, BOB: 2, NEW: 3}))
    assert "1 player" in text(shown) and text(shown).count(say.NOT_NOW()) == 2
    assert str(BOB) not in str(await query(lounge.url, "SELECT balances FROM import_parts"))
    await lounge.ann.finish(dealt)
    result = await lounge.admin.press(shown, "Confirm")
    assert "ann" not in text(result) and "2 rows are skipped" in text(result)
    assert attached(result).split()[1:] == [b"'7009001,1000"]
    assert await balances(lounge.url) == {ANN: 1010, NEW: 3}


async def test_a_round_begun_after_the_preview_is_skipped_and_listed(lounge):
    shown = await preview(lounge, table({ANN: 1, NEW: 3}))
    await lounge.ann.deal(WIN, bet="10")
    result = await lounge.admin.press(shown, "Confirm")
    assert "round in play: ann" in text(result) and attached(result)
    assert await balances(lounge.url) == {ANN: 1000, NEW: 3}


async def test_forget_reaches_a_waiting_file_and_the_replaced_balances(lounge):
    attached(await carry_out(lounge, table({ANN: 1})))
    shown = await preview(lounge, table(dict.fromkeys([*MANY, ANN, BOB], 5)))
    await forget(lounge.ann)
    await forget(lounge.bob)
    waiting = str(await query(lounge.url, "SELECT balances FROM import_parts"))
    assert str(ANN) not in waiting and str(BOB) not in waiting
    assert await query(lounge.url, "SELECT user_id FROM replaced_balances") == []
    attached(await lounge.admin.press(shown, "Confirm"))
    assert await balances(lounge.url) == dict.fromkeys(MANY, 5)


async def test_it_resumes_after_a_restart_and_keeps_what_was_won(url, shift_clock):
    async with open_lounge(url) as lounge:
        await begin_by_hand(lounge, table(dict.fromkeys(MANY, 50)), steps=2)
        done = await balances(url)
        assert 0 < len(done) < len(MANY)
        refusal = await lounge.admin.facts("house import", file=table({NEW: 1}))
        assert refusal.message is say.ONE_AT_A_TIME
        shift_clock(2)
        winners = min(done), min(set(MANY) - set(done))
        for user in winners:
            await lounge.member(user, "winner").play(WIN, bet="10")
    shift_clock(DAY_SECONDS)
    async with open_lounge(url) as lounge:
        replaced = attached(await lounge.admin.run("house import"))
    assert len(replaced.split()) == 1 + len(MANY)
    assert await balances(url) == dict.fromkeys(MANY, 50) | dict.fromkeys(winners, 60)


async def test_a_new_season_ends_it(lounge):
    await begin_by_hand(lounge, table(dict.fromkeys(MANY, 50)), steps=1)
    await lounge.admin.press(await lounge.admin.run("house reset", everyone=True), "Confirm")
    lounge.casino.attach("test", lounge.outlet)
    result = await lounge.admin.run("house import")
    assert attached(result) and "A new season began" in text(result)
    assert await query(lounge.url, "SELECT user_id FROM accounts WHERE season = 2") == []
    assert await query(lounge.url, "SELECT part FROM import_parts") == []


async def test_two_presses_at_once_import_once(lounge):
    shown = await preview(lounge, table(dict.fromkeys(MANY, 50)))
    results = await asyncio.gather(*(lounge.admin.press(shown, "Confirm") for _ in range(2)))
    assert attached(results[0]) == attached(results[1])
    assert await query(lounge.url, "SELECT count(*) FROM admin_log") == [(1,)]


async def test_an_earlier_confirm_does_nothing_after_a_later_import(quick_lounge):
    earlier = await preview(quick_lounge, table({NEW: 1}))
    attached(await quick_lounge.admin.press(earlier, "Confirm"))
    attached(await carry_out(quick_lounge, table({NEW: 2})))
    assert not (await quick_lounge.admin.press(earlier, "Confirm")).files
    assert await balances(quick_lounge.url) == {NEW: 2}


async def test_what_is_stored_is_bounded_and_expires(lounge):
    first = await preview(lounge, table({NEW: 1}))
    for chips in (2, 3, 4):
        last = await preview(lounge, table({NEW: chips}))
    assert (await lounge.admin.facts_of_press(first, "Confirm")).message is say.PREVIEW_GONE
    attached(await lounge.admin.press(last, "Confirm"))

    async def left_after(seconds):
        now = button(last, "Confirm").press.asked_at + seconds
        while await lounge.casino.runner.transact(partial(erasure.erase_some_expired, now=now)):
            pass
        names = ("imports", "import_parts", "replaced_balances")
        return [(await query(lounge.url, f"SELECT count(*) FROM {name}"))[0][0] for name in names]

    assert await left_after(0) == [3, 2, 1]
    assert await left_after(660) == [1, 0, 1]
    assert await left_after(8 * DAY_SECONDS) == [0, 0, 0]


async def test_refusals(quick_lounge):
    admin = quick_lounge.admin
    huge = Upload("huge.csv", 11 * 2**20, pytest.fail)
    assert (await admin.facts("house import", file=huge)).message is balance_files.TOO_BIG
    assert (await admin.facts("house import")).message is say.ATTACH_A_FILE
    alone = admin.but(chat=admin.person.user)
    assert (await alone.facts("house import", file=table({NEW: 1}))).message is say.NOT_IN_PRIVATE
    assert "line 3" in await admin.says("house import", file=upload("id,chips\n9,1\n9,2"))
    debts = await admin.run("house import", file=table(dict.fromkeys(MANY, -1)))
    assert not debts.buttons and "450 rows · The balance is a debt." in text(debts)


async def test_one_page_of_a_longer_list_is_pointed_out(quick_lounge):
    page = upload(
        '{"users": [{"user_id": "9", "cash": 1, "bank": 2, "total": 3}], "total_pages": 4}'
    )
    assert balance_files.ONE_PAGE(pages=4) in text(await preview(quick_lounge, page))
