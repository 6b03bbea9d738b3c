import time

import pytest

from bot.casino import typed
from bot.errors import Refusal
from bot.store.records import RECORDS
from tests.support.databases import query, tamper
from tests.support.lounge import open_lounge, text
from tests.support.reading import eventually

DAY = 86_400


async def forget(member):
    return text(await member.press(await member.run("forget"), "Confirm"))


async def everything(url):
    return str([await query(url, f"SELECT * FROM {kind.TABLE}") for kind in RECORDS])


def test_lengths_of_time_as_people_type_them():
    typed_as = ("30 min", "12h", "3 Days", "a week", "1.5 hours", "1 month")
    assert list(map(typed.seconds, typed_as)) == [1800, 43200, 3 * DAY, 7 * DAY, 5400, 30 * DAY]
    in_parts = ("30m", "1h30m", "1 day, 2 hours", "an hour and 1 min")
    assert list(map(typed.seconds, in_parts)) == [1800, 5400, DAY + 7200, 3660]
    for doubtful in ("5", "1h30", "1m", "-1 day", "0 days", "99 years", "forever"):
        with pytest.raises(Refusal):
            typed.seconds(doubtful)


async def test_nothing_shortens_a_break_and_it_holds_everywhere(lounge):
    ann, admin = lounge.ann, lounge.admin
    dealt = await ann.deal("T T T T")
    await ann.run("break", time="2 days")
    assert "on a break" in text(await ann.press(await ann.finish(dealt), "Deal again"))
    assert "cannot be shortened" in await ann.says("break", time="1 hour")
    await admin.run("house ban", player=ann.person, lift=True)
    await admin.press(await admin.run("house reset", player=ann.person), "Confirm")
    await forget(ann)
    for member in (ann, lounge.member(*ann.person, chat=600)):
        for command in ("deal", "table", "daily"):
            assert "on a break" in await member.says(command)
    await tamper(lounge.url, f"UPDATE breaks SET ends = ends - {2 * DAY + 1}")
    assert not (await ann.run("deal")).private


async def test_forget_erases_the_player_everywhere_and_no_one_else(lounge):
    bob = lounge.bob
    who = (7009009, "Zebedee")
    here, elsewhere = lounge.member(*who, admin=True), lounge.member(*who, chat=600)
    await here.run("house give", player=bob.person, chips="5")
    await lounge.member(*who, chat=who[0]).play()
    table = await here.run("table")
    await bob.press(table, "Join")
    screen = await here.press(table, "Start")
    while not screen.round.finished:
        for member in (here, bob):
            answer = await member.press(screen, screen.buttons[0][1].label)
            screen = screen if answer.private else answer
            if screen.round.finished:
                break

    unfinished = await elsewhere.deal("T T T T")
    assert "unfinished round in another" in await here.says("forget")
    await elsewhere.finish(unfinished)
    assert "Zebedee" in await everything(lounge.url)
    assert "erased" in await forget(here)
    left = await everything(lounge.url)
    assert "Zebedee" not in left and "7009009" not in left
    assert "Rounds 1" in await bob.says("stats") and "--seat" in await bob.says("fair")


@pytest.mark.parametrize("chat", [500, 7001001], ids=["server", "direct"])
async def test_forget_is_no_way_to_fresh_chips(lounge, chat):
    ann = lounge.member(*lounge.ann.person, chat=chat)
    await ann.run("daily")
    await ann.play("T T 9 T", bet="1400")
    for _ in range(2):
        await forget(ann)
        assert await ann.balance() == 100 and "already claimed" in await ann.says("daily")
        await ann.run("style", style="line")

    await forget(ann)
    await tamper(lounge.url, f"UPDATE remnants SET ends = ends - {30 * DAY + 1}")
    assert await ann.balance() == 1000


async def test_forget_keeps_a_ban_but_not_riches(lounge):
    await lounge.admin.run("house give", player=lounge.ann.person, chips="9000")
    await lounge.admin.run("house ban", player=lounge.ann.person)
    await forget(lounge.ann)
    assert await query(lounge.url, "SELECT chips FROM remnants") == [(None,)]
    assert "banned" in await lounge.ann.says("deal") and await lounge.ann.balance() == 1000


async def test_a_round_dealt_between_the_question_and_confirm_stops_forget(lounge):
    question = await lounge.ann.run("forget")
    await lounge.ann.deal("T T T T")
    assert "unfinished round here" in text(await lounge.ann.press(question, "Confirm"))


async def test_a_community_goes_thirty_days_after_the_bot_leaves_it(url):
    async with open_lounge(url) as lounge:
        for chat in (500, 600, 700):
            await lounge.member(1, "ann", chat=chat).play()
            await lounge.casino.upkeep.set_present("test", chat, False)
        await lounge.casino.upkeep.set_present("test", 700, True)
    await tamper(url, f"UPDATE communities SET removed_at = removed_at - {29 * DAY}")
    await tamper(url, f"UPDATE communities SET removed_at = removed_at - {DAY} WHERE chat = 500")

    async def chats():
        return sorted(await query(url, "SELECT chat FROM communities")) == [(600,), (700,)]

    async with open_lounge(url):
        await eventually(chats)
    for table in ("accounts", "tallies", "tables", "ledger"):
        assert await query(url, f"SELECT count(DISTINCT community) FROM {table}") == [(2,)]


async def test_rows_past_their_time_are_swept(url):
    async with open_lounge(url) as lounge:
        await lounge.ann.press(await lounge.ann.run("table"), "Leave")
        await lounge.ann.run("break", time="1 day")
        await forget(lounge.ann)
        await lounge.bob.press(await lounge.bob.run("table"), "Leave")
    past = int(time.time()) - 2 * DAY
    aged = {"events": "at", "tables": "closed_at", "breaks": "ends", "remnants": "ends"}
    for table, column in aged.items():
        assert await query(url, f"SELECT 1 FROM {table}")
        await tamper(url, f"UPDATE {table} SET {column} = {past}")

    async def swept():
        return not any([await query(url, f"SELECT 1 FROM {table}") for table in aged])

    async with open_lounge(url):
        await eventually(swept)
