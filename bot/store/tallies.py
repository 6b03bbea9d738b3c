"""How many players are in each narrow band of each board, so that a rank needs no long count.

A band holds the scores that share their first six binary digits, so it is at most 3% wide.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from bot.store.database import Transaction
from bot.store.records import Account

# A tally's `board` is a place in this list, so a new board goes last.
COLUMNS = {
    "chips": "chips",
    "wins": "wins",
    "win-rate": "win_rate",
    "streak": "best_streak",
    "accuracy": "accuracy",
}
_DIGITS = 6
_FIELDS = ("community", "season", "ranked", "banned", *COLUMNS.values())
_standing = itemgetter(*map(Account.__struct_fields__.index, _FIELDS))


def band(score: int) -> tuple[int, int]:
    """The lowest score of its band, and of the next."""
    dropped = max(score.bit_length() - _DIGITS, 0)
    lowest = score >> dropped << dropped
    return lowest, lowest + (1 << dropped)


class Changes(dict[tuple[int, int, int, int], int]):
    """Players gained or lost, by a tally's key. Accounts are given as rows."""

    def move(self, before: Sequence[Any], after: Sequence[Any]) -> None:
        if _standing(before) != _standing(after):
            self.count(before, -1)
            self.count(after, 1)

    def count(self, account: Sequence[Any], players: int) -> None:
        community, season, ranked, banned, *scores = _standing(account)
        if ranked and not banned:
            for board, score in enumerate(scores):
                if score is not None:
                    key = (community, season, board, band(score)[0])
                    self[key] = self.get(key, 0) + players

    def write(self, transaction: Transaction) -> None:
        # In order, so that two writers never wait for each other's rows.
        rows = sorted([(*key, players) for key, players in self.items() if players])
        if rows:
            transaction.write(_add_sql(len(rows)), [value for row in rows for value in row])


@lru_cache(maxsize=128)
def _add_sql(rows: int) -> str:
    values = (", ".join(f"${5 * row + slot}" for slot in range(1, 6)) for row in range(rows))
    return (
        f"INSERT INTO tallies VALUES ({'), ('.join(values)})"
        " ON CONFLICT (community, season, board, band)"
        " DO UPDATE SET players = tallies.players + excluded.players"
    )
