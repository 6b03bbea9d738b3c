"""Leaderboards. Each has an index, and equal scores share a rank."""

from bot.store.books import Books
from bot.store.records import Account
from bot.store.tallies import COLUMNS, band

_LISTED = "FROM accounts WHERE community = $1 AND season = $2 AND ranked = 1 AND banned = 0"


async def page(
    books: Books, viewer: Account, board: str, count: int, skip: int
) -> list[tuple[int, str, int]]:
    """Ranks, names and scores, best first."""
    column = COLUMNS[board]
    rows = await books.fetch(
        f"SELECT name, {column} {_LISTED} AND {column} IS NOT NULL"
        f" ORDER BY {column} DESC, user_id DESC LIMIT $3 OFFSET $4",
        *(viewer.community, viewer.season, count, skip),
    )
    # The first may be tied with players on the page before.
    ranks = {rows[0][1]: await _rank(books, viewer, board, rows[0][1])} if rows and skip else {}
    return [
        (ranks.setdefault(score, place), name, score)
        for place, (name, score) in enumerate(rows, skip + 1)
    ]


async def standing(books: Books, account: Account, board: str) -> tuple[int, int] | None:
    """The rank and score of a player who is on this board."""
    score = getattr(account, COLUMNS[board])
    if score is None or account.banned or not account.ranked:
        return None
    return await _rank(books, account, board, score), score


async def _rank(books: Books, viewer: Account, board: str, score: int) -> int:
    column = COLUMNS[board]
    ((in_own_band, in_higher_bands),) = await books.fetch(
        f"SELECT (SELECT count(*) {_LISTED} AND {column} > $3 AND {column} < $4),"
        " (SELECT COALESCE(sum(players), 0) FROM tallies"
        "  WHERE community = $1 AND season = $2 AND board = $5 AND band >= $4)",
        *(viewer.community, viewer.season, score, band(score)[1], list(COLUMNS).index(board)),
    )
    return int(in_own_band + in_higher_bands) + 1
