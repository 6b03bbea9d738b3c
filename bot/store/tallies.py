"""How many players are in each narrow band of each board, so that a rank needs no long count.

A band holds the scores that share their first six binary digits, so it is at most 3% wide.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from bot.store.database import Counters, Transaction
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
_TALLIES = Counters("tallies", ("community", "season", "board", "band"), ("players",))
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
        for key, players in self.items():
            transaction.add(_TALLIES, key, (players,))
