"""The ledger: every change of chips, and with a round's entry, the round itself."""

from bot.store.books import Books
from bot.store.records import Account, Entry

# Older entries are dropped. The oldest one kept carries their sum forward, in its `chips`.
ENTRIES_KEPT = 200

_OWN = "FROM ledger WHERE community = $1 AND user_id = $2"


def append(books: Books, entry: Entry) -> None:
    books.add(entry)
    if entry.number > ENTRIES_KEPT:
        key = (entry.community, entry.user_id, entry.number - ENTRIES_KEPT)
        books.transaction.write(f"DELETE {_OWN} AND number = $3", key)


async def recent_rounds(books: Books, account: Account, count: int, skip: int = 0) -> list[Entry]:
    sql = f"SELECT * {_OWN} AND round_id IS NOT NULL ORDER BY number DESC LIMIT $3 OFFSET $4"
    return await books.select(Entry, sql, account.community, account.user_id, count, skip)


async def round_entry(books: Books, account: Account, round_id: int) -> Entry | None:
    sql = f"SELECT * {_OWN} AND round_id = $3 ORDER BY number DESC LIMIT 1"
    found = await books.select(Entry, sql, account.community, account.user_id, round_id)
    return found[0] if found else None


async def ungraded(books: Books, count: int) -> list[Entry]:
    sql = "SELECT * FROM ledger WHERE ungraded = 1 ORDER BY at LIMIT $1"
    return await books.select(Entry, sql, count)


def mark_graded(books: Books, entry: Entry) -> None:
    sql = "UPDATE ledger SET ungraded = 0 WHERE community = $1 AND user_id = $2 AND number = $3"
    key = (entry.community, entry.user_id, entry.number)
    books.transaction.write(f"{sql} AND ungraded = 1", key, must=True)
