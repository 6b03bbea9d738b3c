"""How long 1.0.0's format takes to upgrade. No one is answered meanwhile, by either release."""

import asyncio
import time

from benchmarks import communities
from benchmarks.common import DATABASES, new_database, print_table, sized
from bot import store
from bot.store.address import read_address


async def _measure(database, players):
    async with new_database(database) as url:
        await communities.found(url, players, format=1)
        began = time.perf_counter()
        async with store.connect(read_address(url)):
            seconds = time.perf_counter() - began
    print(f"  {database}, {players:,} players: {seconds:.2f} s")
    return database, f"{players:,}", f"{seconds:.2f}", f"{seconds / players * 1e6:.0f}"


def main():
    sizes = sized((10_000, 100_000), quick=(1000,))
    rows = [asyncio.run(_measure(database, size)) for database in DATABASES for size in sizes]
    print_table(("database", "players", "seconds", "microseconds a player"), rows)
