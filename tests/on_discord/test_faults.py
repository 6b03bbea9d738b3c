"""What goes wrong on Discord's side, or between it and the bot."""

import asyncio
import time
from functools import partial

import aiohttp

from tests.support.cards import stack_table
from tests.support.databases import query
from tests.support.loopback_discord import ACTIVITIES
from tests.support.ports import free_port, health
from tests.support.reading import eventually
from tests.support.relay import Relay
from tests.support.server import balance, seated, serving, showing

SYNC = "PUT /applications/{app}/commands"


async def more_time_given(url):
    """Wait until the one table's time has run out, and its clock has been set again."""
    ((first,),) = await query(url, "SELECT deadline FROM tables")
    await eventually(lambda: query(url, "SELECT 1 FROM tables WHERE deadline > $1", first))


async def test_a_failed_sync_is_tried_again_while_the_bot_plays(sqlite_url):
    async with serving(sqlite_url) as server:
        discord = server.discord
        discord.rest.failing_syncs, before = 1000, discord.world.commands[None]
        await server.bot.restart()
        await eventually(lambda: discord.calls[SYNC] > 2)
        assert await balance(server.ann) == 1000
        discord.rest.failing_syncs = 0
        await eventually(lambda: discord.world.commands[None] is not before)
        assert server.bot.log.count("ERROR") == 1
        discord.rejected.clear()


async def test_a_reset_connection_loses_no_answer(sqlite_url):
    async with serving(sqlite_url) as server:
        ann, bob = server.ann, server.bob
        for applied in (False, True):
            server.discord.reset_next(applied=applied)
            reply = await ann.slash("balance")
            assert "Balance" in reply.text
            await eventually(lambda reply=reply: len(reply.rest_calls) == 2)

        server.discord.reset_next(applied=True)
        table = await ann.slash("table")
        await bob.slash("table")
        await showing(table, "Seat 2")
        assert "ERROR" not in server.bot.log


async def test_of_two_processes_on_a_slow_database_one_shows_the_round(postgres_url):
    async with Relay(postgres_url) as relay, serving(relay.url) as server, server.process():
        players = [server.discord.user(f"player{number}") for number in range(2)]
        claims = await asyncio.gather(*(player.slash("daily") for player in players))
        assert all("Balance 1,500" in claim.text for claim in claims)

        relay.delay = 0.4
        for player in players:
            player.timeout = 20
        replies = await asyncio.gather(*(player.slash("deal", bet=7) for player in players))
        relay.delay = 0
        for reply in replies:
            assert "Dealer" in reply.text and not reply.ephemeral and reply.seconds > 1.5


async def test_a_round_whose_answer_was_lost_is_shown_when_discord_sends_it_again(sqlite_url):
    async with serving(sqlite_url) as server:
        server.discord.fail_next(1, 404)
        sent = await server.unanswered(server.ann.slash("deal", bet=7))
        await eventually(lambda: "did not take an answer" in server.bot.log)
        server.discord.world.gateway.dispatch(sent.guild, "INTERACTION_CREATE", sent.event)
        (frame,) = await eventually(lambda: sent.frames)
        assert "Stake 7" in frame.payload["embeds"][0]["description"]


async def test_what_was_done_is_shown_after_another_process_says_that_it_failed(sqlite_url):
    async with serving(sqlite_url) as server:
        server.discord.slow_next(1)
        sent = await server.unanswered(server.ann.slash("daily"))
        await eventually(lambda: not server.discord.rest.holds)
        path = f"interactions/{sent.event['id']}/{sent.event['token']}/callback"
        failed = {"type": 4, "data": {"content": "Something went wrong.", "flags": 64}}
        origin = server.discord.world.origin
        async with aiohttp.request("POST", f"{origin}/api/v10/{path}", json=failed):
            await eventually(lambda: any("1,500" in str(frame.payload) for frame in sent.frames))


async def test_a_ban_of_the_address_stops_play_until_it_ends(sqlite_url):
    async def healthy():
        return await health(port) == (200, {"ok": True, "discord": True})

    port = free_port()
    async with (
        serving(sqlite_url, start=False, table_seconds="30,30,1") as server,
        server.process(PORT=str(port)) as bot,
    ):
        discord, ann, bob = server.discord, server.ann, server.bob
        dealt = await seated(server, "2 T 3 T", ann)
        discord.rest.banned = True
        await server.unanswered(bob.slash("balance"))
        await eventually(lambda: "has banned" in bot.log)
        ignored = [
            await server.unanswered(bob.slash("deal", bet=100)),
            await server.unanswered(ann.click(dealt, "Stand")),
        ]
        assert (await health(port))[0] == 503
        await more_time_given(sqlite_url)

        discord.rest.banned = False
        await eventually(healthy)
        assert "to move" in (await ann.click(dealt, "Hit")).text
        assert await balance(bob) == 1000 and not any(sent.calls for sent in ignored)
        assert bot.log.count("ERROR") == 1 and "html" not in bot.log

        discord.rest.banned = True
        status, log = await server.run_to_end("check")
        assert status == 2 and "has banned" in log and "html" not in log


async def test_a_tables_clock_stops_while_discord_is_out_of_reach(sqlite_url):
    # Started apart, since discord.py logs a traceback for each reconnection that fails.
    async with (
        serving(sqlite_url, start=False, table_seconds="30,30,1") as server,
        server.process(),
    ):
        discord, ann = server.discord, server.ann
        dealt = await seated(server, "2 T 3 T 2", ann)
        discord.rest.outage = True
        await server.unanswered(ann.click(dealt, "Hit"))
        await more_time_given(sqlite_url)
        await more_time_given(sqlite_url)
        discord.rest.outage = False
        assert "to move" in (await showing(dealt, ": 7")).text
        ended = await showing(dealt, "Deal again")

        table = await ann.click(ended, "Deal again")
        await stack_table(sqlite_url, partial(ann.slash, "fair"), "2 T 3 T")
        await ann.click(table, "Start")
        discord.world.gateway.down = True
        discord.reconnect()
        await more_time_given(sqlite_url)


async def test_check_names_each_portal_setting_that_silences_the_bot(sqlite_url):
    async with serving(sqlite_url, start=False) as server:
        server.discord.world.application |= {
            "interactions_endpoint_url": "https://bot.example/",
            "flags": ACTIVITIES,
            "bot_require_code_grant": True,
            "integration_types_config": {"1": {}},
        }
        status, log = await server.run_to_end("check")
        assert status == 2 and "Traceback" not in log
        for setting in ("Interactions Endpoint URL", "Activities", "Code Grant", "Guild Install"):
            assert setting in log


async def test_a_revoked_token_says_where_it_was_read_from(sqlite_url):
    async with serving(sqlite_url) as server:
        server.discord.revoke_token()
        await eventually(lambda: not server.bot.running)
        assert await server.bot.kill() == 2
        assert "rejected DISCORD_TOKEN" in server.bot.log and "environment" in server.bot.log


async def test_only_an_application_that_was_in_a_server_can_leave_it(sqlite_url):
    async def stored(expected):
        rows = await query(sqlite_url, "SELECT bots, erase_at FROM communities ORDER BY chat")
        kept = [(bots, when and int(when - time.time()) // 86400 // 10) for bots, when in rows]
        return kept == expected

    ours, other = "900000000000000008", "900000000000000009"
    a_month, a_year = ("", 2), ("", 36)  # In whole tens of days.
    async with serving(sqlite_url, start=False, guilds=4, application_id=ours) as server:
        discord = server.discord
        discord.guild(2).has_bot = False
        async with server.process():
            for guild in range(4):
                await discord.user("ann", guild=guild).slash("daily")
            discord.lose_guild(discord.guild(1))
            await eventually(lambda: stored([(ours, None), a_month, a_year, (ours, None)]))

    async with serving(sqlite_url, start=False, guilds=4, application_id=other) as test_bot:
        for guild in range(3):
            test_bot.discord.guild(guild).has_bot = False
        async with test_bot.process():
            shared = (f"{ours} {other}", None)
            await eventually(lambda: stored([(ours, None), a_month, a_year, shared]))
