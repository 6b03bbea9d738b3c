"""Finding the stored job that is due first."""

from collections.abc import Sequence

from bot.store.records import Job
from bot.store.unit_of_work import UnitOfWork


async def earliest(db: UnitOfWork, platforms: Sequence[str]) -> Job | None:
    where = (
        "EXISTS (SELECT 1 FROM communities c WHERE c.id = community AND c.platform = $1)"
        " ORDER BY due LIMIT 1"
    )
    firsts = [await db.first(Job, where, platform) for platform in platforms]
    return min(filter(None, firsts), key=lambda job: job.due, default=None)


async def put_off(db: UnitOfWork, key: tuple[int, str, int], until: float) -> None:
    if job := await db.get(Job, *key):
        job.due = until
