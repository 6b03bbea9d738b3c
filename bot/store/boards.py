"""Leaderboards. Each has an index, and equal scores are ordered by user id."""

from bot.store.books import Books
from bot.store.records import Account

COLUMNS = {
    "chips": "chips",
    "wins": "wins",
    "win-rate": "win_rate",
    "streak": "best_streak",
    "accuracy": "accuracy",
}
_LISTED = "FROM accounts WHERE community = $1 AND season = $2 AND ranked = 1 AND banned = 0"


async def page(
    books: Books, viewer: Account, board: str, count: int, skip: int
) -> list[tuple[str, int]]:
    """Names and scores, best first."""
    column = COLUMNS[board]
    rows = await books.fetch(
        f"SELECT name, {column} {_LISTED} AND {column} IS NOT NULL"
        f" ORDER BY {column} DESC, user_id DESC LIMIT $3 OFFSET $4",
        *(viewer.community, viewer.season, count, skip),
    )
    return [(row[0], row[1]) for row in rows]


async def standing(books: Books, account: Account, board: str) -> tuple[int, int] | None:
    """The rank and score of a player who is on this board."""
    column = COLUMNS[board]
    own = getattr(account, column)
    if own is None or account.banned or not account.ranked:
        return None
    ((ahead,),) = await books.fetch(
        f"SELECT count(*) {_LISTED} AND {column} IS NOT NULL AND ({column}, user_id) > ($3, $4)",
        *(account.community, account.season, own, account.user_id),
    )
    return ahead + 1, own
