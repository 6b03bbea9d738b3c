import time

import pytest

from bot.screens import privacy
from bot.screens.model import Audience
from bot.store.records import COMMUNITY_RECORDS, RECORDS, columns
from tests.support.databases import query, tamper
from tests.support.lounge import button, open_lounge, text
from tests.support.reading import eventually

DAY = 86_400


async def forget(member):
    return text(await member.press(await member.run("forget"), "Confirm"))


async def everything(url):
    return str([await query(url, f"SELECT {columns(kind)} FROM {kind.TABLE}") for kind in RECORDS])


async def test_nothing_shortens_a_break_and_it_holds_everywhere(lounge):
    ann, admin = lounge.ann, lounge.admin
    dealt = await ann.deal("T T T T")
    await ann.run("break", time="2 days")
    assert "on a break" in text(await ann.press(await ann.finish(dealt), "Deal again"))
    assert "cannot be shortened" in await ann.says("break", time="1 hour")
    await admin.run("house ban", player=ann.person, lift=True)
    await admin.press(await admin.run("house reset", player=ann.person), "Confirm")
    await forget(ann)
    for member in (ann, lounge.member(*ann.person[:2], chat=600)):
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
    for member in (here, bob) * 3:
        if label := next(filter(lambda b: button(screen, b), ("No insurance", "Stand")), None):
            answer = await member.press(screen, label)
            screen = screen if answer.private else answer
    await bob.press(screen, "Deal again")  # Its screen keeps the last round's results.
    await here.run("house ban", player=here.person, lift=True)
    await elsewhere.but(overheard=True).send("private:deal")

    unfinished = await elsewhere.deal("T T T T")
    assert "unfinished round in another" in await here.says("forget")
    await elsewhere.finish(unfinished)
    assert "Zebedee" in await everything(lounge.url)
    assert "erased" in await forget(here)
    left = await everything(lounge.url)
    assert "Zebedee" not in left and "7009009" not in left
    assert (
        await query(
            lounge.url,
            "SELECT 1 FROM rank_buckets WHERE community NOT IN (SELECT id FROM communities)",
        )
        == []
    )
    assert "Rounds 1" in await bob.says("stats") and "--seat" in await bob.says("fair")


@pytest.mark.parametrize("chat", [500, 7001001], ids=["server", "direct"])
async def test_forget_is_no_way_to_fresh_chips(lounge, chat):
    ann = lounge.member(*lounge.ann.person[:2], chat=chat)
    await ann.run("daily")
    await ann.play("T T 9 T", bet="1400")
    for _ in range(2):
        await forget(ann)
        assert await ann.balance() == 100 and "already claimed" in await ann.says("daily")
        await ann.run("style", style="line")

    await forget(ann)
    await tamper(lounge.url, f"UPDATE tombstones SET ends = ends - {30 * DAY + 1}")
    assert await ann.balance() == 1000


async def test_forget_keeps_a_ban_but_not_riches(lounge):
    await lounge.admin.run("house give", player=lounge.ann.person, chips="9000")
    await lounge.admin.run("house ban", player=lounge.ann.person)
    await forget(lounge.ann)
    assert await query(lounge.url, "SELECT DISTINCT chips FROM tombstones") == [(None,)]
    assert "banned" in await lounge.ann.says("deal") and await lounge.ann.balance() == 1000


async def test_a_round_dealt_between_the_question_and_confirm_stops_forget(lounge):
    question = await lounge.ann.run("forget")
    await lounge.ann.deal("T T T T")
    assert "unfinished round here" in text(await lounge.ann.press(question, "Confirm"))


async def test_rows_past_their_time_are_swept(url):
    async with open_lounge(url) as lounge:
        await lounge.ann.press(await lounge.ann.run("table"), "Leave")
        await lounge.bob.play()
        await lounge.ann.run("break", time="1 day")
        await forget(lounge.ann)
        await lounge.bob.press(await lounge.bob.run("table"), "Leave")
    past = int(time.time()) - 2 * DAY
    aged = {
        "activity": "day",
        "handled_events": "at",
        "tables": "closed_at",
        "breaks": "ends",
        "tombstones": "ends",
    }
    for table, column in aged.items():
        assert await query(url, f"SELECT 1 FROM {table}")
        await tamper(
            url,
            f"UPDATE {table} SET {column} = {1 if column == 'day' else past} WHERE {column} > 0",
        )

    async def swept():
        return not any(
            [await query(url, f"SELECT 1 FROM {table}") for table in aged if table != "tables"]
        ) and not await query(url, "SELECT 1 FROM tables WHERE id < 0")

    async with open_lounge(url):
        await eventually(swept)


async def test_a_long_break_shows_its_end_and_waits_for_confirm(lounge):
    ann = lounge.ann
    assert "minutes" in (await ann.says("break", time="18M")).lower()
    question = await ann.run("break", time="18 months")
    assert not (await ann.run("daily")).private
    ends = button(question, "Confirm").press.ends
    assert ends == pytest.approx(time.time() + 540 * DAY, abs=60)
    assert (await ann.facts_of_press(question, "Confirm")).facts["until"] == ends
    assert (await ann.facts("break", time="8 days")).message is privacy.CANNOT_SHORTEN
    for command in ("deal", "daily"):
        assert (await ann.run(command)).audience is Audience.SECRET


async def test_a_clock_that_leaps_ahead_erases_no_break(quick_lounge, shift_clock):
    await quick_lounge.ann.run("break", time="3 days")
    shift_clock(365 * DAY)
    await quick_lounge.casino.cleanup.work()
    shift_clock(0)
    assert "on a break" in await quick_lounge.ann.says("deal")


async def test_a_server_goes_only_when_the_bots_that_were_in_it_have_left(url):
    real, test_bot, kicked, back, stays, commands_only = 11, 22, 500, 600, 700, 800
    async with open_lounge(url) as lounge:
        chats = lounge.casino.chats
        for chat in (kicked, back, stays, commands_only):
            await lounge.member(1, "ann", chat=chat, bot=real * (chat != commands_only)).play()
        await chats.reconcile("test", test_bot, {stays}, lambda chat: True)
        await chats.set_present("test", stays, test_bot, False)
        await chats.reconcile("test", real, {stays}, lambda chat: True)
        await chats.set_present("test", back, real, True)

    async def left_after(days):
        await tamper(url, f"UPDATE communities SET erase_at = erase_at - {days * DAY}")
        async with open_lounge(url) as lounge:
            await lounge.casino.cleanup.work()
        return [chat for (chat,) in await query(url, "SELECT chat FROM communities ORDER BY chat")]

    assert await left_after(29) == [kicked, back, stays, commands_only]
    assert await left_after(2) == [back, stays, commands_only]
    assert await left_after(333) == [back, stays, commands_only]
    assert await left_after(3) == [back, stays]
    for kind in COMMUNITY_RECORDS:
        orphans = f"SELECT 1 FROM {kind.TABLE} WHERE community NOT IN (SELECT id FROM communities)"
        assert await query(url, orphans) == []


async def test_a_server_that_no_bot_is_known_to_be_in_is_kept_for_a_year(quick_lounge):
    await quick_lounge.ann.play()
    await tamper(quick_lounge.url, "UPDATE communities SET bots = '', erase_at = NULL")
    await quick_lounge.casino.chats.reconcile("test", 11, set(), lambda chat: True)
    ((erase_at,),) = await query(quick_lounge.url, "SELECT erase_at FROM communities")
    assert erase_at == pytest.approx(time.time() + 365 * DAY, abs=2 * DAY)


async def test_the_counts_of_past_seasons_and_weeks_are_deleted(lounge):
    await lounge.ann.play()
    await lounge.admin.press(await lounge.admin.run("house reset"), "Confirm")
    await lounge.ann.run("balance")
    assert await query(lounge.url, "SELECT board FROM rank_buckets") == [(5,)]
    await tamper(
        lounge.url,
        "UPDATE rank_buckets SET period = period - 1; UPDATE accounts SET week = week - 1",
    )
    await lounge.casino.cleanup.work()
    assert await query(lounge.url, "SELECT board FROM rank_buckets") == []
