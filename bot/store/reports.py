"""A whole community's rows, for export."""

from collections.abc import AsyncIterator, Sequence

from bot.store.database import Connection, Row
from bot.store.records import Account, Community, columns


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
