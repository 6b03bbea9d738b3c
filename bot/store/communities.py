"""Finding communities."""

from bot.store.records import Community
from bot.store.unit_of_work import UnitOfWork


async def at(db: UnitOfWork, platform: str, chat: int) -> Community | None:
    return await db.first(Community, "platform = $1 AND chat = $2", platform, chat)


async def groups_on(db: UnitOfWork, platform: str) -> list[Community]:
    return await db.select(Community, "platform = $1 AND direct = 0", platform)


async def next_to_erase(db: UnitOfWork) -> Community | None:
    return await db.first(Community, "erase_at IS NOT NULL ORDER BY erase_at LIMIT 1")


async def ledger_size(db: UnitOfWork, community: Community) -> int:
    ((count,),) = await db.fetch("SELECT count(*) FROM ledger WHERE community = $1", community.id)
    return int(count)
