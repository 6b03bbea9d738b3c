"""Finding shared tables."""

from bot.store.records import Table
from bot.store.unit_of_work import UnitOfWork

LOWEST_SHARED = -(2**47)  # The ids below it are those of tournament tables.
_RUNNING = "community = $1 AND deadline IS NOT NULL"


async def shared_in(db: UnitOfWork, community: int) -> list[Table]:
    """Those that are running, and those that closed in the last day."""
    return await db.select(
        Table, "community = $1 AND id BETWEEN $2 AND -1", community, LOWEST_SHARED
    )


async def running_in(db: UnitOfWork, community: int) -> list[Table]:
    return await db.select(Table, _RUNNING, community)


async def running_at(db: UnitOfWork, community: int, channel: int) -> list[Table]:
    return await db.select(Table, f"{_RUNNING} AND channel = $2", community, channel)


async def running_on(db: UnitOfWork, platform: str) -> list[tuple[int, int, int]]:
    """The chat, community and id of each table whose clock is running."""
    rows = await db.fetch(
        "SELECT c.chat, c.id, t.id FROM tables t JOIN communities c ON c.id = t.community"
        " WHERE t.deadline IS NOT NULL AND c.platform = $1",
        platform,
    )
    return [(row[0], row[1], row[2]) for row in rows]


def pin(db: UnitOfWork, community: int, table: int, channel: int, message: int) -> None:
    """Note which message shows a table. That is no move, so its version stays."""
    sql = "UPDATE tables SET channel = $3, message = $4 WHERE community = $1 AND id = $2"
    db.write(sql, (community, table, channel, message))
