"""A whole community's rows and totals, for its admins."""

from collections.abc import AsyncIterator, Sequence

from bot.store.database import Connection, Row
from bot.store.records import Account, Activity, ChipTotal, Community, LogLine, columns
from bot.store.unit_of_work import UnitOfWork


async def standings(connection: Connection, community: Community) -> AsyncIterator[list[Account]]:
    sql = (
        f"SELECT {columns(Account)} FROM accounts WHERE community = $1 AND season = $2"
        " ORDER BY chips DESC, user_id DESC"
    )
    async for rows in connection.stream(sql, community.id, community.season):
        yield [Account(*row) for row in rows]


def chip_history(connection: Connection, community: Community) -> AsyncIterator[Sequence[Row]]:
    """Rows of user, name, number, time, kind, amount, chips after, admin."""
    return connection.stream(
        "SELECT e.user_id, a.name, e.number, e.at, e.kind, e.amount, e.chips, e.admin"
        " FROM accounts a JOIN ledger e ON e.community = a.community AND e.user_id = a.user_id"
        " WHERE a.community = $1 ORDER BY a.user_id, e.number",
        community.id,
    )


async def whole_log(connection: Connection, community: Community) -> AsyncIterator[list[LogLine]]:
    sql = f"SELECT {columns(LogLine)} FROM admin_log WHERE community = $1 ORDER BY number"
    async for rows in connection.stream(sql, community.id):
        yield [LogLine(*row) for row in rows]


async def newest_log_lines(
    db: UnitOfWork, community: Community, count: int, skip: int
) -> list[LogLine]:
    where = "community = $1 ORDER BY number DESC LIMIT $2 OFFSET $3"
    return await db.select(LogLine, where, community.id, count, skip)


async def logged(db: UnitOfWork, community: int, action: str, details: str) -> LogLine | None:
    where = "community = $1 AND action = $2 AND details = $3"
    return await db.first(LogLine, where, community, action, details)


async def players_after(db: UnitOfWork, community: int, user: int, count: int) -> list[Account]:
    where = "community = $1 AND user_id > $2 ORDER BY user_id LIMIT $3"
    return await db.select(Account, where, community, user, count)


async def days_after(db: UnitOfWork, community: Community, day: int) -> list[Activity]:
    where = "community = $1 AND day > $2 ORDER BY day DESC"
    return await db.select(Activity, where, community.id, day)


async def chip_sources(db: UnitOfWork, community: Community) -> dict[str, int]:
    where = "community = $1 AND season = $2"
    totals = await db.select(ChipTotal, where, community.id, community.season)
    return {total.kind: total.amount for total in totals}
