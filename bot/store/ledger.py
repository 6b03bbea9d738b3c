"""The ledger: every change of chips, and with a round's entry, the round itself."""

from bot.store.records import Account, Entry
from bot.store.snapshot import Round, read_round
from bot.store.unit_of_work import UnitOfWork

# Older entries are dropped. The oldest one kept carries their sum forward, in its `chips`.
ENTRIES_KEPT = 200

_OWN = "community = $1 AND user_id = $2"


def append(db: UnitOfWork, entry: Entry) -> None:
    db.add(entry)
    if entry.number > ENTRIES_KEPT:
        key = (entry.community, entry.user_id, entry.number - ENTRIES_KEPT)
        db.write(f"DELETE FROM ledger WHERE {_OWN} AND number = $3", key)


async def recent_rounds(db: UnitOfWork, account: Account, count: int, skip: int = 0) -> list[Entry]:
    where = f"{_OWN} AND round_id IS NOT NULL ORDER BY number DESC LIMIT $3 OFFSET $4"
    return await db.select(Entry, where, account.community, account.user_id, count, skip)


async def round_entry(db: UnitOfWork, account: Account, round_id: int) -> Entry | None:
    where = f"{_OWN} AND round_id = $3 ORDER BY number DESC LIMIT 1"
    return await db.first(Entry, where, account.community, account.user_id, round_id)


async def ungraded(db: UnitOfWork, count: int) -> list[Entry]:
    return await db.select(Entry, "ungraded = 1 ORDER BY at, number LIMIT $1", count)


def played(entry: Entry) -> tuple[Round, int]:
    """The round in an entry, and the player's seat in it."""
    assert entry.snapshot is not None and entry.seat is not None
    return read_round(entry.snapshot), entry.seat
