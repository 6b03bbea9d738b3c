"""Every action in a new community and in a large one, on both platforms and both databases."""

import asyncio
from tempfile import TemporaryDirectory

from benchmarks import communities
from benchmarks.common import DATABASES, new_database, print_table, sized
from benchmarks.every_action import every_action, never_timed
from tests.support import loopback_telegram
from tests.support.server import serving

_NEGLIGIBLE_MS = 5


async def on_telegram(url):
    async with loopback_telegram.Telegram() as telegram:
        await communities.hand_to(url, "telegram", telegram.group.id)
        with TemporaryDirectory() as folder:
            async with loopback_telegram.Bot(telegram, cwd=folder, env={"DATABASE_URL": url}):
                admin = telegram.user("admin", admin=True)
                return await every_action(telegram.user, admin, telegram=True)


async def on_discord(url):
    async with serving(url, start=False) as server:
        await communities.hand_to(url, "discord", server.ann.guild.id)
        async with server.process():
            return await every_action(server.discord.user, server.admin, telegram=False)


async def measure(database, players):
    print(f"  {database}, {players:,} players")
    async with new_database(database) as url:
        await communities.found(url, players)
        return {"Discord": await on_discord(url), "Telegram": await on_telegram(url)}


def _report(title, players, new, large):
    ratios = {action: large[action] / new[action] for action in large if action in new}
    print_table(
        (f"{title}, ms to the answer", "new", f"{players:,} players", "ratio"),
        [
            (action, f"{new[action]:.1f}", f"{ms:.1f}", f"{ratios[action]:.2f}")
            if action in new
            else (action, "", f"{ms:.1f}", "")
            for action, ms in sorted(large.items())
        ],
    )
    if felt := [action for action in ratios if large[action] >= _NEGLIGIBLE_MS]:
        worst = max(felt, key=ratios.get)
        print(f"The worst of those over {_NEGLIGIBLE_MS} ms: {worst}, {ratios[worst]:.2f}.")
    print(f"Not reached: {', '.join(never_timed(large)) or 'none'}.")


def main():
    players = sized(100_000, quick=1000)
    for database in DATABASES:
        new, large = (asyncio.run(measure(database, size)) for size in (0, players))
        for platform in large:
            _report(f"{platform} on {database}", players, new[platform], large[platform])
