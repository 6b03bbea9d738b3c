"""Upgrades the database that is named, says so, and then waits to be killed before it commits."""

import asyncio
import sys

from bot import store
from bot.store import schema
from bot.store.address import read_address

migrate, url = schema.migrate, sys.argv[1]


async def migrate_and_stall(connection):
    if url.startswith("sqlite"):  # So that changed pages reach the disk, as in a large upgrade.
        await connection.script("PRAGMA cache_size = 1")
    await migrate(connection)
    print("migrated", flush=True)
    await asyncio.Event().wait()


async def main():
    async with store.connect(read_address(url)):
        pass


if __name__ == "__main__":
    schema.migrate = migrate_and_stall
    asyncio.run(main())
