"""For tests of tournaments and seasons: waiting for their jobs, and making crowds."""

from bot.store.records import Community
from tests.support.databases import query
from tests.support.reading import eventually


async def until_stored(url, sql, expected):
    async def stored():
        return await query(url, sql) == expected

    await eventually(stored)


async def behind_the_scenes(lounge, change):
    """Run `change(ctx)` in the one community, as a job would."""
    ((community,),) = await query(lounge.url, f"SELECT id FROM {Community.TABLE}")
    await lounge.casino.runner.in_community(community, change)
