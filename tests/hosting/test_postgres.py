import asyncio
import signal
from contextlib import AsyncExitStack
from functools import partial

from tests.support.command_line import twentyone
from tests.support.databases import audited, query, tamper
from tests.support.reading import eventually, number_after
from tests.support.relay import Relay
from tests.support.server import balance, finish, serving


async def start_together(stack, *processes):
    for process in processes:
        stack.push_async_callback(process.kill)
    await asyncio.gather(*(process.start() for process in processes))


async def test_two_overlapping_processes_do_nothing_twice(postgres_url):
    async with serving(postgres_url, start=False) as server, AsyncExitStack() as stack:
        old, new = server.process(), server.process()
        await start_together(stack, old, new)
        await eventually(lambda: server.discord.world.gateway.identifies == 2)

        async def play(user):
            assert "Balance 1,500" in (await user.slash("daily")).text
            for _ in range(5):
                dealt = await user.slash("deal", bet=10)
                assert "unfinished" not in dealt.text
                ended = await finish(user, dealt)
            assert number_after("Rounds", (await user.slash("stats")).text) == 5
            assert await balance(user) == number_after("Balance", ended.text)

        await asyncio.gather(*(play(server.discord.user(f"p{n}")) for n in range(10)))
        assert (await audited(postgres_url)).examples == []
        assert "ERROR" not in old.log + new.log


async def all_noted(url):
    """The bot has compared its servers with the database's."""
    return not await query(url, "SELECT 1 FROM communities WHERE bots = ''")


async def test_two_processes_share_out_the_shards(postgres_url):
    async with (
        serving(postgres_url, start=False, guilds=4, shards=2) as server,
        AsyncExitStack() as stack,
    ):
        shards = [server.process(SHARD_COUNT="2", SHARD_IDS=str(number)) for number in range(2)]
        await start_together(stack, *shards)
        members = [server.discord.user("ann", guild=guild) for guild in range(4)]
        for member in members:
            await finish(member, await member.slash("deal"))
        await members[0].slash("break", time="1 day")
        assert "on a break" in (await members[1].slash("deal")).text
        assert server.discord.calls["PUT /applications/{app}/commands"] == 1
        assert server.discord.rejected == []

        await tamper(postgres_url, "UPDATE communities SET bots = '' WHERE (chat >> 22) % 2 = 0")
        await shards[0].restart()
        await eventually(partial(all_noted, postgres_url))
        assert await query(postgres_url, "SELECT erase_at FROM communities") == [(None,)] * 4


async def test_an_idle_bot_is_silent_and_a_dropped_connection_goes_unnoticed(postgres_url):
    async with Relay(postgres_url) as relay, serving(relay.url) as server:
        dealt = await server.deal(server.ann, "T T T T")
        await asyncio.gather(*(server.ann.slash("stats") for _ in range(20)))
        await eventually(lambda: relay.quiet_seconds > 1.5)

        relay.drop_all()
        assert "Push" in (await server.ann.click(dealt, "Stand")).text
        assert "ERROR" not in server.bot.log


async def test_a_commit_whose_answer_is_lost_is_read_back(postgres_url):
    async with Relay(postgres_url) as relay, serving(relay.url) as server:
        ann = server.ann
        relay.cut_after = b"\x05daily"  # The ledger line's kind, as a bound value.
        assert "Balance 1,500" in (await ann.slash("daily")).text
        assert relay.cut_after is None

        dealt = await server.deal(ann, "T 9 T T", bet=100)
        relay.cut_after = b"\x05round"
        assert "You won 100" in (await ann.click(dealt, "Stand")).text
        assert relay.cut_after is None and await balance(ann) == 1600


async def test_a_database_that_is_slow_to_wake_gets_a_deferral(postgres_url):
    async with Relay(postgres_url) as relay, serving(relay.url) as server:
        ann, bob, cat = server.ann, server.bob, server.admin
        dealt = await server.deal(ann, "T T T T")
        relay.delay = 2.2
        server.discord.calls.clear()
        slow = asyncio.gather(
            ann.click(dealt, "Stand"),
            bob.slash("daily"),
            cat.slash("deal", bet=0),
            cat.click(dealt, "Hit"),
        )
        await eventually(lambda: server.discord.calls.total() >= 4)  # The deferrals.
        relay.delay = 0
        pushed, claimed, placeholder, not_theirs = await slow
        assert "Push" in pushed.text and pushed.frame.message is dealt.frame.message
        assert "1,500" in claimed.text and not claimed.ephemeral
        refused = await placeholder.until(lambda reply: reply.ephemeral)
        assert "minimum bet" in refused.text and "minimum bet" not in placeholder.text
        await eventually(lambda: placeholder.frame.message.deleted)
        assert not refused.frame.message.deleted
        assert "Push" not in (await not_theirs.until(lambda reply: reply.ephemeral)).text
        assert all(len(reply.rest_calls) > 1 for reply in (pushed, claimed, refused))


async def test_check_finds_a_user_who_cannot_set_the_database_up(postgres_url):
    guest = postgres_url.rpartition("/")[2]
    await tamper(postgres_url, f"CREATE ROLE {guest}; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    checked = twentyone("check", env={"DATABASE_URL": f"{postgres_url}?options=-crole%3D{guest}"})
    await tamper(postgres_url, f"DROP ROLE {guest}")
    assert checked.returncode == 2 and "may not create tables" in checked.stderr


async def test_a_silent_database_does_not_hold_up_stopping(postgres_url):
    async with Relay(postgres_url) as relay, serving(relay.url) as server:
        await server.ann.slash("daily")
        relay.silent, sent = True, relay.messages_sent
        asked = [server.bob.slash("daily"), server.admin.slash("house export")]
        waiting = asyncio.gather(*asked, return_exceptions=True)
        await eventually(lambda: relay.messages_sent > sent)
        async with asyncio.timeout(10):
            assert await server.bot.kill(signal.SIGTERM) == 0
        relay.silent = False
        waiting.cancel()
        await asyncio.wait([waiting])
        assert "Traceback" not in server.bot.log
