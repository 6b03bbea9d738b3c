"""For tests of tournaments and seasons: waiting for their jobs, and making crowds."""

import asyncio

from bot.store.records import Community
from tests.support.databases import query


async def eventually(url, sql, expected):
    async with asyncio.timeout(30):
        while await query(url, sql) != expected:
            await asyncio.sleep(0.02)


async def behind_the_scenes(lounge, change):
    """Run `change(ctx)` in the one community, as a job would."""
    ((community,),) = await query(lounge.url, f"SELECT id FROM {Community.TABLE}")
    await lounge.casino.runner.in_community(community, change)
