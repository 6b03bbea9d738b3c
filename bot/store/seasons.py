"""What closing a season needs to know of a community's players."""

from bot.store.rankings import Ranked
from bot.store.records import Community, Entry
from bot.store.unit_of_work import UnitOfWork


async def seats_after(
    db: UnitOfWork, community: Community, user: int, count: int
) -> list[tuple[int, int | None]]:
    """The next players in order of id, each with the table of any unfinished round.

    It walks every account, since an index of those in play would slow each deal.
    """
    rows = await db.fetch(
        "SELECT user_id, CASE WHEN playing = 1 AND season = $2 THEN table_id END FROM accounts"
        " WHERE community = $1 AND user_id > $3 ORDER BY user_id LIMIT $4",
        *(community.id, community.season, user, count),
    )
    return [(row[0], row[1]) for row in rows]


async def any_ungraded(db: UnitOfWork, community: Community) -> bool:
    # The sum keeps the database on the small index of ungraded rounds.
    where = "ungraded = 1 AND community + 0 = $1 LIMIT 1"
    return await db.first(Entry, where, community.id) is not None


async def best_players(
    db: UnitOfWork, community: Community, score: str, count: int
) -> list[Ranked]:
    """By a column of accounts. Unlike a leaderboard, it leaves out those who played no round."""
    rows = await db.fetch(
        f"SELECT user_id, name, {score} FROM accounts WHERE community = $1 AND season = $2"
        f" AND {score} IS NOT NULL AND banned = 0 AND ranked = 1 AND wins + losses + pushes > 0"
        f" ORDER BY {score} DESC, user_id DESC LIMIT $3",
        *(community.id, community.season, count),
    )
    ranks: dict[int, int] = {}
    return [
        Ranked(rank=ranks.setdefault(value, place), user=user, name=name, score=value)
        for place, (user, name, value) in enumerate(rows, 1)
    ]
