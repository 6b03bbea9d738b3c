"""Finding imports, and the players whom one must leave alone."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from bot.store import schema
from bot.store.database import Connection, Row, all_rows
from bot.store.people import PersonKey
from bot.store.records import Job, Tombstone
from bot.store.records.imports import Import, ImportPart
from bot.store.unit_of_work import UnitOfWork


class OutOfReach(NamedTuple):
    """Who has a round in play, and the keyed hashes of those who used /forget lately."""

    playing: frozenset[int] = frozenset()
    forgotten: frozenset[int] = frozenset()
    person: PersonKey = PersonKey(b"")


async def out_of_reach(connection: Connection, platform: str, chat: int, now: int) -> OutOfReach:
    """A preview changes nothing, so this also reads a database that is empty or not upgraded."""
    if not (format := await schema.stored_format(connection)):
        return OutOfReach()
    tombstones = Tombstone.TABLE if format > 1 else "remnants"
    forgotten = await all_rows(connection, f"SELECT person FROM {tombstones} WHERE ends > $1", now)
    playing = await all_rows(
        connection,
        "SELECT a.user_id FROM communities c JOIN accounts a ON a.community = c.id"
        " WHERE c.platform = $1 AND c.chat = $2 AND a.season = c.season AND a.playing = 1",
        *(platform, chat),
    )
    return OutOfReach(
        playing=frozenset(user for (user,) in playing),
        forgotten=frozenset(person for (person,) in forgotten),
        person=PersonKey(await schema.hash_key(connection)),
    )


async def forgotten_among(db: UnitOfWork, persons: Sequence[int], now: int) -> set[int]:
    return {
        stone.person for stone in await db.among(Tombstone, "person", persons, "ends > $1", now)
    }


async def forget(db: UnitOfWork, user: int) -> None:
    """Take a player out of every file that is waiting to be imported, on any server."""
    for part in await db.select(ImportPart, "$1 BETWEEN lowest_user AND highest_user", user):
        part.hold([balance for balance in part.read() if balance[0] != user])


async def running(db: UnitOfWork, community: int) -> Import | None:
    job = await db.first(Job, "community = $1 AND kind = 'import'", community)
    return await db.get(Import, community, job.number) if job else None


async def latest(db: UnitOfWork, community: int) -> Import | None:
    where = "community = $1 AND began IS NOT NULL ORDER BY began DESC LIMIT 1"
    return await db.first(Import, where, community)


async def previews(db: UnitOfWork, community: int) -> list[Import]:
    """Newest first."""
    return await db.select(
        Import, "community = $1 AND began IS NULL ORDER BY number DESC", community
    )


async def next_part(db: UnitOfWork, of: Import) -> ImportPart | None:
    where = "community = $1 AND number = $2 ORDER BY part LIMIT 1"
    return await db.first(ImportPart, where, of.community, of.number)


def replaced(connection: Connection, by: Import) -> AsyncIterator[Sequence[Row]]:
    """Rows of user, name, and the chips that were replaced or None."""
    return connection.stream(
        "SELECT r.user_id, a.name, r.chips FROM replaced_balances r"
        " JOIN accounts a ON a.community = r.community AND a.user_id = r.user_id"
        " WHERE r.community = $1 AND r.number = $2 ORDER BY r.user_id",
        *(by.community, by.number),
    )
