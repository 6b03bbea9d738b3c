"""Everything at once, through the real process, with kill -9. `serving` ends in the audit."""

import asyncio
import os

from tests.support.command_line import twentyone
from tests.support.databases import audited
from tests.support.loopback_discord import MANAGE_GUILD, Refused, Unanswered
from tests.support.loopback_discord.wire import File
from tests.support.reading import eventually
from tests.support.server import serving
from tests.support.traffic import Seen, Traffic, check_rounds, hostile_names

# To try others: TRAFFIC_SEED=7 pytest tests/hosting/test_mixed_traffic.py
SEED = os.environ.get("TRAFFIC_SEED", "21")
RESTARTS, ANSWERS_A_LIFE = 2, 450
TOO_LATE = "Unknown interaction"  # On a busy machine, an answer can miss its 3 seconds.


class Actor:
    def __init__(self, user):
        self.user, self.id, self.chat = user, user.id, user.guild.id

    async def run(self, command, options):
        sent = {name: _for_discord(value) for name, value in options.items()}
        return await _seen(self.user.slash(command, **sent))

    async def press(self, seen, data):
        return await _seen(self.user.forge(seen.message, data))


def _for_discord(value):
    return File("chips.csv", value) if isinstance(value, bytes) else getattr(value, "user", value)


async def _seen(action):
    try:
        reply = await action
    except (Unanswered, Refused):
        return None
    return Seen([button.custom_id for button in reply.buttons], reply.ephemeral, reply)


async def play_until_killed(traffic, bot):
    enough = traffic.answered.total() + ANSWERS_A_LIFE
    playing = asyncio.create_task(traffic.run())
    await eventually(lambda: playing.done() or traffic.answered.total() >= enough, 60)
    await bot.kill()
    assert playing.cancel(), playing.result()


async def test_no_mix_of_play_abuse_and_kills_moves_a_chip_wrongly(url, tmp_path):
    async with serving(url, guilds=2, table_seconds="0.4,0.3,0.8") as server:
        discord = server.discord
        users = [discord.user(f"p{number}", guild=number % 2) for number in range(14)]
        users += [discord.user(name) for name in hostile_names([users[0].id, users[2].id])]
        users += [discord.user("p0", guild=1), discord.direct(users[1])]
        admins = [discord.user("boss", guild=number, permissions=MANAGE_GUILD) for number in (0, 1)]
        traffic = Traffic(SEED, [*map(Actor, users)], [*map(Actor, admins)], pause=0.03)
        await play_until_killed(traffic, server.bot)
        for _ in range(RESTARTS):
            await server.bot.start()
            await play_until_killed(traffic, server.bot)
        assert await check_rounds(url)
        assert all(traffic.answered[action] for action in ("deal", "table", "join", "forget"))
        errors = [line for line in server.bot.log.splitlines() if " ERROR " in line]
        assert [line for line in errors if TOO_LATE not in line] == []

    backup = f"sqlite:///{tmp_path / 'backup.db'}"
    assert (await asyncio.to_thread(twentyone, "copy", url, backup)).returncode == 0
    assert await audited(backup) == await audited(url)
