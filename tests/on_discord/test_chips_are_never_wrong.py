"""The faults that players report of other bots, each against the running process."""

import asyncio
import json
import re
import sqlite3
import sys

import psutil
import pytest

from bot.store.address import read_address
from bot.store.snapshot import read_round
from tests.support.databases import query
from tests.support.reading import eventually, number_after
from tests.support.server import balance, finish, serving


async def rounds_of(user):
    return number_after("Rounds", (await user.slash("stats")).text)


async def test_presses_that_arrive_together_count_once(url):
    async with serving(url, delay=0.02) as server:
        ann = server.ann
        dealt = await server.deal(ann, "5 T 6 T T", bet=100)
        replies = await asyncio.gather(*(ann.click(dealt, "Double") for _ in range(10)))
        assert {reply.text for reply in replies} == {replies[0].text}
        assert "You won 200" in replies[0].text and await balance(ann) == 1200

        await asyncio.gather(*(ann.click(replies[0], "Deal again") for _ in range(10)))
        await finish(ann, dealt.latest())
        assert await rounds_of(ann) == 2

        dealt = await server.deal(ann, "2 T 3 T")
        await asyncio.gather(ann.click(dealt, "Hit"), ann.click(dealt, "Hit"))
        assert dealt.latest().text.count("┌───┐") == 2 + 3


async def test_an_interaction_delivered_twice_counts_once(url):
    async with serving(url) as server:
        ann = server.ann
        natural = await server.deal(ann, "A 9 T", bet=100)
        gift = await server.admin.slash("house give", player=ann, chips=7)
        hit = await ann.click(await server.deal(ann, "2 T 3 T", bet=1), "Hit")
        await server.bot.restart()
        for reply in (natural, gift, hit):
            server.discord.redeliver(reply)
        assert await balance(ann) == 1000 + 150 + 7 - 1
        assert (await ann.slash("deal")).text.count("┌───┐") == 2 + 3
        assert "ERROR" not in server.bot.log


async def test_a_round_survives_a_kill_and_a_deleted_message(url):
    async with serving(url) as server:
        ann = server.ann
        dealt = await server.deal(ann, "2 T 3 T", bet=100)
        await server.bot.restart()
        assert await balance(ann) == 900
        hit = await ann.click(dealt, "Hit")

        server.discord.world.delete(hit.frame.message)
        back = await ann.slash("deal", bet=500)
        assert back.text.endswith(hit.text.partition("\n")[2]) and "unfinished" in back.text
        assert "You lost 100" in (await finish(ann, back)).text
        assert await rounds_of(ann) == 1


async def test_bad_bets_and_presses_are_refused_in_private(sqlite_url):
    async with serving(sqlite_url) as server:
        ann, bob = server.ann, server.bob
        for bet, why in {
            "0": "minimum bet is 1",
            "-5": "minimum bet is 1",
            "2.5": "whole number",
            "lots": "not a bet",
            "NaN": "not a bet",
            "9" * 5000: "not a bet",
            "2,000,000": "maximum bet is 1,000,000",
            "1001": "only 1,000 chips",
        }.items():
            refusal = await ann.slash("deal", bet=bet)
            assert refusal.ephemeral and why in refusal.text, bet
        assert await query(sqlite_url, "SELECT user_id FROM accounts") == []

        dealt = await server.deal(ann, "T T 6 T")
        stored = "SELECT chips, staked, snapshot FROM accounts, tables"
        before = await query(sqlite_url, stored)
        theirs = await bob.click(dealt, "Hit")
        assert theirs.ephemeral and "another player's round" in theirs.text
        table, round, step = dealt.button("Hit").custom_id.split(":")[1:4]
        for forged in (
            "nonsense",
            f"win:{table}:{round}:{step}",
            f"split:{table}:{round}:{step}",
            f"insure:{table}:{round}:{step}",
            f"hit:{table}:{int(round) + 1}:{step}",
            f"hit:{table}:{round}:7",
            f"hit:{table}:{round}:-1",
            f"hit:{table}:{round}",
            f"hit:{'9' * 19}:{round}:{step}",
            f"hit:-5:{round}:{step}",
            f"join:{table}:{round}",
            f"receipt:{table}:{round}",
            f"review:{table}:{round}",
            f"season:{table}:0:1",
            f"board:{table}:9:0",
        ):
            assert (await ann.forge(dealt, forged)).ephemeral, forged
        assert await query(sqlite_url, stored) == before
        assert dealt.latest().text == dealt.text


async def test_the_hidden_card_is_nowhere_until_it_is_turned(sqlite_url):
    async with serving(sqlite_url) as server:
        ann = server.ann
        dealt = await server.deal(ann, "2 9 3 Q")
        await ann.click(dealt, "Hint")
        for command in ("fair", "history", "stats", "deal"):
            await ann.slash(command)
        await ann.slash("style", style="words")
        assert "a hidden card" in (await ann.slash("deal")).text

        ((snapshot,),) = await query(sqlite_url, "SELECT snapshot FROM tables")
        secret = read_round(snapshot).secret.hex()
        sent = json.dumps(list(server.discord.rest.bodies), ensure_ascii=False) + server.bot.log
        assert not re.search(rf"│Q|Q[♤♡♧♢SHCD]\b|Queen|{secret}", sent)
        assert "Queen" in (await finish(ann, dealt)).text


async def test_a_name_stays_text(sqlite_url):
    async with serving(sqlite_url) as server:
        for name, shown in {
            "@everyone <@1>": "@\u200beveryone \\<\u200b@\u200b1\\>",
            "```\n# **big** ||x||": r"\`\`\` \# \*\*big\*\* \|\|x\|\|",
            "[a](https://b.co)": "\\[a\\]\\(https:\u200b/\u200b/\u200bb.\u200bco\\)",
            "a\\": "a\\\\",
        }.items():
            user = server.discord.user(name)
            ended = await finish(user, await user.slash("deal"))
            assert f"**{shown}**" in ended.text and ended.text.count("```") == 4
            assert f"**{shown}**" in (await user.slash("leaderboard")).text
        bodies = [body for call, body in server.discord.rest.bodies if "callback" in call]
        assert all(body["data"]["allowed_mentions"] == {"parse": []} for body in bodies)


async def test_when_discord_fails_the_move_stands_and_is_never_replayed(sqlite_url):
    async with serving(sqlite_url) as server:
        ann = server.ann
        dealt = await server.deal(ann, "2 T 3 T 2")
        server.discord.fail_next(1, 429, retry_after=0.05)
        hit = await ann.click(dealt, "Hit")
        assert hit.text.count("┌───┐") == 2 + 3

        server.discord.fail_next(1, 404)
        await server.unanswered(ann.click(hit, "Stand"))
        await eventually(lambda: "ERROR" in server.bot.log)
        assert "You lost 10" in (await ann.click(hit, "Hit")).text
        assert server.bot.log.count("ERROR") == 1


async def test_a_locked_database_is_reported_and_changes_nothing(sqlite_url):
    async with serving(sqlite_url) as server:
        ann = server.ann
        dealt = await server.deal(ann, "T T 6 T", bet=100)
        intruder = sqlite3.connect(read_address(sqlite_url), isolation_level=None)
        intruder.execute("BEGIN IMMEDIATE")
        failed = await ann.click(dealt, "Stand")
        assert failed.ephemeral and "chips are safe" in failed.text
        assert await balance(ann) == 900
        intruder.close()

        assert "You lost 100" in (await ann.click(dealt, "Stand")).text
        assert server.bot.log.count("database is locked") == server.bot.log.count("ERROR") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_full_disk_is_reported_and_changes_nothing(sqlite_url):
    async with serving(sqlite_url) as server:
        ann, process = server.ann, psutil.Process(server.bot.pid)
        dealt = await server.deal(ann, "T T 6 T", bet=100)
        process.rlimit(psutil.RLIMIT_FSIZE, (8192, psutil.RLIM_INFINITY))
        failed = await ann.click(dealt, "Stand")
        assert failed.ephemeral and "chips are safe" in failed.text
        assert await balance(ann) == 900

        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
        assert "You lost 100" in (await ann.click(dealt, "Stand")).text
        await eventually(lambda: server.bot.log.count("ERROR") == 1)
