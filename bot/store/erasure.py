"""Deleting: a player on request, a community that the bot has left, and rows past their time."""

from bot.store import tables
from bot.store.records import COMMUNITY_RECORDS, RECORDS, Account, Community, Record, to_json
from bot.store.snapshot import read_round
from bot.store.unit_of_work import UnitOfWork

_ROWS_A_STEP = 200  # Few enough that no player notices one step.


async def erase_account(db: UnitOfWork, community: Community, account: Account) -> None:
    """The account, the rows that it owns, and its name wherever a shared table still shows it."""
    key = (community.id, account.user_id)
    db.remove(account)
    db.unrank(account, community.season)
    db.write("DELETE FROM tables WHERE community = $1 AND id = $2", key)
    for kind in COMMUNITY_RECORDS:
        if kind.OWNER:
            db.write(f"DELETE FROM {kind.TABLE} WHERE community = $1 AND {kind.OWNER} = $2", key)
    for table in await tables.shared_in(db, community.id):
        if (round := read_round(table.snapshot)).forget(account.user_id):
            table.snapshot = to_json(round)


def erase_direct(db: UnitOfWork, community: Community, account: Account | None) -> None:
    """All of one person's direct messages, which is little enough for one step."""
    db.remove(community)
    if account:
        db.remove(account)
    for kind in COMMUNITY_RECORDS:
        if kind is not Account:
            db.write(f"DELETE FROM {kind.TABLE} WHERE community = $1", (community.id,))


def erase_mentions(db: UnitOfWork, platform: str, user: int) -> None:
    """Take a player's id and name out of rows that stay, such as the admins' log."""
    for kind in COMMUNITY_RECORDS:
        if not kind.MENTIONS:
            continue
        blanks = ", ".join(
            f"{column} = CASE WHEN {who} = $2 THEN NULL ELSE {column} END"
            for who, others in kind.MENTIONS.items()
            for column in (who, *others)
        )
        mentioned = " OR ".join(f"{who} = $2" for who in kind.MENTIONS)
        # Rows that are being deleted are left out: no row may be written twice.
        not_own = f" AND {kind.OWNER} <> $2" if kind.OWNER else ""
        db.write(
            f"UPDATE {kind.TABLE} SET {blanks} WHERE ({mentioned}){not_own} AND EXISTS (SELECT 1"
            f" FROM communities c WHERE c.id = community AND c.platform = $1 AND c.chat <> $2)",
            (platform, user),
        )


def erase_past_seasons(db: UnitOfWork, community: Community) -> None:
    key = (community.id, community.season)
    db.write("DELETE FROM rank_buckets WHERE community = $1 AND period < $2 AND board < 5", key)
    db.write("DELETE FROM chip_totals WHERE community = $1 AND season < $2", key)


async def erase_some_of(db: UnitOfWork, community: Community) -> None:
    """One step in erasing a community. The last step removes the community itself."""
    for kind in COMMUNITY_RECORDS:
        if await delete_some(db, kind, "community = $1", community.id):
            return
    db.remove(community)


async def erase_some_expired(db: UnitOfWork, now: int) -> bool:
    """Delete some rows that are past their time, and say whether there were any."""
    for kind in RECORDS:
        # PostgreSQL would take a bare $1 in a sum for a 32-bit number.
        condition = kind.EXPIRED.replace("$1", "CAST($1 AS BIGINT)")
        if condition and await delete_some(db, kind, condition, now):
            return True
    return False


async def next_expiry(db: UnitOfWork) -> int | None:
    """When the next break or tombstone runs out."""
    (row,) = await db.fetch(
        "SELECT (SELECT min(ends) FROM breaks), (SELECT min(ends) FROM tombstones)"
    )
    return min(filter(None, row), default=None)


async def delete_some(db: UnitOfWork, kind: type[Record], condition: str, *args: object) -> bool:
    """The delete checks the condition again, since a row may change after it is picked."""
    key = ", ".join(kind.KEY)
    some = f"SELECT {key} FROM {kind.TABLE} WHERE {condition} LIMIT {_ROWS_A_STEP}"
    found = bool(await db.fetch(some, *args))
    if found:
        db.write(f"DELETE FROM {kind.TABLE} WHERE ({key}) IN ({some}) AND {condition}", args)
    return found
