import asyncio
from functools import partial

from tests.support.cards import stack_table
from tests.support.databases import query
from tests.support.reading import eventually, number_after, replayed
from tests.support.server import balance, labels, seated, serving, showing


async def test_seven_players_press_at_once(url):
    async with serving(url, delay=0.02) as server:
        players = [server.discord.user(f"player{n}") for n in range(8)]
        await server.admin.slash("house rule", field="blackjack_pays", value="none")
        table = await players[0].slash("table", bet=50)
        joins = await asyncio.gather(*(p.click(table, "Join") for p in players[1:]))
        assert sum(reply.ephemeral for reply in joins) == 1
        sitting = [players[0]] + [
            p for p, r in zip(players[1:], joins, strict=True) if not r.ephemeral
        ]
        dealt = await showing(table, "to move")

        await asyncio.gather(*(p.click(dealt, "Stand") for p in sitting * 2))
        ended = await showing(table, "Deal again")
        receipt = await sitting[0].click(ended, "Receipt")
        nets = sorted(seat["net"] for seat in replayed(receipt.text)["seats"])
        assert sorted([await balance(p) - 1000 for p in sitting]) == nets
        for player in sitting:
            assert number_after("Rounds", (await player.slash("stats")).text) == 1

        await asyncio.gather(*(p.click(ended, "Deal again") for p in sitting[:3] * 2))
        assert "Seat 4" not in (await showing(table, "Seat 3")).text
        assert table.latest().button("Join")


async def test_joining_leaving_and_moves_that_are_not_yours_to_make(sqlite_url):
    async with serving(sqlite_url) as server:
        ann, bob, cat = server.ann, server.bob, server.admin
        table = await ann.slash("table", bet=20)
        assert (await cat.slash("table", bet=300)).ephemeral
        await showing(table, "**admin** · bet 300")
        assert await balance(cat) == 700
        assert "already have a seat" in (await cat.slash("table")).text
        assert "seat 1" in (await cat.click(table, "Start")).text
        await cat.click(table, "Leave")
        assert await balance(cat) == 1000

        await bob.click(table, "Join")
        await stack_table(sqlite_url, partial(bob.slash, "fair"), "T 2 T T T T")
        dealt = await ann.click(table, "Start")
        for user, label, why in (
            (cat, "Hit", "no seat"),
            (cat, "Hint", "no seat"),
            (bob, "Split", "does not allow Split"),
        ):
            refusal = await user.click(dealt, label)
            assert refusal.ephemeral and why in refusal.text
        assert "stake stays" in (await bob.click(table, "Leave")).text

        waiting = await ann.click(dealt, "Stand")
        assert not waiting.button("Split")
        assert "no move to make" in (await ann.click(waiting, "Hit")).text
        place = waiting.button("Hit").custom_id.split(":")[1:3]
        assert "--secret" not in (await ann.forge(waiting, ":".join(["receipt", *place]))).text
        assert "--secret" not in (await ann.slash("fair")).text
        assert "Best move" in (await bob.click(dealt, "Hint")).text


async def test_the_clock_deals_declines_and_stands_for_an_absent_player(sqlite_url):
    async with serving(sqlite_url, table_seconds="30,1,1") as server:
        ann, bob = server.ann, server.bob
        dealt = await seated(server, "T T A T T 9", ann, bob)
        assert (
            labels(dealt) == ["No insurance", "Insurance", "Hint", "My hand"]
            and "<t:" in dealt.text
        )
        await ann.click(dealt, "Insurance")
        await ann.click(await showing(dealt, "Open hands stand"), "Stand")
        await showing(dealt, "Deal again")
        assert (await balance(ann), await balance(bob)) == (995, 1000)


async def test_a_table_is_settled_though_its_message_is_gone(sqlite_url):
    async with serving(sqlite_url, table_seconds="0.3,0.2,0.2") as server:
        table = await server.ann.slash("table")
        server.discord.world.delete(table.frame.message)
        await eventually(lambda: query(sqlite_url, "SELECT 1 FROM ledger WHERE kind = 'round'"))
        assert "at stake" not in (await server.ann.slash("balance")).text


async def test_a_table_survives_kills_and_gets_its_full_time_again(url):
    async def later_than(moment):
        return await query(url, "SELECT deadline FROM tables WHERE deadline > $1", moment)

    async with serving(url, table_seconds="30,30,2") as server:
        ann, bob = server.ann, server.bob
        table = await ann.slash("table", bet=100)
        await server.bot.restart()
        await bob.click(table, "Join")
        await stack_table(url, partial(bob.slash, "fair"), "T 9 T T T T")
        dealt = await ann.click(table, "Start")
        await ann.click(dealt, "Stand")
        ((before,),) = await later_than(0)

        await server.bot.restart()
        await eventually(partial(later_than, before))
        await showing(table, "Deal again")
        assert (await balance(ann), await balance(bob)) == (1000, 900)
        assert server.discord.calls["PATCH /channels/{channel}/messages/{message}"]


async def test_edits_that_land_out_of_order_end_on_the_latest_state(sqlite_url):
    async with serving(sqlite_url) as server:
        ann, bob = server.ann, server.bob
        dealt = await seated(server, "T T T T T T", ann, bob)
        server.discord.slow_next(0.5)
        slow = asyncio.create_task(ann.click(dealt, "Stand"))
        await eventually(lambda: not server.discord.rest.holds)
        assert "Deal again" in labels(await bob.click(dealt, "Stand"))
        assert "Deal again" not in labels(await slow)
        await showing(dealt, "Deal again")


async def test_a_table_that_is_posted_again_stays_current_for_all_who_watch(sqlite_url):
    async def pinned(reply):
        wanted = int(reply.frame.payload["id"])
        await eventually(
            lambda: query(sqlite_url, "SELECT 1 FROM tables WHERE message = $1", wanted)
        )

    async with serving(sqlite_url) as server:
        ann, bob, cat = server.ann, server.bob, server.admin
        first = await seated(server, "T T T T T T", ann, bob)
        for _ in range(20):
            bobs = await bob.slash("deal")
        await bob.click(bobs, "Stand")
        await showing(first, "done")
        await pinned(first)

        await server.bot.restart()
        mine = await ann.click(first.latest(), "My hand")
        assert mine.ephemeral and (await cat.click(first, "My hand")).ephemeral
        server.discord.world.delete(first.frame.message)
        anns = await ann.slash("deal")
        await ann.click(mine, "Stand")
        await showing(anns, "Deal again")
        await pinned(anns)
