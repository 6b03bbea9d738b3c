"""Finding shared tables, and who sits at them."""

from collections.abc import Sequence

from bot.store.books import Books
from bot.store.records import Account, Table

_RUNNING = "SELECT * FROM tables WHERE community = $1 AND deadline IS NOT NULL"


async def accounts_of(books: Books, community: int, users: Sequence[int]) -> list[Account]:
    slots = ", ".join(f"${slot + 2}" for slot in range(len(users)))
    sql = f"SELECT * FROM accounts WHERE community = $1 AND user_id IN ({slots}) ORDER BY user_id"
    return await books.select(Account, sql, community, *users)


async def running_in(books: Books, community: int) -> list[Table]:
    return await books.select(Table, _RUNNING, community)


async def running_at(books: Books, community: int, channel: int) -> list[Table]:
    return await books.select(Table, f"{_RUNNING} AND channel = $2", community, channel)


async def running_on(books: Books, platform: str) -> list[tuple[int, int, int]]:
    """The chat, community and id of each table whose clock is running."""
    rows = await books.fetch(
        "SELECT c.chat, c.id, t.id FROM tables t JOIN communities c ON c.id = t.community"
        " WHERE t.deadline IS NOT NULL AND c.platform = $1",
        platform,
    )
    return [(row[0], row[1], row[2]) for row in rows]


def pin(books: Books, community: int, table: int, channel: int, message: int) -> None:
    """Note which message shows a table. That is no move, so its version stays."""
    sql = "UPDATE tables SET channel = $3, message = $4 WHERE community = $1 AND id = $2"
    books.transaction.write(sql, (community, table, channel, message))
