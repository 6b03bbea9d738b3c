"""Shared tables, and Telegram's limits."""

import asyncio
from functools import partial

from bot.frontends.telegram.rate_limit import LIMITS
from tests.support.cards import stack_table
from tests.support.databases import query
from tests.support.loopback_telegram.club import serving
from tests.support.reading import eventually


def settled(reply):
    return reply.button("Deal again")


async def test_a_busy_table_keeps_within_the_limit_by_sending_only_its_latest_state():
    async with serving(paced=True) as club:
        players = [club.member(f"{seat}{'<&🂡' * 11}") for seat in range(7)]
        table = await players[0].send("/table 50")
        for player in players[1:]:
            assert not (await player.tap(table, "Join"))["alert"]
        while not settled(now := table.latest()):
            if label := next(filter(now.button, ("No insurance", "Stand")), None):
                await asyncio.gather(*(player.tap(now, label) for player in players))
            await table.until(lambda later, now=now: later.content != now.content)
        sent = club.telegram.called("sendMessage", "editMessageText")
        burst, gap = LIMITS["group"]
        assert len(sent) <= burst + round((sent[-1].at - sent[0].at) / gap)
        assert await query(club.url, "SELECT count(*) FROM ledger WHERE kind = 'round'") == [(7,)]
        assert now.text.count("Seat") == 7 and "to move" not in now.text


async def test_friends_play_at_one_message_in_a_topic():
    async with serving() as club:
        ann, bob = club.ann.at(club.group, topic=5), club.bob.at(club.group, topic=5)
        table = await ann.send("/table 50")
        assert table.marked("date_time")
        assert "You have a seat" in (await bob.send("/table 20")).text
        await table.until(lambda now: "Bob · bet 20" in now.text)
        await stack_table(club.url, partial(bob.slash, "fair"), "T 9 7 * * *")
        assert (await bob.click(table, "Start")).pop_up
        dealt = await ann.click(table, "Start")
        assert "no seat" in (await club.admin.click(dealt, "Stand")).text
        copy = await bob.send("/deal")
        assert copy.message is not table.message and copy.message.topic == 5
        for _ in range(3):  # Each takes the place of his last copy, and the first stays live.
            copy = await bob.send("/deal")
        hand = await bob.click(dealt, "My hand")
        assert hand.pop_up and "Your moves" in hand.text
        club.telegram.fail_next("editMessageText", 502, times=2)
        await asyncio.gather(
            ann.tap(dealt, "Stand"), bob.tap(copy, "Stand"), bob.tap(copy, "Stand")
        )
        result = await table.until(settled)
        assert (await copy.until(settled)).text == result.text
        assert "Seat 2" in (await bob.click(result, "Receipt")).text
        assert (await bob.click(result, "Deal again")).button("Join")


async def test_the_clock_settles_a_table_after_a_crash_and_one_whose_message_is_gone(url):
    async def two(rows):
        return await query(url, f"SELECT count(*) FROM {rows}") == [(2,)]

    async with serving(url, table_seconds="600,600,600") as club:
        table, gone = await club.ann.send("/table"), await club.another().bob.send("/table")
        gone.delete()
        await eventually(lambda: two("tables WHERE message IS NOT NULL"))
        await club.bot.kill()
        club.bot.env["TABLE_SECONDS"] = "0.1,0.1,0.1"
        await club.bot.start()
        assert "Seat 1: Ann" in (await table.until(settled)).text
        await eventually(lambda: two("ledger WHERE kind = 'round'"))


async def test_a_table_that_changes_before_it_is_posted_catches_up():
    async def seated(user):
        sql = "SELECT 1 FROM accounts WHERE playing = 1 AND user_id = $1"
        await eventually(lambda: query(club.url, sql, user.id))

    async with serving() as club:
        with club.telegram.stalled("sendMessage"):
            posting = asyncio.create_task(club.ann.send("/table"))
            await seated(club.ann)
            club.bob.post("/table")
            await seated(club.bob)
        table = await posting
        assert "Bob" not in table.text
        await table.until(lambda now: "Seat 2: Bob" in now.text)


async def test_the_clock_waits_for_cards_in_the_queue_and_for_an_outage_but_not_for_itself():
    async def deadline():
        ((due,),) = await query(club.url, "SELECT deadline FROM tables")
        return due

    async def put_off():
        earlier = await deadline()

        async def changed():
            return await deadline() != earlier

        await eventually(changed)
        return await deadline() is not None

    async with serving(table_seconds="600,600,1.5") as club:
        ann, telegram = club.ann, club.telegram
        table = await ann.send("/table")
        await stack_table(club.url, partial(ann.slash, "fair"), "2 7 3 *")
        with telegram.stalled("editMessageText"):
            await ann.tap(table, "Start")
            assert await put_off()
        await table.until(lambda now: now.button("Hit"))
        with telegram.outage():
            assert await put_off() and await put_off()
        with telegram.stalled("editMessageText"):  # Only the countdown has changed.
            await eventually(lambda: query(club.url, "SELECT 1 FROM ledger WHERE kind = 'round'"))
        await table.until(settled)
