"""kill -9 at random moments under load: whatever a player saw is stored, and chips add up."""

import asyncio
import random

from tests.support.databases import query
from tests.support.loopback_discord import Unanswered
from tests.support.reading import eventually, number_after
from tests.support.server import serving

KILLS, PLAYERS = 3, 25
MOVES = ("Hit", "Stand", "Double", "Split", "Surrender", "Insurance", "No insurance", "Deal again")


async def test_no_result_that_a_player_saw_is_lost(url):
    dice, seen, screens = random.Random(21), {}, {}

    async def play(user):
        while True:
            reply = screens.get(user.id)
            offered = [move for move in MOVES if reply and reply.button(move)]
            try:
                action = user.click(reply, dice.choice(offered)) if offered else user.slash("deal")
                reply = screens[user.id] = await action
            except Unanswered:
                continue
            if receipt := reply.button("Receipt"):
                round_id = int(receipt.custom_id.split(":")[2])
                seen[int(user.id), round_id] = number_after("Balance", reply.text) * 10
            await asyncio.sleep(dice.uniform(0.01, 0.05))

    async with serving(url) as server:
        users = [server.discord.user(f"p{number}") for number in range(PLAYERS)]
        for _ in range(KILLS):
            playing = [asyncio.create_task(play(user)) for user in users]
            enough = len(seen) + dice.randint(5, 40)
            await eventually(lambda enough=enough: len(seen) >= enough, 30)
            await asyncio.sleep(dice.uniform(0, 0.05))
            await server.bot.kill()
            for player in playing:
                player.cancel()
            await server.bot.start()

        rows = await query(url, "SELECT user_id, round_id, chips FROM ledger WHERE kind = 'round'")
        stored = {(user, round_id): chips for user, round_id, chips in rows}
        assert len(seen) > PLAYERS and seen.items() <= stored.items()
        assert len(stored) == len(rows)
        assert await query(url, "SELECT 1 FROM accounts WHERE chips <> 10000 + net") == []
