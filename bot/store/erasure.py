"""Deleting: a player on request, a community that the bot has left, and rows past their time."""

from bot.store.books import Books
from bot.store.records import Account, Community

# Small enough that no player notices one step.
_CHUNK = 200
ERASED = "erased"  # In place of a platform, once nothing can reach a community any more.

_COMMUNITY_ROWS = {
    "ledger": "community, user_id, number",
    "tables": "community, id",
    "tallies": "community, season, board, band",
    "accounts": "community, user_id",
}
_EXPIRING = {
    "events": ("id", "at"),
    "tables": ("community, id", "closed_at"),
    "breaks": ("person", "ends"),
    "remnants": ("person, community", "ends"),
}


async def accounts_everywhere(
    books: Books, platform: str, user: int
) -> list[tuple[Community, Account]]:
    rows = await books.fetch(
        "SELECT c.*, a.* FROM accounts a JOIN communities c ON c.id = a.community"
        " WHERE a.user_id = $1 AND c.platform = $2",
        *(user, platform),
    )
    split = len(Community.__struct_fields__)
    return [(Community(*row[:split]), Account(*row[split:])) for row in rows]


def erase_account(books: Books, account: Account) -> None:
    """The account, its ledger, its own table, and any finished table that still names it."""
    write, key = books.transaction.write, (account.community, account.user_id)
    books.remove(account)
    write("DELETE FROM ledger WHERE community = $1 AND user_id = $2", key)
    write("DELETE FROM tables WHERE community = $1 AND id = $2", key)
    write(
        "DELETE FROM tables WHERE community = $1 AND id < 0 AND snapshot LIKE $2",
        (account.community, f'%[{account.user_id},"%'),
    )


def erase_traces(books: Books, platform: str, user: int) -> None:
    """The player's id on what they did as an admin, and the settings of their direct messages."""
    write = books.transaction.write
    write(
        "UPDATE ledger SET admin = NULL WHERE admin = $2 AND user_id <> $2"
        " AND (SELECT platform FROM communities WHERE id = community) = $1",
        (platform, user),
    )
    write("DELETE FROM communities WHERE platform = $1 AND chat = $2", (platform, user))


async def community_at(books: Books, platform: str, chat: int) -> Community | None:
    sql = "SELECT * FROM communities WHERE platform = $1 AND chat = $2"
    return next(iter(await books.select(Community, sql, platform, chat)), None)


async def entries_in(books: Books, community: Community) -> int:
    sql = "SELECT count(*) FROM ledger WHERE community = $1"
    ((count,),) = await books.fetch(sql, community.id)
    return int(count)


async def groups_on(books: Books, platform: str) -> dict[int, bool]:
    """Each server or group, and whether the bot is thought to be in it."""
    sql = "SELECT chat, removed_at FROM communities WHERE platform = $1 AND direct = 0"
    return {row[0]: row[1] is None for row in await books.fetch(sql, platform)}


async def longest_gone(books: Books) -> Community | None:
    sql = "SELECT * FROM communities WHERE removed_at IS NOT NULL ORDER BY removed_at LIMIT 1"
    return next(iter(await books.select(Community, sql)), None)


async def erase_some_of(books: Books, community: Community) -> None:
    """One step in erasing a community. The last step removes the community itself."""
    for table, key in _COMMUNITY_ROWS.items():
        if await _delete_some(books, table, key, "community = $1", community.id):
            return
    books.remove(community)


async def erase_some_expired(books: Books, cutoffs: dict[str, int]) -> bool:
    """Delete some rows older than their table's cutoff, and say whether there were any."""
    for table, (key, column) in _EXPIRING.items():
        if await _delete_some(books, table, key, f"{column} < $1", cutoffs[table]):
            return True
    return False


async def next_expiry(books: Books) -> int | None:
    """When the next break or remnant runs out."""
    ((ends,),) = await books.fetch(
        "SELECT min(ends) FROM (SELECT ends FROM breaks UNION ALL SELECT ends FROM remnants) AS e"
    )
    return None if ends is None else int(ends)


async def _delete_some(books: Books, table: str, key: str, condition: str, value: int) -> bool:
    some = f"SELECT {key} FROM {table} WHERE {condition} LIMIT {_CHUNK}"
    found = bool(await books.fetch(some, value))
    if found:
        sql = f"DELETE FROM {table} WHERE ({key}) IN ({some})"
        books.transaction.write(sql, (value,))
    return found
